"""Dice as stat blocks write them, such as the range `2-8`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.dice import Formula, parse_formula
from rules.errors import Refusal
from rules.text import bold

_DICE = r"\d*d\d+"
_RANGE = r"(\d{1,3}) ?[-−–—] ?(\d{1,3})"
_SEVERAL = re.compile(rf"(?:{_DICE}|{_RANGE})[-+\d]*/(?:{_DICE}|{_RANGE}).*|\d+[x×] ?{_DICE}.*", re.IGNORECASE)
_USUAL_DICE = (3, 4, 6, 8, 10, 12, 20)


def read_formula(text: str) -> Formula:
    """Read dice, a number, or a range, which stands for the dice that give it."""
    text = text.strip()
    if _SEVERAL.fullmatch(text):
        raise Refusal(
            "{} is several attacks. Give the dice of one, and add `extra attacks 1` for each more.", bold(text)
        )
    if not (bounds := _bounds(text)):
        return parse_formula(text)
    low, high, bonus = bounds
    if low and high % low == 0 and high // low in _USUAL_DICE:
        return parse_formula(f"{low}d{high // low}" if low > 1 else f"d{high}").plus(bonus)
    return parse_formula(f"d{high - low + 1}").plus(low - 1 + bonus)


def is_rolled(text: str) -> bool:
    """Return whether text is meant as dice or a range, and not as a number or a word."""
    return bool(re.fullmatch(rf"{_DICE}[\S ]*", text, re.IGNORECASE) or _bounds(text) or _SEVERAL.fullmatch(text))


def extremes(formula: Formula) -> list[int]:
    """Return the totals when every die shows 1, and when every die shows its highest face."""
    totals = []
    for highest in (False, True):
        with suppress(Refusal):  # dice that explode or are rolled again may never settle on that face
            totals.append(formula.roll(_Loaded(highest)).total)
    return totals


@dataclass
class _Loaded:
    highest: bool

    def roll(self, sides: int) -> int:
        return sides if self.highest else 1

    def draw(self, labels: Sequence[str]) -> int:
        return 0


def _bounds(text: str) -> tuple[int, int, int] | None:
    match = re.fullmatch(rf"{_RANGE}([-+]\d{{1,4}})?", text)
    return (int(match[1]), int(match[2]), int(match[3] or 0)) if match and int(match[1]) < int(match[2]) else None
