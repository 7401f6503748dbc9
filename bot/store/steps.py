"""The log of steps, and the snapshots that undo goes back to."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database.connection import Connection
from bot.store.snapshots import text_of
from bot.store.text import decode, encode, pack, unpack
from bot.table import Caller
from rules.chance import Throw
from rules.text import Line, Words


@dataclass(frozen=True)
class Change:
    """A snapshot, what brought it about, and the step before it."""

    snapshot: str
    summary: Words
    """In plain words. That of a step which is hidden from the players is a secret."""
    parent: int | None
    side_effects: str | None = None


@dataclass(frozen=True)
class Logged:
    at: float
    lines: Sequence[Line]
    public: str = ""
    """The lines as the channel is shown them, in Discord's Markdown."""


@dataclass(frozen=True)
class Shown:
    """A step, and the message that shows it if that is known."""

    id: int
    at: float
    lines: Sequence[Line]
    message: int | None
    player: int | None
    """Who changed the game by it. Speech and plain rolls have nobody."""
    changed: bool
    """It changed the game."""


@dataclass(frozen=True)
class LoggedEncounter:
    """Where an encounter is in a table's log."""

    start: int
    end: int | None
    name: str
    at: float
    """When it ended, or else began."""


def append(
    db: Connection,
    caller: Caller,
    told: Logged,
    dice: Sequence[Throw],
    change: Change | None,
    *,
    reminder: bool = False,
    moved_on: bool = False,
) -> int:
    sql = """
    INSERT INTO steps (
        id, table_id, user_id, interaction_id, at, summary, public, gm, dice, parent, message_id, snapshot, reminder,
        side_effects, moved_on)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    """
    step = db.new_step_id()
    db.write(
        sql,
        *(step, caller.channel, caller.user, caller.interaction, told.at, encode(change.summary) if change else ""),
        *(told.public, pack(told.lines), json.dumps(dice), change and change.parent),
        *(None if told.public else 0, change and change.snapshot, reminder, change and change.side_effects),
        moved_on,
    )
    return step


def note_quotation(db: Connection, step: int, author: int, quoted: Logged) -> None:
    """Note that some of a step's lines are the writing of someone other than its caller."""
    sql = "INSERT INTO quotations (step_id, user_id, gm, public) VALUES (?, ?, ?, ?)"
    db.write(sql, step, author, pack(quoted.lines)[1:-1], quoted.public)


def mark_delivered(db: Connection, messages: Mapping[int, int]) -> None:
    db.write_each("UPDATE steps SET message_id = ?2 WHERE id = ?1", list(messages.items()))


def note_message(db: Connection, interaction: int, message: int) -> None:
    db.write("UPDATE steps SET message_id = ? WHERE interaction_id = ?", message, interaction)


async def last_played(db: Connection, seconds: float, not_before: float) -> list[int]:
    """Return the tables with a step in the log's last so many seconds. It reads only that end of the log."""
    sql = """
    SELECT DISTINCT table_id FROM steps NOT INDEXED WHERE id > coalesce((
        SELECT id FROM steps WHERE at < max(?2, (SELECT at FROM steps ORDER BY id DESC LIMIT 1) - ?1)
        ORDER BY id DESC LIMIT 1), 0)
    """
    return [table for (table,) in await db.rows(sql, seconds, not_before)]


async def last_played_by(db: Connection, table: int, user: int) -> int | None:
    """Return the last step in which a user played at a table, else their first. Editing a sheet is not playing."""
    theirs = "SELECT id FROM steps WHERE table_id = ?1 AND user_id = ?2 AND summary != ''"
    sql = f"SELECT coalesce(({theirs} AND moved_on ORDER BY id DESC LIMIT 1), ({theirs} ORDER BY id LIMIT 1))"
    step: int | None = await db.value(sql, table, user)
    return step


async def shown_after(db: Connection, table: int, step: int, most: int) -> tuple[list[Shown], int]:
    """Return the last few of the steps that the channel was told after this one, and how many there are in all."""
    later = "FROM steps WHERE table_id = ? AND id > ? AND NOT reminder AND public != ''"
    columns = "id, at, gm, message_id, iif(summary != '', user_id, NULL), summary != ''"
    sql = f"SELECT {columns} {later} ORDER BY id DESC LIMIT ?"
    found = await db.rows(sql, table, step, most)
    count: int = await db.value(f"SELECT count(*) {later}", table, step)
    return [Shown(id_, at, unpack(lines), *rest) for id_, at, lines, *rest in reversed(found)], count


async def change(db: Connection, step: int) -> Change:
    [row] = await db.rows("SELECT snapshot, summary, parent, side_effects FROM steps WHERE id = ?", step)
    return Change(text_of(row["snapshot"]), decode(row["summary"]), row["parent"], row["side_effects"])


class Undoable(NamedTuple):
    step: int
    summary: Words
    parent: int
    side_effects: str | None


async def undoable(db: Connection, head: int | None, most: int) -> list[Undoable]:
    """Return the latest changes, newest first."""
    sql = """
    WITH RECURSIVE chain AS (
        SELECT id, summary, parent, side_effects FROM steps WHERE id = ?
        UNION ALL SELECT steps.id, steps.summary, steps.parent, steps.side_effects
        FROM steps JOIN chain ON steps.id = chain.parent LIMIT ?)
    SELECT * FROM chain WHERE parent IS NOT NULL
    """
    return [Undoable(step, decode(summary), *rest) for step, summary, *rest in await db.rows(sql, head, most)]


def shelve_log(db: Connection, table: int, next_from: int) -> None:
    """Keep the place of a table's latest encounter, as it is stored, now that another begins."""
    sql = """
    INSERT INTO earlier_logs (table_id, log_from, log_to, log_name)
    SELECT id, log_from, coalesce(log_to, ?2 - 1), log_name FROM tables WHERE id = ?1 AND log_from IS NOT NULL
    """
    db.write(sql, table, next_from)


async def encounters(db: Connection, table: int) -> list[LoggedEncounter]:
    """Return a table's encounters, the earliest first."""
    sql = """
    SELECT log_from, log_to, log_name,
        (SELECT at FROM steps WHERE table_id = ?1 AND id <= coalesce(log_to, log_from) ORDER BY id DESC LIMIT 1)
    FROM (
        SELECT log_from, log_to, log_name FROM earlier_logs WHERE table_id = ?1
        UNION ALL SELECT log_from, log_to, log_name FROM tables WHERE id = ?1 AND log_from IS NOT NULL)
    ORDER BY log_from
    """
    return [LoggedEncounter(*row) for row in await db.rows(sql, table)]


async def log(
    db: Connection, table: int, start: int, end: int | None, most: int
) -> tuple[list[tuple[float, int | None, str]], bool]:
    """Return each step's time, user and packed lines, and whether that is all: only `most` characters are read."""
    sql = """
    SELECT id, at, user_id, gm FROM steps WHERE table_id = ? AND id >= ? AND id < ? AND NOT reminder
    ORDER BY id DESC LIMIT 100
    """
    logged: list[tuple[float, int | None, str]] = []
    before = end + 1 if end else 2**63 - 1
    while most > 0 and (page := await db.rows(sql, table, start, before)):
        before = page[-1]["id"]
        for _, at, user, gm in page:
            most -= len(gm)
            if gm and most > 0:
                logged.append((at, user, gm))
    return logged[::-1], most > 0


async def keep_draft(db: Connection, table: int, user: int, action: str) -> int:
    """Keep a refused action for its Queue it button. Only a user's last 20 at a table are kept."""
    sql = """
    DELETE FROM drafts WHERE id IN (
        SELECT id FROM drafts WHERE table_id = ? AND user_id = ? ORDER BY id DESC LIMIT -1 OFFSET 19)
    """
    db.write(sql, table, user)
    sql = "INSERT INTO drafts (table_id, user_id, action) VALUES (?, ?, ?) RETURNING id"
    draft: int = await db.value(sql, table, user, action)
    return draft


async def take_draft(db: Connection, draft: int, user: int | None) -> str | None:
    action: str | None = await db.value("DELETE FROM drafts WHERE id = ? AND user_id = ? RETURNING action", draft, user)
    return action


def drop_drafts(db: Connection, table: int) -> None:
    db.write("DELETE FROM drafts WHERE table_id = ?", table)


async def shown_in(db: Connection, table: int, message: int) -> list[Line]:
    """Return the lines of the steps that a message shows."""
    sql = "SELECT gm FROM steps WHERE table_id = ? AND message_id = ? ORDER BY id"
    return [line for (stored,) in await db.rows(sql, table, message) for line in unpack(stored)]
