import pytest
from pydantic import ValidationError

from rules.data import from_plain, to_plain
from rules.errors import Refusal
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.equipment.gear import HP_PER_LEVEL
from rules.sheets.stats import stats_line
from tests.rules.games.two_d10.fight import melee
from tests.sheets import write
from tests.text import readable

EVERYTHING = (
    "class warrior 2, class magus 1, fortitude 2, agility 6, mind -1, will 3, hp 7/50, defense 17, max stress 9, "
    "stress 2, training 3, crafting 4, armor Old Plate heavy base 15 cap 0 penalty 2, trained medium, trained heavy, "
    "trained rapier, weapon rapier, weapon rapier, weapon crossbow magic 1 unloaded, weapon sword constant 0, "
    "weapon Sun Flail constant 4 attack will damage mind range reach load 1 magic -1 element fire special, "
    "spell Hail Storm actions 6 cost 2 base 5 element cold range long area two save agility sustained, "
    "spell Mend actions 1 heals 4, item Potion x3 heals 2d4+1, item Rope, spell points 0/5, recharge 2, casting will, "
    "extra attacks 1, damage bonus -1, precise 2, two weapon 2, resist fire 2, pierce cold 1, empower fire 1, "
    "bane lesser undead 2, tag lesser undead, sure-footed, flying, speed 8, gold 1,200, actions 2, reaction no, "
    "project Oak Shield price 160 needs 4 target 12 tokens 2, condition Blinded"
)


def sheet(stats=""):
    made = TWO_D10.Sheet(id=1, name="Hale")
    write(made, stats, fresh=True)
    return made


@pytest.mark.parametrize(
    ("stats", "hp"),
    [
        ("", 12),
        ("fortitude -3, will 4", 15),
        ("class warrior 2", 22),
        ("class skirmisher 1, class champion 2", 24),
        ("class expert 1, class adept 2", 21),
        ("class magus 3", 18),
        ("class warrior 9, hp 7", 7),
        ("max hp 30", 30),
    ],
)
def test_hit_points(stats, hp):
    assert (sheet(stats).hp, sheet(stats).max_hp) == (hp, hp)


@pytest.mark.parametrize(
    ("stats", "defense"),
    [
        ("", 10),
        ("agility 1, mind 7", 17),
        ("agility -2, mind -1", 9),
        ("agility 4, armor Mail medium base 13 cap 2 penalty 1", 15),
        ("mind 1, armor Mail medium base 13 cap 2", 14),
        ("agility 4, armor light base 11", 15),
        ("agility 4, defense 9", 9),
    ],
)
def test_defense(stats, defense):
    assert sheet(stats).defense == defense


@pytest.mark.parametrize(("stats", "most"), [("", 2), ("fortitude 3, will -2", 4), ("fortitude 2, will 5", 7)])
def test_you_break_past_the_stress_that_you_can_bear(stats, most):
    assert sheet(f"{stats}, stress {most}").conditions == []
    assert sheet(f"{stats}, stress {most + 1}").conditions == ["broken"]


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("dagger", ("agility", "agility", 0, "melee", 0, False)),
        ("Rapier", ("agility", "agility", 2, "melee", 0, True)),
        ("sword", ("agility", "fortitude", 3, "melee", 0, False)),
        ("greatsword", ("fortitude", "fortitude", 5, "melee", 0, False)),
        ("waraxe", ("fortitude", "fortitude", 3, "melee", 0, True)),
        ("spear", ("agility", "fortitude", 3, "reach", 0, False)),
        ("bow", ("agility", "fortitude", 2, "medium", 0, False)),
        ("crossbow", ("agility", "agility", 3, "medium", 2, False)),
        ("Chair Leg", ("agility", "fortitude", 0, "melee", 0, False)),
        ("bow constant 4 range long", ("agility", "fortitude", 4, "long", 0, False)),
    ],
)
def test_a_stock_name_fills_in_the_rest(name, numbers):
    [weapon] = sheet(f"weapon {name}").weapons
    assert (weapon.attack, weapon.damage, weapon.constant, weapon.range, weapon.load, weapon.special) == numbers


@pytest.mark.parametrize(
    ("stats", "reason"),
    [
        ("agility 11", "-5 to 10"),
        ("class wizard 1", "no class called"),
        ("class warrior 0", "at least 1"),
        ("weapon Maul constant 6", "`constant` must be at most 5"),
        ("weapon bow range far", "no range called"),
        ("weapon Maul 2d6", "can't tell what"),
        ("weapon sword unloaded", "`load` time"),
        ("weapon dagger x2", "`weapon dagger, weapon dagger` is a pair"),
        ("weapon Axe constant 3 slashing", "give only `constant`"),
        ("weapon Sling range short elemnt fire", "give only `constant`"),
        ("spell Bolt base 3", "needs `actions`"),
        ("spell Bolt actions 7", "at most 6"),
        ("armor Mail base 13", "light, medium or heavy"),
        ("trained heavy", "needs `trained light` or"),
        ("two weapon 1, agility 3", "needs Agility 4"),
        ("two weapon 2, agility 5", "needs Agility 6"),
        ("resist fire", "number of degrees"),
        ("spell points 6/5", "above the maximum"),
        ("project Shield tokens 2", "needs `price`"),
        ("condition broken", "follows from the sheet"),
    ],
)
def test_a_bad_entry_is_refused_by_name(stats, reason):
    with pytest.raises(Refusal) as refusal:
        sheet(stats)
    assert reason in readable(refusal.value)


@pytest.mark.parametrize("stats", ["", "hp 0, dead", EVERYTHING, *(each.stats for each in TWO_D10.HEROES)])
def test_a_sheet_reads_back_as_the_same_sheet(stats):
    assert sheet(stats_line(sheet(stats).stats())) == sheet(stats)


@pytest.mark.parametrize("key", TWO_D10.STATS.keys, ids=lambda key: key.name)
def test_each_keys_example_is_good(key):
    assert sheet(f"agility 6, {key.example}") != sheet("agility 6, side foes")


def test_edits_adjust_and_remove():
    edited = sheet(EVERYTHING)
    write(
        edited, "hp -= 99, resist fire += 1, no pierce cold, no armor, no defense, no tag lesser, no weapon Sun Flail"
    )
    assert (edited.hp, edited.resist, edited.pierce, edited.defense, edited.tags) == (0, {"fire": 3}, {}, 16, [])
    assert [weapon.name for weapon in edited.weapons] == ["rapier", "rapier 2", "crossbow", "sword"]


@pytest.mark.parametrize("stats", ["hp 10, max hp 30", "max hp 30, hp 10", "hp 10/30, will 5"])
def test_current_and_maximum_hp_in_any_order(stats):
    assert (sheet(stats).hp, sheet(stats).max_hp) == (10, 30)


def test_a_new_level_adds_its_hit_points_to_the_hurt():
    grown = sheet("class warrior 1, hp 9/17")
    write(grown, "class warrior 2")
    assert (grown.hp, grown.max_hp) == (14, 22)


def test_every_exported_number_can_be_set():
    game = melee("project Shield price 8 needs 4 target 9")
    numbers = [key for key, value in game.exported("Hale").items() if type(value) is int]
    game.set("Hale", ", ".join(f"{key} 7" for key in numbers) + ", project shield tokens 3, reaction false")
    assert [game.of("Hale", key) for key in numbers] == [7] * 8
    assert (game.of("Hale", "projects"), game.of("Hale", "reaction")) == ({"Shield": 3}, False)


def test_a_roll_can_name_the_sheets_numbers():
    numbers = sheet("agility 3, class adept 2, class magus 1").numbers()
    assert (numbers["agility"], numbers["level"]) == (3, 3)


def test_there_is_a_ready_made_character_of_each_class():
    assert [sheet(hero.stats).classes[0].name for hero in TWO_D10.HEROES] == list(HP_PER_LEVEL)


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state["combatants"][0].update(agility=99),
        lambda state: state["combatants"][0]["stance"].update(place="Nowhere"),
        lambda state: state.update(engagements=[[1, 99]]),
        lambda state: state.update(turns=[{"actor": 99, "number": 1}]),
        lambda state: state["field"].update(laid_out={"Field": {"links": ["Nowhere"]}}),
        lambda state: state.update(field={"kind": "grid", "width": 999, "height": 1}),
    ],
)
def test_a_damaged_snapshot_does_not_load(damage):
    state = to_plain(melee().state)
    damage(state)
    with pytest.raises(ValidationError):
        from_plain(TWO_D10.State, state)


def test_a_colon_or_an_equals_sign_may_follow_an_option():
    assert sheet("class warrior: 2, weapon sword constant: 2 element=fire, spell Bolt actions = 2") == sheet(
        "class warrior 2, weapon sword constant 2 element fire, spell Bolt actions 2"
    )
