"""Each row of the wound table, dealt by Brynn to the Ogre, whose CON save passes on 9."""

import pytest

from rules.engine.commands import Recover, Review
from rules.errors import Refusal
from rules.games.corpses.homebrew.wound_table import ROWS, row_for, spans
from rules.games.corpses.model.house_rules import HouseRules
from tests.rules.games.corpses.fight import HIT, MISS, Fight

PHYSICAL, ELEMENTAL = [(0, 2), (3, 5), (6, 7), (8, 9), (10, 40)], [(0, 4), (5, 9), (10, 40)]
TABLE = {
    "bludgeoning": ["Knock Them Away", "Knock Them Down", "Crush Their Bones", "Knock Them Out", "Crush Their Skull"],
    "piercing": ["Make Them Bleed", "Make Them Stay Put", "Make Them Suffer", "Run Them Down", "Run Them Through"],
    "slashing": ["Cut Them Up", "Cut Them Deep", "Cut Them Down", "Hack It Off", "Hack Them To Ribbons"],
    "fire": ["Scorched", "Blazing", "Crisped"],
    "cold": ["Chilled", "Frostbitten", "Flash Frozen"],
    "acid": ["Etched", "Scoured", "Rendered Down"],
    "necrotic": ["Aged", "Withered", "Rotted"],
    "lightning": ["Shocked", "Paralyzed", "Fried"],
    "psychic": ["Panicked", "Traumatized", "Mindwiped"],
}


def wounded(type_, severity, ogre="", *, weapon="", others=(), rules=None, **dice):
    """A fight in which a blow of 3 has just left the Ogre this far below 0."""
    brynn = f"weapon Test 3 {type_} {weapon}"
    fight = Fight(brynn, f"hp {3 - severity}/14, {ogre}", turn="Brynn", **rules or {})
    for name, stats in others:
        fight.add(name, stats)
    fight.attack("Ogre", weapon="Test", d20=[*HIT, *dice.pop("saves", [])], **dice)
    return fight


@pytest.mark.parametrize("type_", TABLE)
def test_the_rows_and_their_severities(type_):
    reaches = PHYSICAL if len(TABLE[type_]) == 5 else ELEMENTAL
    for name, (low, high) in zip(TABLE[type_], reaches, strict=True):
        assert {row_for(type_, severity, -10).name for severity in range(low, high + 1)} == {name}
    assert len(ROWS) == 33


@pytest.mark.parametrize(
    ("type_", "severity", "dice", "name", "conditions", "hp"),
    [
        ("bludgeoning", 3, {}, "Knock Them Down", {"prone"}, -3),
        ("bludgeoning", 8, {"d6": 4}, "Knock Them Out", {"unconscious"}, -8),
        ("piercing", 0, {"d3": 3}, "Make Them Bleed", {"bleeding"}, -3),
        ("slashing", 2, {"saves": [9]}, "Cut Them Up", set(), -2),
        ("slashing", 2, {"saves": [8], "d6": 6}, "Cut Them Up", set(), -8),
        ("slashing", 5, {"d3": 2}, "Cut Them Deep", {"shredded", "bleeding"}, -7),
        ("slashing", 6, {}, "Cut Them Down", {"prone", "hamstrung"}, -6),
        ("fire", 4, {}, "Scorched", set(), -4),
        ("fire", 5, {"d3": 1}, "Blazing", {"burning"}, -6),
        ("cold", 0, {}, "Chilled", {"stuck"}, 0),
        ("cold", 9, {}, "Frostbitten", {"frostbitten"}, -9),
        ("acid", 0, {}, "Etched", set(), 0),
        ("acid", 5, {"d3": 1, "draws": ["Club"]}, "Scoured", set(), -5),
        ("necrotic", 4, {}, "Aged", {"slowed"}, -4),
        ("necrotic", 5, {"d3": 1}, "Withered", {"withered"}, -5),
        ("lightning", 4, {}, "Shocked", {"disarmed"}, -4),
        ("lightning", 5, {"saves": [8]}, "Paralyzed", {"paralyzed"}, -5),
        ("lightning", 5, {"saves": [9]}, "Paralyzed", {"disarmed"}, -5),
        ("psychic", 0, {"d6": 4, "saves": [5]}, "Panicked", set(), 0),
        ("psychic", 0, {"d6": 4, "saves": [4]}, "Panicked", {"cracked"}, 0),
        ("psychic", 5, {}, "Traumatized", {"cracked"}, -5),
    ],
)
def test_rows_with_no_choice(type_, severity, dice, name, conditions, hp):
    fight = wounded(type_, severity, **dice)
    assert (fight.wounds("Ogre"), fight.conditions("Ogre"), fight["Ogre"].hp) == ([name], conditions, hp)
    assert fight.asked is None and name in fight.shown


CHOICES = {
    ("bludgeoning", 0): "Push, Disarm",
    ("bludgeoning", 6): "Arm, Leg, Ribs, Spine, Other",
    ("piercing", 3): "Pin, Keep weapon",
    ("piercing", 6): "Blind, Deafen, Cripple, Weaken",
    ("slashing", 8): "Arm, Hand, Leg, Other",
}


@pytest.mark.parametrize(
    ("type_", "severity", "option", "saves", "conditions"),
    [
        ("bludgeoning", 0, "Push", [], set()),
        ("bludgeoning", 0, "Disarm", [], {"disarmed"}),
        ("bludgeoning", 6, "Arm", [], {"disarmed", "broken arm"}),
        ("bludgeoning", 6, "Leg", [], {"prone", "broken leg"}),
        ("bludgeoning", 6, "Ribs", [], {"broken ribs"}),
        ("bludgeoning", 6, "Spine", [9], set()),
        ("bludgeoning", 6, "Spine", [8], {"paralyzed"}),
        ("bludgeoning", 6, "Other", [], set()),
        ("piercing", 3, "Pin", [], {"pinned"}),
        ("piercing", 3, "Keep weapon", [], set()),
        ("piercing", 6, "Blind", [], {"blind"}),
        ("piercing", 6, "Deafen", [], {"deaf"}),
        ("piercing", 6, "Cripple", [], {"crippled"}),
        ("piercing", 6, "Weaken", [], {"weakened"}),
        ("slashing", 8, "Arm", [9], {"disarmed", "one-handed"}),
        ("slashing", 8, "Arm", [8], {"disarmed", "one-handed", "unconscious"}),
        ("slashing", 8, "Hand", [9], {"disarmed", "one-handed"}),
        ("slashing", 8, "Hand", [8], {"disarmed", "one-handed", "unconscious"}),
        ("slashing", 8, "Leg", [9], {"prone", "one-legged"}),
        ("slashing", 8, "Leg", [8], {"prone", "one-legged", "unconscious"}),
        ("slashing", 8, "Other", [9], set()),
        ("slashing", 8, "Other", [8], {"unconscious"}),
    ],
)
def test_rows_where_the_dealer_chooses(type_, severity, option, saves, conditions):
    fight = wounded(type_, severity)
    assert fight.asked == f"Brynn: {CHOICES[type_, severity]}"
    assert (fight.question.kind, fight.question.default) == ("wound", CHOICES[type_, severity].split(",")[0])
    fight.answer(option, d20=saves)
    assert (fight.conditions("Ogre"), len(fight.wounds("Ogre")), fight.asked) == (conditions, 1, None)
    assert fight.state.ruling == (option == "Other")


@pytest.mark.parametrize("type_", TABLE)
def test_the_last_row_kills_and_records_no_wound(type_):
    fight = wounded(type_, 10)
    assert (fight["Ogre"].status, fight.wounds("Ogre")) == ("dead", [])
    assert TABLE[type_][-1] in fight.shown


class TestWhatGivesAWound:
    @pytest.mark.parametrize(("amount", "type_"), [(13, "cold"), (20, None)], ids=["above 0 HP", "no type"])
    def test_not_these(self, amount, type_):
        fight = Fight()
        fight.damage("Ogre", amount, type_)
        assert (fight.wounds("Ogre"), fight["Ogre"].status) == ([], "active")

    def test_not_a_blow_that_armor_soaks(self):
        fight = Fight("hp -4/12", turn="Ogre")
        fight.attack("Brynn", d20=MISS)
        fight.answer("Take It", d10=2, d8=1)
        assert fight.wounds("Brynn") == []

    def test_every_further_blow(self):
        fight = wounded("necrotic", 0)
        fight.damage("Ogre", 1, "necrotic")
        assert (fight.wounds("Ogre"), fight["Ogre"].status) == (["Aged", "Aged"], "active")

    def test_a_wounds_own_damage_can_kill(self):
        fight = wounded("fire", 9, d3=1)
        assert (fight["Ogre"].status, fight.wounds("Ogre"), fight.conditions("Ogre")) == ("dead", ["Blazing"], set())

    def test_the_gm_chooses_when_nobody_dealt_it(self):
        fight = Fight()
        fight.damage("Ogre", 14, "bludgeoning")
        assert fight.asked == "GM: Push, Disarm"

    @pytest.mark.parametrize(("severity", "status"), [(-1, "active"), (0, "dead"), (5, "dead")])
    def test_a_minion_dies_at_zero_and_takes_none(self, severity, status):
        fight = wounded("bludgeoning", severity, "minion, hp 1/14" if severity == 5 else "minion")
        assert (fight["Ogre"].status, fight.wounds("Ogre"), fight.asked) == (status, [], None)


class TestRowsInDetail:
    def test_scorched_burns_one_flammable_item(self):
        gear = "item Torch x2 flammable, item Rope flammable, item Key"
        assert wounded("fire", 0, gear, draws=["Rope"]).exported("Ogre")["items"] == ["Torch", "Key"]
        assert [item.count for item in wounded("fire", 0, gear, draws=["Torch"])["Ogre"].items] == [1, 1, 1]

    def test_scorched_spares_the_rest(self):
        assert wounded("fire", 0, "item Key").exported("Ogre")["items"] == ["Key"]

    def test_etched_armor_goes_below_zero_and_lowers_defense(self):
        fight = wounded("acid", 0)
        assert fight.exported("Ogre")["armor"] == -1
        fight.set("Ogre", "hp 14")
        fight.draw("Brynn")
        fight.attack("Ogre", d20=[7, 10])
        assert fight["Ogre"].hp == 11

    def test_scoured_destroys_items_and_weapons(self):
        ogre = wounded("acid", 5, "item Key, item Rope", d3=2, draws=["Club", "Rope"]).exported("Ogre")
        assert (ogre["items"], ogre["weapons"]) == (["Key"], [])

    def test_scoured_stops_when_nothing_is_carried(self):
        fight = wounded("acid", 5, "weapon Axe d6 slashing dropped", d3=3, draws=["Club"])
        assert fight.exported("Ogre")["weapons"] == ["Axe"]
        assert wounded("acid", 5, "no weapons").wounds("Ogre") == ["Scoured"]

    def test_withered_takes_one_roll_off_both_and_healing_gives_it_back(self):
        fight = wounded("necrotic", 5, d3=2)
        assert (fight.exported("Ogre")["str"], fight.exported("Ogre")["con"]) == (1, -2)
        fight.heal("Ogre", wound="Withered")
        assert (fight.exported("Ogre")["str"], fight.exported("Ogre")["con"]) == (3, 0)

    def test_shocked_in_metal_takes_the_blow_again(self):
        fight = wounded("lightning", 4, "metal")
        assert (fight["Ogre"].hp, fight.wounds("Ogre")) == (-7, ["Shocked"])

    def test_paralyzed_in_metal_has_no_save(self):
        fight = wounded("lightning", 5, "metal")
        assert (fight.conditions("Ogre"), fight["Ogre"].hp) == ({"paralyzed"}, -5)

    def test_panicked_adds_to_stress_before_the_roll_to_crack(self):
        fight = wounded("psychic", 0, "stress 5", d6=2, saves=[7])
        assert (fight["Ogre"].stress, fight.conditions("Ogre")) == (7, {"cracked"})

    def test_knocked_out_says_for_how_long(self):
        assert "4 hours, on a d6" in wounded("bludgeoning", 8, d6=4).shown

    def test_fists_cannot_be_knocked_away(self):
        fight = wounded("lightning", 0, "no weapons")
        assert fight.conditions("Ogre") == set()
        assert "no weapon in hand to drop" in fight.shown


class TestPins:
    @pytest.fixture
    def fight(self):
        fight = wounded("piercing", 3)
        fight.answer("Pin")
        fight.draw("Brynn")
        return fight

    def test_a_melee_weapon_stays_in_them(self, fight):
        assert (fight["Brynn"].in_hand.name, fight.conditions("Brynn")) == ("Sword", set())
        with pytest.raises(Refusal, match="stuck in someone"):
            fight.attack("Ogre", weapon="Test")
        with pytest.raises(Refusal, match="once its victim is down"):
            fight.play(Recover)

    def test_a_ranged_weapon_does_not(self):
        fight = wounded("piercing", 3, weapon="ranged")
        fight.answer("Pin")
        assert (fight["Brynn"].in_hand.name, fight.conditions("Ogre")) == ("Test", {"pinned"})

    def test_it_comes_back_when_they_pull_free(self, fight):
        fight.draw("Ogre")
        fight.play(Recover, d20=6, d3=1)
        assert fight["Brynn"].in_hand.name == "Test"

    @pytest.mark.parametrize("condition", ["unconscious", "dead"])
    def test_it_can_be_taken_back_from_the_fallen(self, fight, condition):
        fight.condition("Ogre", condition)
        fight.play(Recover)
        assert (fight["Brynn"].in_hand.name, fight["Ogre"].has("pinned"), fight.up) == ("Test", False, [])

    def test_someone_elses_weapon_still_pins_them(self, fight):
        fight.add("Cade", "weapon Pike 1 piercing", player=True)
        fight.give_turn("Cade")
        fight.attack("Ogre", d20=HIT)
        fight.answer("Pin")
        fight.condition("Ogre", "unconscious")
        fight.give_turn("Brynn")
        fight.play(Recover)
        assert fight["Ogre"].has("pinned") and not fight["Cade"].carried

    def test_it_comes_back_when_they_are_removed(self, fight):
        fight.remove("Ogre")
        assert fight["Brynn"].in_hand.name == "Test"

    def test_writing_the_sheet_again_does_not_pull_it_out(self, fight):
        fight.set("Brynn", "weapon Test 3 piercing")
        assert fight["Brynn"].in_hand.name == "Sword"


class TestRunThemDown:
    def test_with_nobody_else_there_is_nothing_to_ask(self):
        fight = wounded("piercing", 8)
        assert (fight.wounds("Ogre"), fight.conditions("Ogre")) == (["Run Them Down"], {"prone", "pinned"})
        assert (fight.asked, fight["Brynn"].in_hand.name) == (None, "Sword")
        assert "pushed 10 feet" in fight.shown

    def test_nobody_is_the_default(self):
        fight = wounded("piercing", 8, others=[("Wolf", ""), ("Bones", "dead")])
        assert (fight.asked, fight.question.default) == ("Brynn: Nobody, Wolf", "Nobody")
        fight.answer("Nobody")
        assert (fight["Wolf"].hp, fight.conditions("Wolf")) == (6, set())

    def test_the_one_behind_takes_the_same_damage_and_is_pinned(self):
        fight = wounded("piercing", 8, others=[("Wolf", "armor 5")])
        fight.answer("Wolf")
        assert (fight["Wolf"].hp, fight.conditions("Wolf"), fight.wounds("Wolf")) == (3, {"pinned"}, [])

    def test_it_chains_and_runs_nobody_through_twice(self):
        fight = wounded("piercing", 8, others=[("Wolf", "hp -5/6"), ("Rat", "hp 3")])
        fight.answer("Wolf")
        assert fight.asked == "Brynn: Nobody, Rat"
        fight.answer("Rat", d3=1)
        assert (fight.wounds("Wolf"), fight.wounds("Rat")) == (["Run Them Down"], ["Make Them Bleed"])
        assert fight.conditions("Rat") == {"pinned", "bleeding"}

    def test_it_can_kill_the_one_behind(self):
        fight = wounded("piercing", 8, others=[("Rat", "hp 2, minion")])
        fight.answer("Rat")
        assert (fight["Rat"].status, fight.conditions("Rat")) == ("dead", set())

    def test_a_combatant_called_nobody_can_be_chosen(self):
        fight = wounded("piercing", 8, others=[("Nobody", "")])
        fight.answer("Nobody (the combatant)")
        assert fight["Nobody"].hp == 3


class TestDeathAt:
    def test_the_row_before_stretches_to_a_lower_line(self):
        fight = wounded("cold", 14, "", rules={"death_at": -15})
        assert (fight.wounds("Ogre"), fight["Ogre"].status) == (["Frostbitten"], "active")
        fight.damage("Ogre", 1, "cold")
        assert "Flash Frozen" in fight.shown and fight["Ogre"].status == "dead"

    def test_the_last_row_starts_at_a_higher_line(self):
        fight = wounded("slashing", 4, rules={"death_at": -4})
        assert "Hack Them To Ribbons" in fight.shown and fight["Ogre"].status == "dead"

    def test_the_table_is_shown_as_it_is_played(self):
        assert spans("slashing", -4) == {"Cut Them Up": "0-2", "Cut Them Deep": "3", "Hack Them To Ribbons": "4+"}
        assert spans("cold", -15) == {"Chilled": "0-4", "Frostbitten": "5-14", "Flash Frozen": "15+"}

    def test_raising_the_line_kills_those_below_it(self):
        fight = wounded("cold", 6)
        fight.rules = HouseRules(death_at=-5)
        fight.do(Review())
        assert fight["Ogre"].status == "dead"
