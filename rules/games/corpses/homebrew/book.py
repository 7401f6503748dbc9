"""The wound tables and conditions that a table plays by: the built-in ones, as its packs amend them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import Annotated

from pydantic import Field

from rules.games.corpses.homebrew.definitions import (
    LAST_ROW,
    Condition,
    Definitions,
    Row,
    Stunt,
    read_condition_name,
    read_type_name,
)
from rules.games.corpses.homebrew.effects import Effects, conditions_in, types_in
from rules.names import fold, nearest, tidy
from rules.packs.schema import MOST_IN_A_SECTION, Pack, Written, checked_by
from rules.packs.toml import read_toml
from rules.text import Text, Words, bold

MOST_TYPES = 30
MOST_ROWS = 20
MOST_STUNTS = 20

WoundTable = Mapping[str, tuple[Row, ...]]
"""Each damage type's rows in order. The last is the row of death."""


class CorpsesPack(Pack):
    conditions: dict[Annotated[str, checked_by(read_condition_name)], Condition] = Field(
        {}, max_length=MOST_IN_A_SECTION
    )
    wounds: dict[Annotated[str, checked_by(read_type_name)], Annotated[list[Row], Field(max_length=MOST_ROWS)]] = Field(
        {}, max_length=MOST_TYPES
    )
    stunts: dict[Annotated[str, checked_by(tidy)], Stunt] = Field({}, max_length=MOST_STUNTS)

    def counts(self) -> dict[str, int]:
        wounds = sum(map(len, self.wounds.values()))
        return {"wound": wounds, "condition": len(self.conditions), "Stunt": len(self.stunts)} | super().counts()

    def entries(self) -> Iterator[Written]:
        for type_, rows in self.wounds.items():
            for row in rows:
                places = ("death" if row.is_last else row.start, *row.names)
                yield from (Written(("wounds", fold(type_), place), row.name, row) for place in places)
        yield from super().entries()


@dataclass(frozen=True)
class Book:
    wounds: WoundTable = field(default_factory=dict)
    conditions: Definitions = field(default_factory=dict)
    stunts: Mapping[str, Stunt] = field(default_factory=dict)

    @cached_property
    def rows(self) -> dict[str, Row]:
        return {row.id: row for rows in self.wounds.values() for row in rows}

    @cached_property
    def homebrew(self) -> Definitions:
        """The conditions that packs have added or changed."""
        return {name: each for name, each in self.conditions.items() if each != BUILT_IN.conditions.get(name)}

    def amended(self, pack: CorpsesPack) -> "Book":
        wounds, conditions = dict(self.wounds), dict(self.conditions)
        for name, rows in pack.wounds.items():
            type_ = fold(name)
            wounds[type_] = _merged(wounds.get(type_) or (_row_of_death(type_),), rows)
        for name, changes in pack.conditions.items():
            old = conditions.get(fold(name))
            conditions[fold(name)] = old.amended(changes) if old else changes
        stunts = {self.stunt_called(name) or tidy(name): stunt for name, stunt in pack.stunts.items()}
        return Book(wounds, conditions, {**self.stunts, **stunts})

    def stunt_called(self, words: str) -> str | None:
        """Return the Stunt of just this name. Any other words are the GM's to rule on."""
        return next((name for name in self.stunts if fold(name) == fold(words)), None)

    def unknown_in(self, effects: Effects) -> Iterator[Words]:
        return unknown_in(effects, self.wounds, self.conditions)

    def text_of(self, row: Row) -> str:
        """Return what a row does, for someone who looks it up. One that is just its condition has that one's words."""
        condition = self.conditions.get(row.effects)
        return row.text or (condition.effect if condition else row.effects)


def unknown_in(effects: Effects, types: Collection[str], conditions: Collection[str]) -> Iterator[Words]:
    """Yield a sentence for each condition or damage type that the effects name, and that is not among these."""
    for name in dict.fromkeys(conditions_in(effects)):
        if name not in conditions:
            yield Text("There is no condition called {}. {}", bold(name), nearest(name, conditions))
    for name in dict.fromkeys(types_in(effects)):
        if name not in types:
            yield Text("There is no damage type called {}. {}", bold(name), nearest(name, types))


def _merged(old: Sequence[Row], new: Sequence[Row]) -> tuple[Row, ...]:
    """Put each new row in the place of the one that starts where it does, or else between two. Its namesake goes."""
    moved = {name for row in new for name in row.names}
    staying = [row for row in old if moved.isdisjoint(row.names)]
    survivable = {row.start: row for row in (*staying, *new) if not row.is_last}
    deaths = [row for row in (*old, *new) if row.is_last]
    return (*(survivable[start] for start in sorted(survivable)), deaths[-1])


def _row_of_death(type_: str) -> Row:
    return Row.model_validate({"from": LAST_ROW, "name": f"Killed By {type_.title()[:40]}", "effects": "die"})


BUILT_IN_TEXT = files(__package__).joinpath("book.toml").read_text(encoding="utf-8")
BUILT_IN = Book().amended(CorpsesPack.model_validate(read_toml(BUILT_IN_TEXT)))
