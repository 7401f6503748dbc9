"""The roll: 2d10 and a bonus against a target number, read as degrees."""

from dataclasses import dataclass

from rules.chance import Dice
from rules.text.english import counted

NEAR_MISS = 0
HIGHEST_TARGET = 999


@dataclass(slots=True)
class Roll:
    faces: tuple[int, int]
    bonuses: dict[str, int]
    """By name, with Stress and penalties below 0."""
    doubles: int = 0
    """The degree that a double adds or costs."""
    blazing: bool = False

    @classmethod
    def of(cls, faces: tuple[int, int], bonuses: dict[str, int], *, low_doubles: bool = False) -> "Roll":
        first, second = faces
        return cls(faces, bonuses, doubles=0 if first != second else 1 if first >= 6 else -1 if low_doubles else 0)

    @classmethod
    def thrown(cls, dice: Dice, bonuses: dict[str, int], *, low_doubles: bool) -> "Roll":
        return cls.of((dice.roll(10), dice.roll(10)), bonuses, low_doubles=low_doubles)

    @classmethod
    def in_a_blaze(cls, bonuses: dict[str, int]) -> "Roll":
        return cls((10, 10), bonuses, doubles=1, blazing=True)

    @property
    def total(self) -> int:
        return sum(self.faces) + sum(self.bonuses.values())

    def degrees(self, target: int) -> int:
        """1 or more is a success, 0 a Near Miss, and -1 one degree of failure."""
        return (self.total - target) // 5 + 1 + self.doubles


def in_words(degrees: int) -> str:
    if degrees == NEAR_MISS:
        return "a **Near Miss**"
    return f"**{counted(abs(degrees), 'degree')} of {'success' if degrees > 0 else 'failure'}**"
