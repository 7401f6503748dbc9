"""The GM's checks, by each game's own roll."""

import pytest

from bot.table.games import GAMES
from rules.campaign.commands import CallCheck, RollCheck
from tests.game import Game


def party_of(system, stats):
    game = Game(GAMES[system])
    game.add("Kit", f"{stats}, skill animal lore +3", player=True)
    game.add("Wren", player=True)
    return game


def check(what, dc=None, **more):
    return CallCheck(id=9, targets=(1, 2), what=what, dc=dc, **more)


@pytest.mark.parametrize(
    ("what", "totals"),
    [
        ("Animal Lore", (13, 10)),
        ("anim", (13, 10)),
        ("dex", (12, 10)),
        ("dex + animal lore - 1", (14, 9)),
        ("sailing", (10, 10)),
        ("d20+animallore", (13, 10)),
    ],
)
def test_corpses_adds_the_number_alone_and_the_untrained_add_nothing(what, totals):
    game = party_of("corpses", "level 5, dex +2")
    game.do(check(what, 12), d20=[10, 10])
    for name, total in zip(("Kit", "Wren"), totals, strict=True):
        assert f"{'✅' if total >= 12 else '❌'} **{name}**: **{total}**" in game.told


@pytest.mark.parametrize(
    "what", ["animal lroe", "dex 12", "dex save", "dex (animal lore)", "-", "d20 vs 12", "d20+nothing"]
)
def test_what_cannot_be_read_is_refused_before_a_die_is_thrown(what):
    assert party_of("corpses", "dex +2").refused(check(what))


def test_2d10_gives_degrees_with_armor_and_stress_and_leaves_a_near_miss_to_buy():
    game = party_of("2d10", "agility 3, stress 1, armor Mail medium base 13 penalty 1")
    game.do(check("agility", 12), d10=[9, 7, 5, 4])
    assert "**17** = 2d10 (9, 7) + 3 agility − 1 armor − 1 Stress · **2 degrees of success**" in game.told
    assert [bool(who.near_miss) for who in game.state.combatants] == [False, True]


def test_a_secret_near_miss_cannot_be_bought():
    game = party_of("2d10", "agility 0")
    game.do(check("mind", 12, secret=True), d10=[5, 4, 5, 4])
    assert not any(who.near_miss for who in game.state.combatants)


def test_the_24_system_rolls_by_rank():
    game = party_of("24", "athletics 2")
    game.do(check("athletics"), d10=[4, 5], d12=[6, 6])
    assert "✅ **Kit**: **13**" in game.told and "❌ **Wren**: **12**" in game.told


def test_an_asked_check_ends_with_everyones_score():
    game = party_of("open", "luck 2")
    game.do(check("luck", 10, asked=(1, 2)))
    game.do(RollCheck(check=9, who=(1,)), d20=9)
    game.do(RollCheck(check=9, who=(1, 2)), d20=4)
    assert "**Kit**: **11**" in game.told and "1 of 2 passed" in game.told
    assert game.state.checks == []
