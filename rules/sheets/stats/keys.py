"""The keys of a stats line, and the kinds that every game has: numbers, flags and lists of things."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

from rules.data import data, limited
from rules.errors import OverLimit, Refusal
from rules.names import fold, pick, pick_whole, tidy
from rules.sheets.stats.entry import MOST, Adjustment, Entry, Writing
from rules.sheets.stats.natural import continues_weapon, read_any_weapon
from rules.text import bold

MOST_OF_A_KIND = 100
USES = re.compile(r" uses (?:([1-9]\d{0,2}) )?(\D.*?)(?= on (?:hit|cast|use)\b|$)", re.IGNORECASE)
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


@data
class Use:
    """What one attack or casting takes from a counter."""

    counter: str
    amount: int = limited(1, ge=1, le=MOST)

    def __str__(self) -> str:
        return f"uses {self.amount} {self.counter}" if self.amount > 1 else f"uses {self.counter}"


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
    is_secret: bool = False
    """Its text is never shown to the table, so there must be no doubt where it ends."""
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


def list_key(spellings: str, field: str, example: str, read: Callable[[Entry], Any], **more: Any) -> Key[Any]:
    """Return a key for named things. A new one replaces its namesake, and `no weapon Sword` removes one.

    `item Potion -= 1` adjusts a thing that has a `count`.
    """
    what = spellings.partition("|")[0]
    if what == "weapon":
        read = partial(read_any_weapon, read=read)
        more["continues"] = partial(continues_weapon, describes=more.get("continues"))

    def write(sheet: object, entry: Entry) -> None:
        things = getattr(sheet, field)
        if adjusted := entry.adjustment():
            _adjust(things, adjusted, what)
        elif entry.verb == "=":
            uses = USES.search(entry.value) if what in ("weapon", "spell") else None
            thing = read(replace(entry, value=USES.sub("", entry.value, count=1)) if uses else entry)
            _put(things, thing, what)
            if isinstance(sheet, Labelled):
                sheet.uses.pop(f"{what} {thing.name}", None)
                if uses:
                    sheet.uses[f"{what} {thing.name}"] = Use(counter=tidy(uses[2]), amount=int(uses[1] or 1))
        elif entry.verb != "no":
            raise Refusal(f"Write the {what} out again to change it, or `no {what} NAME` to remove it.")
        elif entry.value:
            things.remove(pick_whole(entry.value, {thing.name: thing for thing in things}, what))
        else:
            things.clear()

    return Key(spellings, example, write, **more)


def find(text: str, things: Iterable[Thing], what: str) -> Thing:
    return pick(text, {thing.name: thing for thing in things}, what)


def _adjust(things: list[Any], adjusted: Adjustment, what: str) -> None:
    thing = find(adjusted.name, things, what)
    if not isinstance(count := getattr(thing, "count", None), int):
        raise Refusal("{} has no count to adjust. Write the {} out again to change it.", bold(thing.name), what)
    if count := adjusted.by.number(count):
        thing.count = count
    else:
        things.remove(thing)


def _put(things: list[Thing], new: Thing, what: str) -> None:
    for index, old in enumerate(things):
        if fold(old.name) == fold(new.name):
            things[index] = new
            return
    if len(things) >= MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} {what}s at most.")
    things.append(new)
