"""Stats lines with effects, traits and a table's own types."""

import re

import pytest

from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.sheets.stats import stats_line
from tests.rules.packs.examples import VENOM, under
from tests.sheets import write
from tests.text import readable


def read(line):
    """Return the entries that a line adds and its remarks, once the sheet has read back with no pack."""
    sheet, copy = (CORPSES.Sheet(id=1, name="A") for _ in range(2))
    blank = sheet.stats()
    remarks = write(sheet, line, fresh=True, rules=under(CORPSES, VENOM).rules({}))
    write(copy, stats_line(sheet.stats()), fresh=True)
    assert copy.stats() == sheet.stats()
    added = {key: value for key, value in sheet.stats().items() if key not in blank and "homebrew" not in key}
    return stats_line(added), readable(remarks)


@pytest.mark.parametrize(
    ("line", "spelt", "remark"),
    [
        ("weapon Claw d6 slashing On Hit Prone", "weapon Claw d6 slashing natural on hit prone", ""),
        ("Claw d6 slashing ON HIT save str or prone", "weapon Claw d6 slashing natural on hit save str or prone", ""),
        ("spell Hex On Cast blind", "spell Hex on cast blind", ""),
        ("weapon Boom On Hit d6 fire", "weapon Boom On Hit d6 fire", "part of the name"),
        ("weapon Claw d6 slashing On Hit pron", "weapon Claw On Hit pron d6 slashing", "Did you mean prone"),
        ("weapon Mace d6 bludgeoning attack 2", "weapon Mace d6 bludgeoning attack +2", "extra attacks"),
        ("weapon Mace d6 bludgeoning, Attack +2", "weapon Mace d6 bludgeoning attack +2", ""),
        ("weapon Sneak Attack +2 d6 piercing", "weapon Sneak Attack +2 d6 piercing natural", "part of the name"),
        ("weapon Tail attack 2 d6 piercing", "weapon Tail attack 2 d6 piercing natural", "part of a body"),
        ("weapon Claw d6 slashing +2", "weapon Claw +2 d6 slashing natural", "`attack +2`"),
        ("weapon Sword +2 d6 slashing", "weapon Sword +2 d6 slashing", "part of the name"),
        ("spell Web save dex dc 15", "spell Web save dex dc 15", "no DC"),
        ("resist fire, poison", "resist fire, resist poison", ""),
        ("Bite d4 poison on hit poisoned", "weapon Bite d4 poison natural on hit poisoned", ""),
        ("weapon Dart d4, poison, ranged", "weapon Dart d4 poison ranged", ""),
        ("immune pois, and broken arm, metal", "metal, immune poison, immune condition broken arm", ""),
        ("immune to poisoned and fire", "immune fire, immune condition poisoned", ""),
        ("immune fire, prone, webbed, no immune prone", "immune fire, immune condition webbed", ""),
        ("immune fire, prone, no immune", "", ""),
    ],
)
def test_how_a_line_is_read(line, spelt, remark):
    stats, remarks = read(line)
    assert stats == spelt and remark in remarks and bool(remarks) == bool(remark)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("resist prone", "no damage type"),
        ("resist condition prone", "Only `immune`"),
        ("immune pronne", "Did you mean prone"),
        ("resist fire, minoin", "Did you mean minion"),
        ("weapon A d4 fire on hit save luck or pron and blnd", "luck.*mean prone.*mean blind"),
        ("weapon A d4 fire on hit 99d6 damage and (pron", "bounds.*not closed.*mean prone"),
        *(
            (f"weapon A d4 fire on hit {save} or prone", r"\. A save has no DC[^*]*$")
            for save in ("save con dc 15", "DC15 con save", "save DC 15 con", "con save (DC 15)", "save con 15")
        ),
    ],
)
def test_why_a_line_is_refused(line, why):
    with pytest.raises(Refusal) as refusal:
        read(line)
    assert re.search(why, readable(refusal.value))
