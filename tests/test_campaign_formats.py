"""The second set of fixtures: a campaign in database 8, with its files. Like the first, it is never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from bot.files import decode, sheet_files, table_files
from bot.play import history
from bot.play.tables import Outcome, Tables
from bot.store import random_tables, tables
from bot.store.database import Database
from bot.table import Caller
from rules import corpses
from rules.chance import RandomDice
from tests.test_released_formats import holds

CAMPAIGN = Path(__file__).parent / "fixtures" / "2"


def exported(key):
    return json.loads((CAMPAIGN / f"{key}.json").read_bytes())


@pytest.fixture
async def database(tmp_path):
    opened = Database(Path(shutil.copy(CAMPAIGN / "endround.sqlite", tmp_path)))
    await opened.open()
    yield opened
    await opened.close()


async def stored_table(database, key):
    [gm] = map(int, exported(key)["table"]["gms"])
    async with database.transaction() as db:
        known = [(await tables.load(db, where)).table for where in await tables.of_user(db, gm)]
    return next(each for each in known if key == each.system.KEY), gm


@pytest.mark.parametrize("key", ["corpses", "open"])
async def test_a_stored_table_opens_whole(database, key):
    table, _ = await stored_table(database, key)
    assert holds(json.loads(table_files.export(table)), exported(key))


async def test_the_campaign_keeps_its_pack_loot_hidden_foe_and_random_table(database):
    table, _ = await stored_table(database, "corpses")
    assert table.rules.death_at == -8 and table.state.loot.gold == 4
    assert [each.sheet.name for each in table.state.hiding] == ["Bandit"]
    assert table.state.find("Shadow").real_name == "Bog Hound"
    async with database.transaction() as db:
        assert [each.name for each in await random_tables.of_guild(db, table.guild)] == ["Sewer"]


async def test_undo_reaches_the_compressed_snapshots(database):
    table, gm = await stored_table(database, "corpses")
    caller = Caller(table.guild, table.id, gm)
    async with Tables(database, RandomDice(1)).step(caller, table.clock.since, Outcome()) as referee:
        await history.undo(referee, 20)
    assert (table.state.find("Kit").xp, referee.state.find("Kit").xp) == (322, 305)


@pytest.mark.parametrize("key", ["corpses", "open"])
async def test_an_exported_table_imports_whole(table, key):
    then = exported(key)
    await table.run(table.gm, "gm import", file=("table.json", (CAMPAIGN / f"{key}.json").read_bytes()))
    del then["table"]["gms"]  # whoever imports it joins them
    assert holds(await table.export(), then)


@pytest.mark.parametrize("ending", ["csv", "json"])
def test_an_exported_character_needs_no_pack(ending):
    [filed] = sheet_files.read(decode((CAMPAIGN / f"corpses-characters.{ending}").read_bytes()), corpses)
    kit = filed.sheet
    assert (kit.gold, kit.counters["arrows"].most, kit.secret) == (12, 20, "Owes the ferryman")
    assert "attack" in kit.held()["envenomed"].disadvantage


async def test_a_pack_imports(duel):
    await duel.run(duel.gm, "homebrew import", file=("fens.toml", (CAMPAIGN / "fens.toml").read_bytes()))
    await duel.run(duel.gm, "npc add", name="Bog Hound")
    assert (await duel.sheet("Bog Hound"))["hp"] == 9
