"""Smart tactics: score each choice by how much nearer it brings a collapse. `benchmarks/tactics.py` tunes them."""

from collections.abc import Collection
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.engine.commands import Answer, Command, Next
from rules.games.twenty_four.combat.action import HEAVY_PRESSURE, SKILL_FOR, why_not
from rules.games.twenty_four.flow import autopilot
from rules.games.twenty_four.flow.offers import targets
from rules.games.twenty_four.flow.pending import is_offered
from rules.games.twenty_four.model import circumstances
from rules.games.twenty_four.model.body import DYING_AT
from rules.games.twenty_four.model.commands import Declare
from rules.games.twenty_four.model.gear import FISTS, Weapon
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.play import Exchange
from rules.games.twenty_four.model.roll import LEVERAGE_DICE, RANK_DICE, counted_leverage
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.terrain import SPOTS
from rules.games.twenty_four.model.tokens import Intent
from rules.sheets.tactics import guess_left


class Weights(NamedTuple):
    """Each is in parts of a collapse."""

    armor: float = 0.5
    """A point of integrity, beside one of stamina."""
    pressure: float = 0.08
    """A point of Pressure on a foe's next action."""
    footing: float = 0.4
    """The chance that a second point brings a Miss, which costs them footing."""
    angle: float = 3.0
    """Pressure that lasts, beside Pressure for one action."""
    minor: float = 0.15
    """The Minor that any success brings."""
    closing: float = 0.15
    """Getting into reach."""


WEIGHTS = Weights()

_USUAL_STAMINA, _USUAL_INTEGRITY, _USUAL_PARRY = 6, 2, 2


class _Foe(NamedTuple):
    """What it takes to collapse a foe on each axis, as far as their enemies know."""

    sheet: Sheet
    hidden: bool
    stamina: float
    integrity: float
    mitigation: int
    core: int

    @classmethod
    def seen_by(cls, who: Sheet, foe: Sheet) -> "_Foe":
        """Every loss and wound is told in public, and so is whether armor takes a blow."""
        core = DYING_AT - foe.wounds["core"]
        if not foe.is_secret or foe.side == who.side:
            return cls(foe, False, foe.stamina, foe.integrity, foe.mitigation, core)
        stamina, armored = max(guess_left(foe.stamina, foe.max_stamina, _USUAL_STAMINA), 1), foe.integrity > 0
        return cls(foe, True, stamina, _USUAL_INTEGRITY * armored, int(armored), core)

    @property
    def nearness(self) -> float:
        return max(1 / (self.stamina + self.integrity / 2), 1 / (2 * self.core), 1 / (3 * self.sheet.footing))

    def blow(self, weapon: Weapon) -> float:
        mitigated = min(weapon.wounds, self.mitigation)
        return min(mitigated / self.stamina + (weapon.wounds - mitigated) / self.core, 1)


def policy(state: State, rules: HouseRules, who: Sheet, aim_at: Collection[int] = ()) -> Command:
    if now := Exchange.of(state):
        return Answer(choice=next((id_ for id_ in _preferred(now) if is_offered(now, id_)), "") or autopilot.usual(now))
    enemies = targets(state, who)
    foes = [_Foe.seen_by(who, each) for each in [each for each in enemies if each.id in aim_at] or enemies]
    foes.sort(key=lambda foe: -foe.nearness)
    near = [foe for foe in foes if state.range(who, foe.sheet) != "separated"]
    far = [foe for foe in foes if foe not in near]
    tags = [] if who.has("disoriented") else [name for name in who.tags if "," not in name]
    # Every action has these in common, so they are worked out once.
    leverage, pressure = sum(who.tags[name] for name in tags), sum(circumstances.own_pressure(state, who).values())
    best: tuple[float, Intent, Sheet, Weapon | None] | None = None
    for foe in (*near[:1], *far[:1]):
        for worth, intent, weapon in _options(state, who, foe, engaged=bool(near)):
            if not why_not(state, who, intent, foe.sheet):
                chance = _chance_of(state, rules, who, foe, intent, weapon, leverage, pressure)
                score = chance * (worth + WEIGHTS.minor * foe.nearness * _USUAL_STAMINA)
                if not best or score > best[0]:
                    best = score, intent, foe.sheet, weapon
    if not best:
        return autopilot.policy(state, rules, who, aim_at) if foes else Next()
    _, intent, target, weapon = best
    named = weapon.name if weapon and weapon is not FISTS else None
    return Declare(actor=who.id, intent=intent, target=target.id, weapon=named, tags=", ".join(tags) or None)


def _options(state: State, who: Sheet, foe: _Foe, *, engaged: bool) -> list[tuple[float, Intent, Weapon | None]]:
    """Return what is worth trying on a foe, each with what a success brings besides its Minor."""
    at, options = state.range(who, foe.sheet), list[tuple[float, Intent, Weapon | None]]()
    if weapons := who.weapons_at(at) or ([FISTS] if at != "separated" else []):
        weapon = max(weapons, key=lambda each: (each.wounds, each.trait is not None))
        options.append((foe.blow(weapon), "harm", weapon))
    if who.spot == "hazard" or who.has("pinned") or who.has("prone") or who.footing == 1:
        options.append((1 / (2 * who.footing) + (who.spot == "hazard"), "position", None))
    elif not weapons:
        options.append((0 if engaged or who.rooted else WEIGHTS.closing, "position", None))
    if who.ranks["lore"] > max(who.ranks["melee"], who.ranks["ranged"]):
        options.append((0, "read", None))
    return options


def _chance_of(
    state: State, rules: HouseRules, who: Sheet, foe: _Foe, intent: Intent, weapon: Weapon | None, tags: int, own: int
) -> float:
    parry = circumstances.parry(state, who, foe.sheet)
    dc = rules.base_dc + (0 if parry is None else _USUAL_PARRY if foe.hidden else parry) + min(own, rules.pressure_cap)
    leverage = tags + (sum(circumstances.leverage(who, foe.sheet, weapon).values()) if foe.sheet.tokens else 0)
    rank = who.ranks["ranged" if weapon and weapon.ranged else SKILL_FOR[intent]]
    return _chance(rank, counted_leverage(leverage), dc)


@lru_cache(maxsize=1_024)
def _chance(rank: int, leverage: int, dc: int) -> float:
    sizes = (*RANK_DICE[rank], *LEVERAGE_DICE[:leverage][-1:])
    throws = [sum(sorted(faces)[-2:]) for faces in product(*(range(1, sides + 1) for sides in sizes))]
    return sum(total + 2 * rank >= dc for total in throws) / len(throws)


def _preferred(now: Exchange) -> list[str]:
    """Answers, best first. They need not all be on offer, and with none that is, the usual one is taken."""
    step = now.action.steps[0]
    if step in ("minor", "major", "package"):
        foe = _Foe.seen_by(now.actor, now.target)
        if step == "package":
            trait = now.action.weapon.trait
            pays = {"precision": foe.integrity > 0, "chopping": foe.integrity > 1, "crushing": False}
            return ["Minor and property"] * bool(trait and pays[trait]) + ["Two Minors", "Two Minors and Major"]
        scores = _minors(now, foe) if step == "minor" else _majors(now, foe)
        return sorted(scores, key=scores.__getitem__, reverse=True)
    if step == "move":
        actor = now.actor
        shaken = actor.has("pinned") or actor.has("prone") or actor.footing == 1
        return ["Take ground"] * (actor.spot == "hazard") + ["Reorient"] * shaken
    return {"angle": ["Pressure"], "forbid": ["harm"]}.get(step, [])


def _minors(now: Exchange, foe: _Foe) -> dict[str, float]:
    state, target = now.state, now.target
    burden = sum(circumstances.own_pressure(state, target).values()) + len(now.actor.held("advantaged", target))
    pressure = WEIGHTS.pressure + WEIGHTS.footing / target.footing * (burden == HEAVY_PRESSURE - 1)
    pressure *= burden <= HEAVY_PRESSURE
    scores = {
        "Drain stamina": 1 / foe.stamina,
        "Damage armor": WEIGHTS.armor / max(foe.stamina + foe.integrity - 1, 1),
        "Add pressure": pressure,
        "Gain angle": WEIGHTS.angle * pressure * (now.range != "separated"),
        "Open line": 0.01,
        "Advance goal": _progress(now, 1),
    }
    if SPOTS[target.spot].blocks_push:
        scores["Push"] = 1 / foe.stamina
    elif "hazard" in state.terrain and target.spot != "hazard":
        scores["Push"] = 2 / foe.stamina
    return scores


def _majors(now: Exchange, foe: _Foe) -> dict[str, float]:
    return {
        "Pin": min(2 / now.target.footing, 1),
        "Exhaust": min(3 / foe.stamina, 1),
        "Seize objective": _progress(now, 3),
    }


def _progress(now: Exchange, points: int) -> float:
    """A goal wins the whole fight, and a collapse only takes one foe out of it."""
    state, side = now.state, now.actor.side
    if side not in state.goals:
        return 0
    return points * len(state.active_enemies(now.actor)) / max(state.goals[side] - state.progress.get(side, 0), 1)
