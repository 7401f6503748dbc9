"""One timer, set for the next thing that is due in the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import discord

from bot import deadlines
from bot.referee import Referee
from bot.sender import SEND_ERRORS
from bot.store import application, steps, tables, users
from bot.store.database import NotSaved
from bot.table import Caller
from bot.table_settings import DAY

if TYPE_CHECKING:
    from bot.app import Endround

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = 30 * DAY
_RETRY = 60
_PATIENCE = 2
_AT_ONCE = 8
"""Tables served side by side: enough that a slow one holds nobody up, too few to crowd out commands."""

T = TypeVar("T")
Work = Callable[[Referee], set[int] | None]


class Timekeeper:
    def __init__(self, bot: "Endround") -> None:
        self.bot = bot
        self.due: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._unreached: set[int] = set()
        self._stopped = False

    def start(self) -> None:
        """Make up for downtime: overdue deadlines start over, and posts and tracker edits that were cut off go out."""
        self._spawn(self._catch_up)

    def stop(self) -> set[asyncio.Task[Any]]:
        """Start nothing more. Returns the work that is under way."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        return self._tasks

    def resend(self, unreached: Iterable[int]) -> None:
        """Post these tables' undelivered steps in a while, unless play there has done so by then."""
        for table in unreached:
            self._unreached.add(table)
            self.wake_by(self.bot.now() + _RETRY)

    def wake_by(self, moment: float | None) -> None:
        if moment is None or self._stopped or (self.due is not None and self.due <= moment):
            return
        if self._timer:
            self._timer.cancel()
        self.due = moment
        delay = max(moment - self.bot.now(), 0)
        self._timer = asyncio.get_running_loop().call_later(delay, self._spawn, self._tick)

    async def reschedule(self, not_before: float = 0) -> None:
        async with self.bot.database.transaction() as db:
            clock, departure = await tables.next_due(db), await application.first_departure(db)
        resend = self.bot.now() + _RETRY if self._unreached else None
        for moment in filter(None, (clock, departure and departure + KEPT_AFTER_REMOVAL, resend)):
            self.wake_by(max(moment, not_before))

    def _spawn(self, work: Callable[[], Awaitable[bool]]) -> None:
        self._track(self._run(work))

    def _track(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _run(self, work: Callable[[], Awaitable[bool]]) -> None:
        """Nothing else fires while `work` runs. What failed is tried again after a while."""
        self.due = 0
        try:
            retry = 0 if await work() else _RETRY
            self.due = None
            await self.reschedule(not_before=self.bot.now() + retry)
        except Exception:
            log.exception("The clock failed")
            self.due = None
            self.wake_by(self.bot.now() + _RETRY)

    async def _catch_up(self) -> bool:
        async with self.bot.database.transaction() as db:
            behind = [*await tables.due(db, self.bot.now()), *await tables.with_undelivered(db)]
            # Not after a long stop: a thread may have archived since, and a new card would reopen it.
            for table in await steps.last_played(db, seconds=60, not_before=self.bot.now() - 3_600):
                self.bot.trackers.touch(table)
        return await self._at_each(behind, deadlines.grant_grace)

    async def _tick(self) -> bool:
        async with self.bot.database.transaction() as db:
            await application.purge_guilds(db, self.bot.now() - KEPT_AFTER_REMOVAL)
            due = await tables.due(db, self.bot.now())
            if self._unreached:
                due += [caller for caller in await tables.with_undelivered(db) if caller.channel in self._unreached]
                self._unreached.clear()
        return await self._at_each(due, self._tick_table)

    def _tick_table(self, referee: Referee) -> set[int]:
        if self.bot.shards_down:  # no click could have reached the bot
            deadlines.grant_grace(referee)
        return deadlines.tick(referee)

    async def _at_each(self, callers: list[Caller], work: Work) -> bool:
        waiting = iter(dict.fromkeys(callers))

        async def serve() -> bool:
            return all([await self._unless_slow(self._at(caller, work)) for caller in waiting])

        return all(await asyncio.gather(*(serve() for _ in callers[:_AT_ONCE])))

    async def _unless_slow(self, work: Coroutine[Any, Any, bool]) -> bool:
        """A channel that is slow to take its post gets it in the background, while the other clocks run on."""
        task = self._track(work)
        await asyncio.wait([task], timeout=_PATIENCE)
        return not task.done() or task.result()

    async def _at(self, caller: Caller, work: Work) -> bool:
        """One table's trouble must not stop the others' clocks."""
        if self._stopped:
            return True
        try:
            async with self.bot.step(caller) as referee:
                by_dm = [user for user in work(referee) or () if await users.wants_dms(referee.db, user)]
        except NotSaved as trouble:
            log.error("The clock of table %s has to wait: %s.", caller.channel, trouble)
            self._unreached.add(caller.channel)
            return False
        except Exception:
            log.exception("The clock of table %s failed", caller.channel)
            return False
        for user in by_dm:
            with suppress(*SEND_ERRORS):  # their DMs may be closed; the channel has the reminder too
                channel = await self.bot.create_dm(discord.Object(user))
                await channel.send(f"⏰ A fight is waiting for you in <#{caller.channel}>.")
        return True
