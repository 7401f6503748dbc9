"""What all systems share, played through the commands and buttons with seeded dice."""

import random
import re

import pytest

from bot.table.games import GAMES
from rules.chance import RandomDice
from rules.engine.scene import MOST_COMBATANTS
from rules.names import LONGEST_NAME
from tests.table import shown

pytestmark = pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)


@pytest.fixture
def dice():
    return RandomDice(7)


async def without_morale(table, system):
    """So that the foes stay to the end."""
    if system.HAS_RULES:
        await table.run(table.gm, "table set", setting="morale", value="no")


async def set_up(table, system, pace="live"):
    await table.run(table.gm, "encounter start", system=system.KEY, pace=pace)
    await without_morale(table, system)
    await table.click(table.ana, system.HEROES[0].name)
    await table.click(table.bo, system.HEROES[1].name)
    for monster in system.MONSTERS[:3]:
        await table.click(table.gm, monster.name)
    return await table.click(table.gm, "Start the fight")


def assert_fits_discord(table):
    for request in table.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        body = body.get("data") or body
        assert len((body.get("content") or "").encode("utf-16-le")) <= 2 * 2000
        assert len(body.get("choices", [])) <= 25
        assert all(len(choice["name"]) <= 100 for choice in body.get("choices", []))
        rows = [row["components"] for row in body.get("components") or [] if "components" in row]
        ids = [each["custom_id"] for row in rows for each in row]
        assert len(rows) <= 5 and len(ids) == len(set(ids))
        for each in (each for row in rows for each in row):
            values = [option["value"] for option in each.get("options", [])]
            assert len(each.get("label", "")) <= 80 and len(set(values)) == len(values) <= 25


async def press_something(table, reply, chooser):
    """As the GM, press anything that plays on, through any menu or form."""
    aside = ("End the fight", "Map", "Board", "Write it up", "Adjust HP", "Roll")
    labels = [each for each in reply.labels if each not in aside]
    reply = await table.click(table.gm, chooser.choice(labels))
    if reply.result.modal:
        reply = await table.submit(table.gm, reply, words="party")
    return reply


async def test_a_fight_can_be_played_from_the_buttons_alone(table, system):
    reply, chooser = await set_up(table, system), random.Random(1)
    for _ in range(60):
        reply = await press_something(table, reply, chooser)
        assert "🚫" not in reply.text
        if "End the fight" in reply.labels:
            break
    assert (await table.export())["round"] > 1
    assert_fits_discord(table)


async def test_a_fight_lasts_weeks_across_restarts_and_ends(table, system):
    """The players never post, the GM looks in once a day, and in the end autopilot finishes it."""
    await table.run(table.gm, "encounter start", system=system.KEY, pace="play-by-post")
    await table.click(table.ana, system.HEROES[0].name)
    await table.click(table.bo, system.HEROES[1].name)
    await table.run(table.gm, "npc add", name=system.MONSTERS[-1].name, count=2)
    await table.run(table.gm, "gm turn", target=system.HEROES[1].name)
    story = ""
    for day in range(21):
        story += (await table.wait(hours=25)).text
        if day % 3 == 0:
            await table.restart()
        if (await table.run(table.gm, "inbox")).text.startswith("https"):
            question = (await table.export())["question"]
            await (
                table.run(table.gm, "answer", choice=question["options"][0])
                if question
                else table.run(table.gm, "next")
            )
    assert all(part in story for part in ("Half the time", "Time is up", "marked away"))
    assert (await table.export())["round"] > 2
    if system.HAS_RULES:
        await table.run(table.gm, "gm autopilot", target="party")
        reply = await table.run(table.gm, "gm autopilot", target="foes")
    else:
        await table.run(table.gm, "gm damage", target="foes", amount="99")
        reply = await table.run(table.gm, "status")
    while "Continue" in reply.labels:
        reply = await table.click(table.gm, "Continue")
    assert "End the fight" in reply.labels
    assert_fits_discord(table)


async def test_players_never_see_a_foes_numbers(table, system):
    pool = "stamina" if system.KEY == "24" else "hp"
    await table.run(table.gm, "encounter start", system=system.KEY)
    await table.click(table.ana, system.HEROES[0].name)
    seen = [
        await table.run(table.gm, "npc add", name="Giant", template=system.MONSTERS[0].name, stats=f"{pool} 7531"),
        await table.run(table.gm, "gm damage", target="Giant", amount="2"),
        await table.run(table.gm, "gm set", target="Giant", stats=f"{pool} -= 1"),
        await table.run(table.gm, "gm heal", target="Giant", amount="1"),
        await table.run(table.gm, "gm turn", target="Giant"),
        await table.run(table.gm, "gm undo", steps=3),
        await table.run(table.ana, "status"),
        await table.run(table.ana, "character show", who="Giant"),
        await table.wait(seconds=30),
    ]
    log = await (await table.run(table.ana, "encounter log")).file()
    read = [reply.public_text for reply in seen[:6]] + [reply.bodies for reply in seen[6:]]
    text = re.sub(
        r"\d{6,}",
        "",
        f"{read} {log} {shown(table.public()[0])}",
    )
    assert not re.search(r"7,?5[23]\d", text)
    assert re.search(r"7,?529", (await table.run(table.gm, "status")).text)


async def test_the_largest_table_with_the_longest_names_fits_discord(table, system):
    name = ("*_🐉" * LONGEST_NAME)[: LONGEST_NAME - 3]
    await table.run(table.gm, "encounter start", system=system.KEY, name="|" * LONGEST_NAME)
    await without_morale(table, system)
    await table.run(table.ana, "character create", name="~" * LONGEST_NAME, template=system.HEROES[0].name)
    await table.run(table.gm, "npc add", name=name, template=system.MONSTERS[0].name, count=MOST_COMBATANTS - 1)
    assert f"{MOST_COMBATANTS} combatants" in await table.refused(table.gm, "npc add", name="One more")
    assert f"{LONGEST_NAME} characters" in await table.refused(table.gm, "npc add", name="x" * (LONGEST_NAME + 1))
    await table.run(table.gm, "gm condition", target="foes", name="`" * LONGEST_NAME, rounds=9)
    reply, chooser = await table.run(table.gm, "gm turn", target="~"), random.Random(2)
    for _ in range(8):
        reply = await press_something(table, reply, chooser)
    await table.run(table.gm, "gm damage", target="foes", amount="1", say="*" * 1500)
    for command in ("status", "orders list", "inbox", "table show", "encounter log", "gm undo"):
        await table.run(table.gm, command)
    assert len(await table.suggested(table.gm, "gm damage", "target")) == 25
    await table.suggested(table.gm, "gm undo", "steps")
    await table.wait(seconds=30)
    file = await (await table.run(table.gm, "gm export")).file()
    assert not (await table.next_door().run(table.gm, "gm import", file=("table.json", file))).private
    await table.run(table.gm, "encounter end")
    assert_fits_discord(table)


async def test_every_help_page_opens(table, system):
    await table.run(table.gm, "encounter start", system=system.KEY)
    for label in (await table.run(table.ana, "help")).labels:
        assert (await table.click(table.ana, label)).text.startswith(f"## {label}")
    assert_fits_discord(table)
