"""The stats line: `level 2, str +2, weapon Long Sword d8+1 slashing`. Each system brings its own keys."""

import difflib
import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar, runtime_checkable

from pydantic import Field

from rules.amounts import is_rolled, read_formula
from rules.chance import Dice
from rules.data import Data
from rules.errors import Refusal
from rules.marks import bold, typed
from rules.names import fold, pick, tidy

MOST = 9_999
MOST_OF_A_KIND = 100
_MOST_FAULTS = 15
_LOWEST_SCORE = 6
"""Without a sign, an ability this high is more likely a score than a modifier."""

_DASHES = str.maketrans("−–—", "---")
_QUOTED = r'(?<![^\s:=])["“]([^"“”\r\n,;]*[,;][^"“”\r\n]*)["”](?![^\s,;])'
# A comma inside quotes, brackets, an address, a dice pool or a number such as 1,000 does not end an entry.
_ENTRY = re.compile(
    "(?:" + _QUOTED + r"|https?://\S*[^\s,;]|\([^()\r\n]*\)|\{[\d\s,d+*!-]*\}|(?<=\d),(?=\d{3}\b)|[^,;\r\n])+",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"([+-]?) ?(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?:\.0)?")
_NUMBER_FIRST = re.compile(r"[+−-]?\d[\d/d+-]*\s*")
_NAME_AND_NUMBER = re.compile(r"[^\W\d][^\d]* [-+−]?\d+(/\d+)?")
_MARKUP = re.compile(r"^(?:[-•*] +)?(?:\*\*([^*]+)\*\*)?")
"""A bullet, or a key in bold, as pasted from a page."""
_USES = re.compile(r" uses (?:([1-9]\d{0,2}) )?(\D.*?)(?= on (?:hit|cast|use)\b|$)", re.IGNORECASE)
_ADJUSTS = re.compile(r"[-+−–—]=")
_YES = ("", "yes", "y", "true", "on", "x", "1", "1.0")
_NO = ("no", "n", "false", "off", "none", "0", "0.0")

Verb = Literal["=", "+=", "-=", "no"]
Sheet = TypeVar("Sheet")
Written = TypeVar("Written", contravariant=True)


class Named(Protocol):
    @property
    def name(self) -> str: ...


@runtime_checkable
class Labelled(Protocol):
    unrolled: dict[str, str]
    uses: dict[str, "Use"]

    def stats(self) -> Mapping[str, str]: ...


Thing = TypeVar("Thing", bound=Named)


class BadEntry(Refusal):
    """An entry of a stats line can't be used. `others` are those after it that can't either."""

    def __init__(self, entry: str, why: str, others: Sequence["BadEntry"] = (), reason: str = "") -> None:
        super().__init__(entry, why, others, reason)
        self.entry, self.why, self.others = entry, why, others
        self.reason = reason
        """What its key had against it, without the advice on stats lines."""

    @property
    def faults(self) -> list["BadEntry"]:
        return [BadEntry(self.entry, self.why), *self.others]

    def __str__(self) -> str:
        lines = [f"I can't use {bold(each.entry[:150])}{each.why}" for each in (self, *self.others)]
        more = [f"…and {len(lines) - _MOST_FAULTS} more."] if len(lines) > _MOST_FAULTS else []
        return "\n".join(lines[:_MOST_FAULTS] + more)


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


class Use(Data):
    """What one attack or casting takes from a counter."""

    counter: str
    amount: int = Field(1, ge=1, le=MOST)

    def __str__(self) -> str:
        return f"uses {self.amount} {self.counter}" if self.amount > 1 else f"uses {self.counter}"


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


@dataclass(frozen=True)
class Key(Generic[Written]):
    spellings: str
    """Separated by `|`; the first is the key's own name."""
    example: str
    write: Callable[[Written, Entry], None]
    late: bool = False
    """Written after the other keys, wherever it stands in the line."""
    pool: bool = False
    """It has a current value and a maximum, and one number sets both."""
    is_ability: bool = False
    """It is one of the few numbers that every sheet of its game is built on."""
    prose: bool = False
    """Its text goes on after a comma, as far as the next key."""
    continues: Callable[[str], bool] | None = None
    """Whether text after a comma still describes the same thing, as `crushing` does a maul."""
    repeats: bool = False
    """A name and a number after a comma is another of its kind, as in `skills stealth +3, lore +1`."""
    claims: Callable[[str], bool] | None = None
    """Whether an entry with no key is of this one."""
    continues_here: Callable[[str, Writing], bool] | None = None
    claims_here: Callable[[str, Writing], bool] | None = None
    """The same two by what a table's packs add, asked only of text that has no other reading."""

    @property
    def name(self) -> str:
        return self.spellings.partition("|")[0]

    @property
    def numeric(self) -> bool:
        return bool(re.match(r"[+\d]", self.example.removeprefix(self.name).strip()))


class _Read(NamedTuple):
    text: str
    key: Key[Any]
    verb: Verb
    value: str


def number_key(spellings: str, field: str, low: int = 0, high: int = MOST) -> Key[Any]:
    def write(sheet: object, entry: Entry) -> None:
        setattr(sheet, field, entry.number(getattr(sheet, field), low, high))

    return Key(spellings, f"{spellings.partition('|')[0]} {'+2' if low < 0 else 2}", write)


def modifier_key(spellings: str, field: str, low: int, high: int) -> Key[Any]:
    def write(sheet: object, entry: Entry) -> None:
        setattr(sheet, field, entry.modifier(getattr(sheet, field), low, high))

    return Key(spellings, f"{spellings.partition('|')[0]} +2", write, is_ability=True)


def flag_key(spellings: str, field: str) -> Key[Any]:
    return Key(spellings, spellings.partition("|")[0], lambda sheet, entry: setattr(sheet, field, entry.flag()))


def list_key(spellings: str, field: str, example: str, read: Callable[[Entry], Named], **more: Any) -> Key[Any]:
    """Return a key for named things. A new one replaces its namesake, and `no weapon Sword` removes one.

    `item Potion -= 1` adjusts a thing that has a `count`.
    """
    what = spellings.partition("|")[0]

    def write(sheet: object, entry: Entry) -> None:
        things = getattr(sheet, field)
        if adjusted := entry.adjustment():
            _adjust(things, adjusted, what)
        elif entry.verb == "=":
            uses = _USES.search(entry.value) if what in ("weapon", "spell") else None
            thing = read(replace(entry, value=_USES.sub("", entry.value, count=1)) if uses else entry)
            _put(things, thing, what)
            if isinstance(sheet, Labelled):
                sheet.uses.pop(f"{what} {thing.name}", None)
                if uses:
                    sheet.uses[f"{what} {thing.name}"] = Use(counter=tidy(uses[2]), amount=int(uses[1] or 1))
        elif entry.verb != "no":
            raise Refusal(f"Write the {what} out again to change it, or `no {what} NAME` to remove it.")
        elif entry.value:
            things.remove(find(entry.value, things, what))
        else:
            things.clear()

    return Key(spellings, example, write, **more)


def find(text: str, things: Iterable[Thing], what: str) -> Thing:
    return pick(text, {thing.name: thing for thing in things}, what)


def without_adjustment(name: str) -> str:
    if sign := _ADJUSTS.search(name):
        raise Refusal(f"A name can't have `{sign[0]}` in it, and this has no count to adjust.")
    return name


def read_number(text: str) -> int:
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).translate(_DASHES).strip())
    if not match:
        raise Refusal(f"{bold(text)} is not a whole number." if text else "It needs a number.")
    return int(match[1] + match[2].replace(",", ""))


def entries(line: str) -> list[str]:
    return [text for found in _ENTRY.finditer(line) if (text := " ".join(found[0].split()))]


def modifier_text(modifier: int) -> str:
    """Write a modifier with a sign only where it could be taken for a score."""
    return f"{modifier:+}" if modifier >= _LOWEST_SCORE else f"{modifier}"


def quoted(text: str) -> str:
    """Return free text as a stats line has to spell it, so that no comma in it ends the entry."""
    return '"' + re.sub('["“”]', "'", text) + '"' if re.search("[,;]", text) else text


def match_key(text: str, keys: Iterable[Key[Sheet]]) -> tuple[Key[Sheet], str] | None:
    """Return the key with the longest spelling that starts `text`, and what follows it."""
    for pattern, key in _patterns(tuple(keys)):
        if match := pattern.match(text):
            return key, text[match.end() :].strip()
    return None


@functools.cache
def _patterns(keys: tuple[Key[Sheet], ...]) -> list[tuple[re.Pattern[str], Key[Sheet]]]:
    spellings = [(spelling, key) for key in keys for spelling in key.spellings.split("|")]
    return [
        (re.compile(re.sub("[ -]", "[ _-]?", spelling) + r"(?![^\W\d])", re.IGNORECASE), key)
        for spelling, key in sorted(spellings, key=lambda pair: -len(pair[0]))
    ]


def write_stats(sheet: Sheet, line: str, keys: Collection[Key[Sheet]], writing: Writing | None = None) -> set[str]:
    """Write a line onto a sheet and return the keys that it used. After a refusal, drop the sheet."""
    writing, named = writing or Writing(), defaultdict[str, set[str]](set)
    read, faults = _read_all(line, keys, writing)
    writing.used = {each.key.name for each in read}
    for text, key, verb, value in sorted(read, key=lambda each: each.key.late):
        try:
            _write(sheet, key, Entry(verb, value, named[key.name], writing))
        except Refusal as refusal:
            comma = (
                f" Is a comma missing before {bold(next_)}?"
                if key.numeric and (next_ := swallowed(value, keys))
                else ""
            )
            faults.append(BadEntry(text, f". {refusal}{comma} Example: `{key.example}`", reason=str(refusal)))
    if faults:
        first, *others = sorted(faults, key=lambda fault: " ".join(line.split()).find(fault.entry))
        raise BadEntry(first.entry, first.why, others, first.reason)
    return writing.used


def swallowed(text: str, keys: Collection[Key[Any]]) -> str | None:
    """Return the rest of `text` from where another entry seems to start."""
    words = text.split()[:40]
    for start in range(1, len(words)):
        rest = " ".join(words[start:])
        if (found := match_key(rest, keys)) and found[1]:
            key, value = found
            if re.match(r"[:=+\-−\d]", value) if key.numeric else rest.startswith(f"{key.name} "):
                return rest
    return None


def stats_line(stats: Mapping[str, str]) -> str:
    return ", ".join(f"{label} {value}".strip() for label, value in stats.items())


def _write(sheet: Sheet, key: Key[Sheet], entry: Entry) -> None:
    """Write one entry. A key that has no use for `NAME += 1` would keep all of it as a name."""
    entry.writing.averaged = False
    key.write(sheet, entry)
    if not isinstance(sheet, Labelled):
        return
    sheet.unrolled.pop(key.name, None)
    if entry.writing.averaged and entry.verb == "=" and key.numeric:
        sheet.unrolled[key.name] = entry.value
    elif key.name.removeprefix("max ") in sheet.unrolled and entry.verb != "no":  # it is to follow the roll
        sheet.unrolled[key.name] = entry.value if entry.verb == "=" else f"{entry.verb} {entry.value}"
    if entry.adjustment():
        for label in sheet.stats():
            if label.startswith(key.name):
                without_adjustment(label)


def _adjust(things: list[Any], adjusted: Adjustment, what: str) -> None:
    thing = find(adjusted.name, things, what)
    if not isinstance(count := getattr(thing, "count", None), int):
        raise Refusal(f"{bold(thing.name)} has no count to adjust. Write the {what} out again to change it.")
    if count := adjusted.by.number(count):
        thing.count = count
    else:
        things.remove(thing)


def _read_all(line: str, keys: Collection[Key[Sheet]], writing: Writing) -> tuple[list[_Read], list[BadEntry]]:
    read: list[_Read] = []
    faults = []
    for text in (_MARKUP.sub(r"\1", entry) for entry in entries(line)):
        last = read[-1] if read and read[-1].verb == "=" else None
        if last and last.key.continues and (more := _continuation(text, last.key)):
            read[-1] = last._replace(text=f"{last.text}, {text}", value=f"{last.value} {more}")
        elif entry := _read(text, keys):
            read.append(entry)
        elif last and last.key.continues_here and last.key.continues_here(text, writing):
            read[-1] = last._replace(text=f"{last.text}, {text}", value=f"{last.value} {text}")
        elif key := next((key for key in keys if key.claims_here and key.claims_here(text, writing)), None):
            read.append(_Read(text, key, "=", text))
        elif last and last.key.repeats and _NAME_AND_NUMBER.fullmatch(text):
            read.append(_Read(text, last.key, "=", text))
        elif last and last.key.prose and not (re.search(r"\d", text) and _meant_key(text, keys)):
            read[-1] = last._replace(text=f"{last.text}, {text}", value=f"{last.value}, {text}")
        else:
            faults.append(_unknown(text, keys))
    return read, faults


def _continuation(text: str, key: Key[Any]) -> str | None:
    """Return the words that go on describing the last thing. A spreadsheet's cell repeats the key before each."""
    words = found[1].lstrip(":= ") if (found := match_key(text, [key])) else text
    return words if words and key.continues and (key.continues(words) or _USES.match(f" {words}")) else None


def _read(text: str, keys: Collection[Key[Sheet]]) -> _Read | None:
    removal = re.match(r"not? ", text, re.IGNORECASE)
    if found := match_key(text[removal.end() :] if removal else text, keys):
        key, rest = found[0], re.sub(_QUOTED, r"\1", found[1])
        rest = rest.lstrip(": ").rstrip(".") if key.numeric else rest
        sign = rest[:2].translate(_DASHES)
        if not removal and sign in ("+=", "-="):
            return _Read(text, key, "+=" if sign == "+=" else "-=", rest[2:].strip())
        return _Read(text, key, "no" if removal else "=", rest.lstrip(":= "))
    if (number_first := _NUMBER_FIRST.match(text)) and (found := match_key(text[number_first.end() :], keys)):
        key, rest = found
        if key.numeric and not rest.strip("."):
            return _Read(text, key, "=", number_first[0].strip())
    return next((_Read(text, key, "=", text) for key in keys if key.claims and key.claims(text)), None)


def _meant_key(text: str, keys: Collection[Key[Any]]) -> str | None:
    """Return the key that an entry's first words are very like."""
    words = re.findall(r"[^\W\d]+", text) or [text]
    spellings = {spelling: key.name for key in keys for spelling in key.spellings.split("|")}
    guesses = (fold(" ".join(words[:count])) for count in (2, 1))
    close = [each for guess in guesses for each in difflib.get_close_matches(guess, spellings, n=1, cutoff=0.8)]
    close += [each for each in spellings if sorted(each) == sorted(fold(words[0]))]  # two letters swapped
    return spellings[close[0]] if close else None


def _unknown(text: str, keys: Collection[Key[Any]]) -> BadEntry:
    words = re.findall(r"[^\W\d]+", text) or [text]
    name = " ".join(words if len(words) < 3 else words[:1])
    hint = f"Did you mean {meant}?" if (meant := _meant_key(text, keys)) else "`/help topic:stats line` lists them."
    return BadEntry(text, f": there is no stat called {typed(name[:50])}. {hint}")


def _put(things: list[Thing], new: Thing, what: str) -> None:
    for index, old in enumerate(things):
        if fold(old.name) == fold(new.name):
            things[index] = new
            return
    if len(things) >= MOST_OF_A_KIND:
        raise Refusal(f"A sheet holds {MOST_OF_A_KIND} {what}s at most.")
    things.append(new)
