"""One timer, set for the next thing that is due in the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot import deadlines
from bot.referee import Referee
from bot.sender import SEND_ERRORS
from bot.store import application, tables, users
from bot.table import Caller
from bot.table_settings import DAY

if TYPE_CHECKING:
    from bot.app import Endround

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = 30 * DAY
_RETRY = 60


class Timekeeper:
    def __init__(self, bot: "Endround") -> None:
        self.bot = bot
        self.due: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self) -> None:
        """Make up for downtime: overdue deadlines start over, and steps that never got out are posted."""
        self._spawn(self._catch_up)

    async def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        await asyncio.gather(*self._tasks)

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
        for moment in filter(None, (clock, departure and departure + KEPT_AFTER_REMOVAL)):
            self.wake_by(max(moment, not_before))

    def _spawn(self, work: Callable[[], Awaitable[bool]]) -> None:
        task = asyncio.create_task(self._run(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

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
        return all([await self._at(caller, deadlines.grant_grace) for caller in dict.fromkeys(behind)])

    async def _tick(self) -> bool:
        async with self.bot.database.transaction() as db:
            await application.purge_guilds(db, self.bot.now() - KEPT_AFTER_REMOVAL)
            due = await tables.due(db, self.bot.now())
        return all([await self._at(caller, deadlines.tick) for caller in due])

    async def _at(self, caller: Caller, work: Callable[[Referee], set[int] | None]) -> bool:
        """One table's trouble must not stop the others' clocks."""
        if self._stopped:
            return True
        try:
            async with self.bot.step(caller) as referee:
                by_dm = [user for user in work(referee) or () if await users.wants_dms(referee.db, user)]
        except Exception:
            log.exception("The clock of table %s failed", caller.channel)
            return False
        for user in by_dm:
            with suppress(*SEND_ERRORS):  # their DMs may be closed; the channel has the reminder too
                channel = await self.bot.create_dm(discord.Object(user))
                await channel.send(f"⏰ A fight is waiting for you in <#{caller.channel}>.")
        return True
