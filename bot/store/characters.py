"""Who owns which character, and the sheets of those who are not seated."""

from dataclasses import dataclass

from bot.store import snapshots
from bot.store.database.connection import Connection
from bot.table import Table
from bot.table.games import GAMES
from rules.game import AnyGame
from rules.sheets.combatant import Combatant

_COLUMNS = "id, guild_id, user_id, system, name, table_id, seat, sheet, played"


@dataclass(frozen=True)
class Character:
    id: int
    guild: int
    user: int
    system: str
    name: str
    table: int | None
    seat: int | None
    sheet: str | None
    played: int
    """Of a user's characters in a server, the one last played has the highest."""

    @property
    def seated_at(self) -> int | None:
        return None if self.sheet else self.table

    def unpack(self) -> Combatant:
        """Return the sheet of a character who is not seated, or as much of it as can be read."""
        assert self.sheet
        game = GAMES[self.system]
        try:
            return snapshots.read(game, self.sheet).combatants[0]
        except snapshots.UNREADABLE:
            return snapshots.salvage(game, self.sheet, self.name)


async def of_user(db: Connection, user: int | None, guild: int | None = None) -> list[Character]:
    sql = f"SELECT {_COLUMNS} FROM characters WHERE user_id = ?1 AND (?2 IS NULL OR guild_id = ?2) ORDER BY id"
    return [Character(*row) for row in await db.rows(sql, user, guild)]


async def within_reach(db: Connection, user: int, guild: int) -> list[Character]:
    """Return a user's characters in a server, and then those who sit at the tables that they run."""
    sql = f"""
    SELECT {_COLUMNS} FROM characters WHERE guild_id = ?2 AND (
        user_id = ?1 OR sheet IS NULL AND table_id IN (SELECT table_id FROM gms WHERE user_id = ?1))
    ORDER BY user_id != ?1, id
    """
    return [Character(*row) for row in await db.rows(sql, user, guild)]


async def last_seated_at(db: Connection, table: int) -> list[Character]:
    sql = f"SELECT {_COLUMNS} FROM characters WHERE table_id = ? AND sheet IS NOT NULL"
    return [Character(*row) for row in await db.rows(sql, table)]


async def get(db: Connection, character: int) -> Character:
    [row] = await db.rows(f"SELECT {_COLUMNS} FROM characters WHERE id = ?", character)
    return Character(*row)


async def count(db: Connection, user: int, guild: int) -> int:
    number: int = await db.value("SELECT count(*) FROM characters WHERE user_id = ? AND guild_id = ?", user, guild)
    return number


async def add(db: Connection, guild: int, user: int, game: AnyGame, sheet: Combatant) -> Character:
    sql = f"INSERT INTO characters (guild_id, user_id, system, name, sheet) VALUES (?, ?, ?, ?, ?) RETURNING {_COLUMNS}"
    [row] = await db.rows(sql, guild, user, game.KEY, sheet.name, snapshots.pack(game, sheet))
    return Character(*row)


async def add_seated(db: Connection, table: Table, user: int, sheet: Combatant) -> int:
    sql = "INSERT INTO characters (guild_id, user_id, system, name, table_id, seat) VALUES (?,?,?,?,?,?) RETURNING id"
    character: int = await db.value(sql, table.guild, user, table.game.KEY, sheet.name, table.id, sheet.id)
    return character


def seat(db: Connection, character: int, table: int, seat: int) -> None:
    sql = "UPDATE characters SET table_id = ?, seat = ?, sheet = NULL WHERE id = ?"
    db.write(sql, table, seat, character)


def update(db: Connection, character: int, game: AnyGame, sheet: Combatant) -> None:
    """Keep the sheet of a character who is not seated."""
    sql = "UPDATE characters SET name = ?, sheet = ? WHERE id = ?"
    db.write(sql, sheet.name, snapshots.pack(game, sheet), character)


def unseat(db: Connection, character: int, game: AnyGame, sheet: Combatant) -> None:
    update(db, character, game, sheet)
    sql = """
    INSERT OR REPLACE INTO former_seats (table_id, seat, character_id, user_id)
    SELECT table_id, seat, id, user_id FROM characters WHERE id = ?
    """
    db.write(sql, character)


async def former_seats(db: Connection, table: int, character: int) -> list[int]:
    sql = "SELECT seat FROM former_seats WHERE table_id = ? AND character_id = ?"
    return [seat for (seat,) in await db.rows(sql, table, character)]


async def vacated_seats(db: Connection, table: int) -> set[int]:
    """Return the seats that players' characters have left, as far back as undo reaches."""
    return {seat for (seat,) in await db.rows("SELECT seat FROM former_seats WHERE table_id = ?", table)}


async def in_former_seat(db: Connection, table: int, seat: int) -> Character | None:
    """Return whoever left a seat, unless they have been deleted."""
    sql = f"""
    SELECT {_COLUMNS} FROM characters WHERE id = (SELECT character_id FROM former_seats WHERE table_id = ? AND seat = ?)
    """
    found = await db.rows(sql, table, seat)
    return Character(*found[0]) if found else None


def drop_former_seat(db: Connection, table: int, seat: int) -> None:
    db.write("DELETE FROM former_seats WHERE table_id = ? AND seat = ?", table, seat)


def drop_former_seats(db: Connection, table: int) -> None:
    db.write("DELETE FROM former_seats WHERE table_id = ?", table)


def forget_seat(db: Connection, character: int) -> None:
    db.write("UPDATE characters SET table_id = NULL, seat = NULL WHERE id = ?", character)


def forget_seats(db: Connection, table: int) -> None:
    db.write("UPDATE characters SET table_id = NULL, seat = NULL WHERE table_id = ?", table)


def note_played(db: Connection, character: int) -> None:
    sql = """
    UPDATE characters SET played = 1 + (
        SELECT max(played) FROM characters AS theirs WHERE theirs.user_id = characters.user_id)
    WHERE id = ?
    """
    db.write(sql, character)


def give(db: Connection, character: int, user: int) -> None:
    db.write("UPDATE characters SET user_id = ?, played = 0 WHERE id = ?", user, character)


def delete(db: Connection, character: int) -> None:
    db.write("DELETE FROM characters WHERE id = ?", character)
