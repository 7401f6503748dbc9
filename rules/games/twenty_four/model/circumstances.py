"""What an action is up against: its Leverage, its Pressure and its DC, point by point."""

from dataclasses import dataclass, field

from rules.games.twenty_four.model.body import PARTS
from rules.games.twenty_four.model.gear import Weapon
from rules.games.twenty_four.model.roll import Skill
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.terrain import SPOTS
from rules.games.twenty_four.model.tokens import Intent

Points = dict[str, int]
"""How much each source gives."""

MOBBED_AT = 3


@dataclass(slots=True)
class Attempt:
    """A declared action, before its roll."""

    actor: Sheet
    target: Sheet
    intent: Intent
    skill: Skill
    weapon: Weapon | None
    """Only Harm has one."""
    base_dc: int
    parry: int | None = None
    """None when the target does not parry."""
    tags: Points = field(default_factory=dict)
    leverage: Points = field(default_factory=dict)
    pressure: Points = field(default_factory=dict)
    disoriented: bool = False

    @property
    def dc(self) -> int:
        return self.base_dc + (self.parry or 0)

    @property
    def all_leverage(self) -> int:
        return 0 if self.disoriented else sum(self.tags.values()) + sum(self.leverage.values())

    @property
    def all_pressure(self) -> int:
        return sum(self.pressure.values())


def parry(state: State, actor: Sheet, target: Sheet) -> int | None:
    at = state.range(actor, target)
    parries = at != "separated" and target.weapons_at(at) and not target.has("predictable")
    return target.ranks["melee"] if parries else None


def leverage(actor: Sheet, target: Sheet, weapon: Weapon | None) -> Points:
    points = {
        "Advantaged Position": _has_angle(actor, target, "Leverage"),
        "insight": len(actor.held("insight", target)),
        "open target": len(target.held("open")),
    }
    if weapon:
        points["prone target"] = target.has("prone") and not weapon.ranged
        points["high ground"] = actor.spot == "high ground" != target.spot
    return _given(points)


def pressure(state: State, actor: Sheet, target: Sheet, weapon: Weapon | None) -> Points:
    points = {"their Advantaged Position": _has_angle(target, actor, "Pressure")}
    if weapon:
        points["their cover"] = target.spot == "cover" and weapon.ranged
        points["their high ground"] = target.spot == "high ground" != actor.spot
    return own_pressure(state, actor) | _given(points)


def own_pressure(state: State, who: Sheet) -> Points:
    """Return the Pressure on whatever they do next."""
    crowd, wounds = state.crowd(who), who.wounds
    return _given(
        {
            who.spot: SPOTS[who.spot].pressure,
            "outnumbered": 2 if crowd >= MOBBED_AT else int(crowd == 2),
            "pressured": len(who.held("pressured")),
            "pinned": who.has("pinned"),
            "prone": who.has("prone"),
            **{f"{part} wounds": 1 for part in PARTS if wounds[part] and who.hampered(part)},
        }
    )


def _has_angle(holder: Sheet, over: Sheet, giving: str) -> int:
    return giving in [token.choice for token in holder.held("advantaged", over)]


def _given(points: Points) -> Points:
    return {source: int(amount) for source, amount in points.items() if amount}
