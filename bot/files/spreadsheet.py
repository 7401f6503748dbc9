"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, zip_longest

from rules.errors import Refusal
from rules.marks import bold, typed
from rules.names import fold

Cells = list[tuple[str, str]]
"""A row's filled cells, each after its heading. Headings may repeat."""

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50

# What a spreadsheet would take for a formula, a number, a date or a truth value. Dice such as 2d10 are safe.
_NOT_TEXT = re.compile(
    r"(?!\d+d\d+$)[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*$",
    re.IGNORECASE,
)


def read_csv(text: str, heading: str, known: Callable[[str], bool]) -> Iterator[tuple[int, Cells]]:
    """Yield each row under the header, with its number as a spreadsheet shows it.

    The header has `heading`; `known` says whether a folded heading is one that the caller can use.
    """
    lines = _lines(text)
    start, delimiter = _find_header(lines, heading, known)
    rows = _rows(lines[start:], delimiter, start + 1)
    _, header = next(rows)
    for number, row in rows:
        if row == header:
            continue
        cells = [(index, *pair) for index, pair in enumerate(zip_longest(header[: len(row)], row), 1) if pair[1]]
        for index, title, cell in cells:
            if not title:
                raise Refusal(
                    f"Row {number}, column {index}: {bold(cell[:100])} has no heading above it. "
                    f"A cell with {bold(delimiter)} in it needs quotes around it."
                )
        if cells:
            yield number, [(title, _unguard(cell)) for _, title, cell in cells]


def has_header(text: str, heading: str) -> bool:
    return any(_headers(_lines(text), heading))


def write_csv(header: Sequence[str], rows: Sequence[Mapping[str, str | int]]) -> bytes:
    """Write rows with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, header, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows({title: _guard(cell) for title, cell in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline=None).readlines()


def _titles(line: str, delimiter: str) -> list[str]:
    return [title for cell in line.split(delimiter) if (title := fold(cell).strip('" '))]


def _headers(lines: Sequence[str], heading: str) -> Iterator[tuple[int, str]]:
    """Yield each line that could be the header, and its delimiter."""
    for index, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in _DELIMITERS:
            if heading in (titles := _titles(line, delimiter)) and len(titles) > 1:
                yield index, delimiter
                break


def _find_header(lines: Sequence[str], heading: str, known: Callable[[str], bool]) -> tuple[int, str]:
    """Return the first possible header that is no title. A title has unknown headings, and no rows under it."""
    headers = _headers(lines, heading)
    if not (first := next(headers, None)):
        raise Refusal(
            f"I can't find the header: a row with `{heading}` and at least one more column, "
            "separated by commas, semicolons or tabs."
        )
    start, delimiter = first
    for following in headers:
        has_rows = any(len(_titles(line, delimiter)) > 1 for line in lines[start + 1 : following[0]])
        if has_rows or all(map(known, _titles(lines[start], delimiter))):
            break
        start, delimiter = following
    return start, delimiter


def _rows(lines: Sequence[str], delimiter: str, first: int) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(first):
        try:
            row = next(reader, None)
        except csv.Error as error:
            raise Refusal(f"Row {number} has a quote that is not closed, or is out of place: {typed(error)}.") from None
        if row is None:
            return
        yield number, [cell.strip() for cell in row]


def _guard(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell[1:]) else cell
