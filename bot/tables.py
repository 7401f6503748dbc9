"""The table service. One command is one transaction: load, check, apply, play on, append the step, commit."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot import cards
from bot.controls import ROWS, Card, Row
from bot.referee import Referee
from bot.store import steps, tables, users
from bot.store.database import Database, NotSaved
from bot.table import Caller
from bot.text import clip, plain, render
from rules.automation import MOST_TURNS, Automation, Beat
from rules.chance import Cup, Dice
from rules.errors import Refusal

log = logging.getLogger(__name__)


class Repeated(Refusal):
    """Discord sent an interaction a second time."""


@dataclass
class Post:
    """What a channel has yet to be shown, ready to send."""

    table: int
    steps: list[int]
    text: str
    prompt: str = ""
    rows: list[Row] = field(default_factory=list)
    pings: set[int] = field(default_factory=set)
    opening: bool = False
    """It is the encounter's card, which becomes its tracker."""
    folds: bool = False
    """It goes on with the caller's own last step and asks nobody else, so it can update that message."""


@dataclass
class Outcome:
    """Filled in once the transaction is committed."""

    posts: list[Post] = field(default_factory=list)
    private: str = ""
    private_rows: list[Row] = field(default_factory=list)
    due: float | None = None
    """The earliest time at which a changed table's clock needs attention."""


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
                secrets = referee.table.shows_secrets(caller.user)
                outcome.private, outcome.private_rows = render(referee.whispers, secrets=secrets), referee.whisper_rows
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
        _wind_clock(referee)

        owed = {step: text for step, text in loaded.undelivered.items() if step not in self._sending}
        referee.nudge |= bool(owed)  # its prompt never got out either
        snapshot = table.state.model_dump_json()
        changed = snapshot != loaded.snapshot
        if referee.lines or referee.sealed or referee.played or (changed and table.stored):
            public = render(referee.lines, secrets=table.shows_secrets(None))
            owed[await _append(referee, snapshot, public)] = public
        if table.stored or table.head:
            await tables.save(referee.db, loaded)

        outcome.due = min(filter(None, (outcome.due, table.clock.due)), default=None)
        if any(owed.values()) or referee.played or referee.nudge or referee.opening:
            outcome.posts.append(_post(referee, owed, changed=changed))
            self._sending.update(owed)


def _wind_clock(referee: Referee) -> None:
    """Stale the buttons if play moved on, and start the wait anew if it did or passed to someone else."""
    table, before, moment = referee.table, referee.before, referee.table.moment(referee.now)
    asks_anew, handed_over = moment.asked != before.asked, bool(moment.users - before.users)
    if moved_on := asks_anew or referee.played or referee.restored or referee.opening:
        table.prompt += 1
    if moved_on or handed_over:
        table.clock.start(referee.now, table.options.deadline if table.awaited() else None)
    referee.nudge |= handed_over or (asks_anew and bool(moment.users))


def _post(referee: Referee, owed: dict[int, str], *, changed: bool) -> Post:
    table, waiting = referee.table, referee.table.waiting_for(referee.now)
    opening = referee.opening and not table.state.fighting
    card = Card()
    if opening:
        card = cards.encounter(table)
    elif changed or referee.played or referee.nudge:
        card = cards.prompt(table, referee.now)
    return Post(
        table.id,
        steps=list(owed),
        text="\n".join(filter(None, owed.values())),
        prompt=render(card.lines, secrets=table.shows_secrets(None)),
        rows=[*card.rows, *referee.rows][:ROWS],
        pings=waiting if referee.nudge else set(),
        opening=opening,
        folds=referee.fold and len(owed) == 1 and waiting <= {referee.caller.user, *referee.before.users},
    )


def _play_on(referee: Referee) -> None:
    table = referee.table
    automation = Automation(
        table.system, table.state, table.rules, referee.cup, table.plans, table.options.auto_advance
    )
    automation.timed = table.options.deadline is not None
    beats = automation.run()
    table.state = automation.state
    for last, beat in zip([None, *beats], beats, strict=False):
        repeats = last is not None and (last.cause, last.who and last.who.id) == (beat.cause, beat.who and beat.who.id)
        if not repeats and (note := _announce(beat)):
            referee.tell(note)
        if beat.cause == "queue":
            referee.narrate(beat.text)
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
        case "advance":
            return ""


async def _append(referee: Referee, snapshot: str, public: str) -> int:
    db, table = referee.db, referee.table
    change = referee.restored
    if not change and (referee.sealed or snapshot != referee.loaded.snapshot):
        told = [line for line in referee.lines if not line.startswith((">", "-#", "🎲"))] or referee.lines
        summary = " ".join(plain(line, secrets=table.shows_secrets(None)) for line in told[:6])
        summary = clip(summary or "Play moved on", 95)
        change = steps.Change(snapshot, summary, None if referee.sealed else table.head)
        table.redo = []
    text = steps.Logged(referee.now, public, render(referee.lines, secrets=True))
    step = await steps.append(db, referee.caller, text, referee.cup.throws, change)
    if change:
        table.head = step
    if referee.opening:
        table.log_from, table.tracker = step, None
    if referee.sealed:
        await steps.drop_snapshots(db, table.id, before=step)
    fair = [throw for throw in referee.cup.throws if not throw.by_hand and throw.roller in table.seats]
    await users.count_dice(db, ((table.seats[throw.roller or 0].user, throw.sides, throw.face) for throw in fair))
    return step
