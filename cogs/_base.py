"""What every cog builds on: declaring commands and controls, and reaching the table."""

import asyncio
import functools
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from typing import Any, TypeVar

import discord
from discord import AppCommandOptionType, ChannelType, app_commands
from discord.ext import commands

from bot import files
from bot.app import Endround
from bot.delivery import messages, now, payloads
from bot.features import readings
from bot.features.by_post import orders
from bot.features.fight import corrections
from bot.features.fight.turns import Stale
from bot.render.controls import Button, Option, control_id
from bot.render.markdown import clip
from bot.render.pages import Reply
from bot.session import homes
from bot.session.account import Account
from bot.session.context import Context
from bot.session.homes import WhichTable
from bot.session.referee import Queueable, Referee
from bot.session.tables import Repeated
from bot.table import Caller
from bot.table.games import GAMES
from cogs._which_table import ask_which_table
from rules.errors import Refusal, Unclear
from rules.game import SomeGame
from rules.text import Text, Words, note, scrubbed
from rules.text.markdown import LONGEST_PROSE

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Endround]
Handler = Callable[..., Awaitable[None]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[Any]]]]
AnyCommand = app_commands.Command[Any, ..., None]
C = TypeVar("C", AnyCommand, app_commands.Group, app_commands.ContextMenu)

Name = app_commands.Range[str, 1, 100]
Names = app_commands.Range[str, 1, 1_000]
Sentence = app_commands.Range[str, 1, 300]
Say = app_commands.Range[str, 1, LONGEST_PROSE]
Stats = app_commands.Range[str, 1, 6_000]

GAME_CHOICES = [app_commands.Choice(name=game.TITLE, value=key) for key, game in GAMES.items()]

_NO_TABLE = "Tables are in servers' channels and threads. `/roll` works anywhere."
_DESCRIPTIONS = {"who": "Whom to act as", "say": "Narration", "rolled": "Your own dice, such as: 14 6"}
_WRITTEN_OPTIONS = ("say", "text", "reason", "rows", "intro")
_NAME_BOXES = ("name", "who", "as")


class _ChannelId(app_commands.Transformer[Endround]):
    """Only the id is needed, and an archived thread is in no cache."""

    type = AppCommandOptionType.channel
    channel_types = [
        *(ChannelType.text, ChannelType.news, ChannelType.voice),
        *(ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread),
    ]

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel) -> int:
        return value.id


ChannelId = app_commands.Transform[int, _ChannelId]


class Cog(commands.Cog):
    def __init__(self, bot: Endround) -> None:
        self.bot = bot
        for name, member in vars(type(self)).items():
            if hasattr(member, "control"):
                bot.gate.handlers[member.control] = getattr(self, name)

    @asynccontextmanager
    async def step(self, interaction: Interaction, game: SomeGame | None = None) -> AsyncIterator[Referee]:
        """Open the table to change. After the block, `Endround.step` commits it and sends what the referee was told."""
        async with self.bot.step(caller(interaction), interaction) as referee:
            if game:
                referee.require_game(game)
            yield referee

    def party_step(
        self, interaction: Interaction, table: str | None = None, *, even_deserted: bool = False
    ) -> AbstractAsyncContextManager[Referee]:
        """Do as `step`, but in a channel with no table open the caller's, or the `table` that a button names."""
        return self.bot.step(_with_party(interaction, table, even_deserted), interaction)

    @asynccontextmanager
    async def gm_step(self, interaction: Interaction, game: SomeGame | None = None) -> AsyncIterator[Referee]:
        async with self.party_step(interaction) as referee:
            referee.require_game(game or referee.table.game)
            with corrections.ruling(referee):
                yield referee

    @staticmethod
    def look(interaction: Interaction) -> AbstractAsyncContextManager[Context]:
        """Open the table to read. Reply after the block, never inside it."""
        return interaction.client.tables.look(caller(interaction), now())

    @staticmethod
    def party_look(
        interaction: Interaction, table: str | None = None, *, even_deserted: bool = False
    ) -> AbstractAsyncContextManager[Context]:
        return interaction.client.tables.look(_with_party(interaction, table, even_deserted), now())

    @staticmethod
    def account(interaction: Interaction, *, follows_party: bool = False) -> AbstractAsyncContextManager[Account]:
        """Open the rows that belong to no table. It works outside a server too."""
        return interaction.client.tables.account(
            interaction.user.id,
            now(),
            caller(interaction, follows_party=follows_party) if interaction.guild_id else None,
        )

    async def ask(
        self, interaction: Interaction, unclear: Unclear, command: str, options: Mapping[str, Any], option: str
    ) -> None:
        """Offer each reading of an option as a button that gives the command again."""
        async with self.account_at_table(interaction) as context:
            question = await readings.ask(context, unclear, command, options, option)
        await messages.answer(interaction, question)

    async def show_logged(self, interaction: Interaction, reply: Reply) -> None:
        """Answer with something that may be in a table's log, such as a roll."""
        message = await messages.deliver(self.bot, interaction.channel_id or 0, reply, interaction)
        if interaction.guild_id:
            await self.bot.tables.note_message(interaction.id, message)

    @asynccontextmanager
    async def account_at_table(
        self, interaction: Interaction, *, follows_party: bool = False
    ) -> AsyncIterator[Context]:
        async with self.account(interaction, follows_party=follows_party) as account:
            if not (context := await account.context()):
                raise Refusal(_NO_TABLE)
            yield context


def slash(
    group: app_commands.Group | None = None, called: str | None = None, /, **completers: Completer
) -> Callable[[Handler], AnyCommand]:
    """Declare a slash command, with autocomplete by option. Its docstring describes it and its options.

    It is `called` by the method's name, less any trailing underscore, unless another is given.
    """

    def declare(callback: Handler) -> AnyCommand:
        decorator: Any = group.command if group else app_commands.command
        command: AnyCommand = decorator(name=called or callback.__name__.rstrip("_"))(_refusing(callback))
        described = {each.name: each.description for each in command.parameters if each.description != "…"}
        common = {each.name: _DESCRIPTIONS[each.name] for each in command.parameters if each.name in _DESCRIPTIONS}
        app_commands.describe(**common | described)(command)
        for name, completer in completers.items():
            command.autocomplete(name)(completer)
        return command

    return declare


def control(name: str) -> Callable[[Handler], Handler]:
    """Handle the buttons, menus and forms whose id starts with `name`. The rest of the id comes as arguments."""

    def declare(callback: Handler) -> Handler:
        handler = _refusing(callback)
        handler.control = name  # type: ignore[attr-defined]
        return handler

    return declare


def caller(interaction: Interaction, *, follows_party: bool = False) -> Caller:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal(_NO_TABLE)
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    manages = interaction.permissions.manage_guild or interaction.permissions.administrator
    return Caller(
        interaction.guild_id,
        interaction.channel_id,
        interaction.user.id,
        parent,
        manages,
        interaction.id,
        follows_party,
    )


def _with_party(interaction: Interaction, table: str | None, even_deserted: bool) -> Caller:
    if table:
        return homes.at(caller(interaction), int(table))
    return replace(caller(interaction, follows_party=True), even_deserted=even_deserted)


async def show_form(interaction: Interaction, id_: str, title: str, *fields: discord.ui.Label[Any]) -> None:
    form = discord.ui.Modal(title=clip(title, 45), custom_id=id_)
    for field in fields:
        form.add_item(field)
    form.stop()  # it is routed by its id, like a button, and so outlives a restart
    await interaction.response.send_modal(form)
    await messages.reset_menu(interaction)


def form_field(
    id_: str, label: str, *, most: int, required: bool = True, one_line: bool = False, **more: Any
) -> discord.ui.Label[Any]:
    style = discord.TextStyle.short if one_line or most <= 100 else discord.TextStyle.paragraph
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=id_, style=style, max_length=most, required=required, **more
    )
    return discord.ui.Label(text=label, component=box)


def action_fields(details: str | None, *, required: bool = False) -> list[discord.ui.Label[Any]]:
    """Return an action's narration, and under the label `details` a line for the words that it asks for."""
    say = form_field("say", "Narration", most=LONGEST_PROSE, required=False)
    return [say, form_field("words", details, most=300, required=required, one_line=True)] if details else [say]


def form_menu(id_: str, label: str, options: Sequence[Option]) -> discord.ui.Label[Any]:
    menu: discord.ui.Select[Any] = discord.ui.Select(custom_id=id_, options=payloads.select_options(options))
    return discord.ui.Label(text=label, component=menu)


def form_values(interaction: Interaction) -> dict[str, str]:
    boxes = _boxes(interaction)
    return {box["custom_id"]: scrubbed(box.get("value") or "".join(box.get("values", ()))) for box in boxes}


def _boxes(interaction: Interaction) -> list[dict[str, Any]]:
    data: dict[str, Any] = dict(interaction.data or {})
    return [box for row in data["components"] for box in row.get("components") or [row["component"]]]


async def read_upload(interaction: Interaction, file: discord.Attachment) -> str:
    """Return the text of an attachment."""
    return scrubbed(await asyncio.to_thread(files.decode, await download(interaction, file)))


async def download(interaction: Interaction, file: discord.Attachment) -> bytes:
    files.check_size(file.size)
    await messages.defer(interaction)
    try:
        return await file.read()
    except messages.SEND_ERRORS:
        raise Refusal("Discord would not hand that file over. Attach it again.") from None


async def send_files(interaction: Interaction, text: Words, parts: list[tuple[str, bytes]]) -> None:
    """Answer privately with an export, in a message for each of its files."""
    for number, file in enumerate(parts, 1):
        which = f" This is file {number} of {len(parts)}." if len(parts) > 1 else ""
        await messages.reply(interaction, text + which, file=file)


def _refusing(callback: Handler) -> Handler:
    """Wrap a handler so that a refusal is sent as an ordinary answer, and never reaches the error handler."""

    @functools.wraps(callback)
    async def run(self: Cog, interaction: Interaction, /, *args: Any, **options: Any) -> None:
        options = {name: scrubbed(value) if isinstance(value, str) else value for name, value in options.items()}
        try:
            try:
                await callback(self, interaction, *args, **options)
            except Queueable as refusal:
                async with self.account_at_table(interaction) as context:
                    button = Button(
                        "Queue it", control_id("queue", await orders.keep_draft(context, refusal.queued)), "primary"
                    )
                await messages.reply(interaction, Text("🚫 {}", refusal), [[button]])
            except Unclear as unclear:
                option = next((name for name, value in options.items() if value == unclear.written), None)
                if not option:
                    raise
                await self.ask(interaction, unclear, _command_of(self, run), options, option)
        except WhichTable as which:
            await ask_which_table(interaction, which, lambda answered: run(self, answered, *args, **options))
        except Repeated:
            pass
        except Refusal as refusal:
            log.debug("Refused: %s", refusal.code)
            await messages.answer(interaction, _handing_back(refusal, interaction, options))
            if isinstance(refusal, Stale):
                await self.bot.sender.cards.tidy(interaction, refusal)

    return run


def _command_of(cog: Cog, handler: Handler) -> str:
    commands_ = (each for each in cog.walk_app_commands() if isinstance(each, app_commands.Command))
    return next(each.qualified_name for each in commands_ if each.callback is handler)


def _handing_back(refusal: Refusal, interaction: Interaction, options: Mapping[str, Any]) -> Reply:
    """Return a refusal with all that was written for the command or in the form, since Discord keeps no draft."""
    if interaction.type is discord.InteractionType.modal_submit:
        written = [box.get("value") for box in _boxes(interaction) if box["custom_id"] not in _NAME_BOXES]
    else:
        written = [options.get(name) for name in _WRITTEN_OPTIONS]
    draft = scrubbed("\n\n".join(filter(None, written))).strip()
    return Reply([Text("🚫 {}", refusal), *([note("What you wrote, to copy:")] if draft else [])], draft=draft)


def anywhere(command: C) -> C:
    """Let a top-level command or group work in DMs, and for a user who installed the app."""
    command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
    command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
    return command
