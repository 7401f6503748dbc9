"""A user's saved rolls, which follow them to every server and DM."""

from discord import app_commands

from bot.app import Endround
from bot.delivery import messages
from bot.replies.text import MESSAGE, length, render
from bot.store import rolls
from cogs._anywhere import anywhere, complete_macro
from cogs._base import Cog, Interaction, Name, slash
from rules.dice import check
from rules.dice.macros import expand, read_name, unlabelled
from rules.errors import Refusal
from rules.marks import bold, typed
from rules.names import pick_name

MOST_MACROS = 500


class Macros(Cog):
    macro = anywhere(app_commands.Group(name="macro", description="Your saved rolls"))

    @slash(macro)
    async def save(self, interaction: Interaction, name: Name, dice: str) -> None:
        """Save a roll under a name, to use in /roll and /odds.

        Args:
            name: One word, such as axe
            dice: Such as d12+4, or d20+str; d12+str
        """
        user, name = interaction.user.id, read_name(name)
        async with self.bot.database.transaction() as db:
            saved = await rolls.macros(db, user)
            if name not in saved and len(saved) >= MOST_MACROS:
                raise Refusal(f"The limit is {MOST_MACROS} macros. `/macro delete` makes room.")
            dice, _ = expand(" ".join(dice.split()), saved)
            notes = check(dice).notes
            await rolls.save_macro(db, user, name, dice)
        lines = [f"Saved {bold(name)}: {typed(dice)}", f"Roll it with `/roll dice:{name}`."]
        lines += [f"-# It was {typed(saved[name])}"] if name in saved else []
        await messages.reply(interaction, [*lines, *(f"-# {note}" for note in notes)])

    @slash(macro)
    async def list(self, interaction: Interaction) -> None:
        """See your saved rolls."""
        async with self.bot.database.transaction() as db:
            saved = await rolls.macros(db, interaction.user.id)
        if not saved:
            await messages.reply(interaction, "You have no macros yet. Try `/macro save name:axe dice:d12+4`.")
            return
        heading = f"Your macros ({len(saved)} of {MOST_MACROS})"
        lines = [heading, *(f"{bold(name)}: {typed(dice)}" for name, dice in saved.items())]
        if length(render(lines, secrets=False)) <= MESSAGE:
            await messages.reply(interaction, lines)
        else:
            text = "".join(f"{name}: {dice}\n" for name, dice in saved.items())
            await messages.reply(interaction, heading, file=("macros.txt", text.encode()))

    @slash(macro, name=complete_macro)
    async def delete(self, interaction: Interaction, name: Name) -> None:
        """Delete a saved roll.

        Args:
            name: Which one
        """
        async with self.bot.database.transaction() as db:
            saved = await rolls.macros(db, interaction.user.id)
        name = pick_name(unlabelled(name, saved), saved, "macro")
        await messages.reply(interaction, f"Deleting {bold(name)}, which is {typed(saved[name])}")
        async with self.bot.database.transaction() as db:
            await rolls.delete_macro(db, interaction.user.id, name)
        await messages.reply(interaction, f"Deleted {bold(name)}.")


async def setup(bot: Endround) -> None:
    await bot.add_cog(Macros(bot))
