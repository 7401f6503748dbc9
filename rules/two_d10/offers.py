"""The legal commands. The likeliest are buttons, and the rest fold into menus."""

from collections.abc import Iterator
from itertools import combinations

from rules.commands import Act, Attack, Cast, Command, Move, Next, Use
from rules.lines import dotted
from rules.marks import counted, some, typed
from rules.system import Offer, foremost
from rules.two_d10 import commands as own
from rules.two_d10 import grid_moves, zone_moves
from rules.two_d10.actions import COUP_ACTIONS, can_ready, unloaded
from rules.two_d10.attack import base_damage, threatens, usable_weapons
from rules.two_d10.gear import FISTS, Spell, Weapon
from rules.two_d10.grid import Grid, Route
from rules.two_d10.harm import can_meet
from rules.two_d10.house_rules import HouseRules
from rules.two_d10.pending import question
from rules.two_d10.sheet import Sheet
from rules.two_d10.spells import caught, provokes
from rules.two_d10.stance import Casting
from rules.two_d10.state import State
from rules.two_d10.turns import can_begin, can_go_on
from rules.two_d10.zones import Zones

MOVE, CAST, MORE, BLAZE = "Move", "Cast", "More", "Blaze of Glory"
_MOST_AREAS = 50
MENUS = ("", MOVE, CAST, MORE, BLAZE)


def legal(state: State, rules: HouseRules) -> list[Offer]:
    if state.encounter is None or question(state, rules):
        return []
    up = state.up()
    offers = list(_turn_offers(state, rules, up[0])) if up else []
    if (who := up[0] if up else state.turn) and who.stance.blocking:
        offers.append(Offer("Give up the block", own.Block(actor=who.id), menu=MOVE, hint="Free"))
    if state.fighting:
        offers += _interruptions(state)
    if can_go_on(state):
        label = "End turn" if state.turn else "Next turn" if state.fighting else "Roll initiative"
        offers.append(Offer(label, Next(), main=not up))
    return sorted(offers, key=lambda offer: MENUS.index(offer.menu))  # so that no button jumps about


def forfeit(state: State, who: Sheet) -> Command:
    return own.HoldBack(actor=who.id) if who.stance.triggered else Next()


def castable(who: Sheet) -> list[Spell]:
    affordable = (spell for spell in who.spells if spell.cost <= who.spell_points)
    return [spell for spell in affordable if can_begin(who, spell.actions) and (who.attacks_left or not spell.base)]


def aims(state: State, who: Sheet, spell: Spell) -> Iterator[tuple[str | None, list[Sheet]]]:
    """Yield each `target` worth giving a spell, with those whom it would affect."""
    meant_for = [each for each in state.combatants if not each.dead and (each.side != who.side) == spell.hostile]
    if spell.area is None:
        yield from ((each.name, [each]) for each in meant_for if state.in_range(who, spell.range, each))
        return
    meant = {each.id for each in meant_for}
    for places in _areas(state, who, spell, meant_for)[:_MOST_AREAS]:
        within = caught(state, who, Casting(spell=spell, places=places))
        if any(each.id in meant for each in within) or not (spell.hostile or spell.heals):
            yield ", ".join(places) or None, within


def _areas(state: State, who: Sheet, spell: Spell, meant_for: list[Sheet]) -> list[list[str]]:
    field = state.field
    if spell.area == "all":
        return [[]]
    places = list(dict.fromkeys(each.stance.place for each in meant_for))
    areas = [[place] for place in places]
    if spell.area == "two" and isinstance(field, Zones):
        areas += [list(pair) for pair in combinations(places, 2) if field.within("short", *pair)]
    return [area for area in areas if any(field.within(spell.range, who.stance.place, place) for place in area)]


def _turn_offers(state: State, rules: HouseRules, who: Sheet) -> Iterator[Offer]:
    if who.attacks_left:
        yield from _attacks(state, rules, who)
    in_range = any(foe.active and usable_weapons(state, who, foe) for foe in state.enemies(who))
    closing_in = not (in_range or state.engaged_with(who))
    if isinstance(state.field, Grid):
        yield from _on_a_grid(state, state.field, who, closing_in=closing_in)
    else:
        yield from _in_zones(state, state.field, who, closing_in=closing_in)
    yield from _spells(state, rules, who)
    yield from _upkeep(who)
    yield from _the_rest(state, who)


def _interruptions(state: State) -> Iterator[Offer]:
    for who in state.combatants:
        if (readied := who.stance.readied) and who.stance.reaction and who is not state.turn:
            yield Offer(f"Trigger: {who.name}", own.Trigger(actor=who.id), hint=typed(readied.trigger))
        if who.player and who.status == "down":
            hint = "One last turn, and then death for good"
            yield Offer(f"Blaze of Glory: {who.name}", own.Blaze(actor=who.id), menu=BLAZE, hint=hint)


def _attacks(state: State, rules: HouseRules, who: Sheet) -> Iterator[Offer]:
    opening = _opening(state, who)

    def hint(weapon: Weapon) -> str:
        risk = opening if weapon.ranged and rules.ranged_provokes else ""
        return who.veil(f"{typed(weapon.name)}, {base_damage(who, weapon, None)} a degree") + risk

    foes = [each for each in state.enemies(who) if each.standing]
    engaged = [foe for foe in foes if state.engaged(who, foe)]
    for foe in foes:
        weapons = usable_weapons(state, who, foe)
        own_fists = any(weapon.name == FISTS.name for weapon in who.weapons)
        if state.engaged(who, foe) and all(weapon.ranged for weapon in weapons) and not own_fists:
            weapons.append(FISTS)
        for weapon in foremost(weapons, foes):
            attack = Attack(actor=who.id, target=foe.id, weapon=weapon.name)
            if weapon is weapons[0]:
                yield Offer(f"Attack {foe.name}", attack, main=True, hint=hint(weapon))
            else:
                yield Offer(f"Attack {foe.name} with {weapon.name}", attack, menu=MORE, hint=hint(weapon))
    if len(who.paired_weapons) > 1:
        for foe in foremost(engaged, engaged):
            for second in engaged:
                dual = Attack(actor=who.id, target=foe.id, dual=True, second_target=second.id)
                whom = foe.name if second is foe else f"{foe.name}, then {second.name}"
                yield Offer(f"Two weapons: {whom}", dual, menu=MORE, hint="Two strikes, with Agility split")


def _in_zones(state: State, zones: Zones, who: Sheet, *, closing_in: bool) -> Iterator[Offer]:
    opening, stance = _opening(state, who), who.stance
    for foe in state.enemies(who):
        if foe.standing and can_meet(who, foe) and not (stance.blocking or state.engaged(who, foe)):
            cost = zone_moves.cost(zones, who, foe.stance.place)
            if cost <= who.actions_left:
                yield _engage(who, foe, counted(cost, "action") + opening, closing_in=closing_in)
    for zone in zones.exits(stance.place, flying=who.flying):
        if (cost := zone_moves.cost(zones, who, zone)) <= who.actions_left:
            blocked = " · blocked" if zone_moves.blockers(state, who, zone) else ""
            hint = counted(cost, "action") + blocked + opening
            yield Offer(f"Move to {zone}", Move(actor=who.id, to=zone), menu=MOVE, hint=hint)
    if state.engaged_with(who):
        yield Offer("Step clear", own.Step(actor=who.id), menu=MOVE, hint="1 action · ends your engagements safely")
    for zone in zone_moves.blockable(zones, who):
        if zone != stance.blocking:
            hint = "1 action · if the GM agrees that it is narrow"
            yield Offer(f"Block the way to {zone}", own.Block(actor=who.id, toward=zone), menu=MOVE, hint=hint)


def _on_a_grid(state: State, grid: Grid, who: Sheet, *, closing_in: bool) -> Iterator[Offer]:
    def hint(route: Route) -> str:
        cost = counted(grid_moves.cost(who, route), "action")
        return dotted(f"To {route.end}", cost, "provokes" if route.provokes else "")

    routes = grid_moves.in_stride(state, grid, who, who.actions_left)
    for foe in state.enemies(who):
        if foe.standing and not state.engaged(who, foe) and (route := grid_moves.approach(routes, foe)):
            yield _engage(who, foe, hint(route), closing_in=closing_in)
    foes = [each for each in state.enemies(who) if each.active]
    if not state.engaged_with(who) and (route := grid_moves.advance(state, grid, who, foes)):
        move = Move(actor=who.id, to=route.end)
        yield Offer(f"Advance to {route.end}", move, menu=MOVE, hint=f"{hint(route)} · toward the nearest enemy")
    if routes:
        stride = who.veil(f"{counted(who.speed, 'square')} an action")
        yield Offer("Move to…", Move(actor=who.id, to=routes[0].end), menu=MOVE, hint=stride, asks="to")
    for square in grid.around(who.stance.place):
        if grid_moves.is_free(state, grid, square):
            step = own.Step(actor=who.id, to=square)
            yield Offer(f"Step to {square}", step, menu=MOVE, hint="1 action · provokes nothing")


def _engage(who: Sheet, foe: Sheet, hint: str, *, closing_in: bool) -> Offer:
    command = own.Engage(actor=who.id, target=foe.id)
    return Offer(f"Engage {foe.name}", command, main=closing_in, menu="" if closing_in else MOVE, hint=hint)


def _spells(state: State, rules: HouseRules, who: Sheet) -> Iterator[Offer]:
    for spell in foremost(castable(who), state.combatants):
        points = f", {counted(spell.cost, 'point')}" if spell.cost else ""
        price = counted(spell.actions, "action") + points + (_opening(state, who) if provokes(spell, rules) else "")
        choices = list(aims(state, who, spell))
        for target, within in choices:
            cast = Cast(actor=who.id, spell=spell.name, target=target)
            whom = f" · takes in {some([typed(each.name) for each in within]) or 'nobody'}" if spell.area else ""
            yield Offer(f"{spell.name} on {target or 'the whole field'}", cast, menu=CAST, hint=price + whom)
        if choices and spell.area != "all" and (spell.area or len(choices) > 1):
            cast = Cast(actor=who.id, spell=spell.name, target=choices[0][0])
            label = f"{spell.name} {'elsewhere' if spell.area else 'on several'}…"
            yield Offer(label, cast, menu=CAST, hint=price, asks="target")


def _upkeep(who: Sheet) -> Iterator[Offer]:
    for name in who.stance.unsustained:
        yield Offer(f"Sustain {name}", own.Sustain(actor=who.id, spell=name), hint="Or it ends with this turn")
    for weapon in unloaded(who):
        if can_begin(who, weapon.load):
            load = own.Load(actor=who.id, weapon=weapon.name)
            menu = MORE if who.hidden else ""  # a button would name a foe's weapon to everyone
            yield Offer(f"Load {weapon.name}", load, menu=menu, hint=who.veil(counted(weapon.load, "action")))
    if who.stance.triggered:
        yield Offer("Hold back", own.HoldBack(actor=who.id))


def _the_rest(state: State, who: Sheet) -> Iterator[Offer]:
    near = [each for each in state.combatants if not each.dead and state.at_hand(who, each)]
    for item in foremost(who.items, near):
        for each in [each for each in near if each.side == who.side] if item.heals else [who]:
            label = f"Use {item.name}" if each is who else f"Use {item.name} on {each.name}"
            yield Offer(label, Use(actor=who.id, item=item.name, target=each.id), menu=MORE, hint=typed(item.details))
    for each in near:
        if each.side != who.side and not each.standing and who.actions_left >= COUP_ACTIONS:
            yield Offer(f"Coup de grace on {each.name}", own.Coup(actor=who.id, target=each.id), menu=MORE)
    yield Offer("Act…", Act(actor=who.id, what="something else"), menu=MORE, hint="For the GM to rule on", asks="what")
    if can_ready(who):
        yield from _readies(state, who)


def _readies(state: State, who: Sheet) -> Iterator[Offer]:
    ready = own.Ready(actor=who.id, trigger="the right moment")
    yield Offer("Ready…", ready, menu=MORE, hint="One action, kept for someone else's turn", asks="trigger")
    for foe in state.enemies(who) if who.attacks_left else []:
        if foe.active and (foe.hidden or foe.spells):  # leaving out a hidden foe would tell that they have no spells
            ready = own.Ready(actor=who.id, trigger="when they start a spell", against=foe.id)
            yield Offer(f"Ready an attack on {foe.name}", ready, menu=MORE, hint="When they start a spell")


def _opening(state: State, who: Sheet) -> str:
    return " · provokes" if any(threatens(each, who) for each in state.engaged_with(who)) else ""
