"""Keeping each encounter's card up to date, so that the pins always show the fight."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery import messages, now, reach
from bot.delivery.bursts import Bursts
from bot.delivery.messages import SEND_ERRORS
from bot.delivery.throttle import Throttle
from bot.render.pages import Page
from bot.store import steps, tables
from bot.store.database import Database
from bot.table import Table
from bot.views import cards
from bot.views.encounter_cards import encounter

log = logging.getLogger(__name__)

_MOST_TRIES, _MOST_TRIES_WHILE_LIMITED = 3, 60
_PAST_EDITING = (10008, 50083)
"""The message is deleted, or is in an archived thread."""


class Trackers:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        on_gone: Callable[[int], None],
        throttle: Throttle | None = None,
    ) -> None:
        self.client, self.database, self.on_gone = client, database, on_gone
        self.throttle = throttle or Throttle()
        self.edits = Bursts[int, int](self._try_refresh)
        """By table, with how many tries have failed."""
        self._pinned: dict[int, int] = {}
        self._unpinnable: dict[int, int] = {}
        """By table, the message that Discord would not pin, as where the pins are full or there are none."""

    @property
    def due(self) -> float | None:
        return self.edits.due

    async def start(self) -> None:
        """Make the edits that a stop cut off. Not after a long one: a new card would reopen an archived thread."""
        async with self.database.transaction(keep=False) as db:
            for table in await steps.last_played(db, seconds=60, not_before=now() - 3_600):
                self.touch(table)

    def touch(self, table: int) -> None:
        self.edits.add(table, 0)

    async def stop(self) -> None:
        await self.edits.stop()

    async def _try_refresh(self, id_: int, failures: int) -> None:
        try:
            await self._refresh(id_)
        except SEND_ERRORS as error:
            log.warning("The tracker of table %s can't be shown (%s).", id_, error)
            limited = isinstance(error, discord.HTTPException) and error.code == messages.TOO_MANY_EDITS
            if messages.may_pass(error) and failures + 1 < (_MOST_TRIES_WHILE_LIMITED if limited else _MOST_TRIES):
                self.edits.add(id_, failures + 1)
            if messages.is_gone(error):
                self.on_gone(id_)

    async def _refresh(self, id_: int) -> None:
        async with self.database.transaction(keep=False) as db:
            if reach.is_barred(self.client, id_) or not (caller := await tables.find(db, id_)):
                return
            table = (await tables.load(db, caller)).table
        if (earlier := self._pinned.pop(id_, None)) and earlier != table.tracker:
            await self._unpin(id_, earlier)  # a new encounter opened within the burst
        running = table.state.encounter is not None
        if not running and not table.tracker:
            return
        message, pinned = await self._show(table, repost=running)
        kept = message if running else None
        if kept != table.tracker:
            async with self.database.transaction() as db:
                tables.set_tracker(db, id_, kept, replacing=table.tracker)
        if message and running and (pinned or await self._pin(id_, message)):
            self._pinned[id_] = message
        elif message and pinned:
            await self._unpin(id_, message)

    async def _show(self, table: Table, *, repost: bool) -> tuple[int | None, bool]:
        """Bring the tracker up to date. Returns its message, and whether that is pinned."""
        pinned = False

        async def show(page: Page) -> int:
            nonlocal pinned
            if table.tracker:
                await self.throttle.wait()
                try:
                    pinned = await messages.edit(self.client, table.id, table.tracker, page)
                    return table.tracker
                except discord.HTTPException as error:
                    if error.code not in _PAST_EDITING:
                        raise
                await self.throttle.wait()
                with suppress(discord.HTTPException):
                    await self._message(table.id, table.tracker).delete()
            if not repost:
                return 0
            await self.throttle.wait()
            same = "tracker", table.log_from, table.tracker
            posted = await messages.post(self.client, table.id, page, same_as=same, silent=True)
            self.client.dispatch("public_reply", table.id, posted.id)
            return posted.id

        reply, allowed = cards.to_channel(table, [], encounter(table)), reach.allowed(self.client, table.id)
        return await messages.despite_refusals(reply, allowed, show) or None, pinned

    async def _pin(self, table: int, message: int) -> bool:
        # Asking again and again in vain would count toward Discord's limit on refused requests.
        granted = reach.permissions(self.client, table)
        lacking = granted is not None and not (granted.pin_messages and granted.read_message_history)
        if lacking or self._unpinnable.get(table) == message:
            return False
        await self.throttle.wait()
        try:
            await self._message(table, message).pin()
        except discord.HTTPException as error:
            if not messages.may_pass(error):
                self._unpinnable[table] = message
            return False
        return True

    async def _unpin(self, table: int, message: int) -> None:
        await self.throttle.wait()
        with suppress(discord.HTTPException):
            await self._message(table, message).unpin()

    def _message(self, table: int, message: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(table).get_partial_message(message)
