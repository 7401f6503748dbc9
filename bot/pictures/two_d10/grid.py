"""The grid with its coordinates, and a key below it."""

from math import ceil
from string import ascii_uppercase

from bot.pictures.two_d10.canvas import (
    BLOCKED,
    ENGAGED,
    GROUND,
    MARGIN,
    QUIET,
    TERRAIN_SIGNS,
    TEXT,
    WIDTH,
    Canvas,
    Point,
    around,
    plight,
)
from rules.games.two_d10.model.grid import GROUNDS, SQUARES, Grid
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State

RULER, KEY_ROW, LARGEST_CELL = 52, 64, 120


def draw_grid(state: State, grid: Grid) -> Canvas:
    cell = min((WIDTH - 2 * MARGIN - RULER) / max(grid.width, grid.height * 0.8), LARGEST_CELL)
    origin = complex((WIDTH + RULER - cell * grid.width) / 2, MARGIN + RULER)
    grounds: list[str] = [ground for ground in GROUNDS if ground in grid.terrain.values()]
    key_top = origin.imag + cell * grid.height + MARGIN
    canvas = Canvas(key_top + ceil((len(state.combatants) + len(grounds)) / 2) * KEY_ROW + MARGIN)

    def center(square: str) -> Point:
        return origin + (complex(*SQUARES[square]) + 0.5 + 0.5j) * cell

    _rulers(canvas, grid, origin, cell)
    for square in grid.squares:
        _square(canvas, grid.terrain.get(square, "normal"), center(square), cell)
    for who in state.combatants:
        if facing := who.stance.blocking:
            half_across = (center(facing) - center(who.stance.place)) * 0.5j  # a quarter turn from where they face
            for held in map(center, grid.abreast(who.stance.place, facing)):
                canvas.line([held - half_across, held + half_across], BLOCKED, cell * 0.16)
        for other in state.engaged_with(who):
            canvas.line([center(who.stance.place), center(other.stance.place)], ENGAGED, cell * 0.22)
    labels = _labels(state.combatants)
    for who in state.combatants:
        canvas.token(state, who, center(who.stance.place), cell * 0.39, labels[who.id])
    _key(canvas, state, labels, grounds, key_top)
    return canvas


def _rulers(canvas: Canvas, grid: Grid, origin: Point, cell: float) -> None:
    size = min(cell * 0.8, 38)
    for column in range(grid.width):
        at = origin + complex((column + 0.5) * cell, -RULER / 2)
        canvas.text(at, ascii_uppercase[column], size, anchor="mm", bold=True)
    for row in range(grid.height):
        canvas.text(origin + complex(-10, (row + 0.5) * cell), str(row + 1), size, anchor="rm", bold=True)


def _square(canvas: Canvas, ground: str, at: Point, cell: float) -> None:
    canvas.box(around(at, cell / 2 - 1.5), GROUND[ground])
    if ground in TERRAIN_SIGNS:
        canvas.text(at, TERRAIN_SIGNS[ground], cell * 0.7, QUIET, anchor="mm")


def _key(canvas: Canvas, state: State, labels: dict[int, str], grounds: list[str], top: float) -> None:
    half = WIDTH / 2 - MARGIN
    entries = range(len(state.combatants) + len(grounds))
    spots = (complex(MARGIN + 26 + index % 2 * half, top + (index // 2 + 0.5) * KEY_ROW) for index in entries)
    for who, at in zip(state.combatants, spots, strict=False):
        canvas.token(state, who, at, 22, labels[who.id])
        canvas.text(at + 38, who.stance.place, 32, QUIET)
        name = f"{who.name} ({plight(who)})" if plight(who) else who.name
        canvas.text(at + 128, name, 36, TEXT if who.active else QUIET, room=half - 185)
    for ground, at in zip(grounds, spots, strict=True):
        _square(canvas, ground, at, 48)
        canvas.text(at + 38, ground, 34, QUIET)


def _labels(combatants: list[Sheet]) -> dict[int, str]:
    """Return an initial, with the number in the name (Goblin 2 is G2) or whatever else tells it from the others."""
    labels: dict[int, str] = {}
    for who in combatants:
        initial, last = who.name[0].upper(), who.name.split()[-1]
        wishes = [initial + last[-2:]] if last.isdigit() else [initial, initial + who.name[1:2].strip()]
        wishes += [f"{initial}{number}" for number in range(1, len(combatants) + 1)]
        labels[who.id] = next(wish for wish in wishes if wish not in labels.values())
    return labels
