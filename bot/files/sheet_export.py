"""Sheets as JSON or CSV files that an import reads back."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from bot.files import MOST_BYTES, cells, write_json
from bot.files.reading import MOST_ROWS
from bot.files.rows import Filed
from bot.files.sheet_json import FORMAT
from bot.files.spreadsheet import write_csv
from rules.errors import Refusal
from rules.sheets.combatant import PARTY

Format = Literal["json", "csv"]
Value = str | int | bool | list[str]


def write(sheets: Sequence[Filed], format_: Format) -> bytes:
    rows = [_values(each) for each in sheets]
    if format_ == "json":
        return write_json({"format": FORMAT, "sheets": rows})
    order = ["name", "system", "side", *(key.name for each in sheets for key in each.game.STATS.keys), "stats"]
    header = [heading for heading in dict.fromkeys(order) if any(heading in row for row in rows)]
    return write_csv(header, [{heading: _cell(value) for heading, value in row.items()} for row in rows])


def write_files(stem: str, sheets: Sequence[Filed], format_: Format) -> list[tuple[str, bytes]]:
    """Return the name and contents of one file, or of several if one would be too much to import."""
    parts = _parts(sheets, format_)
    if len(parts) == 1:
        return [(f"{stem}.{format_}", parts[0])]
    return [(f"{stem}-{number}.{format_}", data) for number, data in enumerate(parts, 1)]


def _parts(sheets: Sequence[Filed], format_: Format) -> list[bytes]:
    data = write(sheets, format_)
    if len(sheets) <= 1 or (len(data) <= MOST_BYTES and len(sheets) <= MOST_ROWS):
        return [data]
    half = len(sheets) // 2
    return _parts(sheets[:half], format_) + _parts(sheets[half:], format_)


def _values(filed: Filed) -> dict[str, Value]:
    sheet = filed.sheet
    values: dict[str, Any] = {"name": sheet.real_name or sheet.name, "system": filed.game.KEY}
    if sheet.side != PARTY:
        values["side"] = sheet.side
    lists: dict[str, list[str]] = {}
    for key, name, value in _stats(filed):
        if key == "secret":
            values[key] = sheet.secret
        elif name:
            values[key] = lists.setdefault(key, [])
            lists[key].append(f"{name} {value}".strip())
        else:
            values[key] = int(value) if re.fullmatch(r"[+-]?\d+", value) else value or True
    for key, things in lists.items():
        if not all(_reads_back(filed, key, thing) for thing in things):
            del values[key]
            values.setdefault("stats", []).extend(f"{key}: {thing}" for thing in things)
    return values


def _reads_back(filed: Filed, key: str, thing: str) -> bool:
    """Say whether a thing is itself in its own column. A spell that is called `No` is not."""
    try:
        return not cells.names_nothing(key, thing) and cells.values(filed.game.KEY, key, thing) == [thing]
    except Refusal:
        return False


def _stats(filed: Filed) -> Iterator[tuple[str, str, str]]:
    """Yield each entry of a sheet as its key, the thing that it names if any, and its value."""
    keys = sorted((key.name for key in filed.game.STATS.keys), key=len, reverse=True)
    for label, value in filed.sheet.as_written().items():
        key = next(key for key in keys if f"{label} ".startswith(f"{key} "))
        yield key, label[len(key) :].strip(), value


def _cell(value: Value) -> str | int:
    return "; ".join(value) if isinstance(value, list) else "yes" if value is True else value
