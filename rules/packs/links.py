"""Random tables that roll others, where that can't work out."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from rules.campaign.random_tables import DEEPEST, Link, RandomTable, read_rows
from rules.errors import Refusal
from rules.names import fold
from rules.text import Text, Words, bold, some


def link_remarks(names: Iterable[str], texts: Mapping[str, str]) -> Iterator[Words]:
    """Yield remarks on the tables of these names. They are no faults, since a GM's own tables can mend them."""
    tables: dict[str, RandomTable] = {}
    for name, text in texts.items():
        with suppress(Refusal):  # in a pack that came with an exported table
            tables[fold(name)] = read_rows(text)
    endless = _endless(tables)
    for name in names:
        if missing := [bold(link) for link in tables[fold(name)].links if fold(link) not in tables]:
            yield Text("{} rolls {}, which no pack here has. Add it, or `/random save` it.", bold(name), some(missing))
        if fold(name) in endless:
            yield Text(
                "{} can never be rolled: each of its rows goes on past {} tables, or in a circle.", bold(name), DEEPEST
            )


def _endless(tables: Mapping[str, RandomTable]) -> set[str]:
    """Return the tables on which no roll ends in time. One row that rolls its own table again is fine."""
    endless = set(tables)
    for _ in range(DEEPEST):
        endless = {name for name in endless if all(_rolls_any(row.parts, endless) for row in tables[name].rows)}
    return endless


def _rolls_any(parts: Iterable[object], names: set[str]) -> bool:
    return any(isinstance(part, Link) and fold(part.name) in names for part in parts)
