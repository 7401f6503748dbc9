from itertools import product

import pytest

from rules.engine.commands import Attack, Cast, Move, Use
from rules.games.two_d10.model.commands import Place, Step
from rules.games.two_d10.model.grid import Grid
from tests.rules.games.two_d10.fight import fight

ARMS = "weapon spear, weapon bow, spell Bolt actions 1 base 4 range long, spell Blast actions 1 base 2 area zone"


def walled(walls, hale="", **places):
    game = fight(hale).grid(8, 8, **places)
    game.terrain(walls, "wall")
    return game


@pytest.mark.parametrize(
    ("walls", "end", "seen"),
    [
        ("B1", "C1", False),
        ("B2", "C1", True),
        ("B2", "C3", False),
        ("B1", "C3", True),
        ("B1, A2", "C3", False),
        ("B1", "C2", False),
        ("C1", "D2", True),
        ("C1, B2", "D2", False),
    ],
)
def test_the_line_from_a1_grazes_one_corner_but_passes_no_wall_and_no_two_that_meet(walls, end, seen):
    grid = Grid(width=4, height=4, terrain=dict.fromkeys(walls.split(", "), "wall"))
    assert grid.in_sight("A1", end) == seen


def test_sight_runs_both_ways_and_never_through_a_diagonal_wall():
    grid = Grid(width=6, height=6, terrain=dict.fromkeys(["A6", "B5", "C4", "D3", "E2", "F1"], "wall"))
    above = {square for square in grid.squares if "ABCDEF".index(square[0]) + int(square[1]) < 6}
    for one, other in product([square for square in grid.squares if not grid.is_wall(square)], repeat=2):
        assert grid.in_sight(one, other) == ((one in above) == (other in above))


def test_a_wall_stops_reach_shots_and_spells_and_none_is_offered():
    game = walled("B1-B3", ARMS, Hale="A2", Troll="C2")
    for weapon in ("spear", "bow"):
        assert "A wall stands" in game.why_not(Attack, target="Troll", weapon=weapon)
    for spell in ("Bolt", "Blast"):
        assert "A wall stands" in game.why_not(Cast, spell=spell, target="Troll")
    assert not [offer for offer in game.offers.values() if isinstance(offer.command, Attack | Cast)]


def test_nothing_passes_where_two_walls_meet():
    game = walled("B1, A2", "item Salve heals 2", Hale="A1", Troll="B2")
    assert game.of("Hale", "engaged") == []
    assert "bar every way" in game.why_not(Move, to="C3")
    assert "A wall stands" in game.why_not(Attack, target="Troll")
    assert "A wall stands" in game.why_not(Use, item="Salve", target="Troll")
    game.place("Troll", "H8")
    assert "Two walls meet" in game.why_not(Step, to="B2")
    assert "Step to B2" not in game.offers


@pytest.mark.parametrize(("area", "target"), [("zone", "B2"), ("all", None)])
def test_a_wall_shelters_from_an_area(area, target):
    game = walled("C1-C4", f"spell Blast actions 1 base 2 area {area}", Hale="A1", Troll="D2")
    game.join("Imp", at="B4")
    game.cast("Blast", target, [8, 4])  # 14 against the Imp's 10 is 1 degree
    assert (game["Troll"].hp, game["Imp"].hp) == (100, 10)
    assert "Troll" not in game.told


def test_an_area_cannot_be_centered_on_a_wall():
    assert "is a wall" in walled("C1-C4", ARMS, Hale="A1", Troll="D2").why_not(Cast, spell="Blast", target="C1")


def test_ducking_behind_a_wall_escapes_a_long_spell():
    game = walled("C2-C4", "spell Doom actions 4 base 9", Hale="A1", Troll="E1")
    game.cast("Doom", "Troll")
    game.next()
    game.move("E3", "Troll")
    game.next()
    assert game["Troll"].hp == 100 and "A wall keeps **Doom** from **Troll**" in game.told


def test_autopilot_goes_round_a_wall_before_it_shoots():
    game = walled("B1-B2", "no weapon, weapon bow", Hale="A1", Troll="C1")
    assert [type(game.autopilot()) for _ in range(2)] == [Move, Attack]


def test_autopilot_steps_clear_only_to_where_it_can_still_shoot():
    game = walled("B2", "no weapon, weapon bow", Hale="B3", Troll="C2")
    game.terrain("A3", "wall")
    assert game.autopilot().to == "A4"  # A2 comes first, but B2 hides the Troll from it
    assert isinstance(game.autopilot(), Attack)


def place_group(game, at):
    for name in ("Imp", "Orc", "Rat"):
        game.join(name)
    return Place(targets=tuple(game[name].id for name in ("Imp", "Orc", "Rat")), at=at)


def test_a_group_gathers_on_its_own_side_of_a_wall():
    game = walled("A2-E2", Hale="H8", Troll="H7")
    game.do(place_group(game, "A1"))
    assert [game.of(name, "zone") for name in ("Imp", "Orc", "Rat")] == ["A1", "B1", "C1"]


def test_a_group_is_refused_a_closed_room_that_is_too_small():
    game = walled("A2-C2, C1", Hale="H8", Troll="H7")
    assert "no room for everyone at A1" in game.refused(place_group(game, "A1"))


def test_a_newcomer_starts_on_their_sides_side_of_a_wall():
    game = walled("G3-H3, G6-H6", Hale="A1", Troll="H4")
    for name in ("Imp", "Orc"):
        game.join(name)
    assert [game.of(name, "zone") for name in ("Imp", "Orc")] == ["H5", "G4"]
