"""SQLite on a thread of its own, so that no query stalls the event loop.

Each crossing to that thread costs more than most statements. So a write only joins a queue, and crosses with the next
query or with the commit.
"""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

_BUSY_TIMEOUT = 0.5
"""Seconds to wait for another program's lock. Discord gives a command only three."""
_ONLY_READ = ("SELECT", "WITH", "PRAGMA")


class Connection:
    """One transaction's use of the database."""

    def __init__(self, worker: "Worker") -> None:
        self._worker = worker
        self.queued: deque[tuple[str, Sequence[Any]]] = deque()
        self.has_written = False
        self.keep = False
        self.in_savepoint = False
        self.error: Exception | None = None
        """Why its writes, or those that it read, were not saved."""

    def write(self, sql: str, *parameters: Any) -> None:
        self.queued.append((sql, parameters))
        self.has_written = True

    def write_each(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        for row in rows:
            self.write(sql, *row)

    async def rows(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        """Run a query, or a write with RETURNING, after all that is queued."""
        writes = not sql.lstrip().startswith(_ONLY_READ)
        self.has_written |= writes
        return await self._worker.run(self._worker.query, self, sql, parameters, writes)

    async def value(self, sql: str, *parameters: Any) -> Any:
        """Return the first column of the first row, or None."""
        found = await self.rows(sql, *parameters)
        return found[0][0] if found else None

    def new_step_id(self) -> int:
        """Return an id without asking SQLite. Only one bot at a time has the database."""
        self._worker.last_step += 1
        return self._worker.last_step


class Worker:
    """The thread and its connection. Call every other method through `run`."""

    sqlite: sqlite3.Connection

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "database")
        self.ended: deque[Connection] = deque()
        """Transactions whose last writes are yet to be made, or taken back."""
        self.last_step = 0
        self._uncommitted: set[Connection] = set()

    def run(self, work: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self.thread, work, *arguments)

    def open(self, path: Path) -> None:
        self.sqlite = sqlite3.connect(path, timeout=_BUSY_TIMEOUT, isolation_level=None)
        self.sqlite.row_factory = sqlite3.Row

    def query(self, asker: Connection, sql: str, parameters: Sequence[Any], writes: bool) -> list[sqlite3.Row]:
        self._catch_up()
        with self._noting_loss():
            if asker.queued or writes:
                self._write(asker)
            if self.sqlite.in_transaction:
                self._uncommitted.add(asker)
            return self.sqlite.execute(sql, parameters).fetchall()

    def commit(self) -> None:
        self._catch_up()
        try:
            self.sqlite.commit()
        except sqlite3.Error as error:
            self.sqlite.rollback()
            self._lose(error)
        self._uncommitted.clear()

    def _catch_up(self) -> None:
        while self.ended:
            each = self.ended.popleft()
            if each.keep and not each.error:
                try:
                    with self._noting_loss():
                        self._write(each)
                    continue
                except Exception as error:
                    each.error = error
            if each.in_savepoint:
                self.sqlite.execute("ROLLBACK TO one")

    def _write(self, writer: Connection) -> None:
        if not writer.in_savepoint:
            if not self.sqlite.in_transaction:
                self.sqlite.execute("BEGIN IMMEDIATE")
            self.sqlite.execute("SAVEPOINT one")
            writer.in_savepoint = True
            self._uncommitted.add(writer)
        while writer.queued:
            self.sqlite.execute(*writer.queued.popleft())

    @contextmanager
    def _noting_loss(self) -> Iterator[None]:
        """SQLite may give up all that is uncommitted, as when the disk fails."""
        try:
            yield
        except sqlite3.Error as error:
            if not self.sqlite.in_transaction:
                self._lose(error)
            raise

    def _lose(self, error: Exception) -> None:
        for each in self._uncommitted:
            each.error, each.in_savepoint = error, False
        self._uncommitted.clear()
