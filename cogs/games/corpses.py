"""The wound tables of Corpses."""

from bot.delivery import messages
from bot.session.context import Context
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, Say, slash
from rules.chance import Dice
from rules.dice import faces, working
from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.games.corpses.homebrew.wound_table import spans
from rules.games.corpses.model.commands import Inflict
from rules.games.corpses.model.gear import read_severity
from rules.games.corpses.model.house_rules import HouseRules
from rules.text import Text, Words, bold, narration, typed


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
            async with self.gm_step(interaction, CORPSES) as referee:
                referee.play(Inflict(targets=referee.targets(target), type=type, severity=severity), say)
            return
        async with self.look(interaction) as context:
            lines = _look_up(context, self.bot.dice, type, severity)
        await messages.reply(interaction, [*narration(say), *lines], public=True)


def _look_up(context: Context, dice: Dice, type_: str, severity: str | None) -> list[Words]:
    rules = context.table.rules
    if not isinstance(rules, HouseRules):
        raise Refusal(f"The wound tables are from Corpses. In {context.table.game.TITLE}, use `/gm damage`.")
    damage_type, rolled = rules.read_type(type_), read_severity(severity or "d10").roll(dice)
    below = max(rolled.total, 0)
    row, how = rules.row_for(damage_type, below), Text(" = {}", working(rolled)) if faces(rolled) else ""
    return [
        Text("🩸 {}, severity **{}**{}", typed(damage_type.capitalize()), below, how),
        Text(
            "{} ({}): {}.",
            bold(row.name),
            spans(damage_type, rules.death_at, rules.wounds)[row.name],
            typed(rules.book.text_of(row)),
        ),
    ]
