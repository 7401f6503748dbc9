"""A user's business with rows that belong to no table: macros, rolls, templates and drafts."""

from dataclasses import dataclass, field

from aiosqlite import Connection

from bot.session.context import Visit
from bot.store import tables
from bot.table import Caller


@dataclass
class Errand:
    """It lasts for one transaction."""

    db: Connection
    user: int
    now: float
    caller: Caller | None
    """Where it was asked, or None outside a server."""
    _visit: Visit | None = field(default=None, init=False)

    @property
    def hides_options(self) -> bool:
        return self._visit is not None and self._visit.hides_options

    async def visit(self) -> Visit | None:
        """Return the table where it was asked, to read."""
        if self.caller and not self._visit:
            self._visit = Visit(self.db, await tables.load(self.db, self.caller), self.caller, self.now)
        return self._visit
