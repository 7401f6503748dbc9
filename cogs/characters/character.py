"""Players' characters."""

import asyncio
from contextlib import AbstractAsyncContextManager
from dataclasses import replace

import discord
from discord import app_commands

from bot.delivery import messages
from bot.features.characters import character_files, levels, owned, seating, sheets
from bot.features.fight import hiding
from bot.files import sheet_files
from bot.render.controls import control_id, key
from bot.render.sizes import FORM_FIELD
from bot.session import naming
from bot.session.context import Context
from bot.session.elsewhere import at_their_table
from bot.table.games import GAMES
from bot.views.encounter_cards import template_for
from cogs import _complete as complete
from cogs._base import (
    GAME_CHOICES,
    Cog,
    Interaction,
    Name,
    Names,
    Stats,
    control,
    download,
    form_field,
    form_values,
    send_files,
    show_form,
    slash,
)
from cogs.characters.career import begin
from rules.errors import OverLimit, Refusal, UnknownName
from rules.sheets.stats import stats_line
from rules.text import Text, counted, typed


class Characters(Cog):
    character = app_commands.Group(name="character", description="Make and look after your characters")

    @app_commands.choices(system=GAME_CHOICES)
    @slash(character, template=complete.template)
    async def create(
        self,
        interaction: Interaction,
        name: Name,
        stats: Stats | None = None,
        template: Name | None = None,
        system: str | None = None,
    ) -> None:
        """Make a character and seat it here. With only a name, it walks you through.

        Args:
            name: The character's name
            stats: Such as: level 2, str +2, armor 2, weapon Sword d8 slashing
            template: A ready-made character to start from
            system: The game, if not this table's
        """
        if stats or template:
            async with self.step(interaction) as referee:
                game = referee.game_named(system)
                model = await sheets.find_template(referee, game, template) if template else None
                await seating.create(referee, game, name, stats, model)
        else:
            await begin(interaction, system, name)

    @control("create")
    async def create_from_form(self, interaction: Interaction, system: str) -> None:
        values = form_values(interaction)
        async with self.step(interaction) as referee:
            await seating.create(referee, GAMES[system], values["name"], values["stats"], None)

    @slash(character, who=complete.anywhere)
    async def edit(self, interaction: Interaction, stats: Stats | None = None, who: Names | None = None) -> None:
        """Change a sheet. With no stats, it opens a form.

        Args:
            stats: What changes, such as: level 3, rations += 2, no weapon Sword
            who: Whose sheet
        """
        if stats:
            async with self.step(interaction) as here, at_their_table(here, who) as (referee, who):
                sheets.edit(referee, referee.actors(who), stats)
            return
        async with self.look(interaction) as context:
            known = await naming.meant(context, who)
            there, sheet = await naming.locate(context, known)
            source = sheet.id if there is context else key(known.label)
            if there:
                there.require_control(sheet)
                sheets.require_editable(there)
        text = sheets.form_text(sheet)
        if len(text) > FORM_FIELD:
            raise OverLimit("That sheet is too long for a form. Give the changes in `stats`.")
        field = form_field("stats", "Stats", most=FORM_FIELD, default=text)
        await show_form(interaction, control_id("edit", source, key(text)), f"Edit {sheet.name}", field)

    @control("edit")
    async def edit_from_form(self, interaction: Interaction, source: str, seen: str) -> None:
        text = form_values(interaction)["stats"]
        async with self.step(interaction) as here:
            name = here.state[int(source)].name if source.isdecimal() else await naming.label_for(here, source)
            async with at_their_table(here, name) as (referee, who):
                sheets.edit_from_form(referee, referee.actor(who), text, seen)

    @slash(character, who=complete.visible_sheet)
    async def show(self, interaction: Interaction, who: Name | None = None) -> None:
        """See a sheet.

        Args:
            who: Someone at this table, or a character of yours
        """
        try:
            await self._show(interaction, who, self.look(interaction))
        except UnknownName:  # only then is it worth asking which table they mean
            await self._show(interaction, who, self.party_look(interaction))

    async def _show(
        self, interaction: Interaction, who: str | None, look: AbstractAsyncContextManager[Context]
    ) -> None:
        async with look as context:
            hidden = hiding.named(context, who) if who else []
            name, sheet = (hidden[0].name, hidden[0]) if hidden else await owned.visible_sheet(context, who)
        card = sheets.card(context, sheet, control_id("stats", key(name)))
        await messages.answer(interaction, replace(card, rows=()) if hidden or context.caller.asked_in else card)

    @control("stats")
    async def show_stats_line(self, interaction: Interaction, name_key: str) -> None:
        async with self.look(interaction) as context:
            _, sheet = await owned.visible_sheet(context, await naming.label_for(context, name_key))
        await messages.reply(interaction, typed(stats_line(sheet.stats())))

    @slash(character, who=complete.who, choice=complete.from_table(levels.choices))
    async def level(
        self, interaction: Interaction, who: Name | None = None, choice: Name | None = None, rolled: Name | None = None
    ) -> None:
        """Gain a level, by the game's rule.

        Args:
            who: Who gains it
            choice: The class or the skill, in a game that asks
        """
        async with self.party_step(interaction) as referee:
            levels.gain(referee, referee.actor(who), choice, rolled)

    @slash(character, "list")
    async def list_(self, interaction: Interaction) -> None:
        """List your characters in this server."""
        async with self.look(interaction) as context:
            lines = await owned.listing(context)
        await messages.reply(interaction, lines)

    @slash(character, who=complete.own_character)
    async def delete(self, interaction: Interaction, who: Name | None = None) -> None:
        """Delete a character of yours for good.

        Args:
            who: Which one
        """
        async with self.look(interaction) as context:
            known = await naming.to_delete(context, who)
            _, sheet = await naming.locate(context, known)
        assert known.character
        slip = Text("Deleting {}. If that is a slip, `/character create` takes this stats line:", sheet)
        await messages.reply(interaction, [slip, typed(stats_line(sheet.stats()))])  # if this fails, nothing is deleted
        async with self.step(interaction) as referee:
            await seating.delete(referee, known.character.id)

    @slash(character, who=complete.who)
    async def give(self, interaction: Interaction, who: Name, user: discord.User) -> None:
        """Hand a character, or an NPC hireling, to a player. An owner who is not asked keeps a copy.

        Args:
            who: The character or NPC
            user: Their new player
        """
        if user.bot:
            raise Refusal("A bot can't play a character. `/gm autopilot` can.")
        async with self.step(interaction) as referee:
            await seating.give(referee, referee.find(who), user.id)

    @slash(character)
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Make characters from a file. One alone is seated here.

        Args:
            file: An .xlsx, CSV or Markdown table with headings such as Name, Level, HP, Weapon; or JSON
        """
        async with self.look(interaction) as context:
            game, rules = context.table.game, context.table.rules
        data = await download(interaction, file)
        reading = await asyncio.to_thread(sheet_files.read_file, data, game, rules, interaction.locale.value)
        async with self.step(interaction) as referee:
            await character_files.import_(referee, reading.sheets)
            referee.whisper(*character_files.read_back(reading, "/character show"))

    @slash(character, who=complete.visible_sheet)
    async def export(
        self, interaction: Interaction, who: Names | None = None, format: sheet_files.Format = "json"
    ) -> None:
        """Get sheets as a file.

        Args:
            who: Names, a side or Goblin *; all your characters, unless you say
            format: csv opens in a spreadsheet
        """
        async with self.look(interaction) as context:
            filed = await character_files.chosen(context, who)
        await messages.defer(interaction)
        parts = await asyncio.to_thread(sheet_files.write_files, "characters", filed, format)
        await send_files(interaction, f"{counted(len(filed), 'sheet')}, for `/character import`.", parts)

    @slash(character=complete.own_character, side=complete.side)
    async def join(self, interaction: Interaction, character: Name | None = None, side: Name | None = None) -> None:
        """Seat one of your characters at this table.

        Args:
            character: Which one
            side: Any name, to fight the party; or party, to go back to it
        """
        async with self.step(interaction) as referee:
            chosen = await owned.find_own(referee, character) if character else None
            if side:
                await seating.join_a_side(referee, chosen, side)
            elif chosen:
                await seating.join(referee, chosen)
            else:
                await seating.join_or_offer(referee)

    @control("join")
    async def join_from_card(self, interaction: Interaction, chosen: str | None = None) -> None:
        async with self.step(interaction) as referee:
            if chosen is None:
                await seating.join_or_offer(referee)
            else:
                await seating.join(referee, await owned.own_by_id(referee, int(chosen)))

    @control("hero")
    async def take_hero(self, interaction: Interaction, chosen: str) -> None:
        async with self.step(interaction) as referee:
            await seating.take_ready_made(referee, template_for(chosen, referee.table.homebrew.heroes, "/join"))

    @slash(who=complete.leavers)
    async def leave(self, interaction: Interaction, who: Names | None = None) -> None:
        """Take your character from this table, or by name from any other. It keeps its sheet.

        Args:
            who: Which character
        """
        async with self.step(interaction) as referee:
            await seating.leave_named(referee, who)
