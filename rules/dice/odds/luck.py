"""Recorded dice against fair ones: do they run high or low, and does each die show its faces evenly?"""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

from rules.text import Line, counted, listed, story

FEWEST_ROLLS = 30  # for the normal approximation
FEWEST_PER_FACE = 5  # for the chi-squared approximation
FALSE_ALARMS = 0.01  # how often fair dice may be called unusual, over all the tests together
_KINDS_SHOWN = 8


@dataclass(frozen=True)
class _Record:
    sides: int
    counts: dict[int, int]

    @property
    def rolls(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in self.counts.items()) / self.rolls

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def excess(self) -> float:
        """The sum of every roll's distance above the fair mean, in standard deviations."""
        return self.rolls * (self.mean - self.fair_mean) / math.sqrt((self.sides**2 - 1) / 12)

    @property
    def evenness(self) -> float:
        """How often a fair die's faces would be at least this uneven."""
        statistic = sum(count**2 for count in self.counts.values()) * self.sides / self.rolls - self.rolls
        return chi_squared_tail(statistic, self.sides - 1)


def describe_luck(tally: Mapping[tuple[int, int], int]) -> list[Line]:
    """Word a tally of `{(sides, face): count}`: the verdict, then each kind of die."""
    records = _records(tally)
    if not records:
        return [story("No dice are on record yet.")]
    lines = [*_verdict(records), *map(_summary, records[:_KINDS_SHOWN])]
    if others := records[_KINDS_SHOWN:]:
        lines.append(f"… and {counted(len(others), 'other kind')} of die.")
    return [story(line) for line in lines]


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """Return the chance of a statistic at least this large. Whole degrees of freedom make it a finite series."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    powers = (degrees / 2 for degrees in range(freedom % 2, freedom, 2))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return series + (math.erfc(math.sqrt(half)) if freedom % 2 else 0)


def _records(tally: Mapping[tuple[int, int], int]) -> list[_Record]:
    by_sides: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for (sides, face), count in tally.items():
        if sides > 1 and count > 0:
            by_sides[sides][face] = count
    records = [_Record(sides, counts) for sides, counts in by_sides.items()]
    return sorted(records, key=lambda record: (-record.rolls, record.sides))


def _verdict(records: list[_Record]) -> list[str]:
    rolls = sum(record.rolls for record in records)
    if rolls < FEWEST_ROLLS:
        return [f"**Too few rolls to judge:** {rolls} so far, and it takes {FEWEST_ROLLS}."]
    higher_than = NormalDist().cdf(sum(record.excess for record in records) / math.sqrt(rolls))
    testable = [record for record in records if record.rolls >= FEWEST_PER_FACE * record.sides]
    threshold = FALSE_ALARMS / (1 + len(testable))  # Bonferroni: more tests, more chances of a fluke
    findings = [f"the d{record.sides} is uneven" for record in testable if record.evenness < threshold]
    if 2 * min(higher_than, 1 - higher_than) < threshold:
        findings.insert(0, f"the rolls run {'high' if higher_than > 0.5 else 'low'}")
    rarity = f"Fair dice do that for about 1 player in {1 / FALSE_ALARMS:.0f}, or fewer."
    verdict = f"**Unusual:** {listed(findings)}. {rarity}" if findings else "**These dice look fair.**"
    lines = [verdict, _standing(rolls, higher_than)]
    return lines if testable else [*lines, "There are too few rolls of any one die to test its faces."]


def _standing(rolls: int, higher_than: float) -> str:
    side, share = ("higher", higher_than) if higher_than >= 0.5 else ("lower", 1 - higher_than)
    figure = "over 99%" if share > 0.99 else f"{share:.0%}"
    return f"Over {rolls:,} dice, the rolls are {side} than {figure} of fair runs of that length."


def _summary(record: _Record) -> str:
    means = f"mean {record.mean:.2f} (fair: {record.fair_mean:.1f})"
    line = f"d{record.sides}: {counted(record.rolls, 'roll')}, {means}"
    if record.sides != 20:
        return line
    twenties, ones = record.counts.get(20, 0), record.counts.get(1, 0)
    return f"{line}; natural 20 ×{twenties}, natural 1 ×{ones} (fair: {record.rolls / 20:.1f} of each)"
