"""What the bot remembers of itself: the commands that it synced, and when each server's data goes."""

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


async def purge_times(db: Connection) -> dict[int, float | None]:
    """Return when each server's data goes. That is None where the bot was a member when it last looked."""
    return {row["id"]: row["purge_at"] for row in await rows(db, "SELECT id, purge_at FROM guilds")}


async def keep_until(db: Connection, guilds: Collection[int], moment: float | None) -> None:
    sql = "INSERT OR REPLACE INTO guilds (id, purge_at) VALUES (?, ?)"
    await db.executemany(sql, [(guild, moment) for guild in guilds])


async def postpone_purges(db: Connection, earliest: float) -> None:
    await db.execute("UPDATE guilds SET purge_at = ?1 WHERE purge_at < ?1", (earliest,))


async def next_purge(db: Connection) -> float | None:
    moment: float | None = await value(db, "SELECT min(purge_at) FROM guilds WHERE purge_at IS NOT NULL")
    return moment


async def purge_guilds(db: Connection, now: float) -> None:
    for table in _OF_A_GUILD:
        await db.execute(f"DELETE FROM {table} WHERE guild_id IN (SELECT id FROM guilds WHERE purge_at <= ?)", (now,))
    await db.execute("DELETE FROM guilds WHERE purge_at <= ?", (now,))
