"""Counting how fights went. A tally does not grow with the fights in it, and tallies add up in any order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rules.auto.estimates import Estimate, paired_difference, proportion
from rules.auto.fight import Fate, Fight, Matchup, Result, Verdict
from rules.game import AnyGame


@dataclass
class Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    """In rounds, of the fights that were decided."""
    fates: Counter[tuple[int, Fate]] = field(default_factory=Counter)
    swings: Counter[int] = field(default_factory=Counter)
    """Against a baseline's fights on the same seeds: 1 for a win that it lacks, -1 for one that only it has."""

    @property
    def fights(self) -> int:
        return self.verdicts.total()

    def record(self, result: Result, baseline: Result | None = None) -> None:
        self.verdicts[result.verdict] += 1
        if result.verdict != "undecided":
            self.lengths[result.rounds] += 1
        self.fates.update(result.fates)
        if baseline:
            self.swings[int(result.verdict == "won") - int(baseline.verdict == "won")] += 1

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.verdicts + other.verdicts,
            self.lengths + other.lengths,
            self.fates + other.fates,
            self.swings + other.swings,
        )

    def chance(self, verdict: Verdict) -> Estimate:
        return proportion(self.verdicts[verdict], self.fights)

    def risk(self, who: int, fate: Fate) -> Estimate:
        return proportion(self.fates[who, fate], self.fights)

    def gain(self) -> Estimate:
        """Return how much likelier a win is than in the baseline."""
        return paired_difference(self.swings[1], self.swings[-1], self.fights)


def compare(game: AnyGame, matchups: Sequence[Matchup], seed: int | str, indices: Iterable[int]) -> list[Tally]:
    """Play these fights of each matchup. The first is the baseline."""
    tallies = [Tally() for _ in matchups]
    for index in indices:
        results = [Fight(game, matchup, seed, index).finish() for matchup in matchups]
        for tally, result in zip(tallies, results, strict=True):
            tally.record(result, baseline=results[0])
    return tallies
