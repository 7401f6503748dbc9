"""The database: opening it, its transactions and its migrations."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from bot.store.database import backup
from bot.store.database.connection import Connection, Worker

log = logging.getLogger(__name__)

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
        self._worker: Worker | None = None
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
            worker, self._worker = self._worker, None
        if self._commit:
            await asyncio.wait([self._commit])
        if worker:
            await worker.run(worker.sqlite.close)
            worker.thread.shutdown(wait=False)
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
                    if (worker := self._worker) is None:
                        raise NotSaved("it is restarting")
                    db = Connection(worker)
                    try:
                        yield db
                        db.keep = keep
                    finally:
                        if db.has_written:
                            worker.ended.append(db)
                            self._commit = self._commit or asyncio.create_task(self._commit_all(worker))
                        commit = self._commit
            finally:
                if commit:
                    await asyncio.shield(commit)
            if db.error:
                raise db.error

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
                if not self._commit and not await db.value("PRAGMA wal_checkpoint(TRUNCATE)"):
                    return
            await asyncio.sleep(0.5)
        log.warning("The write-ahead log could not be emptied, since the database stayed in use.")

    async def _commit_all(self, worker: Worker) -> None:
        async with self._lock:
            try:
                await worker.run(worker.commit)
            finally:
                self._commit = None

    async def _open(self) -> None:
        self._claim = await asyncio.to_thread(backup.claim, self.path)
        await asyncio.to_thread(backup.refuse_emptied, self.path, self.backups)
        worker = Worker()
        await worker.run(worker.open, self.path)
        self._worker = worker
        worker.last_step = await worker.run(self._upgrade, worker.sqlite)

    def _upgrade(self, db: sqlite3.Connection) -> int:
        """Run the migrations that are due, and return the last id that a step has had."""
        version, scripts = backup.check(self.path, thorough=False), backup.migrations()
        if 0 < version < len(scripts):
            backup.copy(self.path, self.path.with_name(f"{self.path.name}.before-v{version + 1}"))
        db.executescript(_PRAGMAS)
        for number, script in enumerate(scripts[version:], version + 1):
            with backup.explained(f"its upgrade to version {number} failed"):
                db.executescript(script)
        last: int = db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'steps'").fetchone()[0]
        return last


@contextmanager
def _troubles_in_words() -> Iterator[None]:
    """Trouble with the file becomes `NotSaved`. Any other error is a bug, and stays as it is."""
    try:
        yield
    except sqlite3.Error as error:
        if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise NotSaved(trouble) from error
        raise
