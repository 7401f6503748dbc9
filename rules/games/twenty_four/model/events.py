"""What can happen in the 24-System. Events keep the numbers of their moment; `wording.py` tells them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.engine.play import AmountRolled, Said
from rules.games.twenty_four.model.body import Part, Reserve
from rules.games.twenty_four.model.circumstances import Attempt
from rules.games.twenty_four.model.roll import Roll
from rules.games.twenty_four.model.sheet import Axis, Sheet
from rules.games.twenty_four.model.terrain import Range, Spot
from rules.games.twenty_four.model.tokens import Token
from rules.sheets.combatant import Span


@dataclass(slots=True)
class SurpriseSet:
    side: str


@dataclass(slots=True)
class InitiativeRolled:
    who: Sheet
    faces: tuple[int, int]
    surprised: bool
    total: int


@dataclass(slots=True)
class RoundBegan:
    number: int
    order: Sequence[Sheet]


@dataclass(slots=True)
class Attempted:
    attempt: Attempt
    roll: Roll


@dataclass(slots=True)
class Checked:
    who: Sheet | None
    """None for a roll made without a sheet."""
    skill: str
    roll: Roll


@dataclass(slots=True)
class Chose:
    """An option was taken. What it did follows."""

    label: str


@dataclass(slots=True)
class Changed:
    """Stamina, integrity or footing went down, or up."""

    who: Sheet
    reserve: Reserve
    by: int
    left: int
    health: str
    cause: str = ""


@dataclass(slots=True)
class Wounded:
    """A part took wounds, or with a negative `by` was healed of them."""

    who: Sheet
    part: Part
    by: int
    total: int


@dataclass(slots=True)
class Collapsed:
    who: Sheet
    axis: Axis
    dead: bool


@dataclass(slots=True)
class TokenGained:
    who: Sheet
    token: Token
    other: Sheet | None
    count: int
    """How many of its kind are now held."""
    span: Span | None = None


@dataclass(slots=True)
class RangeChanged:
    one: Sheet
    other: Sheet
    to: Range


@dataclass(slots=True)
class RangesSet:
    pairs: int
    to: Range


@dataclass(slots=True)
class Moved:
    who: Sheet
    to: Spot


@dataclass(slots=True)
class TerrainSet:
    spots: Sequence[Spot]


@dataclass(slots=True)
class Progressed:
    side: str
    total: int
    goal: int | None


Happening = Literal[
    "given turn", "passes", "package", "nowhere to move", "pushed", "pursues", "blocked", "seizes tempo",
    "loses angle", "sheds", "stressed", "broken", "shown", "lapses", "yields", "flees", "recovers", "still out",
    "unchanged", "rests", "skips rest", "turn",
]  # fmt: skip


@dataclass(slots=True)
class Noted:
    """A small happening that one sentence tells: who, what, and perhaps a text and someone else."""

    who: Sheet
    what: Happening
    text: str = ""
    other: Sheet | None = None


Event = (
    SurpriseSet | InitiativeRolled | RoundBegan | Attempted | Checked | Chose | Changed | Wounded | Collapsed
    | TokenGained | RangeChanged | RangesSet | Moved | TerrainSet | Progressed | AmountRolled | Noted | Said
)  # fmt: skip
