"""The rules that a table may change."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field

from rules.engine.morale import WithMorale
from rules.games.corpses.homebrew import pack_faults
from rules.games.corpses.homebrew.book import BUILT_IN, BUILT_IN_TEXT, Book, CorpsesPack, WoundTable
from rules.games.corpses.homebrew.definitions import Row
from rules.games.corpses.homebrew.wound_table import row_for
from rules.names import pick_name
from rules.packs.schema import Amendable, Fault
from rules.text import Text, Words, bold


class HouseRules(WithMorale, Amendable):
    PACK = CorpsesPack

    strength_damage: bool = Field(False, description="STR is bonus damage in melee")
    ranged_counters: bool = Field(True, description="Parry or hit back at a ranged attack with any weapon")
    save_target: int = Field(12, ge=1, le=50, description="What a save has to reach")
    max_chits: int | None = Field(None, ge=1, le=20, description="The most chits that one combatant gets")
    death_at: int = Field(-10, ge=-999, le=-1, description="The HP at which you die")
    initiative: Literal["chits", "rolled"] = Field(
        "chits", description="Chits from a bag, or d20 + DEX rolled once a fight, for one turn each a round"
    )

    @property
    def most_turns(self) -> int | None:
        """For one combatant in a round. With rolled initiative, a turn to come is kept as one chit."""
        return 1 if self.initiative == "rolled" else self.max_chits

    @cached_property
    def book(self) -> Book:
        return BUILT_IN

    @property
    def wounds(self) -> WoundTable:
        return self.book.wounds

    def row(self, id_: str) -> Row | None:
        """Return a wound's row. A sheet may hold one that this table lacks."""
        return self.book.rows.get(id_)

    def label(self, id_: str) -> str:
        """Return what people read and type for an answer. A pack may have renamed a wound."""
        row = self.row(id_)
        return row.name if row else id_

    def row_for(self, type_: str, severity: int) -> Row:
        return row_for(type_, severity, self.death_at, self.wounds)

    def read_type(self, text: str) -> str:
        return pick_name(text, self.wounds, "damage type")

    def amended(self, pack: CorpsesPack) -> Self:
        return self.model_copy(update={"book": self.book.amended(pack)})

    def faults(self, pack: CorpsesPack) -> Iterator[Fault]:
        return pack_faults.faults(pack, self.book)

    def faults_as_written(self, data: Mapping[str, Any]) -> Iterator[Fault]:
        return pack_faults.unknown_names(data, self.book)

    def remarks(self, pack: CorpsesPack) -> Iterator[Words]:
        for row in (row for rows in pack.wounds.values() for row in rows):
            if row.start >= -self.death_at and not row.is_last:
                yield Text("Nobody lives to get {}, unless `death_at` is below -{}.", bold(row.name), row.start)

    @classmethod
    def built_in_sections(cls) -> str:
        return BUILT_IN_TEXT[BUILT_IN_TEXT.index("#") :]
