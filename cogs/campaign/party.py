"""The party's card, the game's clock, and which table is meant in a channel that has none."""

from discord import app_commands

from bot.delivery import messages
from bot.features.campaign import party
from bot.render.pages import Reply
from bot.session import homes
from bot.views import cards
from cogs import _complete as complete
from cogs._base import ChannelId, Cog, Interaction, Name, Say, caller, control, slash
from cogs._which_table import waiting
from rules.text import Text, channel


class Party(Cog):
    @slash()
    async def party(self, interaction: Interaction, table: ChannelId | None = None) -> None:
        """See everyone's health, gold and supplies, the loot and the time.

        Args:
            table: If you have several, the one that you mean in this channel from now on
        """
        if table and table != interaction.channel_id:
            await self._choose(interaction, table)
        await self.show_party(interaction)

    @control("party")
    async def show_party(self, interaction: Interaction) -> None:
        async with self.party_look(interaction) as context:
            card = party.card(context)
        await messages.answer(
            interaction, Reply(card.lines, card.rows, colour=cards.colour_at(context.table, card.colour))
        )

    @app_commands.rename(pass_="pass")
    @slash(pass_=complete.fixed(["10m", "1h", "8h", "1d"]), until=complete.fixed(["dawn", "noon", "dusk", "midnight"]))
    async def time(
        self, interaction: Interaction, pass_: Name | None = None, until: Name | None = None, say: Say | None = None
    ) -> None:
        """See the day and hour in the game. A GM can move them on.

        Args:
            pass_: GM: how long, such as 10m, 2h or 3 days
            until: GM: or to which hour, such as 18:30 or dawn
        """
        if pass_ or until:
            async with self.party_step(interaction) as referee:
                party.pass_time(referee, pass_, until, say)
            return
        async with self.party_look(interaction) as context:
            lines = party.time_card(context)
        await messages.reply(interaction, lines)

    @control("table")
    async def choose_table(self, interaction: Interaction, asked: str, table: str) -> None:
        await self._choose(interaction, int(table))
        if go_on := waiting.pop(asked, None):
            await go_on(interaction)
        else:
            await messages.reply(
                interaction, Text("Here you now mean {}. Give your command again.", channel(int(table)))
            )

    async def _choose(self, interaction: Interaction, table: int) -> None:
        async with self.account(interaction) as account:
            await homes.choose(account.db, caller(interaction), table)
