"""Writing the page: tables, charts, and claims that the figures have to bear out."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from benchmarks.playtest.figures import bars_height, draw_bars, draw_legend, page, png, style
from bot.pictures.plots import BACKGROUND, BLUE, GREY, ORANGE, RED, TEXT, YELLOW
from bot.views import simulate_wording as wording
from rules.auto.estimates import Estimate
from rules.auto.tally import Tally

DOCS = Path(__file__).parents[2] / "docs"


class Unsupported(Exception):
    """The rules or the policy changed, and a sentence on the page is no longer true."""


def claim(sentence: str, *evidence: bool) -> str:
    """The sentence, provided that the figures support it."""
    if not all(evidence):
        raise Unsupported(f"{sentence} {evidence}")
    return sentence


def above(one: Estimate, other: Estimate | float) -> bool:
    """By more than the intervals allow for."""
    return one.low > (other.high if isinstance(other, Estimate) else other)


def covers(estimate: Estimate, value: float, *, give: float = 0) -> bool:
    return estimate.low - give <= value <= estimate.high + give


def wins(tally: Tally) -> str:
    claim("Every duel on the page was decided.", not tally.verdicts["undecided"])
    return wording.chance(tally.chance("won"), tally.fights)


def section(*blocks: str) -> str:
    """Join blocks of Markdown, and wrap those that are prose."""
    return "\n\n".join(block if re.match(r"[|#!-]|    ", block) else _wrapped(block) for block in blocks)


def bullets(*items: str) -> str:
    return "\n".join(_wrapped(f"- {item}", indent="  ") for item in items)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---", *["--:"] * (len(heads) - 1)], *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def win_chart(name: str, title: str, tallies: Mapping[str, Mapping[str, Tally]]) -> str:
    """Bars for the chance to win, by group and then by series. Returns the Markdown that shows them."""
    groups = [(label, [each.chance("won") for each in row.values()]) for label, row in tallies.items()]
    first = next(iter(tallies.values()))
    fights = next(iter(first.values())).fights
    figure = page(title, f"{fights:,} duels a bar · lines are 95% intervals", bars_height(groups))
    draw_bars(figure.subplots(), groups, dict(zip(first, (BLUE, ORANGE, RED), strict=False)), fights)
    return _saved(name, title, figure)


def share_chart(name: str, title: str, caption: str, shares: Mapping[str, Mapping[str, float]]) -> str:
    """A bar for each row, split into four shares."""
    figure = page(title, caption, 1.2 + 0.5 * len(shares))
    axes = figure.subplots()
    for place, row in enumerate(shares.values()):
        start = 0.0
        for (part, share), colour in zip(row.items(), (GREY, BLUE, YELLOW, RED), strict=True):
            axes.barh(place, share, left=start, color=colour, label=None if place else part)
            if share >= 0.07:
                ink = TEXT if colour == GREY else BACKGROUND
                axes.text(start + share / 2, place, f"{100 * share:.0f}", color=ink, size=13, ha="center", va="center")
            start += share
    axes.set_yticks(range(len(shares)), list(shares))
    axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], ylim=(len(shares) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    style(axes)
    draw_legend(axes, 2)
    return _saved(name, title, figure)


def _saved(name: str, title: str, figure: Figure) -> str:
    path = Path("images", "playtest", f"{name}.png")
    (DOCS / path).parent.mkdir(parents=True, exist_ok=True)
    (DOCS / path).write_bytes(png(figure))
    return f"![{title}]({path.as_posix()})"


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 120, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
