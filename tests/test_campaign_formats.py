"""The second set of fixtures: a campaign in database 8, with its files. Like the first, it is never regenerated."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.fight import history, logs
from bot.files import decode, sheet_files, table_files
from bot.session.tables import Outcome, Tables
from bot.store import application, characters, tables
from bot.store.database import Database
from bot.store.library.shelf import RANDOM_TABLES
from bot.table import Caller
from rules.chance import RandomDice
from rules.games.corpses import CORPSES
from tests.stored import holds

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
    return next(each for each in known if key == each.game.KEY), gm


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
        assert [each.name for each in await RANDOM_TABLES.of_guild(db, table.guild)] == ["Sewer"]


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
    [filed] = sheet_files.read(decode((CAMPAIGN / f"corpses-characters.{ending}").read_bytes()), CORPSES)
    kit = filed.sheet
    assert (kit.gold, kit.counters["arrows"].most, kit.secret) == (12, 20, "Owes the ferryman")
    assert "attack" in kit.held()["envenomed"].disadvantage


async def test_a_pack_imports(duel):
    await duel.run(duel.gm, "homebrew import", file=("fens.toml", (CAMPAIGN / "fens.toml").read_bytes()))
    await duel.run(duel.gm, "npc add", name="Bog Hound")
    assert (await duel.sheet("Bog Hound"))["hp"] == 9


async def test_an_encounter_from_before_the_upgrade_has_a_log(database):
    table, gm = await stored_table(database, "corpses")
    async with Tables(database, RandomDice(1)).look(Caller(table.guild, table.id, gm), 0) as context:
        latest, earlier, whole = [
            (await logs.fetch_log(context, label)).write({}) for label in await logs.encounters(context)
        ]
    assert "Dead: **Bog Hound**" in earlier and "Shadow" not in earlier
    assert "Dead: **Bog Hound**" not in latest and "Shadow" in latest
    assert "Dead: **Bog Hound**" in whole and "Shadow" in whole


@pytest.fixture
async def upgraded(tmp_path):
    """Returns a way to upgrade the released database after some changes to it."""
    opened = Database(Path(shutil.copy(CAMPAIGN / "endround.sqlite", tmp_path)))

    async def upgrade(script):
        with closing(sqlite3.connect(opened.path)) as db:
            db.executescript(script)
        await opened.open()
        return opened

    yield upgrade
    await opened.close()


async def test_an_end_that_was_undone_does_not_split_an_old_log(upgraded):
    database = await upgraded("""
        UPDATE steps SET public = '## 🏁 The encounter ends' WHERE id IN (3, 5);
        UPDATE steps SET public = '⏪ The GM undoes 1 change.\n- ~~🏁 The encounter ends~~' WHERE id = 6;
    """)
    async with database.transaction() as db:
        found = await db.rows("SELECT log_from, log_to FROM earlier_logs")
    assert list(map(tuple, found)) == [(1, 3), (4, 7)]


async def test_a_released_countdown_is_no_known_removal(upgraded):
    database = await upgraded("INSERT INTO departed_guilds VALUES (9, 1000)")
    table, _ = await stored_table(database, "corpses")
    async with database.transaction() as db:
        assert await application.purge_times(db) == {9: 1000 + 730 * 86_400, table.guild: None}


async def test_the_secret_of_an_unseated_character_belongs_to_their_last_table(upgraded):
    sheet = json.dumps({"combatants": [{"id": 1, "name": "Kit", "player": True, "secret": "A spy"}]})
    database = await upgraded(f"UPDATE characters SET sheet = '{sheet}' WHERE name = 'Kit'")
    async with database.transaction() as db:
        kit = await characters.get(db, 1)
    assert not kit.unpack().secret
    assert {table: each.secret for table, each in kit.unpack().sealed.items()} == {kit.table: "A spy"}
