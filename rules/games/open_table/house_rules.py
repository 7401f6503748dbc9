"""The one thing that an open table has to be told about its game."""

from typing import Literal

from pydantic import BaseModel, Field

Order = Literal["rolled", "chits", "sides", "any"]


class HouseRules(BaseModel):
    order: Order = Field("rolled", description="Who acts when: by initiative, from a bag, side by side, or freely")
