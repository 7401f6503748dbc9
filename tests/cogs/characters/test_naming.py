"""Which character a name means."""

import pytest


@pytest.fixture
async def camp(table):
    await table.run(table.gm, "encounter start")
    await table.run(table.ana, "character create", name="Kit", stats="str +1, gold 20")
    return table


@pytest.fixture
async def town(camp):
    """A second table of the same GM's, with Bo's own Kit."""
    town = camp.next_door()
    await town.run(camp.gm, "encounter start")
    await town.run(camp.bo, "character create", name="Kit", stats="str +5, gold 777")
    return town


async def test_a_cover_rolls_speaks_and_counts_as_their_own_character_even_in_the_others_turn(camp):
    await camp.run(camp.bo, "character create", name="Wren", stats="str +3, gold 9")
    await camp.run(camp.gm, "npc add", name="Ogre")
    await camp.run(camp.ana, "away", cover=camp.bo)
    await camp.run(camp.gm, "gm turn", target="Kit")
    camp.dice.load(d20=[10, 10])
    assert "as Wren · 13" in (await camp.run(camp.bo, "roll", dice="d20+str")).text
    assert "13.5" in (await camp.run(camp.bo, "odds", dice="d20+str")).text
    assert "💬 **Wren**" in (await camp.run(camp.bo, "say", text="Hm.")).text
    assert "**Wren**'s" in (await camp.run(camp.bo, "counter", name="gold", change="-1")).text
    assert "as Kit · 11" in (await camp.run(camp.bo, "roll", dice="d20+str", who="Kit")).text


async def test_a_repeated_roll_keeps_its_character(camp):
    await camp.run(camp.ana, "character create", name="Osric", stats="str +4")
    camp.dice.load(d20=[10, 2, 3])
    await camp.run(camp.ana, "roll", dice="d20+str", who="Kit")
    await camp.run(camp.ana, "say", text="Me now.", who="Osric")
    assert "as Kit · 3" in (await camp.click(camp.ana, "Roll again")).text
    await camp.run(camp.ana, "say", text="Me again.", who="Osric")
    assert "as Kit · 4" in (await camp.run(camp.ana, "roll")).text


async def test_with_no_name_it_is_the_one_last_played(camp):
    await camp.run(camp.ana, "character create", name="Osric", stats="str +4")
    lobby = camp.next_door()
    assert "**Osric**" in (await lobby.run(camp.ana, "say", text="One.")).text
    await camp.run(camp.ana, "give", what="1 gold", to="Osric", who="Kit")
    assert "**Kit**" in (await lobby.run(camp.ana, "say", text="Two.")).text


async def test_a_name_that_fits_two_is_a_question_and_its_answer_works(camp, town):
    lobby = camp.next_door(camp.guild.create_text_channel("lobby"))
    asked = await lobby.refused(camp.gm, "counter", name="gold", change="-15", who="Kit")
    assert f"**Kit (2)** (at <#{town.channel.id}>)" in asked
    await lobby.run(camp.gm, "counter", name="gold", change="-15", who="Kit (2)")
    await camp.run(camp.gm, "counter", name="gold", change="+1", who="Kit")
    assert [(await each.sheet("Kit"))["gold"] for each in (camp, town)] == [21, 762]


async def test_a_second_kit_as_a_gift_leaves_speech_and_rolls_with_the_first(camp, town):
    await town.run(camp.bo, "character give", who="Kit", user=camp.ana)
    lobby = camp.next_door(camp.guild.create_text_channel("lobby"))
    camp.dice.load(d20=[10, 10])
    assert "**11**" in (await lobby.run(camp.ana, "say", text="[[d20+str]]")).text
    assert "**15**" in (await town.run(camp.ana, "say", text="[[d20+str]]", who="Kit")).text
    assert "Kit (1)" in await camp.refused(camp.ana, "character delete", who="Kit")


async def test_deleting_takes_a_whole_name(camp):
    await camp.run(camp.ana, "macro save", name="axe2", dice="d12")
    assert "whole name" in await camp.refused(camp.ana, "macro delete", name="axe")
    assert "whole name" in await camp.refused(camp.ana, "character delete", who="Ki")
    await camp.run(camp.ana, "character create", name="Osric", stats="str +4")
    assert await camp.refusal_code(camp.ana, "character delete") == "ambiguous"


async def test_a_repeated_roll_keeps_its_character_through_a_rename(camp):
    await camp.run(camp.ana, "character create", name="Osric", stats="str +4")
    camp.dice.load(d20=[10, 10, 10])
    await camp.run(camp.ana, "roll", dice="d20+str")
    await camp.run(camp.ana, "character edit", who="Osric", stats="name Oswald")
    await camp.run(camp.ana, "say", who="Kit", text="Hm.")
    assert "as Oswald · 14" in (await camp.run(camp.ana, "roll")).text
    assert "as Oswald · 14" in (await camp.click(camp.ana, "Roll again")).text


async def test_a_name_in_plain_sight_comes_before_the_same_name_behind_an_alias(camp):
    await camp.run(camp.gm, "npc add", name="Kit", alias="Stranger", stats="gold 1")
    await camp.run(camp.gm, "counter", name="gold", change="+5", who="Kit")
    assert [(await camp.sheet(name))["gold"] for name in ("Kit", "Stranger")] == [25, 1]
