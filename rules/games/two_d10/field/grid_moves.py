"""Moving, engaging and stepping on a grid."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from math import ceil

from rules.errors import Ambiguous, Refusal
from rules.games.two_d10.combat.attack import provoke, threatens
from rules.games.two_d10.combat.harm import end_block
from rules.games.two_d10.combat.turns import spend
from rules.games.two_d10.field.blocking import blockers_of_squares, gets_past, held_squares
from rules.games.two_d10.model.grid import Grid, Route, distance
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import Going, State
from rules.text import Text, Words


def routes(state: State, grid: Grid, who: Sheet) -> Iterator[Route]:
    """Return the route to each free square, cheapest first. It goes round a block if that takes no more actions."""
    if not who.stride:
        return iter(())
    enemies = [each for each in state.enemies(who) if each.standing]
    barred = [each.stance.place for each in enemies if not each.stance.blocking]
    held = [square for each in enemies for square in held_squares(grid, each)]
    if not held:
        return _search(state, grid, who, barred)
    round_or_through = [*_search(state, grid, who, barred + held), *_search(state, grid, who, barred)]
    best: dict[str, Route] = {}
    for route in sorted(round_or_through, key=lambda route: cost(who, route)):
        best.setdefault(route.end, route)
    return iter(best.values())


def in_stride(state: State, grid: Grid, who: Sheet, actions: int) -> list[Route]:
    return list(takewhile(lambda route: cost(who, route) <= actions, routes(state, grid, who)))


def cost(who: Sheet, route: Route) -> int:
    """Return the actions that a route takes. Each covers their speed."""
    return ceil(route.movement / who.stride)


def approach(grid: Grid, found: Iterable[Route], target: Sheet) -> Route | None:
    """Return the first of these routes that ends at the target's side."""
    return next((route for route in found if grid.adjacent(route.end, target.stance.place)), None)


def advance(state: State, grid: Grid, who: Sheet, foes: list[Sheet]) -> Route | None:
    """Go one action toward the nearest of the foes, or further if that leaves nowhere to stop."""
    sides = {square for foe in foes for square in grid.around(foe.stance.place)}
    affordable: dict[str, Route] = {}
    for route in routes(state, grid, who):
        if cost(who, route) <= who.actions_left:
            affordable[route.end] = route
        if route.end in sides:
            stops = [affordable[square] for square in reversed(route.squares) if square in affordable]
            return min(stops, key=lambda stop: cost(who, stop), default=None)
    return None


def move(play: Play, grid: Grid, who: Sheet, text: str | None) -> None:
    if not text:
        raise Ambiguous("Say which square to move `to`, such as C4. `/2d10 map` shows the grid.")
    end = free_square(play.state, grid, text)
    _travel(play, grid, who, next((route for route in routes(play.state, grid, who) if route.end == end), None), end)


def engage(play: Play, grid: Grid, who: Sheet, target: Sheet) -> None:
    _travel(play, grid, who, approach(grid, routes(play.state, grid, who), target), Text("{}'s side", target))


def step(play: Play, grid: Grid, who: Sheet, text: str | None) -> None:
    here = who.stance.place
    if not text:
        raise Ambiguous(f"Say which square to step `to`, next to {here}.")
    end = free_square(play.state, grid, text)
    if distance(here, end) != 1:
        raise Refusal(f"A step is one square, and {end} is {distance(here, end)} from {here}. `/move` goes further.")
    if not grid.adjacent(here, end):
        raise Refusal(f"Two walls meet between {here} and {end}. `/move` goes round them, if there is a way.")
    spend(play, who, 1, "a step")
    if gets_past(play, who, blockers_of_squares(play.state, grid, who, [end])):
        end_block(play, who)
        who.stance.place = end
        play.note(who, "steps", end, others=play.state.engaged_with(who))


def is_free(state: State, grid: Grid, square: str) -> bool:
    return grid.holds(square) and not grid.is_wall(square) and not state.at(square)


def free_square(state: State, grid: Grid, text: str) -> str:
    square = grid.find(text)
    if grid.is_wall(square):
        raise Refusal(f"{square} is a wall. Choose another square.")
    if there := state.at(square):
        raise Refusal("{} is on {}, and a square holds one combatant.", there[0], square)
    return square


def _search(state: State, grid: Grid, who: Sheet, barred: list[str]) -> Iterator[Route]:
    taken = {each.stance.place for each in state.combatants}
    found = grid.routes(
        who.stance.place,
        barred=barred,
        watchers={each.id: each.stance.place for each in state.combatants if threatens(each, who)},
        flying=who.flying,
        sure_footed=who.sure_footed,
    )
    return (route for route in found if route.end not in taken)


def _travel(play: Play, grid: Grid, who: Sheet, route: Route | None, goal: Words) -> None:
    if not route:
        raise Refusal(
            Text("Walls or enemies bar every way to {}.", goal) if who.stride else Text("{} has a speed of 0.", who)
        )
    spend(play, who, cost(who, route), f"a move of {route.movement}")
    if not gets_past(play, who, blockers_of_squares(play.state, grid, who, route.squares[1:])):
        return
    play.then(Going(who=who.id, start=who.stance.place, end=route.end))
    if provoke(play, who, [each for each in play.state.combatants if each.id in route.provokes]):
        play.note(who, "sets off", route.end)
