"""One sheet's worth of a file, whatever the format, and the sheet that it makes."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import BaseModel

from bot.files import cells
from bot.files.headings import OWN_COLUMNS, details_of, is_for_gm, meanings
from bot.table.games import GAMES, game_of
from rules.errors import Refusal
from rules.game import AnyGame
from rules.names import fold, pick
from rules.sheets.belongings import LONGEST_NOTE, write_note
from rules.sheets.combatant import PARTY, Combatant, new_name, side_name, side_remarks
from rules.sheets.stats import MOST_OF_A_KIND, BadEntry, Entry, entries, match_key
from rules.text import Text, Words, bold, joined, scrubbed, typed

MOST_ENTRIES = 2_000
_OR_ELSE_NOTES = ("note", "gold", "xp", "skill", "counter", "portrait")
"""Common headings, whose cells people fill in freely. What such a key can't hold is kept as a note."""

_SYSTEM_NAMES = GAMES | {game.TITLE: game for game in GAMES.values()}
_TOTAL = re.compile(r"((grand |sub[ -]?)?totals?|sum|average):?", re.IGNORECASE)


class Cell(NamedTuple):
    heading: str
    text: str


@dataclass(frozen=True)
class Filed:
    """A sheet on its way into or out of a file."""

    game: AnyGame
    sheet: Combatant
    place: Words = ""
    """Where the file has it, such as "Row 3"."""
    skipped: tuple[Cell, ...] = ()
    """The filled cells that the sheet has no place for."""
    remarks: tuple[Words, ...] = ()
    noted: tuple[str, ...] = ()
    """The unknown headings whose cells became notes."""


@dataclass(frozen=True)
class Row:
    place: Words
    noun: Literal["column", "row", "key"]
    """What a heading is the heading of."""
    cells: list[Cell]
    fault: Words = ""
    """Why its cells can't be trusted, if so."""

    def at(self, heading: str) -> Words:
        return Text("{}, {} {}", self.place, self.noun, bold(heading[:100]))

    @property
    def label(self) -> str:
        """What the row starts with, or nothing if it only has what a spreadsheet fills in."""
        return next((text for _, text in self.cells if not cells.is_filler(text)), "")


class Faults(Refusal):
    """All that is wrong with a row, each fault with its place."""

    def __init__(self, faults: list[Words]) -> None:
        super().__init__(joined(faults, "\n"))
        self.faults = faults


def read_row(row: Row, game: AnyGame, rules: BaseModel | None = None) -> Filed | None:
    """Return a row's sheet, or None if it is a title, a total or the like. Raise `Faults` if it is a bad sheet."""
    return _Reader(row, game, rules).read()


class _Value(NamedTuple):
    heading: str
    key: str
    text: str


class _Reader:
    """Reads one row, and goes on after a fault so as to find the others."""

    def __init__(self, row: Row, game: AnyGame, rules: BaseModel | None = None) -> None:
        self.row, self.rules = row, rules
        self.faults: list[Words] = []
        self.skipped: list[Cell] = []
        self.remarks: list[Words] = []
        self.noted: list[str] = []
        self.values = self._values(game)
        self.named_system = self._only("system")
        self.game = game
        if self.named_system.text:
            with self._blaming(self.named_system):
                self.game = pick(self.named_system.text, _SYSTEM_NAMES, "system")
            self.values = self._values(self.game)

    def read(self) -> Filed | None:
        if self.row.fault:
            self._fault(self.row.fault)
            raise Faults(self.faults)
        if self.row.noun != "key" and not self._is_sheet():
            return None
        if self.faults:  # without its system, the other cells mean nothing
            raise Faults(self.faults)
        sheet = self.game.Sheet(id=0, name="?")
        with self._blaming(name := self._only("name")):
            if not self.named_system.text:
                cells.require_value(name.text)
            sheet.name = new_name(name.text)
        with self._blaming(side := self._only("side")):
            sheet.side = side_name(side.text or PARTY)
        line = self._line()
        if len(line) > MOST_ENTRIES:
            self._fault(f"a sheet can have {MOST_ENTRIES:,} entries at most.")
        elif self._given():
            self._write(sheet, line)
            self._keep_secrets(sheet)
            self._keep_notes(sheet)
        elif not self.faults:
            self._fault(Text("{} has no stats. Give at least one, or take it out if it is no sheet.", sheet))
        if self.faults:
            raise Faults(self.faults)
        return Filed(
            self.game,
            sheet,
            self.row.place,
            tuple(self.skipped),
            (*side_remarks(sheet.side), *self.remarks),
            tuple(self.noted),
        )

    def _values(self, game: AnyGame) -> list[_Value]:
        """Return the cells that mean something in a system, and keep the others as skipped."""
        keys = meanings(game.KEY, tuple(heading for heading, _ in self.row.cells))
        self.skipped, values = [], []
        scores_left = MOST_OF_A_KIND if match_key("score", game.STATS.keys) else 0
        for cell, key in zip(self.row.cells, keys, strict=True):
            if key in _OR_ELSE_NOTES and not _can_hold(game, key, cell.text):
                key = None
            if key and not cells.names_nothing(key, cell.text):
                values.append(_Value(cell.heading, key, scrubbed(cell.text)))
            elif is_for_gm(cell.heading):
                self.skipped += [] if cells.is_blank(cell.text) else [cell]
            elif (
                "attacks" in fold(cell.heading)
                and re.fullmatch("[1-9]", cell.text)
                and match_key("extra attacks", game.STATS.keys)
            ):
                values.append(_Value(cell.heading, "extra attacks", f"{int(cell.text) - 1}"))
            elif scores_left and (score := cells.as_score(*cell)):
                values.append(_Value(cell.heading, "score", score))
                scores_left -= 1
            elif not cells.is_blank(cell.text):
                self.skipped.append(cell)
        return values

    def _is_sheet(self) -> bool:
        """Say whether the row is meant as a sheet, though perhaps a bad one."""
        name = next((each.text for each in self.values if each.key == "name" and each.text), "")
        if not self.named_system.text and _TOTAL.fullmatch(name or self.row.label):
            return False
        if all(cells.is_filler(each.text) for each in self.values):
            return False
        if not name:
            filled = [each.text for each in self._stats() if not cells.is_filler(each.text)]
            return len(filled) > 1 or any(map(cells.has_digit, filled))  # else a section's title, in some column
        given = self._given()
        is_section = all(cells.is_unticked(each.text) for each in given) and len(given) < len(self._stats())
        return bool(given) and not is_section

    def _stats(self) -> list[_Value]:
        return [each for each in self.values if each.key not in ("name", "system", "side")]

    def _given(self) -> list[_Value]:
        return [each for each in self._stats() if not cells.is_left_out(each.key, each.text)]

    def _only(self, key: str) -> _Value:
        column = [each for each in self.values if each.key == key] or [_Value(key, key, "")]
        first, *more = [each for each in column if each.text] or column[:1]
        if more:
            self._fault("It is given more than once.", more[0])
        return first

    def _line(self) -> list[tuple[_Value, str]]:
        """Return each entry of the sheet, after the cell that it comes from."""
        values = []
        for value in self._with_details([each for each in self.values if each.key not in (*OWN_COLUMNS, "secret")]):
            with self._blaming(value):
                texts = cells.values(self.game.KEY, value.key, value.text)
                if value.key == "weapon" and "ranged" in fold(value.heading):
                    texts = [cells.as_ranged(self.game.KEY, text) for text in texts]
                values += [value._replace(text=text) for text in texts]
        columns = [(each, f"{each.key}: {each.text}") for each in self._without_rivals(values)]
        stats = [each for each in self.values if each.key == "stats" and not cells.is_blank(each.text)]
        return columns + [(each, entry) for each in stats for entry in entries(each.text)]

    def _with_details(self, values: list[_Value]) -> list[_Value]:
        """Add the first Damage to the first Attack, the second to the second, and so on."""
        details = details_of(self.game.KEY)
        wholes = [each for each in values if each.key not in details]
        for key, owner in details.items():
            owners = (index for index, each in enumerate(list(wholes)) if each.key == owner)
            for detail in (each for each in values if each.key == key):
                index = next(owners, None)
                if cells.is_nothing(detail.text):
                    continue
                with self._blaming(detail):
                    text = "" if index is None else wholes[index].text
                    joined = cells.with_detail(self.game.KEY, owner, text, key, detail.text)
                    if joined is None:
                        self.skipped.append(Cell(detail.heading, detail.text))
                    elif index is None:
                        wholes.append(_Value(detail.heading, owner, joined))
                    else:
                        wholes[index] = wholes[index]._replace(text=joined)
        return wholes

    def _without_rivals(self, values: list[_Value]) -> list[_Value]:
        """Refuse a key that is given twice. The last value would win, and read the cell `1,5` as 5."""
        if len(both := [each for each in values if each.key == "ac"]) == 2 and both[0].heading != both[1].heading:
            values = [
                *(each for each in values if each.key != "ac"),
                both[0]._replace(text=f"{both[0].text} [{both[1].text}]"),
            ]
        given = Counter(each.key for each in values if each.key not in cells.LISTS)
        for key in (key for key, count in given.items() if count > 1):
            rivals = [each for each in values if each.key == key]
            texts = typed(", ".join(each.text for each in rivals)[:100])
            self._fault(Text("`{}` takes one value, and this has several: {}.", key, texts), rivals[-1])
        return [each for each in values if given[each.key] <= 1]

    def _write(self, sheet: Combatant, line: list[tuple[_Value, str]]) -> None:
        """Write the entries as one line, since keys depend on each other."""
        sources = {entry: value for value, entry in line}
        try:
            game = game_of(sheet)
            rules = self.rules if isinstance(self.rules, game.HouseRules) else None  # a row may be for another game
            self.remarks = game.STATS.write(sheet, "\n".join(entry for _, entry in line), rules, fresh=True)
        except BadEntry as bad:
            for fault in bad.faults:
                self._fault(Text(fault), sources.get(fault.entry) or sources.get(fault.entry.partition(", ")[0]))
        except Refusal as refusal:
            self._fault(Text(refusal))

    def _keep_secrets(self, sheet: Combatant) -> None:
        """Join the GM's cells as the sheet's secret. They stay out of the stats line, where a part could be misread."""
        for value in [each for each in self._given() if each.key == "secret"]:
            with self._blaming(value):
                _add_secret(sheet, value.text)
        for cell in [each for each in self.skipped if is_for_gm(each.heading) and not cells.is_filler(each.text)]:
            with suppress(Refusal):
                _add_secret(sheet, scrubbed(cell.text))
                self.skipped.remove(cell)

    def _keep_notes(self, sheet: Combatant) -> None:
        """Make a note of each cell under an unknown heading, as far as the sheet has room."""
        for cell in [each for each in self.skipped if not is_for_gm(each.heading)]:
            if len(sheet.notes) >= MOST_OF_A_KIND:
                break
            label, text = (" ".join(scrubbed(each).split()) for each in cell)
            label = re.sub(r"[:,;\"]", "", label)[:40].strip()
            if (
                not label
                or (cells.is_filler(text) and fold(text) != "n")
                or text == cells.NESTED
                or label in sheet.notes
            ):
                continue
            if label.startswith("#") and not label[1:].isdigit():  # a number stands for a heading that is missing
                continue
            with suppress(Refusal):
                write_note(sheet, Entry("=", f"{label}: {text}", set()))
                self.noted.append(cell.heading)
                self.skipped.remove(cell)

    def _fault(self, why: Words, value: _Value | None = None) -> None:
        self.faults.append(Text("{}: {}", self.row.at(value.heading) if value else self.row.place, why))

    @contextmanager
    def _blaming(self, value: _Value) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._fault(Text(refusal), value)


def _add_secret(sheet: Combatant, text: str) -> None:
    secret = f"{sheet.secret} {cells.as_secret(text)}".strip()
    if len(secret) > LONGEST_NOTE:
        raise Refusal(f"A secret can have {LONGEST_NOTE} characters, and this makes {len(secret):,}.")
    sheet.secret = secret


def _can_hold(game: AnyGame, key: str, text: str) -> bool:
    if key == "note":
        return cells.are_labelled_notes(text)
    try:
        line = "\n".join(f"{key}: {value}" for value in cells.values(game.KEY, key, text))
        game.STATS.write(game.Sheet(id=0, name="?"), line)
    except BadEntry:
        return False
    except Refusal:  # a formula's error or a date, which is reported
        return True
    return True
