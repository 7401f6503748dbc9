"""The rules that a table may change."""

from typing import Literal

from pydantic import BaseModel, Field


class HouseRules(BaseModel):
    low_doubles: bool = Field(False, description="A double of 5 or lower costs a degree")
    near_miss_prompt: bool = Field(
        True, description="Offer players Stress when an attack, save or concentration is a Near Miss"
    )
    guard_bonus: bool = Field(False, description="+1 Defense for striking with one of two paired weapons")
    ranged_provokes: bool = Field(True, description="A ranged attack made while engaged provokes")
    casting_provokes: bool = Field(False, description="Any spell cast while engaged provokes")
    concentration_target: int = Field(12, ge=1, le=50, description="What a concentration check has to reach")
    recovery: Literal["breather", "hour"] = Field("breather", description="The shortest rest that restores HP")
