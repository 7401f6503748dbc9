"""The damage types, conditions and wounds that one stats line may name."""

from dataclasses import dataclass
from typing import Self

from rules.games.corpses.homebrew.book import BUILT_IN, Book, unknown_in
from rules.games.corpses.homebrew.conditions import CONDITIONS
from rules.games.corpses.homebrew.definitions import Condition, Definitions, Row
from rules.games.corpses.homebrew.effect_reader import read_effects
from rules.games.corpses.homebrew.effects import spelt
from rules.names import pick_name
from rules.sheets.stats import Entry, Writing


@dataclass
class Vocabulary:
    """A table's book, and the homebrew that the sheet holds or that the line has declared so far."""

    book: Book
    own_types: list[str]
    own_conditions: dict[str, Condition]
    own_wounds: list[str]

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls.in_use(entry.writing)

    @classmethod
    def in_use(cls, writing: Writing) -> Self:
        known = writing.known
        return known if isinstance(known, cls) else cls(BUILT_IN, [], {}, [])

    @property
    def types(self) -> list[str]:
        return list(dict.fromkeys([*self.book.wounds, *self.own_types]))

    @property
    def homebrew(self) -> Definitions:
        return {**self.own_conditions, **self.book.homebrew}

    @property
    def conditions(self) -> Definitions:
        return {**CONDITIONS, **self.homebrew}

    @property
    def wound_ids(self) -> dict[str, str]:
        """Each wound's id, by its id and by its name. A built-in one can be held where a pack has replaced its row."""
        rows: list[Row] = [*BUILT_IN.rows.values(), *self.book.rows.values()]
        return {id_: id_ for id_ in self.own_wounds} | {name: row.id for row in rows for name in (row.id, row.name)}

    def read_type(self, text: str) -> str:
        return pick_name(text, self.types, "damage type")

    def read_effects(self, text: str) -> str:
        return spelt(read_effects(text, lambda effects: unknown_in(effects, self.types, self.conditions)))
