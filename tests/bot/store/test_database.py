import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Database, NotSaved, backup
from bot.store.database.backup import UnusableDatabase

SCRIPTS = backup.migrations()
LATEST = len(SCRIPTS)


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "endround.db")
    await database.open()
    yield database
    await database.close()


def query(path, sql):
    """Through a connection of its own, which sees only what is committed."""
    with closing(sqlite3.connect(path)) as db:
        return [first for first, *_ in db.execute(sql)]


def saved(path):
    return query(path, "SELECT * FROM reminded_by_dm")


async def write(database, number, then=None):
    async with database.transaction() as db:
        db.write("INSERT INTO reminded_by_dm VALUES (?)", number)
        if then:
            await then(db)
    assert number in saved(database.path)


async def together(*work):
    return [error and type(error) for error in await asyncio.gather(*work, return_exceptions=True)]


async def refuse(_):
    raise LookupError


async def overflow(db):
    db.write("PRAGMA max_page_count = 1")  # it stops at the present size
    db.write("INSERT INTO synced_commands VALUES (1, ?)", "x" * 100_000)


async def test_every_commit_waits_for_the_disk(database):
    async with database.transaction() as db:
        settings = [await db.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "foreign_keys")]
    assert settings == ["wal", 2, 1]


async def test_what_is_deleted_leaves_the_file(database):
    for sql in ("INSERT INTO synced_commands VALUES (1, 'forget me')", "DELETE FROM synced_commands"):
        async with database.transaction() as db:
            db.write(sql)
    await database.close()
    assert b"forget me" not in database.path.read_bytes()


async def test_waiting_transactions_share_one_commit(database):
    statements = []
    await database._worker.run(database._worker.sqlite.set_trace_callback, statements.append)
    await asyncio.gather(*(write(database, number) for number in range(10)))
    assert statements.count("COMMIT") == 1


@pytest.mark.parametrize("failing", range(3))
async def test_one_that_fails_takes_back_only_its_own_writes(database, failing):
    errors = await together(*(write(database, n, refuse if n == failing else None) for n in range(3)))
    assert errors == [LookupError if n == failing else None for n in range(3)]
    assert saved(database.path) == [n for n in range(3) if n != failing]


@pytest.mark.parametrize("turns", range(12))
async def test_one_that_is_cancelled_at_any_point_is_whole_or_absent_and_harms_no_other(database, turns):
    async def twice(db):
        await db.value("SELECT 1")
        db.write("INSERT INTO reminded_by_dm VALUES (20)")

    tasks = [asyncio.create_task(write(database, n, twice if n == 2 else None)) for n in (1, 2, 3)]
    for _ in range(turns):
        await asyncio.sleep(0.0001)
    tasks[1].cancel()
    await together(*tasks)
    assert saved(database.path) in ([1, 3], [1, 2, 3, 20])


@pytest.mark.parametrize("bad", [2**70, "\ud800", 1], ids=["too large", "no UTF-8", "a duplicate"])
async def test_a_write_that_fails_after_its_block_has_ended_fails_only_that_block(database, bad):
    async def slip(db):
        db.write("INSERT INTO reminded_by_dm VALUES (?)", bad)

    first, failed, last = await together(write(database, 1), write(database, 2, slip), write(database, 3))
    assert failed and not first and not last
    assert saved(database.path) == [1, 3]


async def test_a_reader_does_not_report_what_is_then_not_committed(database):
    async def orphan(db):
        db.write(
            "INSERT INTO gms (table_id, user_id) VALUES (1, 1)"
        )  # a deferred foreign key, which fails only at the commit

    async def read():
        async with database.transaction() as db:
            assert await db.value("SELECT count(*) FROM reminded_by_dm") == 1

    assert await together(write(database, 1, orphan), read()) == [sqlite3.IntegrityError] * 2
    await write(database, 2)
    assert saved(database.path) == [2]


async def test_when_a_full_disk_loses_the_whole_transaction_all_who_were_in_it_are_told(database):
    errors = await together(write(database, 1), write(database, 2, overflow), write(database, 3))
    assert errors == [NotSaved, NotSaved, None]
    assert saved(database.path) == [3]


async def test_closing_commits_what_was_waiting_and_refuses_the_rest(database):
    assert await together(write(database, 1), database.close(), write(database, 2)) == [None, None, NotSaved]
    assert saved(database.path) == [1]


async def test_a_second_bot_is_refused_until_the_first_has_closed(database, tmp_path):
    (tmp_path / "alias.db").symlink_to(database.path)
    second = Database(tmp_path / "alias.db")
    with pytest.raises(UnusableDatabase, match="another Endround is running"):
        await second.open()
    await database.close()
    await second.open()
    await second.close()


async def upgrade(database, monkeypatch, sql):
    await write(database, 1)
    await database.close()
    script = f"BEGIN; {sql}; PRAGMA user_version = {LATEST + 1}; COMMIT;"
    monkeypatch.setattr(backup, "migrations", lambda: [*SCRIPTS, script])
    await database.open()


async def test_a_migration_is_backed_up_first(database, monkeypatch, tmp_path):
    await upgrade(database, monkeypatch, "UPDATE reminded_by_dm SET user_id = 2")
    before = tmp_path / f"endround.db.before-v{LATEST + 1}"
    assert (query(before, "PRAGMA user_version"), saved(before)) == ([LATEST], [1])
    assert (query(database.path, "PRAGMA user_version"), saved(database.path)) == ([LATEST + 1], [2])


async def test_a_migration_that_fails_leaves_the_old_version(database, monkeypatch):
    with pytest.raises(UnusableDatabase, match=f"upgrade to version {LATEST + 1} failed: no such table"):
        await upgrade(database, monkeypatch, "DELETE FROM reminded_by_dm; DELETE FROM nothing_of_the_kind")
    assert (query(database.path, "PRAGMA user_version"), saved(database.path)) == ([LATEST], [1])


async def test_nothing_is_migrated_without_its_backup(database, monkeypatch, tmp_path):
    (tmp_path / f"endround.db.before-v{LATEST + 1}").mkdir()
    with pytest.raises(UnusableDatabase):
        await upgrade(database, monkeypatch, "DELETE FROM reminded_by_dm")
    assert saved(database.path) == [1]


def make_newer(path):
    query(path, f"PRAGMA user_version = {LATEST + 1}")


def make_foreign(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name)")


def damage(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:8_192] + b"\xff" * 4_096 + whole[12_288:])


@pytest.mark.parametrize(
    ("spoil", "why"), [(make_newer, "newer Endround"), (make_foreign, "another program"), (damage, "damaged")]
)
async def test_a_file_that_it_should_not_write_to_is_refused_untouched(database, spoil, why):
    await database.close()
    spoil(database.path)
    before = database.path.read_bytes()
    with pytest.raises(UnusableDatabase, match=why):
        await database.open()
    assert database.path.read_bytes() == before
