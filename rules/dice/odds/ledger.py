"""Arithmetic on icepool's distributions, with each step's cost estimated and charged before it is taken."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import icepool

BUDGET = 1_200_000  # in steps, each about the work of combining one pair of outcomes
MOST_RANKED_OUTCOMES = 150  # icepool recurses once for each when it keeps or drops
_CALL = 80  # the steps that any call into icepool costs
_OUTCOME = 20  # the steps that icepool takes to build each outcome of a distribution
_FRACTION = 12  # how many times dearer a fraction is than a whole number, to calculate, hash and sort
_BITS_PER_STEP = 600  # weights are whole numbers, and long ones are slow

Chances = Any  # an icepool.Die; icepool ships no types
Score = Callable[[int], int]


class TooCostly(Exception):
    """The exact answer would overrun the budget."""


def certain(outcome: object) -> Chances:
    return icepool.Die({outcome: 1})


class Ledger:
    def __init__(self, budget: float = BUDGET) -> None:
        self.budget = budget

    def charge(self, steps: float) -> None:
        if steps > self.budget:
            raise TooCostly
        self.budget -= steps

    def uniform(self, outcomes: Sequence[int]) -> Chances:
        self.charge(_CALL + _OUTCOME * len(outcomes))
        return icepool.Die(Counter(outcomes))

    def combine(self, left: Chances, right: Chances, how: Callable[[Any, Any], Any] = operator.add) -> Chances:
        """Return the result of two independent things."""
        rate = _FRACTION if isinstance(left.max_outcome(), Fraction) else 1
        self.charge(_CALL + rate * len(left) * len(right) * _weight(left, right))
        weights: Counter[Any] = Counter()
        pairs = list(right.items())
        for a, ways in left.items():
            for b, more_ways in pairs:
                weights[how(a, b)] += ways * more_ways
        self.charge(rate * _OUTCOME * len(weights))
        return icepool.Die(weights)

    def map(self, chances: Chances, change: Callable[[Any], Any]) -> Chances:
        return self.combine(chances, certain(0), lambda outcome, _: change(outcome))

    def then(self, chances: Chances, follows: Callable[[Any], Chances]) -> Chances:
        """Return the result of something that depends on an earlier outcome."""
        branches = []
        for outcome in chances:
            branches.append(branch := follows(outcome))
            self.charge(_CALL + len(branch) * (_OUTCOME + _weight(chances, branch)))
        return icepool.Die(branches, times=chances.quantities()).simplify()

    def repeat(self, one: Chances, count: int, nothing: object) -> Chances:
        """Return the sum of `count` independent copies. A loop, where icepool's own `@` recurses."""
        total = certain(nothing)
        for _ in range(count):
            total = self.combine(total, one)
        return total

    def ranked(self, dice: list[Chances], kept: range, score: Score) -> Chances:
        """Return the score of the dice at the `kept` places, when they are sorted lowest first."""
        outcomes = {outcome for die in set(dice) for outcome in die}
        if len(outcomes) > MOST_RANKED_OUTCOMES:
            raise TooCostly
        scores = [score(outcome) for outcome in outcomes]
        totals = 1 + len(kept) * (max(scores) - min(scores))
        # icepool deals out each outcome in turn, to every count of each kind of die that is left.
        deals = math.prod((count + 1) * (count + 2) // 2 for count in Counter(dice).values())
        self.charge(len(outcomes) * min(deals, BUDGET) * (totals + _CALL) / 8)
        return _Scorer(score).evaluate(icepool.Pool(dice)[kept.start : kept.stop])


def _weight(left: Chances, right: Chances) -> float:
    bits: int = left.denominator().bit_length() + right.denominator().bit_length()
    return 1 + bits / _BITS_PER_STEP + _size(left) + _size(right)


def _size(chances: Chances) -> int:
    """Return how many dice an outcome lists, if it is a hand and not a number."""
    outcome = chances.max_outcome()
    return len(outcome) if isinstance(outcome, tuple) else 0


class _Scorer(icepool.MultisetEvaluator):  # type: ignore[misc]
    def __init__(self, score: Score) -> None:
        self.score = score

    def next_state(self, state: int | None, order: object, outcome: int, count: int) -> int:
        return (state or 0) + self.score(outcome) * count
