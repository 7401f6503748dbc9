"""Faces of one's own, and successes that count as two."""

from fractions import Fraction

import pytest

from bot.analysis.odds import read_odds
from rules.dice import describe, parse, parse_formula, roll
from rules.dice.odds.chances import odds_of
from rules.errors import Refusal
from tests.dice import ScriptedDice
from tests.text import readable


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d10t7ds10", {"d10": [6, 7, 10, 9]}, 4),
        ("4d10 >=7 ds9 f1", {"d10": [1, 7, 10, 9]}, 4),
        ("3d10t7ds=9", {"d10": [7, 9, 10]}, 4),
        ("3d6cs<=4ds1", {"d6": [1, 4, 5]}, 3),
        ("1d10>=7ds10", {"d10": [10]}, 2),
        ("2d10t7ds5", {"d10": [5, 7]}, 2),
        ("3d{1,1,2,2,3,4}", {"d6": [2, 5, 6]}, 8),
        ("2d{-1, 0, +2}kh1+1", {"d3": [1, 3]}, 3),
        ("d{0,5}!", {"d2": [2, 2, 1]}, 10),
        ("3d{7}", {}, 21),
    ],
)
def test_totals(text, faces, total):
    outcome = roll(parse(text), ScriptedDice(**faces))
    assert outcome.totals == [total]
    assert f"**{total}**" in readable(describe(outcome, 2000))
    assert parse_formula(str(parse_formula(text))) == parse_formula(text)


def test_odds_are_exact():
    own, doubled = (odds_of(parse_formula(text).expression) for text in ("2d{1,1,4}", "2d10t7ds10"))
    assert own.weights == {2: 4, 5: 4, 8: 1}
    assert Fraction(doubled.weights[4], sum(doubled.weights.values())) == Fraction(1, 100)
    assert (doubled.mean, doubled.samples, parse_formula("2d{1,1,4}").mean) == (1, None, 4)


@pytest.mark.parametrize("text", ["d{}", "d{1,}", "d{a,b}", "d{1,2", "d{1.5,2}", "d{2,2}!", "8d10ds10", "d20+axe"])
def test_refused(text):
    with pytest.raises(Refusal):
        parse(text)


@pytest.mark.parametrize(
    ("against", "target"), [("dc 15", ">=15"), ("<=10", "<=10"), ("vs d6", ">=d6"), ("<-1", "<-1")]
)
def test_odds_against_a_target(against, target):
    assert "{}{}".format(*read_odds("3d6", against, None)[1]) == target
