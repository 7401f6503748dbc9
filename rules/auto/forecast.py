"""What a tally says about an encounter."""

from dataclasses import dataclass
from typing import Self

from rules.auto.estimates import Estimate, mean, percentile
from rules.auto.fight import FATES, Fate
from rules.auto.tally import Tally
from rules.engine.scene import Scene
from rules.sheets.combatant import PARTY, Combatant


@dataclass(frozen=True)
class Length:
    """In rounds, of the fights that were decided."""

    mean: Estimate | None
    median: int
    usual: tuple[int, int]
    """The 5th and 95th percentiles."""
    counts: dict[int, int]


@dataclass(frozen=True)
class Forecast:
    fights: int
    wins: Estimate
    losses: Estimate
    undecided: int
    length: Length | None
    risks: dict[str, dict[Fate, Estimate]]
    """For each living member of the party, and any player's character outside it."""

    @classmethod
    def of(cls, tally: Tally, start: Scene[Combatant]) -> Self:
        lengths, length = tally.lengths, None
        if lengths:
            usual = percentile(lengths, 5), percentile(lengths, 95)
            length = Length(mean(lengths), percentile(lengths, 50), usual, dict(sorted(lengths.items())))
        risks = {
            each.name: {fate: tally.risk(each.id, fate) for fate in FATES}
            for each in start.combatants
            if (each.player or each.side == PARTY) and each.status != "dead"
        }
        return cls(tally.fights, tally.chance("won"), tally.chance("lost"), tally.verdicts["undecided"], length, risks)


@dataclass(frozen=True)
class Comparison:
    """The same fights without a table's packs, and with them."""

    before: Forecast
    after: Forecast
    gain: Estimate
    """How much likelier the party is to win with them."""
