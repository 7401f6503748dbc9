"""Looking up a wound's row. `book.toml` holds the 33 built-in ones."""

from rules.games.corpses.homebrew.book import BUILT_IN, WoundTable
from rules.games.corpses.homebrew.definitions import Row

WOUNDS = BUILT_IN.wounds
ROWS = BUILT_IN.rows


def row_for(type_: str, severity: int, death_at: int, wounds: WoundTable = WOUNDS) -> Row:
    """Return the row for a severity. The last starts at the line of death, and the one before stretches to meet it."""
    *survivable, last = wounds[type_]
    if severity >= -death_at or not survivable:
        return last
    # The row from 0 may have left with its pack, while another pack's later row stays.
    return next((row for row in reversed(survivable) if row.start <= severity), survivable[0])


def spans(type_: str, death_at: int, wounds: WoundTable = WOUNDS) -> dict[str, str]:
    """Return the severities of each row that can be reached, such as {"Cut Them Up": "0-2"}."""
    *survivable, last = wounds[type_]
    rows = survivable[:1] + [row for row in survivable[1:] if row.start < -death_at]
    bounds = [0, *(row.start for row in rows[1:]), -death_at]
    reach = {
        row.name: f"{start}-{end - 1}" if end - 1 > start else f"{start}"
        for row, start, end in zip(rows, bounds, bounds[1:], strict=False)
    }
    return reach | {last.name: f"{-death_at}+"}
