"""Simple and wild tactics: heal those in danger, hit as hard as possible, and otherwise close in."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial
from itertools import product
from math import ceil
from typing import NamedTuple

from rules.engine.choices import first_few
from rules.engine.commands import Answer, Attack, Cast, Command, Move, Next, Use
from rules.games.two_d10.combat.actions import unloaded
from rules.games.two_d10.combat.aiming import aims, at_once, reaches
from rules.games.two_d10.combat.attack import (
    base_damage,
    conditional_degrees,
    hands,
    ready_weapons,
    resistance,
    weapon_bonuses,
)
from rules.games.two_d10.combat.harm import can_meet
from rules.games.two_d10.combat.spells import save_target, spell_bonuses
from rules.games.two_d10.combat.turns import can_begin
from rules.games.two_d10.degrees import NEAR_MISS, Roll
from rules.games.two_d10.equipment.gear import FISTS, Range, Spell, Weapon
from rules.games.two_d10.field import grid_moves, zone_moves
from rules.games.two_d10.flow.offers import castable, forfeit
from rules.games.two_d10.flow.pending import ATTACK, asking, usual_answer
from rules.games.two_d10.model.commands import Engage, Load, Step, Sustain
from rules.games.two_d10.model.grid import Grid, Route
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import ACTIONS
from rules.games.two_d10.model.state import Hand, State
from rules.games.two_d10.model.zones import Zones
from rules.games.two_d10.words.prices import is_threatened

EVERY_ROLL = [Roll.of(faces, {}) for faces in product(range(1, 11), range(1, 11))]


class Choice(NamedTuple):
    command: Callable[[], Command]
    """Made only for the choice that wins."""
    damage: float
    foe: Sheet
    ranged: bool = False
    actions: int = 1


def policy(state: State, rules: HouseRules, who: Sheet | None, aim_at: Collection[int] = ()) -> Command:
    if asked := asking(state, rules):
        return Answer(choice=ATTACK if ATTACK in asked.options else usual_answer(asked))
    assert who
    foes = state.active_enemies(who)
    if not (foes and who.actions_left):
        return forfeit(state, who)
    return (
        _first_aid(state, who)
        or _hunt(state, rules, who, [foe for foe in foes if foe.id in aim_at])
        or _best_attack(state, rules, who, foes)
        or reload(state, who)
        or close_in(state, who, foes)
        or sustain(who)
        or forfeit(state, who)
    )


def is_done(state: State, rules: HouseRules, who: Sheet, last: str) -> bool:
    """Someone who has only moved may have something in mind that autopilot knows nothing of."""
    has_acted = who.stance.attacks_made or last == Cast.slash
    has_more_to_lose = who.stance.unsustained or who.stance.blazing
    return bool(has_acted) and not has_more_to_lose and isinstance(policy(state, rules, who), Next)


def _first_aid(state: State, who: Sheet) -> Command | None:
    """Heal an ally who is down or at a quarter of their HP. A spell that costs nothing could go on for ever."""
    potion = next((item for item in who.items if item.heals), None)
    if not (potion or any(spell.heals for spell in who.spells)) or who.tactics == "wild":
        return None
    patients = [each for each in state.combatants if each.side == who.side and _is_in_danger(each)]
    for ally in patients:
        for spell in first_few(castable(who), state.combatants):
            mends = spell.heals and spell.cost and not (spell.hostile or spell.area)
            if mends and reaches(state, who, spell, ally):
                target, _ = at_once(spell, [each for each in patients if reaches(state, who, spell, each)])
                return Cast(actor=who.id, spell=spell.name, target=target)
        if potion and state.at_hand(who, ally):
            return Use(actor=who.id, item=potion.name, target=ally.id)
    return None


def _hunt(state: State, rules: HouseRules, who: Sheet, aim_at: list[Sheet]) -> Command | None:
    """Attack one of `aim_at` or close in on them, but never leave a melee to do so."""
    if not aim_at:
        return None
    if attack := _best_attack(state, rules, who, aim_at):
        return attack
    return None if state.engaged_with(who) else close_in(state, who, aim_at)


def _is_in_danger(ally: Sheet) -> bool:
    return ally.present and ally.hp * 4 <= ally.max_hp and not (ally.broken or ally.stance.blazing)


def _best_attack(state: State, rules: HouseRules, who: Sheet, foes: list[Sheet]) -> Command | None:
    """Return the attack with the most damage to be expected; of equals, on the foe with the least HP."""
    if not who.attacks_left:
        return None
    foes = sorted(foes, key=lambda foe: foe.hp)
    choices = [*_weapon_attacks(state, who, foes), *(spell_attacks(state, who, foes) if who.spells else ())]
    best = max(choices, key=lambda choice: choice.damage, default=None)
    if best is None:
        return None
    provokes = best.ranged and rules.ranged_provokes and is_threatened(state, who)
    if provokes and best.actions < who.actions_left and (step := step_clear(state, who, foes, best.foe)):
        return step
    return best.command()


def _weapon_attacks(state: State, who: Sheet, foes: list[Sheet]) -> Iterator[Choice]:
    ready = ready_weapons(state, who)
    shooting = [weapon for weapon in ready if weapon.range != "melee"]
    for foe in foes:
        engaged = state.engaged(who, foe)
        if not (engaged or shooting):
            continue
        weapons = ready if engaged else [each for each in shooting if state.in_range(who, each.range, foe)]
        for weapon in [FISTS] if engaged and not weapons and _bare_handed(who) else first_few(weapons, foes):
            attack = partial(Attack, actor=who.id, target=foe.id, weapon=weapon.name)
            yield Choice(attack, _weapon_damage(who, weapon, None, foe), foe, weapon.ranged)
        if engaged and len(ready) > 1 and len(who.paired_weapons) > 1:
            main, off = hands(who)
            both = _weapon_damage(who, main, "main", foe) + _weapon_damage(who, off, "off", foe)
            yield Choice(partial(Attack, actor=who.id, target=foe.id, dual=True), both, foe)


def spell_attacks(
    state: State, who: Sheet, foes: list[Sheet], prices: dict[int, float] | None = None
) -> Iterator[Choice]:
    """Weigh spells that catch no ally. One that runs into later turns is worth that much less.

    `prices` says what an HP of each foe is worth, and then none counts past 0.
    """
    for spell in first_few([each for each in castable(who) if each.base], state.combatants):
        turns = 1 + ceil(max(spell.actions - who.actions_left, 0) / ACTIONS)
        expected = {foe.id: _spell_damage(who, spell, foe) for foe in foes}
        if prices:
            expected = {foe.id: min(expected[foe.id], foe.hp) * prices[foe.id] for foe in foes}
        for target, within in _spell_aims(state, who, spell, expected):
            hit = [each for each in within if each.id in expected]
            if hit and all(each.side != who.side for each in within):
                damage = sum(expected[foe.id] for foe in hit) / turns
                cast = partial(Cast, actor=who.id, spell=spell.name, target=target)
                yield Choice(cast, damage, hit[0], spell.ranged, spell.actions)


def _spell_aims(
    state: State, who: Sheet, spell: Spell, expected: dict[int, float]
) -> Iterator[tuple[str | None, list[Sheet]]]:
    """Yield the usual aims, and for a spell with several targets, the foes whom it would hurt most."""
    yield from aims(state, who, spell)
    if spell.targets > 1 and (foes := [foe for foe in state.each(expected) if reaches(state, who, spell, foe)]):
        yield at_once(spell, sorted(foes, key=lambda foe: -expected[foe.id]))


def _weapon_damage(who: Sheet, weapon: Weapon, hand: Hand | None, foe: Sheet) -> float:
    bonus = sum(weapon_bonuses(who, weapon, hand).values())
    return base_damage(who, weapon, hand) * _hitting(who, bonus, foe, weapon.element, by_weapon=True)


def _spell_damage(who: Sheet, spell: Spell, foe: Sheet) -> float:
    if not spell.save:
        return spell.base * _hitting(who, sum(spell_bonuses(who).values()), foe, spell.element, by_weapon=False)
    needed = save_target(who) - sum(foe.check_bonuses(spell.save).values()) + foe.stress
    return spell.base * _mean_failure(needed - 5 * resistance(who, foe, spell.element))


def _hitting(who: Sheet, bonus: int, foe: Sheet, element: str | None, *, by_weapon: bool) -> float:
    extra = sum(conditional_degrees(who, foe, element, by_weapon=by_weapon).values())
    return _mean_success(foe.defense - bonus + who.stress + 5 * resistance(who, foe, element), extra)


@lru_cache(maxsize=1024)
def _mean_success(needed: int, extra: int) -> float:
    return sum(degrees + extra for roll in EVERY_ROLL if (degrees := roll.degrees(needed)) > NEAR_MISS) / 100


@lru_cache(maxsize=1024)
def _mean_failure(needed: int) -> float:
    return sum(max(1 - roll.degrees(needed), 0) for roll in EVERY_ROLL) / 100


def _bare_handed(who: Sheet) -> bool:
    return not any(who.can_wield(weapon) or weapon.name == FISTS.name for weapon in who.weapons)


def step_clear(state: State, who: Sheet, foes: list[Sheet], target: Sheet) -> Step | None:
    """Step out of every foe's reach, to where no wall hides the target."""
    if not isinstance(grid := state.field, Grid):
        return Step(actor=who.id)
    for square in grid.around(who.stance.place):
        has_shot = grid.in_sight(square, target.stance.place)
        if has_shot and grid_moves.is_free(state, grid, square) and _is_clear(grid, square, foes):
            return Step(actor=who.id, to=square)
    return None


def reload(state: State, who: Sheet) -> Load | None:
    """Load a weapon, unless they are in a melee and have something to fight it with."""
    weapon = next((each for each in unloaded(who) if who.can_wield(each) and can_begin(who, each.load)), None)
    if not weapon or (who.melee_weapon and state.engaged_with(who)):
        return None
    return Load(actor=who.id, weapon=weapon.name)


def close_in(state: State, who: Sheet, foes: list[Sheet]) -> Command | None:
    """Go for the nearest foe, unless one can already be attacked from here."""
    spells = [
        spell
        for spell in who.spells
        if spell.base and not spell.area and spell.cost <= who.spell_points and who.can_use("spell", spell.name)
    ]
    ranges: set[Range] = {"melee", *(each.range for each in ready_weapons(state, who))}
    ranges |= {spell.range for spell in spells}
    if any(state.in_range(who, range_, foe) for range_ in ranges for foe in foes):
        return None
    if who.stance.blocking:
        return None
    if isinstance(state.field, Grid):
        route = _clear_shot(state, state.field, who, foes, spells) or grid_moves.advance(state, state.field, who, foes)
        return Move(actor=who.id, to=route.end) if route else None
    return _cross_the_zones(state.field, who, foes)


def _clear_shot(state: State, grid: Grid, who: Sheet, foes: list[Sheet], spells: list[Spell]) -> Route | None:
    """Return the shortest move to a shot at a foe whom a wall hides, staying out of melee."""
    sheltered = [foe.stance.place for foe in foes if not state.in_sight(who, foe)]
    ranges = {weapon.range for weapon in who.weapons if weapon.ranged and who.can_wield(weapon)}
    ranges |= {spell.range for spell in spells if spell.ranged}
    if not (sheltered and ranges):
        return None
    for route in grid_moves.in_stride(state, grid, who, who.actions_left):
        has_shot = any(grid.within(range_, route.end, place) for range_ in ranges for place in sheltered)
        if has_shot and _is_clear(grid, route.end, foes):
            return route
    return None


def _is_clear(grid: Grid, square: str, foes: list[Sheet]) -> bool:
    return not any(grid.adjacent(square, foe.stance.place) for foe in foes)


def _cross_the_zones(zones: Zones, who: Sheet, foes: list[Sheet]) -> Command | None:
    if near := [foe for foe in foes if can_meet(who, foe)]:
        foe = min(near, key=lambda foe: foe.hp)
        affordable = zone_moves.cost(zones, who, foe.stance.place) <= who.actions_left
        return Engage(actor=who.id, target=foe.id) if affordable else None
    zone = zones.first_leg(who.stance.place, {foe.stance.place for foe in foes}, flying=who.flying)
    return Move(actor=who.id, to=zone) if zone and zone_moves.cost(zones, who, zone) <= who.actions_left else None


def sustain(who: Sheet) -> Sustain | None:
    return Sustain(actor=who.id, spell=who.stance.unsustained[0]) if who.stance.unsustained else None
