"""What a stats line does with secrets, pools and dice, in every game."""

import pytest

from bot.table.games import GAMES, game_of
from rules.errors import Refusal
from rules.sheets.stats import stats_line
from rules.text import resolve
from tests.dice import ScriptedDice
from tests.sheets import write


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def kit(request):
    return request.param.Sheet(id=1, name="Kit", player=True)


@pytest.mark.parametrize(
    "line",
    [
        "secret works for the cult; note that he will betray them",
        "secret heir, name is really Aldric",
        "secret bitten, turns in 3 days",
        'secret is called "the Fox", stole 300',
        "secret owes the guild, 500 gold",
        "secret heir, gold 5, item taken from the king",
        "secret spy\nnote for the queen",
        'secret "never closed, note the rest',
        "note home Marsh End, secert is the heir",
    ],
)
def test_doubt_about_where_a_secret_ends_refuses_the_line(kit, line):
    with pytest.raises(Refusal):
        write(kit, line)


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("secret is the heir, gold 5, xp += 2", "is the heir"),
        ('secret "PLUGH", item Rope, gold 5', "PLUGH"),
        ("Secret: “heir; name is Aldric”, gold 5", "heir; name is Aldric"),
        ('gold 5, **Secret:** "called "the Fox" by all, note well"', 'called "the Fox" by all, note well'),
        ('secret "two\nlines, note them"\ngold 5', "two lines, note them"),
        ('item Ring, secret "heals 2d4", gold 5', "heals 2d4"),
    ],
)
def test_a_clear_secret_is_read_and_written_back_whole(kit, line, secret):
    write(kit, line)
    assert (kit.secret, kit.gold, kit.name, kit.notes) == (secret, 5, "Kit", {})
    twin = type(kit)(id=2, name="Twin")
    write(twin, f"{stats_line(kit.as_written())}, item Map")
    assert twin.secret == secret


@pytest.mark.parametrize(("number", "pool"), [(4, "4/15"), (15, "15"), (20, "20")])
def test_one_number_below_the_maximum_sets_the_current_value_alone(kit, number, pool):
    key = next(each.name for each in game_of(kit).STATS.keys if each.pool)
    write(kit, f"{key} 9/15", fresh=True)
    write(kit, f"{key} {number}")
    assert kit.stats()[key] in (pool, f"{pool}/{pool}")


def test_on_a_new_sheet_one_number_sets_the_maximum_too(kit):
    key = next(each.name for each in game_of(kit).STATS.keys if each.pool)
    write(kit, f"{key} 15", fresh=True)
    write(kit, f"{key} 4", fresh=True)
    assert kit.stats()[key] in ("4", "4/4")


@pytest.mark.parametrize("line", ["str 3d6", "str += 2d6", "level 3d10", "dex -= 5d6"])
def test_dice_that_can_pass_a_range_are_refused(line):
    with pytest.raises(Refusal, match="Those dice can make"):
        write(GAMES["corpses"].Sheet(id=1, name="Kit"), line)


def test_a_rolled_number_shows_its_dice_and_an_amount_stops_at_nothing(kit):
    dice, told = ScriptedDice(), []
    dice.load(d6=[2, 3, 6])
    write(kit, "gold 2d6, gold -= d6", dice=dice, tell=told.append)
    assert kit.gold == 0
    assert resolve(told[0], secrets=False) == "🎲 **Kit**'s gold: **5** = 2d6 (2, 3)"


def test_removing_a_thing_takes_its_whole_name(kit):
    write(kit, "item Rope ladder, skill stealth +1")
    for line in ("no item Rope", "no skill ste"):
        with pytest.raises(Refusal, match="whole name"):
            write(kit, line)
