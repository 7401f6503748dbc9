"""What the dice commands share. They need no table, and work in DMs and for a user who installed the app."""

from contextlib import AbstractAsyncContextManager
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.play.referee import Referee
from bot.replies.controls import PER_MENU
from bot.replies.text import clip
from bot.store import rolls
from bot.table import Caller
from cogs._base import AnyCommand, Interaction, caller
from rules.dice import check
from rules.dice.macros import expand, label
from rules.errors import Refusal
from rules.marks import unfenced
from rules.names import fold

C = TypeVar("C", AnyCommand, app_commands.Group)

_LONGEST_CHOICE = 100


def anywhere(command: C) -> C:
    """For a top-level command or group; Discord ignores these on any other."""
    command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
    command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
    return command


def here(interaction: Interaction) -> AbstractAsyncContextManager[Referee]:
    """The table, to read, in a transaction. Outside a server it is a blank one, with no GM."""
    in_private = Caller(0, interaction.channel_id or 0, interaction.user.id, interaction=interaction.id)
    bot = interaction.client
    return bot.tables.look(caller(interaction) if interaction.guild_id else in_private, bot.now())


async def complete_macro(interaction: Interaction, text: str) -> list[Choice[Any]]:
    async with interaction.client.database.transaction() as db:
        macros = await rolls.macros(db, interaction.user.id)
    return _choices(_labels(macros), text)


async def complete_dice(interaction: Interaction, text: str) -> list[Choice[Any]]:
    """Macros, then recent rolls. A whole roll leads the list, or Enter would swap `d20` for an old `d20+5`."""
    async with interaction.client.database.transaction() as db:
        macros, recent = await rolls.macros(db, interaction.user.id), await rolls.recent_dice(db, interaction.user.id)
    text = unfenced(text).strip()
    whole = {text: text} if _rolls(text, macros) else {}
    return _choices(whole | _labels(macros) | {dice: dice for dice in recent}, text)


def _rolls(text: str, macros: dict[str, str]) -> bool:
    try:
        check(expand(text, macros)[0])
    except Refusal:
        return False
    return True


def _labels(macros: dict[str, str]) -> dict[str, str]:
    return {name: label(name, dice) for name, dice in macros.items()}


def _choices(labels: dict[str, str], text: str) -> list[Choice[Any]]:
    wanted = fold(text)
    found = [value for value in labels if wanted in fold(value) and len(value) <= _LONGEST_CHOICE]
    found.sort(key=lambda value: not fold(value).startswith(wanted))
    return [Choice(name=clip(labels[value], _LONGEST_CHOICE), value=value) for value in found[:PER_MENU]]
