"""The GM's conditions and turns, in every system."""

import pytest

from bot.table.games import GAMES
from rules.chance import RandomDice

pytestmark = pytest.mark.parametrize("system", GAMES)


@pytest.fixture
def dice():
    return RandomDice(3)


@pytest.fixture
async def fight(table, system):
    """It is Kit's turn."""
    await table.run(table.gm, "encounter start", system=system)
    await table.run(table.ana, "character create", name="Kit", stats="side party")
    await table.run(table.gm, "npc add", name="Orc", stats="side foes")
    await table.run(table.gm, "gm turn", target="Kit")
    return table


async def conditions(table, name="Orc"):
    return (await table.sheet(name))["conditions"]


@pytest.mark.parametrize("bearer", ["Kit", "Orc"])
async def test_a_condition_ends_with_its_bearers_own_turns(fight, bearer):
    assert "for 2 turns" in (await fight.run(fight.gm, "gm condition", target=bearer, name="hexed", turns=2)).text
    theirs = 0
    while theirs < 2:
        await fight.run(fight.gm, "next")
        assert await conditions(fight, bearer) == ["hexed"]
        theirs += (await fight.export())["turn"] == bearer
    await fight.run(fight.gm, "next")
    assert await conditions(fight, bearer) == []


async def test_turns_pass_as_rounds_for_someone_who_is_down(fight, system):
    await fight.run(fight.gm, "gm condition", target="Orc", name="hexed", turns=1)
    await fight.run(fight.gm, "gm condition", target="Orc", name="paralyzed" if system == "corpses" else "down")
    while (await fight.export())["round"] < 3:
        assert "hexed" in await conditions(fight)
        await fight.run(fight.gm, "next")
    assert "hexed" not in await conditions(fight)


async def test_a_condition_by_turns_ends_with_the_encounter(fight):
    assert "not both" in await fight.refused(fight.gm, "gm condition", target="Kit", name="hexed", turns=1, rounds=1)
    await fight.run(fight.gm, "gm condition", target="Kit", name="hexed", turns=9)
    await fight.run(fight.gm, "encounter end")
    assert await conditions(fight, "Kit") == []


async def test_a_comma_stays_in_free_text_and_survives_the_form(fight):
    await fight.run(fight.gm, "gm condition", target="Orc", name="cursed, until dawn; hexed")
    assert await conditions(fight) == ["cursed, until dawn", "hexed"]
    form = await fight.run(fight.gm, "character edit", who="Orc")
    text = form.result.modal["components"][0]["component"]["value"]
    await fight.submit(fight.gm, form, stats=text + "\ncondition wet")
    await fight.run(fight.gm, "gm condition", target="Orc", name="hexed, wet", remove=True)
    assert await conditions(fight) == ["cursed, until dawn"]


async def test_nobody_is_named_for_a_side(fight):
    assert "whole side" in await fight.refused(fight.bo, "character create", name="Party", stats="side party")
    assert "whole side" in await fight.refused(fight.gm, "npc add", name="foes")
    assert "whole side" in await fight.refused(fight.gm, "gm set", target="Kit", stats="name party")


async def test_giving_a_turn_says_whose_it_cuts_short(fight):
    assert "**Kit**'s turn is cut short" in (await fight.run(fight.gm, "gm turn", target="Orc")).text


async def test_the_log_of_an_ended_fight_stays_as_it_ended(table, system):
    await table.run(table.gm, "encounter start", system=system, name="The Ford")
    await table.run(table.gm, "character create", name="Kit", stats="side party")
    await table.run(table.gm, "away", until="3 days")
    await table.run(table.gm, "encounter end")
    await table.run(table.gm, "gm set", target="Kit", stats="name Later")
    log = (await (await table.run(table.ana, "encounter log")).file()).decode()
    assert log.startswith("# The Ford") and "played by gm" in log and "encounter ends" in log
    assert "<t:" not in log and "Later" not in log
    await table.run(table.gm, "gm undo", steps=2)
    assert b"undoes" in await (await table.run(table.ana, "encounter log")).file()


async def test_the_log_names_a_player_who_has_yet_to_act(table, system):
    await table.run(table.gm, "encounter start", system=system)
    await table.run(table.gm, "npc add", name="Kit", stats="gold 5")
    await table.run(table.gm, "character give", who="Kit", user=table.bo)
    assert b"played by bo" in await (await table.run(table.gm, "encounter log")).file()
