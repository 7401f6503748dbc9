"""Filling a table from a typed list of names, such as `Pim, Elf (hp 9) vs Troll, Goblin x3`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.items import take_count
from rules.scene import FOES, PARTY
from rules.stats import entries

_VERSUS = re.compile(r"(?<!\S)(?:vs\.?|versus)(?!\S)", re.IGNORECASE)
_WITH_STATS = re.compile(r"(.+?) ?\(([^()]*\d[^()]*)\)(.*)")


class Listed(NamedTuple):
    name: str
    stats: str | None
    copies: int
    side: str | None


def read(text: str) -> Iterator[Listed]:
    """Yield each name with what the list says of it. Those before a `vs` are the party, and those after it the foes."""
    halves = _VERSUS.split(text, maxsplit=1)
    sides = [PARTY, FOES] if len(halves) > 1 else [None]
    for half, side in zip(halves, sides, strict=True):
        for entry in entries(half):
            with_stats = _WITH_STATS.fullmatch(entry)
            name, count = take_count(with_stats[1] + with_stats[3] if with_stats else entry)
            yield Listed(name, with_stats[2] if with_stats else None, count, side)
