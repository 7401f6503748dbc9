"""The rules that a table may change."""

from typing import Literal

from pydantic import Field

from rules.engine.morale import WithMorale
from rules.sheets.stock import Stocked


class HouseRules(WithMorale, Stocked):
    base_dc: int = Field(13, ge=1, le=50, description="The DC before parry and Pressure")
    pressure_cap: int = Field(3, ge=0, le=20, description="The most Pressure that counts")
    max_dice: Literal["any", "kept"] = Field("any", description="Which dice count as showing their maximum")
