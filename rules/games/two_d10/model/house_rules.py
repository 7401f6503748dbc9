"""The rules that a table may change."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, Self

from pydantic import Field

from rules.engine.morale import WithMorale
from rules.games.two_d10.equipment.stock import Stock, TwoD10Pack, built_in_sections
from rules.packs.schema import Amendable, Fault


class HouseRules(WithMorale, Amendable):
    PACK = TwoD10Pack

    low_doubles: bool = Field(False, description="A double of 5 or lower costs a degree")
    near_miss_prompt: bool = Field(
        True, description="Offer players Stress when an attack, save or concentration is a Near Miss"
    )
    guard_bonus: bool = Field(False, description="+1 Defense for striking with one of two paired weapons")
    ranged_provokes: bool = Field(True, description="A ranged attack made while engaged provokes")
    casting_provokes: bool = Field(False, description="Any spell cast while engaged provokes")
    concentration_target: int = Field(12, ge=1, le=50, description="What a concentration check has to reach")
    recovery: Literal["breather", "hour"] = Field("breather", description="The shortest rest that restores HP")

    @cached_property
    def stock(self) -> Stock:
        return Stock()

    def amended(self, pack: TwoD10Pack) -> Self:
        return self.model_copy(update={"stock": self.stock.amended(pack)})

    def faults(self, pack: TwoD10Pack) -> Iterator[Fault]:
        return pack.twins()

    @classmethod
    def built_in_sections(cls) -> str:
        return built_in_sections()
