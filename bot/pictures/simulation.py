"""The chart of a forecast."""

from bot.pictures.plots import (
    BACKGROUND,
    BLUE,
    GAP,
    GREY,
    GRID,
    MARGIN,
    ORANGE,
    QUIET_TEXT,
    RED,
    TEXT,
    WIDTH,
    YELLOW,
    Histogram,
    Picture,
    Scale,
    text_width,
)
from bot.render.markdown import clip
from bot.views.simulate_wording import chance, percent
from rules.auto.estimates import Estimate
from rules.auto.fight import FATES
from rules.auto.forecast import Forecast, Length
from rules.text import counted

MOST_CHARACTERS = 6
MOST_BARS = 40
_COLOURS = dict(zip(FATES, (YELLOW, ORANGE, RED), strict=True))
_OUTCOME_TOP, _RISKS_TOP = 180, 320
_BAR = 40
_CHARACTER = _BAR * len(FATES) + 2 * GAP
_UNDER_RISKS, _LENGTH = 70, 290
_CERTAIN = WIDTH - 150  # where 100% is, which leaves room for a label beyond it


def forecast_chart(forecast: Forecast) -> bytes:
    """Return a PNG of the chance to win, the risks of those most in danger, and the length."""
    by_danger = sorted(forecast.risks, key=lambda name: [-forecast.risks[name][fate].value for fate in FATES[::-1]])
    labels = {name: clip(name, 12) for name in forecast.risks if name in by_danger[:MOST_CHARACTERS]}
    length_top = _RISKS_TOP + _CHARACTER * len(labels) + _UNDER_RISKS
    picture = Picture(length_top + _LENGTH if forecast.length else length_top)
    picture.text((MARGIN, 60), f"The party wins {chance(forecast.wins, forecast.fights)}", TEXT, 42, bold=True)
    picture.text((MARGIN, 118), _caption(forecast), QUIET_TEXT, 27)
    shares = Scale(0, 1, MARGIN + max(map(text_width, ["Party", *labels.values()])) + GAP, _CERTAIN)
    _draw_outcome(picture, shares, forecast)
    _draw_legend(picture)
    _draw_risks(picture, shares, forecast, labels)
    if forecast.length:
        _draw_length(picture, forecast.length, length_top)
    return picture.png()


def _caption(forecast: Forecast) -> str:
    shown = f" · the {MOST_CHARACTERS} most at risk" if len(forecast.risks) > MOST_CHARACTERS else ""
    return f"{counted(forecast.fights, 'fight')} · lines are 95% intervals{shown}"


def _draw_outcome(picture: Picture, shares: Scale, forecast: Forecast) -> None:
    top, bottom = _OUTCOME_TOP, _OUTCOME_TOP + _BAR + GAP
    middle, start = (top + bottom) / 2, 0.0
    undecided = forecast.undecided / forecast.fights
    parts = [("won", forecast.wins.value, BLUE), ("undecided", undecided, GREY), ("lost", forecast.losses.value, RED)]
    picture.text((shares.start - GAP, middle), "Party", TEXT, anchor="rm")
    for name, share, colour in parts:
        left, right = shares(start), shares(start + share)
        picture.box(left, top, right, bottom, colour)
        if right - left > text_width(name, bold=True) + GAP:
            ink = TEXT if colour == GREY else BACKGROUND
            picture.text(((left + right) / 2, middle), name, ink, bold=True, anchor="mm")
        start += share
    _draw_interval(picture, shares, forecast.wins, bottom + GAP)


def _draw_legend(picture: Picture) -> None:
    right: float = WIDTH - MARGIN
    middle, swatch = _RISKS_TOP - 2 * GAP, 22
    for fate, colour in reversed(_COLOURS.items()):
        picture.text((right, middle), fate, TEXT, anchor="rm")
        right -= text_width(fate) + GAP
        picture.box(right - swatch, middle - swatch / 2, right, middle + swatch / 2, colour)
        right -= swatch + 2 * GAP


def _draw_risks(picture: Picture, shares: Scale, forecast: Forecast, labels: dict[str, str]) -> None:
    bottom = _RISKS_TOP + _CHARACTER * len(labels)
    for share in (0, 0.5, 1):
        picture.line([(shares(share), _RISKS_TOP), (shares(share), bottom)], GRID)
        picture.text((shares(share), bottom + 2 * GAP), f"{share:.0%}", QUIET_TEXT, anchor="mm")
    for index, (name, label) in enumerate(labels.items()):
        top = _RISKS_TOP + _CHARACTER * index
        picture.text((shares.start - GAP, top + _CHARACTER / 2), label, TEXT, anchor="rm")
        for place, (fate, risk) in enumerate(forecast.risks[name].items()):
            middle, reach = top + GAP + _BAR * (place + 0.5), 0.43 * _BAR
            picture.box(shares.start, middle - reach, shares(risk.value), middle + reach, _COLOURS[fate])
            _draw_interval(picture, shares, risk, middle)
            picture.text((shares(risk.high) + GAP, middle), percent(risk.value, forecast.fights), TEXT)


def _draw_length(picture: Picture, length: Length, top: int) -> None:
    longest, decided = max(length.counts), sum(length.counts.values())
    width = longest // MOST_BARS + 1
    starts = range(1, max(longest, 1) + 1, width)
    heights = [sum(length.counts.get(start + more, 0) for more in range(width)) / decided for start in starts]
    edges = [start - 0.5 for start in (*starts, starts[-1] + width)]
    histogram = Histogram(picture, edges, max(heights) or 1, top=top + GAP, bottom=top + _LENGTH - 104)
    histogram.number()
    histogram.bars(heights, QUIET_TEXT)
    label = "Rounds to the end" + (f", {width} to a bar" if width > 1 else "")
    picture.text((WIDTH / 2, top + _LENGTH - 34), label, TEXT, anchor="mm")


def _draw_interval(picture: Picture, shares: Scale, estimate: Estimate, middle: float) -> None:
    ends = [(shares(estimate.low), middle), (shares(estimate.high), middle)]
    picture.line(ends, BACKGROUND, 9)  # so that it shows on a pale bar
    picture.line(ends, TEXT, 5)
