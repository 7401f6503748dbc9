"""Ranges and spots."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.names import fold, pick

Range = Literal["grapple", "melee", "separated"]
Spot = Literal["open", "wall", "corner", "cover", "slippery", "high ground", "hazard"]

RANGES: tuple[Range, ...] = ("grapple", "melee", "separated")


@dataclass(frozen=True)
class Ground:
    where: str
    effect: str
    pressure: int = 0
    blocks_push: bool = False
    guards_flank: bool = False


SPOTS: dict[Spot, Ground] = {
    "open": Ground("in the open", "no effect"),
    "wall": Ground("at the wall", "1 Pressure; blocks a push; no Gain angle against you", 1, True, True),
    "corner": Ground("in the corner", "2 Pressure; no Withdraw; blocks a push and Gain angle", 2, True, True),
    "cover": Ground("behind cover", "1 Pressure on ranged Harm against you; blocks a push", blocks_push=True),
    "slippery": Ground("on slippery ground", "1 Pressure; miss an Athletics roll and you are prone", 1),
    "high ground": Ground("on high ground", "1 Leverage on Harm downward, 1 Pressure on Harm from below; push 2 steps"),
    "hazard": Ground("in the hazard", "2 Pressure; 1 stamina on arriving, and on ending a turn there", 2),
}
_EXAMPLES: dict[str, Spot] = {"table": "cover", "pit": "hazard", "fire": "hazard", "none": "open"}


def stepped(start: Range, steps: int) -> Range:
    """Return the range so many steps further apart, or closer if `steps` is negative."""
    return RANGES[min(max(RANGES.index(start) + steps, 0), len(RANGES) - 1)]


def read_range(text: str) -> Range:
    return pick(text, {str(each): each for each in RANGES}, "range")


def read_spot(text: str, spots: Iterable[Spot] = SPOTS) -> Spot:
    name = fold(text).replace("_", " ").replace("-", " ")
    return pick(_EXAMPLES.get(name, name), {str(spot): spot for spot in spots}, "spot")
