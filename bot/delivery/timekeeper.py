"""One timer, set for the next thing that is due in the database."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.delivery import messages, now, payloads, reach
from bot.delivery.messages import SEND_ERRORS
from bot.features.by_post import deadlines
from bot.features.fight import encounters
from bot.session.referee import Referee
from bot.session.step import Happened
from bot.session.tables import Outcome, StepAt
from bot.store import application, tables, upkeep, users
from bot.store.database import Database, NotSaved
from bot.table import Caller
from bot.table.settings import DAY
from bot.views.cards import recap_button

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = 30 * DAY
_RETRY = 60
_MOST_RETRIES = 8
"""Each waits twice as long as the last, so that is about four hours."""
_WORTH_POSTING = 7 * DAY
"""An older step waits for its table's next command, and is not tried at every start."""
_PATIENCE = 2
_AT_ONCE = 8
"""Tables served side by side: enough that a slow one holds nobody up, too few to crowd out commands."""

T = TypeVar("T")
Work = Callable[[Referee], set[int] | None]


def _restart_clock(referee: Referee) -> None:
    if referee.table.clock.fresh_starts > deadlines.MOST_FRESH_STARTS:
        referee.record(Happened.RESTARTED_WAIT)
        referee.tell("⏰ The bot can post here now, so the time starts over.")


class Timekeeper:
    def __init__(self, client: discord.Client, database: Database, step: StepAt, hears: Callable[[int], bool]) -> None:
        self.client, self.database, self.step, self.hears = client, database, step, hears
        self.due: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._unreached: dict[int, float] = {}
        """When to try again to post each table's undelivered steps."""
        self._failures: Counter[int] = Counter()
        self._stopped = False

    def start(self) -> None:
        """Make up for downtime: overdue deadlines start over, and posts that were cut off go out."""
        self._spawn(self._catch_up)

    def stop(self) -> set[asyncio.Task[Any]]:
        """Start nothing more. Returns the work that is under way."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        return self._tasks

    def follow_up(self, outcome: Outcome, failures: Mapping[int, Exception]) -> None:
        """See to the posts that a step could not make."""
        for post in outcome.posts:
            error = failures.get(post.table)
            if error is None:
                self._failures.pop(post.table, None)
            elif messages.is_gone(error):
                self.close_table(post.table)
            elif messages.may_pass(error):
                self._try_again(post.table)

    def close_table(self, channel: int) -> None:
        """Wind up the table of a channel that is deleted, if it has one."""
        self._track(self._close(channel))

    async def regain(self, channel: int) -> None:
        """Post what a table is owed, and start its clock if that gave up, now that the bot may be able to post."""
        async with self.database.transaction(keep=False) as db:
            caller = await tables.find(db, channel)
        if caller and not reach.is_barred(self.client, channel):
            await self._track(self._at(caller, _restart_clock))

    def wake_by(self, moment: float | None) -> None:
        if moment is None or self._stopped or (self.due is not None and self.due <= moment):
            return
        if self._timer:
            self._timer.cancel()
        self.due = moment
        delay = max(moment - now(), 0)
        self._timer = asyncio.get_running_loop().call_later(delay, self._spawn, self._tick)

    async def reschedule(self, not_before: float = 0) -> None:
        async with self.database.transaction() as db:
            clock, expiry = await tables.next_due(db), await upkeep.next_expiry(db)
            purge, deleted = await application.next_purge(db), await tables.first_deletion(db)
        for moment in filter(
            None, (clock, expiry, purge, deleted and deleted + KEPT_AFTER_REMOVAL, *self._unreached.values())
        ):
            self.wake_by(max(moment, not_before))

    def _try_again(self, table: int) -> None:
        """Come back to a table later, unless it has failed too often."""
        self._failures[table] += 1
        if self._failures[table] > _MOST_RETRIES:
            del self._failures[table]
            return
        self._unreached[table] = moment = now() + _RETRY * 2 ** (self._failures[table] - 1)
        self.wake_by(moment)

    async def _close(self, channel: int) -> None:
        async with self.database.transaction(keep=False) as db:
            caller = await tables.find(db, channel)
        if caller:
            async with self.step(caller) as referee:
                if not referee.table.deleted_at:
                    encounters.close(referee)
                    self.wake_by(referee.now + KEPT_AFTER_REMOVAL)

    def _spawn(self, work: Callable[[], Awaitable[bool]]) -> None:
        self._track(self._run(work))

    def _track(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _run(self, work: Callable[[], Awaitable[bool]]) -> None:
        """Run `work` with nothing else firing. What failed is tried again after a while."""
        self.due = 0
        try:
            retry = 0 if await work() else _RETRY
            self.due = None
            await self.reschedule(not_before=now() + retry)
        except Exception:
            log.exception("The clock failed")
            self.due = None
            self.wake_by(now() + _RETRY)

    async def _catch_up(self) -> bool:
        async with self.database.transaction() as db:
            behind = [*await tables.due(db, now()), *await tables.with_undelivered(db, now() - _WORTH_POSTING)]
        return await self._at_each(behind, deadlines.grant_grace)

    async def _tick(self) -> bool:
        moment = now()
        async with self.database.transaction() as db:
            application.purge_guilds(db, moment)
            tables.purge(db, moment - KEPT_AFTER_REMOVAL)
            due = await tables.due(db, moment)
            for table in [table for table, retry_at in self._unreached.items() if retry_at <= moment]:
                del self._unreached[table]
                due += filter(None, [await tables.find(db, table)])
        served = await self._at_each(due, self._tick_table)
        await self.database.in_parts(partial(upkeep.expire, now=moment))
        return served

    def _tick_table(self, referee: Referee) -> set[int]:
        table = referee.table
        return deadlines.tick(referee, in_touch=self.hears(table.guild) and not reach.is_barred(self.client, table.id))

    async def _at_each(self, callers: list[Caller], work: Work) -> bool:
        waiting = iter(dict.fromkeys(callers))

        async def serve() -> bool:
            return all([await self._unless_slow(self._at(caller, work)) for caller in waiting])

        return all(await asyncio.gather(*(serve() for _ in callers[:_AT_ONCE])))

    async def _unless_slow(self, work: Coroutine[Any, Any, bool]) -> bool:
        """Wait a little for `work`, and then leave it in the background so that the other clocks run on."""
        task = self._track(work)
        await asyncio.wait([task], timeout=_PATIENCE)
        return not task.done() or task.result()

    async def _at(self, caller: Caller, work: Work) -> bool:
        """Do `work` at one table, whose trouble must not stop the others' clocks."""
        if self._stopped:
            return True
        try:
            async with self.step(caller) as referee:
                by_dm = [user for user in work(referee) or () if await users.wants_dms(referee.db, user)]
        except NotSaved as trouble:
            log.error("The clock of table %s has to wait: %s.", caller.channel, trouble)
            self._unreached[caller.channel] = now() + _RETRY
            return False
        except Exception:
            log.exception("The clock of table %s failed", caller.channel)
            self._try_again(caller.channel)
            async with self.database.transaction() as db:
                tables.stop_clock(db, caller.channel)
            return True
        for user in by_dm:
            with suppress(*SEND_ERRORS):  # their DMs may be closed; the channel has the reminder too
                channel = await self.client.create_dm(discord.Object(user))
                recap = payloads.view([[recap_button(caller.channel)]])
                await channel.send(f"⏰ A fight is waiting for you in <#{caller.channel}>.", view=recap)
        return True
