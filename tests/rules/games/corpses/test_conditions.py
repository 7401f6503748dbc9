"""Brynn's saves pass on 8 for STR, 9 for DEX and CON, and 10 for the rest."""

import pytest

from rules.engine.commands import Answer, Attack, End, Move, Recover, Save
from rules.errors import Refusal
from rules.games.corpses.homebrew.conditions import CONDITIONS
from tests.rules.games.corpses.fight import HIT, MISS, Fight
from tests.text import readable

ABILITIES = ["str", "dex", "con", "int", "wis", "cha"]
NO_DODGE = ["prone", "hamstrung", "one-legged", "pinned", "stuck"]


def suffering(*conditions, turn="Brynn"):
    fight = Fight(turn=turn)
    for condition in conditions:
        fight.condition("Brynn", condition)
    return fight


@pytest.mark.parametrize("condition", NO_DODGE)
def test_conditions_that_forbid_dodging(condition):
    fight = suffering(condition, turn="Ogre")
    fight.attack("Brynn", d20=MISS)
    assert (fight.asked, fight.question.default) == ("Brynn: Take It, Parry", "Take It")
    assert f"can't Dodge while {condition}" in fight.refused(Answer(choice="Dodge"))


def test_no_other_condition_forbids_dodging():
    assert {name for name, condition in CONDITIONS.items() if "dodge" in condition.forbids} == set(NO_DODGE)


@pytest.mark.parametrize(
    ("condition", "speed"),
    [("prone", "quarter"), ("hamstrung", "quarter"), ("one-legged", "quarter"), ("slowed", "half")],
)
def test_speed_is_told(condition, speed):
    fight = suffering(condition)
    fight.play(Move)
    assert f"at {speed} speed" in fight.shown


@pytest.mark.parametrize("condition", ["deaf", "slowed", "cracked", "Hexed"])
def test_conditions_that_are_only_shown(condition):
    fight = suffering(condition)
    fight.attack("Ogre", d20=HIT, d8=1)
    assert condition in readable(fight["Brynn"].summary()) and fight["Ogre"].hp == 12


@pytest.mark.parametrize(
    ("condition", "worse"),
    [
        ("broken ribs", ["con"]),
        ("shredded", ABILITIES[:3]),
        ("weakened", ABILITIES),
        ("withered", ABILITIES),
        ("blind", []),
    ],
)
@pytest.mark.parametrize("ability", ABILITIES)
def test_disadvantage_on_saves(condition, worse, ability):
    fight = suffering(condition)
    fight.play(Save, ability=ability, d20=[20, 1] if ability in worse else 20)
    assert ("Failed" if ability in worse else "Passed") in fight.shown


def test_disadvantage_does_not_stack():
    fight = suffering("broken ribs", "shredded", "weakened")
    fight.play(Save, ability="con", edge="disadvantage", d20=[9, 20])
    assert "Passed" in fight.shown


@pytest.mark.parametrize("condition", ["blind", "withered"])
def test_disadvantage_on_attack_and_defense(condition):
    fight = suffering(condition)
    fight.attack("Ogre", d20=[20, 1, 2])
    fight.answer("Dodge")
    fight.attack("Brynn", "Ogre", d20=[10, 20, 2], d10=3)
    assert (fight["Ogre"].hp, fight["Brynn"].hp) == (14, 9)


class TestSavesBeforeActing:
    @pytest.mark.parametrize(("condition", "passing"), [("broken leg", 8), ("crippled", 9), ("frostbitten", 9)])
    def test_to_move(self, condition, passing):
        fight = suffering(condition)
        fight.play(Move, d20=passing - 1)
        assert "move is wasted" in fight.shown and fight.up == ["Brynn"]
        with pytest.raises(Refusal, match="no move left"):
            fight.play(Move)
        fight.draw("Brynn")
        fight.play(Move, d20=passing)
        assert "moves" in fight.shown

    @pytest.mark.parametrize(("condition", "passing"), [("broken arm", 8), ("frostbitten", 9)])
    def test_to_attack(self, condition, passing):
        fight = suffering(condition)
        fight.attack("Ogre", stunt="trip", d20=passing - 1)
        assert (fight.up, fight.turn, fight.asked) == ([], "Brynn", None)
        fight.draw("Brynn")
        fight.attack("Ogre", d20=[passing, *HIT], d8=1)
        assert fight["Ogre"].hp == 12

    @pytest.mark.parametrize("condition", ["hamstrung", "one-legged", "broken leg"])
    def test_to_stand(self, condition):
        fight = suffering("prone", condition)
        fight.play(Recover, d20=7)
        assert fight["Brynn"].has("prone") and fight.up == []
        fight.draw("Brynn")
        fight.play(Recover, d20=8)
        assert fight.conditions("Brynn") == {condition}

    def test_one_save_an_ability_until_one_fails(self):
        fight = suffering("broken leg", "crippled", "frostbitten")
        fight.play(Move, d20=[8, 9])
        assert "moves" in fight.shown
        fight.draw("Brynn")
        fight.play(Move, d20=7)
        assert "wasted" in fight.shown

    def test_after_a_failed_save_to_defend_there_is_no_roll(self):
        fight = suffering("frostbitten", turn="Ogre")
        fight.attack("Brynn", d20=[2, 8], d10=3)
        assert fight["Brynn"].hp == 9

    def test_a_natural_1_loses_even_then(self):
        fight = suffering("frostbitten", turn="Ogre")
        fight.attack("Brynn", d20=[1, 8])
        fight.answer("Dodge")
        assert fight.turn == "Brynn"

    @pytest.mark.parametrize(
        ("answers", "dice", "hp"),
        [(["Dodge"], {}, 14), (["Take It"], {"d10": 1, "d8": 3}, 11), (["Parry", "Take It"], {"d10": 1, "d8": 3}, 11)],
    )
    def test_dodging_hitting_back_and_a_riposte_need_none(self, answers, dice, hp):
        fight = suffering("frostbitten", "broken arm", "crippled", turn="Ogre")
        fight.attack("Brynn", d20=[2, 9, 18])
        for answer in answers[:-1]:
            fight.answer(answer)
        fight.answer(answers[-1], **dice)
        assert (fight["Ogre"].hp, fight.asked) == (hp, None)


class TestBleedingAndBurning:
    @pytest.mark.parametrize(("condition", "passing"), [("bleeding", 9), ("burning", 10)])
    def test_they_hurt_as_each_turn_starts_until_a_save(self, condition, passing):
        fight = Fight(ogre=f"hp 1/14, condition {condition}", turn="Brynn")
        fight.draw("Ogre", d20=passing - 1, d3=3)
        assert (fight["Ogre"].hp, fight.wounds("Ogre")) == (-2, [])
        fight.draw("End Round", "Ogre", d20=passing)
        assert (fight["Ogre"].hp, fight.conditions("Ogre")) == (-2, set())

    def test_bleeding_comes_first(self):
        fight = suffering("burning", "bleeding", turn="Ogre")
        fight.draw("Brynn", d20=[20, 1], d3=1)
        assert fight.conditions("Brynn") == {"burning"}

    def test_someone_who_bleeds_out_leaves_the_turn_spent(self):
        fight = Fight("hp -9/12, condition bleeding, condition burning")
        fight.draw("Brynn", d20=1, d3=1)
        assert (fight["Brynn"].status, fight.up, fight.chits("Brynn")) == ("dead", [], 0)


class TestRecover:
    def test_standing_takes_the_whole_turn(self):
        fight = suffering("prone")
        fight.play(Recover)
        assert (fight.conditions("Brynn"), fight.up) == (set(), [])
        with pytest.raises(Refusal, match="no move left"):
            fight.play(Move)

    def test_nobody_stands_after_crawling(self):
        fight = suffering("prone")
        fight.play(Move)
        with pytest.raises(Refusal, match="whole turn"):
            fight.play(Recover)

    def test_one_action_picks_up_every_weapon(self):
        fight = suffering("disarmed", "disarmed")
        assert fight["Brynn"].in_hand.name == "fists"
        with pytest.raises(Refusal, match="on the ground"):
            fight.attack("Ogre", weapon="Sword")
        fight.play(Recover)
        fight.play(Move)
        assert (fight.conditions("Brynn"), len(fight["Brynn"].carried), fight.up) == (set(), 2, [])

    def test_trying_to_move_while_pinned_draws_blood(self):
        fight = suffering("pinned")
        fight.play(Move, d3=2)
        assert (fight["Brynn"].hp, fight.conditions("Brynn"), fight.wounds("Brynn")) == (10, {"pinned", "bleeding"}, [])

    def test_pulling_free_takes_a_save_and_draws_blood(self):
        fight = suffering("pinned")
        fight.play(Recover, d20=7)
        assert (fight.conditions("Brynn"), fight.up) == ({"pinned"}, [])
        fight.draw("Brynn")
        fight.play(Recover, d20=8, d3=3)
        assert (fight["Brynn"].hp, fight.conditions("Brynn")) == (9, {"bleeding"})

    def test_the_stuck_cannot_move_until_they_break_free(self):
        fight = suffering("stuck")
        with pytest.raises(Refusal, match="can't move"):
            fight.play(Move)
        fight.play(Recover, d20=7)
        fight.draw("Brynn")
        fight.play(Recover, d20=8)
        fight.play(Move)
        assert fight.conditions("Brynn") == set()

    @pytest.mark.parametrize(("what", "left"), [("prone", "disarmed"), ("stand", "disarmed"), ("sword", "prone")])
    def test_with_several_it_must_say_which(self, what, left):
        fight = suffering("prone", "disarmed")
        with pytest.raises(Refusal, match="prone or disarmed"):
            fight.play(Recover)
        fight.play(Recover, what=what)
        assert fight.conditions("Brynn") == {left}

    @pytest.mark.parametrize(("conditions", "what"), [([], None), (["hamstrung"], None), (["prone"], "stuck")])
    def test_it_needs_something_to_recover_from(self, conditions, what):
        with pytest.raises(Refusal, match="is not"):
            suffering(*conditions).play(Recover, what=what)


class TestEndings:
    @pytest.mark.parametrize(
        ("type_", "severity", "option", "dice", "left"),
        [
            ("bludgeoning", 6, "Arm", {}, {"disarmed"}),
            ("bludgeoning", 6, "Leg", {}, {"prone"}),
            ("bludgeoning", 6, "Ribs", {}, set()),
            ("bludgeoning", 6, "Spine", {"d20": 1}, set()),
            ("bludgeoning", 8, None, {"d6": 1}, {"unconscious"}),
            *[("piercing", 6, option, {}, set()) for option in ("Blind", "Deafen", "Cripple", "Weaken")],
            ("slashing", 3, None, {"d3": 1}, {"bleeding"}),
            ("slashing", 6, None, {}, {"prone"}),
            ("slashing", 8, "Hand", {"d20": 20}, {"disarmed", "one-handed"}),
            ("slashing", 8, "Leg", {"d20": 20}, {"prone", "one-legged"}),
            ("cold", 5, None, {}, {"frostbitten"}),
            ("necrotic", 0, None, {}, set()),
            ("necrotic", 5, None, {"d3": 1}, set()),
            ("lightning", 5, None, {"d20": 1}, set()),
            ("psychic", 5, None, {}, {"cracked"}),
        ],
    )
    def test_what_is_left_when_the_wound_heals(self, type_, severity, option, dice, left):
        fight = Fight()
        fight.inflict("Brynn", type_, severity, **({} if option else dice))
        if option:
            fight.answer(option, **dice)
        assert fight.conditions("Brynn")
        fight.heal("Brynn", wound=fight.wounds("Brynn")[0])
        assert (fight.conditions("Brynn"), fight.wounds("Brynn")) == (left, [])

    def test_a_condition_from_two_wounds_lasts_until_both_heal(self):
        fight = Fight("wound Aged with slowed, wound Aged #2 with slowed")
        fight.heal("Brynn", wound="Aged")
        assert (fight.wounds("Brynn"), fight.conditions("Brynn")) == (["Aged"], {"slowed"})

    def test_the_gm_can_end_paralysis_and_leave_the_wound(self):
        fight = Fight()
        fight.inflict("Brynn", "lightning", 5, d20=1)
        fight.condition("Brynn", "paralyzed", remove=True)
        assert (fight["Brynn"].status, fight.wounds("Brynn")) == ("active", ["Paralyzed"])

    @pytest.mark.parametrize(("face", "left"), [(9, set()), (8, {"cracked"})])
    def test_waking_from_a_knockout_takes_a_save(self, face, left):
        fight = Fight()
        fight.inflict("Brynn", "bludgeoning", 8, d6=1)
        fight.condition("Brynn", "unconscious", remove=True, d20=face)
        assert fight.conditions("Brynn") == left

    def test_waking_from_a_faint_takes_none(self):
        fight = Fight()
        fight.inflict("Brynn", "slashing", 8)
        fight.answer("Other", d20=1)
        fight.condition("Brynn", "unconscious", remove=True)
        assert fight["Brynn"].status == "active"

    def test_the_encounters_end_clears_six(self):
        fight = suffering(*CONDITIONS)
        fight.do(End())
        passing = {"prone", "disarmed", "pinned", "stuck", "bleeding", "burning"}
        assert fight.conditions("Brynn") == set(CONDITIONS) - passing
        assert len(fight["Brynn"].carried) == 2

    @pytest.mark.parametrize("condition", ["unconscious", "paralyzed"])
    def test_the_down_cannot_act(self, condition):
        fight = suffering(condition)
        assert "is down" in fight.refused(Attack(actor=fight["Brynn"].id, target=fight["Ogre"].id))
        assert fight.up == []
