"""Reading a typed list of names, such as `Pim, Elf (hp 9) vs Troll, Goblin x3`."""

import re
from typing import NamedTuple

from rules.names import fold
from rules.sheets.combatant import FOES, PARTY
from rules.sheets.gear import take_count
from rules.sheets.stats import entries

_VERSUS = re.compile(r"(?<!\S)(?:vs\.?|versus)(?!\S)", re.IGNORECASE)
_WITH_STATS = re.compile(r"(?P<name>.+?) ?(?:\((?P<stats>[^()]*\d[^()]*)\)|(?P<hp>\bhp ?\d+))(?P<count>.*)", re.I)
_COUNT_FIRST = re.compile(r"([1-9]\d?) ?[x×]? (\D.*)")
_NUMBER_LAST = re.compile(r"(.+) (\d{1,3})")


class Listed(NamedTuple):
    name: str
    stats: str | None
    copies: int
    side: str | None


def read(text: str) -> list[Listed]:
    """Return each name with what the list says of it. Those before a `vs` are the party, and the rest the foes."""
    halves = _VERSUS.split(text, maxsplit=1)
    sides = [PARTY, FOES] if len(halves) > 1 else [None]
    listed = [_entry(name, side) for half, side in zip(halves, sides, strict=True) for name in _names(half)]
    return _with_initiatives(listed)


def _names(text: str) -> list[str]:
    """Split at commas and at a last `and`, but not before an epithet, as in `Grik, the Bold`."""
    names: list[str] = []
    for entry in entries(text):
        if names and entry.startswith("the "):
            names[-1] += f", {entry}"
        else:
            names.append(entry)
    if len(names) > 1:
        names[-1:] = filter(None, re.split(r"(?:^| )(?:and|&) (?![^(]*\))", names[-1], maxsplit=1))
    return names


def _entry(text: str, side: str | None) -> Listed:
    stats = None
    if found := _WITH_STATS.fullmatch(text):
        text, stats = found["name"] + found["count"], found["stats"] or found["hp"]
    name, copies = take_count(text)
    if first := _COUNT_FIRST.fullmatch(name):
        name, copies = first[2], int(first[1])
    return Listed(name, f"initiative {stats}" if stats and stats.isdecimal() else stats, copies, side)


def _with_initiatives(listed: list[Listed]) -> list[Listed]:
    """Read `Al 15, Bea 12, Orc` as giving two initiatives, and `Orc 1, Orc 2` or `Guard 1, Captain` as names."""
    numbered = {each: found for each in listed if (found := _NUMBER_LAST.fullmatch(each.name))}
    names = [fold(numbered[each][1] if each in numbered else each.name) for each in listed]
    if len(numbered) < 2 or len(set(names)) < len(names):
        return listed
    return [
        each._replace(name=found[1], stats=", ".join(filter(None, [f"initiative {found[2]}", each.stats])))
        if (found := numbered.get(each))
        else each
        for each in listed
    ]
