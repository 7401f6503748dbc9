"""The tabs of an .xlsx workbook. It is a zip, so a small file can stand for a great deal of work."""

import io
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from bot.files import MOST_BYTES
from bot.files.cells import UNCALCULATED
from bot.files.grids import Grid, within_width
from bot.files.spreadsheet import unguarded
from rules.errors import Refusal
from rules.text import Text, typed

MOST_UNPACKED = 40_000_000
MOST_TAGS = 1_600_000
MOST_CELLS = 2_000_000
"""Empty ones too, up to the last of each row."""

_BYTES_IN_A_TAG = 100
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TOO_LARGE = "That workbook is too large to read. Copy the sheets to a new one, or save their tab as CSV."
_UNREADABLE = (
    "I can't open that as an .xlsx workbook. It may be damaged, have a password, or be another kind of file, "
    "such as .xls or .ods. Save it as .xlsx or CSV, and attach it again."
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes) -> tuple[list[Grid], list[Text]]:
    """Return the visible tabs, and the names of the hidden ones."""
    try:
        return _tabs(_unpacked(data))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to raise
        raise Refusal(_UNREADABLE) from error


def _unpacked(data: bytes) -> bytes:
    """Return the zip without compression. Each part is read only up to the size that it claims."""
    plain = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(plain, "w") as unpacked:
        parts = {part.filename: part for part in packed.infolist()}.values()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise Refusal(_TOO_LARGE)
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others can't be read a little at a time
                raise Refusal(_UNREADABLE)
            with packed.open(part) as source:
                unpacked.writestr(part.filename, source.read(part.file_size))
    return plain.getvalue()


class _Allowance:
    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise Refusal(_TOO_LARGE)


class _Metered(io.BytesIO):
    """A zip that yields only so much XML. Time and memory go by its tags, and many tabs can share one part."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.allowance = _Allowance(MOST_TAGS)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.allowance.spend(max(data.count(b"<"), len(data) // _BYTES_IN_A_TAG))
        return data


def _tabs(data: bytes) -> tuple[list[Grid], list[Text]]:
    from openpyxl import load_workbook  # it brings NumPy and Pillow, which the bot's own process has no other use for

    results = load_workbook(_Metered(data), read_only=True, keep_links=False, data_only=True).worksheets
    formulas = load_workbook(_Metered(data), read_only=True, keep_links=False).worksheets
    cells, characters = _Allowance(MOST_CELLS), _Allowance(MOST_BYTES)
    grids, hidden = [], []
    for tab, with_formulas in zip(results, formulas, strict=True):
        name = typed(tab.title[:100])
        if tab.sheet_state != "visible":
            hidden.append(name)
            continue
        rows = {}
        for number, texts in enumerate(_rows(tab, with_formulas), 1):
            cells.spend(len(texts) + 1)
            characters.spend(sum(map(len, texts)))
            if any(texts):
                rows[number] = list(within_width(texts))
        grids.append(Grid(rows, name if len(results) > 1 else "", loose=True))
    return grids, hidden


def _rows(results: Any, formulas: Any) -> Iterator[list[str]]:
    """Yield a tab's rows. openpyxl gives either a formula or its result, so it takes both to miss a result."""
    results.reset_dimensions()  # some programs save a wrong size
    formulas.reset_dimensions()
    for row, written in zip(results.rows, formulas.rows, strict=True):
        yield [
            UNCALCULATED
            if source.data_type == "f" and (cell.value, cell.data_type) == (None, "n")
            else _text(cell.value)
            for cell, source in zip(row, written, strict=True)
        ]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "TRUE" if value else "FALSE"
        case float():
            return f"{value:.15g}"  # the digits that a spreadsheet shows
        case datetime():
            return value.date().isoformat()
    return unguarded(str(value).strip())
