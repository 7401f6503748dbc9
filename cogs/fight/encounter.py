"""Opening and running an encounter, and its NPCs."""

import asyncio
from typing import Literal

from discord import AppCommandOptionType, ChannelType, app_commands

from bot.analysis.rates import Rate
from bot.app import Endround
from bot.delivery import messages, now, reach
from bot.features.by_post import deadlines
from bot.features.fight import encounters, logs, npcs, settings
from bot.table.games import GAMES
from bot.table.settings import Pace
from cogs import _complete as complete
from cogs._base import GAME_CHOICES, Cog, Interaction, Name, Names, Stats, slash
from rules.engine.commands import Surprise
from rules.engine.scene import MOST_COMBATANTS
from rules.games.open_table.house_rules import Order


class _ChannelId(app_commands.Transformer[Endround]):
    """Only the id is needed, and an archived thread is in no cache."""

    type = AppCommandOptionType.channel
    channel_types = [
        *(ChannelType.text, ChannelType.news, ChannelType.voice),
        *(ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread),
    ]

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel) -> int:
        return value.id


class Encounter(Cog):
    encounter = app_commands.Group(name="encounter", description="Open, steer and end an encounter")
    npc = app_commands.Group(name="npc", description="GM: add and remove foes and allies")

    def __init__(self, bot: Endround) -> None:
        super().__init__(bot)
        self.logs = Rate(per_minute=6)

    @app_commands.rename(from_="from")
    @app_commands.choices(system=GAME_CHOICES)
    @slash(encounter)
    async def start(
        self,
        interaction: Interaction,
        system: str | None = None,
        name: Name | None = None,
        pace: Pace | None = None,
        from_: app_commands.Transform[int, _ChannelId] | None = None,
        order: Order | None = None,
        names: Names | None = None,
    ) -> None:
        """Open an encounter here. Whoever starts a table's first is its GM.

        Args:
            system: The game; Corpses, unless this table already plays another
            name: What to call it
            pace: Play-by-post starts turns by itself and gives each a day
            from_: Bring the party, GMs, settings and orders from this channel
            order: Open table: by initiative, from a bag of chits, side by side, or freely
            names: NPCs to start with, such as: Pim, Elf (hp 9) vs Troll, Goblin x3
        """
        async with self.step(interaction) as referee:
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
            write = await logs.fetch_log(context, which)
        await messages.defer(interaction)
        text = await asyncio.to_thread(write)
        whose = " As the GM's copy, it shows the foes' numbers." if context.is_gm else ""
        await messages.reply(interaction, f"The encounter's log.{whose}", file=("encounter.md", text.encode()))

    @slash(npc, name=complete.template, template=complete.template, side=complete.side, at=complete.topic("place"))
    async def add(
        self,
        interaction: Interaction,
        name: Names,
        stats: Stats | None = None,
        template: Name | None = None,
        count: app_commands.Range[int, 1, MOST_COMBATANTS] = 1,
        side: Name | None = None,
        at: Name | None = None,
        hidden: bool = False,
        alias: Name | None = None,
    ) -> None:
        """GM: add NPCs. A template's name is enough.

        Args:
            name: Their name, or a template's. At an open table, a list
            stats: A stats line, written over the template if there is one
            template: A built-in monster, or one from your bestiary
            count: How many; they are numbered
            side: foes unless you say party, or any other name
            at: Where they stand, in a game with a map
            hidden: They wait unseen, until /gm reveal
            alias: What the players know them as, until /gm reveal
        """
        async with self.step(interaction) as referee:
            await npcs.add_typed(referee, name, stats, template, count, side, at, alias=alias, hidden=hidden)

    @slash(npc, target=complete.targets_or_hidden)
    async def remove(
        self, interaction: Interaction, target: Names, how: Literal["fled", "surrendered"] | None = None
    ) -> None:
        """GM: take NPCs out of the encounter.

        Args:
            target: A name, a comma list, a side or Goblin *
            how: What became of them
        """
        async with self.step(interaction) as referee:
            npcs.remove_typed(referee, target, how)
