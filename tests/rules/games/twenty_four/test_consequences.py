"""The Minors and Majors, and the intents that leave tokens. Ira's `tempo` is a success that does little else."""

import pytest

from rules.engine.commands import Answer, Depart
from rules.games.twenty_four.model.commands import SetGoal, Yield
from tests.rules.games.twenty_four.fight import LEGENDARY, MISS, PARTIAL, SUCCESS, Fight

GOAL = "Advance goal"
SWORDSMAN = "melee 2, weapon Sword"
MINORS = [
    "Push", "Gain angle", "Deny path", "Control lane", "Drain stamina", "Add pressure", "Disorient", "Force effort",
    "Damage armor", "Stress gear", "Weak point", "Reveal", "Make predictable", "Open line", "Advance goal",
    "Cut off escape", "Force reaction",
]  # fmt: skip


def after(*minor, guard="", **setup):
    fight = Fight(guard=guard, **setup)
    fight.act("tempo", SUCCESS, *minor)
    return fight


def twice(minor, guard=""):
    fight = Fight(guard=guard)
    fight.act("tempo", PARTIAL, minor, minor)
    return fight


def major(*choices, guard=""):
    fight = Fight(guard=guard)
    fight.act("tempo", LEGENDARY, GOAL, GOAL, *choices)
    return fight


@pytest.mark.parametrize(
    ("guard", "at", "left_out"),
    [
        (SWORDSMAN, "melee", ["Damage armor"]),
        (f"{SWORDSMAN}, armor light", "grapple", ["Drain stamina", "Force effort"]),
        (f"{SWORDSMAN}, armor light, integrity 0", "separated", ["Push", "Damage armor"]),
        ("melee 2", "melee", ["Damage armor", "Stress gear", "Make predictable"]),
        ("weapon Sword, legs 3", "melee", ["Deny path", "Control lane", "Damage armor", "Make predictable"]),
        (f"{SWORDSMAN}, side party", "melee", ["Damage armor"]),
        (f"{SWORDSMAN}, condition revealed", "melee", ["Damage armor", "Reveal"]),
    ],
)
def test_minors_that_would_do_nothing_are_left_out(guard, at, left_out):
    fight = after(guard=guard, at=at)
    assert fight.options == [minor for minor in MINORS if minor not in left_out]
    assert (fight.question.kind, fight.question.default) == ("consequence", fight.options[0])
    assert f"**{left_out[0]}** is not on offer" in fight.refused(Answer(choice=left_out[0].lower()))


@pytest.mark.parametrize(
    ("minor", "token", "again"),
    [
        ("Deny path", "path denied", False),
        ("Control lane", "lane held", False),
        ("Add pressure", "pressured", True),
        ("Disorient", "disoriented", False),
        ("Force effort", "laboring", True),
        ("Stress gear", "gear stressed", True),
        ("Weak point", "weak point", False),
        ("Reveal", "revealed", False),
        ("Make predictable", "predictable", False),
        ("Open line", "open", True),
        ("Cut off escape", "no escape", False),
        ("Force reaction", "provoked", False),
    ],
)
def test_a_minor_leaves_its_token_and_only_some_are_offered_while_held(minor, token, again):
    fight = Fight(guard=SWORDSMAN)
    fight.act("tempo", PARTIAL, minor)
    assert fight.conditions("Guard") == [token]
    assert (minor in fight.options) == again


@pytest.mark.parametrize("how", ["miss", "pass"])
def test_a_miss_or_a_pass_spends_only_the_next_action_tokens(how):
    fight = Fight(guard="weapon Sword")
    lasting = ["weak point", "revealed", "predictable", "open", "no escape", "pinned", "gear stressed"]
    spent = ["path denied", "lane held by Ira", "pressured", "disoriented", "laboring", "provoked by Ira"]
    for name in [*spent, "controlled read", *lasting]:
        fight.condition("Guard", name)
    fight.next()
    fight.act("harm", MISS, actor="Guard") if how == "miss" else fight.next()
    assert fight.conditions("Guard") == lasting
    assert fight["Guard"].stamina == (7 if how == "miss" else 8)


def test_gain_angle_for_leverage_is_spent_by_the_next_action_against_that_target():
    fight = after("Gain angle", "Leverage")
    fight.join("Thug")
    fight.act("read", MISS, target="Thug")
    assert fight.conditions("Ira") == ["advantaged"]
    fight.act("harm", MISS, d4=1)
    assert fight.conditions("Ira") == []


def test_gain_angle_for_pressure_lasts_and_counts_only_against_its_holder():
    fight = after("Gain angle", "Pressure")
    fight.join("Bo", player=True)
    for target, dc in (("Ira", 14), ("Bo", 13), ("Ira", 14)):
        fight.act("read", MISS, actor="Guard", target=target)
        assert f"DC {dc}" in fight.told
    fight.act("harm", SUCCESS)
    assert "Gain angle" not in fight.options


def test_advantaged_position_is_lost_when_the_range_changes_or_the_target_reorients():
    fight = after("Gain angle", "Pressure")
    fight.act("tempo", SUCCESS, "Push", "Pursue")
    assert fight.conditions("Ira") == ["advantaged"]
    fight.act("position", SUCCESS, "Reorient", GOAL, actor="Guard")
    assert fight.conditions("Ira") == []
    fight.act("tempo", PARTIAL, "Gain angle", "Leverage", "Push", "Hold")
    assert fight.conditions("Ira") == []


def test_deny_path_bars_close_and_withdraw():
    fight = after("Deny path", guard="footing 2", terrain="wall")
    fight.act("position", SUCCESS, actor="Guard")
    assert fight.options == ["Take ground", "Reorient"]


@pytest.mark.parametrize(("target", "closes"), [("Ira", True), ("Bo", False)])
def test_control_lane_bars_closing_with_anyone_else(target, closes):
    fight = after("Control lane", guard="footing 2")
    fight.join("Bo", player=True, near="Guard")
    fight.act("position", SUCCESS, actor="Guard", target=target)
    assert fight.options == ["Close"] * closes + ["Withdraw", "Reorient"]


def test_drain_stamina():
    assert twice("Drain stamina")["Guard"].stamina == 6


def test_add_pressure_stacks_on_one_action():
    fight = twice("Add pressure")
    fight.act("harm", MISS, actor="Guard")
    assert "DC 15" in fight.told and fight.conditions("Guard") == []


def test_disorient_takes_all_leverage_and_so_its_die():
    fight = after("Disorient", guard="tag Veteran")
    fight.act("harm", MISS, actor="Guard", tags="Veteran", leverage=2)
    assert "No Leverage while disoriented" in fight.told


def test_force_effort_stacks_and_is_paid_after_the_action_resolves():
    fight = twice("Force effort", "stamina 2")
    fight.act("harm", SUCCESS, actor="Guard")
    assert fight["Guard"].stamina == 2
    fight.answer("Drain stamina")
    assert (fight["Guard"].status, fight["Ira"].stamina) == ("down", 7)


def test_damage_armor_can_open_the_way_for_the_second_minor():
    fight = Fight(guard="armor light, integrity 1")
    fight.act("tempo", PARTIAL, "Damage armor", "Drain stamina")
    assert (fight["Guard"].integrity, fight["Guard"].stamina) == (0, 7)


def test_stress_gear_breaks_the_weapon_the_second_time():
    fight = twice("Stress gear", "weapon Sword, weapon Knife")
    assert (fight.exported("Guard")["weapons"], fight.conditions("Guard")) == (["Knife"], [])


def test_gear_means_the_weapon_last_used():
    fight = Fight(guard="weapon Sword, weapon Knife")
    fight.act("harm", MISS, actor="Guard", weapon="Knife")
    fight.act("tempo", LEGENDARY, GOAL, GOAL, "Break weapon")
    assert fight.exported("Guard")["weapons"] == ["Sword"]


def test_a_weak_point_is_for_the_gm_to_rule_on():
    assert after("Weak point").state.ruling and not after(GOAL).state.ruling


def test_reveal_shows_the_hidden_numbers():
    fight = after("Reveal", guard="melee 2, stamina 5")
    assert "melee 2, stamina 5" in fight.shown and not fight["Guard"].is_secret


def test_make_predictable_takes_the_parry_out_of_one_dc():
    fight = after("Make predictable", guard=SWORDSMAN)
    for dc in (13, 15):
        fight.act("harm", MISS)
        assert f"DC {dc}" in fight.told


def test_open_line_stacks_for_anyones_next_action_against_the_target():
    fight = twice("Open line")
    fight.join("Bo", player=True)
    fight.act("read", MISS, actor="Bo", target="Guard", d6=1)
    assert fight.conditions("Guard") == []


def test_progress_belongs_to_the_side_and_can_win_the_fight():
    fight = after(GOAL)
    fight.join("Bo", player=True)
    fight.do(SetGoal(side="party", needed=2))
    assert [fight.exported(name)["objective"] for name in ("Ira", "Bo", "Guard")] == [1, 1, 0]
    assert not fight.state.decided
    fight.act("tempo", SUCCESS, GOAL)
    assert fight.state.decided and "the fight is won" in fight.shown and fight.state.fighting
    fight.do(SetGoal(side="party", needed=0))
    assert not fight.state.decided


def test_cut_off_escape_bars_fleeing_but_not_yielding():
    fight = after("Cut off escape")
    assert "can't flee" in fight.refused(Yield(actor=fight["Guard"].id, flee=True))
    fight.do(Yield(actor=fight["Guard"].id))
    assert fight["Guard"].status == "down"


def test_force_reaction_fixes_the_next_target():
    fight = after("Force reaction")
    fight.join("Bo", player=True)
    fight.turn("Guard")
    assert "must target **Ira**" in fight.refused(fight.declare("read", "Guard", "Bo"))


@pytest.mark.parametrize("leaves", [False, True])
def test_provoked_and_lane_held_end_when_their_source_is_out(leaves):
    fight = Fight()
    fight.act("tempo", PARTIAL, "Force reaction", "Control lane")
    fight.do(Depart(who=(fight["Ira"].id,))) if leaves else fight.set("Ira", "stamina 0")
    assert fight.conditions("Guard") == []


def test_majors_that_would_do_nothing_are_left_out():
    assert major(guard="armor light, weapon Sword").options == [
        "Pin", "Exhaust", "Sunder armor", "Break weapon", "Disable limb", "Lay open", "Seize objective",
    ]  # fmt: skip
    assert major().options == ["Pin", "Exhaust", "Disable limb", "Lay open", "Seize objective"]


def test_pin_holds_until_the_target_reorients():
    fight = major("Pin")
    assert (fight["Guard"].footing, fight.conditions("Guard")) == (1, ["pinned"])
    fight.act("position", SUCCESS, GOAL, actor="Guard")
    assert "pinned +1" in fight.rolled and "Reorient" in fight.rolled
    assert (fight["Guard"].footing, fight.conditions("Guard")) == (2, [])


@pytest.mark.parametrize(
    ("choices", "key", "value"),
    [
        (["Exhaust"], "stamina", 5),
        (["Sunder armor"], "integrity", 0),
        (["Break weapon"], "weapons", []),
        (["Disable limb", "Legs"], "legs", 3),
        (["Disable limb", "Left arm"], "left_arm", 2),
    ],
)
def test_majors_that_wear_the_target_down(choices, key, value):
    assert major(*choices, guard="armor heavy, weapon Sword, legs 1").exported("Guard")[key] == value


def test_disable_limb_offers_only_limbs_that_work():
    assert major("Disable limb", guard="left arm 3").options == ["Right arm", "Legs"]


def test_lay_open_reveals_and_gives_two_leverage():
    fight = major("Lay open")
    fight.act("harm", MISS, d6=1)
    assert fight.conditions("Guard") == ["revealed"]


def test_seize_objective_is_three_progress():
    assert major("Seize objective").exported("Ira")["objective"] == 2 + 3


def test_control_forbids_one_intent_for_one_action():
    fight = Fight()
    fight.act("control", SUCCESS)
    assert fight.options == ["harm", "position", "control", "tempo", "read"]
    fight.answer("harm")
    fight.answer(GOAL)
    fight.next()
    assert "controlled" in fight.refused(fight.declare("harm", "Guard"))
    fight.act("read", MISS, actor="Guard")
    fight.act("harm", MISS, actor="Guard")
    assert fight.conditions("Guard") == []


def test_a_second_control_replaces_the_first():
    fight = Fight()
    fight.act("control", SUCCESS, "harm", GOAL)
    fight.act("control", SUCCESS)
    assert fight.options == ["harm", "position", "control", "tempo", "read"]
    fight.answer("read")
    assert [token.choice for token in fight["Guard"].held("controlled")] == ["read"]


def test_read_reveals_and_gives_leverage_on_the_next_action_against_that_target():
    fight = Fight()
    fight.join("Thug")
    fight.act("read", SUCCESS, GOAL)
    assert fight.conditions("Guard") == ["revealed"]
    fight.act("tempo", MISS, target="Thug")
    fight.act("harm", MISS, d4=1)
    assert "insight +1" in fight.told
    fight.act("harm", MISS)
    assert "Leverage" not in fight.told


def test_a_passed_turn_keeps_the_leverage_of_read_and_gain_angle():
    fight = Fight()
    fight.act("read", SUCCESS, "Gain angle", "Leverage")
    fight.turn("Ira")
    fight.next()
    assert fight.conditions("Ira") == ["insight", "advantaged"]


def test_a_newcomer_at_a_hazard_loses_no_stamina():
    fight = Fight(terrain="hazard")
    fight.join("Thug", at="hazard")
    assert (fight["Thug"].spot, fight["Thug"].stamina) == ("hazard", 8)
