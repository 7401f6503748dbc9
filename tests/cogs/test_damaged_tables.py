"""Nothing is stored that can't be loaded, and what an earlier version stored that way is recovered."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules.games.two_d10.model import stats


def doctor(table, monkeypatch):
    monkeypatch.setenv("ENDROUND_DATABASE", str(table.env.bot.database.path))
    return CliRunner().invoke(app, ["doctor"], catch_exceptions=False).output


def damage_head(table, path, value):
    sql = "UPDATE steps SET snapshot = json_set(snapshot, ?, ?) WHERE id = (SELECT head FROM tables WHERE id = ?)"
    table.query(sql, path, value, table.channel.id)


@pytest.mark.parametrize("entry", ["tag {}", "trained {}", "resist {} 1", "weapon Axe element {}"])
async def test_a_name_that_grows_too_long_as_it_is_folded_is_refused(table, entry):
    await table.run(table.gm, "encounter start", system="2d10")
    assert "64 characters" in await table.refused(
        table.ana, "character create", name="Oops", stats=entry.format("ß" * 33)
    )


@pytest.mark.parametrize("command", ["npc add", "character create"])
async def test_whatever_else_could_not_be_loaded_is_refused_too(table, monkeypatch, command):
    monkeypatch.setattr(stats, "tidy_folded", str.casefold)
    await table.run(table.gm, "encounter start", system="2d10")
    assert "**tags**" in await table.refused(table.gm, command, name="Oops", stats=f"tag {'ß' * 33}")


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (lambda ogre: ogre["abilities"].update(dex=25), "dex +25"),
        (lambda ogre: ogre.update(id=2**63), "ids run from 1"),
        (lambda ogre: ogre.update(rations=-4), "rations -4"),
    ],
)
async def test_an_export_edited_out_of_bounds_is_refused(duel, edit, why):
    file = await duel.export()
    edit(file["table"]["snapshot"]["combatants"][1])
    assert why in await duel.next_door().refused(duel.gm, "gm import", file=("table.json", json.dumps(file).encode()))


async def test_a_stored_dex_beyond_the_limit_still_plays(duel):
    damage_head(duel, "$.combatants[1].abilities.dex", 25)
    duel.dice.load(draws=["Ogre"])
    await duel.run(duel.gm, "draw")
    assert (await duel.sheet("Ogre"))["chits"] == 19


async def test_a_damaged_table_goes_back_to_its_last_good_snapshot_and_shows_in_the_doctor(duel, monkeypatch):
    await duel.run(duel.gm, "gm damage", target="Ogre", amount="7")
    await duel.run(duel.gm, "gm damage", target="Ogre", amount="30")
    assert "Every table can be read" in doctor(duel, monkeypatch)
    damage_head(duel, "$.combatants[1].in_bag", 26)
    assert f"FIX  The table in channel {duel.channel.id} is damaged" in doctor(duel, monkeypatch)

    assert "could not be read" in (await duel.run(duel.gm, "gm damage", target="Ogre", amount="1")).text
    assert (await duel.sheet("Ogre"))["hp"] == 129 and "has been recovered" in doctor(duel, monkeypatch)
    await duel.run(duel.gm, "gm undo", steps=2)
    assert (await duel.sheet("Ogre"))["hp"] == 137


async def test_a_character_who_is_only_in_the_damaged_snapshot_keeps_what_can_be_read(duel):
    await duel.run(duel.bo, "character create", name="Oops", stats="hp 9, weapon Flail d6 bludgeoning")
    damage_head(duel, "$.combatants[2].level", 99)
    await duel.next_door().run(duel.bo, "join")
    shown = (await duel.run(duel.bo, "character show")).text
    assert "Flail" in shown and "Level **1**" in shown


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE steps SET snapshot = 'nonsense'",
        "UPDATE tables SET plans = 'nonsense', clock = '[]', redo = ''",
        """UPDATE tables SET settings = '{"death_at": 5}'""",
    ],
)
@pytest.mark.parametrize("command", ["inbox", "join", "privacy export", "character list"])
async def test_its_players_commands_work_everywhere(duel, sql, command):
    duel.query(sql)
    assert "🚫" not in (await duel.next_door().run(duel.ana, command)).text


async def test_a_damaged_sheet_that_is_not_seated_can_be_seated(duel):
    await duel.run(duel.ana, "leave")
    duel.query("UPDATE characters SET sheet = json_set(sheet, '$.combatants[0].level', 99)")
    await duel.run(duel.ana, "join")
    assert (await duel.sheet("Brynn"))["weapons"] == ["Sword", "Dagger"]
