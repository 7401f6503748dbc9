"""A user's macros and latest rolls."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Row
from typing import Any, Literal

from bot.store.database.connection import Connection
from bot.store.text import pack, unpack
from bot.table import Caller
from rules.text import Line, joined, resolve

KEPT = 200  # open rolls for each user, and as many secret ones
_COLUMNS = "id, user_id, dice, macros, reason, secrecy, character, result, who, character_id, revealed"

Secrecy = Literal["me", "gm", "blind"]


@dataclass(frozen=True)
class Call:
    """What somebody asks to roll."""

    dice: str
    macros: str = ""
    reason: str = ""
    secrecy: Secrecy | None = None
    who: str | None = None
    """Whose sheet it names, if not the roller's usual character's."""
    character_id: int | None = None
    """The player's character that it was last rolled for, who may have been renamed since."""


@dataclass(frozen=True)
class Roll:
    id: int
    user: int
    call: Call
    character: str | None
    result: Sequence[Line] = ()
    revealed: bool = False
    totals: str = ""
    """Known only when it has just been made."""


def add(db: Connection, roll: Roll, asked_at: Caller | None) -> None:
    """Keep a roll. One in a thread that has no table of its own belongs to the parent's."""
    call = roll.call
    sql = f"""
    INSERT INTO rolls ({_COLUMNS}, table_id)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, (SELECT max(id) FROM tables WHERE id IN (?, ?)))
    """
    what = call.dice, call.macros, call.reason, call.secrecy, roll.character, pack(roll.result if call.secrecy else ())
    where = (asked_at.channel, asked_at.parent) if asked_at else (None, None)
    db.write(sql, roll.id, roll.user, *what, call.who, call.character_id, *where)
    sql = """
    DELETE FROM rolls WHERE id IN (
        SELECT id FROM rolls WHERE user_id = ? AND (secrecy IS NULL) = ? ORDER BY id DESC LIMIT -1 OFFSET ?)
    """
    db.write(sql, roll.user, call.secrecy is None, KEPT)


async def get(db: Connection, id_: int) -> Roll | None:
    found = await db.rows(f"SELECT {_COLUMNS} FROM rolls WHERE id = ?", id_)
    return _roll(found[0]) if found else None


async def latest(db: Connection, user: int, most: int = 2 * KEPT) -> list[Roll]:
    found = await db.rows(f"SELECT {_COLUMNS} FROM rolls WHERE user_id = ? ORDER BY id DESC LIMIT ?", user, most)
    return [_roll(row) for row in found]


async def recent_dice(db: Connection, user: int) -> list[str]:
    """Return what they rolled without a macro, newest first and each once."""
    sql = "SELECT dice FROM rolls WHERE user_id = ? AND macros = '' GROUP BY dice ORDER BY max(id) DESC"
    return [dice for (dice,) in await db.rows(sql, user)]


def mark_revealed(db: Connection, id_: int) -> None:
    db.write("UPDATE rolls SET revealed = 1 WHERE id = ?", id_)


async def macros(db: Connection, user: int) -> dict[str, str]:
    found = await db.rows("SELECT name, dice FROM macros WHERE user_id = ? ORDER BY name", user)
    return {row["name"]: row["dice"] for row in found}


def save_macro(db: Connection, user: int, name: str, dice: str) -> None:
    db.write("INSERT OR REPLACE INTO macros (user_id, name, dice) VALUES (?, ?, ?)", user, name, dice)


def delete_macro(db: Connection, user: int, name: str) -> None:
    db.write("DELETE FROM macros WHERE user_id = ? AND name = ?", user, name)


async def of_user(db: Connection, user: int) -> dict[str, Any]:
    """Return all that is kept here about a user, ready for JSON.

    A blind roll's result stays out until it is revealed.
    """
    return {"macros": await macros(db, user), "rolls": [_exported(roll) for roll in await latest(db, user)]}


def forget(db: Connection, user: int) -> None:
    db.write("DELETE FROM macros WHERE user_id = ?", user)
    db.write("DELETE FROM rolls WHERE user_id = ?", user)


def _roll(row: Row) -> Roll:
    call = Call(row["dice"], row["macros"], row["reason"], row["secrecy"], row["who"], row["character_id"])
    return Roll(row["id"], row["user_id"], call, row["character"], unpack(row["result"]), bool(row["revealed"]))


def _exported(roll: Roll) -> dict[str, Any]:
    withheld = roll.call.secrecy == "blind" and not roll.revealed
    result = None if withheld else resolve(joined(roll.result, "\n"), secrets=True) or None
    return vars(roll.call) | {"character": roll.character, "result": result}
