import pytest

from rules.engine.commands import Cast
from rules.errors import OverLimit, Refusal
from rules.games.corpses import CORPSES
from rules.games.corpses.homebrew.book import CorpsesPack
from tests.rules.games.corpses.fight import HIT, MISS, Fight


@pytest.mark.parametrize(
    ("stunt", "conditions", "armor", "ruling"),
    [
        ("Trip", {"prone"}, 1, False),
        ("disarm", {"disarmed"}, 1, False),
        ("SUNDER", set(), 0, False),
        ("Push", set(), 1, False),
        ("trip him into the fire", set(), 1, True),
    ],
)
def test_a_named_stunt_needs_no_ruling(stunt, conditions, armor, ruling):
    fight = Fight(turn="Brynn")
    fight.attack("Ogre", stunt=stunt, d20=HIT, d8=3)
    assert (fight.conditions("Ogre"), fight["Ogre"].armor, fight.state.ruling) == (conditions, armor, ruling)
    assert fight["Ogre"].hp == 10


def test_one_that_misses_gives_a_free_turn_and_nothing_else():
    fight = Fight(turn="Brynn")
    fight.attack("Ogre", stunt="Trip", d20=MISS)
    fight.answer("Dodge")
    assert fight.turn == "Ogre" and not fight.conditions("Ogre")


def test_a_pack_adds_and_replaces_stunts_and_the_card_offers_them():
    fight = Fight(turn="Brynn")
    stunts = {"Gouge": {"effects": "blind for 2 rounds"}, "trip": {"effects": "prone and d4 damage"}}
    fight.rules = fight.rules.amended(CorpsesPack(name="Dirty", system="corpses", stunts=stunts))
    offered = [each.command.stunt for each in CORPSES.legal(fight.state, fight.rules) if each.menu == "Stunt"]
    assert offered[:5] == ["Trip", "Disarm", "Sunder", "Push", "Gouge"]
    fight.attack("Ogre", stunt="gouge", d20=HIT, d8=3)
    assert fight.conditions("Ogre") == {"blind"}


def test_a_spell_takes_no_more_targets_than_it_says():
    fight = Fight("spell Dart targets 2 d6 fire", turn="Brynn")
    assert fight["Brynn"].stats()["spell Dart"] == "d6 fire targets 2"
    fight.add("Rat", "hp 9")
    fight.add("Bat", "hp 9")
    with pytest.raises(OverLimit):
        fight.play(Cast, spell="Dart", target="foes")
    fight.play(Cast, spell="Dart", target="Rat, Bat", d6=4)
    assert [fight[name].hp for name in ("Ogre", "Rat", "Bat")] == [14, 5, 5]
    with pytest.raises(Refusal):
        fight.set("Brynn", "spell Dart d6 fire targets 0")
