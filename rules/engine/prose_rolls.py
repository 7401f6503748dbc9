"""The `[[dice]]` in what a combatant says and does."""

from typing import NamedTuple

from rules import dice
from rules.chance import Cup
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.text import Line, roll_line

_ROOM = 1_900
"""Characters for the dice, in a message that also says whose they are."""


class RolledProse(NamedTuple):
    prose: Line
    """With each total in its roll's place."""
    dice: list[Line]
    totals: str


def roll_prose(text: str, who: Combatant | None, cup: Cup) -> RolledProse:
    """Throw the rolls in prose with the numbers of `who`."""
    outcome = dice.roll(dice.parse(text, who.numbers() if who else None), cup.held_by(None))
    prose, *working = dice.describe(outcome, _ROOM)
    if who and who.is_secret and not needs_no_sheet(text):
        working = [roll_line("Rolled with numbers that are the GM's secret.")]
    shown = [roll_line("🎲 {}", line) if line.kind == "roll" else line for line in working]
    return RolledProse(prose, shown, dice.totals(outcome))


def needs_no_sheet(notation: str) -> bool:
    try:
        return not any(roll.title for roll in dice.parse(notation).rolls)  # `(level) d6` may be a count
    except Refusal:
        return False
