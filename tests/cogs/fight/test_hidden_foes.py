import json

import pytest

from bot.table.games import GAMES
from rules.chance import RandomDice
from tests.table import shown

pytestmark = pytest.mark.parametrize("system", GAMES)


@pytest.fixture
def dice():
    return RandomDice(3)


@pytest.fixture
async def ambush(table, system):
    """It is Kit's turn, and a Lurker is hiding."""
    await table.run(table.gm, "encounter start", system=system)
    await table.run(table.gm, "table set", setting="reveal_foes", value="yes")
    await table.run(table.ana, "character create", name="Kit", stats="gold 1")
    await table.run(table.gm, "npc add", name="Orc", stats="gold 1")
    await table.run(table.gm, "gm turn", target="Kit")
    await table.wait(seconds=30)
    assert (await table.run(table.gm, "npc add", name="Lurker", stats="gold 7", hidden=True)).private
    return table


def public(table):
    return [(shown(each), each.components) for each in table.public()]


async def test_staging_editing_undoing_and_removing_it_change_nothing_that_players_see(ambush):
    before = str(public(ambush))
    for command, options in [
        ("gm set", {"target": "Lurker", "stats": "gold 8"}),
        ("gm undo", {"steps": 2}),
        ("gm redo", {}),
        ("character show", {"who": "Lurker"}),
        ("npc remove", {"target": "Lurker"}),
        ("gm undo", {}),
    ]:
        reply = await ambush.run(ambush.gm, command, **options)
        assert reply.private and "Lurker" in reply.text and "🚫" not in reply.text
    await ambush.wait(seconds=30)
    assert str(public(ambush)) == before
    assert b"Lurker" in await (await ambush.run(ambush.gm, "encounter log")).file()


async def test_players_find_no_trace_of_it(ambush):
    await ambush.run(ambush.gm, "gm condition", target="Orc", name="dead")
    seen = [
        (await ambush.run(ambush.gm, "gm undo", steps=2)).public_text,
        (await ambush.run(ambush.gm, "gm redo")).private,
        (await ambush.run(ambush.ana, "status")).text,
        (await ambush.run(ambush.ana, "character show", who="Lurk")).text,
        await (await ambush.run(ambush.ana, "encounter log")).file(),
        await ambush.suggested(ambush.ana, "gm reveal", "target"),
        await ambush.suggested(ambush.ana, "give", "to"),
    ]
    assert "undoes 1 change" in seen[0] and "Lurker" not in str(seen)
    assert "🚫" not in (await ambush.run(ambush.bo, "character create", name="Lurker", stats="gold 1")).text


async def test_it_can_strike_at_once_and_gives_the_turn_back(ambush):
    await ambush.run(ambush.gm, "gm reveal", target="Lurk", turn=True)
    assert (await ambush.export())["turn"] == "Lurker"
    await ambush.run(ambush.gm, "next")
    assert (await ambush.export())["turn"] == "Kit"
    assert "spent" not in (await ambush.run(ambush.ana, "status")).text


async def test_only_the_gm_is_told_that_the_fight_is_not_decided(ambush, system):
    reply = await ambush.run(ambush.gm, "gm condition", target="Orc", name="down" if system == "24" else "dead")
    assert "not decided" in reply.text and "Lurker" not in reply.public_text
    assert "The fight is decided" not in (await ambush.run(ambush.gm, "status")).text
    assert "The fight is decided" in (await ambush.run(ambush.ana, "status")).text
    assert "Lurker" in (await ambush.click(ambush.gm, "End the fight")).text
    assert "Lurker" not in (await ambush.run(ambush.gm, "encounter end")).public_text


async def test_reinforcements_take_their_numbers_as_they_come_and_travel_in_an_export(ambush):
    await ambush.run(ambush.gm, "npc add", name="Orc", stats="gold 1", count=2, hidden=True)
    await ambush.run(ambush.gm, "npc add", name="Orc", stats="gold 1")
    there = ambush.next_door()
    await there.run(ambush.gm, "gm import", file=("table.json", json.dumps(await ambush.export()).encode()))
    await there.run(ambush.gm, "gm reveal", target="Orc")
    assert sorted(each["name"] for each in (await there.export())["combatants"]) == [
        "Kit",
        "Orc",
        "Orc 1",
        "Orc 2",
        "Orc 3",
    ]


async def test_an_alias_stands_until_it_is_revealed(ambush):
    await ambush.run(ambush.gm, "npc add", name="Lich", stats="gold 1", alias="Hooded figure")
    first, *_ = (await ambush.run(ambush.gm, "gm condition", target="Lich", name="wet")).bodies
    assert first["flags"] & 64, "the options name it"
    seen = [public(ambush), (await ambush.run(ambush.ana, "character show", who="Hooded")).text]
    assert "Hooded figure" in str(seen) and "Lich" not in str(seen)
    assert "revealed to be **Lich**" in (await ambush.run(ambush.gm, "gm reveal", target="Lich")).public_text


async def test_a_whole_name_beats_the_start_of_one_and_hidden_picks_a_namesake(table, system):
    await table.run(table.gm, "encounter start", system=system)
    for name, hidden in [("Imp Lord", False), ("Imp", True), ("Gnoll", False), ("Gnoll", True)]:
        await table.run(table.gm, "npc add", name=name, stats="gold 1", hidden=hidden)
    assert "hidden Gnoll" in await table.suggested(table.gm, "gm set", "target")
    assert (await table.run(table.gm, "gm set", target="Imp, hidden Gnoll", stats="gold 5")).private
    assert "apart" in await table.refused(table.gm, "gm set", target="Gnoll, Imp", stats="gold 7")
    assert "in hiding" in await table.refused(table.gm, "gm condition", target="Imp", name="wet")
    await table.run(table.gm, "gm reveal", target="foes")
    assert [each["gold"] for each in (await table.export())["combatants"]] == [1, 1, 5, 5]


async def test_orders_never_name_the_template_behind_an_alias(table, system):
    monster = GAMES[system].MONSTERS[0].name
    await table.run(table.gm, "encounter start", system=system)
    await table.run(table.gm, "npc add", name=monster, alias="Big shape")
    for target in (monster, f"template {monster}"):
        assert monster not in (await table.run(table.gm, "gm autopilot", target=target)).public_text


async def test_a_hidden_foe_can_speak_under_another_name(table, system):
    await table.run(table.gm, "encounter start", system=system)
    await table.run(table.gm, "npc add", name="Lurker", stats="gold 1", hidden=True)
    said = await table.run(table.gm, "say", text="Turn back.", who="Lurker", as_="A voice")
    assert "A voice" in said.public_text and "Lurker" not in said.public_text


async def test_the_players_log_has_no_entry_for_a_hidden_step(ambush):
    before = await (await ambush.run(ambush.ana, "encounter log")).file()
    await ambush.wait(hours=25)
    await ambush.run(ambush.gm, "gm set", target="Lurker", stats="gold 8")
    assert await (await ambush.run(ambush.ana, "encounter log")).file() == before


async def test_a_real_name_means_all_who_share_it(ambush):
    await ambush.run(ambush.gm, "npc add", name="Ghoul", stats="gold 1", count=2, alias="Beggar")
    assert "**Beggar 1** or **Beggar 2**" in await ambush.refused(ambush.gm, "gm turn", target="Ghoul")
    told = (await ambush.run(ambush.gm, "gm reveal", target="Ghoul")).public_text
    assert all(f"**Beggar {number}** is revealed to be **Ghoul {number}**" in told for number in (1, 2))


async def test_a_lone_foe_does_not_keep_the_number_of_its_alias(ambush):
    await ambush.run(ambush.gm, "npc add", name="Dracula", stats="gold 1", alias="Orc")
    assert "revealed to be **Dracula**." in (await ambush.run(ambush.gm, "gm reveal", target="Dracula")).public_text


async def test_reveal_takes_a_list_with_a_group_or_a_namesake(ambush):
    await ambush.run(ambush.gm, "npc add", name="Goblin", stats="gold 1", count=2, hidden=True)
    await ambush.run(ambush.gm, "npc add", name="Orc", stats="gold 1", hidden=True)
    told = (await ambush.run(ambush.gm, "gm reveal", target="Goblin, hidden Orc")).public_text
    assert "**Goblin 1**, **Goblin 2** and **Orc 2** appear" in told


async def test_a_hireling_can_be_given_by_a_real_name_that_stays_private(ambush):
    await ambush.run(ambush.gm, "npc add", name="Dracula", stats="gold 1", alias="Count")
    given = await ambush.run(ambush.gm, "character give", who="Dracula", user=ambush.bo)
    assert "**Count** is now played by" in given.public_text and "Dracula" not in given.public_text
    assert given.bodies[0]["flags"] & 64, "the options name it"
