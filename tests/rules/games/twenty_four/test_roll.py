from fractions import Fraction
from itertools import product

import pytest

from rules.games.twenty_four.model.events import Checked
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.roll import roll
from rules.games.twenty_four.words.wording import word
from tests.dice import ScriptedDice
from tests.text import readable

PAGE = [(12, 12), (10, 12), (10, 10), (8, 10), (8, 8), (6, 8), (6, 6)]
RULES = HouseRules()


class InOrder:
    def __init__(self, *faces):
        self.faces, self.sizes = list(faces), []

    def roll(self, sides):
        self.sizes.append(sides)
        return self.faces.pop(0)


def every_roll(rank):
    faces = product(*(range(1, sides + 1) for sides in PAGE[rank]))
    return [roll(InOrder(*pair), RULES, rank=rank, dc=13) for pair in faces]


@pytest.mark.parametrize(("rank", "percent"), list(enumerate([54.2, 62.5, 72.0, 81.2, 90.6, 97.9, 100])))
def test_known_values(rank, percent):
    rolls = every_roll(rank)
    assert Fraction(sum(each.total for each in rolls), len(rolls)) == 13 + rank
    assert max(each.total for each in rolls) == 24
    assert round(100 * sum(each.outcome != "Miss" for each in rolls) / len(rolls), 1) == percent


@pytest.mark.parametrize("rank", range(7))
def test_a_rank_throws_its_dice_in_the_order_of_the_page_and_then_leverage(rank):
    dice = InOrder(1, 1, 1)
    assert roll(dice, RULES, rank=rank, dc=13, leverage=1).total == 2 + 2 * rank
    assert dice.sizes == [*PAGE[rank], 4]


@pytest.mark.parametrize(
    ("leverage", "die"), [(-1, []), (0, []), (1, [4]), (2, [6]), (3, [8]), (4, [10]), (5, [12]), (9, [12])]
)
def test_leverage_adds_one_die(leverage, die):
    dice = InOrder(1, 1, 1)
    roll(dice, RULES, rank=6, dc=13, leverage=leverage)
    assert dice.sizes[2:] == die


def test_the_two_highest_dice_are_kept():
    rolled = roll(ScriptedDice(d8=3, d10=9, d6=5), RULES, rank=3, dc=13, leverage=2)
    assert readable(word([Checked(None, "", rolled)])) == (
        "🎲 **20** = ~~d8 (3)~~ + d10 (9) + d6 (5) + 6\n-# Leverage 2 (a d6)\n✅ **Success** against DC 13"
    )


@pytest.mark.parametrize(("pressure", "cap", "dc"), [(0, 3, 13), (2, 3, 15), (5, 3, 16), (5, 4, 17), (-2, 3, 13)])
def test_pressure_adds_to_the_dc_up_to_the_cap(pressure, cap, dc):
    assert roll(InOrder(1, 1), HouseRules(pressure_cap=cap), rank=0, dc=13, pressure=pressure).dc == dc


@pytest.mark.parametrize(
    ("faces", "dc", "any_die", "kept_dice"),
    [
        ((4, 4, 1), 13, "Miss", "Miss"),
        ((5, 4, 1), 13, "Success", "Success"),
        ((10, 10, 4), 25, "Miss", "Miss"),
        ((10, 1, 1), 13, "Partial Critical", "Partial Critical"),
        ((9, 8, 4), 13, "Partial Critical", "Success"),
        ((9, 4, 4), 13, "Partial Critical", "Partial Critical"),
        ((10, 2, 4), 13, "Legendary", "Legendary"),
        ((10, 8, 4), 13, "Legendary", "Partial Critical"),
    ],
)
def test_outcomes(faces, dc, any_die, kept_dice):
    for max_dice, outcome in (("any", any_die), ("kept", kept_dice)):
        assert roll(InOrder(*faces), HouseRules(max_dice=max_dice), rank=2, dc=dc, leverage=1).outcome == outcome


def test_24_is_legendary_with_no_maximum_die():
    assert roll(InOrder(5, 1, 7), RULES, rank=6, dc=13, leverage=5).outcome == "Legendary"
    assert roll(InOrder(4, 1, 7), RULES, rank=6, dc=13, leverage=5).outcome == "Success"
