"""The ordinary messages whose dice have been rolled."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.database.connection import Connection
from bot.store.text import pack, unpack
from bot.table import Caller
from rules.text import Line, joined, resolve


@dataclass(frozen=True)
class RolledPost:
    id: int
    user: int
    channel: int
    at: float
    fingerprints: Sequence[str]
    dice: Sequence[Line]


def add(db: Connection, post: RolledPost, asked_at: Caller | None) -> None:
    """Keep a post's dice. One in a thread that has no table of its own belongs to the parent's."""
    sql = """
    INSERT INTO rolled_posts (id, user_id, channel_id, at, fingerprint, dice, table_id)
    VALUES (?, ?, ?, ?, ?, ?, (SELECT max(id) FROM tables WHERE id IN (?, ?)))
    """
    where = (asked_at.channel, asked_at.parent) if asked_at else (None, None)
    fingerprints = " ".join(post.fingerprints)
    db.write(sql, post.id, post.user, post.channel, post.at, fingerprints, pack(post.dice), *where)


async def dice_of(db: Connection, post: int) -> list[Line]:
    """Return a post's dice, or none if it has not been rolled."""
    return unpack(await db.value("SELECT dice FROM rolled_posts WHERE id = ?", post))


async def dice_of_twin(db: Connection, channel: int, fingerprint: str, since: float, until: float) -> list[Line]:
    """Return the dice of a post with this fingerprint that was written in this time, or none."""
    sql = "SELECT dice FROM rolled_posts WHERE channel_id = ? AND instr(fingerprint, ?) AND at BETWEEN ? AND ? LIMIT 1"
    return unpack(await db.value(sql, channel, fingerprint, since, until))


async def of_user(db: Connection, user: int) -> list[dict[str, str]]:
    """Return a user's rolled posts, ready for JSON."""
    found = await db.rows("SELECT id, channel_id, dice FROM rolled_posts WHERE user_id = ? ORDER BY id", user)
    return [
        {"message": str(id_), "channel": str(channel), "result": resolve(joined(unpack(dice), "\n"), secrets=False)}
        for id_, channel, dice in found
    ]
