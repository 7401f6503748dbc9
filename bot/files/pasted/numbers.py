"""The numbers that start a random table's row, and the die in its heading."""

import re
from typing import NamedTuple

from bot.files.cells import whole
from bot.files.pasted import DASH
from rules.campaign.random_tables import Die

_N = r"[0-9]{1,9}"
_END = rf"(?:\s*[:|=→]|[.)\]](?![0-9])|\s+{DASH}(?=\s)|{DASH}(?=\s)|[–—](?=[^\W\d])|(?=\s|\[\[|$))\s*"
_SPAN = rf"{_N}(?: ?(?:{DASH}{{1,2}}|\.\.\.?|…|~|to) ?{_N})?"
_AND = r",? (?:or|and|&) |,(?![0-9]{3}(?<!100)) ?| ?/ ?"
_LOW = r"(?i:<=?|≤|up to|under|below)"
_HIGH = r"(?i:>=?|≥|over|above)"
_OR_LESS = rf" (?i:(?:or|and|&) (?:less|lower|fewer|below|under))|{DASH}$"
_OR_MORE = r"\+| \+(?= |$)| (?i:(?:or|and|&) (?:more|higher|greater|above|over|up))"


def _pattern(end: str) -> re.Pattern[str]:
    return re.compile(
        rf"[(\[#]?(?:(?P<low>{_LOW}) ?|(?P<high>{_HIGH}) ?)?(?P<spans>{_SPAN}(?:(?:{_AND}){_SPAN})*)"
        rf"(?:(?P<less>{_OR_LESS})|(?P<more>{_OR_MORE}))?%?{end}"
    )


_ANY_END, _DASH_END = _pattern(_END), _pattern(f" {DASH} ")
_DIE = re.compile(
    r"(?<![^\W_])(?P<count>[1-9][0-9]?)?[dw](?P<sides>[1-9][0-9]{0,3}|00|%)(?P<more> ?\+ ?\d?d\d+)?(?![^\W_])", re.I
)


class Numbers(NamedTuple):
    spans: tuple[tuple[int, int], ...]
    open_below: bool = False
    open_above: bool = False

    @property
    def first(self) -> int:
        return self.spans[0][0]

    @property
    def last(self) -> int:
        return self.spans[-1][1]

    @property
    def is_one(self) -> bool:
        """Whether it is one plain number, which could also be a count."""
        return self == Numbers(((self.first, self.first),))


def take_numbers(text: str, *, tight: bool = False, is_first: bool = False) -> tuple[Numbers, str] | None:
    """Return the numbers that start a row, and the rest of it. If `tight`, `1 - 2 wolves` is row 1, with 2 wolves."""
    if is_first and (below := re.match(r"([3-9]|1[0-9])- ", text)):  # as in `6- miss`, which no first row is otherwise
        return Numbers(((int(below[1]), int(below[1])),), open_below=True), text[below.end() :]
    tight = tight or bool(re.match(rf"({_N}) {DASH} \1 ", text))  # no range ends where it starts
    if not (found := (tight and _DASH_END.match(text)) or _ANY_END.match(text)):
        return None
    spans = []
    for span in re.findall(_SPAN, found["spans"]):
        ends = re.findall(_N, span)
        first, last = int(ends[0]), int(ends[-1])
        if last == 0 and (first > 0 or not is_first):  # as on the dice, 0 is 10 and 00 is 100
            last = 10 ** len(ends[-1])
            first = first or last
        spans.append((first, last))
    if sign := (found["low"] or found["high"] or "").lower():
        step = 0 if sign in ("<=", "≤", "up to", ">=", "≥") else -1 if found["low"] else 1
        spans = [(max(first + step, 0), max(last + step, 0)) for first, last in spans]
    numbers = Numbers(tuple(spans), bool(found["low"] or found["less"]), bool(found["high"] or found["more"]))
    return numbers, text[found.end() :]


def only_numbers(text: str, *, is_first: bool = False) -> Numbers | None:
    """Read a cell or a line that has nothing else. A spreadsheet may have saved 2 as `2.0`."""
    found = take_numbers(whole(text), is_first=is_first)
    return found[0] if found and not found[1] else None


def dice_in(heading: str) -> list[Die | str]:
    """Return the dice that a heading names. A sum of unlike dice, which no table here is rolled on, stays text."""
    dice: list[Die | str] = []
    for found in _DIE.finditer(heading):
        count, sides = int(found["count"] or 1), 100 if found["sides"] in ("00", "%") else int(found["sides"])
        die = Die(6, count=2, as_digits=True) if (count, sides) == (1, 66) else Die(sides, count)
        dice.append(found[0] if found["more"] else die)
    return dice


def starts_with_dice(text: str) -> bool:
    return bool(_DIE.match(text))


def without_dice(text: str) -> str:
    return _DIE.sub("", text).strip(" :()[]|")
