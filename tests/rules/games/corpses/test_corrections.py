import pytest

from rules.engine.commands import End, ForceSave, SetStats, Start
from rules.errors import Refusal
from tests.rules.games.corpses.fight import FUMBLE, HIT, MISS, Fight


class TestDamageAndHealing:
    def test_damage_is_rolled_once_and_ignores_armor(self):
        fight = Fight()
        fight.damage("Brynn, Ogre", "d6+1", d6=4)
        assert (fight["Brynn"].hp, fight["Ogre"].hp) == (7, 9)

    @pytest.mark.parametrize(("amount", "status"), [(23, "active"), (24, "dead")])
    def test_ten_below_zero_is_death_whatever_did_it(self, amount, status):
        fight = Fight()
        fight.damage("Ogre", amount)
        fight.set("Brynn", f"hp {14 - amount}/12")
        assert (fight["Ogre"].status, fight["Brynn"].status) == (status, status)

    @pytest.mark.parametrize(("amount", "type_", "why"), [(-3, None, "below 0"), (3, "sonic", "no damage type")])
    def test_refusals(self, amount, type_, why):
        with pytest.raises(Refusal, match=why):
            Fight().damage("Ogre", amount, type_)

    @pytest.mark.parametrize(
        ("amount", "hp", "status"),
        [("2", -10, "dead"), ("3", -9, "active"), ("99", 12, "active"), (None, 12, "active")],
    )
    def test_healing_can_bring_back_the_dead(self, amount, hp, status):
        fight = Fight("hp -12/12")
        fight.heal("Brynn", amount=amount)
        assert (fight["Brynn"].hp, fight["Brynn"].status) == (hp, status)

    def test_raising_hp_on_the_sheet_does_too(self):
        fight = Fight("hp -12/12")
        fight.set("Brynn", "hp 3/12")
        assert fight["Brynn"].status == "active"

    def test_healing_a_wound_leaves_hp_alone(self):
        fight = Fight()
        fight.damage("Brynn", 13, "acid")
        fight.heal("Brynn", wound="etch")
        assert (fight["Brynn"].hp, fight["Brynn"].armor, fight.wounds("Brynn")) == (-1, 2, [])

    def test_setting_hp_gives_no_wound(self):
        fight = Fight()
        fight.set("Brynn", "hp -5/12")
        assert fight.wounds("Brynn") == []

    def test_those_who_fail_a_forced_save_take_the_damage(self):
        fight = Fight()
        targets = fight.ids("Brynn, Ogre")
        fight.run(ForceSave, targets=targets, ability="dex", dc=15, damage="d6+10", type="cold", d20=[12, 12], d6=4)
        assert (fight["Brynn"].hp, fight["Ogre"].hp, fight.wounds("Ogre")) == (12, 0, ["Chilled"])


class TestWoundCommand:
    @pytest.mark.parametrize(
        ("hp", "severity", "dice", "row"),
        [
            (14, None, {}, "Chilled"),
            (-6, None, {}, "Frostbitten"),
            (-6, 0, {}, "Chilled"),
            (14, "d10", {"d10": 7}, "Frostbitten"),
        ],
    )
    def test_it_applies_a_row_with_no_damage(self, hp, severity, dice, row):
        fight = Fight(ogre=f"hp {hp}/14")
        fight.inflict("Ogre", "cold", severity, **dice)
        assert (fight.wounds("Ogre"), fight["Ogre"].hp) == ([row], hp)

    def test_the_blow_that_metal_repeats_is_zero(self):
        fight = Fight(ogre="metal")
        fight.inflict("Ogre", "lightning")
        assert (fight["Ogre"].hp, fight.conditions("Ogre")) == (14, {"disarmed"})

    def test_the_last_row_kills_at_any_hp(self):
        fight = Fight()
        fight.inflict("Ogre", "psychic", 10)
        assert (fight["Ogre"].status, fight.wounds("Ogre")) == ("dead", [])

    def test_a_minion_takes_only_the_last_row(self):
        fight = Fight(ogre="minion")
        fight.inflict("Ogre", "cold", 9)
        assert (fight["Ogre"].status, fight.wounds("Ogre")) == ("active", [])
        fight.inflict("Ogre", "cold", 10)
        assert fight["Ogre"].status == "dead"


class TestConditions:
    def test_a_timed_one_lasts_this_round_and_the_rest(self):
        fight = Fight(turn="Ogre")
        fight.condition("Brynn", "Hexed", rounds=2)
        fight.draw("End Round", "Ogre")
        assert fight.conditions("Brynn") == {"Hexed"}
        fight.draw("End Round", "Ogre")
        assert fight.conditions("Brynn") == set()

    def test_someone_whose_paralysis_runs_out_has_chits_in_that_round(self):
        fight = Fight(turn="Ogre")
        fight.condition("Brynn", "Paralyzed", rounds=1)
        fight.draw("End Round", "Brynn")
        assert fight.up == ["Brynn"]

    @pytest.mark.parametrize("timed_first", [True, False])
    def test_a_timer_and_a_wound_each_end_only_their_own(self, timed_first):
        fight = Fight(turn="Ogre")
        steps = [lambda: fight.condition("Brynn", "slowed", rounds=1), lambda: fight.inflict("Brynn", "necrotic")]
        for step in steps if timed_first else reversed(steps):
            step()
        fight.draw("End Round", "Ogre")
        assert fight.conditions("Brynn") == {"slowed"}
        fight.heal("Brynn", wound="Aged")
        assert fight.conditions("Brynn") == set()

    def test_removing_one_that_nobody_has_is_refused(self):
        with pytest.raises(Refusal, match="no condition"):
            Fight().condition("Brynn", "prone", remove=True)


class TestTurns:
    def test_a_given_turn_starts_the_fight_and_uses_no_chit(self):
        fight = Fight()
        fight.give_turn("Ogre")
        assert (fight.state.round, fight.up, fight.chits("Ogre")) == (1, ["Ogre"], 1)

    def test_the_fallen_cannot_be_given_one(self):
        with pytest.raises(Refusal, match="is down"):
            Fight("condition unconscious").give_turn("Brynn")

    def test_removing_the_actor_waits_for_the_draw(self):
        fight = Fight(turn="Ogre")
        fight.remove("Ogre")
        assert (fight.turn, fight.state.round) == (None, 1)

    def test_removing_someone_else_leaves_the_turn(self):
        fight = Fight(turn="Brynn")
        fight.remove("Ogre")
        assert fight.up == ["Brynn"]

    def test_the_end_removes_foes_and_leaves_the_party_as_they_are(self):
        fight = Fight(turn="Brynn")
        fight.add("Mule", side="party")
        fight.damage("Brynn", 12, "necrotic")
        fight.condition("Brynn", "Hexed", rounds=5)
        fight.attack("Ogre", d20=MISS)
        fight.do(End())
        assert [each.name for each in fight.state.combatants] == ["Brynn", "Mule"]
        assert (fight.state.round, fight.turn, fight.asked) == (0, None, None)
        fight.do(Start())
        assert (fight["Brynn"].hp, fight.wounds("Brynn"), fight.conditions("Brynn")) == (0, ["Aged"], {"slowed"})

    def test_corpses_has_no_map(self):
        with pytest.raises(Refusal, match="no map"):
            Fight().add("Wolf", at="C4")

    def test_two_cannot_share_a_name(self):
        with pytest.raises(Refusal, match="already called"):
            Fight().set("Ogre", "name brynn")


class TestDuringAQuestion:
    @pytest.fixture
    def fight(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", d20=FUMBLE)
        return fight

    def test_the_options_follow_a_correction(self, fight):
        fight.condition("Ogre", "prone")
        assert fight.asked == "Ogre: Take It, Parry"

    def test_a_last_option_is_taken_unasked(self, fight):
        fight.answer("Parry")
        fight.condition("Brynn", "prone", d10=5, d8=1)
        assert (fight["Brynn"].hp, fight.asked, fight.turn) == (9, None, "Ogre")

    def test_a_new_wound_is_settled_first(self, fight):
        fight.damage("Ogre", 14, "bludgeoning")
        assert fight.asked == "GM: Push, Disarm"
        fight.answer("Push")
        assert fight.asked == "Ogre: Dodge, Take It, Parry"

    @pytest.mark.parametrize("condition", ["dead", "unconscious"])
    def test_the_defender_falling_drops_it_and_the_free_turn(self, fight, condition):
        fight.condition("Ogre", condition)
        assert (fight.asked, fight.turn) == (None, "Brynn")
        assert "cut short" in fight.shown

    def test_removing_the_defender_does_too(self, fight):
        fight.remove("Ogre")
        assert (fight.asked, fight.turn) == (None, "Brynn")

    def test_removing_the_attacker_leaves_the_free_turn(self, fight):
        fight.remove("Brynn")
        assert (fight.asked, fight.up) == (None, ["Ogre"])

    def test_a_given_turn_drops_it_and_the_free_turn(self, fight):
        fight.give_turn("Brynn")
        assert (fight.asked, fight.up) == (None, ["Brynn"])

    def test_a_given_turn_lets_the_wounds_already_dealt_land(self):
        fight = Fight("hp 1/12", "hp -2/14")
        fight.damage("Brynn, Ogre", 1, "bludgeoning")
        fight.give_turn("Brynn")
        assert (fight.wounds("Brynn"), fight.wounds("Ogre")) == (["Knock Them Away"], ["Knock Them Down"])
        assert (fight.asked, fight.conditions("Ogre")) == (None, {"prone"})

    @pytest.mark.parametrize(
        "correct",
        [
            lambda fight: fight.remove("Ogre"),
            lambda fight: fight.remove("Brynn"),
            lambda fight: fight.damage("Brynn", 20),
            lambda fight: fight.heal("Brynn", wound="Knock Them Away"),
        ],
        ids=["dealer removed", "victim removed", "victim killed", "wound healed"],
    )
    def test_a_wounds_choice_lapses(self, correct):
        fight = Fight("hp 1/12", turn="Ogre")
        fight.attack("Brynn", d20=HIT, d10=1)
        correct(fight)
        assert fight.asked is None


def test_chits_left_changes_the_bag_for_this_round_alone():
    fight = Fight(turn="Brynn")
    fight.set("Ogre", "chits left 3, chits left -= 1")
    assert (fight.chits("Ogre"), fight["Ogre"].fixed_chits) == (2, None)
    assert "2 chits in the bag" in fight.told
    fight.draw("End Round", "Brynn")
    assert fight.chits("Ogre") == 1
    fight.set("Ogre", "chits left 0, chits 4")
    assert (fight.chits("Ogre"), fight["Ogre"].fixed_chits) == (0, 4)


def test_healing_that_leaves_someone_dead_says_what_it_takes():
    fight = Fight()
    fight.damage("Ogre", 30)
    fight.heal("Ogre", amount="2")
    assert "still dead: it takes 5 HP more healing" in fight.told
    assert "still dead: it takes more healing" in fight.shown
    fight.heal("Ogre", amount="5")
    assert fight["Ogre"].active and "still dead" not in fight.told


def test_waking_someone_by_a_stats_line_takes_the_save():
    fight = Fight()
    fight.inflict("Brynn, Ogre", "bludgeoning", 8, d6=[1, 1])
    fight.do(SetStats(who=fight.ids("Brynn"), stats="no condition unconscious"), d20=1)
    assert fight.conditions("Brynn") == {"cracked"} and not fight["Brynn"].knocked_out
    fight.set("Ogre", "no condition unconscious, no knocked out")
    assert fight.conditions("Ogre") == set()
