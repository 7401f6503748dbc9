from dataclasses import replace

import pytest

from rules.games.two_d10.equipment.gear import STOCK, Weapon, is_unknown_and_weak
from rules.games.two_d10.model.sheet import Sheet
from rules.sheets.stats import stats_line
from tests.rules.games.two_d10.fight import fight
from tests.sheets import write


def sheet_with(line):
    sheet = Sheet(id=1, name="Hale")
    write(sheet, line, fresh=True)
    return sheet


@pytest.mark.parametrize(
    ("name", "stock"),
    [
        ("longbow", "bow"),
        ("Short Bow", "bow"),
        ("light crossbow", "crossbow"),
        ("cross-bow", "crossbow"),
        ("great sword", "greatsword"),
        ("Two-Handed Sword", "greatsword"),
        ("Old Longsword of Kings", "sword"),
        ("longsword +1", "sword"),
        ("Daggers (thrown)", "dagger"),
        ("halberd 2", "spear"),
    ],
)
def test_a_usual_name_is_its_stock_weapon(name, stock):
    assert sheet_with(f"weapon {name}").weapons == [replace(STOCK[stock], name=name, magic=int("+1" in name))]


def test_a_longbow_shoots_for_a_bows_damage():
    game = fight("no weapon, weapon longbow")
    game.attack([8, 4])  # 12 + 1 Agility + 2 training against 15
    assert game["Troll"].hp == 100 - (2 + 3 + 2)


def test_only_the_stock_name_itself_is_special():
    weapons = sheet_with("weapon waraxe, weapon battle axe, weapon battle axe special").weapons
    assert [weapon.special for weapon in weapons] == [True, False, True]


@pytest.mark.parametrize("name", ["longbow", "light crossbow", "Silver Rapier"])
def test_a_weapon_stored_with_other_numbers_reads_back_unchanged(name):
    stored = Sheet(id=1, name="Hale", weapons=[Weapon(name=name)])
    assert sheet_with(stats_line(stored.stats())).weapons == stored.weapons


@pytest.mark.parametrize(
    ("entry", "remarked"),
    [
        ("Zorp", True),
        ("Elbow", True),
        ("Zorp range long element fire", True),
        ("Zorp constant 2", False),
        ("Zorp magic 1", False),
        ("knife", False),
        ("fists", False),
    ],
)
def test_which_weapons_are_unknown_and_weak(entry, remarked):
    assert is_unknown_and_weak(*sheet_with(f"weapon {entry}").weapons) == remarked
