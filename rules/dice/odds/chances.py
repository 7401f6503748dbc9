"""How likely each total is: exactly when that is cheap, and otherwise from a sample."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from rules.chance import RandomDice
from rules.dice.evaluate import Roller
from rules.dice.odds.exact import Solver
from rules.dice.odds.ledger import BUDGET, Ledger, TooCostly
from rules.dice.tree import COMPARISONS, Mix, Node, Rounded, children, pools
from rules.errors import Refusal

SAMPLED_DICE = 600_000
MOST_SAMPLES = 40_000
FEWEST_SAMPLES = 100
_FRACTION = 2  # the plain dice that each character costs besides, where its arithmetic is on fractions


@dataclass(frozen=True)
class Odds:
    weights: dict[int, int]  # the ways to roll each total, or the times that it was sampled; lowest first
    samples: int | None = None  # None when the weights are exact
    depth: int | None = None  # where explosions were cut off, if they were

    @property
    def lowest(self) -> int:
        return min(self.weights)

    @property
    def highest(self) -> int:
        return max(self.weights)

    @property
    def chances(self) -> dict[int, float]:
        whole = sum(self.weights.values())
        return {total: weight / whole for total, weight in self.weights.items()}

    @property
    def mean(self) -> float:
        return sum(total * weight for total, weight in self.weights.items()) / sum(self.weights.values())

    @property
    def deviation(self) -> float:
        mean = self.mean
        return math.sqrt(sum(chance * (total - mean) ** 2 for total, chance in self.chances.items()))

    def chance(self, comparison: str, other: "Odds") -> Fraction:
        """Return how likely `self comparison other` is, when the two are rolled apart."""
        totals, below = list(self.weights), [0, *accumulate(self.weights.values())]
        holds, ways = COMPARISONS[comparison], 0
        for total, weight in other.weights.items():
            under, up_to = below[bisect_left(totals, total)], below[bisect_right(totals, total)]
            by_order = {-1: under, 0: up_to - under, 1: below[-1] - up_to}
            ways += weight * sum(count for order, count in by_order.items() if holds(order, 0))
        return Fraction(ways, below[-1] * sum(other.weights.values()))


def odds_of(expression: Node, *, share: float = 1, seed: int = 0) -> Odds:
    """Work out the odds within this `share` of the budgets. Refuses what a roll might refuse."""
    solver = Solver(Ledger(BUDGET * share))
    try:
        return Odds(dict(solver.total(expression).items()), depth=solver.depth)
    except TooCostly:
        return _sampled(expression, SAMPLED_DICE * share, seed)


def _sampled(expression: Node, allowance: float, seed: int) -> Odds:
    # The allowance is in plain dice. Modifiers make each die dearer, and arithmetic each roll.
    per_die = 1 + sum(len(pool.modifiers) + isinstance(pool.source, Mix) for pool in pools(expression)) / 3
    per_roll = 5 + len(str(expression)) + _FRACTION * _rounded_length(expression)
    dice = RandomDice(seed)
    totals: list[int] = []
    while allowance > 0 and len(totals) < MOST_SAMPLES:
        roller = Roller(dice)
        totals.append(roller.roll(expression).total)
        allowance -= per_roll + per_die * roller.throws
    if len(totals) < FEWEST_SAMPLES:
        raise Refusal("That is too much work even to estimate. Use fewer dice or modifiers.")
    return Odds(dict(sorted(Counter(totals).items())), samples=len(totals))


def _rounded_length(node: Node) -> int:
    return len(str(node)) if isinstance(node, Rounded) else sum(map(_rounded_length, children(node)))
