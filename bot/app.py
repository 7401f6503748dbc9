"""The Discord client."""

import asyncio
import hashlib
import json
import logging
import pkgutil
import secrets
import sys
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import messages, portal
from bot.delivery.messages import SEND_ERRORS
from bot.delivery.presence import Presence
from bot.delivery.sender import Sender
from bot.delivery.timekeeper import Timekeeper
from bot.delivery.tracker import Trackers
from bot.play.referee import Referee
from bot.play.tables import Outcome, Tables
from bot.store import application
from bot.store.database import Database, NotSaved
from bot.table import Caller
from rules.chance import Dice, RandomDice

log = logging.getLogger(__name__)

_GRACE = 8
"""Seconds for work in flight to finish at shutdown. Docker kills after ten."""
_REMEMBERED = 10_000
"""How many interactions are remembered, so that one sent twice is handled once."""
_TOO_LATE = 10062


class _Tree(app_commands.CommandTree["Endround"]):
    async def interaction_check(self, interaction: discord.Interaction["Endround"], /) -> bool:
        return await self.client.admit(interaction)


class Endround(commands.AutoShardedBot):
    def __init__(self, database: Path, dice: Dice, backups: Path | None = None) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            tree_cls=_Tree,
        )
        self.dice = dice
        self.database = Database(database, backups)
        self.tables = Tables(self.database, dice)
        self.sender = Sender(self, self.tables)
        self.timekeeper = Timekeeper(self)
        self.trackers = Trackers(self)
        self.presence = Presence(self)
        self.handlers: dict[str, Callable[..., Awaitable[None]]] = {}
        """For buttons, menus and forms, by the first part of their id."""
        self._shards_up: set[int] = set()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_flight: set[asyncio.Task[None]] = set()
        self._stopping = False
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        await self.database.open()
        package = find_spec("cogs")
        assert package
        for module in pkgutil.iter_modules(package.submodule_search_locations):
            with suppress(commands.NoEntryPointError):
                await self.load_extension(f"cogs.{module.name}")
        await self._sync_commands()
        await self.presence.start()
        self.timekeeper.start()

    async def close(self) -> None:
        """Turn new commands away, finish those in flight, and release everything."""
        self._stopping = True
        if busy := self._in_flight | self.timekeeper.stop():
            _, stuck = await asyncio.wait(busy, timeout=_GRACE)
            for task in stuck:  # a step that was committed but not shown is posted at the next start
                task.cancel()
            await asyncio.wait(busy)
        await self.trackers.stop()
        await super().close()
        await self.database.close()

    @staticmethod
    def now() -> float:
        return discord.utils.utcnow().timestamp()

    @asynccontextmanager
    async def step(self, caller: Caller, interaction: discord.Interaction | None = None) -> AsyncIterator[Referee]:
        """Change a table, and once that is committed, tell it."""
        outcome = Outcome()
        async with self.tables.step(caller, self.now(), outcome) as referee:
            yield referee
        self.timekeeper.wake_by(outcome.due)
        self.timekeeper.follow_up(outcome, await self.sender.send(outcome, interaction))
        for post in outcome.posts:
            self.trackers.touch(post.table)
        with suppress(NotSaved):  # the table's next encounter sweeps these too
            await self.tables.sweep(outcome)

    def hears(self, guild: int) -> bool:
        """Whether a click in this server would reach the bot now."""
        server = self.get_guild(guild)
        return (guild >> 22) % (self.shard_count or 1) in self._shards_up and not (server and server.unavailable)

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Whether the current task is to handle this interaction. If so, `close` waits for it."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        if self._stopping:
            await _tell(interaction, "⚠️ The bot is restarting, so nothing was changed. Try again in a minute.")
            return False
        task = asyncio.current_task()
        assert task
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
        await self.presence.note_use(interaction)
        return True

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_up.discard(shard)

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_up.add(shard)

    on_shard_resumed = on_shard_connect

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if "custom_id" not in data:
            return
        name, *ids = data["custom_id"].partition("#")[0].split(":")
        if (handler := self.handlers.get(name)) and await self.admit(interaction):
            await handler(interaction, *ids, *data.get("values", ()))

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
            await _tell(
                interaction,
                f"⚠️ The bot can't save, because {error}, so nothing was changed. If this lasts, tell its host.",
            )
        else:
            reference = secrets.token_hex(4)
            log.error("Unexpected error, reference %s", reference, exc_info=error)
            await _tell(
                interaction,
                f"Sorry, something went wrong. `/status` shows where things stand. Reference: `{reference}`",
            )

    async def _sync_commands(self) -> None:
        """Discord allows only 200 command creations a day, so sync only when they changed."""
        assert self.application_id and self.application
        portal.fit_commands(self.tree, self.application)
        payload = sorted((command.to_dict(self.tree) for command in self.tree.get_commands()), key=lambda c: c["name"])
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        async with self.database.transaction() as db:
            synced = await application.synced_digest(db, self.application_id) == digest
        if synced:
            with suppress(discord.HTTPException):  # another program may have replaced them since
                synced = {each.name for each in await self.tree.fetch_commands()} == {each["name"] for each in payload}
        if not synced:
            try:
                await self.tree.sync()
            except discord.HTTPException as error:
                log.error("Discord would not take the commands, so any earlier ones stay as they are: %s", error)
                return
            async with self.database.transaction() as db:
                await application.note_sync(db, self.application_id, digest)


async def _tell(interaction: discord.Interaction | None, text: str) -> None:
    if interaction and interaction.type is not discord.InteractionType.autocomplete:
        with suppress(*SEND_ERRORS):
            await messages.reply(interaction, text)


def create_bot(database: Path, dice: Dice | None = None, backups: Path | None = None) -> Endround:
    """The whole bot, not yet started."""
    return Endround(Path(database), dice or RandomDice(), backups)
