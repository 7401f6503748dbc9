"""The GM lays out the battlefield, and puts combatants on it."""

from itertools import groupby

from rules.errors import OverLimit, Refusal
from rules.games.two_d10.combat.harm import drop_out, end_block
from rules.games.two_d10.equipment.gear import build, pick_word
from rules.games.two_d10.field.grid_moves import free_square
from rules.games.two_d10.field.movement import put
from rules.games.two_d10.model.commands import Place, SetGrid, SetTerrain, SetZone
from rules.games.two_d10.model.events import Announced, ZoneSet
from rules.games.two_d10.model.grid import GROUNDS, SQUARES, Grid, as_the_crow_flies
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State
from rules.games.two_d10.model.zones import AIR, MOST_ZONES, TERRAINS, Zone, Zones
from rules.names import fold, pick_name, tidy
from rules.sheets.combatant import PARTY
from rules.text import bold, counted


def set_zone(play: Play, command: SetZone) -> None:
    state = play.state
    zones = state.field if isinstance(state.field, Zones) else Zones()
    if command.remove:
        _remove(play, zones, command)
        return
    is_first, name = not zones.laid_out, _zone_name(zones, command.name)
    others = [each for each in zones.laid_out if each != name]
    zone = zones.laid_out.setdefault(name, Zone())
    for other in _linked(command.links, others):
        zones.link(name, other)
    if command.terrain:
        zone.terrain = pick_word(command.terrain, TERRAINS, "terrain")
    if command.roofed is not None:
        zone.roofed = command.roofed
    if is_first:
        _replace_field(state, zones)
    play.tell(ZoneSet(name, zone, is_first))


def set_grid(play: Play, command: SetGrid) -> None:
    """Lay out a grid. A new size keeps the terrain and the combatants that still fit."""
    state, grid = play.state, build(Grid, width=command.width, height=command.height)
    old = state.field if isinstance(state.field, Grid) else None
    if old:
        grid.terrain = {square: ground for square, ground in old.terrain.items() if grid.holds(square)}
    state.field, state.engagements = grid, []
    play.tell(Announced("grid", f"{grid.width} × {grid.height}", grid.squares[-1]))
    taken = {each.stance.place for each in state.combatants if old and grid.holds(each.stance.place)}
    for who in [each for each in state.combatants if each.stance.place not in taken]:
        who.stance.place, who.stance.blocking = _starting_square(state, grid, who, taken), None
        taken.add(who.stance.place)
        play.note(who, "placed", who.stance.place)


def set_terrain(play: Play, command: SetTerrain) -> None:
    grid = play.state.field
    if not isinstance(grid, Grid):
        raise Refusal("There is no grid here. `/2d10 grid` sets one; a zone's terrain is set with `/2d10 zone`.")
    ground = pick_word(command.kind, GROUNDS, "terrain")
    squares = grid.find_all(command.squares)
    for square in squares:
        if ground == "wall" and (there := play.state.at(square)):
            raise Refusal("{} is on {}. `/2d10 place` them elsewhere before it becomes a wall.", there[0], square)
        if ground == "normal":
            grid.terrain.pop(square, None)
        else:
            grid.terrain[square] = ground
    play.tell(Announced("terrain", squares[0] if len(squares) == 1 else counted(len(squares), "square"), ground))


def place(play: Play, command: Place) -> None:
    """Costs nothing and provokes nothing. On a grid, several gather round the square."""
    state, field = play.state, play.state.field
    targets = [state[id_] for id_ in command.targets]
    if isinstance(field, Grid) and len(targets) == 1 and targets[0].stance.place != field.find(command.at):
        free_square(state, field, command.at)
    for who in targets:
        put(play, who, spot_for(state, who, command.at))
        play.note(who, "placed", who.stance.place)
        drop_out(play, who)


def set_scene(state: State, scenery: State, party_at: str | None) -> None:
    party, state.combatants = state.combatants, []
    state.field, state.engagements = scenery.field, []
    for who in party:  # one by one, so that no square counts as taken on the old map
        who.stance.place, who.stance.blocking = spot_for(state, who, party_at if party_at != AIR else None), None
        state.combatants.append(who)


def spot_for(state: State, who: Sheet, text: str | None) -> str:
    """Return the zone named or the first; the free square nearest to the one named, or on their side's edge."""
    field = state.field
    if isinstance(field, Zones):
        zone = field.find(text) if text else field.first
        if zone == AIR and not who.flying:
            raise Refusal("The Air is for flyers only, and {} is not `flying`.", who)
        return zone
    taken = {each.stance.place for each in state.combatants if each is not who}
    if not text:
        return _starting_square(state, field, who, taken)
    wanted = field.find(text)
    if field.is_wall(wanted):
        raise Refusal(f"{wanted} is a wall. Choose another square.")
    return _nearest_square(field, wanted, taken)


def _nearest_square(grid: Grid, wanted: str, taken: set[str]) -> str:
    """Find the free square that is the fewest steps away, going round walls."""
    routes = grid.routes(wanted, barred=(), watchers={}, flying=True, sure_footed=False)
    for _, ring in groupby(routes, key=lambda route: route.movement):
        if free := {route.end for route in ring} - taken:
            return min(free, key=lambda square: (as_the_crow_flies(square, wanted), SQUARES[square][::-1]))
    raise Refusal(f"There is no room for everyone at {wanted}, or anywhere that can be reached from it.")


def _starting_square(state: State, grid: Grid, who: Sheet, taken: set[str]) -> str:
    """Find a free square: on the left edge for the party and else the right, near its middle and in sight of that."""
    left_side = PARTY if PARTY in state.sides() or len(state.sides()) < 2 else state.sides()[0]
    edge = 0 if who.side == left_side else grid.width - 1

    def remoteness(square: str) -> tuple[int, int]:
        column, row = SQUARES[square]
        return abs(column - edge), abs(2 * row + 1 - grid.height)

    free, middle = _free_squares(grid, taken), min(_free_squares(grid, set()), key=remoteness)
    return min([square for square in free if grid.in_sight(middle, square)] or free, key=remoteness)


def _free_squares(grid: Grid, taken: set[str]) -> list[str]:
    if free := [square for square in grid.squares if square not in taken and not grid.is_wall(square)]:
        return free
    raise Refusal(f"A {grid.width} × {grid.height} grid has no room for everyone. Set a larger one with `/2d10 grid`.")


def _zone_name(zones: Zones, text: str) -> str:
    name = tidy(text, "A zone's name")
    if known := next((each for each in zones.laid_out if fold(each) == fold(name)), None):
        return known
    if fold(name) == fold(AIR):
        raise Refusal("The Air is always there, 1 away from every zone that is not `roofed`. Choose another name.")
    if "," in name:
        raise Refusal("A zone's name can't have a comma. Add one zone at a time.")
    if len(zones.laid_out) >= MOST_ZONES:
        raise OverLimit(f"A battlefield holds {MOST_ZONES} zones at most.")
    return name


def _linked(text: str | None, names: list[str]) -> list[str]:
    parts = [part.strip() for part in (text or "").split(",") if part.strip()]
    return list(dict.fromkeys(pick_name(part, names, "other zone") for part in parts))


def _replace_field(state: State, zones: Zones) -> None:
    """Swap the field. The first zone takes everyone on the ground, still engaged as they were."""
    pairs = [(who.id, other.id) for who in state.combatants for other in state.engaged_with(who) if who.id < other.id]
    state.field, state.engagements = zones, pairs
    for who in state.combatants:
        who.stance.blocking = None
        if who.stance.place != AIR:
            who.stance.place = zones.first


def _remove(play: Play, zones: Zones, command: SetZone) -> None:
    state, name = play.state, pick_name(command.name, zones.laid_out, "zone")
    zone = zones.laid_out[name]
    if command.terrain or command.roofed is not None:
        raise Refusal("`remove` takes away {} or its `links`. Change `terrain` or `roofed` without it.", bold(name))
    for other in _linked(command.links, zone.links) or list(zone.links):
        zones.unlink(name, other)
        for who in state.combatants:
            if {who.stance.place, who.stance.blocking} == {name, other}:
                end_block(play, who)
    if command.links:
        play.tell(ZoneSet(name, zone, took_everyone=False))
        return
    del zones.laid_out[name]
    play.tell(Announced("zone removed", name))
    for who in state.at(name):
        who.stance.place = zones.first
        play.note(who, "placed", zones.first)
