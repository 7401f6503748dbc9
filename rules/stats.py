"""The stats line: `level 2, str +2, weapon Long Sword d8+1 slashing`. Each system brings its own keys."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar, runtime_checkable

from rules.errors import Refusal
from rules.marks import bold, typed
from rules.names import fold, nearest, pick, tidy

MOST = 9_999
MOST_OF_A_KIND = 100

_DASHES = str.maketrans("−–—", "---")
_QUOTED = r'(?<![^\s:=])["“]([^"“”\r\n,;]*[,;][^"“”\r\n]*)["”](?![^\s,;])'
# A comma inside quotes, a dice pool or a number such as 1,000 does not end an entry.
_ENTRY = re.compile("(?:" + _QUOTED + r"|[({][\d\s,d+*!-]*[)}]|(?<=\d),(?=\d{3}\b)|[^,;\r\n])+", re.IGNORECASE)
_NUMBER = re.compile(r"([+-]?) ?(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?:\.0)?")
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
    def stats(self) -> Mapping[str, str]: ...


Thing = TypeVar("Thing", bound=Named)


class BadEntry(Refusal):
    """One entry of a stats line can't be used."""

    def __init__(self, entry: str, why: str) -> None:
        super().__init__(entry, why)
        self.entry, self.why = entry, why

    def __str__(self) -> str:
        return f"I can't use {bold(self.entry[:150])}{self.why}"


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

    def number(self, current: int, low: int = 0, high: int = MOST) -> int:
        """Return the value, or `current` adjusted by it. `no KEY` reads as 0."""
        if self.verb == "no" and self.value:
            raise Refusal("Give either `no` or a number.")
        given = 0 if self.verb == "no" else read_number(self.value)
        number = {"+=": current + given, "-=": current - given}.get(self.verb, given)
        if not low <= number <= high:
            raise Refusal(f"That makes {number:,}, and it must be from {low:,} to {high:,}.")
        return number

    def pool(self, current: int, most: int, low: int = 0) -> tuple[int, int]:
        """Read `9`, `4/9` or `+= 2` as (current, maximum). One number sets both, unless it is 0 or less."""
        if self.verb != "=":
            return min(self.number(current, low), most), most
        first, slash, second = self.value.partition("/")
        current = Entry("=", first.strip(), self.named).number(0, low)
        if slash:
            most = Entry("=", second.strip(), self.named).number(0)
        elif current > 0:
            most = current
        if current > most:
            raise Refusal(f"The current {current:,} is above the maximum of {most:,}.")
        return current, most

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

    @property
    def name(self) -> str:
        return self.spellings.partition("|")[0]


def number_key(spellings: str, field: str, low: int = 0, high: int = MOST) -> Key[Any]:
    def write(sheet: object, entry: Entry) -> None:
        setattr(sheet, field, entry.number(getattr(sheet, field), low, high))

    return Key(spellings, f"{spellings.partition('|')[0]} {'+2' if low < 0 else 2}", write)


def flag_key(spellings: str, field: str) -> Key[Any]:
    return Key(spellings, spellings.partition("|")[0], lambda sheet, entry: setattr(sheet, field, entry.flag()))


def list_key(spellings: str, field: str, example: str, read: Callable[[Entry], Named]) -> Key[Any]:
    """Return a key for named things. A new one replaces its namesake, and `no weapon Sword` removes one.

    `item Potion -= 1` adjusts a thing that has a `count`.
    """
    what = spellings.partition("|")[0]

    def write(sheet: object, entry: Entry) -> None:
        things = getattr(sheet, field)
        if adjusted := entry.adjustment():
            _adjust(things, adjusted, what)
        elif entry.verb == "=":
            _put(things, read(entry), what)
        elif entry.verb != "no":
            raise Refusal(f"Write the {what} out again to change it, or `no {what} NAME` to remove it.")
        elif entry.value:
            things.remove(find(entry.value, things, what))
        else:
            things.clear()

    return Key(spellings, example, write)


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


def write_stats(sheet: Sheet, line: str, keys: Collection[Key[Sheet]]) -> set[str]:
    """Write a line onto a sheet and return the keys that it used. After a refusal, drop the sheet."""
    named: dict[str, set[str]] = {}
    read = [(text, *_read(text, keys)) for text in entries(line)]
    for text, key, verb, value in sorted(read, key=lambda entry: entry[1].late):
        try:
            _write(sheet, key, Entry(verb, value, named.setdefault(key.name, set())))
        except Refusal as refusal:
            raise BadEntry(text, f". {refusal} Example: `{key.example}`") from None
    return set(named)


def stats_line(stats: Mapping[str, str]) -> str:
    return ", ".join(f"{label} {value}".strip() for label, value in stats.items())


def _write(sheet: Sheet, key: Key[Sheet], entry: Entry) -> None:
    """Write one entry. A key that has no use for `NAME += 1` would keep all of it as a name."""
    key.write(sheet, entry)
    if entry.adjustment() and isinstance(sheet, Labelled):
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


def _read(text: str, keys: Collection[Key[Sheet]]) -> tuple[Key[Sheet], Verb, str]:
    removal = re.match(r"no[t ]\s*", text, re.IGNORECASE)
    found = match_key(text[removal.end() :] if removal else text, keys)
    if not found:
        word = re.split(r"[\d:=+-]", text)[0].strip() or text
        hint = nearest(word if len(word.split()) < 3 else word.split()[0], [key.name for key in keys])
        raise BadEntry(text, f": there is no stat called {typed(word[:50])}. {hint}")
    key, rest = found[0], re.sub(_QUOTED, r"\1", found[1])
    sign = rest[:2].translate(_DASHES)
    if not removal and sign in ("+=", "-="):
        return key, "+=" if sign == "+=" else "-=", rest[2:].strip()
    return key, "no" if removal else "=", rest.lstrip(":= ")


def _put(things: list[Thing], new: Thing, what: str) -> None:
    for index, old in enumerate(things):
        if fold(old.name) == fold(new.name):
            things[index] = new
            return
    if len(things) >= MOST_OF_A_KIND:
        raise Refusal(f"A sheet holds {MOST_OF_A_KIND} {what}s at most.")
    things.append(new)
