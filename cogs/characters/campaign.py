"""Counters, gifts and loot."""

from discord import app_commands

from bot.delivery import messages
from bot.features import suggestions
from bot.features.fight import corrections, loot
from bot.render.controls import PER_MENU, Option, control_id
from bot.session.elsewhere import at_their_table
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Say, Stats, control, form_field, form_menu, form_values, show_form, slash
from rules.campaign.commands import Count, Give, TakeLoot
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

    @slash(what=complete.from_table(suggestions.goods), to=complete.target, who=complete.who)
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
            to: Who gets it
            count: How many, if not one
        """
        async with self.step(interaction) as referee:
            referee.play(Give(actor=referee.actor(who).id, what=what, to=referee.target(to), count=count), say)

    @slash(what=complete.from_table(suggestions.loot), who=complete.who)
    async def loot(
        self,
        interaction: Interaction,
        what: Name | None = None,
        count: Amount | None = None,
        who: Name | None = None,
        edit: Stats | None = None,
    ) -> None:
        """See what the fallen have left, or take some.

        Args:
            what: Its name, gold, or everything
            count: How many, if not all
            edit: GM: a stats line for the pile, such as gold += 50, no item Map
        """
        if not what and not edit:
            await self.choose_loot(interaction)
            return
        async with self.step(interaction) as referee:
            if edit:
                loot.edit(referee, edit)
            if what:
                referee.play(TakeLoot(actor=referee.actor(who).id, what=what, count=count))

    @control("loot")
    async def choose_loot(self, interaction: Interaction, chosen: str | None = None) -> None:
        if chosen:
            async with self.step(interaction) as referee:
                loot.take_chosen(referee, chosen)
            return
        async with self.look(interaction) as context:
            card = loot.card(context)
        await messages.reply(interaction, card.lines, card.rows)
