"""Making a character by a few choices, and gaining levels. A game gives its own steps as data."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.chance import Dice
from rules.dice import Rolled, parse_formula
from rules.engine.commands import Deed
from rules.errors import Refusal
from rules.names import fold
from rules.sheets.belongings import RICHEST
from rules.sheets.stats import read_number

SCORE_DICE = "4d6kh3"
MOST_THRESHOLDS = 30


class Choice(NamedTuple):
    name: str
    blurb: str
    """What it does, in a line."""
    stats: str = ""


class Step(NamedTuple):
    title: str
    line: str
    """What the choice is for."""
    choices: Sequence[Choice]


@dataclass(frozen=True)
class Creation:
    """A game's steps: scores, where the best two go, a kit, and then each step of `gear`."""

    abilities: Sequence[Choice]
    """Each with its key as its `stats`. The lesser scores go to them in this order."""
    standard: Sequence[int]
    """As many are rolled."""
    modifier: Callable[[int], int]
    """What a score is on the sheet."""
    rule: str
    """The same in words."""
    kits: Step
    gear: Sequence[Step]
    start: str
    """The entries that everyone has."""
    noun: str = "ability"
    signed: bool = True

    def roll(self, dice: Dice) -> list[Rolled]:
        return [parse_formula(SCORE_DICE).roll(dice) for _ in self.standard]

    def shown(self, score: int) -> str:
        return format(self.modifier(score), "+" if self.signed else "")

    def steps(self, scores: Sequence[int], picks: Sequence[int], kits: Sequence[Choice]) -> list[Step]:
        """Return the steps that follow the scores. `picks` are the places of the choices so far."""
        best, second, *_ = sorted(scores, reverse=True)
        left = [each for place, each in enumerate(self.abilities) if [place] != list(picks[:1])]
        return [
            Step(f"Your best {self.noun}", f"It gets **{self.shown(best)}**.", self.abilities),
            Step("Your second best", f"It gets **{self.shown(second)}**. The rest go down this list in order.", left),
            self.kits._replace(choices=kits),
            *self.gear,
        ]

    def stats(self, scores: Sequence[int], chosen: Sequence[Choice]) -> str:
        """Return the stats line of someone who has made a choice at each step."""
        order = dict.fromkeys([*chosen[:2], *self.abilities])
        best_first = zip(order, sorted(scores, reverse=True), strict=False)
        abilities = [f"{each.stats} {self.shown(score)}" for each, score in best_first]
        return "\n".join([self.start, *abilities, *(each.stats for each in chosen[2:])])


class GainLevel(Deed):
    slash = "character level"
    choice: str | None = None


class Levelling(NamedTuple):
    """The ways in which someone can gain a level, by name, each with what it does."""

    choices: Mapping[str, str]
    asks: str = ""
    usual: str | None = None
    """The one that is taken without asking."""


def read_thresholds(text: str) -> list[int]:
    """Read the XP for level 2, level 3 and so on."""
    words = fold(text).replace(", ", " ").replace(";", " ").split()
    if len(words) == 1 and not re.fullmatch(r"\d\d?(,\d{3})+|\d+(,000)+", words[0]):  # 1,500 is one, and 100,300 two
        words = words[0].split(",")
    numbers = [read_number(word) for word in words]
    if (
        not 0 < len(numbers) <= MOST_THRESHOLDS
        or numbers != sorted(set(numbers))
        or not 0 < numbers[0] <= numbers[-1] <= RICHEST
    ):
        raise Refusal(f"Give up to {MOST_THRESHOLDS} rising totals, for level 2 and on, such as `1000, 3000, 6000`.")
    return numbers


def xp_for(level: int, thresholds: Sequence[int]) -> int:
    """Return the XP that a level takes. Past the last threshold, each takes as much more as that one did."""
    totals = [0, *thresholds]
    if level <= len(totals):
        return totals[max(level, 1) - 1]
    return totals[-1] + (totals[-1] - totals[-2]) * (level - len(totals))
