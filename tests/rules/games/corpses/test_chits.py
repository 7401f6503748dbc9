import pytest

from rules.engine.commands import Act, End, Move, Review, Surprise
from rules.errors import NotNow, Refusal
from rules.games.corpses.model.commands import Pass
from rules.games.corpses.model.house_rules import HouseRules
from tests.rules.games.corpses.fight import FUMBLE, HIT, Fight


@pytest.mark.parametrize(
    ("stats", "cap", "chits"),
    [
        ("dex -3", None, 1),
        ("dex 0", None, 1),
        ("dex +3", None, 4),
        ("dex +3, chits 2", None, 2),
        ("dex +3", 2, 2),
        ("dex 0", 2, 1),
        ("chits 5", 2, 2),
    ],
)
def test_chits_are_one_plus_dex_unless_fixed_or_capped(stats, cap, chits):
    assert Fight(stats, turn="Ogre", max_chits=cap).chits("Brynn") == chits


def test_the_first_draw_starts_round_one_and_takes_a_chit_out():
    fight = Fight()
    assert (fight.state.round, fight.turn) == (0, None)
    fight.draw("Brynn")
    assert (fight.state.round, fight.turn, fight.chits("Brynn"), fight.chits("Ogre")) == (1, "Brynn", 1, 1)


def test_end_round_puts_every_chit_back_and_the_same_draw_goes_on():
    fight = Fight(turn="Brynn")
    fight.draw("End Round", "End Round", "Ogre")
    assert (fight.state.round, fight.turn, fight.chits("Brynn"), fight.chits("Ogre")) == (3, "Ogre", 2, 0)


def test_a_newcomers_chits_go_in_at_once():
    fight = Fight(turn="Brynn")
    fight.add("Wolf", "dex +2")
    assert (fight.chits("Wolf"), fight.turn) == (3, "Brynn")


@pytest.mark.parametrize("condition", ["unconscious", "paralyzed", "dead"])
def test_the_chits_of_the_fallen_come_out_at_once_and_stay_out(condition):
    fight = Fight(turn="Ogre")
    fight.condition("Brynn", condition)
    assert fight.chits("Brynn") == 0
    fight.draw("End Round", "Ogre")
    assert fight.chits("Brynn") == 0


def test_someone_back_up_gets_chits_with_the_next_round():
    fight = Fight(turn="Ogre")
    fight.condition("Brynn", "paralyzed")
    fight.condition("Brynn", "paralyzed", remove=True)
    assert fight.chits("Brynn") == 0
    fight.draw("End Round", "Ogre")
    assert fight.chits("Brynn") == 2


def test_setting_chits_in_a_fight_fills_the_bag_up_to_the_cap():
    fight = Fight(turn="Ogre", max_chits=3)
    fight.set("Ogre", "chits 5")
    assert fight.chits("Ogre") == 3


def test_a_new_cap_counts_from_the_next_round():
    fight = Fight(turn="Ogre")
    fight.rules = HouseRules(max_chits=1)
    fight.do(Review())
    assert fight.chits("Brynn") == 2
    fight.draw("End Round", "Ogre")
    assert fight.chits("Brynn") == 1


def test_with_nobody_standing_there_is_no_draw():
    fight = Fight()
    fight.damage("Brynn, Ogre", 30)
    with pytest.raises(Refusal, match="Nobody is left standing"):
        fight.draw()


def test_there_is_no_draw_between_encounters():
    fight = Fight()
    fight.do(End())
    with pytest.raises(Refusal, match="no encounter"):
        fight.draw()


def test_a_fight_goes_on_with_one_side_left():
    fight = Fight(turn="Brynn")
    fight.damage("Ogre", 30)
    fight.draw("Brynn")
    assert fight.state.decided and fight.turn == "Brynn"


class TestSurprise:
    @pytest.fixture
    def fight(self):
        fight = Fight()
        fight.add("Cade", "hp 10, weapon Axe d6 slashing", player=True)
        fight.do(Surprise(side="party"))
        return fight

    def test_it_is_round_zero_and_only_that_side_acts(self, fight):
        assert (fight.state.round, fight.up) == (0, ["Brynn", "Cade"])
        with pytest.raises(NotNow, match="surprise round"):
            fight.attack("Brynn", "Ogre")

    def test_a_members_first_action_ends_the_last_ones_turn(self, fight):
        fight.play(Move, "Cade")
        fight.attack("Ogre", "Brynn", d20=HIT, d8=1)
        assert fight.turn == "Brynn"
        with pytest.raises(NotNow):
            fight.attack("Ogre", "Cade")

    def test_each_member_has_one_action(self, fight):
        fight.play(Act, "Cade", what="shout")
        with pytest.raises(Refusal, match="used this turn's action"):
            fight.attack("Ogre", "Cade")

    def test_only_a_gm_draws_until_all_have_acted(self, fight):
        fight.play(Act, "Cade", what="shout")
        with pytest.raises(Refusal, match=r"Brynn.* can still act"):
            fight.draw()
        fight.draw("Ogre", by_gm=True)
        with pytest.raises(NotNow):
            fight.attack("Ogre", "Brynn")

    def test_the_first_draw_ends_it_with_every_chit_in_the_bag(self, fight):
        fight.play(Pass, "Cade")
        fight.attack("Ogre", "Brynn", d20=HIT, d8=1)
        fight.draw("Ogre")
        assert (fight.state.round, fight.chits("Brynn"), fight.chits("Cade")) == (1, 2, 1)

    def test_nobody_waits_for_a_member_who_is_down_or_gone(self, fight):
        fight.condition("Brynn", "unconscious")
        fight.remove("Cade")
        fight.draw("Ogre")
        assert fight.turn == "Ogre"

    def test_a_newcomer_to_the_side_joins_in(self, fight):
        fight.add("Dara", player=True)
        assert fight.up == ["Brynn", "Cade", "Dara"]

    def test_a_free_turn_holds_the_side_up_until_it_is_spent(self, fight):
        fight.attack("Ogre", "Brynn", d20=FUMBLE)
        fight.answer("Dodge")
        with pytest.raises(NotNow):
            fight.attack("Ogre", "Cade")
        fight.attack("Brynn", d20=HIT, d10=1)
        fight.attack("Ogre", "Cade", d20=HIT, d6=1)
        assert (fight.state.round, fight.turn) == (0, "Cade")

    def test_ending_a_free_turn_returns_to_the_surprise(self, fight):
        fight.attack("Ogre", "Brynn", d20=FUMBLE)
        fight.answer("Dodge")
        fight.draw(by_gm=True)
        assert (fight.state.round, fight.up) == (0, ["Cade"])
        assert "**Cade** can still act" in fight.shown

    def test_a_dual_wielder_finishes_before_the_next_member(self, fight):
        fight.attack("Ogre", "Brynn", dual=True, d20=FUMBLE)
        fight.answer("Dodge")
        fight.play(Act, what="roar")
        with pytest.raises(NotNow):
            fight.attack("Ogre", "Cade")
        fight.draw()
        fight.attack("Ogre", "Brynn", d20=HIT, d3=2)
        assert (fight["Ogre"].hp, fight.up) == (12, ["Cade"])

    def test_a_members_free_turn_does_not_use_up_their_surprise(self, fight):
        fight.attack("Ogre", "Brynn", d20=FUMBLE)
        fight.answer("Dodge")
        fight.attack("Cade", d20=FUMBLE)
        fight.answer("Dodge")
        fight.attack("Ogre", "Cade", d20=HIT, d6=1)
        fight.attack("Ogre", "Cade", d20=HIT, d6=1)
        assert (fight["Ogre"].hp, fight.up) == (12, [])

    def test_bleeding_comes_before_the_action_that_begins_the_turn(self, fight):
        fight.set("Cade", "hp -9/10, condition bleeding")
        fight.attack("Ogre", "Cade", d20=1, d3=1)
        assert (fight["Cade"].status, fight.up) == ("dead", ["Brynn"])

    def test_it_cannot_follow_a_draw(self):
        assert "before the first draw" in Fight(turn="Brynn").refused(Surprise(side="party"))

    def test_an_unknown_side_is_refused(self):
        assert "no side" in Fight().refused(Surprise(side="wolves"))
