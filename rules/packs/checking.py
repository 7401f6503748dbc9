"""Checking a pack as it comes in. Every fault is reported at once, with its place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from rules.campaign.random_tables import read_rows
from rules.errors import OverLimit, Refusal
from rules.game import AnyGame
from rules.names import fold
from rules.packs.homebrew import Homebrew, PackFile, load, merge, schema_of
from rules.packs.house_rules import read_values
from rules.packs.links import link_remarks
from rules.packs.schema import LONGEST_STATS, MOST_IN_A_SECTION, Amendable, Fault, Pack, twins
from rules.packs.toml import read_toml
from rules.packs.validation import entries_of, salvage
from rules.sheets.stats import BadEntry, entries
from rules.text import Text, Words, bold, counted, joined, scrubbed, some

MOST_PACKS = 50
MOST_BYTES_IN_ALL = 200_000

_MOST_FAULTS = 50
_UNNAMED = "This pack"


def check(text: str, game: AnyGame, beside: Sequence[PackFile] = ()) -> PackFile:
    """Return a pack for a table that has the packs `beside` it, or refuse it. It may use what those define."""
    data = read_toml(text)
    _require_system(data, game)
    pack, faults = salvage(schema_of(game), data)
    if pack is None:  # it lacks a name or a system, and the rest can be checked without
        pack, _ = salvage(schema_of(game), data | {"name": _UNNAMED, "system": game.KEY})
    assert pack
    others = merge(game, tuple(each for each in beside if fold(each.name) != fold(pack.name)))
    rules = Homebrew(game, (*others.packs, pack)).rules({})
    faults += [each for each in _faults(game, pack, rules) if not _follows_from(each, faults)]
    if faults:
        raise _refusal(list(dict.fromkeys([*faults, *_faults_set_aside(game, data, pack, rules)])))
    if not pack.contents():
        raise Refusal("That pack changes nothing. `/homebrew export` gives one to start from.")
    return PackFile(pack.name, game.KEY, text)


def reread(text: str, systems: Iterable[AnyGame]) -> PackFile:
    """Return a pack that a table has exported. Only its form is checked, since a pack that it used may have gone."""
    data = read_toml(text)
    game = next((each for each in systems if _is_for(str(data.get("system")), each)), None)
    if not game:
        raise Refusal("It names no `system` that I know.")
    pack, faults = salvage(schema_of(game), data)
    if faults or not pack:
        raise _refusal(faults)
    return PackFile(pack.name, game.KEY, text)


def with_pack(files: Sequence[PackFile], *new: PackFile) -> tuple[PackFile, ...]:
    """Return a table's packs with more, which replace their namesakes and come last."""
    names = {fold(each.name) for each in new}
    together = (*(each for each in files if fold(each.name) not in names), *new)
    require_room(together)
    return together


def require_room(files: Sequence[PackFile]) -> None:
    if len(files) > MOST_PACKS or sum(len(each.text.encode()) for each in files) > MOST_BYTES_IN_ALL:
        raise OverLimit(
            f"A table holds {MOST_PACKS} packs and {MOST_BYTES_IN_ALL // 1_000} KB of them at most. "
            "`/homebrew remove` makes room."
        )


def loose_ends(homebrew: Homebrew) -> list[Words]:
    """Return a line for each pack that uses something which no pack defines any longer."""
    rules = homebrew.rules({})
    firsts = ((pack, next(_faults(homebrew.game, pack, rules), None)) for pack in homebrew.packs)
    return [Text("{} lacks something now. {}", bold(pack.name), _line(fault)) for pack, fault in firsts if fault]


def remarks(game: AnyGame, files: tuple[PackFile, ...], settings: Mapping[str, Any]) -> list[Words]:
    """Return what is allowed in the last of a table's packs, but may not be what its author meant."""
    homebrew = merge(game, files)
    pack, rules = load(game, files[-1]), homebrew.rules(settings)
    assert pack
    values, _ = read_values(game.HouseRules, pack.house_rules)
    lines: list[Words] = list(_overridden(pack, homebrew.packs[:-1]))
    lines += [
        f"This table has set `{name}` itself, which comes before a pack's value. `/table set` changes it."
        for name, value in values.items()
        if settings.get(name, value) != value
    ]
    if isinstance(rules, Amendable):
        lines += rules.remarks(pack)
    for name, sheet in (*pack.monsters.items(), *pack.characters.items()):
        lines += [Text("{}: {}", bold(name), remark) for remark in _write(game, sheet.stats, rules)]
    return lines + list(link_remarks(pack.random_tables, homebrew.random_tables))


def _overridden(pack: Pack, earlier: Sequence[Pack]) -> Iterator[Words]:
    """Yield a line for each earlier pack whose entries this one changes."""
    in_force = {entry.place: (each.name, entry) for each in earlier for entry in each.entries()}
    names: dict[str, dict[Text, None]] = {}
    for entry in pack.entries():
        owner, old = in_force.get(entry.place, ("", entry))
        if old.value != entry.value:
            names.setdefault(owner, {})[bold(old.name)] = None
    for owner, lost in names.items():
        yield Text("It overrides {} from {}. Importing that pack again undoes this.", some([*lost]), bold(owner))


def _is_for(named: str, game: AnyGame) -> bool:
    return fold(named) in (fold(game.KEY), fold(game.TITLE))


def _require_system(data: Mapping[str, Any], game: AnyGame) -> None:
    named = data.get("system")
    if isinstance(named, str) and not _is_for(named, game):
        raise Refusal(
            'That pack is for {}, and this table plays {}. A pack for it says `system = "{}"`.',
            bold(named[:50] or "?"),
            game.TITLE,
            game.KEY,
        )


def _faults(game: AnyGame, pack: Pack, rules: BaseModel) -> Iterator[Fault]:
    if isinstance(rules, Amendable):
        yield from rules.faults(pack)
    yield from twins("stock", pack.stock)
    for name in pack.stock:
        yield from _ware_faults(game, name, rules)
    if pack.kits and not game.CREATION:
        yield Fault(("kits",), f"{game.IN_A_SENTENCE} has no guided creation. Put these under `characters`.")
    for section, sheets in {"monsters": pack.monsters, "characters": pack.characters, "kits": pack.kits}.items():
        yield from twins(section, sheets)
        for name, sheet in sheets.items():
            yield from _stats_faults(game, (section, name, "stats"), sheet.stats, rules)
    yield from twins("random_tables", pack.random_tables)
    for name, rows in pack.random_tables.items():
        try:
            read_rows(rows)
        except Refusal as refusal:
            yield Fault(("random_tables", name), Text(refusal))
    yield from read_values(game.HouseRules, pack.house_rules)[1]


def _faults_set_aside(game: AnyGame, data: Mapping[str, Any], pack: Pack, rules: BaseModel) -> Iterator[Fault]:
    """Yield the further faults of entries that one fault has kept out of the pack."""
    if isinstance(rules, Amendable):
        yield from rules.faults_as_written(data)
    for section, kept in {"monsters": pack.monsters, "characters": pack.characters}.items():
        for name, sheet in list(entries_of(data.get(section)).items())[:MOST_IN_A_SECTION]:
            stats = entries_of(sheet).get("stats")
            if name not in kept and isinstance(stats, str) and len(stats) <= LONGEST_STATS:
                yield from _stats_faults(game, (section, name, "stats"), scrubbed(stats), rules)


def _ware_faults(game: AnyGame, name: str, rules: BaseModel) -> Iterator[Fault]:
    ware, place = game.STATS.stock.at(rules).find(name), ("stock", name)
    assert ware
    if len(entries(name)) > 1:
        yield Fault(place, "A comma or a semicolon would part it from the rest of its name.")
    elif ware.kind == "armor" and not (game.STATS.stock.unarmored and fold(ware.stats).startswith("armor ")):
        yield Fault(place, "Armor's `stats` are the entries that wearing it writes, starting with the game's `armor`.")
    else:
        stats = ware.stats if ware.kind == "armor" else ware.entries(ware.lot)
        yield from _stats_faults(game, (*place, "stats"), stats, rules)


def _stats_faults(game: AnyGame, place: tuple[str, ...], stats: str, rules: BaseModel) -> Iterator[Fault]:
    try:
        _write(game, stats, rules)
    except Refusal as refusal:
        for each in refusal.faults if isinstance(refusal, BadEntry) else [refusal]:
            yield Fault(place, Text(each))


def _write(game: AnyGame, stats: str, rules: BaseModel) -> list[Words]:
    return game.STATS.write(game.Sheet(id=0, name=_UNNAMED), stats, rules, fresh=True)


def _follows_from(fault: Fault, earlier: Sequence[Fault]) -> bool:
    """Return whether a fault may be there only because something inside its place was set aside."""
    return any(each.place[: len(fault.place)] == fault.place for each in earlier)


def _refusal(faults: Sequence[Fault]) -> Refusal:
    lines: list[Words] = [f"Nothing is changed, since the pack has {counted(len(faults), 'fault')}:"]
    lines += map(_line, faults[:_MOST_FAULTS])
    if len(faults) > _MOST_FAULTS:
        lines.append(f"Those are the first {_MOST_FAULTS}.")
    return Refusal(joined(lines, "\n"))


def _line(fault: Fault) -> Words:
    return Text("{}: {}", bold(" → ".join(step[:64] for step in fault.place)), fault.why)
