"""The house rule that rolls for turns."""

import random

import pytest

from rules.chance import RandomDice
from rules.data import to_json
from rules.engine.commands import Depart, End, Return, Review, Start, Surprise
from rules.games.corpses import CORPSES
from tests.rules.games.corpses.fight import Fight
from tests.rules.packs.examples import pack, under
from tests.rules.random_play import choices, set_up
from tests.text import readable

CHITS, ROLLED = CORPSES.HouseRules(), CORPSES.HouseRules(initiative="rolled")


def turns(fight, count):
    names = []
    for _ in range(count):
        fight.draw()
        names.append(fight.turn)
    return names


def card(fight):
    return readable(fight.turn_card()[-1], secrets=False)


def test_one_roll_gives_each_one_turn_in_every_round():
    fight = Fight(ogre="chits 3", initiative="rolled")
    fight.draw(d20=[5, 15])
    assert fight.turn == "Ogre" and "Still to act: Brynn" in card(fight)
    assert turns(fight, 4) == ["Brynn", "Ogre", "Brynn", "Ogre"]
    assert fight.state.round == 3 and "chit" not in fight.told


@pytest.mark.parametrize(("brynn", "ogre", "first"), [("", "", "Brynn"), ("side foes", "side party", "Ogre")])
def test_the_party_wins_a_tie(brynn, ogre, first):
    fight = Fight(brynn, ogre, initiative="rolled")
    fight.draw(d20=[9, 11])
    assert fight.turn == first


def test_players_see_only_the_total_of_a_foes_roll():
    fight = Fight(ogre="dex +4", initiative="rolled")
    fight.draw(d20=[2, 13])
    status = readable(CORPSES.view(fight.state, fight.rules), secrets=False)
    assert "**17** = d20 (13) + 4 DEX" in fight.told and "initiative 3" in status
    assert "**Ogre**'s initiative **17**\n" in fight.shown
    assert not any(number in fight.shown + card(fight) + status for number in ("13", "4"))


def test_a_newcomer_rolls_and_someone_who_comes_back_does_not():
    fight = Fight(initiative="rolled")
    fight.draw(d20=[5, 15])
    fight.add("Wolf")
    assert "Wolf (yet to roll)" in card(fight)
    fight.do(Depart(who=(1,)))
    fight.do(Return(who=1))
    fight.draw(d20=20)
    assert [fight.turn, *turns(fight, 3)] == ["Wolf", "Brynn", "Wolf", "Ogre"]


def test_each_fight_has_its_own_roll_which_follows_the_surprise():
    fight = Fight(initiative="rolled")
    fight.draw(d20=[5, 15])
    fight.do(End())
    assert "initiative" not in to_json(fight.state)
    fight.do(Start())
    fight.add("Wolf")
    fight.do(Surprise(side="foes"))
    assert "before initiative is rolled" in fight.told
    fight.draw(by_gm=True, d20=[15, 5])
    assert fight.turn == "Brynn"


def test_a_pack_can_choose_it_and_the_manual_follows():
    rules = under(CORPSES, pack('[house_rules]\ninitiative = "rolled"')).rules({})
    assert "d20 + DEX" in CORPSES.manual(rules)["initiative"] and "chits" not in CORPSES.manual(rules)


def test_a_change_in_mid_round_turns_the_chits_that_are_left_into_one_turn():
    fight = Fight(turn="Ogre")
    fight.rules = ROLLED
    fight.draw(d20=1)
    assert (fight.turn, fight.state.round) == ("Brynn", 1)
    fight.draw(d20=20)
    assert (fight.turn, fight.state.round) == ("Ogre", 2)


@pytest.mark.parametrize("seed", range(10))
def test_changing_it_and_undoing_across_the_change_strands_no_fight(seed):
    game, _, _ = set_up(CORPSES, seed)
    chooser, dice, earlier = random.Random(seed), RandomDice(seed), []
    for _ in range(150):
        earlier.append(game.state)
        if chooser.random() < 0.2:
            game.rules = chooser.choice([CHITS, ROLLED])
            game.do(Review(), dice=dice)
        if chooser.random() < 0.1:
            game.state = chooser.choice(earlier)
        if game.state.decided and not game.question:
            break
        game.do(chooser.choice(choices(game)), dice=dice)
        assert game.turn_card() and CORPSES.view(game.state, game.rules)
