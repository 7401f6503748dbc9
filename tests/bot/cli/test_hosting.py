import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.settings import read_settings
from bot.store.database import backup
from tests.table import shown

TOKEN = "three.dotted.parts"


@pytest.fixture
def database(tmp_path, monkeypatch):
    """A database that holds the number 1, and settings that name it."""
    path = tmp_path / "data" / "endround.db"
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {''.join(backup.migrations())}")
    save(path, 1)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ENDROUND_DATABASE", str(path))
    monkeypatch.delenv("ENDROUND_BACKUPS", raising=False)
    monkeypatch.delenv("ENDROUND_BACKUPS_KEPT", raising=False)
    return path


@pytest.fixture
def path(database, monkeypatch):
    """The same, for a host who has a token."""
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    return database


def endround(*arguments, fails=False):
    assert arguments, "with none, it would run the bot"
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == fails, result.output
    assert TOKEN not in result.output
    return result.output


def save(path, number):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO reminded_by_dm VALUES (?)", (number,))


def saved(path):
    with closing(sqlite3.connect(path)) as db:
        return [number for (number,) in db.execute("SELECT * FROM reminded_by_dm")]


def test_a_backup_holds_what_is_committed_even_if_it_is_still_in_the_log(path):
    with closing(sqlite3.connect(path)) as bot:
        bot.executescript("INSERT INTO reminded_by_dm VALUES (2); BEGIN; INSERT INTO reminded_by_dm VALUES (3);")
        told = endround("backup")
    [made] = (path.parent / "backups").iterdir()
    assert (saved(made), made.stat().st_mode & 0o077) == ([1, 2], 0)
    assert str(made) in told


def test_a_trailing_slash_names_a_folder_even_if_it_is_new(database, tmp_path):
    endround("backup", "offsite/")
    [made] = (tmp_path / "offsite").iterdir()
    assert saved(made) == [1]


def test_restoring_is_advised_for_a_damaged_database_but_not_for_a_damaged_backup(database, tmp_path):
    (tmp_path / "junk.db").write_text("x" * 999)
    told = endround("restore", "junk.db", fails=True)
    assert "Use another backup" in told and "endround restore" not in told

    (database.parent / "backups").mkdir()
    shutil.copy("junk.db", database.parent / "backups" / "endround-junk.db")
    told = endround("doctor", fails=True)
    assert "Use another backup" in told and "endround restore" not in told

    shutil.copy("junk.db", database)
    assert "endround restore" in endround("backup", fails=True)


def test_a_backup_overwrites_nothing(path):
    assert "is in the way" in endround("backup", path, fails=True)


def test_a_missing_database_is_not_made_by_backing_it_up(path, tmp_path):
    path.unlink()
    assert "no such file" in endround("backup", tmp_path, fails=True)
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]


def daily(path, day):
    backup.keep_daily(path, path.parent / "backups", 2, datetime(2030, 1, day, tzinfo=UTC))
    return sorted(file.name for file in (path.parent / "backups").iterdir())


def test_one_backup_is_made_a_day_and_only_the_last_few_of_those_are_kept(path):
    folder = path.parent / "backups"
    endround("backup", folder / "endround-mine.db")
    (folder / "endround-daily-2029-12-31.db.partial").touch()
    daily(path, 1), daily(path, 2), daily(path, 9)
    save(path, 2)
    assert daily(path, 9) == ["endround-daily-2030-01-02.db", "endround-daily-2030-01-09.db", "endround-mine.db"]
    assert saved(folder / "endround-daily-2030-01-09.db") == [1]


def test_a_damaged_database_pushes_no_sound_backup_out(path):
    daily(path, 1)
    sound = daily(path, 2)
    path.write_bytes(path.read_bytes()[:10_000])
    with pytest.raises(backup.UnusableDatabase, match="damaged"):
        daily(path, 3)
    assert daily(path, 2) == sound


def test_restoring_keeps_the_replaced_database_with_the_log_of_its_crash(path, tmp_path):
    endround("backup", "copy.db")
    with closing(sqlite3.connect(path)) as bot:
        bot.executescript("INSERT INTO reminded_by_dm VALUES (2)")
        shutil.copytree(path.parent, tmp_path / "crashed")
    shutil.copytree(tmp_path / "crashed", path.parent, dirs_exist_ok=True)

    replaced = endround("restore", "copy.db").split()[-1]

    assert (saved(path), saved(replaced), saved("copy.db")) == ([1], [1, 2], [1])


@pytest.mark.parametrize("spoil", [lambda path: path.write_text("x" * 999), lambda path: shutil.rmtree(path.parent)])
def test_a_database_that_is_ruined_or_gone_can_be_restored(path, spoil):
    endround("backup", "copy.db")
    spoil(path)
    endround("restore", "copy.db")
    assert saved(path) == [1]


@pytest.mark.parametrize(("keep", "why"), [(0, "it is empty"), (10_000, "it is damaged"), (None, "no such file")])
def test_a_bad_backup_is_not_restored(path, tmp_path, keep, why):
    if keep is not None:
        (tmp_path / "bad.db").write_bytes(path.read_bytes()[:keep])
    assert why in endround("restore", "bad.db", fails=True)
    assert (saved(path), list(path.parent.iterdir())) == ([1], [path])


def test_the_doctor_reports_a_pending_migration_and_a_running_bot_and_changes_nothing(path, monkeypatch):
    assert "No migrations are pending" in endround("doctor")
    scripts, before = backup.migrations(), path.read_bytes()
    monkeypatch.setattr(backup, "migrations", lambda: [*scripts, "DELETE FROM reminded_by_dm"])
    with closing(backup.claim(path)):
        report = endround("doctor")
    assert "Migrations pending: 1." in report
    assert "A bot is running" in report
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "setting", "finding"),
    [
        ("DISCORD_TOKEN", "", "FIX  DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN", "a-client-secret", "FIX  DISCORD_TOKEN does not look like"),
        ("ENDROUND_DATABASE", "notes.txt", "it is damaged"),
        ("ENDROUND_DATABASE", "~nobody-of-that-name/endround.db", "ENDROUND_DATABASE can't be used"),
        ("ENDROUND_BACKUPS", "notes.txt/backups", "notes.txt is not a folder"),
        ("ENDROUND_BACKUPS_KEPT", "-1", "ENDROUND_BACKUPS_KEPT can't be used"),
    ],
)
def test_the_doctor_names_what_is_wrong(path, tmp_path, monkeypatch, name, setting, finding):
    (tmp_path / "notes.txt").write_text("No database. " * 100)
    monkeypatch.setenv(name, setting)
    assert finding in endround("doctor", fails=True)


@pytest.mark.parametrize(("status", "code", "resent"), [(503, 0, True), (403, 50013, False)])
async def test_a_step_that_could_not_be_shown_is_sent_again_unless_discord_refused_it(duel, status, code, resent):
    await duel.wait(seconds=30)
    duel.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    duel.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=2)
    await duel.gm.slash(duel.channel, "gm damage", target="Ogre", amount="3")

    await duel.wait(hours=1)

    assert sum("takes **3**" in shown(message) for message in duel.public()) == resent
    assert (await duel.sheet("Ogre"))["hp"] == 134


async def test_a_tracker_edit_that_a_restart_cut_off_is_made_up_for(duel):
    await duel.wait(seconds=30)
    await duel.run(duel.gm, "npc add", name="Latecomer")
    tracker = duel.public()[0].id

    await duel.restart()
    await duel.wait(seconds=30)

    assert "Latecomer" in shown(next(message for message in duel.public() if message.id == tracker))


async def test_a_restart_leaves_the_trackers_of_idle_tables_alone(duel):
    await duel.wait(hours=2)
    await duel.restart()
    start = len(duel.env.http_requests)
    await duel.wait(seconds=30)
    assert not duel.env.http_requests[start:]


def test_a_backup_and_its_name_are_on_the_disk_before_an_older_one_goes(path, monkeypatch):
    folder, synced = path.parent / "backups", []
    backup.keep_daily(path, folder, 1, datetime(2026, 1, 1, tzinfo=UTC))
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, len(list(folder.glob("*.db")))))
    )
    backup.keep_daily(path, folder, 1, datetime(2026, 1, 2, tzinfo=UTC))
    [kept] = folder.iterdir()
    assert synced == [(kept.stat().st_ino, 1), (folder.stat().st_ino, 2)]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"C:\new\table.db", r"C:\new\table.db"),
        (r'"C:\new\table.db"', r"C:\new\table.db"),
        (r'"C:\\new\\table.db"', r"C:\new\table.db"),
        (r"'\\nas\backups\' # the share", "\\\\nas\\backups\\"),
        (r'"D:\bots\Ana Lee\"', "D:\\bots\\Ana Lee\\"),
    ],
)
def test_a_windows_path_in_the_settings_file_is_read_as_written(database, tmp_path, written, meant):
    (tmp_path / ".env").write_text(f'ENDROUND_BACKUPS={written}\r\nENDROUND_BACKUPS_KEPT="3"\r\n', encoding="utf-8-sig")
    settings = read_settings()
    assert (settings.endround_backups, settings.endround_backups_kept) == (Path(meant), 3)
