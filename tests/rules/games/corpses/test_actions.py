import pytest

from rules.engine.commands import Act, Action, Cast, End, Move, Use
from rules.errors import NotNow, Refusal
from tests.rules.games.corpses.fight import HIT, Fight

GEAR = (
    "spell Bolt 2d6 fire, spell Frost d8 cold save dex, spell Cure heals d6, spell Knit mends, spell Light, "
    "item Potion x2 heals 2d4, item Kit mends, item Rope"
)


@pytest.fixture
def fight():
    return Fight(GEAR, turn="Brynn")


class TestATurn:
    def test_an_unused_move_holds_nothing_up(self, fight):
        fight.attack("Ogre", d20=HIT, d8=1)
        assert fight.up == []
        fight.play(Move, to="the door")
        assert "moves: the door" in fight.shown

    def test_the_move_may_come_first_and_only_once(self, fight):
        fight.play(Move)
        assert fight.up == ["Brynn"]
        with pytest.raises(Refusal, match="no move left"):
            fight.play(Move)

    def test_anything_else_is_the_action_and_waits_for_the_gm(self, fight):
        fight.play(Act, what="bar the door")
        assert "bar the door" in fight.shown
        assert (fight.up, fight.state.ruling) == ([], True)

    def test_another_games_command_says_what_to_use(self, fight):
        class Engage(Action):
            slash = "2d10 engage"

        assert "has no `/2d10 engage`. Use `/attack`" in fight.refused(Engage(actor=fight["Brynn"].id))


class TestSpells:
    def test_damage_needs_no_attack_roll_and_ignores_armor(self, fight):
        fight.play(Cast, spell="Bolt", target="Ogre", d6=[2, 3])
        assert (fight["Ogre"].hp, fight.asked, fight.up) == (9, None, [])

    def test_there_is_no_move_after(self, fight):
        fight.play(Cast, spell="Light")
        with pytest.raises(Refusal, match="no move left"):
            fight.play(Move)

    def test_there_is_no_move_before(self, fight):
        fight.play(Move)
        with pytest.raises(Refusal, match="whole turn"):
            fight.play(Cast, spell="Light")

    def test_each_target_saves_and_damage_is_rolled_once(self, fight):
        fight.add("Wolf 1")
        fight.add("Wolf 2")
        fight.play(Cast, spell="Frost", target="foes", d20=[9, 11, 10], d8=4)
        assert [fight[name].hp for name in ("Ogre", "Wolf 1", "Wolf 2")] == [10, 6, 2]

    def test_no_damage_is_rolled_when_all_save(self, fight):
        fight.play(Cast, spell="Frost", target="Ogre", d20=10)
        assert fight["Ogre"].hp == 14

    def test_the_caster_chooses_each_wound_in_order(self, fight):
        fight.set("Brynn", "spell Slam 14 bludgeoning")
        fight.add("Wolf", "hp 8")
        fight.play(Cast, spell="Slam", target="Ogre, Wolf")
        assert fight.asked == "Brynn: Push, Disarm"
        fight.answer("Push")
        assert fight.asked == "Brynn: Arm, Leg, Ribs, Spine, Other"

    def test_a_harmful_spell_needs_a_target(self, fight):
        with pytest.raises(Refusal, match="needs a `target`"):
            fight.play(Cast, spell="Bolt")

    def test_healing_is_rolled_once_and_stops_at_the_maximum(self, fight):
        fight.set("Brynn, Ogre", "hp 9/12")
        fight.set("Ogre", "hp -3")
        fight.play(Cast, spell="Cure", target="Brynn, Ogre", d6=5)
        assert (fight["Brynn"].hp, fight["Ogre"].hp) == (12, 2)

    def test_the_healer_chooses_which_wound_mends(self, fight):
        fight.set("Ogre", "wound Aged with slowed, wound Etched took 2")
        fight.play(Cast, spell="Knit", target="Ogre")
        assert (fight.asked, fight.question.kind, fight.question.default) == ("Brynn: Aged, Etched", "healing", "Aged")
        fight.answer("Etched")
        assert (fight.wounds("Ogre"), fight["Ogre"].armor) == (["Aged"], 3)

    def test_only_harmless_spells_are_cast_before_the_fight(self):
        fight = Fight(f"{GEAR}, hp 1/12")
        fight.play(Cast, "Brynn", spell="Cure", d6=2)
        assert fight["Brynn"].hp == 3
        with pytest.raises(NotNow):
            fight.play(Cast, "Brynn", spell="Bolt", target="Ogre")


class TestItems:
    def test_using_one_is_an_action_and_uses_it_up(self, fight):
        fight.set("Brynn", "hp 3/12")
        fight.play(Use, item="Potion", d4=[3, 4])
        assert (fight["Brynn"].hp, fight["Brynn"].items[0].count, fight.up) == (10, 1, [])
        fight.play(Move)
        fight.draw("Brynn")
        fight.play(Use, item="Potion", d4=[3, 4])
        assert (fight["Brynn"].hp, fight.exported("Brynn")["items"]) == (12, ["Kit", "Rope"])

    def test_a_plain_item_is_used_up_too(self, fight):
        fight.play(Use, item="Rope")
        assert fight.exported("Brynn")["items"] == ["Potion", "Kit"]

    def test_hp_alone_heals_no_wound_and_wakes_nobody(self, fight):
        fight.damage("Ogre", 22, "bludgeoning", d6=1)
        fight.play(Use, item="Potion", target=fight["Ogre"].id, d4=[4, 4])
        assert (fight["Ogre"].hp, fight["Ogre"].status, fight.wounds("Ogre")) == (0, "down", ["Knock Them Out"])

    def test_a_single_wound_mends_unasked(self, fight):
        fight.set("Brynn", "wound Aged with slowed")
        fight.play(Use, item="Kit")
        assert (fight.wounds("Brynn"), fight.conditions("Brynn"), fight.asked) == ([], set(), None)

    def test_a_remedy_is_not_wasted_on_the_whole_or_the_dead(self, fight):
        with pytest.raises(Refusal, match="no wound"):
            fight.play(Use, item="Kit")
        fight.condition("Ogre", "dead")
        with pytest.raises(Refusal, match="is dead"):
            fight.play(Use, item="Potion", target=fight["Ogre"].id)

    def test_nobody_counts_actions_between_encounters(self, fight):
        fight.set("Brynn", "hp 1/12")
        fight.do(End())
        fight.play(Use, "Brynn", item="Potion", d4=[1, 1])
        fight.play(Use, "Brynn", item="Potion", d4=[1, 1])
        assert fight["Brynn"].hp == 5
