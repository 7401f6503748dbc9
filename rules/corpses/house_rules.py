"""The rules that a table may change."""

from typing import ClassVar

from pydantic import BaseModel, Field

from rules.corpses.wound_table import WOUNDS, DamageType, Row, WoundTable, row_for


class HouseRules(BaseModel):
    wounds: ClassVar[WoundTable] = WOUNDS
    """The rules read the wounds only from here, so another table can take its place."""

    strength_damage: bool = Field(False, description="STR is bonus damage in melee")
    ranged_counters: bool = Field(True, description="Parry or hit back at a ranged attack with any weapon")
    save_target: int = Field(12, ge=1, le=50, description="What a save has to reach")
    max_chits: int | None = Field(None, ge=1, le=20, description="The most chits that one combatant gets")
    death_at: int = Field(-10, ge=-999, le=-1, description="The HP at which you die")

    def row(self, id_: str) -> Row | None:
        """Return a wound's row. A sheet may hold one that this table lacks."""
        return next((row for rows in self.wounds.values() for row in rows if row.id == id_), None)

    def row_for(self, type_: DamageType, severity: int) -> Row:
        return row_for(type_, severity, self.death_at, self.wounds)
