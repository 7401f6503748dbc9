"""What can happen in 2d10. Events keep the numbers of their moment; `wording.py` tells them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.engine.play import AmountRolled, Said
from rules.games.two_d10.degrees import Roll
from rules.games.two_d10.equipment.gear import Spell
from rules.games.two_d10.equipment.projects import Project, Ritual
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import Strike
from rules.games.two_d10.model.zones import Zone
from rules.text import Gauge, Worded

Happening = Literal[
    "turn", "given turn", "resumed", "blazes", "burns out", "untouched",
    "sets off", "moves", "stays put", "engages", "steps", "steps away", "falls", "placed",
    "blocks", "unblocks", "blocks squares", "unblocks squares", "held", "breaks through",
    "readies", "readies attack", "triggers", "holds back", "passes", "acts", "uses", "coup", "ruling",
    "aims", "shot wasted", "strike not made", "guards", "buys success", "accepts",
    "begins loading", "unfinished", "goes on", "loaded",
    "takes in", "no one there", "walled off", "spell lost", "will sustain", "sustains", "spell ends",
    "down", "may blaze", "gets up", "dies", "revived", "broken", "unbroken",
    "skips rest", "project dropped", "uses up", "made",
]  # fmt: skip
Change = Literal["round", "surprise", "zone removed", "grid", "terrain", "near miss", "stressful", "deadly"]


@dataclass(slots=True)
class Noted:
    """Something that needs no more than a sentence."""

    who: Sheet
    what: Happening
    text: str = ""
    number: int = 0
    others: Sequence[Sheet] = ()


@dataclass(slots=True)
class Announced:
    """Something about the whole table, or about nobody with a sheet."""

    what: Change
    text: str = ""
    detail: str = ""


@dataclass(slots=True)
class ZoneSet:
    name: str
    zone: Zone
    took_everyone: bool


@dataclass(slots=True)
class Initiative:
    rolls: list[tuple[Sheet, Roll]]
    """In turn order."""


@dataclass(slots=True)
class Attacked:
    attacker: Sheet
    target: Sheet
    strike: Strike


@dataclass(slots=True)
class CastingBegan:
    caster: Sheet
    spell: Spell
    targets: Sequence[Sheet]
    places: Sequence[str]


@dataclass(slots=True)
class AttackRolled:
    who: Sheet
    roll: Roll
    spell: str = ""


@dataclass(slots=True)
class Contested:
    """One side's roll at a block."""

    who: Sheet
    roll: Roll
    mover: bool


@dataclass(slots=True)
class Compared:
    """An attack roll against one target's Defense."""

    target: Sheet
    defense: int
    degrees: int
    resisted: int


@dataclass(slots=True)
class Checked:
    """A check or a save. Without a sheet there is no `who`; those who can't roll have no `roll`."""

    who: Sheet | None
    purpose: str
    roll: Roll | None
    target: int
    degrees: int
    set_by: Sheet | None = None
    """The caster whose sheet the target number comes from."""
    shifts: dict[str, int] = field(default_factory=dict)
    """What changed the degrees after the roll."""


@dataclass(slots=True)
class Damage:
    """How an amount came about: base × degrees."""

    dealer: Sheet
    base: int
    degrees: int
    extra: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Hurt:
    who: Sheet
    amount: int
    hp_text: Worded
    element: str | None = None
    working: Damage | None = None
    felled: bool = False


@dataclass(slots=True)
class Healed:
    who: Sheet
    amount: int
    health: Gauge


@dataclass(slots=True)
class Stressed:
    who: Sheet
    stress: int


@dataclass(slots=True)
class Rested:
    who: Sheet
    kind: str
    restores_hp: bool


@dataclass(slots=True)
class ProjectBegun:
    who: Sheet
    project: Project


@dataclass(slots=True)
class Worked:
    who: Sheet
    project: Project
    gained: int


@dataclass(slots=True)
class DayPaid:
    who: Sheet
    cost: int
    left: int


@dataclass(slots=True)
class RitualBegun:
    who: Sheet
    ritual: Ritual
    gold: int


@dataclass(slots=True)
class Enchanted:
    """A ritual's hours, up to its end or to the first that does not succeed."""

    who: Sheet
    ritual: Ritual
    rolls: list[Roll]
    degrees: int
    """Of the last hour."""
    may_buy: bool


Event = (
    Noted | Announced | ZoneSet | Initiative | Attacked | AttackRolled | Contested | Compared | Checked | Hurt | Healed
    | Stressed | CastingBegan | AmountRolled | Rested | ProjectBegun | Worked | DayPaid | RitualBegun | Enchanted
    | Said
)  # fmt: skip
