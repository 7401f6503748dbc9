"""Blows, packages, properties and collapse."""

import pytest

from rules.games.twenty_four.model.commands import Yield
from tests.rules.games.twenty_four.fight import LEGENDARY, MISS, PARTIAL, SUCCESS, Fight

MAUL = "weapon Maul two-handed"
GOAL = "Advance goal"


@pytest.mark.parametrize(
    ("weapon", "armor", "stamina", "core"),
    [
        ("", "", 8, 1),
        ("weapon Sword", "armor light", 7, 0),
        (MAUL, "", 8, 2),
        (MAUL, "armor light", 7, 1),
        (MAUL, "armor medium", 6, 0),
        (MAUL, "armor heavy", 6, 0),
        (MAUL, "armor heavy, integrity 0", 8, 2),
        (f"{MAUL} crushing", "armor medium", 6, 0),
    ],
)
def test_armor_turns_wounds_into_stamina_loss(weapon, armor, stamina, core):
    fight = Fight(weapon, armor)
    fight.act("harm", SUCCESS, GOAL)
    assert (fight["Guard"].stamina, fight["Guard"].wounds["core"]) == (stamina, core)
    assert not fight.question


@pytest.mark.parametrize("limb", ["Left arm", "Right arm", "Legs"])
def test_a_partial_critical_wounds_a_limb_of_the_attackers_choice_and_brings_two_minors(limb):
    fight = Fight(MAUL)
    fight.act("harm", PARTIAL)
    assert fight.options == ["Left arm", "Right arm", "Legs"]
    for choice in (limb, GOAL, GOAL):
        fight.answer(choice)
    assert fight.exported("Guard")[limb.lower().replace(" ", "_")] == 2
    assert fight.exported("Ira")["objective"] == 2 and not fight.question


def test_the_limb_is_asked_for_only_if_a_wound_lands_and_never_a_missing_one():
    fight = Fight(guard="armor light, left arm 3")
    fight.act("harm", PARTIAL, GOAL, GOAL)
    fight.set("Guard", "no armor")
    fight.act("harm", PARTIAL)
    assert fight.options == ["Right arm", "Legs"]


def test_a_legendary_wounds_the_head_and_its_minors_come_before_its_major():
    fight = Fight()
    fight.act("harm", LEGENDARY, GOAL, GOAL, "Exhaust")
    assert (fight["Guard"].wounds["head"], fight["Guard"].stamina, fight.question) == (1, 5, None)


def test_the_package_is_chosen_before_the_blow_and_only_harm_offers_a_property():
    fight = Fight("weapon Axe chopping")
    fight.act("harm", LEGENDARY)
    assert fight.options == ["Major and property", "Two Minors and Major"]
    assert fight["Guard"].wounds["head"] == 0
    fight.act("harm", PARTIAL)
    assert fight.options == ["Two Minors", "Minor and property"]
    fight.act("tempo", PARTIAL)
    assert GOAL in fight.options


def test_precision_bleeds_through_any_armor_after_the_minor():
    fight = Fight("weapon Rapier precision", "armor heavy")
    fight.act("harm", PARTIAL, "Minor and property")
    assert fight["Guard"].stamina == 7
    fight.answer(GOAL)
    assert fight["Guard"].stamina == 6 and not fight.question


@pytest.mark.parametrize(("armor", "left"), [("armor heavy", 3), ("armor light, integrity 1", 0)])
def test_chopping_costs_two_integrity_after_the_major(armor, left):
    fight = Fight("weapon Axe chopping", armor)
    fight.act("harm", LEGENDARY, "Major and property", "Seize objective")
    assert (fight["Guard"].integrity, fight["Guard"].stamina) == (left, 7)


@pytest.mark.parametrize(("package", "stamina", "head"), [("Major and property", 7, 1), ("Two Minors and Major", 6, 0)])
def test_crushing_applies_with_the_blow_if_it_is_chosen(package, stamina, head):
    fight = Fight(f"{MAUL} crushing", "armor medium")
    fight.act("harm", LEGENDARY, package)
    assert (fight["Guard"].stamina, fight["Guard"].wounds["head"]) == (stamina, head)


@pytest.mark.parametrize(
    ("guard", "faces", "answers", "status", "axis"),
    [
        ("stamina 1, armor light", SUCCESS, [], "down", "stamina"),
        ("footing 2", LEGENDARY, [GOAL, GOAL, "Pin"], "down", "footing"),
        ("left arm 2, right arm 1", PARTIAL, ["Right arm"], "down", "both arms"),
        ("head 2", LEGENDARY, [], "down", "head"),
        ("core 4", SUCCESS, [], "down", "core"),
    ],
)
def test_collapse_names_its_axis_and_the_choices_lapse(guard, faces, answers, status, axis):
    fight = Fight(guard=guard)
    fight.act("harm", faces, *answers)
    assert fight["Guard"].status == status and f"**{axis}**" in fight.shown
    assert not fight.question and fight.state.decided


def test_six_core_wounds_are_death():
    fight = Fight(MAUL, "core 4")
    fight.act("harm", SUCCESS)
    assert fight["Guard"].status == "dead"


def test_missing_legs_and_no_armor_are_no_collapse():
    assert Fight(guard="legs 6, left arm 3, head 2, core 4, armor light, integrity 0")["Guard"].active


@pytest.mark.parametrize(("flee", "token"), [(False, "yielded"), (True, "fled")])
def test_anyone_may_yield_or_flee_out_of_turn(flee, token):
    fight = Fight()
    fight.do(Yield(actor=fight["Guard"].id, flee=flee))
    assert (fight["Guard"].status, fight.conditions("Guard")) == ("down", [token])
    assert "out of the fight" in fight.shown and "down" not in fight.shown
    assert "already out" in fight.refused(Yield(actor=fight["Guard"].id))


def test_a_miss_gives_nothing_even_with_a_maximum_die():
    fight = Fight("weapon Axe chopping")
    fight.act("harm", MISS, leverage=1, d4=4)
    assert "**Miss**" in fight.told and not fight.question
    assert not any(fight["Guard"].wounds.values())
