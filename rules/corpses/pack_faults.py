"""What can be wrong with a pack's wounds and conditions, though each key fits its schema."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.corpses.book import Book, CorpsesPack
from rules.corpses.definitions import Condition, Row
from rules.corpses.effect_reader import parse_effects
from rules.names import fold
from rules.packs.schema import Fault, twins


def faults(pack: CorpsesPack, book: Book) -> Iterator[Fault]:
    """Yield the faults of a pack, given the book as it has amended it."""
    yield from twins("conditions", pack.conditions)
    for name, condition in pack.conditions.items():
        for key, effects in condition.effects().items():
            yield from (Fault(("conditions", name, key), why) for why in book.unknown_in(effects))
        if fold(name) == "disarmed" and condition.down:
            yield Fault(("conditions", name, "down"), "Someone who is `down` could never pick their weapon up.")
        yield from (Fault(("conditions", name), why) for why in _contradictions(book.conditions[fold(name)]))
    yield from twins("wounds", pack.wounds)
    for type_, rows in pack.wounds.items():
        yield from (Fault(("wounds", type_), why) for why in _gaps(rows, book.wounds[fold(type_)]))
        for row in rows:
            unknown = book.unknown_in(parse_effects(row.effects))
            yield from (Fault(("wounds", type_, row.name, "effects"), why) for why in unknown)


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
        yield "A new damage type needs a row with `from = 0`."
    for start, count in Counter(row.start for row in written).items():
        if count > 1:
            yield f"{count} rows have `from = {start}`. Give each its own."
    if len({row.start for row in written if row.is_last}) > 1:
        yield "It has several rows of death. Keep one; `death_at` says where it starts."
    if len({fold(row.name) for row in merged}) < len(merged):
        yield "Two of its rows have the same name."
