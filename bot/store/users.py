"""What is kept about a user apart from any table."""

from collections import Counter
from collections.abc import Iterable

from aiosqlite import Connection

from bot.store.database import rows, value


async def count_dice(db: Connection, throws: Iterable[tuple[int, int, int]]) -> None:
    """Add (user, sides, face) throws to the tallies behind `/luck`."""
    if tally := Counter(throws):
        sql = """
        INSERT INTO luck (user_id, sides, face, count) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET count = count + excluded.count
        """
        await db.executemany(sql, [(*throw, count) for throw, count in tally.items()])


async def dice_tally(db: Connection, user: int) -> dict[tuple[int, int], int]:
    found = await rows(db, "SELECT sides, face, count FROM luck WHERE user_id = ?", user)
    return {(sides, face): count for sides, face, count in found}


async def wants_dms(db: Connection, user: int) -> bool:
    return bool(await value(db, "SELECT 1 FROM reminded_by_dm WHERE user_id = ?", user))


async def set_dms(db: Connection, user: int, *, wanted: bool) -> None:
    if wanted:
        await db.execute("INSERT OR IGNORE INTO reminded_by_dm (user_id) VALUES (?)", (user,))
    else:
        await db.execute("DELETE FROM reminded_by_dm WHERE user_id = ?", (user,))
