"""The roll: a rank's two dice, a die for Leverage, and the four outcomes."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from rules.chance import Dice
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.names import pick

Skill = Literal["athletics", "melee", "ranged", "thievery", "lore", "science", "social", "magic"]
Outcome = Literal["Miss", "Success", "Partial Critical", "Legendary"]

SKILLS: dict[str, Skill] = {skill: skill for skill in get_args(Skill)}
RANK_DICE = ((12, 12), (10, 12), (10, 10), (8, 10), (8, 8), (6, 8), (6, 6))
LEVERAGE_DICE = (4, 6, 8, 10, 12)
TOP_RANK = len(RANK_DICE) - 1
LEGENDARY_TOTAL = 24


class Die(NamedTuple):
    sides: int
    face: int

    @property
    def at_maximum(self) -> bool:
        return self.face == self.sides


@dataclass(slots=True)
class Roll:
    dice: tuple[Die, ...]
    dropped: int | None
    """The index of the die that is not kept."""
    bonus: int
    total: int
    leverage: int
    pressure: int
    dc: int
    """With Pressure added."""
    outcome: Outcome


def read_skill(text: str) -> Skill:
    return pick(text, SKILLS, "skill")


def counted_leverage(leverage: int) -> int:
    return min(max(leverage, 0), len(LEVERAGE_DICE))


def counted_pressure(pressure: int, rules: HouseRules) -> int:
    return min(max(pressure, 0), rules.pressure_cap)


def roll(dice: Dice, rules: HouseRules, *, rank: int, dc: int, leverage: int = 0, pressure: int = 0) -> Roll:
    """Throw the rank's dice, smaller first, and then the Leverage die."""
    leverage, pressure = counted_leverage(leverage), counted_pressure(pressure, rules)
    sizes = (*RANK_DICE[rank], LEVERAGE_DICE[leverage - 1]) if leverage else RANK_DICE[rank]
    thrown = tuple(Die(sides, dice.roll(sides)) for sides in sizes)
    dropped = _lowest(thrown) if leverage else None
    kept = [die for index, die in enumerate(thrown) if index != dropped]
    bonus = 2 * rank
    total = sum(die.face for die in kept) + bonus
    maximums = sum(die.at_maximum for die in (thrown if rules.max_dice == "any" else kept))
    outcome = _outcome(total, dc + pressure, maximums)
    return Roll(thrown, dropped, bonus, total, leverage, pressure, dc + pressure, outcome)


def _lowest(dice: tuple[Die, ...]) -> int:
    """Of equal faces, one at its maximum is kept."""
    return min(range(len(dice)), key=lambda index: (dice[index].face, dice[index].at_maximum))


def _outcome(total: int, dc: int, maximums: int) -> Outcome:
    if total < dc:
        return "Miss"
    if total >= LEGENDARY_TOTAL or maximums >= 2:
        return "Legendary"
    return "Partial Critical" if maximums else "Success"
