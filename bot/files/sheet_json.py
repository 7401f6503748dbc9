"""The sheets of a JSON file."""

import re
from collections.abc import Iterator
from typing import Any

from bot.files.cells import NESTED
from bot.files.grids import check_length
from bot.files.headings import header_strength, is_for_gm, is_name, is_stat
from bot.files.rows import MOST_ENTRIES, Cell, Row
from rules.errors import OverLimit, Refusal
from rules.names import fold
from rules.sheets.stats import quoted
from rules.text import bold, some

FORMAT = 1

_NOTES = re.compile(r"#.*|(note|remark|comment|description)s?", re.DOTALL)


def json_rows(data: Any) -> Iterator[Row]:
    """Yield a row for each sheet."""
    sheets, shared = _unwrap(data)
    check_length(len(sheets))
    for number, sheet in enumerate(sheets, 1):
        if not isinstance(sheet, dict):
            yield Row(f"Sheet {number}", "key", [], 'it has to be an object, such as `{"name": "Ogre", "hp": 18}`.')
            continue
        inherited = {} if "system" in map(fold, sheet) else shared
        cells = [cell for key, value in (inherited | sheet).items() for cell in _cells(key, value)]
        if len(cells) > MOST_ENTRIES:
            raise OverLimit(f"Sheet {number} has more than {MOST_ENTRIES:,} entries.")
        yield Row(f"Sheet {number}", "key", cells)


def _unwrap(data: Any) -> tuple[list[Any], dict[str, Any]]:
    """Return the sheets of an exported file, a plain list or a single object, and the keys that they share."""
    if isinstance(data, list):
        return data, {}
    top = {fold(key): value for key, value in data.items()}
    if "combatants" in top and not {"table", "round", "format"}.isdisjoint(top):
        raise Refusal("That is a whole table, which `/gm import` reads. `/character export` gives sheets.")
    if top.pop("format", FORMAT) not in (FORMAT, str(FORMAT)):
        raise Refusal(f"That file's `format` has to be {FORMAT}. A higher one is from a newer version of Endround.")
    lists = [key for key, value in top.items() if _are_sheets(value)] if "sheets" not in top else []
    is_named = "name" in top or ("sheets" not in top and any(is_name(key) and isinstance(top[key], str) for key in top))
    if lists and not (is_named and any(is_stat(key) and key != "system" for key in top)):
        if lists[1:]:
            raise Refusal(
                "That JSON has several lists of sheets: {}. Give one.", some([bold(key[:100]) for key in lists])
            )
        return top[lists[0]], {key: value for key, value in top.items() if key == "system"}
    if is_named:
        return [{key: value for key, value in data.items() if fold(key) != "format"}], {}
    sheets = top.pop("sheets", None)
    if not isinstance(sheets, list):
        raise Refusal("That JSON needs a list of sheets, as under `sheets`, or a `name` if it is a single sheet.")
    if stray := [key for key in top if key != "system" and not _NOTES.fullmatch(key)]:
        raise Refusal("Only `format` and `system` go beside `sheets`, not {}.", bold(stray[0][:100]))
    return sheets, top


def _are_sheets(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) and header_strength(list(each)) for each in value)


def _cells(key: str, value: Any) -> Iterator[Cell]:
    """Yield a key's cells. Among notes or stats, a key for the GM is a heading of its own."""
    if isinstance(value, dict) and fold(key) in ("note", "notes", "stats"):
        yield from (Cell(label, text) for label in filter(is_for_gm, value) for text in _texts(label, value[label]))
        value = {label: each for label, each in value.items() if not is_for_gm(label)}
    yield from (Cell(key, text) for text in _texts(key, value))


def _texts(key: str, value: Any) -> list[str]:
    """Return a value as cells. An object's keys are part of the text, so `{"fire": 2}` is `fire 2`."""
    several = value if isinstance(value, list) else [value]
    pairs = value.items() if isinstance(value, dict) else [("", each) for each in several]
    texts = []
    for label, each in pairs:
        if isinstance(each, dict | list):
            return [NESTED]
        if label and fold(key) in ("note", "notes"):
            texts.append(f"{label}: {quoted(str(each))}")
        elif each is not None:
            texts.append(f"{label} {('yes' if each else 'no') if isinstance(each, bool) else each}".strip())
    return list(filter(None, texts))
