"""Bars with intervals on matplotlib figures, for the playtest report."""

import io
import warnings
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import PercentFormatter

from bot.pictures.plots import BACKGROUND, GRID, QUIET_TEXT, TEXT
from bot.views.simulate_wording import percent
from rules.auto.estimates import Estimate

WIDTH = 6
_BAR, _GAP = 0.25, 0.16  # inches
_SHARES = (0, 1.2)  # leaves room for a label beyond 100%

Groups = Sequence[tuple[str, Sequence[Estimate]]]


def page(title: str, caption: str, height: float) -> Figure:
    """Return a figure with a heading, and `height` inches left under it."""
    whole = height + 1.0
    figure = Figure(figsize=(WIDTH, whole), dpi=160, facecolor=BACKGROUND)
    figure.set_layout_engine("constrained", rect=(0.02, 0.1 / whole, 0.96, (height - 0.05) / whole), h_pad=0.08)
    figure.text(0.04, 1 - 0.48 / whole, title, color=TEXT, size=19, weight="bold")
    figure.text(0.04, 1 - 0.80 / whole, caption, color=QUIET_TEXT, size=12)
    return figure


def bars_height(groups: Groups) -> float:
    return 0.8 + sum(_BAR * len(estimates) + _GAP for _, estimates in groups)


def draw_bars(axes: Axes, groups: Groups, colours: Mapping[str, str], trials: int) -> None:
    """Draw a bar of each colour for each group, with a whisker for its interval."""
    pitch = len(colours) + _GAP / _BAR
    for place, (series, colour) in enumerate(colours.items()):
        rows = [index * pitch + place for index in range(len(groups))]
        estimates = [estimates[place] for _, estimates in groups]
        axes.barh(rows, [each.value for each in estimates], height=0.86, color=colour, label=series)
        for row, each in zip(rows, estimates, strict=True):
            _draw_interval(axes, each, row)
            axes.text(each.high + 0.015, row, percent(each.value, trials), color=TEXT, size=13, va="center_baseline")
    middles = [index * pitch + (len(colours) - 1) / 2 for index in range(len(groups))]
    axes.set_yticks(middles, [name for name, _ in groups], parse_math=False)
    axes.set(xlim=_SHARES, xticks=[0, 0.5, 1], ylim=(len(groups) * pitch - 0.9, -0.7))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    style(axes)
    axes.tick_params(axis="y", labelcolor=TEXT)
    axes.grid(axis="x", color=GRID)
    if len(colours) > 1:
        draw_legend(axes, len(colours))


def draw_legend(axes: Axes, columns: int) -> None:
    axes.legend(
        loc="lower right", bbox_to_anchor=(1, 1), ncols=columns, frameon=False, labelcolor=TEXT,
        fontsize=13, handlelength=0.8, handletextpad=0.4, columnspacing=1, borderpad=0, borderaxespad=0.2,
    )  # fmt: skip


def style(axes: Axes) -> None:
    axes.set(facecolor=BACKGROUND, axisbelow=True)
    axes.tick_params(colors=QUIET_TEXT, labelsize=13, length=0, pad=6)
    axes.spines[:].set_visible(False)


def png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    # A name's emoji may be missing from the font; the message beside the chart has it in full.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(picture, format="png")
    return picture.getvalue()


def _draw_interval(axes: Axes, estimate: Estimate, row: float) -> None:
    edge = withStroke(linewidth=4, foreground=BACKGROUND)  # so that it shows on a pale bar
    axes.hlines(row, estimate.low, estimate.high, color=TEXT, linewidth=2, path_effects=[edge])
