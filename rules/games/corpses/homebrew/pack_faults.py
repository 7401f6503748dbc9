"""What can be wrong with a pack's wounds and conditions, though each key fits its schema."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.games.corpses.homebrew.book import BUILT_IN, Book, CorpsesPack
from rules.games.corpses.homebrew.definitions import EFFECT_KEYS, Condition, Row
from rules.games.corpses.homebrew.effect_reader import legible_in, parse_effects
from rules.names import fold
from rules.packs.schema import Fault, twins
from rules.packs.validation import Path, entries_of, place_of
from rules.text import Text, Words, bold, scrubbed, typed

_Owners = dict[str, dict[str, Row]]


def faults(pack: CorpsesPack, book: Book) -> Iterator[Fault]:
    """Yield the faults of a pack, given the book as it has amended it."""
    yield from twins("conditions", pack.conditions)
    for name, condition in pack.conditions.items():
        for key, effects in condition.effects().items():
            yield from (Fault(("conditions", name, key), why) for why in book.unknown_in(effects))
        if fold(name) == "disarmed" and condition.down:
            yield Fault(("conditions", name, "down"), "Someone who is `down` could never pick their weapon up.")
        yield from (Fault(("conditions", name), why) for why in _contradictions(book.conditions[fold(name)]))
    yield from twins("stunts", pack.stunts)
    for name, stunt in pack.stunts.items():
        yield from (Fault(("stunts", name, "effects"), why) for why in book.unknown_in(parse_effects(stunt.effects)))
    yield from twins("wounds", pack.wounds)
    owners = _owners(book)
    for type_, rows in pack.wounds.items():
        yield from (Fault(("wounds", type_), why) for why in _gaps(rows, book.wounds[fold(type_)]))
        for row in rows:
            unknown = book.unknown_in(parse_effects(row.effects))
            yield from (Fault(("wounds", type_, row.name, "effects"), why) for why in unknown)
            yield from (Fault(("wounds", type_, row.name), why) for why in _namesakes(row, fold(type_), owners))


def unknown_names(data: Mapping[str, Any], book: Book) -> Iterator[Fault]:
    """Yield the unknown conditions and types in a file's effects, whatever else is wrong around them."""
    for path, text in _effects_as_written(data):
        if isinstance(text, str):
            unknown = book.unknown_in(legible_in(scrubbed(text)))
            yield from (Fault(place_of(data, path), why) for why in unknown)


def _effects_as_written(data: Mapping[str, Any]) -> Iterator[tuple[Path, object]]:
    for name, condition in entries_of(data.get("conditions")).items():
        for key in EFFECT_KEYS:
            yield ("conditions", name, key), entries_of(condition).get(key)
    for name, stunt in entries_of(data.get("stunts")).items():
        yield ("stunts", name, "effects"), entries_of(stunt).get("effects")
    for type_, rows in entries_of(data.get("wounds")).items():
        for index, row in enumerate(rows if isinstance(rows, list) else ()):
            yield ("wounds", type_, index, "effects"), entries_of(row).get("effects")


def _owners(book: Book) -> _Owners:
    """Index the rows by name and id. Sheets may still hold a built-in one that a pack has replaced."""
    owners: _Owners = {}
    for type_, rows in (*BUILT_IN.wounds.items(), *book.wounds.items()):
        for row in rows:
            for name in row.names:
                owners.setdefault(name, {})[type_] = row
    return owners


def _namesakes(row: Row, type_: str, owners: _Owners) -> Iterator[Words]:
    """Yield a fault for a row that sheets could not tell from another type's. They hold no row of death."""
    others = {other: each for name in sorted(row.names) for other, each in owners.get(name, {}).items()}
    for other, each in others.items():
        if other != type_ and not (row.is_last and each.is_last and row.name == each.name):
            yield Text(
                "The {} wound {} has that name or `id` already. Give this row its own.", typed(other), bold(each.name)
            )


def _contradictions(condition: Condition) -> Iterator[str]:
    if bool(condition.save) != bool(condition.save_to):
        yield '`save` and `save_to` go together, as in `save = "str"` and `save_to = ["attack"]`.'
    if (condition.recover_save or condition.after_recovering) and not condition.recover:
        yield 'It needs `recover` too, the words on its button, as in `recover = "Break free"`.'
    if condition.down and (condition.each_turn or condition.recover):
        yield (
            "Someone who is `down` has no turns, so `each_turn` and `recover` would never come. "
            "Use `forbids` instead, or give the condition `for 2 rounds`."
        )


def _gaps(written: Sequence[Row], merged: Sequence[Row]) -> Iterator[str]:
    if merged[0].start != 0:
        yield "A damage type needs a row with `from = 0`."
    for start, count in Counter(row.start for row in written).items():
        if count > 1:
            yield f"{count} rows have `from = {start}`. Give each its own."
    if len({row.start for row in written if row.is_last}) > 1:
        yield "It has several rows of death. Keep one; `death_at` says where it starts."
    if len({name for row in merged for name in row.names}) < sum(len(row.names) for row in merged):
        yield "Two of its rows have the same name or `id`."
