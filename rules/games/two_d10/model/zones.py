"""A battlefield of zones, each about one room, and the links between them."""

from collections import deque
from collections.abc import Collection
from typing import Literal, Self, get_args

from pydantic import model_validator

from rules.data import data, limited
from rules.games.two_d10.equipment.gear import Name, Range
from rules.names import pick_name

Terrain = Literal["normal", "difficult", "very difficult"]

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
FIELD = "Field"
AIR = "Air"
MOST_ZONES = 24
RANGES: dict[Range, int] = {"reach": 0, "short": 1, "medium": 2}


def terrain_cost(*terrains: Terrain, sure_footed: bool) -> int:
    """1, 2 or 3, by the worst of the terrains."""
    return max(max(map(TERRAINS.index, terrains)) - sure_footed, 0) + 1


@data
class Zone:
    terrain: Terrain = "normal"
    roofed: bool = False
    links: list[Name] = []


@data
class Zones:
    kind: Literal["zones"] = "zones"
    laid_out: dict[Name, Zone] = limited({}, max_length=MOST_ZONES)

    @model_validator(mode="after")
    def _links_run_both_ways(self) -> Self:
        for name, zone in self.laid_out.items():
            if name == AIR or any(to not in self.laid_out or name not in self.laid_out[to].links for to in zone.links):
                raise ValueError(f"the links of {name} do not match the other zones")
        return self

    @property
    def ground(self) -> dict[str, Zone]:
        return self.laid_out or _OPEN_FIELD

    @property
    def first(self) -> str:
        return next(iter(self.ground))

    @property
    def under_the_sky(self) -> list[str]:
        return [name for name, zone in self.ground.items() if not zone.roofed]

    def holds(self, place: str) -> bool:
        return place == AIR or place in self.ground

    def find(self, text: str) -> str:
        return pick_name(text, [*self.ground, AIR], "zone")

    def terrain(self, place: str) -> Terrain:
        return "normal" if place == AIR else self.ground[place].terrain

    def exits(self, place: str, *, flying: bool) -> list[str]:
        if place == AIR:
            return self.under_the_sky
        zone = self.ground[place]
        return [*zone.links, AIR] if flying and not zone.roofed else zone.links

    def distances(self, start: str) -> dict[str, int]:
        """Return how many zones away each is, leaving out those with no way there. The Air is never a shortcut."""
        found, queue = {start: 0}, deque([start])
        while queue:
            here = queue.popleft()
            for there in self.exits(here, flying=True):
                if there not in found:
                    found[there] = found[here] + 1
                    if there != AIR:
                        queue.append(there)
        return found

    def in_sight(self, start: str, end: str) -> bool:
        """Return True: between zones, line of sight is the GM's call."""
        return True

    def within(self, range_: Range, start: str, end: str) -> bool:
        if range_ == "long" or start == end:
            return True
        distance = self.distances(start).get(end)
        return distance is not None and distance <= RANGES.get(range_, 0)

    def first_leg(self, start: str, goals: Collection[str], *, flying: bool) -> str | None:
        """Return where to move first on the way of fewest moves to any of the goals."""
        legs = {there: there for there in self.exits(start, flying=flying)}
        queue = deque(legs)
        while queue:
            if (here := queue.popleft()) in goals:
                return legs[here]
            onward = [there for there in self.exits(here, flying=flying) if there not in legs]
            legs |= dict.fromkeys(onward, legs[here])
            queue += onward
        return None

    def link(self, one: str, other: str) -> None:
        if other not in self.laid_out[one].links:
            self.laid_out[one].links.append(other)
            self.laid_out[other].links.append(one)

    def unlink(self, one: str, other: str) -> None:
        self.laid_out[one].links.remove(other)
        self.laid_out[other].links.remove(one)


_OPEN_FIELD = {FIELD: Zone()}
