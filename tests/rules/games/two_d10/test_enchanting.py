import pytest

from rules.games.two_d10.model.commands import Enchant, TakeStress
from tests.rules.games.two_d10.fight import MISS, Table

RITUAL = {"name": "Flame Tongue", "price": 201, "points": 9, "target": 12}


@pytest.mark.parametrize(("faces", "outcome"), [([6, 4] * 3, "**enchanted**"), ([6, 4, 5, 4], "**lost**")])
def test_a_ritual_takes_a_will_check_each_hour_and_stops_at_one_that_does_not_succeed(faces, outcome):
    game = Table("gold 100, spell points 4, recharge 2")
    game.play(Enchant, d10=faces, **RITUAL)
    assert (outcome in game.told, game["Hale"].gold, game["Hale"].spell_points) == (True, 49, 0)


@pytest.mark.parametrize(
    ("stats", "points", "reason"),
    [
        ("gold 50", 9, "costs 51 gold"),
        ("gold 99", 49, "48 at most"),
        ("gold 99, spell points 9", 9, "1 to 48 hours"),
        ("gold 99, recharge 0", 9, "never gather"),
    ],
)
def test_an_impossible_ritual_is_refused(stats, points, reason):
    assert reason in Table(f"spell Spark actions 1, {stats}").why_not(Enchant, **RITUAL | {"points": points})


def test_the_longest_ritual_fits_one_message():
    game = Table("gold 99, spell Spark actions 1")
    game.play(Enchant, d10=[10, 10] * 48, **RITUAL | {"points": 48})
    assert "48 hours" in game.told and len(game.told) < 1_500


def caster(stats=""):
    """Hale lacks 5 points, which take 3 hours. With Will 2, dice of 10 reach the target."""
    return Table(f"gold 100, spell points 4, recharge 2, {stats}")


def test_an_enchantment_takes_a_caster():
    assert "takes a caster" in Table("gold 100").why_not(Enchant, **RITUAL)


@pytest.mark.parametrize(
    ("name", "makes", "label", "value"),
    [
        ("Greatsword", None, "weapon greatsword", "magic 2"),
        ("Mail", None, "armor Mail", "medium base 14 cap 2 penalty 1"),
        ("Dagger", None, "weapon Dagger", "magic 1"),
        ("Flame Tongue", None, "item Flame Tongue", ""),
        ("Flame Tongue", "weapon greatsword element fire", "weapon greatsword", "magic 1 element fire"),
        ("Ring", "resist fire 2", "resist fire", "2"),
    ],
)
def test_the_result_is_written_onto_the_sheet(name, makes, label, value):
    game = caster()
    game.set("Hale", "weapon greatsword magic 1")
    game.play(Enchant, d10=[6, 4] * 3, **RITUAL | {"name": name, "makes": makes})
    assert game["Hale"].stats()[label] == value


def test_a_plain_item_becomes_the_enchanted_one():
    game = caster("item Ring")
    game.play(Enchant, d10=[6, 4] * 3, **RITUAL | {"name": "ring"})
    assert [item.name for item in game["Hale"].items] == ["Enchanted Ring"]


def test_a_failed_ritual_loses_its_material_and_makes_nothing():
    game = caster("item Ruby")
    assert "carries none" in game.why_not(Enchant, **RITUAL, material="Pearl")
    game.play(Enchant, d10=MISS, **RITUAL, material="ruby")
    assert (game["Hale"].items, game["Hale"].near_miss) == ([], None)


def test_stress_buys_an_hour_and_weighs_on_those_that_follow():
    game = caster()
    game.play(Enchant, d10=[6, 4, 5, 4], **RITUAL)
    assert "Hour 2 is a **Near Miss**" in game.told and not game.question
    game.play(TakeStress, d10=[6, 4], check=1)
    assert "Hour 3 is a **Near Miss**" in game.told and game["Hale"].items == []
    game.play(TakeStress, check=2)
    assert ([item.name for item in game["Hale"].items], game["Hale"].stress) == (["Flame Tongue"], 2)


def test_a_ritual_does_not_go_on_in_a_fight():
    game = caster()
    game.play(Enchant, d10=[5, 4], **RITUAL)
    assert "not during a fight" in game.start().why_not(TakeStress, check=1)


def test_players_see_only_the_totals_of_a_foes_ritual():
    game = Table(troll="will 3, gold 100, spell points 5, recharge 2")
    game.play(Enchant, "Troll", d10=[6, 4, 7, 5], **RITUAL)
    assert "against 12: **13**, **15**\n" in game.shown and "**13** (6, 4)" in game.told
