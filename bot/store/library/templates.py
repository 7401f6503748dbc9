"""The templates that GMs have saved."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database.connection import Connection
from bot.store.library.sharing import CO_OWNERS, HEIRS, OFFERING
from rules.game import Template
from rules.names import fold

NOBODY = 0
"""The owner of a template from a server that had no GM when templates got owners."""


class Saved(NamedTuple):
    owner: int
    name: str
    stats: str


async def of_guild(db: Connection, guild: int, system: str) -> list[Saved]:
    sql = "SELECT user_id, name, stats FROM templates WHERE guild_id = ? AND system = ? ORDER BY key, user_id"
    return [Saved(*row) for row in await db.rows(sql, guild, system)]


async def shared_with(
    db: Connection, user: int, guild: int, system: str, *, unowned: bool, at: int | None = None
) -> list[Saved]:
    """Return a user's templates and their co-GMs', by name. Of namesakes, the user's own is first.

    A table where they were appointed, and which they have yet to run, counts only while they are `at` it.
    """
    sql = f"""
    SELECT user_id, name, stats FROM templates WHERE guild_id = ?2 AND system = ?4 AND user_id IN (
        {CO_OWNERS} UNION SELECT {NOBODY} WHERE ?5)
    ORDER BY key, user_id != ?1, user_id
    """
    return [Saved(*row) for row in await db.rows(sql, user, guild, at, system, unowned)]


async def offered_to(db: Connection, user: int, guild: int, system: str) -> list[Saved]:
    """Return the templates of those who have made a user their co-GM, whether or not the user has taken that up."""
    sql = f"""
    SELECT user_id, name, stats FROM templates WHERE guild_id = ?2 AND system = ?3 AND user_id IN ({OFFERING})
    ORDER BY key, user_id
    """
    return [Saved(*row) for row in await db.rows(sql, user, guild, system)]


async def of_user(db: Connection, user: int) -> list[tuple[int, str, Template]]:
    """Return all that a user has saved, each with its server and system."""
    sql = "SELECT guild_id, system, name, stats FROM templates WHERE user_id = ? ORDER BY guild_id, system, key"
    return [(guild, game, Template(name, "", stats)) for guild, game, name, stats in await db.rows(sql, user)]


def save(db: Connection, guild: int, system: str, templates: Iterable[Saved]) -> None:
    sql = "INSERT OR REPLACE INTO templates (guild_id, system, user_id, key, name, stats) VALUES (?, ?, ?, ?, ?, ?)"
    db.write_each(sql, [(guild, system, owner, fold(name), name, stats) for owner, name, stats in templates])


def delete(db: Connection, guild: int, system: str, templates: Iterable[Saved]) -> None:
    sql = "DELETE FROM templates WHERE guild_id = ? AND system = ? AND user_id = ? AND key = ?"
    db.write_each(sql, [(guild, system, each.owner, fold(each.name)) for each in templates])


def bequeath(db: Connection, user: int) -> None:
    """Take a user's templates from them. Each co-GM who could use one keeps a copy."""
    sql = f"""
    INSERT OR IGNORE INTO templates (guild_id, system, key, name, stats, user_id)
    SELECT guild_id, system, key, name, stats, heir FROM templates JOIN ({HEIRS}) USING (guild_id) WHERE user_id = ?1
    """
    db.write(sql, user)
    db.write("DELETE FROM templates WHERE user_id = ?", user)
