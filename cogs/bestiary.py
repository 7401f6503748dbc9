"""GMs' own templates, beside the built-in ones."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

import discord
from discord import app_commands

from bot.app import Endround
from bot.delivery import messages
from bot.files import sheet_files
from bot.files.sheet_files import Filed, Format
from bot.play import bestiary, sheets
from bot.play.referee import Referee
from bot.table.systems import SYSTEMS
from cogs import _complete as complete
from cogs._base import SYSTEM_CHOICES, Cog, Interaction, Name, Stats, read_upload, slash
from rules.errors import Refusal
from rules.marks import bold, counted, some, typed
from rules.system import AnySystem

_MOST_NAMED = 20


def _system(referee: Referee, key: str | None) -> AnySystem:
    return SYSTEMS.get(key or "", referee.table.system)


async def _own(referee: Referee, options: Any) -> Iterable[str]:
    bestiary.require_keeper(referee)
    return [each.name for each in await bestiary.removable(referee, _system(referee, options.system))]


async def _any(referee: Referee, options: Any) -> Iterable[str]:
    bestiary.require_keeper(referee)
    return await sheets.templates(referee, _system(referee, options.system))


def _npcs(referee: Referee, _: Any) -> Iterable[str]:
    return [each.name for each in referee.state.combatants if not each.player]


class Bestiary(Cog):
    group = app_commands.Group(name="bestiary", description="GM: monsters of your own")

    @app_commands.choices(system=SYSTEM_CHOICES)
    @slash(group, template=complete.from_table(_any), npc=complete.from_table(_npcs))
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
        async with self._open(interaction, system) as (referee, game):
            if template and npc:
                raise Refusal("Start from a `template` or from an `npc`, not both.")
            model = await bestiary.find(referee, game, template) if template else None
            model = bestiary.from_npc(referee, game, npc) if npc else model
            if not stats and not model:
                raise Refusal("Give its `stats`, or a `template` or an `npc` to copy.")
            sheet = sheets.new_sheet(game, name, stats, model)
            replaced = await bestiary.save(referee, bestiary.as_templates([Filed(game, sheet)]))
        lines = [f"📖 Saved in the {game.TITLE} bestiary. `/npc add` knows it by name.", *sheets.show(sheet)]
        lines += [f"-# It replaces: {typed(old.stats)}" for old in replaced]
        await messages.reply(interaction, lines, secrets=True)

    @app_commands.choices(system=SYSTEM_CHOICES)
    @slash(group, "list", name=complete.from_table(_any))
    async def list_(self, interaction: Interaction, name: Name | None = None, system: str | None = None) -> None:
        """GM: list the templates, or see one's sheet.

        Args:
            name: The one to see
            system: The game, if not this table's
        """
        async with self._open(interaction, system) as (referee, game):
            if name:
                lines = sheets.show(bestiary.sheet_of(game, await bestiary.find(referee, game, name)))
            else:
                lines = await bestiary.overview(referee, game)
        await messages.reply(interaction, lines, secrets=True)

    @app_commands.choices(system=SYSTEM_CHOICES)
    @slash(group, name=complete.from_table(_own))
    async def delete(
        self, interaction: Interaction, name: Name, system: str | None = None, owner: discord.User | None = None
    ) -> None:
        """GM: delete a saved template. NPCs made from it stay.

        Args:
            name: Which one
            system: The game, if not this table's
            owner: Whose it is; with Manage Server you can delete anyone's
        """
        async with self._open(interaction, system) as (referee, game):
            copies = await bestiary.to_delete(referee, game, name, owner.id if owner else None)
        slip = f"Deleting {bold(copies[0].name)}. If that is a slip, `/bestiary save` takes this stats line:"
        await messages.reply(interaction, [slip, typed(copies[0].stats)])  # if this fails, nothing is deleted
        async with self._open(interaction, system) as (referee, game):
            await bestiary.delete(referee, game, copies)
        await messages.reply(interaction, f"{bold(copies[0].name)} is deleted.")

    @app_commands.choices(system=SYSTEM_CHOICES)
    @slash(group)
    async def import_(self, interaction: Interaction, file: discord.Attachment, system: str | None = None) -> None:
        """GM: add monsters from a file. Those of the same name are replaced.

        Args:
            file: JSON, or CSV with a row each under headings such as name, level, hp, weapon
            system: The game of those that name none, if not this table's
        """
        async with self._open(interaction, system) as (_, game):
            pass
        filed = await asyncio.to_thread(sheet_files.read, await read_upload(interaction, file), game)
        templates = await asyncio.to_thread(bestiary.as_templates, filed)
        async with self._open(interaction, system) as (referee, _):
            replaced = await bestiary.save(referee, templates)
        lines = [f"📖 {counted(len(filed), 'template')} saved: {_some(each.sheet.name for each in filed)}."]
        if replaced:
            lines.append(f"That replaces {_some(each.name for each in replaced)}.")
        await messages.reply(interaction, lines)

    @app_commands.choices(system=SYSTEM_CHOICES)
    @slash(group)
    async def export(self, interaction: Interaction, format: Format = "json", system: str | None = None) -> None:
        """GM: get your templates as a file; with none yet, the built-in monsters.

        Args:
            format: csv opens in a spreadsheet
            system: The game, if not this table's
        """
        async with self._open(interaction, system) as (referee, game):
            own = list((await bestiary.own(referee, game)).values())
        await messages.defer(interaction)
        filed = (Filed(game, bestiary.sheet_of(game, each)) for each in own or game.MONSTERS)
        data = await asyncio.to_thread(lambda: sheet_files.write(list(filed), format))
        what = (
            f"Your {counted(len(own), f'{game.TITLE} template')}."
            if own
            else f"You have no {game.TITLE} templates yet, so here are the built-in monsters to start from."
        )
        await messages.reply(
            interaction, f"{what} `/bestiary import` reads it back.", file=(f"bestiary.{format}", data)
        )

    @asynccontextmanager
    async def _open(self, interaction: Interaction, system: str | None) -> AsyncIterator[tuple[Referee, AnySystem]]:
        """One transaction on the bestiary, which is no step of the table."""
        async with self.look(interaction) as referee:
            bestiary.require_keeper(referee)
            yield referee, _system(referee, system)


def _some(names: Iterable[str]) -> str:
    return some([bold(name) for name in names], _MOST_NAMED)


async def setup(bot: Endround) -> None:
    await bot.add_cog(Bestiary(bot))
