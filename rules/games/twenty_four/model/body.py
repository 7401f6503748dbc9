"""The parts of the body, and what their wounds mean."""

from dataclasses import dataclass
from typing import Literal

Part = Literal["core", "head", "legs", "left arm", "right arm"]
Reserve = Literal["stamina", "integrity", "footing"]

MOST_FOOTING = 3


@dataclass(frozen=True)
class Track:
    stages: tuple[str, ...]
    """What 1, 2, 3... wounds mean."""
    hampers_at: int
    """From here on it is 1 Pressure, and a limb is disabled."""
    light: int
    """The most wounds that a night's rest still helps."""

    @property
    def most(self) -> int:
        return len(self.stages)

    def stage(self, wounds: int) -> str:
        return self.stages[wounds - 1] if wounds else "unhurt"


_ARM = Track(("injured", "disabled", "missing"), hampers_at=2, light=1)

PARTS: dict[Part, Track] = {
    "core": Track(("wounded", "wounded", "failing", "failing", "dying", "dead"), hampers_at=3, light=2),
    "head": Track(("stunned", "senses damaged", "unconscious"), hampers_at=1, light=1),
    "legs": Track(("injured", "injured", "disabled", "disabled", "missing", "missing"), hampers_at=3, light=2),
    "left arm": _ARM,
    "right arm": _ARM,
}
LIMBS: dict[str, Part] = {"Left arm": "left arm", "Right arm": "right arm", "Legs": "legs"}
UNCONSCIOUS_AT, DYING_AT, DEAD_AT = 3, 5, 6

RESERVES: dict[str, Reserve] = {
    "stamina": "stamina",
    "footing": "footing",
    "integrity": "integrity",
    "armor": "integrity",
}
TRACKS = [*RESERVES, *PARTS]
"""What a GM can damage or heal."""
