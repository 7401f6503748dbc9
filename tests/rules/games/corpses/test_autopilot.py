import pytest

from rules.engine.commands import Answer, Attack, Cast, Next, Recover, SetStats, Surprise, Use
from rules.games.corpses import CORPSES
from rules.games.corpses.model.commands import Pass
from tests.rules.games.corpses.fight import MISS, Fight

BRYNN, OGRE = 1, 2


def choice(fight, name):
    return CORPSES.simple(fight.state, fight.rules, fight[name])


@pytest.mark.parametrize(
    ("stats", "command"),
    [
        ("", Attack(actor=BRYNN, target=OGRE, weapon="Sword")),
        ("weapon Maul 2d6 bludgeoning", Attack(actor=BRYNN, target=OGRE, weapon="Maul")),
        ("weapon Sword d8 slashing dropped", Attack(actor=BRYNN, target=OGRE, weapon="Dagger")),
        ("no weapon Dagger, weapon Sword d8 slashing dropped", Recover(actor=BRYNN, what="disarmed")),
        ("hp 4/12, item Potion heals d4", Attack(actor=BRYNN, target=OGRE, weapon="Sword")),
        ("hp 3/12, item Potion heals d4", Use(actor=BRYNN, item="Potion", target=BRYNN)),
        ("spell Spark d4 fire", Attack(actor=BRYNN, target=OGRE, weapon="Sword")),
        ("spell Blast 3d6 fire", Cast(actor=BRYNN, spell="Blast", target="Ogre")),
        ("side foes", Next()),
    ],
)
def test_its_action(stats, command):
    assert choice(Fight(stats, turn="Brynn"), "Brynn") == command


def test_it_attacks_the_weakest_foe_still_standing():
    fight = Fight(turn="Brynn")
    wolf = fight.add("Wolf", "hp 5")
    fight.add("Rat", "hp 1, condition unconscious")
    assert choice(fight, "Brynn").target == wolf


@pytest.mark.parametrize(("stats", "answer"), [("", "Parry"), ("armor 4", "Take It"), ("armor 4, hp 2/12", "Parry")])
def test_it_takes_a_blow_only_when_armor_makes_it_a_bargain(stats, answer):
    fight = Fight(stats, turn="Ogre")
    fight.attack("Brynn", d20=MISS)
    assert choice(fight, "Brynn") == Answer(choice=answer)


def test_it_dodges_a_riposte():
    fight = Fight(turn="Ogre")
    fight.attack("Brynn", d20=MISS)
    fight.answer("Parry")
    assert choice(fight, "Ogre") == Answer(choice="Dodge")


def test_forfeiting_in_the_surprise_leaves_the_others_their_turns():
    fight = Fight(ogre="side party")
    fight.do(Surprise(side="party"))
    assert CORPSES.forfeit(fight.state, fight["Brynn"]) == Pass(actor=BRYNN)
    fight.play(Pass, "Brynn")
    assert fight.up == ["Ogre"]


@pytest.mark.parametrize(("stats", "answer"), [("", "Pin"), ("no weapon Sword", "Keep weapon")])
def test_it_pins_only_with_a_weapon_to_spare(stats, answer):
    fight = Fight(stats, turn="Brynn")
    fight.do(SetStats(who=(OGRE,), stats="hp 1/14"))
    fight.do(Attack(actor=BRYNN, target=OGRE, weapon="Dagger"), d20=[19, 1], d4=4)
    assert choice(fight, "Brynn") == Answer(choice=answer)
