"""Sheet files of every format. In each, a sheet is a row of cells under the keys of the stats line."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from bot.files import decode, read_json
from bot.files.grids import Grid, check_length, rows_of, upright
from bot.files.markdown import is_markdown, read_markdown, without_markup
from bot.files.reading import MOST_ROWS, Reading, read_rows
from bot.files.rows import Filed
from bot.files.sheet_export import Format, write, write_files
from bot.files.sheet_json import json_rows
from bot.files.spreadsheet import find_delimiter, read_csv
from bot.files.workbook import is_workbook, read_workbook
from rules.errors import Refusal
from rules.game import AnyGame
from rules.text import Text, Words, scrubbed

__all__ = ["MOST_ROWS", "Filed", "Format", "Reading", "read", "read_file", "write", "write_files"]

_JSON = re.compile(r"\s*+(```(json)?\s|//.*\n)?\s*+[\[{]")
_NO_HEADER = (
    "I can't find the header: a row with a heading for the names, such as `Name` or `Monster`, and at least one "
    "stat, such as `HP`. I read .xlsx, CSV, Markdown tables and JSON."
)


def read_file(data: bytes, game: AnyGame, rules: BaseModel | None = None, language: str = "") -> Reading:
    """Read a file, or refuse it and say where. Sheets that name no system are for `system`."""
    if not is_workbook(data):
        return _read_text(scrubbed(decode(data, language)), game, rules)
    grids, hidden = read_workbook(data)
    return _read_grids(grids, game, rules, [Text("the hidden tab {}", name) for name in hidden])


def read(text: str, game: AnyGame) -> list[Filed]:
    """Return the sheets of a text file, as `read_file` finds them."""
    return _read_text(text, game).sheets


def _read_text(text: str, game: AnyGame, rules: BaseModel | None = None) -> Reading:
    if not _JSON.match(text):
        return _read_grids(_grids(text), game, rules)
    try:
        data = read_json(text)
    except Refusal:
        if grids := _grids(text):  # a title such as `[2026] bestiary` only starts like JSON
            return _read_grids(grids, game, rules)
        raise
    return read_rows(json_rows(data), game, rules=rules)


def _grids(text: str) -> list[Grid]:
    """Return the tables of a Markdown page, or else the rows of a CSV file. Nothing, if neither has a header."""
    delimiter = find_delimiter(text)
    if delimiter in ("|", None) and is_markdown(text):
        tables = read_markdown(text)
        if any(map(upright, tables)):
            return tables
        if delimiter:  # dashes that don't match the header make no table in Markdown, though one was meant
            return [without_markup(read_csv(text, delimiter))]
    return [read_csv(text, delimiter)] if delimiter else []


def _read_grids(
    grids: Sequence[Grid], game: AnyGame, rules: BaseModel | None, skipped: Sequence[Words] = ()
) -> Reading:
    check_length(sum(len(grid.rows) for grid in grids))
    headed, unread = [], list(skipped)
    for grid in grids:
        if turned := upright(grid):
            headed.append(turned)
        elif grid.rows:
            where = Text("the tab {}", grid.tab) if grid.tab else f"the table at line {min(grid.rows)}"
            unread.append(Text("{} (no header with a name and a stat)", where))
    if not headed:
        raise Refusal(_NO_HEADER)
    return read_rows((row for grid in headed for row in rows_of(grid)), game, unread, rules)
