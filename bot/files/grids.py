"""Rows and columns of text, as CSV, Markdown and workbooks all hold them, and the rows under a header."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from bot.files import MOST_COLUMNS
from bot.files.headings import header_strength, is_name, is_stat, stacked
from bot.files.rows import Cell, Row
from rules.errors import OverLimit
from rules.text import Text, Words, bold

MOST_FILLED_ROWS = 10_000

_MOST_TURNED = 100_000
_NUMBER = re.compile(r"\W*\d")


@dataclass(frozen=True)
class Grid:
    """The rows that have something in them, by their numbers as an editor shows them."""

    rows: dict[int, list[str]]
    tab: Words = ""
    """Its name, in a workbook that has several."""
    noun: str = "Row"
    loose: bool = False
    """Its cells can't have slipped out of their columns, so one past the header is only an aside."""

    def place(self, number: int) -> Words:
        return Text("{} {}{}", self.noun, number, self.tab and Text(" of {}", self.tab))


def check_length(rows: int) -> None:
    if rows > MOST_FILLED_ROWS:
        raise OverLimit(f"That file has more than {MOST_FILLED_ROWS:,} rows with something in them. Split it up.")


def within_width(row: Sequence[str]) -> Sequence[str]:
    """Refuse a row that is too wide, before any work is spent on its cells. Empty ones past the limit are cut off."""
    if any(row[MOST_COLUMNS:]):
        raise OverLimit(f"That file has more than {MOST_COLUMNS:,} columns. Delete those that a sheet doesn't need.")
    return row[:MOST_COLUMNS]


def upright(grid: Grid) -> Grid | None:
    """Return the grid with a header across it, turned if it has a sheet in each column. None if it has no header."""
    if any(map(header_strength, grid.rows.values())):
        return grid
    if len(grid.rows) * max(map(len, grid.rows.values()), default=0) > _MOST_TURNED:
        return None
    columns = [list(column) for column in zip_longest(*grid.rows.values(), fillvalue="")]
    if not any(map(header_strength, columns)):
        return None
    return Grid({number: column for number, column in enumerate(columns, 1) if any(column)}, grid.tab, "Column")


def rows_of(grid: Grid) -> Iterator[Row]:
    """Yield each row that is no header. A later header starts a new list, and a title comes with no headings."""
    header: list[str] = []
    previous: list[str] = []
    for number, texts in grid.rows.items():
        if _is_header(texts, header):
            header = texts
        elif previous is header and _continues(texts, header):
            header = [stacked(high, low) for high, low in zip_longest(header, texts, fillvalue="")]
        else:
            yield _row(grid, number, header)
        previous = texts


def _row(grid: Grid, number: int, header: list[str]) -> Row:
    """Put each cell with its heading. A column that has none goes by its number, as `#7`."""
    texts, fault = grid.rows[number], Text()
    if header and not grid.loose and (stray := next(filter(None, texts[len(header) :]), None)):
        fault = Text(
            "{} has no heading above it. Give its column one, or quote the cell before it if that has the separator "
            "in it.",
            bold(stray[:100]),
        )
    pairs = zip_longest(header[: len(texts)], texts)
    cells = [Cell(heading or f"#{index}", text) for index, (heading, text) in enumerate(pairs, 1)]
    return Row(grid.place(number), "row" if grid.noun == "Column" else "column", cells, fault)


def _is_header(texts: Sequence[str], header: Sequence[str]) -> bool:
    """Say whether a row is a header. Under another, numbers give away a sheet that is called `Monster` or `Hero`."""
    if not header_strength(texts):
        return False
    return not header or texts == header or not any(map(_NUMBER.match, texts))


def _continues(texts: Sequence[str], header: Sequence[str]) -> bool:
    """Say whether a row is the lower half of the header, as with STR and DEX under Abilities."""
    left_empty = [high for high, low in zip_longest(header, texts, fillvalue="") if not low]
    return any(map(is_name, left_empty)) and all(map(is_stat, filter(None, texts)))
