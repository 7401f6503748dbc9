"""The narration of queued turns that never ran."""

from typing import NamedTuple

from bot.store.database.connection import Connection

MOST_KEPT = 50
"""For each writer at a table."""


class Dropped(NamedTuple):
    id: int
    table: int
    name: str
    text: str


def add(db: Connection, table: int, user: int, name: str, text: str) -> None:
    remove(db, table, user, text)
    sql = "INSERT INTO dropped_narration (table_id, user_id, name, text) VALUES (?, ?, ?, ?)"
    db.write(sql, table, user, name, text)
    sql = """
    DELETE FROM dropped_narration WHERE id IN (
        SELECT id FROM dropped_narration WHERE table_id = ? AND user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)
    """
    db.write(sql, table, user, MOST_KEPT)


def remove(db: Connection, table: int, user: int, text: str) -> None:
    sql = "DELETE FROM dropped_narration WHERE table_id = ? AND user_id = ? AND text = ?"
    db.write(sql, table, user, text)


def discard(db: Connection, table: int, user: int, up_to: int) -> None:
    sql = "DELETE FROM dropped_narration WHERE table_id = ? AND user_id = ? AND id <= ?"
    db.write(sql, table, user, up_to)


async def of_user(db: Connection, user: int, table: int | None = None) -> list[Dropped]:
    sql = """
    SELECT id, table_id, name, text FROM dropped_narration WHERE user_id = ? AND table_id = coalesce(?, table_id)
    ORDER BY id
    """
    return [Dropped(*row) for row in await db.rows(sql, user, table)]
