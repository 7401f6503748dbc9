"""Zones as cards in two columns. Links run in the gap between them, so none passes behind a card."""

from itertools import combinations

from bot.pictures.two_d10.canvas import (
    BLOCKED,
    ENGAGED,
    GROUND,
    LINE,
    MARGIN,
    QUIET,
    TERRAIN_SIGNS,
    TEXT,
    WIDTH,
    Box,
    Canvas,
    Point,
    curve,
    plight,
    wrapped,
)
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State
from rules.games.two_d10.model.zones import AIR, Zones

GAP_ACROSS, GAP_DOWN, PADDING = 130, 64, 22
TITLE, ROW, NOTE = 66, 52, 38
SKY = "#24405e"

Slots = dict[str, tuple[int, int]]
"""Each zone's column and row."""


def draw_zones(state: State, zones: Zones) -> Canvas:
    slots = _arrange(zones)
    boxes = _measure(state, zones, slots)
    canvas = Canvas(max(corner.imag for _, corner in boxes.values()) + MARGIN)
    for one, other in _links(zones):
        canvas.line(_path(one, other, slots, boxes), LINE, 10)
    for name, box in boxes.items():
        _card(canvas, state, zones, name, box)
    for who in state.combatants:
        if who.stance.blocking in slots and who.stance.place in slots:
            _bar(canvas, _path(who.stance.place, who.stance.blocking, slots, boxes))
    return canvas


def _links(zones: Zones) -> list[tuple[str, str]]:
    return [(name, other) for name, zone in zones.ground.items() for other in zone.links if name < other]


def _arrange(zones: Zones) -> Slots:
    """Snake down the two columns in the GM's order, then swap pairs for as long as that shortens the links."""
    slots = {name: ((index + 1) // 2 % 2, index // 2) for index, name in enumerate(zones.ground)}
    links = _links(zones)

    def tangle(slots: Slots) -> int:
        return sum((abs(slots[a][0] - slots[b][0]) + abs(slots[a][1] - slots[b][1])) ** 2 for a, b in links)

    least, improving = tangle(slots), True
    while improving:
        improving = False
        for one, other in combinations(zones.ground, 2):
            swapped = slots | {one: slots[other], other: slots[one]}
            if (length := tangle(swapped)) < least:
                slots, least, improving = swapped, length, True
    return slots


def _measure(state: State, zones: Zones, slots: Slots) -> dict[str, Box]:
    def height(name: str, width: float) -> int:
        people = sum(ROW + NOTE * len(_notes(state, who, width)) for who in state.at(name))
        return TITLE + ROW * (len(_title(name, width)) - 1) + NOTE * len(_traits(zones, name)) + people + PADDING

    boxes, top, full = {}, MARGIN, WIDTH - 2 * MARGIN
    if state.at(AIR):
        boxes[AIR] = complex(MARGIN, top), complex(MARGIN + full, top + height(AIR, full))
        top += height(AIR, full) + MARGIN
    width = (full - GAP_ACROSS) / 2 if len(slots) > 1 else full
    for row in sorted({row for _, row in slots.values()}):
        names = [name for name, slot in slots.items() if slot[1] == row]
        bottom = top + max(height(name, width) for name in names)
        for name in names:
            left = MARGIN + slots[name][0] * (width + GAP_ACROSS)
            boxes[name] = complex(left, top), complex(left + width, bottom)
        top = bottom + GAP_DOWN
    return boxes


def _path(one: str, other: str, slots: Slots, boxes: dict[str, Box]) -> list[Point]:
    def door(name: str, toward: str) -> Point:
        """Return where a link meets a zone: on its inner edge, nearer the corner the further away the other zone is."""
        (column, row), (first, last) = slots[name], boxes[name]
        rows = slots[toward][1] - row
        return complex(
            (last, first)[column].real, (first + last).imag / 2 + (last - first).imag * rows / (2 * abs(rows) + 3)
        )

    (column, row), (other_column, other_row) = slots[one], slots[other]
    if column == other_column and abs(row - other_row) == 1:
        middle, down = sum(boxes[one]).real / 2, row < other_row
        start, end = complex(middle, boxes[one][down].imag), complex(middle, boxes[other][not down].imag)
    else:
        start, end = door(one, other), door(other, one)
    bends = column == other_column and abs(row - other_row) > 1
    return curve(start, (start + end) / 2 + bends * GAP_ACROSS * (1, -1)[column], end)


def _bar(canvas: Canvas, path: list[Point]) -> None:
    """Across a link, near its start."""
    at = next((point for point in path if abs(point - path[0]) > 20), path[-1])
    across = (at - path[0]) / abs(at - path[0]) * 32j
    canvas.line([at - across, at + across], BLOCKED, 16)


def _card(canvas: Canvas, state: State, zones: Zones, name: str, box: Box) -> None:
    roofed = name != AIR and zones.ground[name].roofed
    canvas.box(box, SKY if name == AIR else GROUND[zones.terrain(name)], 6 if roofed else 26, TEXT if roofed else None)
    width = (box[1] - box[0]).real
    at, room = box[0] + complex(PADDING, TITLE / 2 + 6), width - 2 * PADDING
    for line in _title(name, width):
        canvas.text(at, line, 42, bold=True)
        at += ROW * 1j
    at += (TITLE / 2 - 6 - ROW) * 1j
    for trait in _traits(zones, name):
        canvas.text(at + NOTE / 2 * 1j, trait, 31, QUIET, room=room)
        at += NOTE * 1j
    for who in state.at(name):
        canvas.token(state, who, at + complex(18, ROW / 2 + 4), 17)
        canvas.text(at + complex(50, ROW / 2 + 4), who.name, 38, TEXT if who.active else QUIET, room=room - 50)
        at += ROW * 1j
        for note, color in _notes(state, who, width):
            canvas.text(at + complex(50, NOTE / 2), note, 31, color, room=room - 50)
            at += NOTE * 1j


def _title(name: str, width: float) -> list[str]:
    return wrapped(name, 42, width - 2 * PADDING, bold=True)


def _traits(zones: Zones, name: str) -> list[str]:
    if name == AIR:
        return ["1 away from every zone without a roof"]
    zone = zones.ground[name]
    rough = [f"{TERRAIN_SIGNS[zone.terrain]} {zone.terrain}"] if zone.terrain in TERRAIN_SIGNS else []
    return rough + (["^ roofed"] if zone.roofed else [])


def _notes(state: State, who: Sheet, width: float) -> list[tuple[str, str]]:
    notes = [(plight(who), QUIET)] if not who.active else []
    notes += [(f"vs {other.name}", ENGAGED) for other in state.engaged_with(who)]
    blocks = wrapped(f"blocks {who.stance.blocking}", 31, width - 2 * PADDING - 50) if who.stance.blocking else []
    return notes + [(line, BLOCKED) for line in blocks]
