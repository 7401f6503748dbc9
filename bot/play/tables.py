"""The table service. One command is one transaction: load, check, apply, play on, append the step, commit."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.play.referee import Referee, require_room
from bot.replies import cards
from bot.replies.controls import ROWS, Card, Row
from bot.replies.pages import Reply
from bot.replies.text import clip, plain, render
from bot.store import characters, snapshots, steps, tables, users
from bot.store.database import Database, NotSaved
from bot.table import Caller
from rules.automation import MOST_TURNS, Automation, Beat
from rules.chance import Cup, Dice
from rules.errors import Refusal

log = logging.getLogger(__name__)

_AUTOMATIC_SECONDS = 0.15
"""Of processor time, after which automatic play stops for a Continue so that other tables get their turn."""
_DISCREET = "Done. Only you can see what you typed."


class Repeated(Refusal):
    """Discord sent an interaction a second time."""


@dataclass
class Post:
    """What a channel has yet to be shown, ready to send."""

    table: int
    steps: list[int]
    reply: Reply
    opening: bool = False
    """It is the encounter's card, which becomes its tracker."""
    folds: bool = False
    """It goes on with the caller's own last step and asks nobody else, so it can update that message."""


@dataclass
class Outcome:
    """Filled in once the transaction is committed."""

    posts: list[Post] = field(default_factory=list)
    private: str = ""
    """Marked text for the caller alone."""
    private_rows: list[Row] = field(default_factory=list)
    due: float | None = None
    """The earliest time at which a changed table's clock needs attention."""
    secrets: bool = False
    """The caller may see the foes' numbers."""
    sealed: dict[int, int] = field(default_factory=dict)
    """For each table where undo now stops, the step at which it does."""


class Tables:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database, self.dice = database, dice
        self._sending: set[int] = set()
        self._shown: list[tuple[Post, int]] = []
        self._noting = asyncio.Lock()

    @asynccontextmanager
    async def look(self, caller: Caller, now: float) -> AsyncIterator[Referee]:
        """A table to read. What the block does to it is dropped."""
        async with self.database.transaction() as db:
            yield Referee(db, await tables.load(db, caller), caller, now, Cup(self.dice))

    @asynccontextmanager
    async def step(self, caller: Caller, now: float, outcome: Outcome) -> AsyncIterator[Referee]:
        """A table to change. A refusal in the block changes nothing."""
        try:
            async with self.look(caller, now) as referee:
                if referee.loaded.repeated:
                    raise Repeated("That has already been done.")
                yield referee
                for each in (referee, *referee.elsewhere):
                    await self._finish(each, outcome)
                outcome.private = "\n".join(referee.whispers or [_DISCREET] * referee.discreet)
                outcome.private_rows, outcome.secrets = referee.whisper_rows, referee.table.shows_secrets(caller.user)
        except BaseException:
            self.release(step for post in outcome.posts for step in post.steps)
            raise

    async def delivered(self, post: Post, message: int) -> None:
        """Note that a post was shown. Until that is saved its steps count as being sent, so none is shown twice."""
        self._shown.append((post, message))
        try:
            async with self._noting:
                if (post, message) in self._shown:  # else an earlier caller took it along
                    await self._note_shown()
        except NotSaved as trouble:
            log.warning("A step was shown, but the bot can't note that yet: %s.", trouble)

    async def sweep(self, outcome: Outcome) -> None:
        """Drop the snapshots that undo no longer reaches, a few in each transaction."""
        for table, step in outcome.sealed.items():
            more = True
            while more:
                async with self.database.transaction() as db:
                    more = await steps.drop_snapshots(db, table, before=step)

    def release(self, sent: Iterable[int]) -> None:
        """These steps are no longer being sent. Any still undelivered go out with the table's next post."""
        self._sending.difference_update(sent)

    async def _note_shown(self) -> None:
        async with self.database.transaction() as db:
            shown = self._shown.copy()
            marks = {step: message for post, message in shown for step in post.steps}
            await steps.mark_delivered(db, marks)
            for post, message in shown:
                if post.opening:
                    await tables.set_tracker(db, post.table, message)
        del self._shown[: len(shown)]
        self.release(marks)

    async def _finish(self, referee: Referee, outcome: Outcome) -> None:
        table, loaded = referee.table, referee.loaded
        turn = table.state.turn_number
        if referee.automatic and (referee.lines or referee.played or referee.plays_on):
            _play_on(referee)
        referee.fold &= table.state.turn_number == turn and loaded.head_user == referee.caller.user
        owed = {step: text for step, text in loaded.undelivered.items() if step not in self._sending}
        referee.nudge |= bool(owed)  # its prompt never got out either
        _wind_clock(referee)

        snapshot = table.state.model_dump_json()
        changed = snapshot != loaded.snapshot
        if changed:
            snapshots.require_readable(table.system.State, snapshot)
        if referee.grows and len(snapshot) > len(loaded.snapshot or ""):
            require_room(len(snapshot))
        superseded = loaded.reminders if referee.lines or referee.caller.user else frozenset()
        if dropped := [step for step in owed if step in superseded or table.deleted_at]:
            await steps.mark_delivered(referee.db, dict.fromkeys(dropped, 0))
        lines = [text for step, text in owed.items() if step not in dropped] + referee.lines
        posted = [step for step in owed if step not in dropped]
        if referee.lines or referee.sealed or referee.played or (changed and table.stored):
            posted.append(await _append(referee, snapshot))
        if referee.sealed and table.head:
            outcome.sealed[table.id] = table.head
        if table.stored or table.head:
            await tables.save(referee.db, loaded, referee.caller.user)

        outcome.due = min(filter(None, (outcome.due, table.clock.due)), default=None)
        if not table.deleted_at and (lines or referee.played or referee.nudge or referee.opening):
            outcome.posts.append(_post(referee, posted, lines, changed=changed))
            self._sending.update(posted)


def _wind_clock(referee: Referee) -> None:
    """Stale the buttons if play moved on, and start the wait anew if it did or passed to someone else."""
    table, before, moment = referee.table, referee.before, referee.table.moment(referee.now)
    asks_anew, handed_over = moment.asked != before.asked, bool(moment.users - before.users)
    if moved_on := asks_anew or referee.played or referee.restored or referee.opening:
        table.prompt += 1
    out_of_touch = bool(referee.loaded.reminders) or (table.clock.fresh_starts > 0 and not table.clock.deadline)
    if moved_on or handed_over or (out_of_touch and referee.caller.user):
        table.clock.start(referee.now, table.options.deadline if table.awaited() else None)
    referee.nudge |= handed_over or (asks_anew and bool(moment.users))


def _post(referee: Referee, posted: list[int], lines: list[str], *, changed: bool) -> Post:
    table, waiting = referee.table, referee.table.waiting_for(referee.now)
    opening = referee.opening and not table.state.fighting
    card = Card()
    if opening:
        card = cards.encounter(table)
    elif changed or referee.played or referee.nudge:
        card = cards.prompt(table, referee.now)
    reply = Reply(
        lines,
        [*card.rows, *referee.rows][:ROWS],
        prompt=card.lines,
        public=True,
        secrets=table.shows_secrets(None),
        pings=waiting if referee.nudge else set(),
        notified=referee.notified,
        authors=referee.authors | ({referee.caller.user} if referee.caller.user else set()),
        names={each.name for each in table.state.combatants},
    )
    folds = referee.fold and len(posted) == 1 and waiting <= {referee.caller.user, *referee.before.users}
    return Post(table.id, posted, reply, opening, folds)


def _play_on(referee: Referee) -> None:
    table = referee.table
    automation = Automation(
        table.system, table.state, table.rules, referee.cup, table.plans, table.options.auto_advance
    )
    automation.timed = table.options.deadline is not None
    until = time.thread_time() + _AUTOMATIC_SECONDS
    automation.time_is_up = lambda: time.thread_time() > until
    beats = automation.run()
    table.state = automation.state
    for last, beat in zip([None, *beats], beats, strict=False):
        repeats = last is not None and (last.cause, last.who and last.who.id) == (beat.cause, beat.who and beat.who.id)
        if not repeats and (note := _announce(beat)):
            referee.tell(note)
        if beat.cause == "queue":
            referee.narrate(beat.text)
            if author := table.owner(beat.who):
                referee.authors.add(author)
        referee.tell(*table.system.word(beat.events))
        referee.played |= beat.cause != "dropped"


def _announce(beat: Beat) -> str:
    match beat.cause:
        case "order":
            return f"-# 📜 {beat.who} answers by standing order."
        case "queue":
            return f"-# ⏩ {beat.who}'s queued turn runs."
        case "autopilot":
            return f"-# 🤖 {beat.who} is on autopilot."
        case "dropped":
            assert beat.who
            return f"⏩ {beat.who}'s queued turn is dropped. {beat.who.veil(beat.text)}"
        case "limit":
            return f"⏸️ That makes {MOST_TURNS} automatic turns in a row, so play stops for a look."
        case "slow":
            return "⏸️ These turns are slow to work out, so play stops to let other tables have theirs."
        case "advance":
            return ""


async def _append(referee: Referee, snapshot: str) -> int:
    db, table = referee.db, referee.table
    change = referee.restored
    if not change and (referee.sealed or snapshot != referee.loaded.snapshot):
        told = [line for line in referee.lines if not line.startswith((">", "-#", "🎲"))] or referee.lines
        summary = " ".join(plain(line, secrets=table.shows_secrets(None)) for line in told[:6])
        summary = clip(summary or "Play moved on", 95)
        change = steps.Change(snapshot, summary, None if referee.sealed else table.head)
        table.redo = []
    public = "" if table.deleted_at else render(referee.lines, secrets=table.shows_secrets(None))
    text = steps.Logged(referee.now, public, render(referee.lines, secrets=True))
    step = await steps.append(db, referee.caller, text, referee.cup.throws, change, reminder=referee.reminder)
    if change:
        table.head = step
    if referee.opening:
        table.log_from, table.tracker = step, None
    if referee.sealed:
        await characters.drop_former_seats(db, table.id)
    fair = [throw for throw in referee.cup.throws if not throw.by_hand and throw.roller in table.seats]
    await users.count_dice(db, ((table.seats[throw.roller or 0].user, throw.sides, throw.face) for throw in fair))
    return step
