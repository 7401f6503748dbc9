"""Random tables: reading their rows, and rolling on them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rules.chance import Dice
from rules.dice import parse, working
from rules.dice.evaluate import Roller
from rules.dice.notation.request import Clause
from rules.dice.notation.tokens import clipped
from rules.dice.tree import has_dice
from rules.errors import OverLimit, Refusal
from rules.names import fold, nearest, tidy
from rules.text import Line, Text, Words, bold, dotted, joined, note, story, typed
from rules.text.reading import reworded

MOST_ROWS = 1_000
LONGEST_ROW = 1_000
MOST_SIDES = 1_000
DEEPEST = 5
"""How many tables a chain may have, in which each rolls the next."""
MOST_TABLES_ROLLED = 20
BETWEEN_COLUMNS = " · "

_SEPARATOR = re.compile(r"[\r\n]|(?<!\\);")
_MARKDOWN_HEADING = re.compile(r"\A\s*[^\r\n|]*\|[^\r\n]*[\r\n]+[ :|]*-[- :]*\|[- :|]*(?=[\r\n])")
_MARKDOWN_FRAME = re.compile(r"^\|(?!\|)(.*)\|$")
_LIST = re.compile(r"[0-9]{1,3}(?:, ?[0-9]{1,3})+(?![0-9])")
_BULLET = re.compile(r"[-*•]\s+")
_NUMBERS = re.compile(
    r"(?P<first>[0-9]{1,9})(?:\s*(?:[-–—]|\.\.|to)\s*(?P<last>[0-9]{1,9})|\+(?=\s))?"
    r"(?:\s*[:|]|[.)](?![0-9])|\s+[-–—](?=\s)|(?=\s|\[\[|$))\s*"
)
_BRACKETS = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_STARTS_AS_DICE = re.compile(r"[0-9({+-]|d[0-9%]|df\b|(?:floor|ceil|round)\(", re.IGNORECASE)
_SAYS_TABLE = re.compile(r"table\s*:", re.IGNORECASE)
_HEADING = re.compile(r"([1-9][0-9]?)?d([1-9][0-9]{0,3})")
_LEADING_DICE = re.compile(r"[0-9]{0,3}[dD][0-9]{1,4}(?:(?:[-+]| ?[x×*] ?)[0-9]{1,4})?(?= |$)")
_SUMMED_SIDES = (4, 6, 8, 10, 12, 20)
_MOST_SUMMED = 4
_D66 = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
_MOST_DICE_SHOWN = 10
_UNNUMBERED = "If the numbers are part of the text and all rows are equally likely, start each row with `- `."


class Link(NamedTuple):
    """A row's call to roll on another random table."""

    name: str


Part = str | Clause | Link


class Row(NamedTuple):
    first: int
    last: int
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Die:
    """What is thrown to pick a row."""

    sides: int
    count: int = 1
    from_zero: bool = False
    as_digits: bool = False
    """Two dice are read as tens and ones, and not added."""

    @property
    def results(self) -> Sequence[int]:
        if self.as_digits:
            return _D66
        return range(self.sides) if self.from_zero else range(self.count, self.count * self.sides + 1)

    def roll(self, dice: Dice) -> int:
        faces = [dice.roll(self.sides) if self.sides > 1 else 1 for _ in range(self.count)]
        if self.as_digits:
            return 10 * faces[0] + faces[1]
        return faces[0] - 1 if self.from_zero else sum(faces)

    def __str__(self) -> str:
        if self.as_digits:
            return "d66"
        if self.from_zero:
            return f"d{self.sides}−1"
        return f"{self.count}d{self.sides}" if self.count > 1 else f"d{self.sides}"


class RandomTable(NamedTuple):
    die: Die
    rows: tuple[Row, ...]

    @property
    def links(self) -> list[str]:
        """The names of the random tables that its rows roll, each once."""
        return list(dict.fromkeys(part.name for row in self.rows for part in row.parts if isinstance(part, Link)))


def split_rows(text: str) -> list[str]:
    """Return each row as it was written, but without a Markdown table's heading and frame."""
    rows = _SEPARATOR.split(_MARKDOWN_HEADING.sub("", text))
    return [bare for row in rows if (bare := _MARKDOWN_FRAME.sub(r"\1", row.strip()).strip())]


def read_rows(text: str) -> RandomTable:
    """Read a random table as it is stored, or refuse it and name every bad row.

    Numbered rows can have their die on a line above them, for when it doesn't follow from their numbers.
    """
    written = split_rows(text)
    if not written:
        raise Refusal("A random table needs rows, such as `1-2 rats; 3 [[d4]] goblins; 4-6 dripping water`.")
    if len(written) > MOST_ROWS:
        raise OverLimit(f"A random table can have {MOST_ROWS:,} rows at most; this one has {len(written):,}.")
    written = list(map(_with_range, written))
    numbered = _is_numbered(written)
    heading = _HEADING.fullmatch(written[0]) if numbered else None
    written = written[bool(heading) :]
    spans: dict[int, tuple[int, int]] = {}
    rows, problems = [], []
    for place, row in enumerate(written, 1):
        try:
            spans[place], words = _read_numbers(row, place) if numbered else ((place, place), _without_bullet(row))
            rows.append(Row(*spans[place], read_parts(words)))
        except Refusal as refusal:
            problems.append((place, Text(refusal)))
    die = die_for(list(spans.values()))
    if heading and heading[0] != str(die):
        is_d66 = heading[0] == "d66"
        die = Die(6, count=2, as_digits=True) if is_d66 else Die(int(heading[2]), int(heading[1] or 1))
    wrong = list(misfits(sorted((span, place) for place, span in spans.items()), die))
    if not problems and not wrong:
        return RandomTable(die, tuple(rows))
    problems = sorted([*problems, *((place, Text(why)) for place, why in wrong)], key=itemgetter(0))
    lines: list[Words] = [
        Text("Row {} ({}): {}", place, typed(clipped(written[place - 1], 30)), why) for place, why in problems
    ]
    if wrong or len(spans) < len(written):
        lines.append(_UNNUMBERED)
    raise Refusal(joined(lines, "\n"))


def roll(name: str, tables: Mapping[str, str], dice: Dice, modifier: int = 0) -> list[Line]:
    """Roll on one of `tables`, which gives the rows of each by name. Returns the row, and then the dice thrown."""
    rolling = _Rolling(tables, dice)
    row = rolling.row_of([name], modifier)
    return [story(row), note(dotted(*rolling.workings))]


class _Rolling:
    """One roll, with the dice and the other random tables that its row calls for."""

    def __init__(self, tables: Mapping[str, str], dice: Dice) -> None:
        self.workings: list[Words] = []
        self._tables, self._dice = tables, dice
        self._names = {fold(name): name for name in tables}
        self._read: dict[str, RandomTable] = {}
        self._roller = Roller(dice)  # one allowance of dice for all the rows
        self._tables_rolled = 0

    def row_of(self, chain: list[str], modifier: int = 0) -> Text:
        """Roll on the last of a chain of random tables, and return its row."""
        name = chain[-1]
        self._tables_rolled += 1
        if len(chain) > DEEPEST:
            path = joined(map(typed, chain), " → ")
            raise OverLimit("Random tables can roll one another {} deep at most, and this went {}.", DEEPEST, path)
        if self._tables_rolled > MOST_TABLES_ROLLED:
            raise OverLimit(f"One roll can use {MOST_TABLES_ROLLED} random tables at most, and this one needed more.")
        if name not in self._read:
            self._read[name] = read_rows(self._tables[name])
        die, rows = self._read[name]
        thrown = die.roll(self._dice)
        result = thrown + modifier
        added = f" {'+' if modifier > 0 else '−'} {abs(modifier)} = {result}" if modifier else ""
        self.workings.append(Text("{}: {} ({}){}", typed(name), die, thrown, added))
        ordered = sorted(rows, key=itemgetter(0))
        row = next((each for each in reversed(ordered) if each.first <= result), ordered[0])
        parts = (
            self._with_dice(part, starts=not place) if isinstance(part, str) else self._filled(part, chain)
            for place, part in enumerate(row.parts)
        )
        text = joined(parts, "")
        # Two bold totals that touched would read as one number.
        return reworded(text, lambda words: words.replace("****", "** **"))

    def _with_dice(self, words: str, *, starts: bool) -> Text:
        """Roll the dice that start a result, as in `1d4 (3) wolves`. Each column is a result, after its heading."""
        columns = words.split(BETWEEN_COLUMNS)
        for place, column in enumerate(columns):
            after_heading = column.find(": ") + 2 if columns[1:] and ": " in column else 0
            found = _LEADING_DICE.match(column) or _LEADING_DICE.match(column, after_heading)
            if found and (starts or place):
                try:
                    formula = parse(re.sub("[x×]", "*", found[0].lower())).rolls[0].expression
                except Refusal:  # it only looks like dice
                    continue
                columns[place] = f"{column[: found.end()]} ({self._roller.roll(formula).total}){column[found.end() :]}"
        return typed(BETWEEN_COLUMNS.join(columns))

    def _filled(self, part: Clause | Link, chain: list[str]) -> Words:
        if isinstance(part, Link):
            if not (name := self._names.get(fold(part.name))):
                missing = Text(
                    "{} rolls {}, and you have no random table of that name.", bold(chain[-1]), bold(part.name)
                )
                raise Refusal("{} {}", missing, nearest(part.name, self._tables))
            return self.row_of([*chain, name])
        rolled = self._roller.roll(part.expression)
        if has_dice(part.expression):
            self.workings.append(working(rolled, _MOST_DICE_SHOWN))
        return Text("**{}** {}", rolled.total, typed(part.caption)) if part.caption else f"**{rolled.total}**"


def _with_range(row: str) -> str:
    """Read the numbers of `1, 2, 3 rats` as `1-3`."""
    if found := _LIST.match(row):
        numbers = list(map(int, found[0].split(",")))
        if numbers == list(range(numbers[0], numbers[-1] + 1)):
            return f"{numbers[0]}-{numbers[-1]}{row[found.end() :]}"
    return row


def _is_numbered(written: list[str]) -> bool:
    """Return whether the rows have numbers for a die, and not just the odd count, as in `rats; 3 goblins; bats`."""
    matches = [_NUMBERS.match(row) for row in written]
    found = [each for each in matches if each]
    starts_at_one = matches[0] is not None and int(matches[0]["first"]) <= 1
    return starts_at_one or any(each["last"] for each in found) or 2 * len(found) > len(written)


def _without_bullet(row: str) -> str:
    return row[bullet.end() :] if (bullet := _BULLET.match(row)) else row


def _read_numbers(row: str, place: int) -> tuple[tuple[int, int], str]:
    """Return a row's first and last number, and the words after them."""
    if not (numbers := _NUMBERS.match(row)):
        raise Refusal("It has no number, and other rows do. For a semicolon inside a row, write `\\;`.")
    ending = numbers["last"] or numbers["first"]
    first, last = int(numbers["first"]), int(ending)
    if last == 0 and (first > 0 or place > 1):  # as on the dice, 0 is 10 and 00 is 100
        last = 10 ** len(ending)
        first = first or last
    if first > last:
        raise Refusal(f"Its numbers run backwards. Write {last}-{first}.")
    if last > MOST_SIDES:
        raise OverLimit(f"Its numbers can go up to {MOST_SIDES:,} at most.")
    return (first, last), row[numbers.end() :]


def read_parts(words: str) -> tuple[Part, ...]:
    if not words:
        raise Refusal("It has a number and no text.")
    if len(words) > LONGEST_ROW:
        raise Refusal(f"It has {len(words):,} characters, and a row can have {LONGEST_ROW:,}.")
    parts: list[Part] = []
    for index, piece in enumerate(_BRACKETS.split(words.replace("\\;", ";"))):
        if index % 2:
            parts.append(_read_brackets(piece.strip()))
        elif "[[" in piece:
            raise Refusal("Its `[[` is still open. Close it with `]]`.")
        elif piece:
            parts.append(piece)
    return tuple(parts)


def _read_brackets(text: str) -> Clause | Link:
    if not text:
        raise Refusal("Its brackets are empty. Put dice in them, or the name of a random table.")
    if said := _SAYS_TABLE.match(text):
        return Link(tidy(text[said.end() :], "A random table's name"))
    if not _STARTS_AS_DICE.match(text):
        return Link(tidy(text, "A random table's name"))
    clause, *more = parse(text).rolls
    if more or clause.repeats > 1 or clause.target:
        raise Refusal("Its brackets can hold one roll, with no repeat or target, such as `[[2d6+1]]`.")
    return clause


def die_for(spans: Sequence[tuple[int, int]]) -> Die:
    """Return the die that the rows' numbers call for."""
    ends = [number for span in spans for number in span] or [1]
    lowest, highest = min(ends), max(ends)
    if (lowest, highest) == (11, 66) and set(ends) <= set(_D66):
        return Die(6, count=2, as_digits=True)
    if lowest == 0:
        return Die(highest + 1, from_zero=True)
    if 1 < lowest <= _MOST_SUMMED and highest / lowest in _SUMMED_SIDES:
        return Die(highest // lowest, count=lowest)
    return Die(highest)


def misfits(spans: Sequence[tuple[tuple[int, int], int]], die: Die) -> Iterator[tuple[int, str]]:
    """Yield the place of each row that overlaps another or is beside a gap, given spans in order with their places."""
    furthest, reach = 0, -1
    for (first, last), place in spans:
        if first <= reach:
            yield place, f"It overlaps row {furthest}: both have {_span(first, min(last, reach))}."
        if last > reach:
            furthest, reach = place, last
    covered = {number for (first, last), _ in spans for number in range(first, last + 1)}
    for is_covered, run in groupby(die.results if spans else (), covered.__contains__):
        if not is_covered:
            missing = list(run)
            after = next((place for (first, _), place in spans if first > missing[0]), None)
            where = "There is a gap before it" if after else f"The die is {die}, and the rows end here"
            yield after or furthest, f"{where}: no row has {_span(missing[0], missing[-1])}."


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"
