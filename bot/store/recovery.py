"""Finding tables whose stored data can't be read, and putting them back as they last could be."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from bot.store import characters, snapshots
from bot.store.database.connection import Connection
from bot.store.snapshots import UNREADABLE
from bot.store.text import pack
from bot.table import Clock
from bot.table.games import GAMES
from bot.table.settings import TableSettings
from rules.auto.plans import Plans
from rules.data import from_json, to_json
from rules.engine.scene import Scene
from rules.game import AnyGame
from rules.sheets.combatant import Combatant
from rules.text import story

_MOST_TRIED = 20
_NOTICE = (
    "⚠️ Some of this table's saved data could not be read, so it is back as it last could be. `/status` shows how "
    "things stand, and `/join` seats a character who is missing."
)


def damaged_tables(db: sqlite3.Connection) -> Iterator[int]:
    """Yield the tables that would be recovered at their next use. It blocks, and reads a database of any version."""
    db.row_factory = sqlite3.Row
    sql = """
    SELECT tables.id, system, settings, plans, clock, redo, snapshot
    FROM tables LEFT JOIN steps ON steps.id = tables.head ORDER BY tables.id
    """
    for row in db.execute(sql):
        game = GAMES[row["system"]]
        if _damaged_columns(game, row) or not _state(game, row["snapshot"] or "{}"):
            yield row["id"]


def recovered_tables(db: sqlite3.Connection) -> list[int]:
    return [table for (table,) in db.execute("SELECT id FROM tables WHERE recoveries ORDER BY id")]


async def recover(db: Connection, row: sqlite3.Row) -> None:
    """Reset a table's damaged columns, and append its last good snapshot as a step that tells the channel so."""
    table, game = row["id"], GAMES[row["system"]]
    for column, blank in _damaged_columns(game, row).items():
        db.write(f"UPDATE tables SET {column} = ? WHERE id = ?", blank, table)
    state, summary, parent = await _last_good(db, table, game)
    seats = {seat: (character, name) for seat, character, _, name in json.loads(row["seats"])}
    for seat, (character, name) in seats.items():
        if not state.get(seat):
            characters.unseat(db, character, game, snapshots.salvage(game, row["snapshot"], name, seat))
    for sheet in state.combatants:
        sheet.player = sheet.id in seats
    sql = """
    INSERT INTO steps (id, table_id, at, summary, public, gm, dice, parent, snapshot)
    SELECT ?8, ?1, coalesce(max(at), 0), ?2, ?3, ?4, '[]', ?5, ?6 FROM steps WHERE id = ?7
    """
    told = _NOTICE, pack([story(_NOTICE)])
    step = db.new_step_id()
    db.write(sql, table, summary, *told, parent, to_json(state), row["head"], step)
    sql = "UPDATE tables SET head = ?, redo = '[]', prompt = prompt + 1, recoveries = recoveries + 1 WHERE id = ?"
    db.write(sql, step, table)


async def _last_good(db: Connection, table: int, game: AnyGame) -> tuple[Scene[Combatant], str, int | None]:
    sql = """
    SELECT snapshot, summary, parent FROM steps WHERE table_id = ? AND snapshot IS NOT NULL ORDER BY id DESC LIMIT ?
    """
    for snapshot, summary, parent in await db.rows(sql, table, _MOST_TRIED):
        if state := _state(game, snapshots.text_of(snapshot)):
            return state, summary, parent
    return game.State(), "", None


def _state(game: AnyGame, snapshot: str) -> Scene[Combatant] | None:
    with suppress(*UNREADABLE):
        state = snapshots.read(game, snapshot)
        game.question(state, game.HouseRules()), state.turn, state.up()
        return state
    return None


def _damaged_columns(game: AnyGame, row: sqlite3.Row) -> dict[str, str]:
    """Return each column that can't be read, with the blank value to put in its place."""
    readers: dict[str, tuple[Callable[[str], object], str]] = {
        "settings": (lambda text: [each.model_validate_json(text) for each in (TableSettings, game.HouseRules)], "{}"),
        "plans": (partial(from_json, Plans), "{}"),
        "clock": (partial(from_json, Clock), "{}"),
        "redo": (json.loads, "[]"),
    }
    damaged = {}
    for column, (read, blank) in readers.items():
        try:
            read(row[column])
        except UNREADABLE:
            damaged[column] = blank
    return damaged
