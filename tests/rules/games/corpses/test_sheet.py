from copy import deepcopy

import pytest

from rules.data import to_plain
from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.templates import HEROES, MONSTERS
from rules.sheets.stats import stats_line
from tests.rules.games.corpses.fight import BRYNN, Fight
from tests.sheets import write
from tests.text import readable


def made(line="", *edits):
    sheet = Sheet(id=1, name="Brynn")
    write(sheet, line, fresh=True)
    for edit in edits:
        write(sheet, edit)
    return sheet


def test_the_defaults():
    sheet = made()
    assert stats_line(sheet.stats()) == (
        "level 1, str +0, dex +0, con +0, int +0, wis +0, cha +0, hit die d6, hp 6, armor 0"
    )
    assert (sheet.in_hand.name, sheet.in_hand.details) == ("fists", "d2 bludgeoning natural")


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        (["level 0, hit die d8"], (8, 8)),
        (["level 3, hit die d10"], (20, 20)),
        (["hp 9"], (9, 9)),
        (["hp -2/9"], (-2, 9)),
        (["max hp 9"], (9, 9)),
        (["max hp 9, hp 4"], (4, 9)),
        (["hp -2, level 3"], (-2, 12)),
        (["hp 9", "hp 0"], (0, 9)),
        (["hp 9", "hp -= 12"], (-3, 9)),
        (["hp 4/9", "hp += 12"], (9, 9)),
        (["hp 9", "max hp 12"], (9, 12)),
        (["hp 9", "max hp 5"], (5, 5)),
        (["hp 9", "hp += 5, max hp += 5"], (14, 14)),
        (["hp 9", "level 5"], (9, 9)),
        (["level 1", "hp -= 2", "level 2"], (7, 9)),
        (["hp 9", "no max hp"], (6, 6)),
        (["hp 9,999"], (9999, 9999)),
    ],
)
def test_hp_and_its_maximum(lines, hp):
    sheet = made(*lines)
    assert (sheet.hp, sheet.max_hp) == hp


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("LVL: 4; Strength=+1;  Armour 3 \n HP 20", "level 4, str +1, armor 3, hp 20"),
        ("dexterity −1, Con+2, wisdom 1", "dex -1, con +2, wis +1"),
        ("hd 1d8", "hit die d8"),
        ("hit_die 8", "hit die d8"),
        ("hit dice d8", "hit die d8"),
        ("max_hp 7", "hp 7"),
        ("metal: yes, minion no", "metal"),
        ("Weapon: Long Sword 1d8 + 1 Slashing", "weapon Long Sword 1d8+1 slashing"),
        ("weapon Bow d6 pierc RANGED", "weapon Bow d6 piercing ranged"),
        ("spell Zap save Dexterity 2d6 fire", "spell Zap 2d6 fire save dex"),
        ("item Oil flammable x 3", "item Oil x3 flammable"),
    ],
)
def test_spellings(typed, plain):
    assert made(typed).stats() == made(plain).stats()


@pytest.mark.parametrize(
    ("entry", "label", "details"),
    [
        ("weapon Sword +1 d8+1 slashing", "weapon Sword +1", "d8+1 slashing"),
        ("weapon Pin 1 piercing", "weapon Pin", "1 piercing"),
        ("weapon Dagger d4 piercing, weapon Dagger d4 piercing", "weapon Dagger 2", "d4 piercing"),
        ("spell Wall of Fire", "spell Wall of Fire", ""),
        ("spell Make Amends", "spell Make Amends", ""),
        ("spell Zap 1+d6 fire", "spell Zap", "1+d6 fire"),
        ("spell Sleep save wis", "spell Sleep", "save wis"),
        ("spell Cure mends heals 2d4", "spell Cure", "heals 2d4 mends"),
        ("item Troll Fat x2 mends flammable heals d4", "item Troll Fat", "x2 flammable heals d4 mends"),
    ],
)
def test_gear(entry, label, details):
    assert made(entry).stats()[label] == details


def test_removing_and_adjusting():
    sheet = made(f"{BRYNN}, metal, chits 3", "no weapon sword, no metal, no chits, rations += 3, str -= 3, hit_dice 1")
    assert [weapon.name for weapon in sheet.weapons] == ["Dagger"]
    assert (sheet.metal, sheet.chits(None), sheet.rations, sheet.abilities["str"]) == (False, 2, 6, -1)
    assert sheet.hit_dice == 1


@pytest.mark.parametrize(
    ("entry", "hint"),
    [
        ("amror 3", "Did you mean armor"),
        ("level 21", "from 0 to 20"),
        ("str 18", "from -10 to 10"),
        ("hit die d20", "d4, d6, d8, d10 or d12"),
        ("hit dice 5", "from 0 to 2"),
        ("hp 10000", "9,999"),
        ("hp 9/4", "above the maximum"),
        ("hp 0/0", "1 or more"),
        ("hp lots", "not a whole number"),
        ("rations -= 1", "from 0 to"),
        ("metal maybe", "yes or no"),
        ("weapon Glaive", "a damage type"),
        ("weapon Sword d8", "a damage type"),
        ("weapon Sword d8 slashng", "Did you mean slashing"),
        ("spell Zap 2d6", "can't tell what"),
        ("spell Zap save luck", "no ability"),
        ("item Rope flamable", "flammable"),
        ("item Potion heals", "needs a value"),
        ("item Rope x0", "from 1 to"),
        ("no weapon Axe", "no weapon called"),
        ("wound Withered took -9", "from 0 to 3"),
        ("condition disarmed", "dropped"),
    ],
)
def test_a_bad_entry_is_named_with_what_would_fit(entry, hint):
    with pytest.raises(Refusal) as refusal:
        made(f"level 2, {entry}")
    assert entry in readable(refusal.value) and hint in readable(refusal.value)


@pytest.mark.parametrize("key", [key for key in CORPSES.STATS.keys if key.name != "homebrew"], ids=lambda key: key.name)
def test_every_keys_example_fits_it(key):
    assert key.example.startswith(key.name)
    before = "name Cade, side foes, level 3"
    assert made(before, key.example) != made(before)


@pytest.mark.parametrize("template", [*HEROES, *MONSTERS], ids=lambda template: template.name)
def test_a_template_reads_back(template):
    sheet = made(template.stats)
    assert made(stats_line(sheet.stats())).stats() == sheet.stats()


def test_a_battered_sheet_reads_back_onto_a_new_one_and_onto_itself():
    fight = Fight("stress 3, hit dice 1, item Torch x2 flammable")
    fight.damage("Brynn", 13, "acid")
    fight.inflict("Brynn", "acid")
    fight.inflict("Brynn", "necrotic", 5, d3=2)
    fight.inflict("Brynn", "lightning")
    fight.inflict("Brynn", "bludgeoning", 8, d6=1)
    fight.condition("Brynn", "cursed, badly; ask the GM")
    sheet = deepcopy(fight["Brynn"])
    line = stats_line(sheet.stats())
    fight.set("Brynn", line)
    assert fight["Brynn"] == sheet
    of_the_table = {"player", "due"}
    assert to_plain(made(line), exclude=of_the_table) == to_plain(sheet, exclude=of_the_table)


def test_the_numbers_that_a_roll_may_use():
    numbers = made(f"{BRYNN}, stress 4").numbers()
    assert (numbers["str"], numbers["strength"], numbers["dexterity"], numbers["cha"]) == (2, 2, 1, 0)
    assert (numbers["level"], numbers["armor"], numbers["stress"], len(numbers)) == (2, 2, 4, 15)


def test_every_exported_number_can_be_set():
    numbers = {"hp": 3, "max_hp": 8, "armor": 4, "str": -1, "con": 5, "stress": 6, "rations": 7, "hit_dice": 1}
    numbers["chits"] = 4
    fight = Fight(turn="Ogre")
    fight.set("Brynn", ", ".join(f"{key} {number}" for key, number in numbers.items()))
    assert numbers.items() <= fight.exported("Brynn").items()
