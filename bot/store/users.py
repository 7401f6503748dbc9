"""What is kept about a user apart from any table."""

from collections import Counter
from collections.abc import Iterable

from bot.store.database.connection import Connection


def count_dice(db: Connection, throws: Iterable[tuple[int, int, int]]) -> None:
    """Add (user, sides, face) throws to the tallies behind `/luck`."""
    if tally := Counter(throws):
        sql = """
        INSERT INTO luck (user_id, sides, face, count) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET count = count + excluded.count
        """
        db.write_each(sql, [(*throw, count) for throw, count in tally.items()])


async def dice_tally(db: Connection, user: int) -> dict[tuple[int, int], int]:
    found = await db.rows("SELECT sides, face, count FROM luck WHERE user_id = ?", user)
    return {(sides, face): count for sides, face, count in found}


async def wants_dms(db: Connection, user: int) -> bool:
    return bool(await db.value("SELECT 1 FROM reminded_by_dm WHERE user_id = ?", user))


def set_dms(db: Connection, user: int, *, wanted: bool) -> None:
    if wanted:
        db.write("INSERT OR IGNORE INTO reminded_by_dm (user_id) VALUES (?)", user)
    else:
        db.write("DELETE FROM reminded_by_dm WHERE user_id = ?", user)


async def chosen_tables(db: Connection, user: int) -> dict[int, int]:
    """Return the table that a user means in each channel where they have said."""
    found = await db.rows("SELECT channel_id, table_id FROM chosen_tables WHERE user_id = ?", user)
    return {row["channel_id"]: row["table_id"] for row in found}


def choose_table(db: Connection, user: int, channel: int, table: int) -> None:
    db.write(
        "INSERT OR REPLACE INTO chosen_tables (user_id, channel_id, table_id) VALUES (?, ?, ?)", user, channel, table
    )
