"""Finishing a step: play on, conclude it, save it, and make its post."""

from collections.abc import Set
from dataclasses import dataclass

from bot.play.automatic import play_on
from bot.play.referee import Referee, require_room
from bot.play.step import Conclusion, Happened, Step, conclude, plays_on
from bot.replies import cards
from bot.replies.controls import ROWS, Card
from bot.replies.pages import Reply
from bot.replies.text import clip, plain, render
from bot.store import characters, snapshots, steps, tables, users
from rules.lines import Line


@dataclass
class Post:
    """What a channel has yet to be shown, ready to send."""

    table: int
    steps: list[int]
    reply: Reply
    opening: bool = False
    """It is the encounter's card, which becomes its tracker."""
    updates_clicked: bool = False
    """It goes on with the caller's own last step and asks nobody else, so it can be added to that message."""


async def finish(referee: Referee, being_sent: Set[int]) -> tuple[Conclusion, Post | None]:
    table, loaded, lines, user = referee.table, referee.loaded, referee.report.lines, referee.caller.user
    turn = table.state.turn_number
    if plays_on(referee.happened, told=bool(lines)):
        play_on(referee)
    snapshot = _snapshot(referee)
    owed = [step for step in loaded.undelivered if step not in being_sent]
    step = Step(
        referee.happened,
        referee.before,
        table.moment(referee.now),
        user,
        told=bool(lines),
        changed=snapshot != loaded.snapshot,
        fighting=table.state.fighting,
        follows_own=loaded.head_user == user and table.state.turn_number == turn,
        owes_posts=bool(owed),
        out_of_touch=bool(loaded.reminders) or (table.clock.fresh_starts > 0 and not table.clock.deadline),
    )
    conclusion = conclude(step)
    if conclusion.stales_buttons:
        table.prompt += 1
    if conclusion.restarts_wait:
        table.clock.start(referee.now, table.options.deadline if table.awaited() else None)

    posted = await _still_owed(referee, owed)
    told = [*(line for each in posted for line in loaded.undelivered[each]), *lines]
    if lines or conclusion.ends_undo or Happened.MOVED_ON in step.happened or (step.changed and table.stored):
        posted.append(await _append(referee, snapshot, conclusion))
    if table.stored or table.head:
        await tables.save(referee.db, loaded, user)
    if not conclusion.posts or table.deleted_at:
        return conclusion, None
    reply = _reply(referee, told, conclusion, step.after.users)
    return conclusion, Post(table.id, posted, reply, conclusion.card == "encounter", conclusion.updates_clicked)


def _snapshot(referee: Referee) -> str:
    """Return the game as it is to be stored, or refuse the step if it can't be."""
    snapshot, stored = referee.state.model_dump_json(), referee.loaded.snapshot or ""
    if snapshot != stored:
        snapshots.require_readable(referee.table.system.State, snapshot)
    if Happened.ADDED_TO_SHEETS in referee.happened and len(snapshot) > len(stored):
        require_room(
            len(referee.state.model_dump_json(exclude={"departed"})) if referee.state.departed else len(snapshot)
        )
    return snapshot


async def _still_owed(referee: Referee, owed: list[int]) -> list[int]:
    """Give up on the undelivered steps that are no longer worth posting, and return the others."""
    superseded = referee.loaded.reminders if referee.report.lines or referee.caller.user else frozenset()
    if dropped := [step for step in owed if step in superseded or referee.table.deleted_at]:
        await steps.mark_delivered(referee.db, dict.fromkeys(dropped, 0))
    return [step for step in owed if step not in dropped]


async def _append(referee: Referee, snapshot: str, conclusion: Conclusion) -> int:
    db, table, lines, change = referee.db, referee.table, referee.report.lines, referee.restored
    secrets = table.shows_secrets(None)
    if not change and (conclusion.ends_undo or snapshot != referee.loaded.snapshot):
        parent = None if conclusion.ends_undo else table.head
        change = steps.Change(snapshot, _summary(lines, secrets=secrets), parent, referee.side_effects.stored())
        table.redo = []
    told = steps.Logged(referee.now, lines, "" if table.deleted_at else render(lines, secrets=secrets))
    reminder = Happened.REMINDED in referee.happened
    step = await steps.append(db, referee.caller, told, referee.cup.throws, change, reminder=reminder)
    if change:
        table.head = step
    if conclusion.opens:
        table.log_from, table.tracker = step, None
    if table.state.encounter is not None:
        table.log_name, table.log_to = table.state.encounter, None
    elif conclusion.opens or not table.log_to:
        table.log_to = step
    if conclusion.ends_undo:
        await characters.drop_former_seats(db, table.id)
    fair = [throw for throw in referee.cup.throws if not throw.by_hand and throw.roller in table.seats]
    await users.count_dice(db, ((table.seats[throw.roller or 0].user, throw.sides, throw.face) for throw in fair))
    return step


def _summary(lines: list[Line], *, secrets: bool) -> str:
    """Return a step in a few words, as undo lists it."""
    told = [line for line in lines if line.kind not in ("narration", "note", "roll")] or lines
    return clip(" ".join(plain(line, secrets=secrets) for line in told[:6]) or "Play moved on", 95)


def _reply(referee: Referee, lines: list[Line], conclusion: Conclusion, waiting: set[int]) -> Reply:
    table, report, card = referee.table, referee.report, Card()
    if conclusion.card:
        card = cards.encounter(table) if conclusion.card == "encounter" else cards.prompt(table, referee.now)
    return Reply(
        lines,
        [*card.rows, *report.rows][:ROWS],
        prompt=card.lines,
        public=True,
        secrets=table.shows_secrets(None),
        pings=waiting if conclusion.pings else set(),
        notified=report.notified,
        authors=report.authors | ({referee.caller.user} if referee.caller.user else set()),
        names={each.name for each in table.state.combatants},
    )
