"""The wound tables of Corpses."""

from typing import Any

from discord.app_commands import Choice

from bot.app import Endround
from bot.delivery import messages
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, Say, slash
from rules import corpses
from rules.corpses.commands import Inflict
from rules.corpses.gear import read_severity, read_type
from rules.corpses.wound_table import WOUNDS, row_for, spans
from rules.dice import faces, working
from rules.errors import Refusal
from rules.marks import typed


async def _types(interaction: Interaction, text: str) -> list[Choice[Any]]:
    return complete.choices(WOUNDS, text)


class Wounds(Cog):
    @slash(type=_types, target=complete.targets)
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
        async with self.look(interaction) as referee:
            if referee.table.system is not corpses:
                raise Refusal(f"The wound tables are from Corpses. In {referee.table.system.TITLE}, use `/gm damage`.")
        death_at = corpses.HouseRules.model_validate(referee.table.settings).death_at
        type_, rolled = read_type(type), read_severity(severity or "d10").roll(self.bot.dice)
        below = max(rolled.total, 0)
        row = row_for(type_, below, death_at)
        how = f" = {working(rolled)}" if faces(rolled) else ""
        lines = [
            *(f"> {typed(line.strip())}" for line in (say or "").splitlines() if line.strip()),
            f"🩸 {type_.capitalize()}, severity **{below}**{how}",
            f"**{row.name}** ({spans(type_, death_at)[row.name]}): {row.text}.",
        ]
        await messages.reply(interaction, lines, public=True)


async def setup(bot: Endround) -> None:
    await bot.add_cog(Wounds(bot))
