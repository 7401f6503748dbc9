"""An encounter's log, as a file."""

from collections.abc import Callable
from functools import partial

from bot.play.visit import Visit
from bot.replies.log import document
from bot.store import steps
from rules.errors import Refusal

_LONGEST_LOG = 2_000_000


async def log(referee: Visit) -> str:
    """Return the current or last encounter as Markdown. GMs get it with the foes' numbers."""
    return (await fetch_log(referee))()


async def fetch_log(visit: Visit) -> Callable[[], str]:
    """Fetch the log, and return the slow work of writing it, to be done outside the transaction."""
    table = visit.table
    if table.log_from is None:
        raise Refusal("There has been no encounter here yet.")
    logged, whole = await steps.log(visit.db, table.id, table.log_from, table.log_to, _LONGEST_LOG)
    unpacked = ((at, steps.unpack(lines, for_gm=visit.is_gm)) for at, lines in logged)
    return partial(document, table, unpacked, whole=whole, secrets=visit.sees_secrets)
