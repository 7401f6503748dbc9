"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count

from bot.files.grids import Grid, check_length, within_width
from bot.files.headings import header_strength
from rules.errors import Refusal
from rules.text import typed

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50

# What a spreadsheet would take for a formula, a number, a date or a truth value. Dice such as 2d10 are safe.
_NOT_TEXT = re.compile(
    r"(?!\d+d\d+$)[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*$",
    re.IGNORECASE,
)


def find_delimiter(text: str) -> str | None:
    """Return the delimiter that makes the best header: of a row near the top, or else of the first column."""
    lines = _lines(text)

    def strength(delimiter: str) -> tuple[int, int]:
        rows = list(_top_rows(lines, delimiter))
        down = header_strength([row[0] for row in rows if len(row) > 1])
        return max(map(header_strength, rows), default=0), down

    best = max(_DELIMITERS, key=strength)
    return best if any(strength(best)) else None


def read_csv(text: str, delimiter: str) -> Grid:
    """Return the rows. Those above the header are read loosely, since a title need not be CSV."""
    lines = _lines(text)
    start = next((index for index, row in enumerate(_top_rows(lines, delimiter)) if header_strength(row)), 0)
    titles = [line.split(delimiter) for line in lines[:start]]
    rows = {}
    for number, row in enumerate(chain(titles, _rows(lines[start:], delimiter, start + 1)), 1):
        if any(texts := [unguarded(cell.strip()) for cell in within_width(row)]):
            rows[number] = texts
            check_length(len(rows))
    return Grid(rows)


def write_csv(header: Sequence[str], rows: Sequence[Mapping[str, str | int]]) -> bytes:
    """Write rows with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, header, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows({title: _guard(cell) for title, cell in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """Take off the apostrophe that kept a cell as text."""
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell[1:]) else cell


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline=None).readlines()


def _top_rows(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    """Yield the row that would start at each of the first lines, so that a title's stray quote hides no header."""
    for start in range(min(len(lines), _HEADER_WITHIN)):
        reader = csv.reader(lines[start : start + _HEADER_WITHIN], delimiter=delimiter, skipinitialspace=True)
        try:
            yield next(reader)
        except csv.Error:
            yield []


def _rows(lines: Sequence[str], delimiter: str, first: int) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(first):
        try:
            row = next(reader, None)
        except csv.Error as error:
            raise Refusal(
                "Row {} has a quote that is not closed, or is out of place: {}.", number, typed(str(error))
            ) from None
        if row is None:
            return
        yield row


def _guard(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell
