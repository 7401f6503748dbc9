"""What can happen in Corpses. Events keep the numbers of their moment; `wording.py` tells them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.engine.play import AmountRolled, Said
from rules.games.corpses.model.gear import Weapon
from rules.games.corpses.model.sheet import Sheet
from rules.sheets.combatant import Span
from rules.sheets.traits import Trait
from rules.text import Gauge, Words


@dataclass(slots=True)
class D20:
    """A d20 roll by `who`. With advantage or disadvantage there are two faces."""

    who: Sheet
    faces: tuple[int, ...]
    natural: int
    bonuses: dict[str, int]
    edge: str | None

    @property
    def total(self) -> int:
        return self.natural + sum(self.bonuses.values())


@dataclass(slots=True)
class RoundBegan:
    number: int
    initiative: str = "chits"


@dataclass(slots=True)
class InitiativeRolled:
    rolls: Sequence[D20]
    order: Sequence[Sheet]
    """All who have a turn to come this round."""


@dataclass(slots=True)
class SurpriseBegan:
    side: str
    initiative: str = "chits"


@dataclass(slots=True)
class TurnBegan:
    who: Sheet
    how: Literal["chit", "rolled", "free", "given", "surprise", "resumed"]


@dataclass(slots=True)
class Attacked:
    attacker: Sheet
    defender: Sheet
    weapon: Weapon
    hand: int
    """1 or 2 for a dual-wielder's attacks, else 0."""
    stunt: str | None


@dataclass(slots=True)
class Contest:
    attack: D20
    defense: D20 | None
    hit: bool


@dataclass(slots=True)
class Stunt:
    text: str
    landed: bool


@dataclass(slots=True)
class Defended:
    who: Sheet
    choice: str
    riposte: bool
    forced: bool


@dataclass(slots=True)
class Hurt:
    who: Sheet
    health: Gauge
    amount: int
    what: str
    """The words after the amount, such as "fire damage"."""
    armor: int = 0
    """The armor that stood against it, which may be more than the blow."""
    trait: Trait | None = None


@dataclass(slots=True)
class Healed:
    who: Sheet
    health: Gauge
    amount: int


@dataclass(slots=True)
class Saved:
    roll: D20
    ability: str
    purpose: str
    target: int
    passed: bool


@dataclass(slots=True)
class Wounded:
    who: Sheet
    name: str
    text: str


@dataclass(slots=True)
class Died:
    who: Sheet
    row_name: str = ""
    text: str = ""


@dataclass(slots=True)
class ConditionChanged:
    who: Sheet
    name: str
    gained: bool
    span: Span | None = None
    effect: str = ""


@dataclass(slots=True)
class Rested:
    who: Sheet
    kind: str
    faces: Sequence[int]
    health: Gauge


Happening = Literal[
    "moves", "acts", "passes", "casts", "uses", "hits back", "cannot hit back", "cannot move", "wasted",
    "drops", "picks up", "regains", "leaves weapon", "pushed", "chooses", "ruling", "out for hours",
    "destroyed", "nothing to destroy", "loses", "stressed", "cracks", "holds", "mended",
    "nothing to mend", "revived", "skips rest", "no wounds", "choice lapses", "defense lapses",
    "unchanged", "only fists", "surprise resumes", "still dead", "chits left", "no table", "immune",
]  # fmt: skip


@dataclass(slots=True)
class Noted:
    """A small happening that one sentence tells: who, what, and perhaps a text, a number and others."""

    who: Sheet
    what: Happening
    text: Words = ""
    number: int = 0
    others: Sequence[Sheet] = ()


Event = (
    RoundBegan | SurpriseBegan | TurnBegan | Attacked | Contest | Stunt | Defended | AmountRolled | Hurt | Healed
    | Saved | Wounded | Died | ConditionChanged | Rested | Noted
    | InitiativeRolled | Said
)  # fmt: skip
