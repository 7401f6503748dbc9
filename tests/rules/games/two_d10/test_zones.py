import pytest

from rules.engine.commands import Attack, End, Move
from rules.games.two_d10.model.commands import Block, Engage, Place, SetZone, Step
from tests.rules.games.two_d10.fight import MISS, fight, melee


def test_everyone_shares_the_field_until_the_first_zone_takes_them_in():
    game = melee()
    assert game.of("Hale", "zone") == "Field"
    game.zones("Bank", "Marsh")
    assert (game.of("Hale", "zone"), game.of("Troll", "zone"), game.of("Hale", "engaged")) == (
        "Bank",
        "Bank",
        ["Troll"],
    )
    game.do(End())
    assert (game.of("Hale", "zone"), list(game.state.field.ground)) == ("Field", ["Field"])


def test_links_run_both_ways_and_a_move_crosses_one():
    game = fight().zones("A", "B", "C")
    assert "not one move away" in game.why_not(Move, to="C")
    game.move("B")
    game.move("A")
    assert (game.of("Hale", "zone"), game.of("Hale", "actions")) == ("A", 1)


@pytest.mark.parametrize(
    ("here", "there", "stats", "move", "engage"),
    [
        ("normal", "difficult", "", 2, 1),
        ("difficult", "normal", "", 2, 2),
        ("very difficult", "difficult", "", 3, 3),
        ("difficult", "very difficult", "sure-footed", 2, 1),
        ("normal", "normal", "sure-footed", 1, 1),
    ],
)
def test_terrain_sets_the_cost_of_moving_and_engaging(here, there, stats, move, engage):
    mover, engager = (fight(stats).zones("A", "B", A=here, B=there) for _ in range(2))
    mover.move("B")
    engager.engage()
    assert (mover.of("Hale", "actions"), engager.of("Hale", "actions")) == (3 - move, 3 - engage)


def test_a_move_does_not_span_turns():
    game = melee().zones("A", "B", B="very difficult")
    assert "takes 3 actions" in game.why_not(Move, to="B")


def mobbed(hale=""):
    """Hale's turn, engaged by the Troll and an Imp."""
    game = melee(hale).zones("Bank", "Marsh")
    game.join("Imp", "weapon dagger")
    game.turn("Imp")
    game.engage("Imp", "Hale")
    game.turn("Hale")
    return game


def test_engagement_is_mutual_and_not_transitive():
    game = mobbed()
    assert [game.of(name, "engaged") for name in ("Hale", "Troll", "Imp")] == [["Troll", "Imp"], ["Hale"], ["Hale"]]


def test_engaging_another_provokes_each_enemy_left_behind():
    game = mobbed()
    game.join("Rat")
    game.engage(target="Rat")
    assert (game.asked, game.question.default) == (("opportunity attack", "Troll"), "Pass")
    game.answer("Pass")
    game.answer("Attack", d10=[9, 5])
    assert (game.of("Hale", "engaged"), game["Hale"].hp) == (["Rat"], 19)
    assert (game.of("Troll", "reaction"), game.of("Imp", "reaction")) == (True, False)


def test_a_mover_who_goes_down_stays_put_and_provokes_no_more():
    game = mobbed("hp 5/20")
    game.move("Marsh")
    game.answer("Attack", d10=[5, 6])
    assert (game.of("Hale", "zone"), game.of("Hale", "engaged"), game.question) == ("Bank", [], None)


def test_the_reaction_returns_as_their_turn_starts_and_its_attack_is_free():
    game = melee().zones("Bank", "Marsh")
    game.move("Marsh")
    game.answer("Attack", d10=MISS)
    game.next()
    assert (game.of("Troll", "reaction"), game["Troll"].attacks_left) == (True, 1)


@pytest.mark.parametrize("troll", ["reaction no", "no weapon", "no weapon, weapon bow", "stress 9", "side party"])
def test_an_opportunity_attack_needs_an_able_enemy_with_a_reaction_and_a_melee_weapon(troll):
    game = melee().zones("Bank", "Marsh")
    game.set("Troll", troll)
    game.move("Marsh")
    assert (game.question, game.of("Hale", "zone"), game.of("Troll", "engaged")) == (None, "Marsh", [])


def test_a_step_ends_engagements_and_provokes_nothing_on_any_ground():
    game = mobbed()
    game.do(SetZone(name="Bank", terrain="very difficult"))
    game.play(Step)
    assert (game.question, game.of("Hale", "engaged"), game.of("Hale", "actions")) == (None, [], 2)
    assert "not engaged" in game.why_not(Step)


@pytest.mark.parametrize(("range_", "furthest"), [("melee", ""), ("reach", "A"), ("short", "AB"), ("medium", "ABC")])
def test_ranges(range_, furthest):
    game = fight(f"no weapon, weapon greatsword range {range_}").zones(*"ABCD")
    for zone in "ABCD":
        game.place("Troll", zone)
        assert ("Attack Troll" in game.offers) == (zone in furthest)
    assert game.why_not(Attack, target="Troll")


def test_long_range_needs_no_link():
    game = fight("no weapon, weapon greatsword range long").zones("A")
    game.do(SetZone(name="Island"))
    game.place("Troll", "Island")
    game.attack([6, 4])
    assert game["Troll"].hp == 90


@pytest.mark.parametrize(("concentration", "shot", "hp"), [([6, 4], [7, 5], 93), ([5, 4], [], 100)])
def test_a_shot_while_engaged_provokes_and_is_wasted_without_concentration(concentration, shot, hp):
    game = melee("weapon bow")
    game.attack([], weapon="bow")
    game.answer("Attack", d10=[*MISS, *concentration, *shot])
    assert (game["Troll"].hp, game["Hale"].attacks_left, game.of("Hale", "engaged")) == (hp, 0, ["Troll"])


def test_a_shot_that_nobody_attacks_needs_no_concentration():
    game = melee("weapon bow")
    game.attack([], weapon="bow")
    game.answer("Pass", d10=[7, 5])
    relaxed = melee("weapon bow", ranged_provokes=False)
    relaxed.attack([7, 5], weapon="bow")
    assert game["Troll"].hp == relaxed["Troll"].hp == 93


def test_the_air_is_for_flyers_and_one_away_from_every_zone_without_a_roof():
    game = fight(troll="flying").zones(*"ABCD")
    game.do(SetZone(name="C", roofed=True))
    assert "flyers only" in game.why_not(Move, to="Air")
    assert "flyers only" in game.refused(Place(targets=(game["Hale"].id,), at="Air"))
    assert game.state.field.distances("Air") == {"Air": 0, "A": 1, "B": 1, "D": 1, "C": 2}
    assert game.state.field.distances("A") == {"A": 0, "B": 1, "Air": 1, "C": 2, "D": 3}
    game.next()
    game.move("Air", "Troll")
    assert "not one move away" in game.why_not(Move, "Troll", to="C")
    game.move("D", "Troll")
    assert game.of("Troll", "actions") == 1


@pytest.mark.parametrize("stats", ["hp 0", "no flying"])
def test_a_flyer_falls_to_the_zone_that_they_left(stats):
    game = fight("flying").zones("A", "B")
    game.move("B")
    game.move("Air")
    game.set("Hale", stats)
    assert game.of("Hale", "zone") == "B"


def bridge(troll_at="Far"):
    """The Troll's turn, with Hale blocking the way from Near to Far."""
    game = fight().zones("Near", "Far")
    game.place("Troll", troll_at)
    game.play(Block, toward="Far")
    game.next()
    return game


@pytest.mark.parametrize(("start", "to"), [("Far", "Near"), ("Near", "Far")])
@pytest.mark.parametrize(("faces", "crosses"), [([5, 6, 5, 4], True), ([5, 5, 5, 4], False), ([6, 6, 7, 4], False)])
def test_crossing_a_block_takes_a_fortitude_contest_and_a_tie_holds(start, to, faces, crosses):
    game = bridge(start)
    game.move(to, "Troll", faces)
    assert (game.of("Troll", "zone"), game.of("Troll", "actions")) == (to if crosses else start, 2)


def test_the_contest_comes_before_any_opportunity_attack():
    game = bridge()
    game.engage("Troll", "Hale")
    game.move("Near", "Troll", [1, 2, 9, 8])
    assert (game.question, game.of("Troll", "engaged")) == (None, ["Hale"])
    game.move("Near", "Troll", [9, 8, 1, 2])
    assert game.asked == ("opportunity attack", "Hale")


def test_a_blocker_is_engaged_from_both_sides_and_cannot_engage_until_they_give_it_up():
    game = bridge()
    game.join("Imp", at="Near")
    game.engage("Troll", "Hale")
    game.attack([5, 6], "Troll")
    assert (game["Hale"].hp, game.of("Troll", "zone")) == (15, "Far")
    game.turn("Hale")
    assert "while blocking" in game.why_not(Engage, target="Imp")
    game.play(Block)
    assert (game.of("Hale", "actions"), game.of("Hale", "engaged")) == (3, [])


def test_a_block_lets_allies_by_and_ends_with_leaving_or_going_down():
    game = bridge()
    game.join("Vex", player=True)
    game.turn("Vex")
    game.move("Far", "Vex")
    game.turn("Hale")
    game.move("Far")
    assert not game["Hale"].stance.blocking
    game = bridge()
    game.damage("Hale", 20)
    game.move("Near", "Troll")
    assert game.of("Troll", "zone") == "Near"


def test_the_gm_removes_links_and_zones():
    game = bridge()
    game.do(SetZone(name="Near", links="Far", remove=True))
    assert (game.state.field.ground["Far"].links, game["Hale"].stance.blocking) == ([], None)
    game.do(SetZone(name="Far", remove=True))
    assert game.of("Troll", "zone") == "Near"
    game.do(SetZone(name="Near", remove=True))
    assert game.of("Troll", "zone") == "Field"


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"name": "air"}, "always there"), ({"name": "X, Y"}, "comma"), ({"name": "X", "links": "Y"}, "no other zone")],
)
def test_a_bad_zone_is_refused(options, reason):
    assert reason in fight().refused(SetZone(**options))
