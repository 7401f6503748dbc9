"""Finding and erasing what is stored about one user, across tables."""

import re
from dataclasses import dataclass

from bot.store import tables
from bot.store.database.connection import Connection
from bot.store.snapshots import text_of
from bot.table import Caller

_STEPS_AT_ONCE = 2_000
_SNAPSHOTS_AT_ONCE = 4
_ERASED = "A change by someone who is forgotten"


@dataclass(frozen=True)
class Trace:
    """A step that a user took, or that mentions them, as the channel saw it."""

    guild: int
    table: int
    at: float
    text: str
    own: bool


async def stretches(db: Connection) -> list[range]:
    """Divide the whole log into stretches of step ids that are quick to search."""
    last: int = await db.value("SELECT coalesce(max(id), 0) FROM steps")
    return [range(first, first + _STEPS_AT_ONCE) for first in range(0, last + 1, _STEPS_AT_ONCE)]


async def traces(db: Connection, user: int, stretch: range) -> list[Trace]:
    sql = """
    SELECT guild_id, table_id, at, public, user_id IS ?1 FROM steps JOIN tables ON tables.id = table_id
    WHERE steps.id >= ?2 AND steps.id < ?3 AND (user_id = ?1 OR instr(public, ?1)) ORDER BY steps.id
    """
    return [Trace(*row) for row in await db.rows(sql, user, stretch.start, stretch.stop)]


async def quotations(db: Connection, user: int) -> list[Trace]:
    sql = """
    SELECT guild_id, table_id, at, quotations.public, 1 FROM quotations
    JOIN steps ON steps.id = step_id JOIN tables ON tables.id = table_id WHERE quotations.user_id = ? ORDER BY step_id
    """
    return [Trace(*row) for row in await db.rows(sql, user)]


async def erase_quotations(db: Connection, user: int) -> None:
    """Take a user's queued narration out of the steps in which it ran."""
    found = await db.rows("DELETE FROM quotations WHERE user_id = ? RETURNING step_id, gm, public", user)
    sql = """
    UPDATE steps SET gm = replace(gm, ?2, '["narration", "…"]'), public = replace(public, ?3, '> …') WHERE id = ?1
    """
    db.write_each(sql, [tuple(row) for row in found])


async def drafts(db: Connection, user: int) -> list[tuple[int, str]]:
    found = await db.rows("SELECT table_id, action FROM drafts WHERE user_id = ? ORDER BY id", user)
    return [(table, action) for table, action in found]


async def tables_remembering(db: Connection, user: int) -> list[Caller]:
    """Return where a user has a place, and where undo or redo still reaches a character of theirs."""
    sql = "SELECT DISTINCT guild_id, id FROM tables JOIN former_seats ON table_id = id WHERE user_id = ?"
    return [*await tables.of_user(db, user), *(Caller(*row) for row in await db.rows(sql, user))]


async def seats_of_others(db: Connection, table: int, user: int) -> set[int]:
    sql = """
    SELECT seat FROM characters WHERE table_id = ?1 AND user_id != ?2
    UNION SELECT seat FROM former_seats WHERE table_id = ?1 AND user_id != ?2
    """
    return {seat for (seat,) in await db.rows(sql, table, user)}


async def next_snapshots(db: Connection, table: int, after: int) -> dict[int, tuple[str, str | None]]:
    """Return a few of a table's snapshots, each with its step's side effects."""
    sql = """
    SELECT id, snapshot, side_effects FROM steps WHERE table_id = ? AND id > ? AND snapshot IS NOT NULL
    ORDER BY id LIMIT ?
    """
    found = await db.rows(sql, table, after, _SNAPSHOTS_AT_ONCE)
    return {step: (text_of(stored), side_effects) for step, stored, side_effects in found}


def replace_snapshot(db: Connection, step: int, snapshot: str, side_effects: str | None) -> None:
    db.write("UPDATE steps SET snapshot = ?, side_effects = ? WHERE id = ?", snapshot, side_effects, step)


async def erase_steps(db: Connection, user: int, stretch: range) -> list[Caller]:
    """Blank a user's own steps, and take their mentions out of the others. Returns where undo reaches any of those.

    The rows stay, as tables point at them.
    """
    sql = """
    SELECT steps.id, guild_id, table_id, user_id IS ?1 AS own, summary, public, gm, snapshot IS NOT NULL AS undoable
    FROM steps JOIN tables ON tables.id = table_id WHERE steps.id >= ?2 AND steps.id < ?3
        AND (user_id = ?1 OR instr(summary, ?1) OR instr(public, ?1) OR instr(gm, ?1))
    """
    found = await db.rows(sql, user, stretch.start, stretch.stop)
    sql = """
    UPDATE steps SET user_id = NULL, interaction_id = NULL, message_id = 0,
        summary = ?, public = '', gm = '', dice = '[]'
    WHERE id = ?
    """
    db.write_each(sql, [(_ERASED, row["id"]) for row in found if row["own"]])
    sql = "UPDATE steps SET side_effects = NULL WHERE id >= ? AND id < ? AND instr(side_effects, ?)"
    db.write(sql, stretch.start, stretch.stop, user)
    mention = re.compile(rf"(?:\\*<@\u200b?!?)?(?<!\d){user}(?!\d)>?")  # as it is, or escaped where undo quotes it
    cleaned = [
        (*(mention.sub("a player", row[text]) for text in ("summary", "public", "gm")), row["id"])
        for row in found
        if not row["own"]
    ]
    db.write_each("UPDATE steps SET summary = ?, public = ?, gm = ? WHERE id = ?", cleaned)
    return [Caller(row["guild_id"], row["table_id"]) for row in found if row["undoable"]]


def erase_rows(db: Connection, user: int) -> None:
    """Delete a user's own rows. Their characters must have left their tables first."""
    for table in (
        "characters",
        "former_seats",
        "chosen_tables",
        "drafts",
        "dropped_narration",
        "luck",
        "reminded_by_dm",
        "rolled_posts",
    ):
        db.write(f"DELETE FROM {table} WHERE user_id = ?", user)
