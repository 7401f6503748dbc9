"""What a release stored has to open in every later one. The fixtures are never regenerated."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.fight import history, logs
from bot.files import decode, sheet_files, table_files
from bot.render.markdown import render
from bot.session.tables import Outcome, Tables
from bot.store import characters, rolls, steps, tables
from bot.store.database import Database
from bot.store.library import templates
from bot.table import Caller
from bot.table.games import GAMES
from rules.chance import RandomDice
from rules.engine.commands import Answer
from tests.stored import holds

RELEASE = Path(__file__).parent / "fixtures" / "1"
KEYS = ["corpses", "2d10", "24"]


@pytest.fixture
def dice():
    return RandomDice(1)


def exported(key):
    return json.loads((RELEASE / f"{key}.json").read_bytes())


@pytest.fixture
async def database(tmp_path):
    opened = Database(Path(shutil.copy(RELEASE / "endround.sqlite", tmp_path)))
    await opened.open()
    yield opened
    await opened.close()


@pytest.mark.parametrize("key", KEYS)
async def test_a_stored_fight_opens_mid_question_and_plays_on_and_back(database, dice, key):
    then, service = exported(key), Tables(database, dice)
    [gm] = map(int, then["table"]["gms"])
    async with database.transaction() as db:
        known = [(await tables.load(db, where)).table for where in await tables.of_user(db, gm)]
    [table] = [each for each in known if key == each.game.KEY]
    assert then["question"] and holds(json.loads(table_files.export(table)), then)

    caller = Caller(table.guild, table.id, gm)
    async with service.step(caller, table.clock.since, Outcome()) as referee:
        referee.play(Answer(choice=table.question.default))
    assert referee.state != table.state
    async with service.step(caller, table.clock.since, Outcome()) as referee:
        await history.undo(referee, 1)
    assert referee.state == table.state
    async with service.step(caller, table.clock.since, Outcome()) as referee:
        await history.undo(referee, 5)
        assert "Blessed" in (await logs.fetch_log(referee)).write({})
        assert [each.name for each in await templates.of_guild(referee.db, table.guild, key)] == ["Ford Lurker"]


async def test_stored_characters_and_macros_open(database):
    ana, bo = map(int, exported("corpses")["table"]["owners"].values())
    async with database.transaction() as db:
        assert len(await characters.of_user(db, bo)) == 3
        assert "d12+4" in json.dumps(await rolls.of_user(db, ana))
        [resting] = await characters.last_seated_at(db, (await characters.of_user(db, ana))[0].table)
    assert resting.unpack().stats()["weapon Crossbow"] == "d8 piercing ranged"


@pytest.mark.parametrize("key", KEYS)
async def test_an_exported_fight_imports_and_plays_on(table, key):
    then = exported(key)
    await table.run(table.gm, "gm import", file=("table.json", (RELEASE / f"{key}.json").read_bytes()))
    del then["table"]["gms"]  # whoever imports it joins them
    assert holds(await table.export(), then)
    assert not (await table.click(table.gm, then["question"]["options"][0])).private


@pytest.mark.parametrize("key", KEYS)
def test_exported_sheets_read_alike_from_csv_and_json(key):
    [csv], [json_] = (
        sheet_files.read(decode((RELEASE / f"{key}-monsters.{ending}").read_bytes()), GAMES[key])
        for ending in ("csv", "json")
    )
    assert csv.sheet.name == "Ford Lurker" and csv.sheet.stats() == json_.sheet.stats()


async def test_templates_go_to_everyone_who_is_a_gm_at_the_upgrade(tmp_path):
    path = Path(shutil.copy(RELEASE / "endround.sqlite", tmp_path))
    with closing(sqlite3.connect(path)) as db, db:
        [(table, guild, gm)] = db.execute("SELECT id, guild_id, user_id FROM tables JOIN gms ON table_id = id LIMIT 1")
        db.execute("INSERT INTO gms VALUES (?, 7)", (table,))
        db.execute("INSERT INTO templates VALUES (9, 'corpses', 'rat', 'Rat', 'hp 1')")
    database = Database(path)
    await database.open()
    try:
        async with database.transaction() as db:
            assert {each.owner for each in await templates.of_guild(db, guild, "corpses")} == {gm, 7}
            assert await templates.shared_with(db, 8, 9, "corpses", unowned=True) == [(templates.NOBODY, "Rat", "hp 1")]
    finally:
        await database.close()


async def test_an_upgraded_log_reads_as_it_did_for_the_gm_and_for_the_channel(database):
    with closing(sqlite3.connect(f"{(RELEASE / 'endround.sqlite').as_uri()}?immutable=1", uri=True)) as old:
        then = old.execute("SELECT gm, public FROM steps ORDER BY id").fetchall()
    async with database.transaction() as db:
        now = [steps.unpack(stored) for (stored,) in await db.rows("SELECT gm FROM steps ORDER BY id")]
    assert any(gm != public for gm, public in then)
    assert [(render(lines, secrets=True), render(lines, secrets=False)) for lines in now] == then
    assert {"story", "note"} <= {line.kind for lines in now for line in lines}
