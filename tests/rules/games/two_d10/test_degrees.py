from collections import Counter
from itertools import product

import pytest

from rules.chance import Cup
from rules.data import from_json, to_json
from rules.engine.commands import Attack
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.degrees import Roll
from rules.games.two_d10.model.commands import Check, TakeStress
from tests.dice import ScriptedDice
from tests.rules.games.two_d10.fight import Table, melee

EVERY_PAIR = list(product(range(1, 11), repeat=2))


def damage_in_a_hundred(game):
    """Hale's attack with each pair of faces, through the whole referee."""
    dealt, stored = Counter(), to_json(game.state)
    for faces in EVERY_PAIR:
        state = from_json(TWO_D10.State, stored)
        TWO_D10.apply(state, game.command(Attack, target="Troll"), game.rules, Cup(ScriptedDice(d10=faces)))
        dealt[game["Troll"].hp - state.find("Troll").hp] += 1
    return dealt


@pytest.mark.parametrize(
    ("margin", "degrees"),
    [(0, 1), (4, 1), (5, 2), (30, 7), (-1, 0), (-5, 0), (-6, -1), (-10, -1), (-11, -2), (-31, -6)],
)
def test_each_five_is_a_degree_with_no_limit_either_way(margin, degrees):
    assert Roll.of((3, 4), {"bonus": margin}).degrees(7) == degrees


@pytest.mark.parametrize(("face", "usual", "with_low_doubles"), [(1, 1, 0), (5, 1, 0), (6, 2, 2), (10, 2, 2)])
def test_doubles(face, usual, with_low_doubles):
    assert Roll.of((face, face), {}).degrees(2 * face) == usual
    assert Roll.of((face, face), {}, low_doubles=True).degrees(2 * face) == with_low_doubles


def test_low_doubles_reach_the_attack():
    game = melee(low_doubles=True)
    game.attack([5, 5])
    assert game.asked == ("near miss", "Hale")


def test_the_authors_figures_for_extra_degrees():
    extra = Counter(Roll.of(faces, {}).degrees(10) - 1 for faces in EVERY_PAIR)
    assert (extra[1] + extra[2] + extra[3], extra[2], extra[3]) == (23, 2, 1)


def test_a_first_level_warrior():
    assert damage_in_a_hundred(melee()) == {0: 36, 10: 41, 20: 20, 30: 2, 40: 1}


@pytest.mark.parametrize(
    ("stats", "one_degree_more", "two_degrees_more"),
    [
        ("class warrior 20, fortitude 5, damage bonus 10, training 5", 40, 60),
        ("no weapon, weapon rapier, trained rapier, agility 10, damage bonus 0, training 0, precise 4", 72, 84),
    ],
    ids=["warrior", "expert"],
)
def test_level_twenty(stats, one_degree_more, two_degrees_more):
    for faces, damage in ([6, 4], one_degree_more), ([8, 7], two_degrees_more):
        game = melee(stats)
        game.attack(faces)
        assert game["Troll"].hp == 100 - damage


def test_a_first_level_expert_has_base_six_and_two_to_three_degrees():
    expert = "no weapon, weapon rapier, trained rapier, agility 4, damage bonus 0, training 1, precise 1"
    dealt = damage_in_a_hundred(melee(expert))
    assert (dealt[6], dealt[12], dealt[18]) == (0, 41, 20)


def test_a_check_adds_the_ability_and_bonus_less_stress_and_armor():
    game = Table("stress 2")
    game.play(Check, d10=[8, 7], target=16, ability="agi", bonus=3)
    assert "**16** = 2d10 (8, 7) + 1 Agility − 1 armor + 3 bonus − 2 Stress" in game.told
    assert "1 degree of success" in game.told


@pytest.mark.parametrize(("target", "stressful", "stress"), [(13, True, 0), (14, True, 1), (14, False, 0)])
def test_a_stressful_check_costs_stress_at_two_degrees_of_failure(target, stressful, stress):
    game = Table()
    game.play(Check, d10=[1, 2], target=target, stressful=stressful)
    assert game["Hale"].stress == stress


@pytest.mark.parametrize(("target", "announced"), [(3, False), (20, True)])
def test_a_deadly_failure_is_left_to_the_gm(target, announced):
    game = Table()
    game.play(Check, d10=[1, 2], target=target, deadly=True)
    assert ("deadly" in game.told, game.state.ruling, game["Hale"].hp) == (announced, announced, 20)


def test_a_checks_near_miss_holds_nothing_up_and_is_bought_once():
    game = melee()
    game.play(Check, d10=[1, 2], target=4)
    number = game["Hale"].near_miss
    game.attack([8, 7])
    game.play(TakeStress, check=number)
    assert game["Hale"].stress == 1
    assert "is past" in game.why_not(TakeStress, check=number)


def test_a_later_check_ends_the_offer():
    game = Table()
    game.play(Check, d10=[1, 2], target=4)
    first = game["Hale"].near_miss
    game.play(Check, d10=[1, 2], target=4)
    assert "is past" in game.why_not(TakeStress, check=first)


def test_a_check_can_be_rolled_during_a_question_but_not_by_the_broken():
    game = melee()
    game.set("Troll", "stress 9")
    game.attack([4, 5])
    game.play(Check, d10=[1, 2], target=3)
    assert game.asked == ("near miss", "Hale")
    assert "broken" in game.why_not(Check, "Troll", target=3)
