"""The connection, its transactions and its migrations."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from sqlite3 import Row
from typing import Any

import aiosqlite
from aiosqlite import Connection


class UnusableDatabase(Exception):
    """The file can't be used; the message tells the host why."""


def migrations() -> list[str]:
    folder = files(__package__) / "migrations"
    return [script.read_text(encoding="utf-8") for script in sorted(folder.iterdir(), key=lambda file: file.name)]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: Connection | None = None
        # One lock for all: on a shared connection, one task's commit would commit another's half-done work.
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = db = await aiosqlite.connect(self.path, isolation_level="IMMEDIATE")
            db.row_factory = Row
            await self._migrate(db)
        except (OSError, aiosqlite.Error, UnusableDatabase) as error:
            await self.close()
            raise UnusableDatabase(f"The database {self.path} can't be used: {error}") from error

    async def close(self) -> None:
        async with self._lock:
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """Commit what the block wrote, or nothing if it raises. Never await Discord inside."""
        async with self._lock:
            db = self._connection
            if db is None:
                raise UnusableDatabase("The database is closed.")
            try:
                yield db
                if db.in_transaction:
                    await db.commit()
            except BaseException as error:
                # A cancelled statement may still be on its way to the connection's thread.
                if db.in_transaction or isinstance(error, asyncio.CancelledError):
                    await db.rollback()
                raise

    async def _migrate(self, db: Connection) -> None:
        scripts = migrations()
        version = await value(db, "PRAGMA user_version")
        if version > len(scripts):
            raise UnusableDatabase(f"it is version {version}, from a newer Endround. Upgrade the bot.")
        await db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        if 0 < version < len(scripts):
            async with aiosqlite.connect(self.path.with_name(f"{self.path.name}.before-v{len(scripts)}")) as copy:
                await db.backup(copy)
        for script in scripts[version:]:
            await db.executescript(script)


async def rows(db: Connection, sql: str, *parameters: Any) -> list[Row]:
    """A query in one hop to the connection's thread."""
    return list(await db.execute_fetchall(sql, parameters))


async def value(db: Connection, sql: str, *parameters: Any) -> Any:
    """The first column of the first row, or None."""
    found = await rows(db, sql, *parameters)
    return found[0][0] if found else None
