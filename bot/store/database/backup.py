"""The database as a file: claiming, checking, copying and replacing it. Everything here blocks."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from importlib.resources import files
from pathlib import Path

_BESIDE = ("-wal", "-shm")


class UnusableDatabase(Exception):
    """The file can't be used; the message tells the host why."""


class InUse(UnusableDatabase):
    def __init__(self) -> None:
        super().__init__("another Endround is running on it. Stop that one first.")


class Damaged(UnusableDatabase):
    def __init__(self, advice: str = "`endround restore` puts a sound backup in place.") -> None:
        super().__init__(f"it is damaged, or no database. {advice}")


def migrations() -> list[str]:
    folder = files(__package__) / "migrations"
    return [script.read_text(encoding="utf-8") for script in sorted(folder.iterdir(), key=lambda file: file.name)]


@contextmanager
def explained(what: str) -> Iterator[None]:
    """Turn trouble with a file into one line that starts with `what`."""
    try:
        yield
    except (OSError, sqlite3.Error, UnusableDatabase) as error:
        raise UnusableDatabase(f"{what}: {error}") from error


def claim(database: Path) -> sqlite3.Connection:
    """Keep other bots off the database until the result is closed or this process dies.

    The lock is SQLite's own, on an empty file beside the database, so that a backup can still read.
    """
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = sqlite3.connect(_named(database.resolve(), "-lock"), timeout=0.2, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse from None
        raise
    return lock


def is_claimed(database: Path) -> bool:
    try:
        if _named(database.resolve(), "-lock").exists():
            claim(database).close()
    except InUse:
        return True
    return False


def check(database: Path, *, thorough: bool = True) -> int:
    """Return the schema version of a sound database that this Endround can open; 0 for a blank one."""
    with connect(database) as db:
        [(version,)] = db.execute("PRAGMA user_version")
        if version > len(migrations()):
            raise UnusableDatabase(f"it is version {version}, from a newer Endround. Upgrade the bot.")
        names = {name for (name,) in db.execute("SELECT name FROM sqlite_schema")}
        if (version or names) and not (version > 0 and "steps" in names):
            raise UnusableDatabase("it belongs to another program.")
        if db.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchone() != ("ok",):
            raise Damaged
        return int(version)


def backups_of(database: Path, folder: Path) -> list[Path]:
    return list(folder.glob(f"{database.stem}-*.db"))


def refuse_emptied(database: Path, folder: Path) -> None:
    """Refuse a file of no bytes that has backups. Started afresh, its daily backups would push the real ones out."""
    if database.is_file() and not database.stat().st_size and backups_of(database, folder):
        raise UnusableDatabase(
            f"it is empty, though {folder} has backups of it. `endround restore` puts one in place. "
            "To start afresh instead, delete the empty file."
        )


def check_backup(backup: Path) -> int:
    """Do as `check`, for a file that restoring would not mend."""
    try:
        return check(backup)
    except Damaged as error:
        raise Damaged("Use another backup.") from error


def copy(database: Path, target: Path) -> None:
    """Write one moment of a database, which may be in use.

    `target` appears only once it is whole, checked and on the disk.
    """
    partial = _named(target, ".partial")
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with connect(database) as db:
            db.execute("PRAGMA synchronous = FULL")
            db.execute("VACUUM INTO ?", (str(partial.absolute()),))
        check(partial)
        _sync(partial)
        partial.replace(target)
        _sync(target.parent)
    finally:
        partial.unlink(missing_ok=True)


def stamp(now: datetime) -> str:
    return f"{now:%Y-%m-%d-%H%M%S}"


def keep_daily(database: Path, folder: Path, keep: int, now: datetime) -> None:
    """Make today's backup if there is none, and only then drop the oldest. Other backups are left alone."""
    today = folder / f"{database.stem}-daily-{now:%Y-%m-%d}.db"
    if today.exists():
        return
    copy(database, today)
    earlier = sorted(set(folder.glob(f"{database.stem}-daily-????-??-??.db")) - {today}, reverse=True)
    for old in (*earlier[keep - 1 :], *folder.glob(f"{database.stem}-daily-*.partial*")):
        old.unlink()


def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Put a backup in the database's place. Returns where the file that was there has gone."""
    database = database.resolve()
    with explained(f"{backup} can't be restored"):
        if not check_backup(backup):
            raise UnusableDatabase("it is empty.")
    with explained(f"The database {database} can't be replaced"), closing(claim(database)):
        incoming, replaced = _named(database, ".incoming"), _named(database, f".replaced-{stamp(now)}")
        if replaced.exists():
            raise UnusableDatabase(f"{replaced} is in the way.")
        copy(backup, incoming)
        # Renamed and not copied, since it may be too damaged to read. Its log must go with it.
        for suffix in ("", *_BESIDE):
            if _named(database, suffix).exists():
                _named(database, suffix).rename(_named(replaced, suffix))
        incoming.rename(database)
        _sync(database.parent)
    return replaced if replaced.exists() else None


@contextmanager
def connect(database: Path) -> Iterator[sqlite3.Connection]:
    if not database.is_file():
        raise UnusableDatabase("there is no such file.")
    try:
        with closing(sqlite3.connect(database, isolation_level=None)) as db:
            yield db
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged from error
        raise


def _named(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    if os.name == "nt" and path.is_dir():  # Windows can't open a folder
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
