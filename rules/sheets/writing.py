"""Writing a stats line onto a game's sheet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

from rules.chance import Dice
from rules.dice import working
from rules.sheets.belongings import as_one_word
from rules.sheets.combatant import Combatant, side_remarks
from rules.sheets.stats import Key, Writing, swallowed
from rules.sheets.stock import Stock
from rules.text import Line, Text, Words, bold, roll_line, typed

C = TypeVar("C", bound=Combatant)
H = TypeVar("H")


@dataclass(frozen=True)
class StatsLine(Generic[C, H]):
    """How one game's sheets are written."""

    keys: Sequence[Key[C]]
    write_entries: Callable[[C, str, Writing, H | None], None]
    """It writes each entry, and then whatever follows from them together."""
    detail_columns: tuple[tuple[str, str], ...] = ()
    """A spreadsheet's columns that hold part of another key's entry, each with that key."""
    ranged_by_name: bool = False
    """A weapon's name tells its range, so it takes no word for that."""
    stock: Stock = field(default_factory=Stock)

    def write(
        self, sheet: C, line: str, rules: H | None = None, *, fresh: bool = False, stored: bool = False,
        dice: Dice | None = None, tell: Callable[[Line], None] | None = None,
    ) -> list[Words]:  # fmt: skip
        """Write a stats line onto a sheet, and return remarks on anything that its writer may not have meant.

        Numbers given as dice are rolled with `dice`, and each roll is passed to `tell`.
        """
        writing = Writing(dice, fresh, stored, spell_out=partial(self.stock.at(rules).spell_out, sheet, stored=stored))
        labels, side, unrolled = set(sheet.stats()), sheet.side, dict(sheet.unrolled)
        sheet.due = {name: left for name, left in sheet.due.items() if name in sheet.conditions}
        self.write_entries(sheet, line, writing, rules)
        sheet.rolled = {key: text for key, text in sheet.rolled.items() if key not in writing.used}
        if dice and not sheet.player:
            sheet.rolled |= unrolled
        if tell:
            for key, rolled in writing.rolls:
                dice_line = Text("🎲 {}'s {}: **{}** = {}", sheet, typed(key), rolled.total, working(rolled))
                tell(roll_line(sheet.gm_only(dice_line)))
        if sheet.uses:
            kept = sheet.game_stats()
            sheet.uses = {label: use for label, use in sheet.uses.items() if label in kept}
        return list(dict.fromkeys([*writing.remarks, *self._remarks(sheet, labels, side, writing.used)]))

    def _remarks(self, sheet: C, old_labels: set[str], old_side: str, used: set[str]) -> Iterator[Words]:
        for label, use in sheet.uses.items():
            if label not in old_labels and not sheet.counter(use.counter):
                yield Text("There is no counter {} for {} to use.", bold(use.counter), bold(label.partition(" ")[2]))
        for name in sheet.skills if "skill" in used else ():
            if as_one_word(name) in sheet.game_numbers():
                yield Text(
                    "A roll takes {} for the game's own number, and not for the skill. Give it another name.",
                    bold(name),
                )
        if sheet.side != old_side:
            yield from side_remarks(sheet.side)
        new = [label.partition(" ")[2] for label in sheet.stats() if label not in old_labels and label[-1] != ":"]
        for name in new + [getattr(sheet, key) for key in ("name", "side") if key in used]:
            if rest := swallowed(name, self.keys):
                yield Text("{} is read as one name. Is a comma missing before {}?", bold(name), bold(rest))
