from collections import Counter

import pytest

from rules.chance import RandomDice
from rules.dice.odds.luck import chi_squared_tail, describe_luck
from tests.text import readable


def d6(*counts):
    return {(6, face): count for face, count in enumerate(counts, 1)}


@pytest.mark.parametrize(
    ("tally", "verdict"),
    [
        ({}, "No dice"),
        ({(1, 1): 50}, "No dice"),
        ({(20, 1): 29}, "Too few rolls"),
        (d6(10, 10, 10, 10, 10, 10), "look fair"),
        ({(20, 1): 30}, "run low"),
        (d6(5, 5, 10, 10, 25, 25), "run high"),
        (d6(40, 5, 5, 5, 5, 40), "**Unusual:** the d6 is uneven"),
    ],
)
def test_verdicts(tally, verdict):
    assert verdict in readable(describe_luck(tally)[0])


def test_a_d20_lists_its_naturals():
    line = describe_luck({(20, 20): 3, (20, 1): 1})[-1]
    assert readable(line) == "d20: 4 rolls, mean 15.25 (fair: 10.5); natural 20 ×3, natural 1 ×1 (fair: 0.2 of each)"


@pytest.mark.parametrize(("statistic", "freedom"), [(3.841, 1), (5.991, 2), (11.070, 5), (30.144, 19), (123.225, 99)])
def test_chi_squared_five_percent_points(statistic, freedom):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(0.05, abs=1e-4)


def test_fair_dice_are_seldom_accused():
    dice = RandomDice(1)
    tallies = (Counter((sides, dice.roll(sides)) for sides in [20, 6] * 100) for _ in range(1000))
    assert sum("Unusual" in readable(describe_luck(tally)[0]) for tally in tallies) <= 20
