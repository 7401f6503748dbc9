"""Moves, pushes and spots."""

import pytest

from rules.games.twenty_four.model.commands import SetSpot, SetTerrain
from tests.rules.games.twenty_four.fight import MISS, PARTIAL, SUCCESS, Fight

GOAL = "Advance goal"
EVERY_SPOT = "wall, corner, cover, slippery, high ground, hazard"


def standing(ira="open", guard="open", *, at="melee", stats=""):
    fight = Fight("weapon Bow ranged", stats, at=at, terrain=EVERY_SPOT)
    fight.place("Ira", ira)
    fight.place("Guard", guard)
    return fight


@pytest.mark.parametrize(
    ("start", "answers", "end"),
    [
        ("separated", [], "melee"),
        ("melee", ["Close"], "grapple"),
        ("melee", ["Withdraw"], "separated"),
        ("grapple", [], "melee"),
    ],
)
def test_close_and_withdraw_are_one_step_with_one_target(start, answers, end):
    fight = Fight(at=start)
    fight.join("Thug")
    fight.act("position", SUCCESS, *answers, GOAL)
    assert fight.exported("Ira")["ranges"] == {"Guard": end, "Thug": "separated"}
    assert fight.exported("Guard")["ranges"]["Ira"] == end


@pytest.mark.parametrize("move", ["Close", "Withdraw"])
def test_closing_or_withdrawing_leaves_the_spot(move):
    fight = standing("wall")
    fight.act("position", SUCCESS, move)
    assert fight["Ira"].spot == "open"


def test_take_ground_moves_to_any_other_spot_and_keeps_the_range():
    fight = Fight(terrain="wall, high ground")
    fight.place("Ira", "wall")
    fight.act("position", SUCCESS, "Take ground")
    assert fight.options == ["open", "high ground"]
    fight.answer("high ground")
    assert (fight["Ira"].spot, fight.apart) == ("high ground", "melee")


def test_reorient_sheds_pinned_and_prone_and_regains_one_footing():
    fight = Fight("footing 1, condition pinned, condition prone")
    fight.act("position", SUCCESS, GOAL)
    assert (fight["Ira"].footing, fight.conditions("Ira")) == (2, [])


def test_with_disabled_legs_and_nowhere_to_go_position_still_brings_its_minor():
    fight = Fight("legs 3")
    fight.act("position", SUCCESS)
    assert "no move to make" in fight.told and GOAL in fight.options and fight.apart == "melee"


def test_nobody_withdraws_from_a_corner():
    fight = standing("corner")
    fight.act("position", SUCCESS)
    assert fight.options == ["Close", "Take ground"]


@pytest.mark.parametrize(
    ("ira", "guard", "at", "dc"),
    [
        ("wall", "open", "melee", 14),
        ("corner", "open", "melee", 15),
        ("slippery", "open", "melee", 14),
        ("hazard", "open", "melee", 15),
        ("cover", "open", "separated", 13),
        ("open", "cover", "separated", 14),
        ("open", "cover", "melee", 13),
        ("open", "high ground", "melee", 14),
        ("open", "high ground", "separated", 14),
        ("high ground", "high ground", "melee", 13),
        ("open", "corner", "melee", 13),
    ],
)
def test_spots_are_pressure_on_harm(ira, guard, at, dc):
    fight = standing(ira, guard, at=at)
    fight.act("harm", MISS)
    assert f"DC {dc}" in fight.told


def test_high_ground_and_cover_count_only_for_harm():
    for ira, guard in (("high ground", "cover"), ("open", "high ground")):
        fight = standing(ira, guard, at="separated")
        fight.act("read", MISS)
        assert fight.told.endswith("DC 13")
    fight = standing("high ground")
    fight.act("harm", MISS, d4=1)
    assert "high ground +1" in fight.told


@pytest.mark.parametrize(("spot", "offered"), [("wall", False), ("corner", False), ("cover", True)])
def test_a_wall_or_corner_cannot_be_flanked(spot, offered):
    fight = standing(guard=spot)
    fight.act("harm", SUCCESS)
    assert ("Gain angle" in fight.options) == offered


@pytest.mark.parametrize(("intent", "prone"), [("position", True), ("tempo", True), ("harm", False)])
def test_missing_athletics_on_slippery_ground_is_prone(intent, prone):
    fight = standing("slippery")
    fight.act(intent, MISS)
    assert (fight.conditions("Ira"), fight["Ira"].footing) == (["prone"] * prone, 3)


def test_prone_is_pressure_and_gives_leverage_only_to_melee_harm():
    fight = standing(stats="condition prone")
    fight.act("control", MISS)
    fight.act("harm", MISS, d4=1)
    assert "prone target +1" in fight.told
    fight.range("Ira", "Guard", "separated")
    fight.act("harm", MISS)
    fight.act("read", MISS, actor="Guard")
    assert "prone +1" in fight.told


def test_a_hazard_costs_stamina_on_arriving_and_as_each_turn_ends_there():
    fight = standing()
    fight.act("position", SUCCESS, "Take ground", "hazard", GOAL)
    assert fight["Ira"].stamina == 7
    fight.next()
    fight.next()
    assert fight["Ira"].stamina == 6
    fight.next()
    assert fight["Ira"].stamina == 5


@pytest.mark.parametrize(
    ("start", "follow", "end"),
    [("melee", "Pursue", "melee"), ("melee", "Hold", "separated"), ("grapple", "Hold", "melee")],
)
def test_a_push_is_pursued_or_held(start, follow, end):
    fight = Fight(at=start)
    fight.act("harm", SUCCESS, "Push")
    assert fight.options == ["Pursue", "Hold"]
    fight.answer(follow)
    assert (fight.apart, fight.question) == (end, None)


def test_a_push_from_high_ground_is_two_steps():
    fight = standing("high ground", at="grapple")
    fight.act("tempo", SUCCESS, "Push", "Hold", "open")
    assert fight.apart == "separated"


@pytest.mark.parametrize("answers", [("Pursue", "hazard"), ("hazard", "Pursue")])
def test_pushing_an_enemy_into_a_hazard_is_progress(answers):
    fight = standing()
    fight.act("tempo", SUCCESS, "Push", *answers)
    assert (fight["Guard"].spot, fight["Guard"].stamina, fight.exported("Ira")["objective"]) == ("hazard", 7, 1)
    assert not fight.question


@pytest.mark.parametrize(("spot", "stats", "stamina"), [("hazard", "", 8), ("open", "side party", 7)])
def test_pushing_an_ally_in_or_an_enemy_who_is_there_already_is_no_progress(spot, stats, stamina):
    fight = standing(guard=spot, stats=stats)
    fight.act("tempo", SUCCESS, "Push", "Pursue", "hazard")
    assert (fight["Guard"].stamina, fight.exported("Ira")["objective"]) == (stamina, 0)


@pytest.mark.parametrize("spot", ["wall", "corner", "cover"])
@pytest.mark.parametrize(("choice", "left"), [("Strain", (7, 3)), ("Lose position", (8, 2))])
def test_a_blocked_push_moves_nobody_and_the_target_chooses(spot, choice, left):
    fight = standing(guard=spot)
    fight.act("tempo", SUCCESS, "Push")
    assert (fight.question.kind, fight.question.who.name) == ("blocked push", "Guard")
    fight.answer(choice)
    assert (fight["Guard"].stamina, fight["Guard"].footing) == left
    assert (fight["Guard"].spot, fight.apart, fight.question) == (spot, "melee", None)


@pytest.mark.parametrize(("stamina", "default"), [(2, "Strain"), (1, "Lose position")])
def test_the_default_is_strain_unless_that_would_collapse_you(stamina, default):
    fight = standing(guard="wall", stats=f"stamina {stamina}")
    fight.act("tempo", SUCCESS, "Push")
    assert fight.question.default == default


def test_the_first_push_can_set_up_the_second_to_be_blocked():
    fight = standing()
    fight.act("tempo", PARTIAL, "Push", "Pursue", "wall", "Push", "Lose position")
    assert fight["Guard"].footing == 2


def test_the_gm_places_people_only_in_the_scenes_terrain_and_at_no_cost():
    fight = Fight(terrain="Pit; table")
    assert fight.state.terrain == ["hazard", "cover"]
    assert "/24 terrain" in fight.refused(SetSpot(targets=(1,), at="wall"))
    assert "no spot called" in fight.refused(SetTerrain(spots="wall, lava"))
    fight.place("Ira", "hazard")
    fight.join("Thug", at="cover")
    fight.do(SetTerrain(spots="cover"))
    assert (fight["Ira"].stamina, fight["Ira"].spot, fight["Thug"].spot) == (8, "open", "cover")
