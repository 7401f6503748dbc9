import pytest

from rules.engine.commands import Act
from rules.errors import Refusal
from tests.rules.games.corpses.fight import FUMBLE, HIT, MISS, Fight


def fumble(fight, target, **options):
    fight.attack(target, d20=FUMBLE, **options)
    fight.answer("Dodge")


class TestDualWielding:
    def test_two_stepped_down_attacks_at_any_targets(self):
        fight = Fight(turn="Brynn")
        fight.add("Wolf", "hp 9")
        fight.attack("Ogre", dual=True, d20=HIT, d6=4)
        assert fight.up == ["Brynn"]
        fight.attack("Wolf", d20=HIT, d3=3)
        assert (fight["Ogre"].hp, fight["Wolf"].hp, fight.up) == (9, 6, [])
        with pytest.raises(Refusal, match="used this turn's action"):
            fight.attack("Ogre")

    @pytest.mark.parametrize(
        ("die", "lower"), [(100, 20), (20, 12), (12, 10), (10, 8), (8, 6), (7, 6), (6, 4), (4, 3), (3, 2), (2, None)]
    )
    def test_each_die_steps_down_and_the_bonus_stays(self, die, lower):
        fight = Fight(f"weapon Sword 2d{die}+1 slashing", turn="Brynn")
        dice = {"d20": [*HIT]}
        if lower:
            dice.setdefault(f"d{lower}", []).extend([1, 1])
        fight.attack("Ogre", dual=True, **dice)
        assert fight["Ogre"].hp == 11

    def test_a_critical_doubles_the_smaller_dice(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", dual=True, d20=[20, 2], d6=[2, 3])
        assert fight["Ogre"].hp == 7

    def test_the_dice_stay_small_when_the_defender_takes_it(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", dual=True, d20=MISS)
        fight.answer("Take It", d6=5, d10=3)
        assert (fight["Ogre"].hp, fight["Brynn"].hp) == (9, 11)

    def test_a_stepped_down_die_may_leave_less_than_nothing(self):
        fight = Fight("str -3, weapon Sword d2 slashing", turn="Brynn", strength_damage=True)
        fight.attack("Ogre", dual=True, d20=MISS)
        fight.answer("Take It", d10=1)
        assert fight["Ogre"].hp == 14

    def test_a_dual_wielder_hits_back_at_full_dice(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", dual=True, d20=MISS)
        fight.answer("Parry")
        fight.answer("Take It", d10=1, d8=8)
        assert fight["Ogre"].hp == 6

    def test_the_second_weapon_is_the_first_other_one_unless_named(self):
        fight = Fight("weapon Axe d12 slashing", turn="Brynn")
        fight.attack("Ogre", weapon="Dagger", dual=True, d20=HIT, d3=1)
        fight.attack("Ogre", d20=HIT, d6=1)
        fight.draw("Brynn")
        fight.attack("Ogre", dual=True, d20=HIT, d6=1)
        with pytest.raises(Refusal, match="another weapon"):
            fight.attack("Ogre", weapon="Sword")
        fight.attack("Ogre", weapon="Axe", d20=HIT, d10=1)
        assert fight["Ogre"].hp == 14 - 1 - 2 - 2 - 1

    @pytest.mark.parametrize(
        ("stats", "weapon", "why"),
        [
            ("no weapon Dagger", None, "two weapons"),
            ("", "fists", "two weapons"),
            ("condition one-handed", None, "one-handed"),
        ],
    )
    def test_it_takes_two_weapons_and_two_hands(self, stats, weapon, why):
        with pytest.raises(Refusal, match=why):
            Fight(stats, turn="Brynn").attack("Ogre", weapon=weapon, dual=True)

    @pytest.mark.parametrize("stats", ["no weapon Dagger", "condition one-handed", "condition paralyzed"])
    def test_the_second_attack_can_be_lost_during_a_free_turn(self, stats):
        fight = Fight(turn="Brynn")
        fumble(fight, "Ogre", dual=True)
        fight.set("Brynn", stats)
        fight.draw("Ogre")
        assert (fight.turn, fight.chits("Ogre")) == ("Ogre", 0)

    def test_dropping_the_first_weapon_leaves_the_second_attack(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", dual=True, d20=HIT, d6=1)
        fight.condition("Brynn", "disarmed")
        fight.attack("Ogre", d20=HIT, d3=3)
        assert fight["Ogre"].hp == 9

    def test_a_draw_gives_up_the_second_attack(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", dual=True, d20=HIT, d6=1)
        fight.draw("Brynn")
        fight.attack("Ogre", d20=HIT, d8=1)
        assert fight.up == []

    def test_a_failed_save_to_attack_wastes_both(self):
        fight = Fight("condition broken arm", turn="Brynn")
        fight.attack("Ogre", dual=True, d20=7)
        assert fight.up == []

    def test_each_attack_needs_its_own_save(self):
        fight = Fight("condition broken arm", turn="Brynn")
        fight.attack("Ogre", dual=True, d20=[8, *HIT], d6=1)
        fight.attack("Ogre", d20=7)
        assert (fight["Ogre"].hp, fight.up) == (12, [])


class TestExtraAttacks:
    def test_they_are_at_full_dice(self):
        fight = Fight(ogre="extra attacks 2", turn="Ogre")
        for _ in range(3):
            assert fight.up == ["Ogre"]
            fight.attack("Brynn", d20=HIT, d10=2)
        assert (fight["Brynn"].hp, fight.up) == (6, [])

    def test_they_follow_only_an_attack(self):
        fight = Fight(ogre="extra attacks 1", turn="Ogre")
        fight.play(Act, what="roar")
        with pytest.raises(Refusal, match="used this turn's action"):
            fight.attack("Brynn")

    def test_they_come_after_both_of_a_dual_wielders(self):
        fight = Fight("extra attacks 1", turn="Brynn")
        fight.attack("Ogre", dual=True, d20=HIT, d6=1)
        fight.attack("Ogre", d20=HIT, d3=1)
        with pytest.raises(Refusal, match="first attack"):
            fight.attack("Ogre", dual=True)
        fight.attack("Ogre", d20=HIT, d4=4)
        assert (fight["Ogre"].hp, fight.up) == (7, [])


class TestInterruptedTurns:
    def test_a_free_turn_comes_between_the_two_attacks(self):
        fight = Fight(turn="Brynn")
        fumble(fight, "Ogre", dual=True)
        assert fight.turn == "Ogre"
        fight.draw()
        fight.attack("Ogre", d20=HIT, d3=3)
        assert fight["Ogre"].hp == 11

    def test_play_returns_to_the_nearest_turn_with_an_attack_to_come(self):
        fight = Fight(ogre="extra attacks 1", turn="Brynn")
        fumble(fight, "Ogre", dual=True)
        fumble(fight, "Brynn")
        fight.attack("Ogre", d20=HIT, d8=1)
        fight.draw()
        fight.attack("Brynn", "Ogre", d20=HIT, d10=1)
        fight.draw()
        fight.attack("Ogre", "Brynn", d20=HIT, d3=1)
        fight.draw("Ogre")
        assert (fight["Ogre"].hp, fight["Brynn"].hp) == (11, 11)

    def test_a_spent_turn_is_passed_over(self):
        fight = Fight(turn="Brynn")
        fumble(fight, "Ogre", dual=True)
        fumble(fight, "Brynn")
        fight.draw()
        fight.attack("Ogre", "Brynn", d20=HIT, d3=1)
        assert fight.up == []

    def test_a_fumbled_second_attack_leaves_nothing_to_return_to(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", dual=True, d20=HIT, d6=1)
        fumble(fight, "Ogre")
        fight.draw("Ogre")
        assert fight.chits("Ogre") == 0

    def test_a_resumed_turn_does_not_bleed_again(self):
        fight = Fight(turn="Brynn")
        fight.condition("Brynn", "bleeding")
        fumble(fight, "Ogre", dual=True)
        fight.draw()
        assert (fight.turn, fight["Brynn"].hp) == ("Brynn", 12)

    def test_removing_the_holder_of_a_free_turn_returns_to_the_interrupted_one(self):
        fight = Fight(turn="Brynn")
        fight.add("Wolf")
        fumble(fight, "Wolf", dual=True)
        fight.remove("Wolf")
        fight.attack("Ogre", d20=HIT, d3=1)
        assert fight["Ogre"].hp == 13

    def test_removing_the_interrupted_one_leaves_the_free_turn(self):
        fight = Fight(turn="Brynn")
        fumble(fight, "Ogre", dual=True)
        fight.remove("Brynn")
        assert fight.up == ["Ogre"]
        fight.draw("Ogre")
        assert fight.chits("Ogre") == 0
