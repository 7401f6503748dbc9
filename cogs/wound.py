"""The wound tables of Corpses."""

from bot.app import Endround
from bot.delivery import messages
from bot.play import checks
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, Say, slash
from rules import corpses
from rules.corpses.commands import Inflict
from rules.lines import narration


class Wounds(Cog):
    @slash(type=complete.topic("damage type"), target=complete.targets)
    async def wound(
        self,
        interaction: Interaction,
        type: Name,
        severity: Name | None = None,
        target: Names | None = None,
        say: Say | None = None,
    ) -> None:
        """Corpses: look up or roll a wound. A GM can give it to someone.

        Args:
            type: The damage type
            severity: How far below 0 HP, as a number or dice; d10 if left out
            target: GM: who gets it
        """
        if target:
            async with self.gm_step(interaction, corpses) as referee:
                referee.play(Inflict(targets=referee.targets(target), type=type, severity=severity), say)
            return
        async with self.look(interaction) as visit:
            lines = checks.wound(visit, self.bot.dice, type, severity)
        await messages.reply(interaction, [*narration(say), *lines], public=True)


async def setup(bot: Endround) -> None:
    await bot.add_cog(Wounds(bot))
