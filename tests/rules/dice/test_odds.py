"""The odds against brute force: the real evaluator, run on every sequence of faces."""

import math
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rules.dice import parse_formula
from rules.dice.odds.chances import odds_of
from rules.errors import Refusal


class Odometer:
    """Dice that run through every sequence of faces, one sequence for each roll."""

    def __init__(self):
        self.wheels, self.place = [], 0

    def roll(self, sides):
        if self.place == len(self.wheels):
            if self.chance() < Fraction(1, 10**5):
                raise OverflowError
            self.wheels.append([1, sides])
        self.place += 1
        return self.wheels[self.place - 1][0]

    def chance(self):
        return Fraction(1, math.prod(sides for _, sides in self.wheels))

    def advance(self):
        self.place = 0
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def enumerated(formula):
    """Each total's chance. The longest runs of explosions and rerolls are left out."""
    dice, chances = Odometer(), Counter()
    while True:
        with suppress(OverflowError):
            total = formula.roll(dice).total
            chances[total] += dice.chance()
        if not dice.advance():
            return chances


def odds(text):
    return odds_of(parse_formula(text).expression)


def assert_matches_brute_force(text, found):
    expected = enumerated(parse_formula(text))
    whole = sum(found.weights.values())
    chances = {total: Fraction(weight, whole) for total, weight in found.weights.items()}
    left_out = 1 - sum(expected.values())
    slack = Fraction(1, 10**5) if found.depth else 0
    assert left_out < 0.01
    for total in {*chances, *expected}:
        assert -slack <= chances.get(total, 0) - expected[total] <= left_out + slack


EVERY_OPERATOR = """
    7 2d6+3 d4-d6 d4*d6 (d6-4)/d3 -d4/2 (d3-1)d4 d% 3dF d66 d66kh1 2d6[fire] 0d6
    4d4kh3 3d4kl1 3d4dl1 3d4dh1 4d3dl1dh1 2d4kh5 2d4kh0 d20adv d20+1dis {d4,d6,2d3}kh2 {2d3kh1,d4}kl1
    2d4! d6!5 d6!>=5 d6!9 2d4!! 2d4!kh1 2d4!!kh1 2d4kl1! {d4!,d6!}kh1 {d3,d4}kh1! dF! d4min4! d4!max3 d4!!max6
    2d4ro1 2d4ro<3 2d4rr1 d4!ro1 3d4kh2ro<3 d4min2ro2 2d6min2max5 3d4kh2min3 {d4,d6}rr1 (d3)d4kh2
    3d4>=3 3d4cs<2 3d4t3f1 3d4=2 3d4kh2>=3f1 2d6!>=6>=5 2d4!!>=4>=6
    2d4xo d1xo 2d4xo<3kh2 2d4!!okh1 2d4!p d6!p>=5 2d4!pkh1 2d4!!pkh1 d4min4!p d4!pmin1 2d4!p>=4t3 3d4sd 3d4f1t3
    d6//d3 floor(d6/2+d4/3) ceil(-d6/d4) round((d6-4)[x]/2) ceil(d6//2/2) ceil(floor(d6/2)/2) ceil(d4/2)d3
    {d20,10}kh {2d4,5}kl {d4+1,d4+1,3}dl1 {d4,2,3} {d4+1,d6,3}>=3f1 {d4+1,d6,3}kh2>=4 {{d6,2}kh,5}kl {d4!,3}kh
"""


@pytest.mark.parametrize("text", EVERY_OPERATOR.split())
def test_every_operator(text):
    found = odds(text)
    assert found.samples is None
    assert_matches_brute_force(text, found)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(
    st.sampled_from(["2d4", "3d3", "2dF", "{d3,d4}", "{2d2kh1,d3ro1}", "(d2)d3"]),
    st.lists(st.sampled_from(["kh2", "kl1", "dl1", "dh1", "ro1", "ro>1", "min2", "max2"]), max_size=3),
    st.sampled_from(["", "cs>=2", "cs>2f1", "*2-d2"]),
)
def test_modifiers_in_any_order(dice, modifiers, ending):
    text = dice + "".join(modifiers) + ending
    if sum(modifier.startswith("ro") for modifier in modifiers) > 2:
        reject()
    assert_matches_brute_force(text, odds(text))


def test_summary_figures():
    found = odds("4d6kh3")
    assert (found.lowest, found.highest, found.mean, found.depth) == (3, 18, 15869 / 1296, None)


@pytest.mark.parametrize(("comparison", "ways"), [(">", 6), (">=", 10), ("=", 4), ("<", 14), ("<=", 18)])
def test_chance_against_other_dice(comparison, ways):
    assert odds("d4").chance(comparison, odds("d6")) == Fraction(ways, 24)


@pytest.mark.parametrize(
    ("text", "mean"), [("100d100", 5050), ("1000d6", 3500), ("2d1000kh1", 667.2), ("{d1000,500}kh", 625.25)]
)
def test_costly_dice_are_sampled(text, mean):
    found = odds(text)
    assert found.mean == pytest.approx(mean, abs=4 * found.deviation / math.sqrt(found.samples))


def test_fractions_use_up_the_budget_sooner():
    assert odds("d400/d400").samples is None
    assert odds("floor(d400/d400)").samples


@pytest.mark.parametrize("text", ["d6/(d2-1)", "ceil(d6/(d2-1))", "(d4-2)d6", "1000d6" + "min1" * 200])
def test_refusals(text):
    with pytest.raises(Refusal):
        odds(text)
