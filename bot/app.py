"""The Discord client."""

import asyncio
import logging
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import messages, now, portal
from bot.delivery.gate import Gate
from bot.delivery.messages import SEND_ERRORS
from bot.delivery.presence import Presence
from bot.delivery.sender import Sender
from bot.delivery.timekeeper import Timekeeper
from bot.delivery.tracker import Trackers
from bot.session.referee import Referee
from bot.session.tables import Outcome, Tables
from bot.store.database import Database, NotSaved
from bot.table import Caller
from rules.chance import Dice, RandomDice

log = logging.getLogger(__name__)

_GRACE = 8
"""Seconds for work in flight to finish at shutdown. Docker kills after ten."""
_TOO_LATE = 10062


class _Tree(app_commands.CommandTree["Endround"]):
    async def interaction_check(self, interaction: discord.Interaction["Endround"], /) -> bool:
        return await self.client.gate.let_in(interaction)


class Endround(commands.AutoShardedBot):
    def __init__(self, database: Path, dice: Dice, backups: Path | None = None, *, read_posts: bool = False) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, messages=True, message_content=read_posts),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            tree_cls=_Tree,
        )
        self.dice, self.now = dice, now
        self.database = Database(database, backups)
        self.tables = Tables(self.database, dice)
        self.sender = Sender(self, self.tables, lambda: self.gate.crowded)
        self.timekeeper = Timekeeper(self, self.database, self.step, self.hears)
        self.trackers = Trackers(self, self.database, self.timekeeper.close_table, self.sender.cards.throttle)
        self.presence = Presence(self, self.database, self.timekeeper)
        self.gate = Gate(self.presence.note_use)
        self._shards_up: set[int] = set()
        self.add_listener(self.gate.route, "on_interaction")
        self.add_listener(self.sender.note_reply, "on_public_reply")
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        await self.database.open()
        await import_module("cogs").add_all(self)  # by name, since the cogs import this module
        assert self.application
        await portal.sync_commands(self.tree, self.application, self.database)
        await self.presence.start()
        await self.trackers.start()
        self.timekeeper.start()

    async def close(self) -> None:
        """Turn new commands away, finish those in flight, and release everything."""
        if busy := self.gate.shut() | self.timekeeper.stop():
            _, stuck = await asyncio.wait(busy, timeout=_GRACE)
            for task in stuck:  # a step that was committed but not shown is posted at the next start
                task.cancel()
            await asyncio.wait(busy)
        await self.trackers.stop()
        await self.sender.moves.stop()
        await self.sender.cards.redraws.stop()
        await super().close()
        await self.database.close()

    @asynccontextmanager
    async def step(self, caller: Caller, interaction: discord.Interaction | None = None) -> AsyncIterator[Referee]:
        """Change a table, and once that is committed, tell it."""
        outcome = Outcome()
        async with self.tables.step(caller, now(), outcome) as referee:
            yield referee
        self.timekeeper.wake_by(outcome.due)
        failures = await self.sender.send(outcome, interaction)
        self.timekeeper.follow_up(outcome, failures)
        for table in (*outcome.changed, *(post.table for post in outcome.posts)):
            self.trackers.touch(table)
        with suppress(NotSaved):  # the table's next encounter sweeps these too
            await self.tables.sweep(outcome)

    def hears(self, guild: int) -> bool:
        """Return whether a click in this server would reach the bot now."""
        server = self.get_guild(guild)
        return (guild >> 22) % (self.shard_count or 1) in self._shards_up and not (server and server.unavailable)

    async def on_message(self, message: discord.Message, /) -> None:
        """Keep discord.py from looking for a prefix command in a post. There are none."""

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self.timekeeper.regain(thread.id)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):
            for place in (after.id, *(each.id for each in after.guild.threads if each.parent_id == after.id)):
                await self.timekeeper.regain(place)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_up.discard(shard)

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_up.add(shard)

    on_shard_resumed = on_shard_connect

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        interaction = args[0] if args and isinstance(args[0], discord.Interaction) else None
        await self._apologise(interaction, sys.exception())

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        await self._apologise(interaction, error.__cause__ or error)

    async def _apologise(self, interaction: discord.Interaction | None, error: BaseException | None) -> None:
        if isinstance(error, discord.NotFound) and error.code == _TOO_LATE:
            log.warning("A reply came too late for Discord.")
        elif isinstance(error, SEND_ERRORS) and messages.may_pass(error):
            log.warning("A reply did not get through to Discord (%r).", error)
        elif isinstance(error, NotSaved):
            log.error("The bot can't save, because %s: %s", error, self.database.path)
            await messages.warn(
                interaction,
                f"⚠️ The bot can't save, because {error}, so nothing was changed. If this lasts, tell its host.",
            )
        else:
            reference = secrets.token_hex(4)
            log.error("Unexpected error, reference %s", reference, exc_info=error)
            await messages.warn(
                interaction,
                f"Sorry, something went wrong. `/status` shows where things stand. Reference: `{reference}`",
            )


def create_bot(
    database: Path, dice: Dice | None = None, backups: Path | None = None, *, read_posts: bool = False
) -> Endround:
    """Return the whole bot, not yet started. `read_posts` asks Discord for the Message Content intent."""
    return Endround(Path(database), dice or RandomDice(), backups, read_posts=read_posts)
