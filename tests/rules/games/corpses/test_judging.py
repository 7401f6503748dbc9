"""Autopilot with effects and attack bonuses."""

import pytest

from rules.auto.fight import Fight as Simulated
from rules.auto.fight import Matchup
from rules.engine.commands import Answer, Cast
from rules.games.corpses import CORPSES
from tests.rules.games.corpses.fight import MISS, Fight
from tests.rules.packs.examples import VENOM, pack, under

DOOM = pack('[conditions.doomed]\neach_turn = "die"\n[conditions.blessed]\nadvantage = "attack"')
STING = "weapon Sting d4 piercing on hit "
SPIDER = "no weapon Claw, weapon Fangs d4 poison on hit poisoned, spell Web save dex on cast webbed"


def facing(ogre, brynn=""):
    fight = Fight(turn="Ogre")
    fight.rules = under(CORPSES, VENOM, DOOM).rules({})
    fight.set("Ogre", "no weapon Club, weapon Claw d6 slashing")
    fight.set("Ogre", ogre)
    fight.set("Brynn", brynn)
    return fight


def chosen(fight):
    command = CORPSES.simple(fight.state, fight.rules, fight["Ogre"])
    return command.spell if isinstance(command, Cast) else command.weapon


@pytest.mark.parametrize(
    ("ogre", "brynn", "choice"),
    [
        (f"{STING}doomed", "", "Sting"),
        (f"{STING}doomed", "condition doomed", "Claw"),
        (f"{STING}doomed", "immune doomed", "Claw"),
        (f"{STING}blessed", "", "Claw"),
        (f"{STING}d6 fire damage", "", "Sting"),
        (f"{STING}d6 fire damage", "immune fire", "Claw"),
        (f"{STING}save con or blind", "", "Sting"),
        (f"{STING}save con or blind", "con +10", "Claw"),
        ("weapon Sting d4 poison on hit doomed", "immune poison", "Claw"),
        ("weapon Sting d4 piercing attack +8", "", "Sting"),
        ("weapon Maul d8 bludgeoning attack -8", "", "Claw"),
        ("spell Hex on cast doomed", "", "Hex"),
        ("spell Hex on cast doomed", "condition doomed", "Claw"),
        ("spell Bless on cast blessed and heal d6", "", "Claw"),
        (SPIDER, "", "Fangs"),
        (SPIDER, "condition poisoned", "Web"),
        (SPIDER, "condition poisoned, condition webbed", "Fangs"),
    ],
)
def test_it_weighs_what_a_weapon_or_spell_would_add(ogre, brynn, choice):
    assert chosen(facing(ogre, brynn)) == choice


@pytest.mark.parametrize(("effects", "answer"), [("blessed", "Take It"), ("doomed", "Parry")])
def test_it_takes_no_blow_whose_effects_would_harm_it(effects, answer):
    fight = facing(f"{STING}{effects}", "armor 2")
    fight.attack("Brynn", weapon="Sting", d20=MISS)
    assert CORPSES.simple(fight.state, fight.rules, fight["Brynn"]) == Answer(choice=answer)


def test_a_sure_spell_and_a_sure_escape_do_not_stall_a_fight():
    fight = Fight(initiative="rolled")
    net = pack('[conditions.netted]\nforbids = "attack"\nrecover = "Slip out"')
    fight.rules = under(CORPSES, net).rules({"initiative": "rolled"})
    fight.set("Ogre", "spell Net on cast netted")
    matchup = Matchup.of(fight.state, fight.rules)
    assert "undecided" not in {Simulated(CORPSES, matchup, 1, index).finish().verdict for index in range(5)}


def test_a_deadly_condition_shows_in_a_comparison():
    fight = facing(f"{STING}doomed, spell Hex on cast doomed")
    with_pack = Matchup.of(fight.state, fight.rules)
    without = with_pack.by_the_book(CORPSES, CORPSES.HouseRules())
    wins = [
        [Simulated(CORPSES, each, 1, n).finish().verdict for n in range(20)].count("won")
        for each in (with_pack, without)
    ]
    assert wins[0] == 0 < wins[1]
