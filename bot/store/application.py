"""What the bot remembers of itself: the commands that it synced, and when each server's data goes."""

from collections.abc import Collection

from bot.store.database.connection import Connection

_OF_A_GUILD = ("characters", "templates", "random_tables", "prepared_encounters", "tables")
"""Where a server's data is, in an order in which it can be deleted."""


async def synced_digest(db: Connection, application: int) -> str | None:
    digest: str | None = await db.value("SELECT digest FROM synced_commands WHERE application_id = ?", application)
    return digest


def note_sync(db: Connection, application: int, digest: str) -> None:
    db.write("INSERT OR REPLACE INTO synced_commands (application_id, digest) VALUES (?, ?)", application, digest)


async def known_guilds(db: Connection) -> set[int]:
    sql = " UNION ".join(f"SELECT guild_id FROM {table}" for table in _OF_A_GUILD)
    return {guild for (guild,) in await db.rows(sql)}


async def purge_times(db: Connection) -> dict[int, float | None]:
    """Return when each server's data goes. That is None where the bot was a member when it last looked."""
    return {row["id"]: row["purge_at"] for row in await db.rows("SELECT id, purge_at FROM guilds")}


def keep_until(db: Connection, guilds: Collection[int], moment: float | None) -> None:
    sql = "INSERT OR REPLACE INTO guilds (id, purge_at) VALUES (?, ?)"
    db.write_each(sql, [(guild, moment) for guild in guilds])


def postpone_purges(db: Connection, earliest: float) -> None:
    db.write("UPDATE guilds SET purge_at = ?1 WHERE purge_at < ?1", earliest)


async def next_purge(db: Connection) -> float | None:
    moment: float | None = await db.value("SELECT min(purge_at) FROM guilds WHERE purge_at IS NOT NULL")
    return moment


def purge_guilds(db: Connection, now: float) -> None:
    for table in _OF_A_GUILD:
        db.write(f"DELETE FROM {table} WHERE guild_id IN (SELECT id FROM guilds WHERE purge_at <= ?)", now)
    db.write("DELETE FROM guilds WHERE purge_at <= ?", now)
