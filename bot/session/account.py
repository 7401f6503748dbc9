"""A user's own rows, which belong to no table: macros, rolls, templates and drafts."""

from dataclasses import dataclass, field

from bot.session import homes
from bot.session.context import Context
from bot.store.database.connection import Connection
from bot.table import Caller


@dataclass
class Account:
    """It lasts for one transaction."""

    db: Connection
    user: int
    now: float
    caller: Caller | None
    """Where it was asked, or None outside a server."""
    _context: Context | None = field(default=None, init=False)

    @property
    def hides_options(self) -> bool:
        return self._context is not None and self._context.hides_options

    async def context(self) -> Context | None:
        """Return the table where it was asked, to read."""
        if self.caller and not self._context:
            self._context = Context(self.db, *await homes.load(self.db, self.caller), self.now)
        return self._context
