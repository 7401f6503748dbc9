"""Loading and saving a table."""

import json
from dataclasses import dataclass, field

from aiosqlite import Connection

from bot.store.database import rows, value
from bot.systems import DEFAULT, SYSTEMS
from bot.table import Caller, Clock, Seat, Table
from rules.plans import Plans

# One query, because every await on the database costs a thread hop.
_LOAD = """
SELECT tables.*, head.snapshot, head.user_id AS head_user,
    (SELECT json_group_array(user_id) FROM gms WHERE table_id = tables.id) AS gms,
    (SELECT json_group_array(json_array(seat, id, user_id, name))
        FROM characters WHERE table_id = tables.id AND sheet IS NULL) AS seats,
    (SELECT json_group_array(json_array(id, public))
        FROM steps INDEXED BY steps_undelivered WHERE table_id = tables.id AND message_id IS NULL) AS undelivered,
    EXISTS (SELECT 1 FROM steps WHERE interaction_id = ?3) AS repeated
FROM tables LEFT JOIN steps AS head ON head.id = tables.head
WHERE tables.id IN (?1, ?2) ORDER BY tables.id = ?1 DESC LIMIT 1
"""

_SAVE = """
INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET
    (system, settings, plans, clock, due_at, prompt, last_id, head, redo, log_from, tracker) =
    (excluded.system, excluded.settings, excluded.plans, excluded.clock, excluded.due_at, excluded.prompt,
     excluded.last_id, excluded.head, excluded.redo, excluded.log_from, excluded.tracker)
"""


@dataclass
class Loaded:
    """A table, and what the database held for it."""

    table: Table
    snapshot: str | None = None
    gms: frozenset[int] = frozenset()
    head_user: int | None = None
    undelivered: dict[int, str] = field(default_factory=dict)
    repeated: bool = False
    """The caller's interaction has already taken effect."""


async def load(db: Connection, caller: Caller) -> Loaded:
    """A channel with no table gets a blank one, and a new thread its parent's GMs, system and settings."""
    found = await rows(db, _LOAD, caller.channel, caller.parent, caller.interaction)
    system = SYSTEMS[found[0]["system"] if found else DEFAULT]
    table = Table(caller.channel, caller.guild, system, system.State())
    if not found:
        return Loaded(table)
    [row] = found
    table.settings, table.gms = json.loads(row["settings"]), set(json.loads(row["gms"]))
    if row["id"] != caller.channel:
        return Loaded(table)
    if row["snapshot"]:
        table.state = system.State.model_validate_json(row["snapshot"])
    table.guild, table.stored = row["guild_id"], True
    table.seats = {seat: Seat(*character) for seat, *character in json.loads(row["seats"])}
    table.plans, table.clock = Plans.model_validate_json(row["plans"]), Clock.model_validate_json(row["clock"])
    table.prompt, table.last_id, table.tracker = row["prompt"], row["last_id"], row["tracker"]
    table.head, table.redo, table.log_from = row["head"], json.loads(row["redo"]), row["log_from"]
    undelivered = dict(sorted(json.loads(row["undelivered"])))
    return Loaded(table, row["snapshot"], frozenset(table.gms), row["head_user"], undelivered, bool(row["repeated"]))


async def save(db: Connection, loaded: Loaded) -> None:
    table = loaded.table
    plans, clock = (model.model_dump_json(exclude_defaults=True) for model in (table.plans, table.clock))
    await db.execute(
        _SAVE,
        (
            *(table.id, table.guild, table.system.KEY, json.dumps(table.settings), plans, clock, table.clock.due),
            *(table.prompt, table.last_id, table.head, json.dumps(table.redo), table.log_from, table.tracker),
        ),
    )
    if table.gms != loaded.gms:
        await db.execute("DELETE FROM gms WHERE table_id = ?", (table.id,))
        await db.executemany("INSERT INTO gms VALUES (?, ?)", [(table.id, user) for user in table.gms])
    for id_, seat in table.seats.items():
        if (name := table.state[id_].name) != seat.name:
            await db.execute("UPDATE characters SET name = ? WHERE id = ?", (name, seat.character))


async def set_tracker(db: Connection, table: int, message: int | None, *, replacing: int | None = None) -> None:
    await db.execute("UPDATE tables SET tracker = ? WHERE id = ? AND tracker IS ?", (message, table, replacing))


async def due(db: Connection, now: float) -> list[Caller]:
    found = await rows(db, "SELECT guild_id, id FROM tables WHERE due_at <= ? ORDER BY due_at", now)
    return [Caller(*row) for row in found]


async def next_due(db: Connection) -> float | None:
    moment: float | None = await value(db, "SELECT min(due_at) FROM tables WHERE due_at IS NOT NULL")
    return moment


async def with_undelivered(db: Connection) -> list[Caller]:
    sql = "SELECT guild_id, id FROM tables WHERE id IN (SELECT table_id FROM steps WHERE message_id IS NULL)"
    return [Caller(*row) for row in await rows(db, sql)]


async def of_user(db: Connection, user: int) -> list[Caller]:
    """The tables where someone is a GM, has a character, or is named by the clock, as a cover is."""
    sql = """
    SELECT guild_id, id FROM tables WHERE instr(clock, ?1) OR id IN (
        SELECT table_id FROM gms WHERE user_id = ?1 UNION SELECT table_id FROM characters WHERE user_id = ?1)
    """
    return [Caller(*row) for row in await rows(db, sql, user)]
