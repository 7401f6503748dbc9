"""GMs' own templates, beside the built-in ones."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import discord
from discord import app_commands

from bot.delivery import messages
from bot.features import suggestions
from bot.features.characters import character_files, sheets
from bot.features.library import bestiary
from bot.files import sheet_files
from bot.files.sheet_files import Filed, Format
from bot.render.controls import control_id, key
from bot.render.pages import Reply
from bot.session.context import Context
from bot.views.encounter_cards import template_for
from cogs import _complete as complete
from cogs._base import GAME_CHOICES, Cog, Interaction, Name, Stats, control, download, send_files, slash
from rules.game import AnyGame
from rules.text import Text, Words, bold, counted, some, typed

_MOST_NAMED = 20


class Bestiary(Cog):
    group = app_commands.Group(name="bestiary", description="GM: monsters of your own")

    @app_commands.choices(system=GAME_CHOICES)
    @slash(group, template=complete.from_table(suggestions.kept_templates), npc=complete.from_table(suggestions.npcs))
    async def save(
        self,
        interaction: Interaction,
        name: Name,
        stats: Stats | None = None,
        template: Name | None = None,
        npc: Name | None = None,
        system: str | None = None,
    ) -> None:
        """GM: keep a monster for /npc add, in any channel here. Only you and your co-GMs get it.

        Args:
            name: What to call it; one of the same name is replaced
            stats: A stats line, written over the template or NPC if there is one
            template: A template to start from
            npc: An NPC at this table to start from, as it stands
            system: The game, if not this table's
        """
        async with self._open(interaction, system) as (context, game):
            new, as_read = await bestiary.read_typed(context, game, name, stats, template, npc)
            replaced = await bestiary.replaced_by(context, {game.KEY: [new]})
        for _, old in replaced:
            await _hand_back(interaction, "Replacing", old.name, old.stats)
        async with self._open(interaction, system) as (context, _):
            await bestiary.save(context, {game.KEY: [new]})
        saved = f"📖 Saved in the {game.TITLE} bestiary. `/npc add` knows it by name."
        await messages.reply(interaction, [saved, *as_read], secrets=True)

    @app_commands.choices(system=GAME_CHOICES)
    @slash(group, "list", name=complete.from_table(suggestions.kept_templates))
    async def list_(self, interaction: Interaction, name: Name | None = None, system: str | None = None) -> None:
        """GM: list the templates, or see one's sheet.

        Args:
            name: The one to see
            system: The game, if not this table's
        """
        async with self._open(interaction, system) as (context, game):
            if name:
                sheet = bestiary.sheet_of(game, await bestiary.find(context, game, name), context.table.rules_of(game))
                reply = sheets.card(context, sheet, control_id("template", game.KEY, key(sheet.name)))
            else:
                reply = Reply(await bestiary.overview(context, game))
        await messages.answer(interaction, reply)

    @control("template")
    async def show_stats_line(self, interaction: Interaction, system: str, name_key: str) -> None:
        async with self._open(interaction, system) as (context, game):
            template = template_for(name_key, (await sheets.templates(context, game)).values(), "/bestiary list")
        await messages.reply(interaction, typed(template.stats))

    @app_commands.choices(system=GAME_CHOICES)
    @slash(group, name=complete.from_table(suggestions.removable_templates))
    async def delete(
        self, interaction: Interaction, name: Name, system: str | None = None, owner: discord.User | None = None
    ) -> None:
        """GM: delete a saved template. NPCs made from it stay.

        Args:
            name: Which one
            system: The game, if not this table's
            owner: Whose it is; with Manage Server you can delete anyone's
        """
        async with self._open(interaction, system) as (context, game):
            copies = await bestiary.to_delete(context, game, name, owner.id if owner else None)
        await _hand_back(interaction, "Deleting", copies[0].name, copies[0].stats)
        async with self._open(interaction, system) as (context, game):
            await bestiary.delete(context, game, copies)
        await messages.reply(interaction, Text("{} is deleted.", bold(copies[0].name)))

    @app_commands.choices(system=GAME_CHOICES)
    @slash(group)
    async def import_(self, interaction: Interaction, file: discord.Attachment, system: str | None = None) -> None:
        """GM: add monsters from a file. Any that it replaces come back to you as a file.

        Args:
            file: An .xlsx, CSV or Markdown table with headings such as Name, Level, HP, Weapon; or JSON
            system: The game of those that name none, if not this table's
        """
        async with self._open(interaction, system) as (context, game):
            rules = context.table.rules_of(game)
        data = await download(interaction, file)
        reading = await asyncio.to_thread(sheet_files.read_file, data, game, rules, interaction.locale.value)
        filed = reading.sheets
        templates = await asyncio.to_thread(bestiary.as_templates, filed)
        async with self._open(interaction, system) as (context, _):
            replaced = await bestiary.replaced_by(context, templates)
        if replaced:  # if they can't be handed back, nothing is saved
            old = (Filed(each, bestiary.sheet_of(each, template)) for each, template in replaced)
            parts = await asyncio.to_thread(lambda: sheet_files.write_files("replaced", list(old), "json"))
            names = _some(template.name for _, template in replaced)
            await send_files(
                interaction, Text("Replacing {}. If that is a slip, `/bestiary import` this file.", names), parts
            )
        async with self._open(interaction, system) as (context, _):
            await bestiary.save(context, templates)
        lines: list[Words] = [
            Text("📖 {} saved: {}.", counted(len(filed), "template"), _some(each.sheet.name for each in filed))
        ]
        lines += character_files.read_back(reading, "/bestiary list name:")
        await messages.reply(interaction, lines)

    @app_commands.choices(system=GAME_CHOICES)
    @slash(group)
    async def export(self, interaction: Interaction, format: Format = "json", system: str | None = None) -> None:
        """GM: get your templates as a file; with none yet, the built-in monsters.

        Args:
            format: csv opens in a spreadsheet
            system: The game, if not this table's
        """
        async with self._open(interaction, system) as (context, game):
            own = list((await bestiary.own(context, game)).values())
        await messages.defer(interaction)
        filed = (Filed(game, bestiary.sheet_of(game, each)) for each in own or game.MONSTERS)
        parts = await asyncio.to_thread(lambda: sheet_files.write_files("bestiary", list(filed), format))
        what = (
            f"Your {counted(len(own), f'{game.TITLE} template')}."
            if own
            else f"You have no {game.TITLE} templates yet, so here are the built-in monsters to start from."
        )
        await send_files(interaction, f"{what} `/bestiary import` reads it back.", parts)

    @asynccontextmanager
    async def _open(self, interaction: Interaction, system: str | None) -> AsyncIterator[tuple[Context, AnyGame]]:
        """Open the bestiary, which belongs to no table, for someone who may keep one."""
        async with self.account_at_table(interaction) as context:
            bestiary.require_keeper(context)
            yield context, context.game_named(system)


async def _hand_back(interaction: Interaction, doing: str, name: str, stats: str) -> None:
    """Give a GM a template before it goes. If this fails, it stays."""
    slip = Text("{} {}. If that is a slip, `/bestiary save` takes this stats line:", doing, bold(name))
    await messages.reply(interaction, [slip, typed(stats)])


def _some(names: Iterable[str]) -> Words:
    return some([bold(name) for name in names], _MOST_NAMED)
