"""Saves and concentration. Hale has Will 2, so dice of 9 are a Near Miss against 12, and of 7 against 10."""

import pytest

from rules.engine.commands import Depart, ForceSave, Return
from tests.rules.games.two_d10.fight import MISS, Table, fight, melee
from tests.text import readable


def hexed(hale="", **house_rules):
    game = fight(hale, "spell Hex actions 1 base 7 save will", **house_rules)
    game.next()
    game.cast("Hex", "Hale", [4, 3], "Troll")
    return game


@pytest.mark.parametrize(("answer", "hp", "stress"), [("Take Stress", 20, 1), ("Accept", 13, 0)])
def test_a_spells_save(answer, hp, stress):
    game = hexed()
    assert (game.asked, game["Hale"].hp) == (("near miss", "Hale"), 20)
    assert "7" not in readable([*game.question.options.values()])
    game.answer(answer)
    assert (game["Hale"].hp, game["Hale"].stress, game.question) == (hp, stress, None)


@pytest.mark.parametrize(("hale", "rules"), [("max stress 0", {}), ("", {"near_miss_prompt": False})])
def test_a_save_that_cannot_be_bought_fails_at_once(hale, rules):
    game = hexed(hale, **rules)
    assert (game["Hale"].hp, game.question) == (13, None)


def test_the_damage_lands_if_the_gm_takes_the_choice_away():
    game = hexed()
    game.set("Hale", "stress 5")
    assert (game["Hale"].hp, game.question) == (13, None)


def test_autopilot_accepts():
    assert hexed().autopilot().choice == "Accept"


def test_the_gms_save_asks_each_player_and_rolls_its_damage_once():
    game = Table()
    game.join("Vex", "will 2", player=True)
    game.do(ForceSave(targets=(1, 2, 3), ability="will", damage="d6"), d10=[5, 4] * 3, d6=4)
    game.answer("Take Stress")
    game.answer("Accept")
    assert [game[name].hp for name in ("Hale", "Troll", "Vex")] == [20, 96, 9]


def test_leaving_and_coming_back_neither_dodges_the_damage_nor_doubles_it():
    game = fight()
    game.join("Vex", "will 2", player=True)
    game.do(ForceSave(targets=(1, 3), ability="will", damage="4"), d10=[5, 4] * 2)
    game.do(Depart(who=(3,)))
    game.do(Return(who=3))
    game.answer("Accept")
    game.answer("Accept")
    assert (game["Vex"].hp, game.question) == (9, None)


@pytest.mark.parametrize(("answer", "then", "hp"), [("Take Stress", [8, 7], 93), ("Accept", [], 100)])
def test_concentration_on_a_shot(answer, then, hp):
    game = melee("weapon bow")
    game.attack([], weapon="bow")
    game.answer("Attack", d10=[*MISS, 5, 4])
    assert readable(game.question.options["Accept"]) == "lose the shot"
    game.answer(answer, d10=then)
    assert game["Troll"].hp == hp


@pytest.mark.parametrize(("answer", "kept"), [("Take Stress", True), ("Accept", False)])
def test_concentration_on_a_long_spell(answer, kept):
    game = melee("spell Ward actions 6")
    game.cast("Ward")
    game.next()
    game.attack([*MISS, 5, 4], "Troll")
    game.answer(answer)
    assert (game["Hale"].stance.work is not None) == kept
