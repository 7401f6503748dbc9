import pytest

from rules.engine.commands import Depart, GiveTurn, Next, SetStats, Surprise
from rules.games.twenty_four import TWENTY_FOUR
from tests.game import Game
from tests.rules.games.twenty_four.fight import SUCCESS, Fight


def order(game):
    return [game.state[place.who].name for place in game.state.order]


def seated():
    game = Game(TWENTY_FOUR)
    game.add("Guard")
    game.add("Ira", player=True)
    game.add("Thug")
    return game


def crowd():
    fight = Fight()
    fight.join("Thug")
    return fight


@pytest.mark.parametrize(
    ("faces", "expected"),
    [([1, 2, 3, 4, 5, 6], ["Thug", "Ira", "Guard"]), ([5, 5, 4, 6, 9, 1], ["Ira", "Guard", "Thug"])],
)
def test_initiative_is_highest_first_then_players_then_the_order_added(faces, expected):
    game = seated()
    game.do(Next(), d12=faces)
    assert (order(game), game.state.turn.name, game.state.round) == (expected, expected[0], 1)


def test_the_surprised_take_two_off_and_newcomers_are_not_surprised():
    game = seated()
    game.do(Surprise(side="party"))
    assert not game.state.fighting
    game.do(Next(), d12=[6, 6, 5, 5, 6, 7])
    game.add("Late", d12=[6, 6])
    assert order(game) == ["Late", "Thug", "Ira", "Guard"]
    assert "before initiative" in game.refused(Surprise(side="foes"))


def test_initiative_is_rolled_once_and_those_who_are_out_are_skipped():
    fight = crowd()
    assert [fight.next() for _ in range(3)] == ["Guard", "Thug", "Ira"]
    fight.condition("Guard", "down")
    assert [fight.next() for _ in range(2)] == ["Thug", "Ira"]
    assert (fight.state.round, fight.state.turns_begun) == (3, 6)


@pytest.mark.parametrize(("faces", "turns"), [([12, 12], ["Guard", "Thug", "Ira"]), ([6, 6], ["Thug", "Guard", "Ira"])])
def test_a_newcomer_acts_this_round_if_their_place_is_still_to_come(faces, turns):
    fight = Fight()
    fight.join("Thug", d12=faces)
    assert [fight.next() for _ in turns] == turns


def test_someone_who_is_out_rolls_initiative_only_on_coming_back():
    fight = Fight()
    fight.join("Thug", "condition down", d12=[])
    fight.do(SetStats(who=(3,), stats="no condition down"), d12=[1, 1])
    assert order(fight) == ["Ira", "Guard", "Thug"]


def test_tempo_sends_a_target_yet_to_act_to_the_end_of_this_round():
    fight = crowd()
    fight.act("tempo", SUCCESS, "Advance goal")
    assert [fight.next() for _ in range(5)] == ["Thug", "Guard", "Ira", "Thug", "Guard"]


def test_tempo_gives_nobody_a_second_turn_in_the_round():
    fight = crowd()
    fight.next()
    fight.act("tempo", SUCCESS, "Advance goal", actor="Guard")
    assert [(fight.next(), fight.state.round) for _ in range(4)] == [("Thug", 1), ("Guard", 2), ("Thug", 2), ("Ira", 2)]


def test_a_given_turn_starts_the_fight_and_play_goes_on_from_there():
    game = seated()
    game.do(GiveTurn(target=game["Ira"].id), d12=[9, 9, 5, 5, 1, 1])
    assert (game.state.turn.name, game.state.round) == ("Ira", 1)
    game.do(Next())
    assert game.state.turn.name == "Thug"


def test_removing_whoever_is_up_starts_the_next_turn():
    fight = crowd()
    fight.do(Depart(who=(fight["Ira"].id, fight["Guard"].id)))
    assert fight.state.up() == [fight["Thug"]] and not fight.state.ranges


def test_with_nobody_standing_there_is_no_next_turn_until_someone_comes():
    fight = Fight()
    fight.condition("Guard", "down")
    fight.do(Depart(who=(fight["Ira"].id,)))
    assert "Nobody is left standing" in fight.refused(Next())
    fight.join("Thug")
    assert fight.next() == "Thug"


def test_a_timed_condition_ends_as_its_round_starts():
    fight = Fight()
    fight.condition("Guard", "On Fire", rounds=1)
    fight.next()
    assert fight.conditions("Guard") == ["On Fire"]
    fight.next()
    assert fight.conditions("Guard") == []
