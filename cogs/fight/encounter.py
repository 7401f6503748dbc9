"""Opening and running an encounter, and preparing one."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot.analysis.rates import Rate
from bot.app import Endround
from bot.delivery import messages, now, reach
from bot.features.by_post import deadlines
from bot.features.campaign import prepared as library
from bot.features.fight import encounters, logs, npcs, settings
from bot.files import prepared_files
from bot.files.prepared_files import Prepared
from bot.table.games import GAMES
from bot.table.settings import Pace
from cogs import _complete as complete
from cogs._base import (
    GAME_CHOICES,
    ChannelId,
    Cog,
    Interaction,
    Name,
    Names,
    Say,
    control,
    read_upload,
    send_files,
    slash,
)
from rules.engine.commands import Surprise
from rules.games.open_table.house_rules import Order
from rules.text.english import counted, some
from rules.text.parts import Text, bold

_MOST_NAMED = 15
_prepared = complete.from_table(lambda context, _: library.usable(context))
_removable = complete.from_table(lambda context, _: library.removable_names(context))


class Encounter(Cog):
    encounter = app_commands.Group(name="encounter", description="Prepare, open, steer and end an encounter")

    def __init__(self, bot: Endround) -> None:
        super().__init__(bot)
        self.logs = Rate(per_minute=6)

    @app_commands.rename(from_="from")
    @app_commands.choices(system=GAME_CHOICES)
    @slash(encounter, prepared=_prepared)
    async def start(
        self,
        interaction: Interaction,
        system: str | None = None,
        name: Name | None = None,
        pace: Pace | None = None,
        from_: ChannelId | None = None,
        order: Order | None = None,
        names: Names | None = None,
        prepared: Name | None = None,
    ) -> None:
        """Open an encounter here. Whoever starts a table's first is its GM.

        Args:
            system: The game; Corpses, unless this table already plays another
            name: What to call it
            pace: Play-by-post starts turns by itself and gives each a day
            from_: Bring the party, GMs, settings and orders from this channel
            order: Open table: by initiative, from a bag of chits, side by side, or freely
            names: NPCs to start with, such as: Pim, Elf (hp 9) vs Troll, Goblin x3
            prepared: One from /encounter save, to set up around the party
        """
        async with self.step(interaction) as referee:
            if prepared:
                await library.start(referee, prepared, GAMES.get(system or ""), name, pace, from_)
            else:
                await encounters.start(referee, GAMES.get(system or ""), name, pace, from_)
            if order:
                settings.change(referee, "order", order)
            if names:
                await npcs.add_listed(referee, names)
            referee.whisper(*reach.warnings(interaction))

    @slash(encounter, side=complete.side)
    async def surprise(self, interaction: Interaction, side: Name) -> None:
        """GM: let one side catch the others by surprise.

        Args:
            side: The side that has the surprise
        """
        async with self.step(interaction) as referee:
            referee.play(Surprise(side=side))

    @slash(encounter)
    async def pause(self, interaction: Interaction) -> None:
        """GM: stop the clock for reminders and deadlines."""
        async with self.step(interaction) as referee:
            deadlines.pause(referee)

    @slash(encounter)
    async def resume(self, interaction: Interaction) -> None:
        """GM: start the clock again."""
        async with self.step(interaction) as referee:
            deadlines.resume(referee)

    @slash(encounter)
    async def end(self, interaction: Interaction) -> None:
        """GM: end the encounter. The foes go, and the party stays seated."""
        async with self.step(interaction) as referee:
            encounters.end(referee)

    @slash(encounter, which=complete.from_table(lambda context, _: logs.encounters(context)))
    async def log(self, interaction: Interaction, which: Name | None = None) -> None:
        """Get a whole fight as a Markdown file.

        Args:
            which: An earlier encounter, if not the latest
        """
        self.logs.admit(interaction.user.id, now())
        async with self.look(interaction) as context:
            log = await logs.fetch_log(context, which)
        await messages.defer(interaction)
        text = await asyncio.to_thread(log.write, await _names(interaction, log.users))
        whose = " As the GM's copy, it shows the foes' numbers." if context.is_gm else ""
        await messages.reply(interaction, f"The encounter's log.{whose}", file=("encounter.md", text.encode()))

    @app_commands.choices(system=GAME_CHOICES)
    @slash(encounter, name=_prepared)
    async def save(
        self,
        interaction: Interaction,
        name: Name,
        foes: Names | None = None,
        hidden_foes: Names | None = None,
        intro: Say | None = None,
        system: str | None = None,
    ) -> None:
        """GM: prepare an encounter in private, from a list of foes or else as it stands in this channel.

        Args:
            name: What to call it; one of the same name is replaced
            foes: Such as: Skeleton x2, Priest (hp 2d8)
            hidden_foes: Those who wait unseen, until /gm reveal
            intro: What the players read when it starts
            system: The game, if not your table's
        """
        async with self.party_look(interaction) as context:
            new, doubts = await library.make(context, name, foes, hidden_foes, intro, system)
        await self._keep(interaction, [new])
        saved = "📖 Saved. `/encounter start prepared:` runs it."
        await messages.reply(interaction, [saved, *library.describe(new), *doubts], secrets=True)

    @slash(encounter, "list", name=_prepared)
    async def list_(self, interaction: Interaction, name: Name | None = None) -> None:
        """GM: list your prepared encounters, or see one.

        Args:
            name: The one to see
        """
        async with self.party_look(interaction) as context:
            lines = library.describe(await library.find(context, name)) if name else await library.overview(context)
        await messages.reply(interaction, lines, secrets=True)

    @slash(encounter, name=_removable)
    async def delete(self, interaction: Interaction, name: Name, owner: discord.User | None = None) -> None:
        """GM: delete a prepared encounter. You get it as a file.

        Args:
            name: Which one
            owner: Whose it is; with Manage Server you can delete anyone's
        """
        async with self.look(interaction) as context:
            copies = await library.to_delete(context, name, owner.id if owner else None)
        await _hand_back(interaction, "Deleting", [library.read(copies[0])])
        async with self.account_at_table(interaction) as context:
            library.delete(context, copies)
        await messages.reply(interaction, Text("{} is deleted.", bold(copies[0].name)))

    @slash(encounter, name=_prepared)
    async def export(self, interaction: Interaction, name: Name | None = None) -> None:
        """GM: get your prepared encounters as a file.

        Args:
            name: Only this one
        """
        async with self.look(interaction) as context:
            chosen = await library.to_export(context, name)
        await messages.defer(interaction)
        parts = await asyncio.to_thread(prepared_files.write, chosen)
        await send_files(interaction, f"{counted(len(chosen), 'encounter')}, for `/encounter import`.", parts)

    @slash(encounter)
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add prepared encounters from a file. Any that it replaces come back to you as a file.

        Args:
            file: A file from /encounter export
        """
        new = await asyncio.to_thread(prepared_files.read, await read_upload(interaction, file))
        await self._keep(interaction, new)
        names = some([bold(each.name) for each in new], 25)
        await messages.reply(interaction, Text("📖 {} saved: {}.", counted(len(new), "encounter"), names))

    @control("prepared_count")
    async def set_foe_count(self, interaction: Interaction, fingerprint: str, foes: str) -> None:
        async with self.party_look(interaction) as context:
            new = await library.with_foes(context, fingerprint, int(foes))
        await self._keep(interaction, [new])
        await messages.reply(interaction, ["📖 Saved.", *library.describe(new)], secrets=True)

    async def _keep(self, interaction: Interaction, new: list[Prepared]) -> None:
        async with self.party_look(interaction) as context:
            replaced = await library.replaced_by(context, new)
        if replaced:
            await _hand_back(interaction, "Replacing", replaced)
        async with self.account_at_table(interaction, follows_party=True) as context:
            await library.save(context, new)


async def _names(interaction: Interaction, users: list[int]) -> dict[int, str]:
    """Return what the first few users are called in this server, if they are still in it."""
    names = {}
    for user in users[:_MOST_NAMED] if interaction.guild else ():
        with suppress(*messages.SEND_ERRORS):
            assert interaction.guild
            names[user] = (await interaction.guild.fetch_member(user)).display_name
    return names


async def _hand_back(interaction: Interaction, doing: str, old: list[Prepared]) -> None:
    """Give a GM encounters before they go. If this fails, they stay."""
    names = some([bold(each.name) for each in old])
    slip = Text("{} {}. If that is a slip, `/encounter import` this file.", doing, names)
    await send_files(interaction, slip, prepared_files.write(old))
