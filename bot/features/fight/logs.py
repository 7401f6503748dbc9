"""An encounter's log, as a file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.render.log import document
from bot.session.context import Context
from bot.store import steps
from bot.store.steps import LoggedEncounter
from bot.store.text import unpack
from rules.errors import Refusal
from rules.names import pick

_LONGEST_LOG = 2_000_000
_CAMPAIGN = "The whole campaign"


@dataclass(frozen=True)
class Log:
    reader: Context
    title: str
    steps: Sequence[tuple[float, int | None, str]]
    whole: bool

    @property
    def users(self) -> list[int]:
        """Those who played in it, then those it mentions. The bot stores no names, so Discord has to be asked."""
        acted = [user for _, user, _ in self.steps if user]
        mentioned = [int(user) for _, _, lines in self.steps for user in re.findall(r"<@(\d{1,20})>", lines)]
        return list(dict.fromkeys([*acted, *mentioned]))

    def write(self, names: Mapping[int, str]) -> str:
        """Return it as Markdown. That is slow, so do it outside the transaction."""
        reader = self.reader
        unpacked = ((at, user, unpack(lines, for_gm=reader.is_gm)) for at, user, lines in self.steps)
        names = {**dict.fromkeys(reader.table.gms, "the GM"), **names}
        return document(self.title, unpacked, whole=self.whole, secrets=reader.sees_secrets, names=names)


async def encounters(context: Context) -> dict[str, LoggedEncounter]:
    """Return the table's encounters by their labels, the latest first, and then all of its log."""
    logged = await steps.encounters(context.db, context.table.id)
    numbered = [*enumerate((each for each in logged if each.end != each.start), 1)]
    whole = {_CAMPAIGN: LoggedEncounter(0, None, _CAMPAIGN, context.now)} if logged else {}
    return {
        f"{each.name or 'Encounter'} · {datetime.fromtimestamp(each.at, UTC):%Y-%m-%d} · #{number}": each
        for number, each in reversed(numbered)
    } | whole


async def fetch_log(context: Context, which: str | None = None) -> Log:
    """Fetch an encounter's log: by its label or number, or else the latest."""
    table = context.table
    if not (known := await encounters(context)):
        raise Refusal("There has been no encounter here yet.")
    numbered = [each for label, each in known.items() if not which or label.endswith(f"#{which.strip('# ')}")]
    chosen = numbered[0] if numbered else pick(which or "", known, "encounter")
    game = f" ({table.game.TITLE})" if chosen.start == table.log_from else ""  # it may have changed since
    logged, whole = await steps.log(context.db, table.id, chosen.start, chosen.end, _LONGEST_LOG)
    return Log(context, f"{chosen.name or 'An encounter'}{game}", logged, whole)
