"""The GM's options that every game with rules shares."""

import pytest

from rules.chance import RandomDice
from rules.engine.commands import ForceSave, GiveTurn, SetCondition
from rules.games.corpses import CORPSES
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.two_d10 import TWO_D10
from tests.game import Game

GAMES = [
    (CORPSES, "hp 20", "dex", {"d20": [19, 2]}),
    (TWO_D10, "hp 20", "will", {"d10": [9, 9, 1, 2]}),
    (TWENTY_FOUR, "stamina 20, athletics 3", "athletics", {"d8": [5, 1], "d10": [7, 1]}),
]


@pytest.mark.parametrize(("system", "stats", "ability", "dice"), GAMES)
def test_a_save_for_half(system, stats, ability, dice):
    game = Game(system)
    targets = game.add("Orc", stats), game.add("Imp", stats)
    game.do(ForceSave(targets=targets, ability=ability, dc=12, damage="9", half=True), **dice)
    assert [each.vitality for each in game.state.combatants] == [16, 11]


def test_a_2d10_near_miss_that_is_bought_still_takes_half():
    game = Game(TWO_D10)
    game.do(
        ForceSave(targets=(game.add("Kit", "hp 20", player=True),), ability="will", damage="9", half=True), d10=[5, 6]
    )
    game.answer("Take Stress")
    assert game["Kit"].hp == 16


@pytest.mark.parametrize("system", [CORPSES, TWO_D10, TWENTY_FOUR])
@pytest.mark.parametrize(("at_start", "held"), [(False, [True, True, False]), (True, [True, False, False])])
def test_a_condition_can_end_on_anothers_turn(system, at_start, held):
    game, seen = Game(system), []
    kit, orc = game.add("Kit", player=True), game.add("Orc")
    game.do(SetCondition(targets=(orc,), name="marked", until=kit, at_start=at_start))
    for who in (orc, kit, orc):
        game.do(GiveTurn(target=who), dice=RandomDice(1))
        seen.append("marked" in game["Orc"].conditions)
    assert seen == held
