"""The stats keys `resist`, `immune` and `vulnerable`."""

from collections.abc import Collection

from rules.errors import OverLimit, Refusal, UnknownName
from rules.games.corpses.homebrew.definitions import read_condition_name
from rules.games.corpses.homebrew.vocabulary import Vocabulary
from rules.games.corpses.homebrew.wound_table import WOUNDS
from rules.games.corpses.model.sheet import Sheet, Trait
from rules.names import fold, pick_name
from rules.sheets.stats import MOST_OF_A_KIND, Entry, Key, Writing

_FILLERS = ("to", "and", "damage", "condition")
_MOST_WORDS = 32
"""In a name of 64 characters."""


def trait_key(trait: Trait, spellings: str, example: str) -> Key[Sheet]:
    def write(sheet: Sheet, entry: Entry) -> None:
        (_remove if entry.verb == "no" else _add)(sheet, trait, entry)

    def continues_here(text: str, writing: Writing) -> bool:
        known = Vocabulary.in_use(writing)
        names = [*known.types, *(known.conditions if trait == "immune" else ())]
        listed = _names_in(text, names)
        return bool(listed) and all(name in names for name in listed)

    return Key(spellings, example, write, late=True, continues=_is_built_in_type, continues_here=continues_here)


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
        names = _names_in(rest, conditions)
        return [], names if names and all(name in conditions for name in names) else [read_condition_name(rest)]
    found: tuple[list[str], list[str]] = [], []
    for name in _names_in(text, conditions):
        if name in types or (name not in conditions and any(each.startswith(name) for each in types)):
            found[0].append(pick_name(name, types, what))
            continue
        try:
            found[1].append(pick_name(name, conditions, "condition"))
        except UnknownName:
            pick_name(name, [*types, *conditions], what)  # refuses, with the nearest of both
    return found


def _names_in(text: str, known: Collection[str]) -> list[str]:
    """Split a list into single words, and the known names that have several."""
    words, names = fold(text).split(), []
    while words:
        lengths = range(min(len(words), _MOST_WORDS), 0, -1)
        length = next((each for each in lengths if " ".join(words[:each]) in known), 1)
        name, words = " ".join(words[:length]), words[length:]
        if name in known or name not in _FILLERS:
            names.append(name)
    return names
