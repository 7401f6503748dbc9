"""The `natural` word, in every game."""

import json
from copy import deepcopy

import pytest

from bot.table.games import GAMES
from rules.campaign.dealings import leave_loot
from rules.data import from_plain, to_json
from rules.sheets.stats import stats_line
from tests.sheets import write

DETAILS = {"corpses": " d6 piercing", "2d10": " constant 2", "24": " precision", "open": " d6"}
BODIES = {"Teeth", "Jaws", "Pseudopod", "Grave Touch", "Icy Claws", "Fangs", "Talons", "Claw", "Barb", "Flames", "Hex"}
EVERY_GAME = pytest.mark.parametrize("key", GAMES)


def foe(key, line):
    sheet = GAMES[key].Sheet(id=1, name="Foe", side="foes")
    write(sheet, line, fresh=True)
    return sheet


def loot_of(key, sheet):
    state = GAMES[key].State()
    leave_loot(state, [deepcopy(sheet)])
    return [each.name for each in state.loot.weapons] if state.loot else []


@EVERY_GAME
@pytest.mark.parametrize(
    ("entry", "loot"),
    [
        ("Sting{}", ["Sting"]),
        ("Dragon Fang{}", ["Dragon Fang"]),
        ("Winter's Bite{}", ["Winter's Bite"]),
        ("Old Natural Blade{}", ["Old Natural Blade"]),
        ("Bite{} not natural", ["Bite"]),
        ("Bite{}, not natural", ["Bite"]),
        ("Bite{}", []),
        ("Constrict{}, weapon Trample{}", []),
        ("Claw{}, weapon Claw{}", []),
        ("Sting{} natural", []),
        ("Sting{}, Natural", []),
        ("Sting (natural){}", []),
        ("Sting natural{} uses venom, counter venom 3", []),
    ],
)
def test_a_weapon_is_loot_unless_it_is_natural_and_its_stats_line_says_which(key, entry, loot):
    sheet = foe(key, "weapon " + entry.replace("{}", DETAILS[key]))
    line = stats_line(sheet.stats())
    assert loot_of(key, sheet) == loot
    assert (" natural" in line.replace("not natural", "")) == (not loot)
    assert foe(key, line).weapons == sheet.weapons


@pytest.mark.parametrize(
    "entry", ["Sting (d4, piercing, natural) on hit prone", "Sting d4 piercing on hit prone, natural"]
)
def test_the_word_goes_with_effects(entry):
    assert foe("corpses", f"weapon {entry}").stats()["weapon Sting"] == "d4 piercing natural on hit prone"


def test_a_natural_20_is_not_the_word():
    sheet = foe("open", "weapon Axe d8 and twice on a natural 20")
    assert sheet.stats()["weapon Axe"] == "d8 and twice on a natural 20" and loot_of("open", sheet) == ["Axe"]


@EVERY_GAME
def test_built_in_monsters_keep_their_bodies_even_as_they_were_stored_without_the_word(key):
    for monster in GAMES[key].MONSTERS:
        sheet = foe(key, monster.stats)
        gear = [each.name for each in sheet.weapons if each.name not in BODIES]
        stored = json.loads(to_json(sheet).replace('"natural":true,', ""))
        assert monster.stats.count(" natural") == len(sheet.weapons) - len(gear)
        for each in (sheet, from_plain(type(sheet), stored), foe(key, monster.stats.replace(" natural", ""))):
            assert loot_of(key, each) == gear
