"""An encounter's log, as a file."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from bot.render.log import document
from bot.session.context import Context
from bot.store import steps
from bot.store.steps import LoggedEncounter
from bot.store.text import unpack
from rules.errors import Refusal
from rules.names import pick

_LONGEST_LOG = 2_000_000
_CAMPAIGN = "The whole campaign"


async def encounters(context: Context) -> dict[str, LoggedEncounter]:
    """Return the table's encounters by their labels, the latest first, and then all of its log."""
    logged = await steps.encounters(context.db, context.table.id)
    numbered = [*enumerate((each for each in logged if each.end != each.start), 1)]
    whole = {_CAMPAIGN: LoggedEncounter(0, None, _CAMPAIGN, context.now)} if logged else {}
    return {
        f"{each.name or 'Encounter'} · {datetime.fromtimestamp(each.at, UTC):%Y-%m-%d} · #{number}": each
        for number, each in reversed(numbered)
    } | whole


async def fetch_log(context: Context, which: str | None = None) -> Callable[[], str]:
    """Fetch the log, and return the slow work of writing it, to be done outside the transaction."""
    table = context.table
    if not (known := await encounters(context)):
        raise Refusal("There has been no encounter here yet.")
    numbered = [each for label, each in known.items() if not which or label.endswith(f"#{which.strip('# ')}")]
    chosen = numbered[0] if numbered else pick(which or "", known, "encounter")
    game = f" ({table.game.TITLE})" if chosen.start == table.log_from else ""  # it may have changed since
    logged, whole = await steps.log(context.db, table.id, chosen.start, chosen.end, _LONGEST_LOG)
    unpacked = ((at, unpack(lines, for_gm=context.is_gm)) for at, lines in logged)
    title = f"{chosen.name or 'An encounter'}{game}"
    return partial(document, title, unpacked, whole=whole, secrets=context.sees_secrets, gms=table.gms)
