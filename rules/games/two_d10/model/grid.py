"""A battlefield of squares, and the cheapest ways across it."""

import heapq
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache
from math import dist
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from rules.data import data
from rules.errors import Refusal
from rules.games.two_d10.equipment.gear import Range
from rules.games.two_d10.model.zones import terrain_cost
from rules.names import fold
from rules.text import bold

Ground = Literal["normal", "difficult", "very difficult", "wall"]

GROUNDS: tuple[Ground, ...] = get_args(Ground)
LONGEST_SIDE = 26
RANGES: dict[Range, int] = {"melee": 1, "reach": 2, "short": 12, "medium": 18, "long": LONGEST_SIDE}
RADII = {"zone": 3, "two": 6}


def square(column: int, row: int) -> str:
    """Return the name of a square, counting from 0."""
    return f"{ascii_uppercase[column]}{row + 1}"


SQUARES = {square(column, row): (column, row) for row in range(LONGEST_SIDE) for column in range(LONGEST_SIDE)}


def distance(one: str, other: str) -> int:
    """Count the squares from one to another. A diagonal counts 1."""
    (x1, y1), (x2, y2) = SQUARES[one], SQUARES[other]
    return max(abs(x1 - x2), abs(y1 - y2))


def as_the_crow_flies(one: str, other: str) -> float:
    return dist(SQUARES[one], SQUARES[other])


class Route(NamedTuple):
    movement: int
    provokes: frozenset[int]
    """Those whose side it leaves."""
    squares: tuple[str, ...]
    """From the start to the end."""

    @property
    def end(self) -> str:
        return self.squares[-1]


@data
class Grid:
    kind: Literal["grid"] = "grid"
    width: Annotated[int, Field(ge=1, le=LONGEST_SIDE)]
    height: Annotated[int, Field(ge=1, le=LONGEST_SIDE)]
    terrain: dict[str, Ground] = {}

    @model_validator(mode="after")
    def _terrain_is_on_the_grid(self) -> Self:
        if not all(map(self.holds, self.terrain)):
            raise ValueError("terrain lies off the grid")
        return self

    @property
    def squares(self) -> list[str]:
        return list(_neighbors(self.width, self.height))

    def holds(self, place: str) -> bool:
        return place in _neighbors(self.width, self.height)

    def is_wall(self, place: str) -> bool:
        return self.terrain.get(place) == "wall"

    def around(self, place: str) -> list[str]:
        """Return the adjacent squares. One that lies beyond the corner where two walls meet is not."""
        return [near for near in _neighbors(self.width, self.height)[place] if self.in_sight(place, near)]

    def adjacent(self, one: str, other: str) -> bool:
        return distance(one, other) == 1 and self.in_sight(one, other)

    def in_sight(self, start: str, end: str) -> bool:
        """Return whether the line between two squares' centers is clear of walls."""
        return not (self.terrain and any(all(map(self.is_wall, gap)) for gap in _gaps(start, end)))

    def within(self, range_: Range, start: str, end: str) -> bool:
        return distance(start, end) <= RANGES[range_] and self.in_sight(start, end)

    def facings(self, place: str) -> list[str]:
        """Return the open squares that share an edge with this one."""
        return [near for near in self.around(place) if as_the_crow_flies(place, near) == 1 and not self.is_wall(near)]

    def abreast(self, place: str, facing: str) -> list[str]:
        """Return a square with the open ones to its left and right, for someone there who faces a neighbor."""
        (column, row), (_, faced_row) = SQUARES[place], SQUARES[facing]
        line = [(column, row + by) if faced_row == row else (column + by, row) for by in (-1, 0, 1)]
        inside = [square(x, y) for x, y in line if 0 <= x < self.width and 0 <= y < self.height]
        return [each for each in inside if not self.is_wall(each)]

    def find(self, text: str) -> str:
        name = fold(text).replace(" ", "").upper()
        if not self.holds(name):
            last = square(self.width - 1, self.height - 1)
            raise Refusal("{} is not a square here. They run from A1 to {}.", bold(text[:50] or "?"), last)
        return name

    def find_all(self, text: str) -> list[str]:
        """Read `C4, D1-D6`. Two corners take in the whole rectangle."""
        found: list[str] = []
        for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–:]\s*", "-", text).strip(",; ")):
            first, _, last = part.partition("-")
            (x1, y1), (x2, y2) = SQUARES[self.find(first)], SQUARES[self.find(last or first)]
            columns, rows = range(min(x1, x2), max(x1, x2) + 1), range(min(y1, y2), max(y1, y2) + 1)
            found += [square(column, row) for row in rows for column in columns]
        return list(dict.fromkeys(found))

    def routes(
        self, start: str, *, barred: Collection[str], watchers: Mapping[int, str], flying: bool, sure_footed: bool
    ) -> Iterator[Route]:
        """Yield the cheapest route to each square, nearest first: of equals, the safest and then the straightest."""
        beside: dict[str, frozenset[int]] = {}
        nobody: frozenset[int] = frozenset()
        for watcher, place in watchers.items():
            for near in self.around(place):
                beside[near] = beside.get(near, nobody) | {watcher}
        closed = {*barred, *filter(self.is_wall, self.terrain)} - {start}
        costs = {
            place: terrain_cost(ground, sure_footed=sure_footed)
            for place, ground in self.terrain.items()
            if ground != "wall" and not flying
        }
        queue: list[tuple[int, int, float, tuple[str, ...], frozenset[int]]] = [(0, 0, 0, (start,), nobody)]
        while queue:
            movement, _, length, path, provokes = heapq.heappop(queue)
            if (here := path[-1]) in closed:
                continue
            closed.add(here)
            yield Route(movement, provokes, path)
            for there in self.around(here):
                if there not in closed:
                    left = provokes | (beside.get(here, nobody) - beside.get(there, nobody))
                    merit = movement + costs.get(there, 1), len(left), length + as_the_crow_flies(here, there)
                    heapq.heappush(queue, (*merit, (*path, there), left))


@cache
def _neighbors(width: int, height: int) -> dict[str, list[str]]:
    def around(column: int, row: int) -> list[str]:
        near = [(column + dx, row + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
        return [square(x, y) for x, y in near if 0 <= x < width and 0 <= y < height]

    return {square(column, row): around(column, row) for row in range(height) for column in range(width)}


@lru_cache(maxsize=8192)
def _gaps(start: str, end: str) -> list[tuple[str, ...]]:
    """Return what the line between two centers passes: each square that it crosses, and the two beside each corner."""
    (column, row), (last_column, last_row) = SQUARES[start], SQUARES[end]
    width, height = abs(last_column - column), abs(last_row - row)
    across, down = 1 if last_column > column else -1, 1 if last_row > row else -1
    gaps: list[tuple[str, ...]] = []
    columns_crossed = rows_crossed = 0
    while (column, row) != (last_column, last_row):
        # How far along the line each next edge lies, scaled to whole numbers so that a corner is met exactly.
        to_column, to_row = (2 * columns_crossed + 1) * height, (2 * rows_crossed + 1) * width
        if to_column == to_row:
            gaps.append((square(column + across, row), square(column, row + down)))
        if to_column <= to_row:
            column, columns_crossed = column + across, columns_crossed + 1
        if to_row <= to_column:
            row, rows_crossed = row + down, rows_crossed + 1
        gaps.append((square(column, row),))
    return gaps[:-1]
