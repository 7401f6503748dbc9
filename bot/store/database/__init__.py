"""The connection, its transactions and its migrations."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from sqlite3 import Row
from typing import Any

from aiosqlite import Connection, connect

from bot.store.database import backup

log = logging.getLogger(__name__)

_BUSY_TIMEOUT = 0.5
"""Seconds to wait for another program's lock. Discord gives a command only three."""

_MOST_CHECKPOINTS = 120
_PRAGMAS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;   -- what a user asks to have forgotten must not linger in free pages
PRAGMA temp_store = MEMORY;  -- savepoints then need no writable temporary folder
"""

_TROUBLES = {
    sqlite3.SQLITE_FULL: "its disk is full",
    sqlite3.SQLITE_IOERR: "its disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program has locked its database",
    sqlite3.SQLITE_READONLY: "it may not write to its database",
    sqlite3.SQLITE_CANTOPEN: "it can't open its database",
    sqlite3.SQLITE_CORRUPT: "its database is damaged",
    sqlite3.SQLITE_NOTADB: "its database is damaged",
}


class NotSaved(Exception):
    """A transaction changed nothing, through no fault of its own. The message says why, in words for a user."""


class Database:
    def __init__(self, path: Path, backups: Path | None = None) -> None:
        self.path, self.backups = path, backups or path.parent / "backups"
        self._claim: sqlite3.Connection | None = None
        self._connection: Connection | None = None
        # One lock for all: on a shared connection, one task's commit would commit another's half-done work.
        self._lock = asyncio.Lock()
        self._commit: asyncio.Task[None] | None = None
        """Waits its turn at the lock to commit what has been written so far."""

    async def open(self) -> None:
        try:
            with backup.explained(f"The database {self.path} can't be used"):
                await self._open()
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        async with self._lock:
            connection, self._connection = self._connection, None
        if self._commit:
            await asyncio.wait([self._commit])
        if connection:
            await connection.close()
        if self._claim:
            self._claim.close()

    @asynccontextmanager
    async def transaction(self, *, keep: bool = True) -> AsyncIterator[Connection]:
        """Commit what the block wrote, or nothing if it raises or is not to `keep` it. Never await Discord inside.

        Blocks that are waiting at the same time share one commit, and so one wait for the disk.
        None of them ends before that commit, not even one that only read what the others wrote.
        """
        commit = None
        with _troubles_in_words():
            try:
                async with self._lock:
                    if (db := self._connection) is None:
                        raise NotSaved("it is restarting")
                    if commit := self._commit:
                        await db.execute("SAVEPOINT block")
                    changes = db.total_changes
                    try:
                        yield db
                    except BaseException as error:
                        await self._take_back(db, error)
                        raise
                    if not keep and db.total_changes != changes:
                        await self._take_back(db)
                    if db.in_transaction and not commit:
                        commit = self._commit = asyncio.create_task(self._commit_all(db))
            finally:
                if commit:
                    await asyncio.shield(commit)

    async def in_parts(self, part: Callable[[Connection], Awaitable[bool]]) -> None:
        """Run `part` in a transaction of its own, for as long as it says that there is more to do."""
        more = True
        while more:
            async with self.transaction() as db:
                more = await part(db)

    async def empty_log(self) -> None:
        """Empty the write-ahead log, whose old pages still hold what has been deleted. A backup makes it wait."""
        for _ in range(_MOST_CHECKPOINTS):
            async with self.transaction() as db:
                if not self._commit and not await value(db, "PRAGMA wal_checkpoint(TRUNCATE)"):
                    return
            await asyncio.sleep(0.5)
        log.warning("The write-ahead log could not be emptied, since the database stayed in use.")

    async def _take_back(self, db: Connection, why: BaseException | None = None) -> None:
        if self._commit:
            try:
                await db.execute("ROLLBACK TO block")
                return
            except sqlite3.Error:  # SQLite has given up the whole transaction, as it may when the disk fails
                self._commit = None
        # A cancelled statement may still be on its way to the connection's thread.
        if db.in_transaction or isinstance(why, asyncio.CancelledError):
            await db.rollback()

    async def _commit_all(self, db: Connection) -> None:
        async with self._lock:
            if self._commit is not asyncio.current_task():
                raise NotSaved(_TROUBLES[sqlite3.SQLITE_IOERR])
            try:
                await db.commit()
            except sqlite3.Error:
                await db.rollback()
                raise
            finally:
                self._commit = None

    async def _open(self) -> None:
        self._claim = await asyncio.to_thread(backup.claim, self.path)
        await asyncio.to_thread(backup.refuse_emptied, self.path, self.backups)
        self._connection = db = await connect(self.path, timeout=_BUSY_TIMEOUT, isolation_level="IMMEDIATE")
        db.row_factory = Row
        version, scripts = await asyncio.to_thread(backup.check, self.path, thorough=False), backup.migrations()
        if 0 < version < len(scripts):
            before = self.path.with_name(f"{self.path.name}.before-v{version + 1}")
            await asyncio.to_thread(backup.copy, self.path, before)
        await db.executescript(_PRAGMAS)
        for number, script in enumerate(scripts[version:], version + 1):
            with backup.explained(f"its upgrade to version {number} failed"):
                await db.executescript(script)


@contextmanager
def _troubles_in_words() -> Iterator[None]:
    """Trouble with the file becomes `NotSaved`. Any other error is a bug, and stays as it is."""
    try:
        yield
    except sqlite3.Error as error:
        if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise NotSaved(trouble) from error
        raise


async def rows(db: Connection, sql: str, *parameters: Any) -> list[Row]:
    """Run a query in one hop to the connection's thread."""
    return list(await db.execute_fetchall(sql, parameters))


async def value(db: Connection, sql: str, *parameters: Any) -> Any:
    """Return the first column of the first row, or None."""
    found = await rows(db, sql, *parameters)
    return found[0][0] if found else None
