"""Finishing a step: play on, conclude it, save it, and make its post."""

from collections.abc import Set
from dataclasses import dataclass, replace

from bot.render.controls import ROWS, Card
from bot.render.markdown import clip, plain, render
from bot.render.pages import Reply
from bot.session import dropped
from bot.session.automatic import play_on
from bot.session.referee import Referee, require_room
from bot.session.step import Conclusion, Happened, Step, conclude, plays_on
from bot.store import characters, snapshots, steps, tables, users
from bot.store.text import unpack
from bot.table import UNDO_KEPT
from bot.views import cards, encounter_cards, hidden_foes
from rules.data import to_json
from rules.text import Line, Words, secret
from rules.text.lines import note
from rules.text.parts import channel


@dataclass(eq=False)
class Post:
    """What a channel has yet to be shown, ready to send."""

    table: int
    steps: list[int]
    reply: Reply
    opening: bool = False
    """It is the encounter's card, which becomes its tracker."""
    extends_card: bool = False
    watchers: Set[int] = frozenset()
    """It extends the card all the same if one of these is watching."""
    replaces_card: bool = True
    """The live card's buttons are spent. If this post has any, it is the live card from now on."""
    card: int | None = None
    """The live card's message, as stored."""
    spends_menus: bool = False
    """Play has moved on, so the private menus that are open can no longer be used."""

    @property
    def live(self) -> bool:
        return self.replaces_card and bool(self.reply.rows) and not self.opening


async def finish(referee: Referee, being_sent: Set[int]) -> tuple[Conclusion, list[Post]]:
    """Play on, save the step, and return what follows from it with the posts that show it."""
    table, loaded, lines, user = referee.table, referee.loaded, referee.report.lines, referee.caller.user
    if referee.restored:
        table.plans.pressed = None
    if plays_on(referee.happened, told=bool(lines)):
        play_on(referee)
    if table.state.hiding and table.state.decided and not referee.was_decided and referee.is_gm:
        referee.whisper_after(*hidden_foes.reminder(table.state))
    table.time_checks(referee.now)
    snapshot, told_away = _snapshot(referee), _is_told_where_asked(referee)
    owed = [step for step in loaded.undelivered if step not in being_sent]
    same_turn = table.state.turn_number == referee.turn_before
    awaited, time_allowed = table.awaited(), table.time_allowed
    step = Step(
        referee.happened - {Happened.MOVED_ON} if told_away else referee.happened,
        referee.before,
        table.moment(referee.now),
        user,
        told=bool(lines) and not told_away,
        fighting=table.state.fighting,
        same_turn=same_turn,
        others_go_on=same_turn and bool(table.state.sharing_turn()) and not referee.restored,
        by_gm=referee.is_gm,
        spent=table.spent,
        long_decided=referee.was_decided and table.state.decided and not (table.asking or table.state.ruling),
        timed=time_allowed is not None and not table.clock.paused_at,
        with_turn=table.state.turn is not None and [who and who.id for who in awaited] == [table.state.turn.id],
        owes_posts=bool(owed),
        out_of_touch=bool(loaded.reminders) or (table.clock.fresh_starts > 0 and not table.clock.deadline),
    )
    conclusion = conclude(step)
    if conclusion.stales_buttons:
        table.prompt += 1
    if conclusion.restarts_wait:
        table.clock.start(referee.now, time_allowed if awaited else None)

    to_post = _still_owed(referee, owed)
    told = [*(line for each in to_post for line in unpack(loaded.undelivered[each])), *([] if told_away else lines)]
    if (
        lines
        or referee.report.unposted
        or conclusion.ends_undo
        or Happened.MOVED_ON in step.happened
        or (snapshot != loaded.snapshot and table.stored)
    ):
        appended = await _append(referee, snapshot, conclusion)
        if told_away:
            steps.mark_delivered(referee.db, {appended: 0})
        else:
            to_post.append(appended)
    if table.stored or table.head:
        tables.save(referee.db, loaded, user)
        dropped.keep(referee.db, table, referee.narrations, lines, restored=bool(referee.restored))
    posts = _where_asked(referee) if told_away else []
    if conclusion.posts and not table.deleted_at:
        posts += _at_the_table(referee, step, conclusion, told, to_post)
    return conclusion, posts


def _at_the_table(
    referee: Referee, step: Step, conclusion: Conclusion, told: list[Line], to_post: list[int]
) -> list[Post]:
    table, opening = referee.table, conclusion.encounter_card and referee.state.encounter is not None
    card = encounter_cards.encounter(table) if opening else cards.prompt(table, referee.now)
    pings = step.after.users if conclusion.pings else set()
    # A step's own buttons, such as Take Stress, have to outlast the prompt, and an intro the tracker's edits.
    has_buttons = referee.report.rows and Happened.REMINDED not in step.happened
    if has_buttons or (opening and any(line.prose for line in told)):
        story = Post(table.id, to_post, _reply(referee, told, Card(), pings), replaces_card=False)
        story.spends_menus = conclusion.stales_buttons
        prompt = Post(table.id, [], replace(cards.to_channel(table, [], card), pings=pings), opening, card=table.card)
        return [story, prompt] if card.rows else [story]
    post = Post(
        table.id,
        to_post,
        _reply(referee, told, card, pings),
        opening=opening,
        extends_card=conclusion.extends_card,
        watchers=step.after.users if conclusion.extends_if_watched else frozenset(),
        card=table.card,
        spends_menus=conclusion.stales_buttons,
    )
    return [post]


def _is_told_where_asked(referee: Referee) -> bool:
    """Return whether a step from another channel is posted there. Fights, foes and undo are for the table's own."""
    state, lines = referee.state, referee.report.lines
    if not referee.caller.asked_in or not lines:
        return False
    foes = [each.name for each in state.combatants if each not in state.party()]
    if state.fighting or referee.restored or any(line.quotes(foe) for line in lines for foe in foes):
        referee.side_effects.asked_in = None
        unseen = [] if referee.caller.asked_in in referee.elsewhere else lines
        referee.whisper(*unseen, note("That is posted in {}.", channel(referee.table.id)))
        return False
    return True


def _where_asked(referee: Referee) -> list[Post]:
    assert referee.caller.asked_in
    table, lines = referee.table, [*referee.report.lines]
    if table.asking:
        lines.append(note("A question is waiting in {}.", channel(table.id)))
    reply = replace(_reply(referee, lines, Card(), set()), secrets=False)
    referee.report.rows = []
    return [Post(referee.caller.asked_in, [], reply, replaces_card=False)]


def _snapshot(referee: Referee) -> str:
    """Return the game as it is to be stored, or refuse the step if it can't be."""
    snapshot, stored = to_json(referee.state), referee.loaded.snapshot or ""
    if snapshot != stored:
        snapshots.check(referee.table.game, snapshot)
    if Happened.ADDED_TO_SHEETS in referee.happened and len(snapshot) > len(stored):
        require_room(len(to_json(referee.state, exclude={"departed"})) if referee.state.departed else len(snapshot))
    return snapshot


def _still_owed(referee: Referee, owed: list[int]) -> list[int]:
    """Give up on the undelivered steps that are no longer worth posting, and return the others."""
    superseded = referee.loaded.reminders if referee.report.lines or referee.caller.user else frozenset()
    if given_up := [step for step in owed if step in superseded or referee.table.deleted_at]:
        steps.mark_delivered(referee.db, dict.fromkeys(given_up, 0))
    return [step for step in owed if step not in given_up]


async def _append(referee: Referee, snapshot: str, conclusion: Conclusion) -> int:
    db, table, lines, change = referee.db, referee.table, referee.report.lines, referee.restored
    secrets, logged = table.shows_secrets(None), [*lines, *referee.report.unposted]
    only_packs = Happened.TOOK_UP_PACKS in referee.happened and Happened.MOVED_ON not in referee.happened
    if only_packs and table.head and not conclusion.ends_undo and snapshot != referee.loaded.snapshot:
        change = replace(await steps.change(db, table.head), snapshot=snapshot)
    if not change and (conclusion.ends_undo or snapshot != referee.loaded.snapshot or referee.side_effects.seats):
        parent = None if conclusion.ends_undo else table.head
        change = steps.Change(snapshot, _summary(logged, secrets=secrets), parent, referee.side_effects.stored())
        table.redo = []
    told = steps.Logged(referee.now, logged, "" if table.deleted_at else render(lines, secrets=secrets))
    reminder, moved_on = Happened.REMINDED in referee.happened, Happened.MOVED_ON in referee.happened
    step = steps.append(db, referee.caller, told, referee.cup.throws, change, reminder=reminder, moved_on=moved_on)
    for author, line in referee.report.quotations:
        if author != referee.caller.user:
            steps.note_quotation(db, step, author, steps.Logged(referee.now, [line], render(line, secrets=False)))
    if change:
        table.head = step
        table.undo_until = referee.now + UNDO_KEPT if table.state.encounter is None else None
    if conclusion.opens:
        steps.shelve_log(db, table.id, step)
        table.log_from, table.tracker = step, None
    if table.state.encounter is not None:
        table.log_name, table.log_to = table.state.encounter, None
    elif conclusion.opens or not table.log_to:
        table.log_to = step
    if conclusion.ends_undo:
        characters.drop_former_seats(db, table.id)
    fair = [throw for throw in referee.cup.throws if lines and not throw.by_hand and throw.roller in table.seats]
    users.count_dice(db, ((table.seats[throw.roller or 0].user, throw.sides, throw.face) for throw in fair))
    return step


def _summary(lines: list[Line], *, secrets: bool) -> Words:
    """Return a step in a few words, as undo lists it. That of a step which is hidden from the players is a secret."""
    if lines and all(line.kind == "hidden" for line in lines):
        return secret(plain(lines[0], secrets=True, most=90))
    lines = [line for line in lines if line.kind != "hidden"]
    told = [line for line in lines if line.kind not in ("narration", "note", "aside", "roll")] or lines
    return clip(" ".join(plain(line, secrets=secrets) for line in told[:6]) or "Play moved on", 95)


def _reply(referee: Referee, lines: list[Line], card: Card, pings: set[int]) -> Reply:
    report, user = referee.report, referee.caller.user
    reply = cards.to_channel(referee.table, lines, card)
    return replace(
        reply,
        colour=None if referee.cup.throws and not card.lines else reply.colour,  # for those who see no embeds
        rows=[*card.rows, *report.rows][:ROWS],
        pings=pings,
        notified=report.notified,
        authors=report.authors | ({user} if user else set()),
    )
