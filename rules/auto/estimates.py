"""Estimates from counts, each with its 95% confidence interval."""

from collections import Counter
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
FEWEST_FOR_A_MEAN = 30
"""With fewer, the normal interval around a mean of skewed lengths would promise too much."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def proportion(hits: int, trials: int) -> Estimate:
    """Wilson's score interval, which stays honest near 0 and 1, where chances of death lie."""
    centre = hits + Z**2 / 2
    reach = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4)
    low = (centre - reach) / (trials + Z**2) if hits else 0.0
    high = (centre + reach) / (trials + Z**2) if hits < trials else 1.0
    return Estimate(hits / trials, low, high)


def paired_difference(gained: int, lost: int, pairs: int) -> Estimate:
    """Return the change in a proportion, from the pairs that went each way: Bonett and Price's interval."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    reach = Z * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return Estimate((gained - lost) / pairs, max(up - down - reach, -1.0), min(up - down + reach, 1.0))


def mean(counts: Counter[int]) -> Estimate | None:
    size = counts.total()
    if size < FEWEST_FOR_A_MEAN:
        return None
    # Whole numbers until the last step, so that the order in which batches arrived can't change a digit.
    total = sum(value * count for value, count in counts.items())
    squares = sum(value**2 * count for value, count in counts.items())
    reach = Z * sqrt((size * squares - total**2) / (size - 1)) / size
    return Estimate(total / size, total / size - reach, total / size + reach)


def percentile(counts: Counter[int], percent: int) -> int:
    """Return the least value that this much of the sample does not exceed."""
    values = sorted(counts)
    running = accumulate(counts[value] for value in values)
    return next(value for value, seen in zip(values, running, strict=True) if 100 * seen >= percent * counts.total())
