"""One entry of a stats line, and reading its value as a number, a pool, a flag or a name."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rules.chance import Dice
from rules.dice import Rolled
from rules.errors import Refusal
from rules.names import fold, tidy
from rules.sheets.amounts import extremes, is_rolled, read_formula
from rules.text import Text, Words, bold

MOST = 9_999
LOWEST_SCORE = 6
"""Without a sign, an ability this high is more likely a score than a modifier."""

DASHES = str.maketrans("−–—", "---")
_NUMBER = re.compile(r"([+-]?) ?(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?:\.0)?")
_ADJUSTS = re.compile(r"[-+−–—]=")
_YES = ("", "yes", "y", "true", "on", "x", "1", "1.0")
_NO = ("no", "n", "false", "off", "none", "0", "0.0")

Verb = Literal["=", "+=", "-=", "no"]


@dataclass
class Writing:
    """One writing of a stats line onto a sheet."""

    dice: Dice | None = None
    """For numbers that are given as dice. Without them the average stands in, as on a template."""
    fresh: bool = False
    """The sheet is still being made."""
    stored: bool = False
    """The line was accepted when it was stored, so it is not refused now for being unclear."""
    used: set[str] = field(default_factory=set)
    """The keys that the line has."""
    averaged: bool = False
    """An average has stood in for dice, in the entry being written."""
    key: str = ""
    """That of the entry being written."""
    rolls: list[tuple[str, Rolled]] = field(default_factory=list)
    """The dice that were thrown, each with its key."""
    remarks: list[Words] = field(default_factory=list)
    """What was accepted, but may not be what its writer meant."""
    known: object = None
    """What the game and the table's packs let a line name, for the game's own keys."""
    spell_out: Callable[[str, str], str | None] | None = None
    """Given a key and its value, it returns the entries that a stock thing's name stands for."""


class Adjustment(NamedTuple):
    name: str
    by: "Entry"


@dataclass(frozen=True)
class Entry:
    """One entry of a line, with the readers that keys share."""

    verb: Verb
    value: str
    named: set[str]
    """The things that this key has already named in this line."""
    writing: Writing = field(default_factory=Writing, compare=False)

    def remark(self, text: Words) -> None:
        self.writing.remarks.append(text)

    def number(self, current: int, low: int = 0, high: int = MOST) -> int:
        """Return the value, or `current` adjusted by it. `no KEY` reads as 0."""
        if self.verb == "no" and self.value:
            raise Refusal("Give either `no` or a number.")
        if is_rolled(self.value):
            return self._rolled_number(current, low, high)
        number = self._applied(current, 0 if self.verb == "no" else read_number(self.value))
        if not low <= number <= high:
            raise Refusal(f"That makes {number:,}, and it must be from {low:,} to {high:,}.")
        return number

    def pool(self, current: int, most: int, low: int = 0) -> tuple[int, int | None]:
        """Read `9`, `4/9` or `+= 2`. Returns the current value, and the maximum if that is set too.

        One number sets both on a new sheet, and on any other only if it is above the maximum.
        """
        if self.verb != "=":
            return min(self.number(current, low), most), None
        if is_rolled(self.value):
            return replace(self, value=str(self.number(0, 1))).pool(current, most, low)
        first, slash, second = re.sub(r"(?<=\d) ?\(\d*d\d[^()]*\)$", "", self.value).partition("/")  # as in 7 (2d6)
        current = Entry("=", first.strip(), self.named).number(0, low)
        if not slash:
            return current, current if current > (0 if self.writing.fresh else most) else None
        most = Entry("=", second.strip(), self.named).number(0)
        if current > most:
            raise Refusal(f"The current {current:,} is above the maximum of {most:,}.")
        return current, most

    def modifier(self, current: int, low: int, high: int) -> int:
        """Read an ability's modifier, and say so if it looks like a score from 3 to 18 instead."""
        if both := re.fullmatch(r"\d+ ?[(\[]([^()\[\]]+)[)\]]", self.value):
            return replace(self, value=both[1]).number(current, low, high)
        if self.verb == "=" and self.value.isdecimal() and LOWEST_SCORE <= (score := read_number(self.value)) <= 30:
            usual = f"A score of {score} is usually a modifier of `{as_modifier(score):+}`."
            if score > high:
                raise Refusal(f"Abilities here are modifiers, from {low} to {high}. {usual}")
            self.remark(f"An ability of {score} is read as the modifier {score:+}, which is very high. {usual}")
        return self.number(current, low, high)

    def armor_class(self) -> int:
        """Read an ascending AC: `14`, `15 (chain)`, or `5 [14]`, which gives both kinds."""
        match = re.fullmatch(
            r"([-−–]?\d+) ?(?:[(\[/] ?([-−–]?\d+) ?[)\]]?)? ?(?:\([^()]*[a-z][^()]*\)|[a-z][a-z ]*)?", self.value
        )
        if not match or self.verb != "=":
            raise Refusal("An AC is a number, as in `AC 14` or `AC 5 [14]`.")
        ascending = max(read_number(number) for number in match.groups() if number)
        if ascending < 10:
            raise Refusal(
                f"Is that a descending AC, where lower is better? Then write `AC {ascending} [{19 - ascending}]`. "
                "If it is not, give the armor by its own key."
            )
        return ascending

    def adjustment(self) -> Adjustment | None:
        """Read a value such as `Potion -= 1`. A sign in brackets adjusts nothing."""
        if self.verb != "=" or not (sign := re.search(rf"{_ADJUSTS.pattern}(?![^()]*\))", self.value)):
            return None
        by = Entry("+=" if sign[0] == "+=" else "-=", self.value[sign.end() :].strip(), self.named)
        return Adjustment(self.value[: sign.start()].strip(), by)

    def flag(self) -> bool:
        if self.verb == "no" or fold(self.value) in _NO:
            return False
        if self.verb == "=" and fold(self.value) in _YES:
            return True
        raise Refusal("It is either yes or no.")

    def split(self, flags: Collection[str] = (), options: Collection[str] = ()) -> tuple[str, dict[str, str]]:
        """Peel trailing `FLAG` and `OPTION VALUE` words off the value. Returns the rest, and what was found."""
        words = re.sub(r"(?<=\d) ?([+-]) ?(?=d?\d)", r"\1", self.value, flags=re.IGNORECASE).split()
        found: dict[str, str] = {}
        while len(words) > 1:
            last = words[-1].lower()
            if len(words) > 2 and words[-2].lower() in options:
                value = words.pop()
                found[words.pop().lower()] = value
            elif last in flags:
                found[words.pop().lower()] = ""
            elif last in options:
                raise Refusal("{} needs a value after it.", bold(last))
            elif close := difflib.get_close_matches(last, [flag for flag in flags if flag[0] == last[0]], cutoff=0.9):
                raise Refusal("Did you mean {}?", bold(close[0]))
            else:
                break
        return " ".join(words), found

    def name(self, text: str) -> str:
        """Name a thing. A second of the same name in one line is numbered, so twin daggers are two."""
        name = base = tidy(text)
        twin = 1
        while fold(name) in self.named:
            twin += 1
            name = tidy(f"{base} {twin}")
        self.named.add(fold(name))
        return name

    def _applied(self, current: int, given: int) -> int:
        return {"+=": current + given, "-=": current - given}.get(self.verb, given)

    def _rolled_number(self, current: int, low: int, high: int) -> int:
        """Roll the value. HP are at least 1 and a loss stops at 0, but dice that can pass other limits are refused."""
        formula, writing = read_formula(self.value), self.writing
        writing.averaged = writing.dice is None
        if writing.dice:
            writing.rolls.append((writing.key, formula.roll(writing.dice)))
        total = writing.rolls[-1][1].total if writing.dice else int(formula.mean)
        stops_at_low = low == 1 or (low == 0 and self.verb == "-=")
        for possible in (self._applied(current, each) for each in (*extremes(formula), total)):
            if (possible > high or (possible < low and not stops_at_low)) and not writing.stored:
                raise Refusal(f"Those dice can make {possible:,}, and it must be from {low:,} to {high:,}.")
        return min(max(self._applied(current, total), low), high)


def without_adjustment(name: str) -> str:
    if sign := _ADJUSTS.search(name):
        raise Refusal(f"A name can't have `{sign[0]}` in it, and this has no count to adjust.")
    return name


def read_number(text: str) -> int:
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).translate(DASHES).strip())
    if not match:
        raise Refusal(Text("{} is not a whole number.", bold(text)) if text else "It needs a number.")
    return int(match[1] + match[2].replace(",", ""))


def as_modifier(score: int) -> int:
    return score // 2 - 5


def modifier_text(modifier: int) -> str:
    """Write a modifier with a sign only where it could be taken for a score."""
    return f"{modifier:+}" if modifier >= LOWEST_SCORE else f"{modifier}"
