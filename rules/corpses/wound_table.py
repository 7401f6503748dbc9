"""The 33 wounds. `wounds.py` carries them out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

DamageType = Literal["bludgeoning", "piercing", "slashing", "fire", "cold", "acid", "necrotic", "lightning", "psychic"]


@dataclass(frozen=True)
class Do:
    """An effect that is more than a condition."""

    what: Literal[
        "die", "push", "ruling", "pin", "skewer", "knock out", "scorch", "etch", "scour", "wither", "panic",
        "conduct",
    ]  # fmt: skip


@dataclass(frozen=True)
class MoreDamage:
    sides: int


@dataclass(frozen=True)
class ConSave:
    failure: "Effects"
    success: "Effects" = ()
    not_in_metal: bool = False


@dataclass(frozen=True)
class Choose:
    options: "Mapping[str, tuple[str, Effects]]" = field(hash=False)
    """By each option's id, its description and effects."""


Effect = str | Do | MoreDamage | ConSave | Choose
"""A string is a condition."""
Effects = tuple[Effect, ...]


@dataclass(frozen=True)
class Row:
    start: int
    """How far below 0 HP the row begins."""
    id: str
    """What sheets store, so it never changes."""
    text: str
    effects: Effects
    label: str = ""
    """What people read, where that is not the id."""

    @property
    def name(self) -> str:
        return self.label or self.id


WoundTable = Mapping[DamageType, tuple[Row, ...]]


def _last(name: str, text: str = "dead") -> Row:
    return Row(10, name, text, (Do("die"),))


BLEED: Effects = (MoreDamage(3), "bleeding")
SHOCK: Effects = ("disarmed", Do("conduct"))

_AWAY = Choose({"Push": ("10 feet back", (Do("push"),)), "Disarm": ("their weapon falls", ("disarmed",))})
_BONES = Choose(
    {
        "Arm": ("disarmed, and a STR save to attack", ("disarmed", "broken arm")),
        "Leg": ("prone, and a STR save to move or stand", ("prone", "broken leg")),
        "Ribs": ("disadvantage on CON saves", ("broken ribs",)),
        "Spine": ("CON save or paralyzed", (ConSave(("paralyzed",)),)),
        "Other": ("the GM rules", (Do("ruling"),)),
    }
)
_STAY = Choose(
    {
        "Pin": ("they are pinned; a melee weapon stays in them", (Do("pin"),)),
        "Keep weapon": ("no pin", ()),
    }
)
_SUFFER = Choose(
    {
        "Blind": ("disadvantage on attack and defense", ("blind",)),
        "Deafen": ("they hear nothing", ("deaf",)),
        "Cripple": ("CON save to move", ("crippled",)),
        "Weaken": ("disadvantage on all saves", ("weakened",)),
    }
)
_FAINT = ConSave(("unconscious",))
_HACK = Choose(
    {
        "Arm": ("disarmed and one-handed", ("disarmed", "one-handed", _FAINT)),
        "Hand": ("disarmed and one-handed", ("disarmed", "one-handed", _FAINT)),
        "Leg": ("prone and one-legged", ("prone", "one-legged", _FAINT)),
        "Other": ("the GM rules", (Do("ruling"), _FAINT)),
    }
)

WOUNDS: WoundTable = {
    "bludgeoning": (
        Row(0, "Knock Them Away", "pushed 10 feet, or disarmed", (_AWAY,)),
        Row(3, "Knock Them Down", "prone", ("prone",)),
        Row(6, "Crush Their Bones", "an arm, a leg, the ribs, the spine or another bone breaks", (_BONES,)),
        Row(8, "Knock Them Out", "unconscious for d6 hours, then a CON save or cracked", (Do("knock out"),)),
        _last("Crush Their Skull"),
    ),
    "piercing": (
        Row(0, "Make Them Bleed", "d3 more damage, and bleeding", BLEED),
        Row(3, "Make Them Stay Put", "pinned by the weapon, unless the attacker keeps it", (_STAY,)),
        Row(6, "Make Them Suffer", "blinded, deafened, crippled or weakened", (_SUFFER,)),
        Row(
            8,
            "Run Them Down",
            "prone, pushed 10 feet and pinned; whoever is behind takes the same blow and is pinned too",
            ("prone", Do("push"), Do("pin"), Do("skewer")),
        ),
        _last("Run Them Through"),
    ),
    "slashing": (
        Row(0, "Cut Them Up", "CON save or d6 more damage", (ConSave((MoreDamage(6),)),)),
        Row(3, "Cut Them Deep", "shredded, d3 more damage, and bleeding", ("shredded", *BLEED)),
        Row(6, "Cut Them Down", "prone and hamstrung", ("prone", "hamstrung")),
        Row(8, "Hack It Off", "an appendage is lost, then a CON save or unconscious", (_HACK,)),
        _last("Hack Them To Ribbons"),
    ),
    "fire": (
        Row(0, "Scorched", "one flammable item, at random, is destroyed", (Do("scorch"),)),
        Row(5, "Blazing", "d3 more damage, and burning", (MoreDamage(3), "burning")),
        _last("Crisped"),
    ),
    "cold": (
        Row(0, "Chilled", "stuck in ice", ("stuck",)),
        Row(5, "Frostbitten", "CON save to move, attack or defend, until a rest", ("frostbitten",)),
        _last("Flash Frozen"),
    ),
    "acid": (
        Row(0, "Etched", "2 less armor", (Do("etch"),)),
        Row(5, "Scoured", "d3 items and weapons, at random, are destroyed", (Do("scour"),)),
        _last("Rendered Down"),
    ),
    "necrotic": (
        Row(0, "Aged", "slowed to half speed", ("slowed",)),
        Row(5, "Withered", "d3 comes off both STR and CON, and withered", (Do("wither"), "withered")),
        _last("Rotted"),
    ),
    "lightning": (
        Row(0, "Shocked", "disarmed; in metal, the damage a second time", SHOCK),
        Row(
            5,
            "Paralyzed",
            "paralyzed, or only Shocked on a CON save; no save in metal",
            (ConSave(("paralyzed",), SHOCK, not_in_metal=True),),
        ),
        _last("Fried"),
    ),
    "psychic": (
        Row(0, "Panicked", "d6 Stress, then a roll to Crack", (Do("panic"),)),
        Row(5, "Traumatized", "cracked", ("cracked",)),
        _last("Mindwiped", "an empty husk, as good as dead"),
    ),
}

ROWS: dict[str, Row] = {row.id: row for rows in WOUNDS.values() for row in rows}


def row_for(type_: DamageType, severity: int, death_at: int, wounds: WoundTable = WOUNDS) -> Row:
    """Return the row for a severity. The last starts at the line of death, and the one before stretches to meet it."""
    *survivable, last = wounds[type_]
    if severity >= -death_at:
        return last
    return next(row for row in reversed(survivable) if row.start <= max(severity, 0))


def spans(type_: DamageType, death_at: int, wounds: WoundTable = WOUNDS) -> dict[str, str]:
    """Return the severities of each row that can be reached, such as {"Cut Them Up": "0-2"}."""
    *survivable, last = wounds[type_]
    rows = [row for row in survivable if row.start < -death_at]
    ends = [row.start for row in rows[1:]] + [-death_at]
    reach = {
        row.name: f"{row.start}-{end - 1}" if end - 1 > row.start else f"{row.start}"
        for row, end in zip(rows, ends, strict=True)
    }
    return reach | {last.name: f"{-death_at}+"}
