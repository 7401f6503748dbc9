"""Named texts that GMs save and share with their co-GMs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database.connection import Connection
from bot.store.library.sharing import CO_OWNERS, HEIRS, OFFERING
from rules.names import fold


class Saved(NamedTuple):
    owner: int
    name: str
    text: str


@dataclass(frozen=True)
class Shelf:
    sql_table: str

    async def of_guild(self, db: Connection, guild: int) -> list[Saved]:
        return await self._select(db, "guild_id = ? ORDER BY key, user_id", guild)

    async def shared_with(self, db: Connection, user: int, guild: int, at: int | None) -> list[Saved]:
        """Return a user's own and their co-GMs', by name. Of namesakes, the user's own is first."""
        where = f"guild_id = ?2 AND user_id IN ({CO_OWNERS}) ORDER BY key, user_id != ?1, user_id"
        return await self._select(db, where, user, guild, at)

    async def offered_to(self, db: Connection, user: int, guild: int) -> list[Saved]:
        """Return what has been saved by those who have made a user their co-GM."""
        return await self._select(db, f"guild_id = ?2 AND user_id IN ({OFFERING}) ORDER BY key, user_id", user, guild)

    async def of_user(self, db: Connection, user: int) -> list[tuple[int, Saved]]:
        """Return all that a user has saved, each with its server."""
        sql = f"SELECT guild_id, name, text FROM {self.sql_table} WHERE user_id = ? ORDER BY guild_id, key"
        return [(guild, Saved(user, name, text)) for guild, name, text in await db.rows(sql, user)]

    def save(self, db: Connection, guild: int, saved: Iterable[Saved]) -> None:
        sql = f"INSERT OR REPLACE INTO {self.sql_table} (guild_id, user_id, key, name, text) VALUES (?, ?, ?, ?, ?)"
        db.write_each(sql, [(guild, owner, fold(name), name, text) for owner, name, text in saved])

    def delete(self, db: Connection, guild: int, saved: Iterable[Saved]) -> None:
        sql = f"DELETE FROM {self.sql_table} WHERE guild_id = ? AND user_id = ? AND key = ?"
        db.write_each(sql, [(guild, each.owner, fold(each.name)) for each in saved])

    def bequeath(self, db: Connection, user: int) -> None:
        """Take what a user has saved from them. Each co-GM who could use it keeps a copy."""
        sql = f"""
        INSERT OR IGNORE INTO {self.sql_table} (guild_id, key, name, text, user_id)
        SELECT guild_id, key, name, text, heir FROM {self.sql_table} JOIN ({HEIRS}) USING (guild_id) WHERE user_id = ?1
        """
        db.write(sql, user)
        db.write(f"DELETE FROM {self.sql_table} WHERE user_id = ?", user)

    async def _select(self, db: Connection, where: str, *values: int | None) -> list[Saved]:
        found = await db.rows(f"SELECT user_id, name, text FROM {self.sql_table} WHERE {where}", *values)
        return [Saved(*row) for row in found]


RANDOM_TABLES, PREPARED = Shelf("random_tables"), Shelf("prepared_encounters")
