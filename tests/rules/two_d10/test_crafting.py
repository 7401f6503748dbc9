import pytest

from rules.commands import End, Start
from rules.two_d10.commands import DropProject, Enchant, StartProject, WorkOnProject
from tests.rules.two_d10.fight import MISS, Table


def workshop(hale="", price=160):
    game = Table(f"gold 100, mind 1, crafting 1, {hale}")
    game.play(StartProject, name="Shield", price=price, tokens=4, target=12)
    return game


def test_each_day_is_paid_for_and_its_degrees_move_the_tokens_but_not_below_zero():
    game = workshop()
    for faces, tokens in ([8, 7], 2), ([5, 4], 2), (MISS, 1), (MISS, 0), (MISS, 0):
        game.play(WorkOnProject, d10=faces, name="shi")
        assert game.of("Hale", "projects") == {"Shield": tokens}
    assert game["Hale"].gold == 50


def test_training_is_no_part_of_a_crafting_check():
    game = workshop("mind 0, crafting 0")
    game.play(WorkOnProject, d10=[8, 7], name="Shield")
    assert game.of("Hale", "projects") == {"Shield": 1}


def test_a_finished_project_becomes_an_item():
    game = workshop()
    game.play(WorkOnProject, d10=[10, 10], name="Shield")
    assert (game.of("Hale", "projects"), [item.name for item in game["Hale"].items]) == ({}, ["Shield"])


def test_the_days_cost_is_rounded_up_and_refused_without_the_gold():
    game = workshop("gold 21", price=161)
    game.play(WorkOnProject, d10=MISS, name="Shield")
    assert "costs 11 gold, and **Hale** has 10" in game.why_not(WorkOnProject, name="Shield")


def test_projects_wait_out_a_fight_and_keep_until_dropped():
    game = workshop().start()
    assert "not during a fight" in game.why_not(WorkOnProject, name="Shield")
    game.do(End())
    game.do(Start())
    assert "already begun" in game.why_not(StartProject, name="shield", price=1, tokens=1, target=1)
    game.play(DropProject, name="Shield")
    assert game.of("Hale", "projects") == {}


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
    assert reason in Table(stats).why_not(Enchant, **RITUAL | {"points": points})


def test_the_longest_ritual_fits_one_message():
    game = Table("gold 99")
    game.play(Enchant, d10=[10, 10] * 48, **RITUAL | {"points": 48})
    assert "48 hours" in game.told and len(game.told) < 1_500
