import json

import pytest

HALVES = "1 cap 3 hood\n2 helm 4 veil"


@pytest.fixture
async def opened(table):
    await table.run(table.gm, "encounter start", system="open")
    return table


async def names(table):
    return [each["name"] for each in (await table.export())["combatants"]]


async def test_a_table_with_two_readings_is_saved_by_a_button_that_outlives_a_restart(opened):
    form = await opened.run(opened.gm, "random save", name="Hats")
    asked = await opened.submit(opened.gm, form, name="Hats", rows=HALVES)
    assert asked.private and "2 rows on d2" in asked.text and "4 rows on d4" in asked.text
    assert not opened.query("SELECT * FROM random_tables")
    exported = json.loads(await (await opened.run(opened.gm, "privacy export")).file())
    assert exported["drafts"][0]["options"] == {"name": "Hats"}
    await opened.restart()
    saved = await opened.click(opened.gm, "Several rows to a line")
    assert saved.private and "4 rows on d4" in saved.text and "Last: 4: veil" in saved.text
    assert "already answered" in (await opened.click(opened.gm, "As numbered")).text
    assert opened.query("SELECT text FROM random_tables") == [("1 cap\n2 helm\n3 hood\n4 veil",)]


async def test_a_long_table_comes_in_a_file_and_goes_back_in_one(opened):
    rows = "".join(f"{number},Thing {number} {'x' * 80}\r\n" for number in range(1, 101))
    saved = await opened.run(opened.gm, "random save", name="Big", file=("big.csv", f"d100,Found\r\n{rows}".encode()))
    assert "100 rows on d100" in saved.text
    opened.dice.load(d100=40)
    assert "Thing 42 " in (await opened.run(opened.gm, "random roll", name="Big", modifier=2)).public_text
    before = opened.query("SELECT text FROM random_tables")
    back = await (await opened.run(opened.gm, "random delete", name="Big")).file()
    await opened.run(opened.gm, "random save", name="Big", file=("rows.txt", back))
    assert opened.query("SELECT text FROM random_tables") == before


async def test_a_question_about_a_list_holds_back_a_channels_first_encounter(table):
    asked = await table.run(table.gm, "encounter start", system="open", order="chits", names="3 Wren, 2 Boar")
    assert asked.private and asked.labels == ["How many", "Initiatives"]
    await table.click(table.gm, "How many")
    assert await names(table) == ["Wren 1", "Wren 2", "Wren 3", "Boar 1", "Boar 2"]


async def test_a_party_members_name_means_that_character(opened):
    await opened.run(opened.ana, "character create", name="Ysolde Ash", stats="hp 9, initiative +3")
    await opened.run(opened.gm, "npc add", name="Ysolde 4, Boar 15, Boar 9")
    await opened.run(opened.gm, "npc add", name="Boar 3, Ysolde 12, Boar 18")
    assert await names(opened) == ["Ysolde Ash", "Boar", "Boar 2"]
    await opened.run(opened.gm, "next")
    assert (await opened.export())["turn"] == "Boar 2"
    await opened.run(opened.gm, "npc add", name="Boar (hp 3)", hidden=True)
    assert await names(opened) == ["Ysolde Ash", "Boar", "Boar 2"]


async def test_a_game_with_rules_takes_a_list_of_templates(table):
    await table.run(table.gm, "encounter start")
    reply = await table.run(table.gm, "npc add", name="2 bandits and Skeleton: 12")
    assert await names(table) == ["Bandit 1", "Bandit 2", "Skeleton"] and "initiatives are left out" in reply.text
    assert "Hatchet" in json.dumps(await table.sheet("Bandit 2"))


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_button_writes_stats_over_the_template_of_that_name(table, hidden):
    await table.run(table.gm, "encounter start")
    await table.run(table.gm, "npc add", name="Bandit", stats="hp 31", count=2, hidden=hidden)
    assert "31" not in (await table.click(table.gm, "Start from Bandit")).public_text
    if hidden:
        await table.run(table.gm, "gm reveal", target="foes")
    sheet = await table.sheet("Bandit 2")
    assert sheet["hp"] == 31 and "Hatchet" in json.dumps(sheet) and len(await names(table)) == 2
