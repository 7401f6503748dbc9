"""A server's own templates."""

from collections.abc import Iterable

from aiosqlite import Connection

from bot.store.database import rows
from rules.names import fold
from rules.system import Template


async def of_guild(db: Connection, guild: int, system: str) -> list[Template]:
    sql = "SELECT name, stats FROM templates WHERE guild_id = ? AND system = ? ORDER BY key"
    return [Template(name, "This server's", stats) for name, stats in await rows(db, sql, guild, system)]


async def save(db: Connection, guild: int, system: str, templates: Iterable[Template]) -> None:
    values = [(guild, system, fold(each.name), each.name, each.stats) for each in templates]
    await db.executemany("INSERT OR REPLACE INTO templates VALUES (?, ?, ?, ?, ?)", values)


async def delete(db: Connection, guild: int, system: str, name: str) -> None:
    await db.execute("DELETE FROM templates WHERE guild_id = ? AND system = ? AND key = ?", (guild, system, fold(name)))
