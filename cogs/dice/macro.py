"""A user's saved rolls, which follow them to every server and DM."""

from discord import app_commands

from bot.delivery import messages
from bot.features.dice import macros
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, anywhere, slash
from rules.text import Text, bold, typed


class Macros(Cog):
    macro = anywhere(app_commands.Group(name="macro", description="Your saved rolls"))

    @slash(macro)
    async def save(self, interaction: Interaction, name: Name, dice: str) -> None:
        """Save a roll under a name, to use in /roll and /odds.

        Args:
            name: One word, such as axe
            dice: Such as d12+4, or d20+str; d12+str
        """
        async with self.account(interaction) as account:
            lines = await macros.save(account, name, dice)
        await messages.reply(interaction, lines)

    @slash(macro)
    async def list(self, interaction: Interaction) -> None:
        """See your saved rolls."""
        async with self.account(interaction) as account:
            reply = await macros.listing(account)
        await messages.answer(interaction, reply)

    @slash(macro, name=complete.macro)
    async def delete(self, interaction: Interaction, name: Name) -> None:
        """Delete a saved roll.

        Args:
            name: Which one
        """
        async with self.account(interaction) as account:
            name, dice = await macros.to_delete(account, name)
        await messages.reply(interaction, Text("Deleting {}, which is {}", bold(name), typed(dice)))
        async with self.account(interaction) as account:
            macros.delete(account, name)
        await messages.reply(interaction, Text("Deleted {}.", bold(name)))
