"""Noticing which servers and channels are gone. The timekeeper deletes their data in time."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.delivery import messages, now, reach
from bot.delivery.messages import SEND_ERRORS
from bot.delivery.timekeeper import KEPT_AFTER_REMOVAL, Timekeeper
from bot.store import application, tables
from bot.store.database import Database, NotSaved
from bot.table.settings import DAY, HOUR

KEPT_UNUSED = 730 * DAY
"""For a server that has only the commands. Discord doesn't tell the bot when those are removed."""


class Presence:
    def __init__(self, client: commands.AutoShardedBot, database: Database, timekeeper: Timekeeper) -> None:
        self.client, self.database, self.timekeeper = client, database, timekeeper
        self._use_noted: dict[int, float] = {}

    async def start(self) -> None:
        """Listen for Discord's word. A server may have taken the bot back meanwhile, so none is purged for an hour."""
        async with self.database.transaction() as db:
            application.postpone_purges(db, now() + HOUR)
        self.client.add_listener(self._take_stock, "on_ready")
        self.client.add_listener(self._note_departure, "on_guild_remove")
        self.client.add_listener(self._note_return, "on_guild_join")
        self.client.add_listener(self._note_return, "on_guild_available")
        self.client.add_listener(self._note_deleted_channel, "on_guild_channel_delete")
        self.client.add_listener(self._note_deleted_thread, "on_raw_thread_delete")

    async def note_use(self, interaction: discord.Interaction) -> None:
        """Keep the data of a server that plays without the bot user."""
        guild, moment = interaction.guild_id, now()
        if guild and reach.lacks_bot_user(interaction) and moment > self._use_noted.get(guild, 0) + HOUR:
            until = moment + HOUR + KEPT_UNUSED  # that covers the commands of the coming hour
            with suppress(NotSaved):  # the command itself will say so
                async with self.database.transaction() as db:
                    application.keep_until(db, [guild], until)
                self._use_noted[guild] = moment
                self.timekeeper.wake_by(until)

    async def _take_stock(self) -> None:
        """Start a countdown where the bot is absent. It was removed only if it is known to have been a member."""
        async with self.database.transaction() as db:
            present = {guild.id for guild in self.client.guilds}  # those in an outage are listed too
            noted = await application.purge_times(db)
            members = {guild for guild, purge_at in noted.items() if purge_at is None}
            unknown = await application.known_guilds(db) - noted.keys()
            application.keep_until(db, present - members, None)
            application.keep_until(db, members - present, now() + KEPT_AFTER_REMOVAL)
            application.keep_until(db, unknown - present, now() + KEPT_UNUSED)
        await self.timekeeper.reschedule()

    async def _note_departure(self, guild: discord.Guild) -> None:
        async with self.database.transaction() as db:
            application.keep_until(db, [guild.id], now() + KEPT_AFTER_REMOVAL)
        self._use_noted.pop(guild.id, None)
        await self.timekeeper.reschedule()

    async def _note_return(self, guild: discord.Guild) -> None:
        """Stop a server's countdown, and look for channels that were deleted while the bot was not there."""
        async with self.database.transaction() as db:
            application.keep_until(db, [guild.id], None)
            places = await tables.places(db, guild.id)
        for table, parent in places.items():
            if not guild.get_channel_or_thread(parent or table):
                await self._ask_after(table)

    async def _ask_after(self, table: int) -> None:
        """Ask Discord whether a channel is deleted. An archived thread is in no list of channels, yet exists."""
        try:
            channel = await self.client.fetch_channel(table)
        except SEND_ERRORS as error:
            if messages.is_gone(error):
                self.timekeeper.close_table(table)
            return
        async with self.database.transaction() as db:
            tables.set_parent(db, table, channel.parent_id if isinstance(channel, discord.Thread) else 0)

    async def _note_deleted_channel(self, channel: discord.abc.GuildChannel) -> None:
        """Close a channel's table, and those of its threads."""
        async with self.database.transaction() as db:
            places = await tables.places(db, channel.guild.id)
        for table, parent in places.items():
            if channel.id in (table, parent):
                self.timekeeper.close_table(table)

    async def _note_deleted_thread(self, event: discord.RawThreadDeleteEvent) -> None:
        self.timekeeper.close_table(event.thread_id)
