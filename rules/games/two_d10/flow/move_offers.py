"""The legal ways to move, engage, step and block."""

from collections.abc import Iterator

from rules.engine.choices import Offer, with_weapon
from rules.engine.commands import Attack, Move
from rules.games.two_d10.combat.attack import ready_weapons, usable_weapons
from rules.games.two_d10.combat.harm import can_meet
from rules.games.two_d10.equipment.gear import Weapon
from rules.games.two_d10.field import grid_moves, zone_moves
from rules.games.two_d10.field.blocking import blockable, blockers_of_link, blockers_of_squares
from rules.games.two_d10.model.commands import Block, Engage, Step
from rules.games.two_d10.model.grid import Grid, Route
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State
from rules.games.two_d10.model.zones import Zones
from rules.games.two_d10.words.prices import Price, best_of, is_threatened
from rules.text import Words, counted, dotted

MOVE = "Move"


def move_offers(state: State, who: Sheet) -> Iterator[Offer]:
    in_range = any(foe.active and usable_weapons(state, who, foe) for foe in state.enemies(who))
    closing_in = not (in_range or state.engaged_with(who))
    if isinstance(state.field, Grid):
        yield from _on_a_grid(state, state.field, who, closing_in=closing_in)
    else:
        yield from _in_zones(state, state.field, who, closing_in=closing_in)
    yield from _blocks(state, who)


def _in_zones(state: State, zones: Zones, who: Sheet, *, closing_in: bool) -> Iterator[Offer]:
    threatened = is_threatened(state, who)
    for foe in _engageable(state, who):
        if can_meet(who, foe) and (cost := zone_moves.cost(zones, who, foe.stance.place)) <= who.actions_left:
            yield from _engage(state, who, foe, Price(cost, threatened), closing_in=closing_in)
    for zone in zones.exits(who.stance.place, flying=who.flying):
        if (cost := zone_moves.cost(zones, who, zone)) <= who.actions_left:
            price = Price(cost, threatened, contested=bool(blockers_of_link(state, who, zone)))
            yield Offer(f"Move to {zone}", Move(actor=who.id, to=zone), menu=MOVE, hint=_leaving(who, price.hint))
    if state.engaged_with(who):
        yield Offer("Step clear", Step(actor=who.id), menu=MOVE, hint="1 action · ends your engagements safely")


def _on_a_grid(state: State, grid: Grid, who: Sheet, *, closing_in: bool) -> Iterator[Offer]:
    def price(route: Route) -> Price:
        contested = bool(blockers_of_squares(state, grid, who, route.squares[1:]))
        return Price(grid_moves.cost(who, route), bool(route.provokes), contested)

    routes = grid_moves.in_stride(state, grid, who, who.actions_left)
    for foe in _engageable(state, who):
        if route := grid_moves.approach(grid, routes, foe):
            yield from _engage(state, who, foe, price(route), f"To {route.end}", closing_in=closing_in)
    foes = [each for each in state.enemies(who) if each.active]
    if not state.engaged_with(who) and (route := grid_moves.advance(state, grid, who, foes)):
        hint = _leaving(who, price(route).hint, "toward the nearest enemy")
        yield Offer(f"Advance to {route.end}", Move(actor=who.id, to=route.end), menu=MOVE, hint=hint)
    if routes:
        stride = who.gm_only(f"{counted(who.stride, 'square')} an action")
        hint = _leaving(who, stride, "leaving an enemy's side provokes" if is_threatened(state, who) else "")
        yield Offer("Move to…", Move(actor=who.id, to=routes[0].end), menu=MOVE, hint=hint, asks="to")
    for square in grid.around(who.stance.place):
        if grid_moves.is_free(state, grid, square):
            contested = bool(blockers_of_squares(state, grid, who, [square]))
            hint = _leaving(who, Price(contested=contested).hint, "provokes nothing")
            yield Offer(f"Step to {square}", Step(actor=who.id, to=square), menu=MOVE, hint=hint)


def _blocks(state: State, who: Sheet) -> Iterator[Offer]:
    ways = {state.way(who, toward): toward for toward in blockable(state.field, who)}
    if who.stance.blocking:
        ways.pop(state.way(who, who.stance.blocking), None)
    for way, toward in ways.items():
        if isinstance(state.field, Grid):
            label, hint = f"Block {way}", "1 action · enemies need a Fortitude contest to enter, or to push past you"
        else:
            label, hint = f"Block the way to {way}", "1 action · if the GM agrees that it is narrow"
        yield Offer(label, Block(actor=who.id, toward=toward), menu=MOVE, hint=hint)


def _engageable(state: State, who: Sheet) -> list[Sheet]:
    if who.stance.blocking:
        return []
    return [foe for foe in state.enemies(who) if foe.standing and not state.engaged(who, foe)]


def _engage(
    state: State, who: Sheet, foe: Sheet, price: Price, where: str = "", *, closing_in: bool
) -> Iterator[Offer]:
    label, command, hint = f"Engage {foe.name}", Engage(actor=who.id, target=foe.id), dotted(where, price.hint)
    if weapon := _to_close_with(state, who, foe) if price.actions < who.actions_left else None:
        attack = Attack(actor=who.id, target=foe.id, weapon=weapon.name)
        in_all = price._replace(actions=price.actions + 1) if price.actions > 1 else price  # two go without saying
        whole = with_weapon(f"Engage and attack {foe.name}", who, weapon.name, *in_all.remarks)
        yield Offer(whole, command, main=True, hint=dotted(hint, "then an attack"), then=(attack,))
    if closing_in and not weapon:
        yield Offer(price.on(label), command, main=True, hint=hint)
    else:
        yield Offer(label, command, menu=MOVE, hint=hint)


def _to_close_with(state: State, who: Sheet, foe: Sheet) -> Weapon | None:
    """Return the melee weapon that is worth engaging for: one that beats all that reaches the foe from here."""
    if not who.attacks_left or state.engaged_with(who):
        return None
    from_here = usable_weapons(state, who, foe)
    best = best_of(who, [*from_here, *(each for each in ready_weapons(state, who) if not each.ranged)])
    return None if best in from_here else best


def _leaving(who: Sheet, *hints: Words) -> Words:
    return dotted(*hints, "ends your block" if who.stance.blocking else "")
