"""What both maps draw with. A phone shows them at a third of their size, so nothing is small."""

from collections.abc import Sequence
from io import BytesIO
from string import digits
from textwrap import wrap

from PIL import Image, ImageDraw

from bot.pictures.fonts import typeface
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.state import State
from rules.sheets.combatant import FOES, PARTY

Point = complex
Box = tuple[Point, Point]

WIDTH, MARGIN = 1_000, 24
BACKGROUND, LINE, TEXT, QUIET = "#1e2128", "#8d96ab", "#f4f5f7", "#c3c8d4"
ENGAGED, BLOCKED, FALLEN = "#ffd84d", "#ff5c7a", "#7a8194"
GROUND = {"normal": "#323744", "difficult": "#4d4a26", "very difficult": "#63371f", "wall": "#aab1c2"}
TERRAIN_SIGNS = {"difficult": "~", "very difficult": "~~"}

_SIDE_COLORS = {PARTY: "#62b0ff", FOES: "#ff9147"}
_MORE_COLORS = ("#c79bff", "#5fd6a4", "#ff9ad5", "#e2e27a")
_OVERSAMPLE = 2  # Pillow does not smooth its shapes


class Canvas:
    """Points are complex numbers: x + y·1j, from the top left."""

    def __init__(self, height: float) -> None:
        self._image = Image.new("RGB", (WIDTH * _OVERSAMPLE, round(height) * _OVERSAMPLE), BACKGROUND)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, fill: str, radius: float = 0, outline: str | None = None) -> None:
        self._draw.rounded_rectangle(_pixels(box), radius * _OVERSAMPLE, fill, outline, 3 * _OVERSAMPLE)

    def line(self, points: Sequence[Point], color: str, width: float) -> None:
        self._draw.line(_pixels(points), color, round(width * _OVERSAMPLE), joint="curve")

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        color: str = TEXT,
        *,
        anchor: str = "lm",
        bold: bool = False,
        room: float = WIDTH,
    ) -> None:
        """Text too long for its room shrinks a little and is then cut short, keeping any number at its end."""
        font = typeface(round(size * _OVERSAMPLE), bold)
        if font.getlength(text) > room * _OVERSAMPLE:
            font = typeface(round(size * _OVERSAMPLE * 0.82), bold)
        words = text.rstrip(digits)
        number = text[len(words) :][-4:]
        while words and (length := font.getlength(text) / _OVERSAMPLE) > room:
            words = words[: int(len(words) * room / length)]
            text = f"{words.rstrip()}…{number}"
        self._draw.text(_pixels([at])[0], text, color, font, anchor)

    def token(self, state: State, who: Sheet, at: Point, radius: float, label: str = "") -> None:
        """Round for the party and square for the rest, so that color is not the only sign. A ring marks the turn."""
        corner = 1 if who.side == PARTY else 0.3
        if who is state.turn:
            self.box(around(at, radius * 1.22), TEXT, radius * 1.22 * corner)
            self.box(around(at, radius * 1.08), BACKGROUND, radius * 1.08 * corner)
        self.box(around(at, radius), _side_color(state, who.side) if who.active else FALLEN, radius * corner)
        label = "†" if who.dead else label
        self.text(
            at, label, radius * (1.25 if len(label) < 2 else 2.05 / len(label)), BACKGROUND, anchor="mm", bold=True
        )

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_OVERSAMPLE).save(file, "PNG")
        return file.getvalue()


def wrapped(text: str, size: float, room: float, *, bold: bool = False) -> list[str]:
    """Return text in lines that fit, broken between words unless one word is too long."""
    font = typeface(round(size * _OVERSAMPLE), bold)
    for width in range(len(text), 1, -1):
        lines = wrap(text, width)
        if all(font.getlength(line) <= room * _OVERSAMPLE for line in lines):
            return lines
    return [text]


def around(center: Point, radius: float) -> Box:
    return center - radius * (1 + 1j), center + radius * (1 + 1j)


def curve(start: Point, pull: Point, end: Point) -> list[Point]:
    """Return the points from start to end, bent toward `pull`."""
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * end for t in (n / 24 for n in range(25))]


def plight(who: Sheet) -> str:
    return "" if who.active else "broken" if who.standing else who.status


def _side_color(state: State, side: str) -> str:
    others = [each for each in state.sides() if each not in _SIDE_COLORS]
    return _SIDE_COLORS.get(side) or _MORE_COLORS[others.index(side) % len(_MORE_COLORS)]


def _pixels(points: Sequence[Point]) -> list[tuple[float, float]]:
    return [(point.real * _OVERSAMPLE, point.imag * _OVERSAMPLE) for point in points]
