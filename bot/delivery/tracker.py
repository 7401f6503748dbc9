"""Keeping each encounter's card up to date, so that the pins always show the fight."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery import messages, now, reach
from bot.delivery.bursts import Bursts
from bot.delivery.messages import SEND_ERRORS
from bot.delivery.throttle import Throttle
from bot.replies import cards
from bot.replies.controls import Card
from bot.replies.encounter_cards import encounter
from bot.replies.pages import Page
from bot.store import steps, tables, templates
from bot.store.database import Database
from bot.table import Table

log = logging.getLogger(__name__)

_MOST_TRIES = 3
_PAST_EDITING = (10008, 30046, 50083)
"""The message is deleted, has had too many edits for its age, or is in an archived thread."""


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
            if messages.may_pass(error) and failures + 1 < _MOST_TRIES:
                self.edits.add(id_, failures + 1)
            if messages.is_gone(error):
                self.on_gone(id_)

    async def _refresh(self, id_: int) -> None:
        async with self.database.transaction(keep=False) as db:
            if reach.is_barred(self.client, id_) or not (caller := await tables.find(db, id_)):
                return
            table = (await tables.load(db, caller)).table
            monsters = [] if table.state.fighting else await templates.names_at(db, table)
        if (earlier := self._pinned.pop(id_, None)) and earlier != table.tracker:
            await self._unpin(id_, earlier)  # a new encounter opened within the burst
        running = table.state.encounter is not None
        if not running and not table.tracker:
            return
        message = await self._show(table, encounter(table, monsters), repost=running)
        kept = message.id if message and running else None
        if kept != table.tracker:
            async with self.database.transaction() as db:
                await tables.set_tracker(db, id_, kept, replacing=table.tracker)
        if message and running and (message.pinned or await self._pin(message)):
            self._pinned[id_] = message.id
        elif message and message.pinned:
            await self._unpin(id_, message.id)

    async def _show(self, table: Table, card: Card, *, repost: bool) -> discord.Message | None:
        channel = self.client.get_partial_messageable(table.id)
        shown: list[discord.Message] = []

        async def show(page: Page) -> int:
            if table.tracker:
                await self.throttle.wait()
                old = channel.get_partial_message(table.tracker)
                try:
                    shown.append(
                        await old.edit(**messages.looks(page), allowed_mentions=discord.AllowedMentions.none())
                    )
                    return table.tracker
                except discord.HTTPException as error:
                    if error.code not in _PAST_EDITING:
                        raise
                await self.throttle.wait()
                with suppress(discord.HTTPException):
                    await old.delete()
            if repost:
                await self.throttle.wait()
                shown.append(await channel.send(**messages.looks(page), silent=True))
            return 0

        await messages.despite_refusals(messages.fitted(self.client, table.id, cards.to_channel(table, [], card)), show)
        return shown[0] if shown else None

    async def _pin(self, message: discord.Message) -> bool:
        granted = reach.permissions(self.client, message.channel.id)
        # Asking again and again without the permission would count toward Discord's limit on refused requests.
        if granted is not None and not granted.pin_messages:
            return False
        await self.throttle.wait()
        with suppress(discord.HTTPException):  # a channel's pins can be full
            await message.pin()
            return True
        return False

    async def _unpin(self, table: int, message: int) -> None:
        await self.throttle.wait()
        with suppress(discord.HTTPException):
            await self.client.get_partial_messageable(table).get_partial_message(message).unpin()
