"""How a combatant fights on autopilot, and what its foes can tell of it."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, get_args

from rules.names import pick_name
from rules.sheets.belongings import write_note
from rules.sheets.stats import Entry, Key

Tactics = Literal["simple", "wild", "smart"]
STEADIEST = 12
"""The most that 2d6 can show."""


@lru_cache(maxsize=1_024)
def guess_left(now: int, most: int, usual: int) -> float:
    """Guess at a hidden pool from what the table is told: each loss, and whether half is gone."""
    lost = most - now
    if now * 2 > most:
        return max(usual - lost, lost + 1)
    return min(max(usual - lost, lost / 3), lost)


def _write_tactics(sheet: Any, entry: Entry) -> None:
    if entry.verb == "no":
        sheet.tactics = None
    elif " " in entry.value:
        _keep_as_note(sheet, entry, "Tactics", "`simple`, `wild` or `smart`")
    else:
        sheet.tactics = pick_name(entry.value, get_args(Tactics), "kind of tactics")


def _write_morale(sheet: Any, entry: Entry) -> None:
    if entry.verb == "no":
        sheet.morale = None
    elif entry.verb == "=" and re.search(r"[^\W\d]{3}", entry.value):
        _keep_as_note(sheet, entry, "Morale", f"a number from 2 to {STEADIEST}")
    else:
        sheet.morale = entry.number(sheet.morale or 0, 2, STEADIEST)


def _keep_as_note(sheet: Any, entry: Entry, label: str, wanted: str) -> None:
    """Bestiaries often have a sentence under these headings."""
    write_note(sheet, replace(entry, value=f"{label}: {entry.value}"))
    entry.remark(f"{label} is kept as a note. For the bot to play by it, give {wanted}.")


TACTICS_KEYS: list[Key[Any]] = [
    Key("tactics", "tactics smart", _write_tactics),
    Key("morale", "morale 7", _write_morale),
]
"""For the games that have an autopilot."""
