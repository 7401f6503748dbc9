import pytest

from rules.campaign.random_tables import read_rows, roll
from rules.errors import Refusal
from rules.text import resolve
from tests.dice import ScriptedDice


def rolled(rows, others=None, **faces):
    dice = ScriptedDice(**faces)
    row, _ = roll("Main", {"Main": rows, **(others or {})}, dice)
    dice.assert_spent()
    return resolve(row, secrets=False)


def why(call, *arguments, **options):
    with pytest.raises(Refusal) as refusal:
        call(*arguments, **options)
    return resolve(str(refusal.value), secrets=False)


@pytest.mark.parametrize(
    ("rows", "faces", "row"),
    [
        ("1-2 rats; 3 [[d4]] goblins; 4-6 water", {"d6": 3, "d4": 2}, "**2** goblins"),
        ("4–6: water\r\n\n1 - 2 | rats;\n3) bats;", {"d6": 2}, "rats"),
        ("1. rats\n2\tbats\n3 - 2d6 gold", {"d3": 3, "d6": [1, 4]}, "2d6 (5) gold"),
        (
            "Who: 1d4+1 wolves · Gold: d6 x 10 · Harm: takes d8",
            {"d4": 2, "d6": 3},
            "Who: 1d4+1 (3) wolves · Gold: d6 x 10 (30) · Harm: takes d8",
        ),
        ("d0 rats", {}, "d0 rats"),
        ("d6\n1-6 calm\n7+ storm", {"d6": 6}, "calm"),
        ("d6\nrats\nbats", {"d3": 3}, "bats"),
        ("1, 2 rats; 3,4,5 bats; 6 cats", {"d6": 4}, "bats"),
        ("1,000 gold; 5, 10 or 20 rats", {"d2": 1}, "1,000 gold"),
        ("| d4 | what |\r\n|:--|---|\r\n| 1-3 | rats |\r\n| 4 | bats |", {"d4": 4}, "bats"),
        ("||a spoiler||; rats", {"d2": 1}, "||a spoiler||"),
        ("01-95 dust; 96-00 gem", {"d100": 100}, "gem"),
        ("1-9 dust; 0 gem", {"d10": 10}, "gem"),
        ("00-49 dust; 50-99 gem", {"d100": 50}, "dust"),
        ("2-6 low; 7 middle; 8-12 high", {"d6": [3, 4]}, "middle"),
        ("11-36 low; 41-66 high", {"d6": [4, 1]}, "high"),
        ("1-65 low; 66 high", {"d66": 66}, "high"),
        ("rats; 3 goblins; 10-foot pole", {"d3": 2}, "3 goblins"),
        ("- 2 wolves; - 10 gold", {"d2": 2}, "10 gold"),
        (r"a door\; locked", {}, "a door; locked"),
        ("[[d4]][[2d6*10 gold]]", {"d4": 1, "d6": [1, 2]}, "**1** **30** gold"),
    ],
)
def test_the_die_follows_from_the_numbers(rows, faces, row):
    assert rolled(rows, **faces) == row


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (" ; ", "needs rows"),
        ("1-2 a; 5-6 b", "Row 2 (5-6 b): There is a gap before it: no row has 3-4."),
        ("2-3 a; 4-6 b", "Row 1 (2-3 a): There is a gap before it: no row has 1."),
        ("11-26 a; 32-66 b", "no row has 31."),
        ("1-3 a; 3-6 b", "Row 2 (3-6 b): It overlaps row 1: both have 3."),
        ("1 a; b", "Row 2 (b): It has no number"),
        ("6-1 a", "backwards"),
        ("1-5000 a", "up to 1,000"),
        ("1 a; 2", "no text"),
        ("[[d4 a", "still open"),
        ("[[ ]]", "empty"),
        ("a; [[2d]]", "Row 2"),
        ("[[3x d6]]", "one roll"),
        ("a" * 1001, "1,001 characters"),
        ("a;" * 1001, "1,000 rows"),
    ],
)
def test_a_bad_row_is_refused(rows, problem):
    assert problem in why(read_rows, rows)


def test_every_bad_row_is_named_at_once():
    lines = why(read_rows, "1-4 fine; 2 b; 3 c; 5 [[d0]]; 7 e").splitlines()
    assert [line[:5] for line in lines if line.startswith("Row")] == ["Row 2", "Row 3", "Row 4", "Row 5"]


def test_a_row_rolls_other_tables_and_itself():
    others = {"Gem": "jade; opal", "d6 omens": "a crow"}
    assert rolled("[[gem]] and [[table: D6 omens]]", others, d2=2) == "opal and a crow"
    assert rolled("rats; [[Main]], [[Main]]", d2=[2, 1, 1]) == "rats, rats"
    assert "Did you mean Gem?" in why(rolled, "[[Gems]]", others)


def test_a_roll_is_limited_in_depth_tables_and_dice():
    chain = {"B": "[[C]]", "C": "[[D]]", "D": "[[E]]"}
    assert rolled("[[B]]", chain | {"E": "end"}) == "end"
    assert "Main → B → C → D → E → Main" in why(rolled, "[[B]]", chain | {"E": "[[Main]]"})
    assert "20 random tables" in why(rolled, "[[B]]" * 20, {"B": "b"})
    assert "1,000 dice" in why(rolled, "[[B]] [[B]]", {"B": "[[600d6]]"}, d6=[1] * 1200)


@pytest.mark.parametrize(("face", "modifier", "row"), [(6, 1, "storm"), (6, 50, "storm"), (2, -9, "calm")])
def test_a_modifier_stops_at_the_first_and_last_rows(face, modifier, row):
    told, _ = roll("Sky", {"Sky": "d6\n1-6 calm\n7+ storm"}, ScriptedDice(d6=face), modifier)
    assert resolve(told, secrets=False) == row


def test_the_last_row_may_be_open_ended():
    assert [(row.first, row.last) for row in read_rows("1-5 rats; 6+ dragon").rows] == [(1, 5), (6, 6)]
