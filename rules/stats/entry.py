"""One entry of a stats line, and reading its value as a number, a pool, a flag or a name."""

import difflib
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rules.amounts import is_rolled, read_formula
from rules.chance import Dice
from rules.errors import Refusal
from rules.marks import bold
from rules.names import fold, tidy

MOST = 9_999
_LOWEST_SCORE = 6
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
    used: set[str] = field(default_factory=set)
    """The keys that the line has."""
    averaged: bool = False
    """An average has stood in for dice, in the entry being written."""
    remarks: list[str] = field(default_factory=list)
    """What was accepted, but may not be what its writer meant."""
    rules: object = None
    """The table's rules, whose packs add to what a line may name."""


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

    def remark(self, text: str) -> None:
        self.writing.remarks.append(text)

    def number(self, current: int, low: int = 0, high: int = MOST) -> int:
        """Return the value, or `current` adjusted by it. `no KEY` reads as 0."""
        if self.verb == "no" and self.value:
            raise Refusal("Give either `no` or a number.")
        given = 0 if self.verb == "no" else self._roll() if is_rolled(self.value) else read_number(self.value)
        number = {"+=": current + given, "-=": current - given}.get(self.verb, given)
        if is_rolled(self.value):  # no throw of the dice is refused
            return min(max(number, low), high)
        if not low <= number <= high:
            raise Refusal(f"That makes {number:,}, and it must be from {low:,} to {high:,}.")
        return number

    def pool(self, current: int, most: int, low: int = 0) -> tuple[int, int]:
        """Read `9`, `4/9` or `+= 2` as (current, maximum). One number sets both, unless it is 0 or less."""
        if self.verb != "=":
            return min(self.number(current, low), most), most
        if is_rolled(self.value):
            rolled = self.number(0, 1)
            return rolled, rolled
        first, slash, second = re.sub(r"(?<=\d) ?\(\d*d\d[^()]*\)$", "", self.value).partition("/")  # as in 7 (2d6)
        current = Entry("=", first.strip(), self.named).number(0, low)
        if slash:
            most = Entry("=", second.strip(), self.named).number(0)
        elif current > 0:
            most = current
        if current > most:
            raise Refusal(f"The current {current:,} is above the maximum of {most:,}.")
        return current, most

    def modifier(self, current: int, low: int, high: int) -> int:
        """Read an ability's modifier, and say so if it looks like a score from 3 to 18 instead."""
        if both := re.fullmatch(r"\d+ ?[(\[]([^()\[\]]+)[)\]]", self.value):
            return replace(self, value=both[1]).number(current, low, high)
        if self.verb == "=" and self.value.isdecimal() and _LOWEST_SCORE <= (score := read_number(self.value)) <= 30:
            usual = f"A score of {score} is usually a modifier of `{score // 2 - 5:+}`."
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
        """Read a value such as `Potion -= 1`."""
        if self.verb != "=" or not (sign := _ADJUSTS.search(self.value)):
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
                raise Refusal(f"{bold(last)} needs a value after it.")
            elif close := difflib.get_close_matches(last, [flag for flag in flags if flag[0] == last[0]], cutoff=0.9):
                raise Refusal(f"Did you mean {bold(close[0])}?")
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

    def _roll(self) -> int:
        formula, dice = read_formula(self.value), self.writing.dice
        self.writing.averaged = dice is None
        return formula.roll(dice).total if dice else int(formula.mean)


def without_adjustment(name: str) -> str:
    if sign := _ADJUSTS.search(name):
        raise Refusal(f"A name can't have `{sign[0]}` in it, and this has no count to adjust.")
    return name


def read_number(text: str) -> int:
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).translate(DASHES).strip())
    if not match:
        raise Refusal(f"{bold(text)} is not a whole number." if text else "It needs a number.")
    return int(match[1] + match[2].replace(",", ""))


def modifier_text(modifier: int) -> str:
    """Write a modifier with a sign only where it could be taken for a score."""
    return f"{modifier:+}" if modifier >= _LOWEST_SCORE else f"{modifier}"
