import pytest

from rules.engine.commands import Save, Surprise
from rules.games.corpses import CORPSES
from rules.games.corpses.model.wound import Wound
from tests.rules.games.corpses.fight import FUMBLE, HIT, MISS, Fight
from tests.text import readable

GIANT = "level 17, str +9, armor 41, hp 137, stress 53, rations 59"


def seen(lines):
    return readable(lines, secrets=False)


def test_an_attack_shows_every_die_and_modifier():
    fight = Fight(turn="Brynn")
    fight.attack("Ogre", modifier=-1, d20=[15, 3], d8=4)
    assert fight.told.splitlines() == [
        "⚔️ **Brynn** attacks **Ogre** with Sword.",
        "🎲 Attack **18** = d20 (15) + 2 level + 2 STR − 1 modifier",
        "🎲 Defense **6** = d20 (3) + 3 level − 1 DEX + 1 armor",
        "**A hit!**",
        "🎲 Damage **5** = d8 (4) + 1",
        "💥 **Ogre** takes **5** slashing damage → 9/14 HP",
    ]


def test_players_see_a_foes_totals_and_the_gm_its_working():
    fight = Fight(ogre="weapon Club d10+2 bludgeoning", turn="Ogre")
    fight.attack("Brynn", d20=HIT, d10=3)
    assert "Attack **24**\n" in fight.shown and "Attack **24** = d20 (18) + 3 level + 3 STR" in fight.told
    assert "Damage **5**\n" in fight.shown and "Damage **5** = d10 (3) + 2" in fight.told
    assert "+ 2 armor" in fight.shown and "7/12 HP" in fight.shown


def test_players_are_told_of_a_foes_natural_20_and_its_edge():
    fight = Fight(turn="Ogre")
    fight.attack("Brynn", edge="advantage", d20=[7, 20, 2], d10=[1, 1])
    assert "Attack **26** at advantage\n" in fight.shown and "Natural 20" in fight.shown


def test_the_die_that_does_not_count_is_struck_out():
    fight = Fight()
    fight.play(Save, "Brynn", ability="str", edge="disadvantage", d20=[15, 4])
    assert "d20 (~~15~~, 4) at disadvantage" in fight.shown


@pytest.mark.parametrize(
    ("stats", "word"),
    [
        ("hp 14", "unhurt"),
        ("hp 8/14", "hurt"),
        ("hp 7/14", "badly hurt"),
        ("hp 0/14", "wounded"),
        ("wound Chilled", "wounded"),
        ("condition paralyzed", "down · paralyzed"),
        ("hp -10/14", "dead"),
    ],
)
def test_players_see_a_foe_as_a_word(stats, word):
    assert seen([Fight(ogre=stats)["Ogre"].summary()]) == word


def test_no_reply_or_view_gives_a_foes_sheet_away():
    fight, shown = Fight(ogre=GIANT, turn="Brynn"), []

    def look():
        shown.extend([fight.shown, seen(CORPSES.view(fight.state, fight.rules))])
        shown.append(seen(fight.turn_card()))
        if fight.question:
            shown.append(seen([fight.question.text, *fight.question.options.values()]))

    for step in (
        lambda: fight.attack("Ogre", d20=FUMBLE),
        lambda: fight.answer("Parry"),
        lambda: fight.answer("Take It", d10=1, d8=1),
        lambda: fight.inflict("Ogre", "acid"),
        lambda: fight.inflict("Ogre", "psychic", d6=1, d20=2),
        lambda: fight.damage("Ogre", 6),
        lambda: fight.heal("Ogre"),
        lambda: fight.play(Save, ability="str", d20=2),
    ):
        step()
        look()
    text = "\n".join(shown)
    assert [
        number for number in ("137", "131", "17 level", "9 STR", "41", "39", "53", "54", "59") if number in text
    ] == []
    assert "137/137 HP" in readable(CORPSES.view(fight.state, fight.rules))


def test_the_partys_npcs_are_not_hidden():
    fight = Fight(ogre="side party")
    fight.damage("Ogre", 1)
    assert "13/14 HP" in fight.shown


def test_typed_text_is_marked_for_escaping():
    fight = Fight("name @all, weapon @blade d4 slashing", turn="Ogre")
    fight.give_turn("@all")
    fight.attack("Ogre", weapon="@blade", stunt="@everyone", d20=HIT, d4=1)
    assert "@" not in readable(fight.marked, escape=lambda text: "")


class TestTheTurnCard:
    def card(self, fight):
        return seen([line for line in fight.turn_card() if line.kind != "note"]).splitlines()

    def test_it_follows_a_turn(self):
        fight = Fight(turn="Brynn")
        assert self.card(fight) == ["Round 1 · Brynn's turn", "Sword in hand · an action and a move left"]
        fight.attack("Ogre", dual=True, d20=HIT, d6=1)
        assert "1 more attack and a move left" in self.card(fight)[1]
        fight.attack("Ogre", d20=MISS)
        fight.answer("Dodge")
        assert self.card(fight) == ["Round 1 · Brynn's turn is spent", "A move is left. Any player may draw."]

    def test_it_names_those_yet_to_surprise(self):
        fight = Fight(ogre="side party")
        fight.do(Surprise(side="party"))
        assert self.card(fight)[0] == "Surprise · Brynn and Ogre to act"


def test_help_follows_the_house_rules():
    rules = CORPSES.HouseRules(save_target=15, max_chits=2, death_at=-6, strength_damage=True)
    topics = CORPSES.manual(rules)
    assert "needing 15" in topics["saves"] and "at most 2" in topics["chits"]
    assert "STR is bonus damage" in topics["attacks"]
    assert "`6+` **Crisped**" in readable(topics["fire wounds"])


def test_autocomplete_offers_gear_only_to_those_who_may_see_it():
    fight = Fight()
    assert CORPSES.suggest(fight.state, fight.rules, "weapon", fight["Ogre"]) == ["Club", "fists"]
    assert CORPSES.suggest(fight.state, fight.rules, "weapon", None) == []


def test_armor_that_stops_a_small_blow_is_told_whole():
    fight = Fight("armor 3", turn="Ogre")
    fight.attack("Brynn", d20=[2, 18])
    fight.answer("Take It", d10=1, d8=1)
    assert "**Brynn** takes **0** bludgeoning damage after 3 armor" in fight.shown


def test_a_sheet_says_what_a_wound_costs_and_not_its_name_again():
    ogre = Fight().state.combatants[-1]
    ogre.wounds.append(Wound(name="Withered", conditions=["withered"], lost={"str": 2, "con": 2}))
    assert ogre.for_reading()["wound Withered"] == "(−2 STR, −2 CON, disadvantage on every attack, defense and save)"
