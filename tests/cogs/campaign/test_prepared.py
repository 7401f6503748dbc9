"""Prepared encounters."""

import json

import pytest

from tests.table import shown


@pytest.fixture
async def camp(table):
    await table.run(table.gm, "table open")
    await table.run(table.ana, "character create", name="Kit", stats="hp 9, gold 30")
    return table


async def snapshot(table):
    return (await table.export())["table"]["snapshot"]


async def test_it_keeps_aliases_orders_hidden_foes_and_loot_and_rolls_hp_afresh(camp):
    prep = camp.next_door()
    await prep.run(camp.gm, "encounter start")
    camp.dice.load(d8=[1, 2, 7, 8])
    await prep.run(camp.gm, "npc add", name="Vampire", alias="Stranger", stats="hp 2d8")
    await prep.run(camp.gm, "npc add", name="Goblin", hidden=True)
    await prep.run(camp.gm, "orders add", question="defense", answer="Dodge", who="Stranger")
    await prep.run(camp.gm, "loot", edit="gold 5")
    await prep.run(camp.gm, "encounter save", name="Ambush", intro="A door creaks.")
    started = await camp.run(camp.gm, "encounter start", prepared="amb")
    assert not any(word in started.public_text for word in ("Vampire", "Ambush", "In hiding"))
    stranger, saved = await camp.sheet("Stranger"), await camp.export()
    scene = saved["table"]["snapshot"]
    assert (stranger["max_hp"], len(scene["hiding"]), scene["treasure"]["gold"]) == (15, 1, 5)
    assert "no loot" in await camp.refused(camp.ana, "loot", what="everything")
    assert [each["subject"]["key"] for each in saved["table"]["plans"]["orders"]] == [scene["combatants"][1]["id"]]
    await camp.wait(seconds=60)
    assert any("A door creaks." in shown(each) for each in camp.public())


async def test_the_partys_stash_is_not_saved_with_an_encounter(camp):
    await camp.run(camp.ana, "give", what="20 gold", to="loot")
    await camp.run(camp.gm, "encounter start", names="Goblin")
    await camp.run(camp.gm, "loot", edit="gold += 3")
    await camp.run(camp.ana, "give", what="10 gold", to="loot")
    await camp.run(camp.gm, "encounter save", name="Den")
    await camp.run(camp.gm, "encounter end")
    await camp.run(camp.gm, "encounter start", prepared="Den")
    await camp.run(camp.gm, "encounter end")
    assert (await snapshot(camp))["loot"]["gold"] == 36


async def test_a_grid_is_laid_under_the_party(table):
    await table.run(table.gm, "encounter start", system="2d10")
    await table.run(table.gm, "2d10 grid", width=6, height=4)
    await table.run(table.gm, "2d10 terrain", squares="C1-C3", kind="wall")
    await table.run(table.gm, "npc add", name="Ogre", at="E2")
    await table.run(table.gm, "encounter save", name="Hall")
    camp = table.next_door()
    await camp.run(camp.gm, "table open", system="2d10")
    await camp.run(camp.ana, "character create", name="Kit", stats="hp 9")
    await camp.run(camp.gm, "encounter start", prepared="Hall")
    scene = await snapshot(camp)
    assert scene["field"] == (await snapshot(table))["field"]
    assert [each["stance"]["place"] for each in scene["combatants"]] == ["A2", "E2"]


async def test_spots_and_goals_come_back(table):
    await table.run(table.gm, "encounter start", system="24")
    await table.run(table.gm, "24 terrain", spots="high ground")
    await table.run(table.gm, "24 goal", side="party", needed=4)
    await table.run(table.gm, "npc add", name="Poacher", at="high ground")
    await table.run(table.gm, "encounter save", name="Ridge")
    await table.run(table.gm, "encounter end")
    await table.run(table.gm, "encounter start", prepared="Ridge")
    scene = await snapshot(table)
    assert (scene["goals"], scene["combatants"][0]["spot"]) == ({"party": 4}, "high ground")


async def test_another_games_encounter_is_refused_and_unseats_nobody(camp):
    await camp.run(camp.gm, "encounter save", name="Hall", foes="Ogre", system="2d10")
    assert "is for 2d10" in await camp.refused(camp.gm, "encounter start", prepared="Hall")


async def test_it_is_for_its_gms_and_comes_back_as_a_file_when_deleted(camp):
    await camp.next_door().run(camp.gm, "encounter save", name="Crypt", foes="Skeleton x2")
    assert await camp.refusal_code(camp.ana, "encounter list") == "not allowed"
    assert await camp.suggested(camp.ana, "encounter start", "prepared") == []
    await camp.run(camp.gm, "table gm", user=camp.bo)
    assert "Crypt" in (await camp.run(camp.bo, "encounter list")).text
    assert json.loads(await (await camp.run(camp.gm, "privacy export")).file())["prepared_encounters"]
    file = await (await camp.run(camp.gm, "encounter delete", name="Crypt")).file()
    assert camp.query("SELECT name FROM prepared_encounters") == []
    damaged = file.replace(b'"level": 1', b'"level": 99')
    assert "damaged" in await camp.refused(camp.gm, "encounter import", file=("e.json", damaged))
    await camp.run(camp.gm, "encounter import", file=("e.json", file))
    await camp.run(camp.gm, "encounter start", prepared="Crypt")
    assert (await camp.sheet("Skeleton 2"))["hp"] == 7
