"""What comes of a file's rows: its sheets and what was skipped, or all of its faults."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel

from bot.files.columns import by_column
from bot.files.headings import misspelt
from bot.files.rows import Faults, Filed, Row, read_row
from rules.errors import OverLimit, Refusal
from rules.game import AnyGame
from rules.names import fold
from rules.text import Text, Words, bold, counted, joined, some, typed
from rules.text.reading import reworded

MOST_ROWS = 2_000

_MOST_FAULTS = 50
_MOST_NAMED = 30


@dataclass
class Reading:
    sheets: list[Filed] = field(default_factory=list)
    skipped_rows: list[Row] = field(default_factory=list)
    skipped_tables: list[Words] = field(default_factory=list)
    """Tabs and Markdown tables."""
    remarks: list[Words] = field(default_factory=list)
    """How whole columns were read."""

    def skipped(self) -> list[Words]:
        """Return a line for each kind of thing that was skipped."""
        labelled = [Text("{} ({})", typed(row.label[:40]), _lower(row.place)) for row in self.skipped_rows if row.label]
        fillers = [_lower(row.place) for row in self.skipped_rows if not row.label]
        kinds = {
            "Kept as notes": some(self._columns(lambda filed: filed.noted), _MOST_NAMED),
            "Skipped, since they give no stat": some(
                self._columns(lambda filed: [cell.heading for cell in filed.skipped]), _MOST_NAMED
            ),
            "Skipped, since they are not sheets": some(labelled, _MOST_NAMED),
            "Skipped, since they have only checkboxes, zeros or the like": some(fillers, 3),
            "Not read": some(self.skipped_tables, _MOST_NAMED),
        }
        return [Text("{}: {}.", kind, names) for kind, names in kinds.items() if names] + self.remarks

    def _columns(self, headings_of: Callable[[Filed], Sequence[str]]) -> list[Words]:
        systems = {heading: each.game for each in self.sheets for heading in headings_of(each)}
        names: list[Words] = [bold(heading[:40]) for heading in systems]
        for index, (heading, game) in enumerate(list(systems.items())[:_MOST_NAMED]):
            if key := misspelt(game.KEY, heading):
                names[index] += f" (did you mean `{key}`?)"
        return names


def read_rows(
    rows: Iterable[Row], game: AnyGame, skipped_tables: Sequence[Words] = (), rules: BaseModel | None = None
) -> Reading:
    """Read every row, or refuse them all. Those that name no system are for `system`."""
    reading = Reading(skipped_tables=list(skipped_tables))
    faults: list[Words] = []
    firsts: dict[tuple[str, str], Filed] = {}
    bad_rows = 0
    for row in by_column(list(rows), game, reading.remarks):
        try:
            filed = read_row(row, game, rules)
        except Faults as found:
            faults += found.faults
            bad_rows += 1
        else:
            if not filed:
                reading.skipped_rows.append(row)
                continue
            reading.sheets.append(filed)
            first = firsts.setdefault((filed.game.KEY, fold(filed.sheet.real_name or filed.sheet.name)), filed)
            if first is not filed:
                faults.append(Text("{}: {} is also the name in {}.", row.place, filed.sheet, _lower(first.place)))
        if len(reading.sheets) + bad_rows > MOST_ROWS:
            raise OverLimit(f"A file can hold {MOST_ROWS:,} sheets at most. Split it in two.")
    if faults:
        raise refusal_of(faults)
    if not reading.sheets:
        why = f"That file has no sheets in it. A sheet needs a name, and at least one {game.TITLE} stat."
        raise Refusal(joined([why, *reading.skipped()], "\n"))
    return reading


def refusal_of(faults: Sequence[Words]) -> Refusal:
    """Return one refusal for all of a file's faults."""
    lines = [f"Nothing is imported, since the file has {counted(len(faults), 'fault')}:", *faults[:_MOST_FAULTS]]
    if len(faults) > _MOST_FAULTS:
        lines.append(f"Those are the first {_MOST_FAULTS}.")
    return Refusal(joined(lines, "\n"))


def _lower(place: Words) -> Text:
    return reworded(place, str.lower)
