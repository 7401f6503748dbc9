import pytest

from rules.dice.rolling.macros import expand, read_name
from rules.errors import Refusal

SAVED = {
    "axe": "d12+4",
    "hit": "d20+str",
    "both": "d20; d8",
    "sneak": "d20 # quietly",
    "lock": "d20 vs 15",
    "round": "(Go) 1d4",
}


async def save(table, name, dice):
    return await table.run(table.ana, "macro save", name=name, dice=dice)


async def test_a_macro_is_saved_replaced_listed_and_deleted_in_private(table):
    assert "no macros yet" in (await table.run(table.ana, "macro list")).text
    await save(table, "Axe", "d12+4")
    assert "It was d12+4" in (await save(table, "AXE", "axe+1")).text
    assert (await table.run(table.ana, "macro list")).text == "Your macros (1 of 500)\n**axe**: d12+4 +1"
    assert await table.suggested(table.ana, "macro delete", "name") == ["axe (d12+4 +1)"]
    assert await table.refusal_code(table.bo, "macro delete", name="axe") == "unknown name"
    assert "whole name" in await table.refused(table.ana, "macro delete", name="ax")
    assert "Deleted **axe**" in (await table.run(table.ana, "macro delete", name="Axe")).text
    assert not table.public()
    await table.refused(table.ana, "roll", dice="axe")


async def test_a_macro_reads_the_sheet_when_it_is_rolled(duel):
    await save(duel, "hit", "d20+str")
    duel.dice.load(d20=10)
    assert "· hit · 14\nd20 (10) + str (2) + 2 = **14**" in (await duel.run(duel.ana, "roll", dice="Hit+2")).text


@pytest.mark.parametrize("name", ["d20", "dF", "d", "d6kh1", "adv", "ｄ６", "2d6", "great axe", "a-b", "`", "a" * 33])  # noqa: RUF001
async def test_a_name_that_is_notation_or_not_one_word_is_refused(table, name):
    assert "macro" in await table.refused(table.ana, "macro save", name=name, dice="d6")


@pytest.mark.parametrize("name", ["s", "sd", "ie", "xo", "round"])
def test_a_word_that_cannot_start_a_roll_can_name_a_macro(name):
    assert read_name(name) == name


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("d1!", "never stop"),
        ("2 bow", "throws no dice"),
        ("d20+strr", "no character's sheet"),
        ("d20 vs bow", "no character's sheet"),
        ("(d4-9)d6", "negative"),
        ("999d2!", "1,000 dice"),
    ],
)
async def test_dice_that_cannot_be_rolled_are_not_saved(table, dice, cause):
    assert cause in await table.refused(table.ana, "macro save", name="axe", dice=dice)
    assert "no macros yet" in (await table.run(table.ana, "macro list")).text


@pytest.mark.parametrize("dice", ["d20+agility+melee", "d6/(d2-1)", "(d4+level-6)d6", "(Axe) d20 adv"])
async def test_dice_that_some_sheet_or_throw_can_finish_are_saved(table, dice):
    assert "Saved" in (await save(table, "axe", dice)).text


async def test_at_the_limit_a_macro_can_be_replaced_but_not_added(table, monkeypatch):
    monkeypatch.setattr("bot.features.dice.macros.MOST_MACROS", 1)
    await save(table, "axe", "d12")
    assert "The limit is 1 macros" in await table.refused(table.ana, "macro save", name="bow", dice="d8")
    assert "Saved" in (await save(table, "axe", "d10")).text


async def test_a_long_list_comes_as_a_file(table):
    for name in ("one", "two", "three"):
        await save(table, name, "d6 # " + "la" * 400)
    listed = await table.run(table.ana, "macro list")
    assert (await listed.file()).decode().count(": d6 # lala") == 3


@pytest.mark.parametrize(
    ("text", "written_out"),
    [
        ("AXE", "d12+4"),
        ("axe-1", "d12+4 -1"),
        ("hit adv vs 15", "d20+str adv vs 15"),
        ("3x axe", "3x d12+4"),
        ("3#axe", "3# d12+4"),
        ("2 axe+1", "2x d12+4 +1"),
        ("2 d6", "2 d6"),
        ("round+1", "(Go) 1d4 +1"),
        ("round(d6/2)", "round(d6/2)"),
        ("hit; axe+d6", "d20+str; d12+4 +d6"),
        ("both", "d20; d8"),
        ("d20 axe", "d20 axe"),
        ("axe swings [[d20]]", "axe swings [[d20]]"),
        ("d20", "d20"),
    ],
)
def test_a_macro_is_written_out_where_it_starts_a_roll(text, written_out):
    assert expand(text, SAVED)[0] == written_out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("axe*2", "no other arithmetic"),
        ("axe//2", "no other arithmetic"),
        ("2 axee", "Did you mean axe"),
        ("axe d6", "no other arithmetic"),
        ("both+2", "nothing can be added"),
        ("3x both", "nothing can be added"),
        ("sneak+2", "nothing can be added"),
        ("lock+2", "nothing can be added"),
        ("axee", "Did you mean axe"),
    ],
)
def test_a_use_that_would_mislead_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        expand(text, SAVED)


@pytest.mark.parametrize("saved", ["+5", "+7 -2", "(Attack) +5"])
async def test_a_bare_modifier_keeps_its_d20_when_dice_are_added(table, saved):
    await save(table, "atk", saved)
    table.dice.load(d20=10, d4=3)
    assert "= **18**" in (await table.run(table.ana, "roll", dice="atk+d4")).text
