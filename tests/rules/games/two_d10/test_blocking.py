"""Blocking on a grid. Hale has Fortitude 3 and the Troll 2, and the mover rolls first."""

import pytest

from rules.engine.commands import Depart, Return
from rules.games.two_d10.model.commands import Block, Engage, Step
from tests.rules.games.two_d10.fight import fight
from tests.text import readable

TIE, WIN = [6, 5, 6, 4], [7, 5, 6, 4]


def corridor(troll_at="F2", height=3):
    """The Troll's turn, with Hale at C2 holding C1 to C3."""
    game = fight().grid(8, height, Hale="C2", Troll=troll_at)
    game.play(Block, toward="D2")
    game.next()
    return game


def test_a_block_is_one_action_and_faces_the_nearest_enemy_or_a_square():
    game = fight().grid(8, 8, Hale="C2", Troll="F3")
    game.play(Block)
    assert "blocks **C1-C3**" in game.told and game.of("Hale", "actions") == 2
    assert "already blocks" in game.why_not(Block, toward="A2")
    assert [label for label in game.offers if label.startswith(("Block", "Engage"))] == ["Block B2-D2"]
    assert "can't engage while blocking" in game.why_not(Engage, target="Troll")
    game.play(Block, toward="C8")
    assert "blocks **B2-D2**" in game.told


def test_a_tie_holds_and_the_mover_spends_the_actions():
    game = corridor()
    game.move("A2", "Troll", TIE)
    assert (game.of("Troll", "zone"), game.of("Troll", "actions"), game.question) == ("F2", 2, None)


def test_the_winner_passes_and_then_provokes():
    game = corridor()
    game.move("A2", "Troll", WIN)
    game.answer("Pass")
    assert game.of("Troll", "zone") == "A2"


def test_a_blocker_in_a_doorway_can_be_forced():
    game = corridor()
    game.terrain("C1, C3", "wall")
    game.move("B2", "Troll", WIN)
    game.answer("Pass")
    assert game.of("Troll", "zone") == "B2"


def test_coming_up_to_the_line_is_free_and_a_step_into_it_is_not():
    game = corridor()
    game.move("D1", "Troll")
    assert "Fortitude contest" in readable(game.offers["Step to C1"].hint)
    game.play(Step, "Troll", TIE, to="C1")
    assert (game.of("Troll", "zone"), game.of("Troll", "actions")) == ("D1", 1)


def test_a_move_goes_round_if_that_takes_no_more_actions():
    game = corridor("D1", height=4)
    game.set("Hale", "reaction no")
    game.move("B1", "Troll")  # 6 squares by C4, and 2 through C1
    assert (game.of("Troll", "zone"), game.of("Troll", "actions")) == ("B1", 2)
    game.set("Troll", "speed 5")
    game.move("D1", "Troll", TIE)
    assert game.of("Troll", "zone") == "B1"


def test_allies_pass_freely():
    game = corridor()
    game.set("Troll", "side party")
    game.move("A2", "Troll")
    assert game.of("Troll", "zone") == "A2"


@pytest.mark.parametrize(
    "end_it",
    [
        lambda game: game.play(Step, to="B2"),
        lambda game: game.move("A1"),
        lambda game: game.play(Block),
        lambda game: game.damage("Hale", 99),
        lambda game: game.zones("Bank"),
    ],
    ids=["step", "move", "give up", "go down", "zones"],
)
def test_what_ends_a_block(end_it):
    game = corridor()
    game.next()
    assert game["Hale"].stance.blocking == "D2"
    end_it(game)
    assert game["Hale"].stance.blocking is None


def test_a_block_outlasts_leaving_and_coming_back():
    game = corridor()
    game.do(Depart(who=(1,)))
    game.do(Return(who=1))
    game.move("A2", "Troll", TIE)
    assert game.of("Troll", "zone") == "F2"
