"""What the bot remembers of itself: the commands that it synced, and the servers that it has left."""

from collections.abc import Collection

from aiosqlite import Connection

from bot.store.database import rows, value

_OF_A_GUILD = ("characters", "templates", "random_tables", "tables")
"""Where a server's data is, in an order in which it can be deleted."""


async def synced_digest(db: Connection, application: int) -> str | None:
    digest: str | None = await value(db, "SELECT digest FROM synced_commands WHERE application_id = ?", application)
    return digest


async def note_sync(db: Connection, application: int, digest: str) -> None:
    await db.execute(
        "INSERT OR REPLACE INTO synced_commands (application_id, digest) VALUES (?, ?)", (application, digest)
    )


async def known_guilds(db: Connection) -> set[int]:
    sql = " UNION ".join(f"SELECT guild_id FROM {table}" for table in _OF_A_GUILD)
    return {guild for (guild,) in await rows(db, sql)}


async def note_departures(db: Connection, guilds: Collection[int], now: float) -> None:
    sql = "INSERT OR IGNORE INTO departed_guilds (guild_id, at) VALUES (?, ?)"
    await db.executemany(sql, [(guild, now) for guild in guilds])


async def note_use(db: Connection, guild: int, now: float) -> None:
    """Start the countdown afresh for a server that uses the commands without the bot user."""
    await db.execute("INSERT OR REPLACE INTO departed_guilds (guild_id, at) VALUES (?, ?)", (guild, now))


async def note_returns(db: Connection, guilds: Collection[int]) -> None:
    await db.executemany("DELETE FROM departed_guilds WHERE guild_id = ?", [(guild,) for guild in guilds])


async def postpone_departures(db: Connection, earliest: float) -> None:
    await db.execute("UPDATE departed_guilds SET at = ?1 WHERE at < ?1", (earliest,))


async def first_departure(db: Connection) -> float | None:
    moment: float | None = await value(db, "SELECT min(at) FROM departed_guilds")
    return moment


async def purge_guilds(db: Connection, departed_by: float) -> None:
    for table in (*_OF_A_GUILD, "departed_guilds"):
        sql = f"DELETE FROM {table} WHERE guild_id IN (SELECT guild_id FROM departed_guilds WHERE at <= ?)"
        await db.execute(sql, (departed_by,))
