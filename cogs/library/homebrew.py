"""Homebrew packs: changing the game from Discord."""

import asyncio
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.delivery import messages
from bot.features.library import homebrew
from bot.files import pack_files
from bot.render.controls import control_id
from bot.render.sizes import FORM_FIELD
from bot.table import Table
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, control, download, form_field, form_values, send_files, show_form, slash
from cogs.games import _corpses_forms as forms
from rules.packs.homebrew import PackFile
from rules.text import Text, bold

_WOUND_BOXES = {
    "type": ("Damage type", 100, "fire, or a new one such as poison"),
    "from": ("From how far below 0 HP", 3, "0"),
    "name": ("Name", 100, "Rattled"),
    "effects": ("Effects", FORM_FIELD, "d4 damage and save con or prone"),
    "text": ("In your own words", 200, ""),
}
_CONDITION_BOXES = {
    "name": ("Name", 100, "poisoned"),
    "rules": ("Rules, one on each line", FORM_FIELD, "disadvantage attack\neach turn save con or d4 damage\nends rest"),
    "text": ("In your own words", 200, "Sick to the bone"),
}
_OPTIONAL = ("effects", "rules", "text")


class Homebrew(Cog):
    group = app_commands.Group(name="homebrew", description="GM: change the game with packs of your own")

    @slash(group)
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: put a pack in play at this table. One that it replaces comes back to you as a file.

        Args:
            file: A TOML file; /homebrew export gives one to start from
        """
        async with self.look(interaction) as context:
            context.require_gm()
        text = await asyncio.to_thread(pack_files.decode, await download(interaction, file), interaction.locale.value)
        checked = await asyncio.to_thread(homebrew.check, context.table, text)
        await self._add(interaction, context.table, checked)

    @slash(group, name=complete.from_table(lambda context, _: [*homebrew.names(context), homebrew.BUILT_IN]))
    async def export(self, interaction: Interaction, name: Name | None = None) -> None:
        """GM: get this table's packs as files, or the built-in rules to start from.

        Args:
            name: One pack, or Built-in rules
        """
        async with self.look(interaction) as context:
            files = homebrew.export(context, name)
        await messages.defer(interaction)
        await send_files(interaction, "Change it in a text editor, and `/homebrew import` it.", files)

    @slash(group, "list")
    async def list_(self, interaction: Interaction) -> None:
        """GM: list this table's packs."""
        async with self.look(interaction) as context:
            lines = homebrew.overview(context)
        await messages.reply(interaction, lines)

    @slash(group, name=complete.from_table(lambda context, _: homebrew.names(context)))
    async def remove(self, interaction: Interaction, name: Name) -> None:
        """GM: take a pack out of play. Wounds, conditions and gear that came from it stay.

        Args:
            name: The pack
        """
        async with self.look(interaction) as context:
            context.require_gm()
        checked = await asyncio.to_thread(homebrew.check_removal, context.table, name)
        await _hand_back(interaction, "Removing", checked.file)
        async with self.step(interaction) as referee:
            homebrew.remove(referee, checked)

    @slash(group, type=complete.topic("damage type"))
    async def wound(
        self,
        interaction: Interaction,
        type: Name | None = None,
        severity: app_commands.Range[int, 0, 999] | None = None,
    ) -> None:
        """GM, Corpses: write one row of a wound table in a form.

        Args:
            type: The damage type, which can be a new one
            severity: Start from the row for this far below 0 HP
        """
        async with self.look(interaction) as context:
            filled = forms.wound_to_edit(context, type, severity)
        id_ = control_id("homebrew", "wound", *forms.seen(filled))
        await show_form(interaction, id_, "A homebrew wound", *_boxes(_WOUND_BOXES, filled))

    @slash(group, name=complete.topic("condition"))
    async def condition(self, interaction: Interaction, name: Name | None = None) -> None:
        """GM, Corpses: write one condition in a form.

        Args:
            name: One to change, or a new one
        """
        async with self.look(interaction) as context:
            filled = forms.condition_to_edit(context, name)
        id_ = control_id("homebrew", "condition", *forms.seen(filled))
        await show_form(interaction, id_, "A homebrew condition", *_boxes(_CONDITION_BOXES, filled))

    @control("homebrew")
    async def from_form(self, interaction: Interaction, form: str, *opened_with: str) -> None:
        boxes = form_values(interaction)
        if stale := forms.is_text_stale(boxes, opened_with):
            boxes["text"] = ""
        async with self.look(interaction) as context:
            text = forms.as_pack(context, form, boxes, opened_with)
        checked = await asyncio.to_thread(homebrew.check, context.table, text)
        if stale:
            checked.warnings.insert(0, forms.TEXT_DROPPED)
        await self._add(interaction, context.table, checked)

    async def _add(self, interaction: Interaction, table: Table, checked: homebrew.Checked) -> None:
        if (old := homebrew.namesake(table, checked.file)) and old != checked.file:
            await _hand_back(interaction, "Replacing", old)
        async with self.step(interaction) as referee:
            homebrew.add(referee, checked)


async def _hand_back(interaction: Interaction, doing: str, pack: PackFile) -> None:
    """Give a GM a pack before it goes. If this fails, it stays."""
    slip = Text("{} the pack {}. If that is a slip, `/homebrew import` this file.", doing, bold(pack.name))
    await send_files(interaction, slip, [homebrew.as_file(pack)])


def _boxes(boxes: Mapping[str, tuple[str, int, str]], filled: Mapping[str, str]) -> list[discord.ui.Label[Any]]:
    return [
        form_field(
            id_,
            label,
            most=most,
            required=id_ not in _OPTIONAL,
            placeholder=example or None,
            default=filled.get(id_) or None,
        )
        for id_, (label, most, example) in boxes.items()
    ]
