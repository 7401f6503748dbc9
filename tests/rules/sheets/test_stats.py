from dataclasses import dataclass, field
from typing import NamedTuple

import pytest

from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.two_d10 import TWO_D10
from rules.sheets.gear import take_count, without_dice
from rules.sheets.stats import Entry, Key, entries, flag_key, list_key, number_key, read_number, stats_line, write_stats
from tests.sheets import write
from tests.text import readable


class Tool(NamedTuple):
    name: str


@dataclass
class Sheet:
    gold: int = 10
    gold_dust: int = 0
    cursed: bool = False
    rich: bool = False
    tools: list[Tool] = field(default_factory=list)


KEYS = [
    number_key("gold|gp", "gold"),
    number_key("gold dust", "gold_dust", -5, 5),
    flag_key("cursed", "cursed"),
    list_key("tool|tools", "tools", "tool Saw", lambda entry: Tool(entry.name(entry.value))),
    Key("appraise", "appraise", lambda sheet, entry: setattr(sheet, "rich", sheet.gold > 99), late=True),
]


def written(*lines):
    sheet = Sheet()
    for line in lines:
        write_stats(sheet, line, KEYS)
    return sheet


def entry(value, verb="="):
    return Entry(verb, value, set())


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("a 1, b 2;c  3\r\n d,,", ["a 1", "b 2", "c 3", "d"]),
        ("gold 1,000, a 1,b 2", ["gold 1,000", "a 1", "b 2"]),
        ("weapon Axe {d6,d8}kh1 slashing, a", ["weapon Axe {d6,d8}kh1 slashing", "a"]),
        (" ", []),
    ],
)
def test_entries(line, found):
    assert entries(line) == found


@pytest.mark.parametrize(
    ("line", "gold"),
    [("gold 7", 7), ("GP: 7", 7), ("Gold=+7", 7), ("gold7", 7), ("gold += 7", 17), ("gold −= 7", 3), ("no gold", 0)],
)
def test_setting_and_adjusting(line, gold):
    assert written(line).gold == gold


@pytest.mark.parametrize("line", ["gold dust -2", "gold_dust: −2", "Gold-Dust - 2", "golddust -2.0"])
def test_the_longest_key_wins(line):
    assert written(line) == Sheet(gold_dust=-2)


@pytest.mark.parametrize(
    ("line", "cursed"),
    [("cursed", True), ("cursed: TRUE", True), ("cursed no", False), ("no cursed", False), ("not cursed", False)],
)
def test_flags(line, cursed):
    assert written("" if cursed else "cursed", line).cursed == cursed


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["tool Saw, tool saw"], ["Saw", "saw 2"]),
        (["tool Saw, tool Awl", "tool SAW"], ["SAW", "Awl"]),
        (["tool Saw, tool Awl", "no tool saw"], ["Awl"]),
        (["tool Saw, tool Awl", "no tools"], []),
    ],
)
def test_lists(lines, names):
    assert [tool.name for tool in written(*lines).tools] == names


def test_a_late_key_sees_the_whole_line():
    assert written("appraise, gold 100").rich


def test_the_keys_used_are_returned_by_their_own_names():
    assert write_stats(Sheet(), "gp 1, tools Saw", KEYS) == {"gold", "tool"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("glod 3", "**glod 3**: there is no stat called glod. Did you mean gold?"),
        ("golden 3", "no stat called golden"),
        ("gold", "It needs a number. Example: `gold 2`"),
        ("gold 1.5", "not a whole number"),
        ("gold 10,000", "from 0 to 9,999"),
        ("gold -= 11", "That makes -1"),
        ("no gold 3", "either `no` or a number"),
        ("cursed += 1", "yes or no"),
        ("tool += 1", "out again"),
        ("tool", "can't be empty"),
        pytest.param(", ".join(f"tool T{n}" for n in range(101)), "100 tools at most", id="too many"),
    ],
)
def test_refusals(line, message):
    with pytest.raises(Refusal) as refusal:
        written(line)
    assert message in readable(refusal.value)


@pytest.mark.parametrize(("text", "number"), [("+3", 3), ("– 3", -3), ("1,234", 1234), ("3.0", 3), ("\uff13", 3)])
def test_numbers_as_phones_and_spreadsheets_write_them(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    ("verb", "value", "pool"),
    [
        ("=", "20", (20, 20)),
        ("=", "-1 / 7", (-1, 7)),
        ("=", "0", (0, None)),
        ("=", "3", (3, None)),
        ("+=", "20", (9, None)),
        ("-=", "6", (-2, None)),
    ],
)
def test_pools(verb, value, pool):
    assert entry(value, verb).pool(4, 9, low=-10) == pool


@pytest.mark.parametrize(
    ("value", "rest", "found"),
    [
        ("Old Kit Mends heals 2d4 + 1", "Old Kit", {"mends": "", "heals": "2d4+1"}),
        ("Mends", "Mends", {}),
        ("Make Amends", "Make Amends", {}),
    ],
)
def test_trailing_words_are_peeled_off(value, rest, found):
    assert entry(value).split(flags=["mends"], options=["heals"]) == (rest, found)


@pytest.mark.parametrize(
    ("value", "taken"), [("Rope", ("Rope", 1)), ("Rope ×3 wet", ("Rope wet", 3)), ("Box 2", ("Box 2", 1))]
)
def test_counts(value, taken):
    assert take_count(value) == taken


def test_dice_left_in_a_name_are_refused():
    with pytest.raises(Refusal, match="2d4"):
        without_dice("Potion heal 2d4")


def test_a_sheet_as_a_line():
    assert stats_line({"gold": "3", "cursed": ""}) == "gold 3, cursed"


@pytest.mark.parametrize(
    ("system", "thing", "details"),
    [
        (CORPSES, "item Potion", " heals 2d4"),
        (TWO_D10, "item Potion", " heals 2d4"),
        (TWENTY_FOUR, "tag Veteran", ""),
        (TWENTY_FOUR, "condition open", ""),
    ],
)
def test_a_count_is_adjusted_and_zero_removes_the_thing(system, thing, details):
    sheet = system.Sheet(id=1, name="A")
    blank = sheet.stats()
    write(sheet, f"{thing} x2{details}, {thing} += 3, {thing.lower()}−=1")
    assert sheet.stats() == blank | {thing: f"x4{details}"}
    with pytest.raises(Refusal, match="That makes -1"):
        write(sheet, f"{thing} -= 5")
    write(sheet, f"{thing} -= 4")
    assert sheet.stats() == blank


@pytest.mark.parametrize(
    ("system", "line"),
    [
        (CORPSES, "item Potion -= 1"),
        (CORPSES, "spell Light, spell Light += 1"),
        (CORPSES, "condition prone += 1"),
        (TWO_D10, "weapon Maul += 1"),
        (TWO_D10, "tag undead += 1"),
        (TWO_D10, "condition dazed -= 1"),
        (TWO_D10, "armor Mail += 1 light base 12"),
        (TWENTY_FOUR, "weapon Maul, weapon Maul -= 1"),
        (TWENTY_FOUR, "condition prone += 1"),
    ],
)
def test_an_adjustment_never_becomes_a_name(system, line):
    with pytest.raises(Refusal, match=r"no count to adjust|There is no \w+ called"):
        write(system.Sheet(id=1, name="A"), line)
