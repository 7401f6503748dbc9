"""The `homebrew` entries of a stats line, which let a sheet be read at a table that lacks its packs."""

from collections.abc import Iterable, Sequence

from rules.games.corpses.homebrew.definitions import (
    Definitions,
    read_condition,
    read_condition_name,
    read_type_name,
    read_wound_name,
)
from rules.games.corpses.homebrew.effects import Effects, types_in
from rules.games.corpses.homebrew.vocabulary import Vocabulary
from rules.games.corpses.homebrew.wound_table import ROWS, WOUNDS
from rules.games.corpses.model.gear import Spell, Weapon
from rules.games.corpses.model.wound import Wound
from rules.names import fold, pick_name
from rules.sheets.stats import Entry, quoted


def own_types(traits: Iterable[str], arms: Iterable[Weapon | Spell], effects: Iterable[Effects]) -> list[str]:
    """Return the damage types in these that are not built in."""
    types = [*traits, *(each.type for each in arms), *(type_ for each in effects for type_ in types_in(each))]
    return sorted({type_ for type_ in types if type_ and type_ not in WOUNDS})


def declared(types: Sequence[str], wounds: Sequence[Wound], definitions: Definitions) -> dict[str, str]:
    """Return the entries for what a sheet has from packs."""
    stats = {f"homebrew type {type_}": "" for type_ in types}
    stats |= {f"homebrew wound {wound.name}": "" for wound in wounds if wound.name not in ROWS}
    for name, condition in sorted(definitions.items()):
        clauses = [*condition.clauses(), *([f"text {condition.text}"] if condition.text else [])]
        stats[f"homebrew condition {name}"] = quoted(f"as {'; '.join(clauses)}")
    return stats


def declare(sheet: object, entry: Entry) -> None:
    """Declare a damage type, wound or condition for the keys that are written late. Only those in use are kept."""
    known, (kind, _, rest) = Vocabulary.of(entry), entry.value.partition(" ")
    kind = pick_name(kind, ("type", "wound", "condition"), "kind of homebrew")
    if kind == "type":
        known.own_types.append(read_type_name(rest))
    elif kind == "wound":
        known.own_wounds.append(read_wound_name(rest))
    elif entry.verb == "no":
        known.own_conditions.pop(fold(rest), None)
    else:
        name, _, clauses = rest.partition(" as ")
        known.own_conditions[read_condition_name(name)] = read_condition(clauses)
