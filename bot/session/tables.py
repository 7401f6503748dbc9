"""The ways to open the database: to look at a table, to change its game, or for a user's own rows."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from bot.render.pages import Reply
from bot.session import homes
from bot.session.account import Account
from bot.session.context import Context
from bot.session.finishing import Post, finish
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.store import steps, tables, upkeep
from bot.store.database import Database, NotSaved
from bot.table import Caller
from bot.table.settings import DAY
from bot.views import cards
from rules.chance import Dice
from rules.errors import Refusal
from rules.text import Line

log = logging.getLogger(__name__)

_UNCOMPRESSED = 20
"""The snapshots that a table gathers before they are compressed together."""
_ABANDONED_AFTER = 7 * DAY
"""A prompt that has waited this long no longer follows the channel's talk."""

StepAt = Callable[[Caller], AbstractAsyncContextManager[Referee]]
"""Opens a step at a table, and tells the table afterwards."""


class Repeated(Refusal):
    """Discord sent an interaction a second time."""

    code = "repeated"


@dataclass
class Outcome:
    """What a step has to send, in this order, and what has to follow. It is filled in before the commit."""

    first: Reply | None = None
    """For the caller alone. Since it comes first, nobody else can read the command's options."""
    posts: list[Post] = field(default_factory=list)
    last: Reply | None = None
    """For the caller alone."""
    changed: list[int] = field(default_factory=list)
    """The tables that it changed without a post of their own."""
    due: float | None = None
    """The earliest time at which a changed table's clock needs attention."""
    undo_ends: dict[int, int] = field(default_factory=dict)
    """For each table where undo now stops, the step at which it does."""
    bulky: list[int] = field(default_factory=list)
    """The tables whose earlier snapshots are worth compressing."""


class Tables:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database, self.dice = database, dice
        self._sending: set[int] = set()
        self._shown: list[tuple[Post, int]] = []
        self._noting = asyncio.Lock()

    @asynccontextmanager
    async def look(self, caller: Caller, now: float) -> AsyncIterator[Context]:
        """Open a table to read. Whatever the block changes or writes is dropped."""
        async with self.database.transaction(keep=False) as db:
            yield Context(db, *await homes.load(db, caller), now)

    @asynccontextmanager
    async def account(self, user: int, now: float, caller: Caller | None) -> AsyncIterator[Account]:
        """Open a transaction for rows that belong to no table."""
        async with self.database.transaction() as db:
            yield Account(db, user, now, caller)

    @asynccontextmanager
    async def step(self, caller: Caller, now: float, outcome: Outcome) -> AsyncIterator[Referee]:
        """Open a table to change. A refusal in the block changes nothing."""
        try:
            async with self.database.transaction() as db:
                referee = Referee(db, *await homes.load(db, caller), now, self.dice)
                if referee.loaded.repeated:
                    raise Repeated("That has already been done.")
                yield referee
                for each in (referee, *referee.elsewhere.values()):
                    await self._finish(each, outcome)
                _whisper(referee, outcome)
        except BaseException:
            self.release(step for post in outcome.posts for step in post.steps)
            raise

    async def shown_in(self, table: int, message: int) -> list[Line]:
        async with self.database.transaction(keep=False) as db:
            return await steps.shown_in(db, table, message)

    async def prompt_again(self, channel: int, now: float) -> Post | None:
        """Return a table's prompt with no story, if play is waiting for somebody and no post is on its way."""
        async with self.database.transaction(keep=False) as db:
            if not (caller := await tables.find(db, channel)):
                return None
            loaded = await tables.load(db, caller)
        table, clock = loaded.table, loaded.table.clock
        if loaded.undelivered or not table.awaited() or clock.paused_at or now > (clock.since or 0) + _ABANDONED_AFTER:
            return None
        return Post(channel, [], cards.to_channel(table, [], cards.prompt(table, now)), card=table.card)

    async def delivered(self, post: Post, message: int) -> None:
        """Note that a post was shown. Until that is saved its steps count as being sent, so none is shown twice."""
        self._shown.append((post, message))
        try:
            async with self._noting:
                if (post, message) in self._shown:  # else an earlier caller took it along
                    await self._note_shown()
        except NotSaved as trouble:
            log.warning("A step was shown, but the bot can't note that yet: %s.", trouble)

    async def note_message(self, interaction: int, message: int) -> None:
        """Keep the message that shows something that was logged outside a step, for a recap to link to."""
        with suppress(NotSaved):
            async with self.database.transaction() as db:
                steps.note_message(db, interaction, message)

    async def sweep(self, outcome: Outcome) -> None:
        """Drop the snapshots that undo no longer reaches, and compress those that it does."""
        for table, step in outcome.undo_ends.items():
            await self.database.in_parts(partial(upkeep.drop, table=table, before=step))
        for table in outcome.bulky:
            await self.database.in_parts(partial(upkeep.compress, table=table))

    def release(self, sent: Iterable[int]) -> None:
        """These steps are no longer being sent. Any still undelivered go out with the table's next post."""
        self._sending.difference_update(sent)

    async def _note_shown(self) -> None:
        async with self.database.transaction() as db:
            shown = self._shown.copy()
            marks = {step: message for post, message in shown for step in post.steps}
            steps.mark_delivered(db, marks)
            tables.set_cards(
                db, {post.table: message if post.live else None for post, message in shown if post.replaces_card}
            )
            for post, message in shown:
                if post.opening:
                    tables.set_tracker(db, post.table, message)
        del self._shown[: len(shown)]
        self.release(marks)

    async def _finish(self, referee: Referee, outcome: Outcome) -> None:
        table = referee.table
        conclusion, posts = await finish(referee, self._sending)
        outcome.due = min(filter(None, (outcome.due, table.clock.due, table.undo_until)), default=None)
        if conclusion.ends_undo and table.head:
            outcome.undo_ends[table.id] = table.head
        elif referee.loaded.uncompressed >= _UNCOMPRESSED or Happened.ENDED_ENCOUNTER in referee.happened:
            outcome.bulky.append(table.id)
        outcome.posts += posts
        outcome.changed += [table.id] if referee.caller.asked_in else []
        self._sending.update(step for post in posts for step in post.steps)


def _whisper(referee: Referee, outcome: Outcome) -> None:
    """Add what is for the caller alone. A command with no post in its own channel still needs an answer."""
    report, asked_in = referee.report, referee.caller.asked_in or referee.table.id
    colour = cards.colour_at(referee.table) if report.whispers_after else None
    lines = [*report.whispers, *report.whispers_after]
    private = Reply(lines or ["Done."], report.whisper_rows, secrets=referee.sees_secrets, colour=colour)
    if report.whispers or referee.hides_options or all(post.table != asked_in for post in outcome.posts):
        outcome.first = private
    elif lines:
        outcome.last = private
