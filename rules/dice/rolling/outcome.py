"""Rolling a whole command."""

from dataclasses import dataclass

from rules.chance import Dice
from rules.dice.evaluate import Rolled, Roller
from rules.dice.notation.request import Clause, Request
from rules.dice.tree import COMPARISONS


@dataclass(slots=True)
class Result:
    rolled: Rolled
    against: Rolled | None = None
    success: bool | None = None  # None without a target


@dataclass(slots=True)
class Outcome:
    request: Request
    results: list[list[Result]]  # for each roll, each repeat

    @property
    def totals(self) -> list[int]:
        return [result.rolled.total for repeats in self.results for result in repeats]


def roll(request: Request, dice: Dice) -> Outcome:
    """Throw a command's dice, left to right. Refuses if they pass a limit or divide by zero."""
    roller = Roller(dice)
    return Outcome(request, [[_once(each, roller) for _ in range(each.repeats)] for each in request.rolls])


def _once(roll: Clause, roller: Roller) -> Result:
    rolled = roller.roll(roll.expression)
    if not roll.target:
        return Result(rolled)
    against = roller.roll(roll.target.expression)
    return Result(rolled, against, COMPARISONS[roll.target.comparison](rolled.total, against.total))
