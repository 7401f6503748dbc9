"""Blocking a link or a line of squares, and the Fortitude contest to get past."""

from collections.abc import Collection, Iterable

from rules.errors import AlreadySo, Refusal
from rules.games.two_d10.combat.harm import end_block
from rules.games.two_d10.combat.turns import spend
from rules.games.two_d10.model.events import Contested
from rules.games.two_d10.model.grid import Grid, as_the_crow_flies
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State
from rules.games.two_d10.model.zones import AIR, Zones
from rules.names import pick_name
from rules.text import bold, listed


def block(play: Play, who: Sheet, text: str | None) -> None:
    state, field = play.state, play.state.field
    toward = _facing(state, field, who, text) if isinstance(field, Grid) else _link(field, who, text)
    if who.stance.blocking and state.way(who, toward) == state.way(who, who.stance.blocking):
        raise AlreadySo("{} already blocks that way. `/2d10 block` with no `toward` gives it up.", who)
    spend(play, who, 1, "blocking")
    end_block(play, who)
    who.stance.blocking = toward
    play.note(who, "blocks squares" if isinstance(field, Grid) else "blocks", state.way(who, toward))


def blockable(field: Zones | Grid, who: Sheet) -> list[str]:
    """Return the zones or the squares that they could block toward."""
    here = who.stance.place
    if isinstance(field, Grid):
        return field.facings(here)
    return [] if here == AIR else field.exits(here, flying=False)


def held_squares(grid: Grid, who: Sheet) -> list[str]:
    return grid.abreast(who.stance.place, who.stance.blocking) if who.stance.blocking else []


def blockers_of_link(state: State, mover: Sheet, to: str) -> list[Sheet]:
    link = {mover.stance.place, to}
    return [each for each in state.enemies(mover) if {each.stance.place, each.stance.blocking} == link]


def blockers_of_squares(state: State, grid: Grid, mover: Sheet, entered: Collection[str]) -> list[Sheet]:
    """Return the enemies who hold any of these squares, in the order that the mover meets them."""
    blockers = [each for each in state.enemies(mover) if each.stance.blocking]
    met = {each.id: each for square in entered for each in blockers if square in held_squares(grid, each)}
    return list(met.values())


def gets_past(play: Play, mover: Sheet, blockers: Iterable[Sheet]) -> bool:
    """Contest with each blocker in turn, until one holds."""
    return all(_wins_contest(play, mover, blocker) for blocker in blockers)


def _wins_contest(play: Play, mover: Sheet, blocker: Sheet) -> bool:
    """Roll a Fortitude contest. The mover rolls first, and a tie holds."""
    totals = []
    for who in (mover, blocker):
        roll = play.roll(who, who.check_bonuses("fortitude"))
        play.tell(Contested(who, roll, mover=who is mover))
        totals.append(roll.total)
    through = totals[0] > totals[1]
    play.note(mover, "breaks through" if through else "held", others=[blocker])
    return through


def _link(zones: Zones, who: Sheet, text: str | None) -> str:
    links = blockable(zones, who)
    if not links:
        raise Refusal("{} has no link to block.", bold(who.stance.place))
    if not text and len(links) > 1:
        raise Refusal("Say `toward` which zone: {}.", listed(map(bold, links), "or"))
    return pick_name(text, links, "linked zone") if text else links[0]


def _facing(state: State, grid: Grid, who: Sheet, text: str | None) -> str:
    """Return the neighbor that lies most toward the square named, or else toward the nearest enemy."""
    here, facings = who.stance.place, blockable(grid, who)
    if not facings:
        raise Refusal("{} is walled in, with no way to block. A GM can `/2d10 place` them elsewhere.", who)
    threats = [grid.find(text)] if text else [each.stance.place for each in state.enemies(who) if each.active]
    if threats in ([], [here]):
        raise Refusal("Say `toward` which square {} faces: {}.", who, listed(facings, "or"))
    return min(facings, key=lambda facing: min(as_the_crow_flies(facing, threat) for threat in threats))
