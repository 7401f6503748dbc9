"""Smart tactics: the best attack that the actions can reach, and a use for those to spare.

`benchmarks/tactics.py` tunes the weights.
"""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from rules.dice import parse_formula
from rules.engine.choices import first_few
from rules.engine.commands import Answer, Attack, Cast, Command, Use
from rules.games.two_d10.combat.aiming import aims, at_once, reaches
from rules.games.two_d10.combat.attack import base_damage, conditional_degrees, hands, ready_weapons, weapon_bonuses
from rules.games.two_d10.degrees import NEAR_MISS
from rules.games.two_d10.equipment.changes import read_gifts
from rules.games.two_d10.equipment.gear import Item, Spell, Weapon
from rules.games.two_d10.field import zone_moves
from rules.games.two_d10.flow import autopilot
from rules.games.two_d10.flow.autopilot import EVERY_ROLL, Choice
from rules.games.two_d10.flow.offers import castable, forfeit
from rules.games.two_d10.flow.pending import ACCEPT, TAKE_STRESS
from rules.games.two_d10.model.commands import Block, Engage, Step
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import Blow, Hand, Saving, State, Wavering
from rules.games.two_d10.model.zones import AIR, Zones
from rules.games.two_d10.words.prices import is_threatened
from rules.sheets.tactics import guess_left


class Weights(NamedTuple):
    focus: float = 1.4
    """The power of a foe's HP that damage to them is divided by."""
    threat: float = 0.7
    """The power of a foe's own damage that it is multiplied by."""
    finish: float = 4.0
    """Felling a foe, in HP."""
    stress: float = 4.0
    """A point of Stress, in HP."""
    healing: float = 0.6
    """The part of their HP below which an ally gets spare actions."""


WEIGHTS = Weights()

_USUAL_HP, _USUAL_DEFENSE, _USUAL_THREAT = 18, 13, 6.0


def policy(state: State, rules: HouseRules, who: Sheet, aim_at: Collection[int] = ()) -> Command:
    if state.frames:
        return _near_miss(state, who) or autopilot.policy(state, rules, who)
    foes = state.active_enemies(who)
    if not (foes and who.actions_left):
        return forfeit(state, who)
    if aid := _heal(state, who, below=0):
        return aid
    if who.attacks_left:
        foes = [_as_seen(who, foe) for foe in foes]
        wanted = [foe for foe in foes if foe.id in aim_at]
        if attack := (wanted and _attack(state, rules, who, wanted)) or _attack(state, rules, who, foes):
            return attack
        if _should_block(state, who, foes):
            if not who.stance.blocking:
                return Block(actor=who.id, toward=_way_to(state, who, foes))
        elif who.stance.blocking:
            return Block(actor=who.id)
        elif move := autopilot.reload(state, who) or autopilot.close_in(state, who, wanted or foes):
            return move
    return (
        autopilot.sustain(who)
        or _heal(state, who, below=WEIGHTS.healing)
        or autopilot.reload(state, who)
        or _bestow(state, who)
        or _step_back(state, who)
        or forfeit(state, who)
    )


def _as_seen(who: Sheet, foe: Sheet) -> Sheet:
    """Return a foe's sheet as `who` knows it. A hidden one is an average fighter, but for what the table has seen."""
    if not foe.is_secret or foe.side == who.side:
        return foe
    hp = ceil(guess_left(foe.hp, foe.max_hp, _USUAL_HP))
    return Sheet(id=foe.id, name=foe.name, side=foe.side, hp=hp, set_defense=_USUAL_DEFENSE, stance=foe.stance)


# Attacks


def _attack(state: State, rules: HouseRules, who: Sheet, foes: list[Sheet]) -> Command | None:
    """Return the first step toward the best attack that this turn has the actions for."""
    prices = {foe.id: _threat(foe) ** WEIGHTS.threat / max(foe.hp, 1) ** WEIGHTS.focus for foe in foes}
    choices = list(_weapon_attacks(state, who, foes, prices))
    if who.spells:
        choices += autopilot.spell_attacks(state, who, sorted(foes, key=lambda foe: foe.hp), prices)
    best = max(choices, key=lambda choice: choice.damage, default=None)
    if best is None:
        return None
    provokes = best.ranged and rules.ranged_provokes and is_threatened(state, who)
    if provokes and best.actions < who.actions_left and (step := autopilot.step_clear(state, who, foes, best.foe)):
        return step
    return best.command()


def _threat(foe: Sheet) -> float:
    bases = [base_damage(foe, weapon, None) + 2 * foe.precise for weapon in foe.weapons[:3]]
    return max([*bases, *(spell.base for spell in foe.spells)], default=_USUAL_THREAT) * (1 + foe.extra_attacks)


def _weapon_attacks(state: State, who: Sheet, foes: list[Sheet], prices: dict[int, float]) -> Iterator[Choice]:
    ready, engaged = ready_weapons(state, who), [each.id for each in state.engaged_with(who)]
    ways: list[list[tuple[Weapon, Hand | None]]] = [[(weapon, None)] for weapon in first_few(ready, foes)]
    if len(ready) > 1 and len(who.paired_weapons) > 1:
        main, off = hands(who)
        ways.append([(main, "main"), (off, "off")])
    strikes = [
        [(base_damage(who, *each), sum(weapon_bonuses(who, *each).values()) - who.stress) for each in way]
        for way in ways
    ]
    command: Callable[[], Command]
    for foe in sorted(foes, key=lambda foe: foe.defense * 0.1 - prices[foe.id] * 10 - 100 * (foe.id in engaged))[:4]:
        approach = None if foe.id in engaged else _approach(state, who, foe, engaged=bool(engaged))
        for way, numbers in zip(ways, strikes, strict=True):
            weapon, dual = way[0][0], len(way) > 1
            if foe.id in engaged or (weapon.range != "melee" and state.in_range(who, weapon.range, foe)):
                command = partial(Attack, actor=who.id, target=foe.id, weapon=None if dual else weapon.name, dual=dual)
            elif not (approach and not weapon.ranged):
                continue
            else:
                command = approach
            extra = sum(conditional_degrees(who, foe, weapon.element, by_weapon=True).values())
            worth = 0.0
            for base, bonus in numbers:
                damage, felling = _outlook(foe.defense - bonus, extra, base, foe.hp)
                worth += damage + WEIGHTS.finish * felling
            # Of equal attacks, one that needs no approach.
            yield Choice(command, worth * prices[foe.id] * (0.99 if command is approach else 1), foe, weapon.ranged)


def _approach(state: State, who: Sheet, foe: Sheet, *, engaged: bool) -> Callable[[], Command] | None:
    """Return how to start on a foe in the same zone, if that leaves an action to attack with."""
    zones, here = state.field, who.stance.place
    if not isinstance(zones, Zones) or foe.stance.place != here or who.stance.blocking:
        return None
    if zone_moves.cost(zones, who, here) + engaged >= who.actions_left:
        return None
    return partial(Step, actor=who.id) if engaged else partial(Engage, actor=who.id, target=foe.id)


@lru_cache(maxsize=8_192)
def _outlook(needed: int, extra: int, base: int, hp: int) -> tuple[float, float]:
    """Return the mean damage of a strike, with none counted past 0 HP, and its chance to fell."""
    dealt = [(base * (degrees + extra), share) for degrees, share in _hits(needed)]
    return sum(min(each, hp) * share for each, share in dealt), sum(share for each, share in dealt if each >= hp)


@lru_cache(maxsize=256)
def _hits(needed: int) -> list[tuple[int, float]]:
    degrees = [roll.degrees(needed) for roll in EVERY_ROLL]
    return [(each, degrees.count(each) / len(degrees)) for each in sorted(set(degrees)) if each > NEAR_MISS]


# Actions to spare


def _heal(state: State, who: Sheet, *, below: float) -> Command | None:
    """Heal the ally who is worst off, if they are down to this part of their HP. As ever, not with a free spell."""
    potion = next((item for item in who.items if item.heals), None)
    if not (potion or who.spell_points):
        return None
    patients = [each for each in state.combatants if each.side == who.side and _needs_aid(each, below)]
    patients.sort(key=lambda each: each.hp)
    for ally in patients:
        if potion and state.at_hand(who, ally) and _is_worth_it(potion, ally):
            return Use(actor=who.id, item=potion.name, target=ally.id)
        for spell in first_few(castable(who), state.combatants):
            mends = spell.heals and spell.cost and not (spell.hostile or spell.area)
            if mends and spell.actions <= who.actions_left and reaches(state, who, spell, ally):
                target, _ = at_once(spell, [each for each in patients if reaches(state, who, spell, each)])
                return Cast(actor=who.id, spell=spell.name, target=target)
    return None


def _is_worth_it(potion: Item, ally: Sheet) -> bool:
    return ally.hp * 4 <= ally.max_hp or ally.max_hp - ally.hp >= parse_formula(potion.heals or "0").mean


def _needs_aid(ally: Sheet, below: float) -> bool:
    """Getting up costs a Stress, so it is no help to someone whom that would break."""
    if ally.hp and (not below or ally.hp > below * ally.max_hp):
        return False
    return ally.present and not ally.stance.blazing and ally.stress + (not ally.hp) <= ally.max_stress


def _bestow(state: State, who: Sheet) -> Command | None:
    """Give a condition that helps to an ally who lacks it, or one that hinders to a foe."""
    for spell in castable(who) if who.spells else ():
        if spell.effects and not spell.base and spell.actions <= who.actions_left:
            for target, within in aims(state, who, spell):
                if all(_is_for(spell, who, each) for each in within) and not is_threatened(state, who):
                    return Cast(actor=who.id, spell=spell.name, target=target)
    item = next((item for item in who.items if item.effects and _is_for(item, who, who)), None)
    return Use(actor=who.id, item=item.name, target=who.id) if item else None


def _is_for(thing: Spell | Item, who: Sheet, target: Sheet) -> bool:
    gifts = [gift for gift in read_gifts(thing.effects or "") if not gift.ends and not target.condition(gift.name)]
    good = sum(amount for gift in gifts for _, amount in gift.changes)
    return target.active and (good > 0 if target.side == who.side else good < 0)


def _step_back(state: State, who: Sheet) -> Step | None:
    """Leave a melee once hurt, so that a foe has to spend an action to follow."""
    if isinstance(state.field, Zones) and who.hp < who.max_hp and not who.stance.blocking:
        return Step(actor=who.id) if state.engaged_with(who) else None
    return None


def _should_block(state: State, who: Sheet, foes: list[Sheet]) -> bool:
    """Hold the way in while an ally shoots from behind, but only in the opening rounds: foes may never come."""
    here = who.stance.place
    if state.round > 2 or not who.melee_weapon or not _way_to(state, who, foes):
        return False
    allies = [each for each in state.at(here) if each.side == who.side and each is not who and each.active]
    if not who.stance.blocking and any(each.stance.blocking for each in allies):
        return False
    ranges = [(each, weapon.range) for each in allies for weapon in each.weapons if weapon.ranged]
    return any(state.in_range(each, range_, foe) for each, range_ in ranges for foe in foes)


def _way_to(state: State, who: Sheet, foes: list[Sheet]) -> str | None:
    """Return the link by which the foes would come, if none of them is here yet."""
    zones, here, places = state.field, who.stance.place, {foe.stance.place for foe in foes}
    if not isinstance(zones, Zones) or here in places or AIR in (here, *places):
        return None
    return zones.first_leg(here, places, flying=False)


def _near_miss(state: State, who: Sheet) -> Answer | None:
    """Take Stress for enough HP, dealt or saved. The last point is kept for getting back up."""
    match state.frames[-1]:
        case Blow() as blow:
            foe = _as_seen(who, state[blow.target])
            extra = conditional_degrees(who, foe, blow.element, by_weapon=blow.by_weapon)
            damage = blow.base * (1 + sum(extra.values()))
            worth = min(damage, foe.hp) + WEIGHTS.finish * (damage >= foe.hp)
        case Saving():
            worth = _USUAL_THREAT * (1 + (who.hp <= _USUAL_THREAT))  # a foe's damage goes unsaid
        case Wavering():
            worth = 2 * _USUAL_THREAT
        case _:
            return None
    return Answer(choice=TAKE_STRESS if worth > WEIGHTS.stress * (1 + (who.stress + 1 == who.max_stress)) else ACCEPT)
