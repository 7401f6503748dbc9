import subprocess
import sys

import pytest

from rules.dice import faces, parse_formula, working
from rules.errors import Refusal
from tests.dice import ScriptedDice
from tests.text import readable


@pytest.mark.parametrize(("text", "total"), [("5", 5), ("+5", 5), ("-1", -1)])
def test_a_bare_number_is_that_number(text, total):
    rolled = parse_formula(text).roll(ScriptedDice())
    assert (rolled.total, faces(rolled)) == (total, "")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3x d6",
        "3 2d6",
        "d6; d8",
        "[[d6]]",
        "d6 fire",
        "d6#x",
        "d6+str",
        "d20>=5",
        "adv+5",
        "(Axe) 1d6",
        "d6+1 ! axe",
    ],
)
def test_only_one_amount_is_read(text):
    with pytest.raises(Refusal):
        parse_formula(text)


def test_canonical_text():
    assert str(parse_formula(" 1D8 [cold  iron] + 4d6 d1 ")) == "d8[cold-iron]+4d6dl1"


def test_working_and_faces():
    rolled = parse_formula("2d8+2").roll(ScriptedDice(d8=[3, 5]))
    assert (rolled.total, readable(working(rolled)), readable(faces(rolled))) == (
        10,
        "2d8 (3, 5) + 2",
        "2d8 (3, 5)",
    )


@pytest.mark.parametrize(
    ("text", "number", "expected"),
    [("d8", 2, "d8+2"), ("d8+1", -1, "d8"), ("d8+1", -3, "d8-2"), ("1", -1, "0"), ("d6*2", 1, "d6*2+1")],
)
def test_plus(text, number, expected):
    assert parse_formula(text).plus(number) == parse_formula(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d8+1", "2d8+2"),
        ("d6!-d4[x]", "2d6!-2d4[x]"),
        ("2d6kh1+1", "2d6kh1+2d6kh1+2"),
        ("d6/2", "d6/2+d6/2"),
        ("d6!p", "2d6!p"),
        ("{d6,3}kh", "{d6,3}kh+{d6,3}kh"),
        ("ceil(d6/2)", "ceil(d6/2)+ceil(d6/2)"),
    ],
)
def test_doubled(text, expected):
    assert parse_formula(text).doubled() == parse_formula(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d8+1", "2d6+1"),
        ("d2!", "1"),
        ("4d3kh3", "3"),
        ("d8e8", "d6!"),
        ("d4rr<3", "d2"),
        ("{d2,d6}!", "{d1,d4}"),
        ("{d8+1,3}kh", "{d6+1,3}kh"),
        ("{d2,3}kh", "3"),
        ("ceil(d8/2)", "ceil(d6/2)"),
        ("2d8ie8sd", "2d6!sd"),
        ("d8!p8", "d6!p"),
    ],
)
def test_resized(text, expected):
    assert parse_formula(text).resized(lambda sides: max(sides - 2, 1)) == parse_formula(expected)


def test_mean():
    assert parse_formula("2d6-d4+1").mean == 5.5
    assert parse_formula("4d6kh3").mean == pytest.approx(12.24, abs=0.5)


def test_rolling_does_not_load_icepool():
    program = "import sys, rules.dice; print('icepool' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_an_amount_keeps_an_explosion_that_its_die_has_shrunk_below():
    smaller = parse_formula("d8!>=7").resized(lambda sides: 6)
    assert parse_formula(str(smaller)) == smaller
