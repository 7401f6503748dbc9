"""Asking someone with several tables which they mean, and then going on with their command."""

from collections.abc import Awaitable, Callable

import discord

from bot.app import Endround
from bot.delivery import messages
from bot.render.controls import ROWS, Option, control_id, menu_rows
from bot.session.homes import WhichTable
from rules.text import Text, some

Interaction = discord.Interaction[Endround]
Command = Callable[[Interaction], Awaitable[None]]
_MOST_WAITING = 200

waiting: dict[str, Command] = {}
"""By the id of the interaction that gave it. After a restart, the command has to be given again."""


async def ask_which_table(interaction: Interaction, which: WhichTable, go_on: Command) -> None:
    if interaction.type is not discord.InteractionType.modal_submit:  # a form's words are not in the next click
        waiting[str(interaction.id)] = go_on
    if len(waiting) > _MOST_WAITING:
        del waiting[next(iter(waiting))]
    options = [Option(_name(interaction, id_), str(id_), some(party, 4)) for id_, party in which.choices.items()]
    rows = menu_rows("Which table?", control_id("table", interaction.id), options)
    await messages.reply(interaction, Text(which), rows[:ROWS])


def _name(interaction: Interaction, channel: int) -> str:
    found = interaction.guild and interaction.guild.get_channel_or_thread(channel)
    return f"#{found.name}" if found else "An archived thread"
