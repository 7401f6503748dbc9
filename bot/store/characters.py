"""Who owns which character, and the sheets of those who are not seated."""

from dataclasses import dataclass

from aiosqlite import Connection

from bot.store.database import rows, value
from bot.systems import SYSTEMS
from bot.table import Table
from rules.scene import Combatant
from rules.system import AnySystem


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

    @property
    def seated_at(self) -> int | None:
        return None if self.sheet else self.table

    def unpack(self) -> Combatant:
        assert self.sheet
        sheet: Combatant = SYSTEMS[self.system].State.model_validate_json(self.sheet).combatants[0]
        return sheet


async def of_user(db: Connection, user: int | None, guild: int | None = None) -> list[Character]:
    sql = "SELECT * FROM characters WHERE user_id = ?1 AND (?2 IS NULL OR guild_id = ?2) ORDER BY id"
    return [Character(*row) for row in await rows(db, sql, user, guild)]


async def last_seated_at(db: Connection, table: int) -> list[Character]:
    sql = "SELECT * FROM characters WHERE table_id = ? AND sheet IS NOT NULL"
    return [Character(*row) for row in await rows(db, sql, table)]


async def add(db: Connection, guild: int, user: int, system: AnySystem, sheet: Combatant) -> int:
    sql = "INSERT INTO characters VALUES (NULL, ?, ?, ?, ?, NULL, NULL, ?) RETURNING id"
    character: int = await value(db, sql, guild, user, system.KEY, sheet.name, _pack(system, sheet))
    return character


async def add_seated(db: Connection, table: Table, user: int, sheet: Combatant) -> int:
    sql = "INSERT INTO characters VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL) RETURNING id"
    character: int = await value(db, sql, table.guild, user, table.system.KEY, sheet.name, table.id, sheet.id)
    return character


async def seat(db: Connection, character: int, table: int, seat: int) -> None:
    sql = "UPDATE characters SET table_id = ?, seat = ?, sheet = NULL WHERE id = ?"
    await db.execute(sql, (table, seat, character))


async def unseat(db: Connection, character: int, system: AnySystem, sheet: Combatant) -> None:
    sql = "UPDATE characters SET name = ?, sheet = ? WHERE id = ?"
    await db.execute(sql, (sheet.name, _pack(system, sheet), character))


async def forget_seats(db: Connection, table: int) -> None:
    await db.execute("UPDATE characters SET table_id = NULL, seat = NULL WHERE table_id = ?", (table,))


async def give(db: Connection, character: int, user: int) -> None:
    await db.execute("UPDATE characters SET user_id = ? WHERE id = ?", (user, character))


async def delete(db: Connection, character: int) -> None:
    await db.execute("DELETE FROM characters WHERE id = ?", (character,))


def _pack(system: AnySystem, sheet: Combatant) -> str:
    """As a snapshot with one combatant, so that it carries a version and upgrades like any other."""
    packed: str = system.State(combatants=[sheet]).model_dump_json()
    return packed
