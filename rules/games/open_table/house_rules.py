"""What an open table has to be told about its game."""

from typing import Literal

from pydantic import Field

from rules.sheets.stock import Stocked

Order = Literal["rolled", "chits", "sides", "any"]


class HouseRules(Stocked):
    order: Order = Field("rolled", description="Who acts when: by initiative, from a bag, side by side, or freely")
    group_initiative: bool = Field(False, description="Like monsters, such as Orc 1 and Orc 2, share one roll")
    reroll_initiative: bool = Field(False, description="Initiative is rolled again every round")
