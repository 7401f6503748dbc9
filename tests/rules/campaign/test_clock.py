"""The game's clock, and what rests and passing time do."""

import pytest

from bot.table.games import GAMES
from rules.campaign import clock
from rules.campaign.commands import PassTime, SetDuration
from rules.engine.commands import GiveTurn, Rest, SetCondition
from rules.errors import Refusal
from rules.games.corpses.model.commands import Inflict
from rules.games.two_d10.model.commands import Enchant
from tests.game import Game

MAGUS = "spell points 0/20, recharge 2"


def party_of(system, stats=""):
    game = Game(GAMES[system])
    game.add("Kit", stats, player=True)
    game.add("Wren", stats, player=True)
    return game


def light_torch(game, minutes=60):
    game.do(SetCondition(targets=(1,), name="Torch lit"))
    game.do(SetDuration(targets=(1,), name="torch lit", minutes=minutes))


@pytest.mark.parametrize("system", GAMES)
def test_a_condition_ends_by_the_clock_and_one_counted_in_rounds_at_once(system):
    game = party_of(system)
    light_torch(game)
    game.do(SetCondition(targets=(1,), name="dazzled", rounds=6))
    game.do(PassTime(minutes=59))
    assert game["Kit"].conditions == ["Torch lit"]
    game.do(PassTime(minutes=1))
    assert (game["Kit"].conditions, game["Kit"].due, game.state.minutes) == ([], {}, 60)


def test_a_condition_given_again_without_a_time_stays():
    game = party_of("open")
    light_torch(game)
    game.do(SetCondition(targets=(1,), name="Torch lit", remove=True))
    game.do(SetCondition(targets=(1,), name="Torch lit"))
    game.do(PassTime(minutes=600))
    assert game["Kit"].conditions == ["Torch lit"]


def test_resting_alone_uses_up_ones_own_time_and_leaves_the_clock():
    game = party_of("open")
    light_torch(game, 90)
    game.do(Rest(who=(1,), kind="short"))
    assert (game["Kit"].conditions, game.state.minutes) == (["Torch lit"], 0)
    game.do(PassTime(minutes=80))
    assert game["Kit"].due == {"Torch lit": 10}
    game.do(Rest(who=(1,), kind="short"))
    assert game["Kit"].conditions == []


def test_spell_points_come_by_the_whole_hour_and_never_twice_for_the_same_one():
    game = party_of("2d10", MAGUS)
    game.do(Rest(who=(1,), kind="hour"))
    game.do(PassTime(minutes=30))
    assert [who.spell_points for who in game.state.combatants] == [2, 0]
    game.do(PassTime(minutes=90))
    assert [who.spell_points for who in game.state.combatants] == [4, 4]


def test_the_gms_rest_for_the_party_moves_the_clock_and_skips_those_who_have_had_it():
    game = party_of("2d10", f"{MAGUS}, max stress 5, stress 3")
    game.do(Rest(who=(1,), kind="night"))
    game.do(Rest(who=(1, 2), kind="breather", by_gm=True))
    game.do(Rest(who=(1, 2), kind="night", by_gm=True))
    assert [(who.spell_points, who.stress) for who in game.state.combatants] == [(16, 2), (16, 2)]
    assert game.state.minutes == 8 * 60 + 5


def test_the_hours_of_a_ritual_are_shown_and_recharge_nothing():
    game = party_of("2d10", f"{MAGUS}, gold 100, weapon sword")
    game.do(Enchant(actor=1, name="sword", price=40, points=4, target=5), d10=[5, 6, 5, 6])
    assert "`/time pass:2h`" in game.told
    game.do(PassTime(minutes=180))
    assert game["Kit"].spell_points == 2


def test_someone_knocked_out_wakes_after_their_hours_and_saves():
    game = party_of("corpses")
    game.do(Inflict(targets=(1,), type="bludgeoning", severity="8"), d6=3)
    game.do(PassTime(minutes=179))
    assert game["Kit"].status == "down"
    game.do(PassTime(minutes=1), d20=2)
    assert game["Kit"].conditions == ["cracked"]


def test_the_clock_stands_still_in_a_fight():
    game = party_of("corpses")
    game.do(GiveTurn(target=1))
    assert "rounds" in game.refused(PassTime(minutes=10))


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        ("18:30", "Day 1, 18:30"),
        ("6pm", "Day 1, 18:00"),
        ("Dawn", "Day 2, 06:00"),
        ("12 am", "Day 2, 00:00"),
        ("8", "Day 2, 08:00"),
    ],
)
def test_until_goes_forward_to_an_hour(text, reads):
    assert clock.reading(clock.minutes_until(text, 0)) == reads


@pytest.mark.parametrize("text", ["25:00", "13pm", "teatime", "9:75"])
def test_an_hour_that_is_none_is_refused(text):
    with pytest.raises(Refusal):
        clock.minutes_until(text, 0)
