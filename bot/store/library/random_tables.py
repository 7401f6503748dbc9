"""The random tables that GMs have saved."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database.connection import Connection
from bot.store.library.sharing import CO_OWNERS, HEIRS, OFFERING
from rules.names import fold


class Saved(NamedTuple):
    owner: int
    name: str
    text: str


async def of_guild(db: Connection, guild: int) -> list[Saved]:
    sql = "SELECT user_id, name, text FROM random_tables WHERE guild_id = ? ORDER BY key, user_id"
    return [Saved(*row) for row in await db.rows(sql, guild)]


async def shared_with(db: Connection, user: int, guild: int, at: int | None) -> list[Saved]:
    """Return a user's random tables and their co-GMs', by name. Of namesakes, the user's own is first."""
    sql = f"""
    SELECT user_id, name, text FROM random_tables WHERE guild_id = ?2 AND user_id IN ({CO_OWNERS})
    ORDER BY key, user_id != ?1, user_id
    """
    return [Saved(*row) for row in await db.rows(sql, user, guild, at)]


async def offered_to(db: Connection, user: int, guild: int) -> list[Saved]:
    """Return the random tables of those who have made a user their co-GM."""
    sql = f"""
    SELECT user_id, name, text FROM random_tables WHERE guild_id = ?2 AND user_id IN ({OFFERING}) ORDER BY key, user_id
    """
    return [Saved(*row) for row in await db.rows(sql, user, guild)]


async def of_user(db: Connection, user: int) -> list[dict[str, str]]:
    """Return all that a user has saved, ready for JSON."""
    sql = "SELECT guild_id, name, text FROM random_tables WHERE user_id = ? ORDER BY guild_id, key"
    return [{"server": str(guild), "name": name, "rows": text} for guild, name, text in await db.rows(sql, user)]


def save(db: Connection, guild: int, tables: Iterable[Saved]) -> None:
    sql = "INSERT OR REPLACE INTO random_tables (guild_id, user_id, key, name, text) VALUES (?, ?, ?, ?, ?)"
    db.write_each(sql, [(guild, owner, fold(name), name, text) for owner, name, text in tables])


def delete(db: Connection, guild: int, tables: Iterable[Saved]) -> None:
    sql = "DELETE FROM random_tables WHERE guild_id = ? AND user_id = ? AND key = ?"
    db.write_each(sql, [(guild, each.owner, fold(each.name)) for each in tables])


def bequeath(db: Connection, user: int) -> None:
    """Take a user's random tables from them. Each co-GM who could use one keeps a copy."""
    sql = f"""
    INSERT OR IGNORE INTO random_tables (guild_id, key, name, text, user_id)
    SELECT guild_id, key, name, text, heir FROM random_tables JOIN ({HEIRS}) USING (guild_id) WHERE user_id = ?1
    """
    db.write(sql, user)
    db.write("DELETE FROM random_tables WHERE user_id = ?", user)
