import pytest

from rules.engine.commands import Answer, Move, Save
from rules.errors import NotNow, Refusal
from tests.rules.games.corpses.fight import FUMBLE, HIT, MISS, Fight

BOW = "weapon Bow d6 piercing ranged"


class TestTheRolls:
    def test_a_hit_deals_full_damage_whatever_the_armor(self):
        fight = Fight(ogre="armor 9", turn="Brynn")
        fight.attack("Ogre", d20=HIT, d8=4)
        assert (fight["Ogre"].hp, fight.asked) == (9, None)

    @pytest.mark.parametrize(
        ("options", "face"),
        [({}, 9), ({"weapon": "Bow"}, 10), ({"modifier": 3}, 6), ({"modifier": -2}, 11)],
        ids=["melee adds STR", "ranged adds DEX", "a bonus", "a penalty"],
    )
    def test_the_lowest_face_that_meets_a_defense_of_13(self, options, face):
        fight = Fight(BOW, turn="Brynn")
        fight.attack("Ogre", d20=[face - 1, 10], **options)
        assert fight.asked == "Ogre: Dodge, Take It, Parry"
        fight.give_turn("Brynn")
        fight.attack("Ogre", d20=[face, 10], **options, **({"d6": 2} if "weapon" in options else {"d8": 1}))
        assert fight["Ogre"].hp == 12

    @pytest.mark.parametrize(
        ("attacker", "defender", "hit"),
        [(True, False, True), (False, True, False), (True, True, False), (False, False, False)],
    )
    def test_a_tie_goes_to_the_player_and_else_to_the_defender(self, attacker, defender, hit):
        fight = Fight()
        fight.add("Ann", player=attacker, side="party")
        fight.add("Bob", player=defender, side="foes")
        fight.draw("Ann")
        fight.attack("Bob", d20=[10, 10], d2=[1] * hit)
        assert fight["Bob"].hp == 6 - hit
        assert "a tie goes to" in fight.shown

    def test_a_natural_20_always_wins_with_twice_the_dice_and_bonus(self):
        fight = Fight(ogre="armor 30", turn="Brynn")
        fight.attack("Ogre", d20=[20, 20], d8=[3, 5])
        assert fight["Ogre"].hp == 14 - (3 + 5 + 2)

    def test_a_natural_1_always_loses(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", modifier=50, d20=[1, 1])
        assert fight.asked == "Ogre: Dodge, Take It, Parry"

    def test_the_defenders_20_is_only_a_number(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", modifier=1, d20=[19, 20], d8=1)
        assert fight["Ogre"].hp == 12

    def test_the_defenders_1_is_only_a_number(self):
        fight = Fight(ogre="armor 9", turn="Brynn")
        fight.attack("Ogre", d20=[2, 1])
        assert fight.asked == "Ogre: Dodge, Take It, Parry"

    def test_damage_is_never_below_zero(self):
        fight = Fight("weapon Sword d4-3 slashing", "hp 0/14", turn="Brynn")
        fight.attack("Ogre", d20=HIT, d4=1)
        assert (fight["Ogre"].hp, fight.wounds("Ogre")) == (0, [])

    @pytest.mark.parametrize(
        ("edge", "stats", "faces", "hp"),
        [
            ("advantage", "", [1, 15, 10], 12),
            ("disadvantage", "", [20, 5, 10], 14),
            ("disadvantage", "condition blind", [20, 15, 10], 12),
            ("advantage", "condition blind", [15, 10], 12),
        ],
        ids=["advantage", "disadvantage", "it does not stack", "they cancel"],
    )
    def test_edges(self, edge, stats, faces, hp):
        fight = Fight(stats, turn="Brynn")
        fight.attack("Ogre", edge=edge, d20=faces, d8=[1] * (hp < 14))
        assert fight["Ogre"].hp == hp

    def test_a_defender_who_is_down_does_not_roll(self):
        fight = Fight(ogre="armor 30, condition paralyzed", turn="Brynn")
        fight.attack("Ogre", d20=2, d8=1)
        assert fight["Ogre"].hp == 12

    def test_a_natural_1_misses_someone_down_and_nothing_follows(self):
        fight = Fight(ogre="condition unconscious", turn="Brynn")
        fight.attack("Ogre", d20=1)
        assert (fight["Ogre"].hp, fight.asked, fight.turn) == (14, None, "Brynn")


class TestWhoMayAttack:
    def test_not_before_the_fight_or_out_of_turn(self):
        fight = Fight()
        with pytest.raises(NotNow, match="hasn't started"):
            fight.attack("Ogre", "Brynn")
        fight.draw("Ogre")
        with pytest.raises(NotNow, match="has to wait"):
            fight.attack("Ogre", "Brynn")

    def test_once_a_turn(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", d20=HIT, d8=1)
        with pytest.raises(Refusal, match="used this turn's action"):
            fight.attack("Ogre")

    @pytest.mark.parametrize(
        ("target", "options", "why"),
        [
            ("Brynn", {}, "themselves"),
            ("Bones", {}, "is dead"),
            ("Ogre", {"weapon": "Swrod"}, "Did you mean Sword"),
            ("Ogre", {"second_target": 2}, "say `dual`"),
        ],
    )
    def test_refusals(self, target, options, why):
        fight = Fight(turn="Brynn")
        fight.add("Bones", "dead")
        with pytest.raises(Refusal, match=why):
            fight.attack(target, **options)


class TestDefense:
    @pytest.fixture
    def fight(self):
        fight = Fight(turn="Ogre")
        fight.attack("Brynn", d20=MISS)
        return fight

    def test_the_defender_chooses_and_dodges_by_default(self, fight):
        assert fight.asked == "Brynn: Dodge, Take It, Parry"
        assert (fight.question.kind, fight.question.default) == ("defense", "Dodge")

    def test_only_the_answer_and_rolls_are_taken(self, fight):
        with pytest.raises(NotNow, match="answer first"):
            fight.play(Move)
        with pytest.raises(NotNow, match="answer first"):
            fight.draw()
        fight.play(Save, "Brynn", ability="wis", d20=10)
        assert fight.asked == "Brynn: Dodge, Take It, Parry"

    def test_dodge(self, fight):
        fight.answer("dod")
        assert (fight["Brynn"].hp, fight.asked, fight.turn) == (12, None, "Ogre")
        assert "5 feet" in fight.shown
        assert "No question" in fight.refused(Answer(choice="Dodge"))

    @pytest.mark.parametrize(
        ("armor", "club", "brynn", "ogre"), [(2, 7, 7, 8), (2, 1, 12, 8), (9, 7, 12, 14), (-2, 7, 5, 7)]
    )
    def test_take_it_trades_damage_less_armor(self, fight, armor, club, brynn, ogre):
        fight.set("Brynn" if armor == 2 else "Brynn, Ogre", f"armor {armor}")
        fight.answer("Take It", d10=club, d8=6)
        assert (fight["Brynn"].hp, fight["Ogre"].hp) == (brynn, ogre)

    @pytest.mark.parametrize(("hp", "dice", "status"), [(-2, {}, "dead"), (0, {"d6": 1}, "down")])
    def test_a_defender_who_falls_does_not_hit_back(self, fight, hp, dice, status):
        fight.set("Brynn", f"hp {hp}/12")
        fight.answer("Take It", d10=10, **dice)
        assert (fight["Brynn"].status, fight["Ogre"].hp) == (status, 14)

    def test_the_wound_is_settled_before_the_hit_back(self, fight):
        fight.set("Brynn", "hp 1/12")
        fight.answer("Take It", d10=3)
        assert fight.asked == "Ogre: Push, Disarm"
        fight.answer("Disarm", d4=4)
        assert fight["Ogre"].hp == 11

    def test_a_hit_back_wounds_and_its_dealer_chooses(self, fight):
        fight.set("Ogre", "hp 0/14")
        fight.answer("Take It", d10=1, d8=8)
        assert fight.asked == "Brynn: Arm, Hand, Leg, Other"

    def test_a_riposte_rolls_nothing_and_cannot_be_parried(self, fight):
        fight.answer("Parry")
        assert fight.asked == "Ogre: Dodge, Take It"
        assert (fight.question.kind, fight.question.default) == ("riposte", "Dodge")
        assert "can't be parried" in fight.refused(Answer(choice="Parry"))
        fight.answer("Dodge")
        assert (fight["Brynn"].hp, fight["Ogre"].hp, fight.asked) == (12, 14, None)

    def test_taking_a_riposte_swaps_the_roles(self, fight):
        fight.answer("Parry")
        fight.answer("Take It", d8=4, d10=5)
        assert (fight["Ogre"].hp, fight["Brynn"].hp) == (10, 9)

    def test_someone_who_cannot_dodge_takes_a_riposte_unasked(self, fight):
        fight.condition("Ogre", "prone")
        fight.answer("Parry", d8=4, d10=5)
        assert (fight["Ogre"].hp, fight["Brynn"].hp, fight.asked) == (10, 9, None)


class TestStuntsAndFreeTurns:
    def test_a_stunt_that_hits_is_announced_for_the_gm_to_apply(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", stunt="trip him", d20=HIT, d8=1)
        assert "The Stunt works: trip him" in fight.shown
        assert (fight.conditions("Ogre"), fight.turn, fight.state.ruling) == (set(), "Brynn", True)

    @pytest.mark.parametrize(("stunt", "faces"), [("trip", MISS), (None, FUMBLE), ("trip", FUMBLE)])
    def test_one_free_turn_follows_the_defense_and_uses_no_chit(self, stunt, faces):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", stunt=stunt, d20=faces)
        fight.answer("Parry")
        assert fight.turn == "Brynn"
        fight.answer("Dodge")
        assert (fight.turn, fight.chits("Ogre")) == ("Ogre", 1)
        fight.play(Move)
        fight.attack("Brynn", d20=HIT, d10=3)
        fight.draw("Brynn")
        assert fight.turn == "Brynn"

    def test_a_defender_who_can_no_longer_act_gets_none(self):
        fight = Fight(ogre="hp -9/14", turn="Brynn")
        fight.attack("Ogre", d20=FUMBLE)
        fight.answer("Take It", d8=1)
        assert (fight["Ogre"].status, fight.turn) == ("dead", "Brynn")

    def test_it_comes_even_if_the_attacker_is_killed(self):
        fight = Fight("hp -9/12", turn="Brynn")
        fight.attack("Ogre", d20=FUMBLE)
        fight.answer("Take It", d8=1, d10=10)
        assert (fight["Brynn"].status, fight.turn) == ("dead", "Ogre")

    def test_it_starts_like_any_turn(self):
        fight = Fight(ogre="condition bleeding", turn="Brynn")
        fight.attack("Ogre", d20=FUMBLE)
        fight.answer("Dodge", d20=2, d3=2)
        assert fight["Ogre"].hp == 12


class TestTheWeaponInHand:
    def test_it_is_the_last_one_attacked_with(self):
        fight = Fight(turn="Brynn")
        fight.attack("Ogre", weapon="dag", d20=HIT, d4=1)
        fight.draw("Brynn")
        fight.attack("Ogre", d20=HIT, d4=1)
        fight.draw("Ogre")
        fight.attack("Brynn", d20=MISS)
        fight.answer("Take It", d10=1, d4=4)
        assert fight["Ogre"].hp == 14 - 1 - 1 - 3

    @pytest.mark.parametrize(("stats", "dice"), [("no weapon Sword", {"d4": 2}), ("no weapons", {"d2": 2})])
    def test_the_next_weapon_serves_and_then_fists(self, stats, dice):
        fight = Fight(stats, turn="Brynn")
        fight.attack("Ogre", d20=HIT, **dice)
        assert fight["Ogre"].hp == 12

    def test_anyone_may_punch(self):
        fight = Fight(ogre="hp -2/14", turn="Brynn")
        fight.attack("Ogre", weapon="fists", d20=HIT, d2=2)
        assert fight.wounds("Ogre") == ["Knock Them Down"]

    def test_a_sheets_own_fists_come_before_the_default(self):
        fight = Fight("weapon Fists d6 bludgeoning", turn="Brynn")
        fight.attack("Ogre", weapon="fists", d20=HIT, d6=5)
        assert fight["Ogre"].hp == 9


class TestHouseRules:
    @pytest.mark.parametrize(
        ("stats", "options", "damage"),
        [
            ("", {"d20": HIT, "d8": 1}, 4),
            ("", {"d20": [20, 2], "d8": [1, 1]}, 8),
            (BOW, {"weapon": "Bow", "d20": HIT, "d6": 1}, 1),
            ("str -3", {"d20": HIT, "d8": 1}, 0),
        ],
        ids=["melee", "doubled by a critical", "not at range", "never below 0"],
    )
    def test_strength_damage(self, stats, options, damage):
        fight = Fight(stats, turn="Brynn", strength_damage=True)
        fight.attack("Ogre", **options)
        assert fight["Ogre"].hp == 14 - damage

    def test_strength_damage_counts_both_ways_in_take_it(self):
        fight = Fight(turn="Ogre", strength_damage=True)
        fight.attack("Brynn", d20=MISS)
        fight.answer("Take It", d10=4, d8=4)
        assert (fight["Brynn"].hp, fight["Ogre"].hp) == (12 - 5, 14 - 6)

    @pytest.mark.parametrize(
        ("counters", "weapon", "ogre", "can_counter"),
        [
            (True, "Bow", "", True),
            (False, "Bow", "", False),
            (False, "Bow", "weapon Rock d10 bludgeoning ranged", False),
            (False, "Bow", "weapon Club d10 bludgeoning ranged", True),
            (False, "Spear", "", True),
        ],
        ids=["by default", "no ranged weapon", "not in hand", "in hand", "melee"],
    )
    def test_ranged_counters(self, counters, weapon, ogre, can_counter):
        fight = Fight(f"{BOW}, weapon Spear d6 piercing", ogre, turn="Brynn", ranged_counters=counters)
        fight.attack("Ogre", weapon=weapon, d20=MISS)
        assert fight.asked == "Ogre: Dodge, Take It" + ", Parry" * can_counter
        fight.answer("Take It", d6=3, d10=[5] * can_counter)
        assert (fight["Ogre"].hp, fight["Brynn"].hp) == (12, 9 if can_counter else 12)

    @pytest.mark.parametrize(
        ("rules", "face", "verdict"),
        [
            ({}, 9, "Passed"),
            ({}, 8, "Failed"),
            ({"save_target": 15}, 12, "Passed"),
            ({"save_target": 15}, 11, "Failed"),
        ],
    )
    def test_save_target(self, rules, face, verdict):
        fight = Fight(**rules)
        fight.play(Save, "Brynn", ability="con", d20=face)
        assert verdict in fight.shown
