"""The buttons that choose between readings of what was typed or pasted."""

from bot.features import readings
from bot.features.fight import npcs
from cogs._base import Cog, Interaction, control


class Readings(Cog):
    @control("reading")
    async def choose(self, interaction: Interaction, draft: str, place: str) -> None:
        async with self.account_at_table(interaction) as context:
            name, options = await readings.chosen(context, draft, place)
        command = next(each for each in self.bot.tree.walk_commands() if each.qualified_name == name)
        await command.callback(command.binding, interaction, **options)  # type: ignore[union-attr, arg-type]

    @control("from_template")
    async def start_from_template(self, interaction: Interaction, draft: str) -> None:
        async with self.step(interaction) as referee:
            await npcs.start_from_template(referee, draft)
