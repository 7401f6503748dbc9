"""The forms that write one wound row or one condition: what they open with, and the pack that they make."""

from collections.abc import Mapping, Sequence

from bot.render.controls import key
from bot.session.context import Context
from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.games.corpses.homebrew.book import BUILT_IN, Book
from rules.games.corpses.homebrew.definitions import Row, read_type_name
from rules.games.corpses.homebrew.small_packs import condition_pack, wound_pack
from rules.games.corpses.model.house_rules import HouseRules
from rules.names import completed, fold
from rules.sheets.stats import read_number
from rules.text import bold, typed

TEXT_DROPPED = "Its old text told of the old rules, so players now read the new ones. Open the form again to word it."


def wound_to_edit(context: Context, type_: str | None, severity: int | None) -> dict[str, str]:
    """Return the boxes of the row that has this severity now, or else of a new one."""
    rules = _rules(context)
    type_ = completed(fold(type_ or ""), rules.wounds)
    if type_ not in rules.wounds or severity is None:
        return {"type": type_, "from": f"{severity or 0}"}
    return {"type": type_} | _boxes_of(rules.row_for(type_, severity))


def condition_to_edit(context: Context, name: str | None) -> dict[str, str]:
    name = fold(name or "")
    if condition := _rules(context).book.conditions.get(name):
        return {"name": name, "rules": "\n".join(condition.clauses()), "text": condition.text}
    return {"name": name}


def seen(boxes: Mapping[str, str]) -> tuple[str, str]:
    """Return short keys for a form's rules and its text. Its id carries those that it opened with."""
    rules = boxes.get("rules") or boxes.get("effects", "")
    return key(fold(rules)), key(fold(boxes.get("text", "")))


def is_text_stale(boxes: Mapping[str, str], opened_with: Sequence[str]) -> bool:
    """Return whether the rules were changed, and the text that told of the old ones was left in its box."""
    rules, text = seen(boxes)
    return bool(boxes["text"] and opened_with) and rules != opened_with[0] and text == opened_with[-1]


def as_pack(context: Context, form: str, boxes: Mapping[str, str], opened_with: Sequence[str]) -> str:
    book = _rules(context).book
    if form == "wound":
        _require_free_place(book, boxes, opened_with)
        return wound_pack(boxes["type"], boxes["from"], boxes["name"], boxes["effects"], boxes["text"], book)
    return condition_pack(boxes["name"], boxes["rules"], boxes["text"], book)


def _require_free_place(book: Book, boxes: Mapping[str, str], opened_with: Sequence[str]) -> None:
    """Refuse a new wound that starts where another homebrew one does, since it would take that one's place."""
    type_, start = read_type_name(boxes["type"]), read_number(boxes["from"])
    for row in book.wounds.get(type_, ()):
        is_homebrew = not row.is_last and row not in BUILT_IN.wounds.get(type_, ())
        is_edited = fold(boxes["name"]) in row.names or tuple(opened_with) == seen(_boxes_of(row))
        if row.start == start and is_homebrew and not is_edited:
            raise Refusal(
                "{} is already the {} wound from {}. Start the new one from another number. "
                "To change {}, give `/homebrew wound` its `type` and `severity`.",
                bold(row.name),
                typed(type_),
                start,
                bold(row.name),
            )


def _boxes_of(row: Row) -> dict[str, str]:
    return {"from": f"{row.start}", "name": row.name, "effects": row.effects, "text": row.given_text}


def _rules(context: Context) -> HouseRules:
    context.require_gm()
    context.require_game(CORPSES)
    rules = context.table.rules
    assert isinstance(rules, HouseRules)
    return rules
