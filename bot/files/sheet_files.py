"""Sheets as JSON or CSV files, and back. In both, a sheet is a row of cells, each under a key of the stats line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

from bot.files import read_json, write_json
from bot.files.spreadsheet import Cells, has_header, read_csv, write_csv
from bot.table.systems import SYSTEMS
from rules.errors import Refusal
from rules.marks import bold, typed
from rules.names import fold, nearest, pick, tidy
from rules.scene import PARTY, Combatant, side_name
from rules.stats import BadEntry, entries, match_key
from rules.system import AnySystem

FORMAT = 1
MOST_ROWS = 500
MOST_ENTRIES = 1_000

Format = Literal["json", "csv"]
Value = str | int | bool | list[str]

_OWN_COLUMNS = ("name", "system", "side", "stats")
_BLANK = ("", "-", "–", "—", "n/a", "none")
_TOTAL = re.compile(r"(grand |sub ?)?totals?:?|sum", re.IGNORECASE)
_NOTES = re.compile(r"#.*|(note|remark|comment|description)s?", re.IGNORECASE | re.DOTALL)
_JSON = re.compile(r'\s*+(```(json)?\s|//.*\n)?\s*+(\{|\[\s*[\[\]{"\d])')
_SYSTEM_NAMES = SYSTEMS | {system.TITLE: system for system in SYSTEMS.values()}


@dataclass(frozen=True)
class Filed:
    """A sheet on its way into or out of a file."""

    system: AnySystem
    sheet: Combatant
    place: str = ""
    """Where the file has it, such as "Row 3"."""


def read(text: str, system: AnySystem) -> list[Filed]:
    """Return every sheet in a file, or refuse it and say where. Those that name no system are for `system`."""
    rows = list(islice(_rows(text), MOST_ROWS + 1))
    if not rows:
        raise Refusal("That file has no sheets in it.")
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A file can hold {MOST_ROWS} sheets at most. Split it in two.")
    found: dict[tuple[str, str], Filed] = {}
    for row in rows:
        filed = row.read(system)
        first = found.setdefault((filed.system.KEY, fold(filed.sheet.name)), filed)
        if first is not filed:
            raise Refusal(f"{row.at('name')}: {filed.sheet} is also the name in {first.place.lower()}.")
    return list(found.values())


def write(sheets: Sequence[Filed], format_: Format) -> bytes:
    rows = [_values(each) for each in sheets]
    if format_ == "json":
        return write_json({"format": FORMAT, "sheets": rows})
    order = ["name", "system", "side", *(key.name for each in sheets for key in each.system.STATS)]
    header = [title for title in dict.fromkeys(order) if any(title in row for row in rows)]
    return write_csv(header, [{title: _cell(value) for title, value in row.items()} for row in rows])


@dataclass(frozen=True)
class _Row:
    place: str
    noun: Literal["column", "key"]
    cells: Cells

    def at(self, title: str) -> str:
        return f"{self.place}, {self.noun} {bold(title[:100])}"

    def read(self, system: AnySystem) -> Filed:
        with self._blaming("system"):
            system = pick(text, _SYSTEM_NAMES, "system") if (text := self._only("system")) else system
        with self._blaming("name"):
            sheet = system.Sheet(id=0, name=tidy(self._only("name")))
        with self._blaming("side"):
            sheet.side = side_name(self._only("side") or PARTY)
        if self.noun == "column" and _TOTAL.fullmatch(sheet.name) and not self._only("system"):
            raise Refusal(f"{self.place} looks like a row of totals. Take it out, or give that sheet another name.")
        self._write(system, sheet)
        return Filed(system, sheet, self.place)

    def _only(self, title: str) -> str:
        first, *more = [text for each, text in self.cells if fold(each) == title] or [""]
        if more:
            raise Refusal("It is given more than once.")
        return first

    def _write(self, system: AnySystem, sheet: Combatant) -> None:
        """Write the entries as one line, since keys depend on each other."""
        values = [
            (title, value)
            for title, text in self.cells
            if fold(title) not in _OWN_COLUMNS and not _NOTES.fullmatch(title) and fold(text) not in _BLANK
            for value in entries(_whole(text))
        ]
        written = [(title, entry) for title, text in self.cells if fold(title) == "stats" for entry in entries(text)]
        if len(values) + len(written) > MOST_ENTRIES:
            raise Refusal(f"{self.place}: a sheet can have {MOST_ENTRIES:,} entries at most.")
        columns = [(title, self._key(system, title), value) for title, value in values]
        line = [(title, f"{key}: {value}") for title, key, value in columns] + written
        if not line:
            raise Refusal(f"{self.place}: {sheet} has no stats. Give at least one, or take it out if it is no sheet.")
        try:
            sheet.write("\n".join(entry for _, entry in line), fresh=True)
        except Refusal as refusal:
            bad = refusal.entry if isinstance(refusal, BadEntry) else None
            quoted = (self.at(title) for title, entry in line if entry == bad)
            raise Refusal(f"{next(quoted, self.place)}: {refusal}") from None
        self._refuse_overwritten(columns, lists={key for key, name, _ in _stats(system, sheet) if name})

    def _refuse_overwritten(self, columns: list[tuple[str, str, str]], lists: set[str]) -> None:
        """Refuse a key that is given twice. The last value would win, and read the cell `1,5` as 5."""
        given = Counter(key for _, key, _ in columns)
        for title, key, _ in columns:
            if given[key] > 1 and key not in lists:
                values = typed(", ".join(value for _, each, value in columns if each == key)[:100])
                raise Refusal(f"{self.at(title)}: `{key}` takes one value, and this has several: {values}.")

    def _key(self, system: AnySystem, title: str) -> str:
        if key := _key_called(system.KEY, fold(title[:100])):
            return key
        hint = nearest(title[:100], [*_OWN_COLUMNS, *(key.name for key in system.STATS)])
        raise Refusal(
            f"{self.at(title)}: {system.TITLE} has no such stat. {hint} A {self.noun} that starts with `#` is skipped."
        )

    @contextmanager
    def _blaming(self, title: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(f"{self.at(title)}: {refusal}") from None


def _rows(text: str) -> Iterator[_Row]:
    if _JSON.match(text):
        try:
            return _json_rows(read_json(text))
        except Refusal:
            if not has_header(text, "name"):  # a title such as `[2026] bestiary` only starts like JSON
                raise
    return (_Row(f"Row {number}", "column", cells) for number, cells in read_csv(text, "name", _is_column))


def _is_column(title: str) -> bool:
    return (
        title in _OWN_COLUMNS or bool(_NOTES.fullmatch(title)) or any(_key_called(key, title[:100]) for key in SYSTEMS)
    )


def _json_rows(data: Any) -> Iterator[_Row]:
    sheets, shared = _unwrap(data)
    for number, sheet in enumerate(sheets, 1):
        if not isinstance(sheet, dict):
            raise Refusal(f'Sheet {number} has to be an object, such as `{{"name": "Ogre", "hp": 18}}`.')
        inherited = {} if "system" in map(fold, sheet) else shared
        row = _Row(f"Sheet {number}", "key", [])
        for title, value in (inherited | sheet).items():
            row.cells.extend((title, text) for text in _texts(value, row.at(title)))
        yield row


def _unwrap(data: Any) -> tuple[list[Any], dict[str, Any]]:
    """Return the sheets of an exported file, a plain list or a single object, and the keys that they share."""
    if isinstance(data, list):
        return data, {}
    top = {fold(key): value for key, value in data.items()}
    if "combatants" in top:
        raise Refusal("That is a whole table, which `/gm import` reads. `/character export` gives sheets.")
    if top.pop("format", FORMAT) not in (FORMAT, str(FORMAT)):
        raise Refusal(f"That file's `format` has to be {FORMAT}. A higher one is from a newer version of Endround.")
    if "name" in top:
        return [{key: value for key, value in data.items() if fold(key) != "format"}], {}
    sheets = top.pop("sheets", None)
    if not isinstance(sheets, list):
        raise Refusal("That JSON needs a list under `sheets`, or a `name` if it is a single sheet.")
    if stray := [key for key in top if key != "system" and not _NOTES.fullmatch(key)]:
        raise Refusal(f"Only `format` and `system` go beside `sheets`, not {bold(stray[0][:100])}.")
    return sheets, top


def _texts(value: Any, place: str) -> list[str]:
    """Return a JSON value as cells. An object's keys are part of the text, so `{"fire": 2}` is `fire 2`."""
    several = value if isinstance(value, list) else [value]
    pairs = value.items() if isinstance(value, dict) else [("", each) for each in several]
    texts = []
    for label, each in pairs:
        if isinstance(each, dict | list):
            raise Refusal(f'{place}: that is nested too deeply. Write each as text, such as `"Sword d8 slashing"`.')
        if each is not None:
            texts.append(f"{label} {('yes' if each else 'no') if isinstance(each, bool) else each}".strip())
    return list(filter(None, texts))


@lru_cache(maxsize=1_000)
def _key_called(system: str, title: str) -> str | None:
    """Return the key that a heading names. `Weapon 1` and `Weapon 2` are both `weapon`."""
    found = match_key(title, SYSTEMS[system].STATS)
    if found and re.fullmatch(r"[_#]?\d*", found[1]) and found[0].name not in _OWN_COLUMNS:
        return found[0].name
    return None


def _whole(text: str) -> str:
    """Drop the decimals of a whole number, since a spreadsheet may save 2 as `2.00` or `2,0`."""
    return re.sub(r"^(\W?\d+)[.,]00?$", r"\1", text)


def _stats(system: AnySystem, sheet: Combatant) -> Iterator[tuple[str, str, str]]:
    """Yield each entry of a sheet as its key, the thing that it names if any, and its value."""
    keys = sorted((key.name for key in system.STATS), key=len, reverse=True)
    for label, value in sheet.stats().items():
        key = next(key for key in keys if f"{label} ".startswith(f"{key} "))
        yield key, label[len(key) :].strip(), value


def _values(filed: Filed) -> dict[str, Value]:
    sheet = filed.sheet
    values: dict[str, Any] = {"name": sheet.name, "system": filed.system.KEY}
    if sheet.side != PARTY:
        values["side"] = sheet.side
    for key, name, value in _stats(filed.system, sheet):
        if name:
            values.setdefault(key, []).append(f"{name} {value}".strip())
        else:
            values[key] = int(value) if re.fullmatch(r"[+-]?\d+", value) else value or True
    return values


def _cell(value: Value) -> str | int:
    return "; ".join(value) if isinstance(value, list) else "yes" if value is True else value
