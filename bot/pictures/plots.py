"""What the charts are drawn with. Sizes are in pixels."""

import io
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from bot.pictures.fonts import typeface

BACKGROUND, GRID, TEXT, QUIET_TEXT = "#23262e", "#3b404d", "#f4f5f7", "#c3c8d4"
BLUE, GREY, ORANGE, YELLOW, RED = "#62b0ff", "#6d7588", "#ffab4a", "#f5e6a3", "#ff6b81"
WIDTH, MARGIN = 960, 38
LABEL = 29
"""The size of the text beside an axis or a bar."""
GAP = 14

_BAR_SHARE = 0.85

Point = tuple[float, float]


class Picture:
    """It brings its own background, so it reads the same in Discord's light and dark themes."""

    def __init__(self, height: int) -> None:
        from PIL import Image, ImageDraw  # late, as most runs never draw

        self._image = Image.new("RGBA", (WIDTH, height), BACKGROUND)
        self._draw = ImageDraw.Draw(self._image)

    def text(
        self, at: Point, text: str, colour: str, size: int = LABEL, *, bold: bool = False, anchor: str = "lm"
    ) -> None:
        self._draw.text(at, text, colour, typeface(size, bold), anchor)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        """Fill a rectangle, unless it is thinner than a pixel."""
        left, top, right, bottom = map(round, (left, top, right, bottom))
        if left < right and top < bottom:
            self._draw.rectangle((left, top, right - 1, bottom - 1), colour)

    def line(self, points: Sequence[Point], colour: str, width: int = 2) -> None:
        self._draw.line(points, colour, width, joint="curve")

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG")
        return file.getvalue()


@dataclass(frozen=True)
class Scale:
    """Turns values from `low` to `high` into places from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)


class Histogram:
    """Axes for chances over whole numbers, in bins between `edges`."""

    def __init__(self, picture: Picture, edges: Sequence[float], tallest: float, *, top: int, bottom: int) -> None:
        self.picture, self.edges = picture, edges
        ceiling = 1.05 * tallest
        step = _round_step(ceiling / 4)
        levels = {step * index: f"{100 * step * index:g}%" for index in range(int(ceiling / step) + 1)}
        left = MARGIN + max(map(text_width, levels.values())) + GAP
        right = WIDTH - 2 * MARGIN
        self._x, self._y = Scale(edges[0], edges[-1], left + GAP, right - GAP), Scale(0, ceiling, bottom, top)
        for chance, label in levels.items():
            picture.line([(left, self._y(chance)), (right, self._y(chance))], GRID)
            picture.text((left - GAP, self._y(chance)), label, QUIET_TEXT, anchor="rm")

    def number(self, label: Callable[[int], str] = str) -> None:
        """Write round numbers under the bins, as many as have room."""
        first, last = math.ceil(self.edges[0]), math.floor(self.edges[-1])
        room = max(text_width(label(first)), text_width(label(last))) + 1.5 * GAP
        bin_width = self.edges[1] - self.edges[0]
        step = round(_round_step(max(bin_width, (last - first) * room / (self._x.end - self._x.start))))
        for number in range(first + -first % step, last + 1, step) or [first]:
            self.picture.text((self._x(number), self._y.start + 2 * GAP), label(number), QUIET_TEXT, anchor="mm")

    def bars(self, heights: Sequence[float], colour: str) -> None:
        for (left, right), height in zip(pairwise(map(self._x, self.edges)), heights, strict=True):
            inset = (right - left) * (1 - _BAR_SHARE) / 2
            self.picture.box(left + inset, self._y(height), right - inset, self._y.start, colour)

    def outline(self, heights: Sequence[float], colour: str) -> None:
        steps = zip(self.edges, pairwise([0, *heights, 0]), strict=True)
        self.picture.line([(self._x(edge), self._y(height)) for edge, pair in steps for height in pair], colour, 6)


def text_width(text: str, size: int = LABEL, *, bold: bool = False) -> float:
    return typeface(size, bold).getlength(text)


def _round_step(least: float) -> float:
    """Return the smallest number that is 1, 2 or 5 times a power of ten, and no less than `least`."""
    steps = (digit * 10.0**power for power in count(math.floor(math.log10(least))) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
