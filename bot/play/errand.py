"""A user's business with rows that belong to no table: macros, rolls, templates and drafts."""

from dataclasses import dataclass

from aiosqlite import Connection

from bot.play.visit import Visit
from bot.store import tables
from bot.table import Caller


@dataclass(frozen=True)
class Errand:
    """It lasts for one transaction."""

    db: Connection
    user: int
    now: float
    caller: Caller | None
    """Where it was asked, or None outside a server."""

    async def visit(self) -> Visit | None:
        """Return the table where it was asked, to read."""
        if self.caller is None:
            return None
        return Visit(self.db, await tables.load(self.db, self.caller), self.caller, self.now)
