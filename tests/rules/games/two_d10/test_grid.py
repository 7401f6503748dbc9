import pytest

from rules.engine.commands import Attack, Cast, Move
from rules.games.two_d10.model.commands import Coup, Place, SetGrid, SetTerrain, Step
from tests.rules.games.two_d10.fight import MISS, Table, fight


def test_the_sides_start_on_opposite_edges_and_newcomers_join_theirs():
    game = Table().grid(8, 5)
    game.join("Imp")
    game.join("Rat", at="a3")
    assert [game.of(name, "zone") for name in ("Hale", "Troll", "Imp", "Rat")] == ["A3", "H3", "H2", "A2"]


@pytest.mark.parametrize(("at", "engaged"), [("B1", True), ("B2", True), ("C1", False)])
def test_adjacent_enemies_are_engaged(at, engaged):
    game = fight().grid(Hale="A1", Troll=at)
    assert game.of("Hale", "engaged") == ["Troll"] * engaged


@pytest.mark.parametrize(
    ("stats", "ground", "to", "actions"),
    [
        ("", "normal", "G7", 1),
        ("", "normal", "H1", 2),
        ("speed 3", "normal", "H1", 3),
        ("", "difficult", "D1", 1),
        ("", "difficult", "E1", 2),
        ("", "very difficult", "C1", 1),
        ("", "very difficult", "F1", 3),
        ("sure-footed", "very difficult", "D1", 1),
        ("flying", "very difficult", "G1", 1),
    ],
)
def test_each_action_covers_their_speed(stats, ground, to, actions):
    game = fight(stats).grid(Hale="A1", Troll="L12")
    game.terrain("A1-L12", ground)
    game.move(to)
    assert (game.of("Hale", "zone"), game.of("Hale", "actions")) == (to, 3 - actions)


def test_a_move_takes_the_cheapest_path_and_no_more_than_the_actions_left():
    game = fight().grid(26, 3, Hale="A1", Troll="Z3")
    game.terrain("B1-F1", "very difficult")
    game.move("G1")
    assert game.of("Hale", "actions") == 2
    assert "takes 3 actions" in game.why_not(Move, to="T1")


@pytest.mark.parametrize("stats", ["", "flying"])
def test_walls_and_an_enemy_in_the_gap_bar_the_way(stats):
    game = fight(stats).grid(5, 3, Hale="A2", Troll="C2")
    game.terrain("C1, C3", "wall")
    assert "bar every way" in game.why_not(Move, to="E2")
    assert "is a wall" in game.why_not(Move, to="C1")
    assert "holds one" in game.why_not(Move, to="C2")


@pytest.mark.parametrize("troll", ["side party", "hp 0"])
def test_an_ally_or_the_fallen_can_be_passed(troll):
    game = fight(troll=troll).grid(5, 1, Troll="C1")
    game.move("E1")
    assert game.of("Hale", "zone") == "E1"


def test_leaving_an_enemys_side_provokes_and_circling_or_a_step_does_not():
    game = fight().grid(Hale="B3", Troll="C3")
    game.move("D3")
    game.play(Step, to="E3")
    assert (game.question, game.of("Hale", "engaged")) == (None, [])
    assert "one square" in game.why_not(Step, to="G3")
    game.place("Hale", "D3")
    game.move("F3")
    game.answer("Attack", d10=[5, 6])
    assert (game["Hale"].hp, game.of("Hale", "zone")) == (15, "F3")


@pytest.mark.parametrize(("height", "provokes"), [(2, True), (3, False)])
def test_passing_an_enemy_provokes_unless_an_equal_path_keeps_clear(height, provokes):
    game = fight().grid(7, height, Hale="A1", Troll="D1")
    game.move("G1")
    assert bool(game.question) == provokes


def test_engage_moves_next_to_the_target():
    game = fight().grid(Hale="A5", Troll="I5")
    game.engage()
    assert (game.of("Hale", "zone"), game.of("Hale", "actions")) == ("H5", 1)
    game.attack(MISS)


@pytest.mark.parametrize(
    ("range_", "last", "beyond"), [("reach", "C3", "D1"), ("short", "M1", "N1"), ("medium", "S1", "T1")]
)
def test_ranges(range_, last, beyond):
    game = fight(f"no weapon, weapon greatsword range {range_}").grid(26, 3, Hale="A1", Troll=beyond)
    assert "out of range" in game.why_not(Attack, target="Troll")
    game.place("Troll", last)
    game.attack([6, 4])
    assert game["Troll"].hp == 90


@pytest.mark.parametrize(("area", "inside", "outside"), [("zone", "G4", "H1"), ("two", "J7", "K1")])
def test_an_area_is_everything_within_three_or_six_squares(area, inside, outside):
    game = fight(f"spell Blast actions 1 base 2 area {area}").grid(26, 9, Hale="A1", Troll=inside)
    game.join("Imp", at=outside)
    assert "out of range" in game.why_not(Cast, spell="Blast", target="N1")
    game.cast("Blast", "D1", [9, 4])
    assert (game["Troll"].hp, game["Imp"].hp, game["Hale"].hp) == (98, 12, 20)


def test_a_coup_de_grace_needs_adjacency():
    game = fight(troll="hp 0").grid(Hale="A1", Troll="C1")
    assert "too far" in game.why_not(Coup, target="Troll")
    game.place("Troll", "B2")
    game.play(Coup, target="Troll")
    assert game["Troll"].dead


def test_a_new_size_keeps_what_fits():
    game = Table().grid(Hale="B2", Troll="L12")
    game.terrain("C1-C12", "wall")
    game.grid(4, 2)
    assert (game.of("Hale", "zone"), game.of("Troll", "zone"), [*game.state.field.terrain]) == (
        "B2",
        "D1",
        ["C1", "C2"],
    )


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (SetGrid(width=27, height=1), "at most 26"),
        (SetGrid(width=1, height=1), "no room"),
        (SetTerrain(squares="A1-M1", kind="wall"), "A1 to L12"),
        (SetTerrain(squares="A1-A12", kind="wall"), "is on A6"),
        (Place(targets=(2,), at="A6"), "holds one"),
    ],
)
def test_a_bad_layout_is_refused(command, reason):
    assert reason in Table().grid().refused(command)
