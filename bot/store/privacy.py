"""Finding and erasing what is stored about one user, across tables."""

import re
from dataclasses import dataclass

from aiosqlite import Connection

from bot.store import tables
from bot.store.database import rows
from bot.table import Caller

_MENTIONS = "(instr(summary, ?1) OR instr(public, ?1) OR instr(gm, ?1))"


@dataclass(frozen=True)
class Trace:
    """A step that a user took, or that mentions them, as the channel saw it."""

    guild: int
    table: int
    at: float
    text: str
    own: bool


async def traces(db: Connection, user: int) -> list[Trace]:
    sql = """
    SELECT guild_id, table_id, at, public, user_id IS ?1 FROM steps JOIN tables ON tables.id = table_id
    WHERE user_id = ?1 OR instr(public, ?1) ORDER BY steps.id
    """
    return [Trace(*row) for row in await rows(db, sql, user)]


async def drafts(db: Connection, user: int) -> list[tuple[int, str]]:
    found = await rows(db, "SELECT table_id, action FROM drafts WHERE user_id = ? ORDER BY id", user)
    return [(table, action) for table, action in found]


async def tables_remembering(db: Connection, user: int) -> list[Caller]:
    """Where they have a place, and where undo or redo still reaches a step that involves them."""
    sql = f"""
    SELECT guild_id, id FROM tables WHERE id IN (
        SELECT table_id FROM steps WHERE snapshot IS NOT NULL AND (user_id = ?1 OR {_MENTIONS}))
    """
    undoable = [Caller(*row) for row in await rows(db, sql, user)]
    return list(dict.fromkeys(await tables.of_user(db, user) + undoable))


async def erase_steps(db: Connection, user: int) -> None:
    """Blank their own steps, and take their mentions out of the others. The rows stay, as tables point at them."""
    sql = """
    UPDATE steps SET user_id = NULL, interaction_id = NULL, message_id = 0,
        summary = '', public = '', gm = '', dice = '[]'
    WHERE user_id = ?
    """
    await db.execute(sql, (user,))
    mention = re.compile(rf"(?:\\*<@\u200b?!?)?(?<!\d){user}(?!\d)>?")  # as it is, or escaped where undo quotes it
    found = await rows(db, f"SELECT id, summary, public, gm FROM steps WHERE {_MENTIONS}", user)
    cleaned = [(*(mention.sub("a player", text) for text in texts), id_) for id_, *texts in found]
    await db.executemany("UPDATE steps SET summary = ?, public = ?, gm = ? WHERE id = ?", cleaned)


async def erase_rows(db: Connection, user: int) -> None:
    """Their characters must have left their tables first."""
    for table in ("characters", "drafts", "luck", "reminded_by_dm"):
        await db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user,))
