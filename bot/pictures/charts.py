"""The odds chart."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from bot.pictures.plots import (
    BACKGROUND,
    BLUE,
    GREY,
    GRID,
    MARGIN,
    ORANGE,
    QUIET_TEXT,
    TEXT,
    WIDTH,
    Histogram,
    Picture,
    text_width,
)

__all__ = ["BACKGROUND", "BLUE", "GREY", "GRID", "ORANGE", "QUIET_TEXT", "TEXT", "Series", "odds_chart"]

MOST_BARS = 60
TAIL = 0.0005  # a long range loses this much of each end, so that the likely totals fill the picture
_TITLE = 44


@dataclass(frozen=True)
class Series:
    name: str
    chances: Mapping[int, float]  # lowest total first


@dataclass(frozen=True)
class _Bins:
    """Equal runs of totals. Totals lie `stride` apart, as the tens do in `d6*10`."""

    start: int
    end: int
    stride: int
    size: int

    @property
    def width(self) -> int:
        return self.stride * self.size

    def heights(self, chances: Mapping[int, float]) -> list[float]:
        heights = [0.0] * ((self.end - self.start) // self.width + 1)
        for total, chance in chances.items():
            if (place := (total - self.start) // self.width) in range(len(heights)):
                heights[place] += chance
        return heights

    def edges(self) -> list[float]:
        return [total - self.stride / 2 for total in range(self.start, self.end + self.width + 1, self.width)]


def odds_chart(
    series: Series, caption: str, *, rival: Series | None = None, wanted: Callable[[int], bool] | None = None
) -> bytes:
    """Return a PNG of bars, with the `wanted` totals lit and any rival drawn as an outline."""
    picture, bins = Picture(640), _bins([series, rival] if rival else [series])
    name = _short(series.name, 14 if rival else 28)
    picture.text((MARGIN, 54), name, BLUE, _TITLE, bold=True)
    picture.text((MARGIN, 116), _short(caption, 50), TEXT, 31)
    if bins.size > 1:
        picture.text((WIDTH - 2 * MARGIN, 152), f"{bins.size:,} totals to a bar", QUIET_TEXT, 22, anchor="rm")
    ours, theirs = bins.heights(series.chances), bins.heights(rival.chances) if rival else []
    lit = {total: chance for total, chance in series.chances.items() if wanted is None or wanted(total)}
    histogram = Histogram(picture, bins.edges(), max(ours + theirs), top=170, bottom=564)
    histogram.number(_label)
    histogram.bars(ours, GREY)
    histogram.bars(bins.heights(lit), BLUE)
    if rival:
        histogram.outline(theirs, ORANGE)
        after_name = MARGIN + text_width(name, _TITLE, bold=True)
        picture.text((after_name, 54), f" vs {_short(rival.name, 12)}", ORANGE, _TITLE, bold=True)
    return picture.png()


def _bins(all_series: Sequence[Series]) -> _Bins:
    totals = [total for series in all_series for total in _worth_drawing(series.chances)]
    start, end = min(totals), max(totals)
    stride = math.gcd(*(total - start for total in totals)) or 1
    return _Bins(start, end, stride, size=(end - start) // stride // MOST_BARS + 1)


def _worth_drawing(chances: Mapping[int, float]) -> list[int]:
    if len(chances) <= MOST_BARS / 2:
        return list(chances)
    running = zip(chances.items(), accumulate(chances.values()), strict=True)
    return [total for (total, chance), up_to in running if up_to > TAIL and up_to - chance < 1 - TAIL]


def _label(total: float) -> str:
    return f"{round(total):,}" if abs(total) < 1e10 else f"{total:.3g}"


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
