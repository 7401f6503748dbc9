"""Counters, gifts and loot."""

from discord import app_commands

from bot.delivery import messages
from bot.features import suggestions
from bot.features.fight import corrections, loot
from bot.render.controls import PER_MENU, Option, control_id
from bot.session.elsewhere import at_their_table
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Say, Stats, control, form_field, form_menu, form_values, show_form, slash
from rules.campaign.commands import Count, TakeLoot
from rules.sheets.belongings import RICHEST

Amount = app_commands.Range[int, 1, RICHEST]


class Campaign(Cog):
    @slash(name=complete.from_table(suggestions.counters), who=complete.anywhere)
    async def counter(self, interaction: Interaction, name: Name, change: Name, who: Name | None = None) -> None:
        """Adjust a counter, gold, XP or an open table's HP, in a fight too.

        Args:
            name: Which one
            change: Such as -1, +5, d6, or =10
        """
        async with self.step(interaction) as here, at_their_table(here, who) as (referee, who):
            corrections.count(referee, Count(actor=referee.actor(who).id, name=name, change=change))

    @control("adjust_hp")
    async def ask_hp(self, interaction: Interaction) -> None:
        async with self.look(interaction) as context:
            options = [Option(each.name, str(each.id)) for each in context.controlled()[:PER_MENU]]
        change = form_field("change", "Change, such as -3, +d6 or =10", most=100)
        if len(options) == 1:
            await show_form(interaction, control_id("hp", options[0].value), f"{options[0].label}'s HP", change)
        else:
            await show_form(interaction, "hp", "Adjust HP", form_menu("who", "Whose", options), change)

    @control("hp")
    async def adjust_hp(self, interaction: Interaction, who: str | None = None) -> None:
        values = form_values(interaction)
        async with self.step(interaction) as referee:
            corrections.count(referee, Count(actor=int(who or values["who"]), name="hp", change=values["change"]))

    @slash(
        what=complete.from_table(suggestions.goods, party=True),
        to=complete.from_table(suggestions.receivers, party=True),
        who=complete.who,
    )
    async def give(
        self,
        interaction: Interaction,
        what: Name,
        to: Name,
        count: Amount | None = None,
        who: Name | None = None,
        say: Say | None = None,
    ) -> None:
        """Hand over an item, a weapon or gold. In a fight it takes an action.

        Args:
            what: Its name, or gold
            to: Who gets it, or loot for the party's stash
            count: How many, if not one
        """
        async with self.party_step(interaction) as referee:
            loot.give(referee, referee.actor(who), what, to, count, say)

    @slash(what=complete.from_table(suggestions.loot, party=True), who=complete.who)
    async def loot(
        self,
        interaction: Interaction,
        what: Name | None = None,
        count: Amount | None = None,
        who: Name | None = None,
        edit: Stats | None = None,
        split: bool = False,
    ) -> None:
        """See the party's loot, take some, or share its gold.

        Args:
            what: Its name, gold, or everything
            count: How many, if not all
            edit: GM: a stats line for the pile, such as gold += 50, no item Map
            split: Share its gold among the players' living characters
        """
        if not (what or edit or split):
            await self.choose_loot(interaction)
            return
        async with self.party_step(interaction) as referee:
            if edit:
                loot.edit(referee, edit)
            if split:
                loot.split(referee)
            if what:
                referee.play(TakeLoot(actor=referee.actor(who).id, what=what, count=count))

    @control("loot")
    async def choose_loot(self, interaction: Interaction, chosen: str | None = None, taker: str | None = None) -> None:
        if chosen:
            async with self.party_step(interaction) as referee:
                loot.take_chosen(referee, chosen, taker)
            return
        async with self.party_look(interaction) as context:
            card = loot.card(context)
        await messages.reply(interaction, card.lines, card.rows)
