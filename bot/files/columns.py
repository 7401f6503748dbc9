"""What a cell means only beside the rest of its column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.files import cells
from bot.files.headings import meanings, says_bonus
from bot.files.rows import Cell, Row
from bot.table.games import GAMES
from rules.game import AnyGame
from rules.text import Text, Words, bold

_HIGHEST_BONUS = 9


def by_column(rows: Sequence[Row], game: AnyGame, remarks: list[Words]) -> Iterator[Row]:
    """Yield the rows with `N` spelt out where it is no, and a sign on each initiative that is a bonus."""
    columns: dict[str, set[str]] = defaultdict(set)
    for heading, text in (cell for row in rows for cell in row.cells):
        columns[heading].add(text)
    names_systems = any(meanings(game.KEY, (heading,)) == ("system",) for heading in columns)
    games = GAMES if names_systems else [game.KEY]
    changes: dict[Cell, str] = {}
    for heading, texts in columns.items():
        if cells.are_yes_or_no(texts):
            changes |= {Cell(heading, text): "no" for text in "Nn"}
        numbers = {text: number for text in texts if re.fullmatch(r"[-+−]?\d{1,4}", number := _plain(text))}
        if numbers and any(meanings(key, (heading,)) == ("initiative",) for key in games):
            # An export names its system, and gives a fixed initiative as a plain number.
            is_bonus = says_bonus(heading) or (not names_systems and _are_bonuses(list(numbers.values())))
            unsigned = {text: number for text, number in numbers.items() if number.isdecimal()}
            changes |= {Cell(heading, text): number for text, number in numbers.items()}
            changes |= {Cell(heading, text): f"+{number}" for text, number in unsigned.items() if is_bonus}
            if unsigned and not says_bonus(heading) and not names_systems:
                remarks.append(Text(_AS_BONUS if is_bonus else _AS_FIXED, bold(heading[:40])))
    for row in rows:
        yield (
            replace(row, cells=[Cell(cell.heading, changes.get(cell, cell.text)) for cell in row.cells])
            if changes
            else row
        )


_AS_BONUS = "{} is read as a bonus to the roll. For a fixed number, put `initiative 7` in a column headed `Stats`."
_AS_FIXED = "{} is read as a fixed number, with no roll. If it holds bonuses, head it `Initiative Bonus`."


def _plain(text: str) -> str:
    """Return a number as it is typed. A spreadsheet can show -2 as `(2)`."""
    return re.sub(r"^\((\d+)\)$", r"-\1", cells.whole(text))


def _are_bonuses(numbers: Sequence[str]) -> bool:
    """Say whether a column has a sign or a 0, or else only numbers too low to have been rolled."""
    return not all(each.isdecimal() and int(each) for each in numbers) or max(map(int, numbers)) <= _HIGHEST_BONUS
