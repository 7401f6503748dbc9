"""Declaring an action, and its DC, Leverage and Pressure."""

import pytest

from rules.chance import Cup
from rules.engine.commands import Act, Cast, Move, Next, Recover, Save, Use
from rules.errors import NotNow
from rules.games.twenty_four.model.commands import Check
from tests.dice import ScriptedDice
from tests.rules.games.twenty_four.fight import MISS, SUCCESS, Fight

SWORDSMAN = "melee 3, weapon Sword"


@pytest.mark.parametrize(
    ("guard", "at", "dc"),
    [
        (SWORDSMAN, "melee", 16),
        (SWORDSMAN, "grapple", 16),
        (SWORDSMAN, "separated", 13),
        ("melee 3", "melee", 13),
        ("melee 3, weapon Sword broken", "melee", 13),
        ("melee 3, weapon Bow ranged", "melee", 13),
        ("melee 3, weapon Maul two-handed", "melee", 16),
        ("melee 3, weapon Maul two-handed", "grapple", 13),
        ("melee 3, weapon Maul two-handed, left arm 2", "melee", 13),
    ],
)
def test_a_target_in_reach_parries_any_intent_with_a_weapon_that_it_can_use(guard, at, dc):
    fight = Fight(guard=guard, at=at)
    fight.act("read", MISS)
    assert f"against DC {dc}" in fight.told


def test_meeting_the_dc_succeeds():
    fight = Fight(guard=SWORDSMAN, base_dc=10)
    fight.act("harm", [6, 6])
    assert fight["Guard"].wounds["core"] == 0 and not fight.question
    fight.act("harm", [6, 7])
    assert fight["Guard"].wounds["core"] == 1


def test_the_gms_dc_replaces_base_and_parry_but_not_pressure():
    fight = Fight(guard=SWORDSMAN)
    assert "Only the GM" in fight.refused(fight.declare("harm", dc=5))
    fight.act("harm", MISS, dc=5, pressure=1, by_gm=True)
    assert "DC 6 (5 + 1 Pressure)" in fight.told


def test_only_the_gm_gives_another_skill():
    fight = Fight("magic 6")
    assert "Only the GM" in fight.refused(fight.declare("harm", skill="magic"))
    fight.act("harm", [], skill="magic", by_gm=True, d6=[1, 1])
    assert "Magic **14**" in fight.told


@pytest.mark.parametrize(
    ("intent", "at", "skill"),
    [
        ("harm", "melee", "melee"),
        ("harm", "grapple", "melee"),
        ("harm", "separated", "ranged"),
        ("position", "melee", "athletics"),
        ("control", "grapple", "melee"),
        ("tempo", "separated", "athletics"),
        ("read", "separated", "lore"),
    ],
)
def test_each_intent_rolls_its_skill(intent, at, skill):
    fight = Fight(f"{skill} 4, weapon Bow ranged", at=at)
    fight.act(intent, [], skill=skill, d8=[1, 1])
    assert f"{skill.title()} **10**" in fight.told


def test_each_tag_is_leverage_and_one_held_twice_is_two():
    fight = Fight("tag Veteran, tag Brawler, tag veteran")
    assert "no tag of theirs called" in fight.refused(fight.declare("harm", tags="Wizard"))
    fight.act("harm", MISS, tags="vet, Brawler, Brawler", d8=1)
    assert "Leverage 3 (a d8): Veteran +2, Brawler +1" in fight.told


def test_the_options_add_before_the_caps_and_every_point_is_itemised():
    fight = Fight("tag Veteran, head 1", terrain="corner")
    fight.place("Ira", "corner")
    fight.act("harm", [*MISS, 1], tags="Veteran", leverage=5, pressure=1)
    assert "Leverage 5, the most (a d12): Veteran +1, added +5" in fight.told
    assert "Pressure 3, the most: corner +2, head wounds +1, added +1" in fight.told


@pytest.mark.parametrize(
    ("wounds", "pressure"),
    [
        ("left arm 1, legs 2, core 2", 0),
        ("right arm 2", 1),
        ("legs 3", 1),
        ("head 2", 1),
        ("core 3, legs 6, left arm 3", 3),
    ],
)
def test_wounds_are_pressure(wounds, pressure):
    fight = Fight(wounds)
    fight.act("harm", MISS)
    assert f"DC {13 + pressure}" in fight.told


@pytest.mark.parametrize(("pressure", "cap", "footing"), [(1, 3, 3), (2, 3, 2), (3, 3, 2), (3, 1, 3)])
def test_a_miss_under_two_pressure_costs_footing(pressure, cap, footing):
    fight = Fight(pressure_cap=cap)
    fight.act("harm", MISS, pressure=pressure)
    assert fight["Ira"].footing == footing


def test_being_outnumbered_counts_standing_enemies_in_reach():
    fight = Fight()
    fight.join("Friend", side="party", near="Ira")
    fight.join("Far")
    fight.join("Thug", near="Ira")
    fight.act("read", MISS)
    assert "outnumbered +1" in fight.told
    fight.range("Far", "Ira", "grapple")
    fight.act("harm", MISS)
    assert "outnumbered +2" in fight.told
    fight.turn("Ira")
    for intent in ("tempo", "read"):
        assert "3 or more enemies" in fight.refused(fight.declare(intent))
    fight.condition("Thug", "down")
    fight.act("tempo", MISS)
    assert "outnumbered +1" in fight.told


def test_the_target_is_someone_else_who_is_not_out():
    fight = Fight()
    assert "own target" in fight.refused(fight.declare("position", target="Ira"))
    fight.condition("Guard", "down")
    assert "is down" in fight.refused(fight.declare("harm"))


def test_harm_and_control_need_reach():
    fight = Fight("weapon Sword", at="separated")
    assert "no ranged weapon" in fight.refused(fight.attack())
    assert "Melee or Grapple" in fight.refused(fight.declare("control"))


@pytest.mark.parametrize(
    ("more", "at", "weapon"),
    [
        ("", "separated", "Bow"),
        ("", "melee", "Maul"),
        ("", "grapple", "Knife"),
        ("left arm 2", "melee", "Knife"),
        ("no weapon Knife", "grapple", "fists"),
    ],
)
def test_attack_takes_the_first_weapon_that_suits(more, at, weapon):
    fight = Fight(f"weapon Bow ranged, weapon Maul two-handed, weapon Knife, {more}", at=at)
    fight.do(fight.attack(), d12=MISS)
    assert f"with {weapon}." in fight.told


@pytest.mark.parametrize(("weapon", "why"), [("Bow", "for Separated"), ("Maul", "Grapple"), ("Knife", "broken")])
def test_a_weapon_that_does_not_suit_is_refused(weapon, why):
    fight = Fight("weapon Bow ranged, weapon Maul two-handed, weapon Knife broken", at="grapple")
    assert why in fight.refused(fight.attack(weapon=weapon))
    assert "Only Harm" in fight.refused(fight.declare("read", weapon=weapon))


def test_a_turn_is_one_action():
    fight = Fight()
    fight.act("harm", MISS)
    assert fight.state.up() == []
    assert "has used this turn's action" in fight.refused(fight.attack())


def test_an_action_out_of_turn_or_during_a_question_can_be_queued():
    fight = Fight()
    with pytest.raises(NotNow):
        fight.do(fight.declare("harm", "Guard"))
    fight.act("harm", SUCCESS)
    for command in (fight.attack(), Next()):
        with pytest.raises(NotNow, match="answer first"):
            fight.do(command)


@pytest.mark.parametrize(
    ("options", "faces"),
    [({"skill": "Lore"}, {"d8": [1, 1]}), ({"skill": "lore", "rank": 0}, {"d12": MISS}), ({}, {"d12": MISS})],
)
def test_a_check_is_the_bare_roll_on_rank_else_skill_and_changes_nothing(options, faces):
    fight = Fight("lore 4, condition pressured, head 1")
    before = fight.state
    fight.do(Check(actor=1, dc=12, pressure=2, **options), **faces)
    assert "**Miss** against DC 14" in fight.told and fight.state == before


def test_physical_dice_stand_for_the_actors_own_in_order():
    fight, cup = Fight("melee 1, tag Veteran"), Cup(ScriptedDice(d4=1))
    cup.put_in(fight["Ira"].id, [3, 11])
    events = fight.system.apply(fight.state, fight.declare("harm", tags="Veteran"), fight.rules, cup)
    assert events[0].roll.total == 16
    assert [throw.by_hand for throw in cup.throws] == [True, True, False]


def test_what_has_no_meaning_here_is_refused_with_what_to_use():
    fight = Fight()
    for option in ({"stunt": "trip"}, {"dual": True}, {"second_target": 2}, {"modifier": 1}, {"edge": "advantage"}):
        assert f"`{next(iter(option))}`" in fight.refused(fight.attack(**option))
    foreign = [Move(actor=1), Act(actor=1, what="x"), Cast(actor=1, spell="x"), Use(actor=1, item="x")]
    for command in [*foreign, Recover(actor=1), Save(actor=1, ability="str")]:
        assert f"no `/{command.slash}`" in fight.refused(command) and "`/24 " in fight.refused(command)
