"""Undo where characters come and go, and what a change of game or an import keeps."""

import json

import pytest

from bot.table.games import GAMES
from rules.chance import RandomDice
from tests.table import shown


@pytest.fixture
def dice():
    return RandomDice(3)


@pytest.fixture
async def camp(table):
    await table.run(table.gm, "encounter start")
    await table.run(table.ana, "character create", name="Kit", stats="hp 9, gold 20")
    return table


@pytest.fixture
async def town(camp):
    town = camp.next_door()
    await town.run(camp.gm, "encounter start")
    await town.run(camp.bo, "character create", name="Wren", stats="hp 9")
    return town


async def gold(table, name):
    return (await table.sheet(name))["gold"]


async def test_undo_past_a_join_takes_back_all_that_it_says(camp):
    await camp.run(camp.gm, "gm award", target="Kit", gold=100)
    await camp.run(camp.gm, "gm damage", target="Kit", amount="50")
    assert "No longer seated: **Kit**" in (await camp.run(camp.gm, "gm undo", steps=3)).text
    await camp.run(camp.ana, "join")
    assert ((await camp.sheet("Kit"))["status"], await gold(camp, "Kit")) == ("active", 20)


async def test_redo_brings_a_join_and_its_award_back(camp):
    await camp.run(camp.gm, "gm award", target="Kit", gold=100)
    await camp.run(camp.gm, "gm undo", steps=2)
    await camp.run(camp.gm, "gm redo")
    await camp.run(camp.gm, "gm redo")
    assert await gold(camp, "Kit") == 120
    assert f"<#{camp.channel.id}>" in (await camp.run(camp.ana, "character list")).text


async def test_undo_stops_where_it_would_strike_out_what_an_absent_character_keeps(camp, town):
    await camp.run(camp.gm, "gm award", target="Kit", gold=100)
    await town.run(camp.ana, "join")
    assert "would keep it" in await camp.refused(camp.gm, "gm undo", steps=2)
    assert await gold(town, "Kit") == 120


@pytest.mark.parametrize("fighting", [False, True])
async def test_gold_given_away_between_a_leave_and_a_return_is_not_doubled(camp, town, fighting):
    await camp.run(camp.gm, "npc add", name="Ogre")
    if fighting:
        await camp.run(camp.gm, "gm turn", target="Ogre")
    await camp.run(camp.ana, "leave")
    await town.run(camp.ana, "join")
    await town.run(camp.ana, "give", what="20 gold", to="Wren")
    await camp.run(camp.ana, "join")
    told = (await camp.run(camp.gm, "gm undo", steps=2)).text
    assert "undoes 1 change" in told and "leaves out **Kit**" in told
    await camp.run(camp.ana, "join")
    assert (await gold(camp, "Kit"), await gold(town, "Wren")) == (0, 20)


async def test_undo_makes_a_hireling_an_npc_again_and_redo_hands_it_back(camp):
    await camp.run(camp.gm, "npc add", name="Mule", side="party")
    await camp.run(camp.gm, "character give", who="Mule", user=camp.cy)
    await camp.run(camp.gm, "gm undo")
    assert "no character" in (await camp.run(camp.cy, "character list")).text
    await camp.run(camp.gm, "gm redo")
    assert "Mule" in (await camp.run(camp.cy, "character list")).text


async def test_a_hireling_who_was_handed_on_is_not_doubled(camp, town):
    await camp.run(camp.gm, "npc add", name="Mule", side="party", stats="gold 5")
    await camp.run(camp.gm, "character give", who="Mule", user=camp.cy)
    await town.run(camp.cy, "join")
    assert "handed to a player" in await camp.refused(camp.gm, "gm undo", steps=2)


async def test_a_change_made_from_another_channel_is_undone_there_too(camp):
    lobby = camp.next_door()
    await lobby.run(camp.ana, "counter", name="gold", change="-5")
    await camp.run(camp.gm, "gm undo")
    assert "undoes 1 change" in shown(lobby.public()[-1]) and "20 → 15" in shown(lobby.public()[-1])
    assert await gold(camp, "Kit") == 20


@pytest.mark.parametrize("system", [each for each in GAMES if each != "corpses"])
async def test_a_change_of_game_keeps_the_loot(camp, system):
    pile = "gold 500, item Crown, item Torch x3 flammable, weapon Glaive d10 slashing, counter arrows 7"
    await camp.run(camp.gm, "loot", edit=pile)
    await camp.run(camp.gm, "encounter end")
    await camp.run(camp.gm, "encounter start", system=system)
    listed = (await camp.run(camp.gm, "loot")).text
    assert all(each in listed for each in ("500 gold", "**Crown**", "**Torch** ×3", "**Glaive**", "7 arrows"))


async def test_a_character_for_another_game_does_not_sweep_the_loot_away(table):
    await table.run(table.gm, "encounter start")
    await table.run(table.gm, "loot", edit="gold 500")
    await table.run(table.gm, "encounter end")
    await table.run(table.gm, "character create", name="Ira", stats="melee 2", system="24")
    assert "500 gold" in (await table.run(table.gm, "loot")).text


async def test_an_import_keeps_loot_hidden_foes_and_the_pace(camp, town):
    file = "table.json", json.dumps(await camp.export()).encode()
    await town.run(camp.gm, "table set", setting="pace", value="play-by-post")
    await town.run(camp.gm, "loot", edit="gold 5")
    assert "loot here would be lost" in await town.refused(camp.gm, "gm import", file=file)
    await town.run(camp.gm, "loot", edit="no gold")
    await town.run(camp.gm, "npc add", name="Lurker", hidden=True)
    assert "**Lurker** would be lost" in await town.refused(camp.gm, "gm import", file=file)
    await town.run(camp.gm, "npc remove", target="Lurker")
    await town.run(camp.gm, "gm import", file=file)
    assert (await town.export())["table"]["settings"]["pace"] == "play-by-post"


async def test_undoing_a_gms_hand_over_takes_back_the_copy_too(camp):
    await camp.run(camp.gm, "gm award", target="Kit", gold=100)
    await camp.run(camp.gm, "character give", who="Kit", user=camp.bo)
    await camp.run(camp.gm, "gm undo", steps=2)
    assert camp.query("SELECT user_id FROM characters") == [(camp.ana.id,)]
    assert await gold(camp, "Kit") == 20
    await camp.run(camp.gm, "gm redo")
    await camp.run(camp.gm, "gm redo")
    assert camp.query("SELECT user_id FROM characters ORDER BY id") == [(camp.bo.id,), (camp.ana.id,)]


async def test_undo_stops_at_a_hand_over_whose_copy_is_in_play(camp, town):
    await camp.run(camp.gm, "character give", who="Kit", user=camp.cy)
    await town.run(camp.ana, "join")
    assert "copy of **Kit**" in await camp.refused(camp.gm, "gm undo")
