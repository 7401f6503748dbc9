"""Keeping each encounter's card up to date, so that the pins always show the fight."""

import asyncio
import logging
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

import discord

from bot import cards, messages
from bot.sender import SEND_ERRORS
from bot.store import tables
from bot.table import Caller, Table
from bot.text import MESSAGE, render, split

if TYPE_CHECKING:
    from bot.app import Endround

log = logging.getLogger(__name__)

BURST = 10
"""Seconds for which changes gather before one edit shows them all."""
PER_BURST = 50
"""Edits at a time, the longest waiting first. Discord allows a bot 50 requests a second in all."""

_InGuild = discord.abc.GuildChannel | discord.Thread


class Trackers:
    def __init__(self, bot: "Endround") -> None:
        self.bot = bot
        self.due: float | None = None
        self._stale: dict[int, None] = {}
        self._pinned: dict[int, int] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def touch(self, table: int) -> None:
        self._stale[table] = None
        if self.due is None:
            self.due = self.bot.now() + BURST
            self._timer = asyncio.get_running_loop().call_later(BURST, self._wake)

    async def stop(self) -> None:
        self.due = float("inf")
        if self._timer:
            self._timer.cancel()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _wake(self) -> None:
        self._task = asyncio.create_task(self._refresh_stale())

    async def _refresh_stale(self) -> None:
        for id_ in list(islice(self._stale, PER_BURST)):
            del self._stale[id_]
            try:
                await self._refresh(id_)
            except SEND_ERRORS as error:
                log.warning("The tracker of table %s can't be shown (%s).", id_, error)
            except Exception:
                log.exception("The tracker of table %s failed", id_)
        self.due = None
        if self._stale:
            self.touch(next(iter(self._stale)))

    async def _refresh(self, id_: int) -> None:
        async with self.bot.tables.look(Caller(0, id_), self.bot.now()) as referee:
            table = referee.table
        if (earlier := self._pinned.pop(id_, None)) and earlier != table.tracker:
            await self._unpin(id_, earlier)  # a new encounter opened within the burst
        running = table.state.encounter is not None
        if not running and not table.tracker:
            return
        message = await self._show(table, repost=running)
        kept = message.id if message and running else None
        if kept != table.tracker:
            async with self.bot.database.transaction() as db:
                await tables.set_tracker(db, id_, kept, replacing=table.tracker)
        if message and running and (message.pinned or await self._pin(message)):
            self._pinned[id_] = message.id
        elif message and message.pinned:
            await self._unpin(id_, message.id)

    async def _show(self, table: Table, *, repost: bool) -> discord.Message | None:
        card, channel = cards.encounter(table), self.bot.get_partial_messageable(table.id)
        content, *cut = split(render(card.lines, secrets=table.shows_secrets(None)), MESSAGE - 50)
        content += "\n-# `/status` shows the rest." * bool(cut)
        view = messages.view(card.rows)
        if table.tracker:
            old = channel.get_partial_message(table.tracker)
            try:
                return await old.edit(content=content, view=view, allowed_mentions=discord.AllowedMentions.none())
            except discord.HTTPException:
                with suppress(discord.HTTPException):
                    await old.delete()
        return await channel.send(content, view=view, silent=True) if repost else None

    async def _pin(self, message: discord.Message) -> bool:
        channel = self.bot.get_channel(message.channel.id)
        # Asking again and again without the permission would count toward Discord's limit on refused requests.
        if isinstance(channel, _InGuild) and not channel.permissions_for(channel.guild.me).pin_messages:
            return False
        with suppress(discord.HTTPException):  # a channel's pins can be full
            await message.pin()
            return True
        return False

    async def _unpin(self, table: int, message: int) -> None:
        with suppress(discord.HTTPException):
            await self.bot.get_partial_messageable(table).get_partial_message(message).unpin()
