"""Loading and saving a table."""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from sqlite3 import Row

from bot.store import characters, recovery, snapshots
from bot.store.database.connection import Connection
from bot.table import Caller, Clock, Seat, Table
from bot.table.games import DEFAULT, GAMES
from rules.auto.plans import Plans
from rules.data import from_json, to_json
from rules.packs.homebrew import PackFile

log = logging.getLogger(__name__)

# One query, because every await on the database costs a thread hop.
_LOAD = """
SELECT tables.id, guild_id, system, settings, plans, clock, prompt, last_id, head, redo, log_from, tracker,
    parent_id, deleted_at, log_to, log_name, card, undo_until, head.snapshot,
    (SELECT count(*) FROM steps INDEXED BY steps_uncompressed
        WHERE table_id = tables.id AND typeof(snapshot) = 'text') AS uncompressed,
    (SELECT json_group_array(user_id) FROM gms WHERE table_id = tables.id) AS gms,
    (SELECT json_group_array(json_array(seat, id, user_id, name))
        FROM characters WHERE table_id = tables.id AND sheet IS NULL) AS seats,
    (SELECT json_group_array(json_array(id, gm, reminder))
        FROM steps INDEXED BY steps_undelivered WHERE table_id = tables.id AND message_id IS NULL) AS undelivered,
    (SELECT json_group_array(json_array(place, name, system, text)) FROM packs WHERE table_id = tables.id) AS packs,
    EXISTS (SELECT 1 FROM steps WHERE interaction_id = ?3) AS repeated
FROM tables LEFT JOIN steps AS head ON head.id = tables.head
WHERE tables.id IN (?1, ?2) ORDER BY tables.id = ?1 DESC LIMIT 1
"""

_SAVED = """
system, settings, plans, clock, due_at, prompt, last_id, head, redo, log_from, tracker, parent_id, deleted_at,
log_to, log_name, undo_until
"""
_VALUES = "?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18"
_SAVE = f"""
INSERT INTO tables (id, guild_id, {_SAVED}) VALUES (?1, ?2, {_VALUES})
ON CONFLICT (id) DO UPDATE SET ({_SAVED}) = ({_VALUES})
"""


@dataclass
class Loaded:
    """A table, and what the database held for it."""

    table: Table
    snapshot: str | None = None
    gms: frozenset[int] = frozenset()
    undelivered: dict[int, str] = field(default_factory=dict)
    """The stored lines of each step that the channel has yet to be shown."""
    repeated: bool = False
    """The caller's interaction has already taken effect."""
    reminders: frozenset[int] = frozenset()
    """Those of the undelivered steps that are only reminders."""
    packs: tuple[PackFile, ...] = ()
    uncompressed: int = 0
    """How many of its snapshots are stored as text."""
    played: int | None = None
    """A character that their player has just acted for, which is saved with the table."""


async def load(db: Connection, caller: Caller) -> Loaded:
    """Load a table, and recover it first if it is damaged.

    A channel with no table gets a blank one, and a new thread its parent's GMs, system, settings and packs.
    """
    found = await db.rows(_LOAD, caller.channel, caller.parent, caller.interaction)
    try:
        loaded = _read(caller, found)
    except snapshots.UNREADABLE:
        log.warning("Table %s is damaged, and goes back to its last good snapshot.", found[0]["id"])
        await recovery.recover(db, found[0])
        loaded = _read(caller, await db.rows(_LOAD, caller.channel, caller.parent, caller.interaction))
    if caller.interaction and not caller.asked_in:  # it came from the channel itself
        loaded.table.parent, loaded.table.deleted_at = caller.parent or 0, None
    return loaded


def _read(caller: Caller, found: list[Row]) -> Loaded:
    if not found:
        return Loaded(Table(caller.channel, caller.guild, GAMES[DEFAULT], GAMES[DEFAULT].State()))
    [row] = found
    game, is_own = GAMES[row["system"]], row["id"] == caller.channel
    state = snapshots.read(game, row["snapshot"]) if is_own and row["snapshot"] else game.State()
    table = Table(caller.channel, caller.guild, game, state, json.loads(row["settings"]), set(json.loads(row["gms"])))
    table.packs = _packs(row["packs"])
    if not is_own:
        return Loaded(table)
    table.guild, table.stored = row["guild_id"], True
    table.parent, table.deleted_at, table.undo_until = row["parent_id"], row["deleted_at"], row["undo_until"]
    table.log_to, table.log_name, table.card = row["log_to"], row["log_name"], row["card"]
    table.seats = {seat: Seat(*character) for seat, *character in json.loads(row["seats"])}
    table.plans, table.clock = from_json(Plans, row["plans"]), from_json(Clock, row["clock"])
    table.prompt, table.last_id, table.tracker = row["prompt"], row["last_id"], row["tracker"]
    table.head, table.redo, table.log_from = row["head"], json.loads(row["redo"]), row["log_from"]
    table.state.each(table.seats), table.awaited(), table.options  # each raises if the parts don't fit together
    undelivered = sorted(json.loads(row["undelivered"]))
    return Loaded(
        table,
        row["snapshot"],
        frozenset(table.gms),
        {step: lines for step, lines, _ in undelivered},
        bool(row["repeated"]),
        frozenset(step for step, _, reminder in undelivered if reminder),
        table.packs,
        row["uncompressed"],
    )


@lru_cache(maxsize=256)
def _packs(stored: str) -> tuple[PackFile, ...]:
    """Read a table's packs. The same strings come back each time, so looking up their merged rules is quick."""
    return tuple(PackFile(*pack) for _, *pack in sorted(json.loads(stored)))


def save(db: Connection, loaded: Loaded, by: int | None = None) -> None:
    """Save a table. Any new GM but the user `by` whom it is saved has been appointed.

    A new thread's GMs stand as they do in its channel.
    """
    table = loaded.table
    plans, clock = (to_json(model, exclude_defaults=True) for model in (table.plans, table.clock))
    snapshots.require_readable(Plans, plans)
    snapshots.require_readable(Clock, clock)
    db.write(
        _SAVE,
        *(table.id, table.guild, table.game.KEY, json.dumps(table.settings), plans, clock, table.clock.due),
        *(table.prompt, table.last_id, table.head, json.dumps(table.redo), table.log_from, table.tracker),
        *(table.parent, table.deleted_at, table.log_to, table.log_name, table.undo_until),
    )
    if table.gms != loaded.gms:
        sql = "DELETE FROM gms WHERE table_id = ? AND user_id = ?"
        db.write_each(sql, [(table.id, user) for user in loaded.gms - table.gms])
        sql = """
        INSERT INTO gms (table_id, user_id, appointed)
        VALUES (?1, ?2, coalesce((SELECT appointed FROM gms WHERE table_id = ?3 AND user_id = ?2), ?4))
        """
        parent = None if table.stored else table.parent
        db.write_each(sql, [(table.id, user, parent, user != by) for user in table.gms - loaded.gms])
    if table.packs != loaded.packs:
        db.write("DELETE FROM packs WHERE table_id = ?", table.id)
        sql = "INSERT INTO packs (table_id, place, name, system, text) VALUES (?, ?, ?, ?, ?)"
        db.write_each(sql, [(table.id, place, *pack) for place, pack in enumerate(table.packs)])
    for id_, seat in table.seats.items():
        if (name := table.state[id_].name) != seat.name:
            db.write("UPDATE characters SET name = ? WHERE id = ?", name, seat.character)
    if loaded.played:
        characters.note_played(db, loaded.played)


async def run_by(db: Connection, user: int) -> set[int]:
    return {table for (table,) in await db.rows("SELECT table_id FROM gms WHERE user_id = ?", user)}


def accept_seat(db: Connection, table: Table, user: int) -> None:
    """Note that an appointed GM runs this table, and so shares their templates with its other GMs."""
    sql = "UPDATE gms SET appointed = 0 WHERE table_id = ? AND user_id = ? AND appointed"
    db.write(sql, table.id if table.stored else table.parent, user)


def stop_clock(db: Connection, table: int) -> None:
    """Leave a table out of `due` until it is next saved."""
    db.write("UPDATE tables SET due_at = NULL WHERE id = ?", table)


def set_parent(db: Connection, table: int, parent: int) -> None:
    db.write("UPDATE tables SET parent_id = ? WHERE id = ?", parent, table)


async def places(db: Connection, guild: int) -> dict[int, int | None]:
    """Return the `Table.parent` of each of a server's tables that is not known to be deleted."""
    found = await db.rows("SELECT id, parent_id FROM tables WHERE guild_id = ? AND deleted_at IS NULL", guild)
    return {row["id"]: row["parent_id"] for row in found}


async def first_deletion(db: Connection) -> float | None:
    moment: float | None = await db.value("SELECT min(deleted_at) FROM tables WHERE deleted_at IS NOT NULL")
    return moment


def purge(db: Connection, deleted_by: float) -> None:
    sql = """
    UPDATE characters SET table_id = NULL, seat = NULL WHERE table_id IN (SELECT id FROM tables WHERE deleted_at <= ?)
    """
    db.write(sql, deleted_by)
    db.write("DELETE FROM tables WHERE deleted_at <= ?", deleted_by)


def set_tracker(db: Connection, table: int, message: int | None, *, replacing: int | None = None) -> None:
    db.write("UPDATE tables SET tracker = ? WHERE id = ? AND tracker IS ?", message, table, replacing)


def set_cards(db: Connection, cards: Mapping[int, int | None]) -> None:
    db.write_each("UPDATE tables SET card = ?2 WHERE id = ?1", list(cards.items()))


async def find(db: Connection, table: int) -> Caller | None:
    """Return the bot's clock as the caller at a table, if there is one."""
    guild = await db.value("SELECT guild_id FROM tables WHERE id = ?", table)
    return None if guild is None else Caller(guild, table)


async def due(db: Connection, now: float) -> list[Caller]:
    found = await db.rows("SELECT guild_id, id FROM tables WHERE due_at <= ? ORDER BY due_at", now)
    return [Caller(*row) for row in found]


async def next_due(db: Connection) -> float | None:
    moment: float | None = await db.value("SELECT min(due_at) FROM tables WHERE due_at IS NOT NULL")
    return moment


async def with_undelivered(db: Connection, since: float) -> list[Caller]:
    sql = """
    SELECT guild_id, id FROM tables WHERE id IN (SELECT table_id FROM steps WHERE message_id IS NULL AND at >= ?)
    """
    return [Caller(*row) for row in await db.rows(sql, since)]


async def of_user(db: Connection, user: int) -> list[Caller]:
    """Return the tables where someone is a GM, has a character, or is named by the clock, as a cover is."""
    sql = """
    SELECT guild_id, id FROM tables WHERE instr(clock, ?1) OR id IN (
        SELECT table_id FROM gms WHERE user_id = ?1 UNION SELECT table_id FROM characters WHERE user_id = ?1)
    """
    return [Caller(*row) for row in await db.rows(sql, user)]
