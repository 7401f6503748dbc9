import re

import pytest

from bot.table.games import GAMES


@pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
async def test_the_first_page_and_the_list_name_only_what_the_game_takes(table, system):
    await table.run(table.gm, "encounter start", system=system.KEY)
    lacking = {"move", "cast", "act", "use", "wound"} - set(system.commands)
    for topic in ("first steps", "commands"):
        named = set(re.findall(r"[`<]/([\w ]+)", (await table.run(table.ana, "help", topic=topic)).content))
        assert "status" in named and not named & lacking


@pytest.mark.parametrize(
    ("system", "topic", "page"),
    [
        ("24", "harm", "Intents"),
        ("24", "hazard", "Hazard"),
        ("2d10", "opportunity attack", "Opportunity attacks"),
        ("corpses", "attack", "Attacks"),
        ("corpses", "/attack", "/attack"),
        ("corpses", "parry", "Defense"),
        ("corpses", "gm undo", "/gm undo"),
        ("corpses", "hidden", "Hidden foes"),
        ("2d10", "hidden foes", "Hidden foes"),
        ("24", "thread", "Other channels"),
        ("open", "xp", "Awards"),
        ("corpses", "alias", "Hidden foes"),
        ("24", "close", "Moves"),
        ("corpses", "heal", "Healing"),
        ("corpses", "poisoned", "Giving a condition"),
        ("corpses", "loot", "Loot"),
        ("corpses", "critical", "Attacks"),
        ("corpses", "death", "Wounds"),
        ("corpses", "how to parry", "Defense"),
        ("24", "stamina", "Collapse"),
        ("24", "footing", "Collapse"),
    ],
)
async def test_a_topic_opens_the_page_about_it(table, system, topic, page):
    reply = await table.run(table.ana, "help", topic=topic, system=system)
    assert reply.content.splitlines()[0].removeprefix("## ") == page


async def test_any_games_rules_can_be_read_with_no_table(table):
    assert "d4, d6" in (await table.run(table.ana, "help", topic="leverage")).text
    await table.click(table.ana, "2d10")
    assert "Near Miss" in (await table.click(table.ana, "Degrees")).text
    assert "no topic" in (await table.run(table.ana, "help", topic="zzyzx")).text
