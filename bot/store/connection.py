"""An aiosqlite connection that can skip the hop to its thread."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from aiosqlite import Connection, Cursor
from aiosqlite.context import contextmanager as awaitable_result


class HurriedConnection(Connection):
    """While `hurried`, statements run on the spot, which takes less time than the hop.

    Set it only inside a write transaction: there a statement waits for no lock and no flush to disk.
    """

    def __init__(self, path: Path, busy_timeout: float) -> None:
        self.hurried = False
        self._raw = sqlite3.connect(path, timeout=busy_timeout, isolation_level="IMMEDIATE", check_same_thread=False)
        self._raw.row_factory = sqlite3.Row
        super().__init__(lambda: self._raw, iter_chunk_size=64)

    @awaitable_result
    async def execute(self, sql: str, parameters: Any = ()) -> Cursor:
        if self.hurried:
            return Cursor(self, self._raw.execute(sql, parameters))
        return await super().execute(sql, parameters)

    @awaitable_result
    async def executemany(self, sql: str, parameters: Iterable[Any]) -> Cursor:
        if self.hurried:
            return Cursor(self, self._raw.executemany(sql, parameters))
        return await super().executemany(sql, parameters)

    @awaitable_result
    async def execute_fetchall(self, sql: str, parameters: Any = ()) -> Iterable[sqlite3.Row]:
        if self.hurried:
            return self._raw.execute(sql, parameters).fetchall()
        return await super().execute_fetchall(sql, parameters)
