"""One wound row or one condition as a pack of its own, from the boxes of a form."""

from rules.games.corpses.homebrew.book import Book
from rules.games.corpses.homebrew.definitions import read_condition, read_condition_name, read_type_name
from rules.names import fold
from rules.packs.toml import write_keys, write_value
from rules.sheets.stats import read_number


def wound_pack(type_: str, start: str, name: str, effects: str, text: str, book: Book) -> str:
    """Write a row. One that was renamed keeps its id, for which the form has no box."""
    type_, severity = read_type_name(type_), read_number(start)
    id_ = next((each.given_id for each in book.wounds.get(type_, ()) if fold(each.name) == fold(name)), "")
    row = {"from": severity, "name": name, "id": id_, "text": text, "effects": effects}
    heading = f"[[wounds.{write_value(type_)}]]"
    return _pack(f"{type_[:40].capitalize()} wound {severity}", heading, {k: v for k, v in row.items() if v != ""})


def condition_pack(name: str, clauses: str, text: str, book: Book) -> str:
    """Write a condition whole. Where it replaces one, the keys that it lacks are cleared and not kept."""
    name = read_condition_name(name)
    condition = read_condition(clauses)
    keys = condition.model_dump(exclude_defaults=name not in book.conditions) | ({"text": text} if text else {})
    return _pack(f"Condition {name[:50]}", f"[conditions.{write_value(name)}]", keys)


def _pack(name: str, heading: str, keys: dict[str, object]) -> str:
    return f"{write_keys({'name': name, 'system': 'corpses'})}\n{heading}\n{write_keys(keys)}"
