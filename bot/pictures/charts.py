"""The odds chart. It brings its own background, so it reads the same in Discord's light and dark themes."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BACKGROUND, GRID, TEXT, QUIET_TEXT = "#23262e", "#3b404d", "#f4f5f7", "#c3c8d4"
BLUE, GREY, ORANGE = "#62b0ff", "#6d7588", "#ffab4a"
MOST_BARS = 60
TAIL = 0.0005  # a long range loses this much of each end, so that the likely totals fill the picture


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
    # Imported late: matplotlib is slow to load, and most runs never draw.
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), dpi=160, facecolor=BACKGROUND)
    axes = figure.add_axes((0.13, 0.12, 0.8, 0.62), facecolor=BACKGROUND)
    bins = _bins([series, rival] if rival else [series])
    _draw_bars(axes, bins, series.chances, wanted)
    title = figure.text(0.04, 0.89, _short(series.name, 14 if rival else 28), color=BLUE, size=20, weight="bold")
    if rival:
        axes.stairs(bins.heights(rival.chances), bins.edges(), color=ORANGE, linewidth=2.5, zorder=3)
        name = f" vs {_short(rival.name, 12)}"
        axes.annotate(name, (1, 0), xycoords=title, va="bottom", color=ORANGE, size=20, weight="bold")
    figure.text(0.04, 0.80, _short(caption, 50), color=TEXT, size=14)
    if bins.size > 1:
        figure.text(0.93, 0.745, f"{bins.size:,} totals to a bar", color=QUIET_TEXT, size=10, ha="right")
    _style(axes, bins)
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return png.getvalue()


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


def _draw_bars(axes: "Axes", bins: _Bins, chances: Mapping[int, float], wanted: Callable[[int], bool] | None) -> None:
    lit = {total: chance for total, chance in chances.items() if wanted is None or wanted(total)}
    centres = [edge + bins.width / 2 for edge in bins.edges()[:-1]]
    for colour, part in ((GREY, chances), (BLUE, lit)):
        axes.bar(centres, bins.heights(part), width=0.85 * bins.width, color=colour, zorder=2)


def _style(axes: "Axes", bins: _Bins) -> None:
    from matplotlib.ticker import MaxNLocator

    digits = max(len(_label(bins.start)), len(_label(bins.end)))
    axes.xaxis.set_major_locator(
        MaxNLocator(min(10, max(3, 26 // (digits + 1))), integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    )
    axes.xaxis.set_major_formatter(lambda total, _: _label(total))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda chance, _: f"{100 * chance:g}%")
    axes.tick_params(colors=QUIET_TEXT, labelsize=14, length=0, pad=6)
    axes.grid(axis="y", color=GRID, zorder=0)
    axes.spines[:].set_visible(False)
    axes.margins(x=0.02)


def _label(total: float) -> str:
    return f"{round(total):,}" if abs(total) < 1e10 else f"{total:.3g}"


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
