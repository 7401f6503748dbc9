"""Frequencies in seeded, simulated fights, against the exact figures of each game."""

from collections import Counter
from itertools import islice
from math import sqrt
from statistics import fmean, stdev

import pytest

from rules.games.corpses import CORPSES
from rules.games.corpses.model.events import Contest, RoundBegan, TurnBegan
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.twenty_four.model.events import Attempted
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.events import Compared, Hurt
from tests.rules.auto.duel import Duel

ERRORS = 3.5
"""Standard errors allowed, so that a change in the order of the dice is unlikely to fail any of these."""


def assert_frequency(sample, chance):
    assert len(sample) >= 1_000
    assert fmean(sample) == pytest.approx(chance, abs=ERRORS * sqrt(chance * (1 - chance) / len(sample)))


def assert_mean(sample, mean):
    assert fmean(sample) == pytest.approx(mean, abs=ERRORS * stdev(sample) / sqrt(len(sample)))


@pytest.mark.parametrize("chits", [1, 3])
def test_k_chits_average_half_as_many_turns_and_none_once_in_k_plus_1(chits):
    rounds = []
    for event in Duel(CORPSES, f"hp 9999, dex {chits - 1}", "hp 9999").events((RoundBegan, TurnBegan), fights=6):
        if isinstance(event, RoundBegan):
            rounds.append(0)
        elif event.who.player and event.how == "chit":
            rounds[-1] += 1
    assert_mean(rounds, chits / 2)
    assert_frequency([turns == 0 for turns in rounds], 1 / (chits + 1))


def test_with_equal_bonuses_a_player_hits_209_times_in_400_and_an_npc_191():
    contests = list(Duel(CORPSES, "hp 9999, chits 9", "hp 9999, chits 9").events(Contest, fights=4))
    players, npcs = ([each.hit for each in contests if each.attack.who.player == side] for side in (True, False))
    assert_frequency(players, 209 / 400)
    assert_frequency(npcs, 191 / 400)
    assert fmean(players) > fmean(npcs)


def damage_dealt(attacker, defense, fights):
    """The Foe's damage on each attack, against a Hero who can't fall and can't hit."""
    duel = Duel(TWO_D10, f"hp 9999, defense {defense}", f"hp 9999, defense 99, extra attacks 2, {attacker}")
    dealt = []
    for event in duel.events((Compared, Hurt), fights):
        if isinstance(event, Hurt):
            dealt[-1] = event.amount
        elif event.target.player:
            dealt.append(0)
    return dealt


def test_a_warrior_who_just_hits_on_a_natural_10_deals_10_20_30_and_40_as_the_author_counts():
    dealt = damage_dealt("fortitude 3, damage bonus 2, weapon greatsword", 13, fights=5)
    assert set(dealt) == {0, 10, 20, 30, 40}
    for amount, in_100 in {10: 41, 20: 20, 30: 2, 40: 1}.items():
        assert_frequency([each == amount for each in dealt], in_100 / 100)


@pytest.mark.parametrize(
    ("attacker", "usual"),
    [
        ("fortitude 10, damage bonus 5, weapon greatsword", {40, 60}),
        ("agility 10, precise 4, trained rapier, weapon rapier", {72, 84}),
    ],
)
def test_at_level_20_two_or_three_rolled_degrees_deal_the_authors_damage(attacker, usual):
    dealt = Counter(damage_dealt(attacker, 10 + 2, fights=1))
    assert {amount for amount, _ in dealt.most_common(2)} == usual


@pytest.mark.parametrize(("rank", "in_100"), list(enumerate([54.2, 62.5, 72.0, 81.2, 90.6, 97.9, 100])))
def test_a_rank_averages_13_more_than_itself_and_meets_dc_13_as_tabled(rank, in_100):
    archer = f"ranged {rank}, stamina 9999, armor heavy, integrity 5, weapon Bow ranged"
    attempts = Duel(TWENTY_FOUR, archer, archer).events(Attempted, fights=1_000)
    plain = (each.roll for each in attempts if each.attempt.skill == "ranged" and not each.roll.leverage)
    rolls = list(islice(plain, 1_000))
    assert_mean([roll.total for roll in rolls], 13 + rank)
    assert_frequency([roll.total >= 13 for roll in rolls], in_100 / 100)
    assert all((roll.outcome != "Miss") == (roll.total >= 13) for roll in rolls if roll.dc == 13)
    assert max(roll.total for roll in rolls) == 24
