"""Keeping undo's snapshots small: compressing the earlier ones, and dropping those that it no longer reaches.

Each function does a little, so that no command waits long for the database.
"""

from bot.store import snapshots
from bot.store.database.connection import Connection

AT_ONCE = 25
_MOST_COMPRESSED = 500_000
"""Characters in one transaction."""


async def compress(db: Connection, table: int) -> bool:
    """Compress a few of a table's earlier snapshots, and return whether there may be more."""
    sql = """
    SELECT id, snapshot FROM steps INDEXED BY steps_uncompressed
    WHERE table_id = ?1 AND typeof(snapshot) = 'text' AND id < (SELECT head FROM tables WHERE id = ?1) LIMIT ?2
    """
    found, done, size = await db.rows(sql, table, AT_ONCE), [], 0
    for step, snapshot in found:
        if size < _MOST_COMPRESSED:
            done.append((snapshots.compressed(snapshot), step))
            size += len(snapshot)
    db.write_each("UPDATE steps SET snapshot = ? WHERE id = ?", done)
    return len(found) == AT_ONCE or len(done) < len(found)


async def drop(db: Connection, table: int, before: int) -> bool:
    """Drop a few of the snapshots before a step, and return whether there may be more."""
    sql = """
    UPDATE steps SET snapshot = NULL, parent = NULL, side_effects = NULL WHERE id IN (
        SELECT id FROM steps WHERE table_id = ? AND id < ? AND snapshot IS NOT NULL LIMIT ?) RETURNING id
    """
    return len(await db.rows(sql, table, before, AT_ONCE)) == AT_ONCE


async def next_expiry(db: Connection) -> float | None:
    moment: float | None = await db.value("SELECT min(undo_until) FROM tables WHERE undo_until IS NOT NULL")
    return moment


async def expire(db: Connection, now: float) -> bool:
    """End undo at one table that has been idle for too long, and return whether there may be more to do."""
    found = await db.rows("SELECT id, head FROM tables WHERE undo_until <= ? LIMIT 1", now)
    for table, head in found:
        db.write("UPDATE steps SET parent = NULL WHERE id = ?", head)
        db.write("UPDATE tables SET redo = '[]' WHERE id = ?", table)
        sql = "SELECT max(id) FROM steps WHERE table_id = ? AND id < ? AND snapshot IS NOT NULL"
        spare = await db.value(sql, table, head)  # for recovery, should the current one be damaged
        if not await drop(db, table, before=spare or head):
            db.write("UPDATE tables SET undo_until = NULL WHERE id = ?", table)
    return bool(found)
