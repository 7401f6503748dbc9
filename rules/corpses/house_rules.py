"""The rules that a table may change."""

from pydantic import BaseModel, Field


class HouseRules(BaseModel):
    strength_damage: bool = Field(False, description="STR is bonus damage in melee")
    ranged_counters: bool = Field(True, description="Parry or hit back at a ranged attack with any weapon")
    save_target: int = Field(12, ge=1, le=50, description="What a save has to reach")
    max_chits: int | None = Field(None, ge=1, le=20, description="The most chits that one combatant gets")
    death_at: int = Field(-10, ge=-999, le=-1, description="The HP at which you die")
