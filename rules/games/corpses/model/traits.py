"""The stats keys `resist`, `immune` and `vulnerable`."""

from collections.abc import Collection

from rules.errors import OverLimit, Refusal, UnknownName
from rules.games.corpses.homebrew.definitions import read_condition_name
from rules.games.corpses.homebrew.vocabulary import Vocabulary
from rules.games.corpses.homebrew.wound_table import WOUNDS
from rules.games.corpses.model.sheet import Sheet
from rules.names import fold, pick_name
from rules.sheets.stats import MOST_OF_A_KIND, Entry, Writing
from rules.sheets.traits import Trait, names_in, trait_keys


def _write(trait: Trait, sheet: Sheet, entry: Entry) -> None:
    (_remove if entry.verb == "no" else _add)(sheet, trait, entry)


def _lists_more(trait: Trait, text: str, writing: Writing) -> bool:
    known = Vocabulary.in_use(writing)
    names = [*known.types, *(known.conditions if trait == "immune" else ())]
    listed = names_in(text, names)
    return bool(listed) and all(name in names for name in listed)


def _is_built_in_type(text: str) -> bool:
    return fold(text).removeprefix("and ") in WOUNDS


def _add(sheet: Sheet, trait: Trait, entry: Entry) -> None:
    known = Vocabulary.of(entry)
    types, conditions = _read(entry.value, known.types, known.conditions if trait == "immune" else (), "damage type")
    if not (types or conditions):
        raise Refusal("It needs a damage type.")
    if conditions and trait != "immune":
        raise Refusal("Only `immune` can name a condition.")
    sheet.traits |= dict.fromkeys(types, trait)
    sheet.immunities = list(dict.fromkeys([*sheet.immunities, *conditions]))
    if len(sheet.immunities) > MOST_OF_A_KIND:
        raise OverLimit(f"A sheet is immune to {MOST_OF_A_KIND} conditions at most.")


def _remove(sheet: Sheet, trait: Trait, entry: Entry) -> None:
    held_types = [type_ for type_, each in sheet.traits.items() if each == trait]
    held_conditions = sheet.immunities if trait == "immune" else []
    types, conditions = _read(entry.value, held_types, held_conditions, f"`{trait}`")
    if not (types or conditions):
        types, conditions = held_types, held_conditions
    sheet.traits = {type_: each for type_, each in sheet.traits.items() if type_ not in types}
    sheet.immunities = [name for name in sheet.immunities if name not in conditions]


def _read(text: str, types: Collection[str], conditions: Collection[str], what: str) -> tuple[list[str], list[str]]:
    """Return the types and the conditions that a list names. A type comes before a condition that starts alike."""
    first, _, rest = fold(text).partition(" ")
    if first == "condition" and rest:  # as a sheet spells it, so it needs no pack
        names = names_in(rest, conditions)
        return [], names if names and all(name in conditions for name in names) else [read_condition_name(rest)]
    found: tuple[list[str], list[str]] = [], []
    for name in names_in(text, conditions):
        if name in types or (name not in conditions and any(each.startswith(name) for each in types)):
            found[0].append(pick_name(name, types, what))
            continue
        try:
            found[1].append(pick_name(name, conditions, "condition"))
        except UnknownName:
            pick_name(name, [*types, *conditions], what)  # refuses, with the nearest of both
    return found


TRAIT_KEYS = trait_keys(_write, _lists_more, continues=_is_built_in_type)
