"""Adding and removing NPCs."""

from typing import Literal

from discord import app_commands

from bot.features.fight import npcs
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, Stats, slash
from rules.engine.scene import MOST_COMBATANTS


class Npcs(Cog):
    npc = app_commands.Group(name="npc", description="GM: add and remove foes and allies")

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

    @slash(
        npc,
        target=complete.from_table(lambda context, _: [each.name for each in context.state.away()]),
        side=complete.side,
    )
    async def return_(self, interaction: Interaction, target: Names, side: Name | None = None) -> None:
        """GM: bring back someone who fled or surrendered.

        Args:
            target: A name, a comma list, a side or Goblin *
            side: An NPC's side from now on, such as party
        """
        async with self.party_step(interaction) as referee:
            npcs.bring_back(referee, target, side)
