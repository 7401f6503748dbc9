"""Players' characters."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord import app_commands

from bot.app import Endround
from bot.delivery import messages
from bot.files import sheet_files
from bot.play import character_files, seating, sheets
from bot.play.referee import Referee
from bot.replies import cards
from bot.replies.controls import Option, control_id, key, menu_rows
from bot.store.characters import Character
from bot.table.systems import SYSTEMS
from cogs import _complete as complete
from cogs._base import (
    SYSTEM_CHOICES,
    Cog,
    Interaction,
    Name,
    Names,
    Stats,
    control,
    form_field,
    form_values,
    read_upload,
    show_form,
    slash,
)
from rules.errors import Refusal
from rules.marks import bold, counted, typed, unfenced
from rules.names import LONGEST_NAME, pick, tidy
from rules.scene import Combatant
from rules.stats import entries, stats_line

_FORM = 4_000


class Characters(Cog):
    character = app_commands.Group(name="character", description="Make and look after your characters")

    @app_commands.choices(system=SYSTEM_CHOICES)
    @slash(character, template=complete.template)
    async def create(
        self,
        interaction: Interaction,
        name: Name,
        stats: Stats | None = None,
        template: Name | None = None,
        system: str | None = None,
    ) -> None:
        """Make a character and seat it here. With neither stats nor template, it opens a form.

        Args:
            name: The character's name
            stats: Such as: level 2, str +2, armor 2, weapon Sword d8 slashing
            template: A ready-made character to start from
            system: The game, if not this table's
        """
        if stats or template:
            async with self.step(interaction) as referee:
                game = SYSTEMS.get(system or "", referee.table.system)
                model = await sheets.find_template(referee, game, template) if template else None
                await seating.create(referee, game, name, stats, model)
            return
        async with self.look(interaction) as referee:
            await seating.require_new_name(referee, name)
        game = SYSTEMS.get(system or "", referee.table.system)
        await show_form(
            interaction,
            control_id("create", game.KEY),
            f"A new {game.TITLE} character",
            form_field("name", "Name", most=LONGEST_NAME, default=tidy(name)),
            form_field(
                "stats", "Stats: change this example", most=_FORM, default=game.HEROES[0].stats.replace(", ", "\n")
            ),
        )

    @control("create")
    async def create_from_form(self, interaction: Interaction, system: str) -> None:
        values = form_values(interaction)
        with _keeping(values["stats"]):
            async with self.step(interaction) as referee:
                await seating.create(referee, SYSTEMS[system], values["name"], values["stats"], None)

    @slash(character, who=complete.several_who)
    async def edit(self, interaction: Interaction, stats: Stats | None = None, who: Names | None = None) -> None:
        """Change a sheet. With no stats, it opens a form.

        Args:
            stats: What changes, such as: level 3, rations += 2, no weapon Sword
            who: Whose sheet
        """
        if stats:
            async with self.step(interaction) as referee:
                sheets.edit(referee, referee.actors(who), stats)
            return
        async with self.look(interaction) as referee:
            sheet = referee.actor(who)
            sheets.require_editable(referee)
        text = _form_text(sheet)
        if len(text) > _FORM:
            raise Refusal("That sheet is too long for a form. Give the changes in `stats`.")
        field = form_field("stats", "Stats", most=_FORM, default=text)
        await show_form(interaction, control_id("edit", sheet.id, key(text)), f"Edit {sheet.name}", field)

    @control("edit")
    async def edit_from_form(self, interaction: Interaction, id_: str, seen: str) -> None:
        text = form_values(interaction)["stats"]
        with _keeping(text):
            async with self.step(interaction) as referee:
                sheet = referee.state[int(id_)]
                referee.require_control(sheet)
                if key(_form_text(sheet)) != seen:
                    raise Refusal(f"{sheet} has changed since the form opened. Open it again.")
                sheets.edit(referee, [sheet], sheets.rewritten(referee.table.system, sheet, text))

    @slash(character, who=complete.visible_sheet)
    async def show(self, interaction: Interaction, who: Name | None = None) -> None:
        """See a sheet.

        Args:
            who: Someone at this table, or a character of yours
        """
        async with self.look(interaction) as referee:
            sheet = await _visible_sheet(referee, who)
        await messages.reply(interaction, sheets.show(sheet), secrets=True)

    @slash(character, "list")
    async def list_(self, interaction: Interaction) -> None:
        """List your characters in this server."""
        async with self.look(interaction) as referee:
            mine = await seating.own(referee)
        lines = []
        for name, each in mine.items():
            where = f"at <#{each.seated_at}>" if each.seated_at else "not seated"
            lines.append(f"{bold(name)} · {SYSTEMS[each.system].TITLE} · {where}")
        await messages.reply(
            interaction, lines or "You have no character in this server. `/character create` makes one."
        )

    @slash(character, who=complete.own_character)
    async def delete(self, interaction: Interaction, who: Name | None = None) -> None:
        """Delete a character of yours for good.

        Args:
            who: Which one
        """
        async with self.look(interaction) as referee:
            character = await seating.find_own(referee, who)
            sheet = await seating.sheet_of(referee, character)
        slip = f"Deleting {sheet}. If that is a slip, `/character create` takes this stats line:"
        await messages.reply(interaction, [slip, typed(stats_line(sheet.stats()))])  # if this fails, nothing is deleted
        async with self.step(interaction) as referee:
            await seating.delete(referee, character.id)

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
            sheet = referee.state.find(who)
            if referee.table.owner(sheet) != referee.user:
                referee.require_gm()
            await seating.give(referee, sheet, user.id)

    @slash(character)
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Make characters from a file. One alone is seated here.

        Args:
            file: JSON, or CSV with a row each under headings such as name, level, hp, weapon
        """
        async with self.look(interaction) as referee:
            system = referee.table.system
        filed = await asyncio.to_thread(sheet_files.read, await read_upload(interaction, file), system)
        async with self.step(interaction) as referee:
            await character_files.import_(referee, filed)

    @slash(character, who=complete.visible_sheet)
    async def export(
        self, interaction: Interaction, who: Names | None = None, format: sheet_files.Format = "json"
    ) -> None:
        """Get sheets as a file.

        Args:
            who: Names, a side or Goblin *; all your characters, unless you say
            format: csv opens in a spreadsheet
        """
        async with self.look(interaction) as referee:
            filed = await character_files.chosen(referee, who)
        await messages.defer(interaction)
        file = (f"characters.{format}", await asyncio.to_thread(sheet_files.write, filed, format))
        await messages.reply(interaction, f"{counted(len(filed), 'sheet')}, for `/character import`.", file=file)

    @slash(character=complete.own_character)
    async def join(self, interaction: Interaction, character: Name | None = None) -> None:
        """Seat one of your characters at this table.

        Args:
            character: Which one
        """
        async with self.step(interaction) as referee:
            if character:
                await seating.join(referee, await seating.find_own(referee, character))
            else:
                await _join_or_offer(referee)

    @control("join")
    async def join_from_card(self, interaction: Interaction, chosen: str | None = None) -> None:
        async with self.step(interaction) as referee:
            if chosen is None:
                await _join_or_offer(referee)
            elif character := next(
                (each for each in (await seating.own(referee)).values() if each.id == int(chosen)), None
            ):
                await seating.join(referee, character)
            else:
                raise Refusal("That character is no longer yours. `/character list` shows those that are.")

    @control("hero")
    async def take_hero(self, interaction: Interaction, chosen: str) -> None:
        async with self.step(interaction) as referee:
            hero = next((each for each in referee.table.system.HEROES if key(each.name) == chosen), None)
            if not hero:
                raise Refusal("That card is from an earlier encounter. Use `/join`.")
            await seating.take_ready_made(referee, hero)

    @slash(who=complete.leavers)
    async def leave(self, interaction: Interaction, who: Names | None = None) -> None:
        """Take your character from this table, or by name from any other. It keeps its sheet.

        Args:
            who: Which character
        """
        async with self.step(interaction) as referee:
            await seating.leave_named(referee, who)


async def _join_or_offer(referee: Referee) -> None:
    table = referee.table
    mine = (await seating.own(referee)).items()
    free = {name: each for name, each in mine if each.system == table.system.KEY and each.seated_at != table.id}
    seated = table.characters(referee.user)
    if len(free) == 1 and not seated:
        await seating.join(referee, *free.values())
        return
    options = [Option(name, str(each.id)) for name, each in free.items()]
    here = f"{seated[0]} is already at this table. " if seated else ""
    referee.whisper(
        f"{here}Choose whom to bring, or make your own with `/character create`.",
        rows=[*menu_rows("Your characters…", "join", options)[:4], *cards.ready_made(table)],
    )


async def _visible_sheet(referee: Referee, who: str | None) -> Combatant:
    seated = referee.state.combatants
    elsewhere = {
        name: each for name, each in (await seating.own(referee)).items() if each.seated_at != referee.table.id
    }
    if not who:
        if elsewhere and not referee.table.characters(referee.user) and not (referee.is_gm and seated):
            return await seating.sheet_of(referee, await seating.find_own(referee, None))
        return referee.actor()
    found = pick(who, elsewhere | {each.name: each for each in seated}, "character")
    if isinstance(found, Character):
        return await seating.sheet_of(referee, found)
    sheet: Combatant = found
    if sheet.hidden and not referee.table.shows_secrets(referee.user):
        raise Refusal(f"A foe's sheet is the GM's secret. {sheet} looks: {sheet.summary()}.")
    return sheet


def _form_text(sheet: Combatant) -> str:
    return unfenced("\n".join(f"{label} {value}".strip() for label, value in sheet.stats().items()))


@contextmanager
def _keeping(text: str) -> Iterator[None]:
    """A form can't be reopened with its text, so a refusal hands the text back."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{refusal}\nWhat you wrote, to copy:\n{typed(', '.join(entries(text)))}") from None


async def setup(bot: Endround) -> None:
    await bot.add_cog(Characters(bot))
