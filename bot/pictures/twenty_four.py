"""The 24-System's board. The game has no map, so combatants are rows, grouped by spot, and ranges link them."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, count, groupby
from typing import TYPE_CHECKING, NamedTuple

from bot.pictures.charts import BACKGROUND, BLUE, GREY, GRID, ORANGE, QUIET_TEXT, TEXT
from bot.pictures.fonts import typeface
from bot.render.markdown import plain
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.terrain import SPOTS, Range, Spot
from rules.games.twenty_four.words.view import progress_line, tokens_of
from rules.sheets.combatant import FOES, PARTY
from rules.text import dotted

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

MOST_SHOWN = 16
WIDTH, MARGIN, PADDING, GAP = 800, 20, 16, 10
LANE, MOST_GUTTER = 26, 260
TITLE, NAME, BODY, SMALL = 36, 32, 26, 22
CARD, RED, PURPLE = "#323743", "#ff6b6b", "#c79bff"
SIDE_COLORS = {PARTY: BLUE, FOES: RED}
# Width tells the two apart as well as color does.
STROKES: dict[Range, tuple[str, int]] = {"melee": (QUIET_TEXT, 4), "grapple": (ORANGE, 11)}


class Link(NamedTuple):
    top: int
    bottom: int
    range: Range
    lane: int


@dataclass
class Pen:
    """Writes down the page, and keeps its place."""

    draw: "ImageDraw"
    y: int = MARGIN

    def write(self, lines: Sequence[str], x: int, size: int, color: str, *, bold: bool = False) -> None:
        for line in lines:
            self.draw.text((x, self.y), line, font=typeface(size, bold), fill=color)
            self.y += _leading(size)


def board(state: State, *, secrets: bool) -> bytes:
    """Return a PNG. With a crowd, it shows those who matter most now."""
    # Imported late: most runs never draw.
    from PIL import Image, ImageDraw

    measured = Pen(ImageDraw.Draw(Image.new("RGB", (1, 1))))
    _draw(measured, state, secrets)
    image = Image.new("RGB", (WIDTH, measured.y + MARGIN), BACKGROUND)
    _draw(Pen(ImageDraw.Draw(image)), state, secrets)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def shown(state: State) -> list[Sheet]:
    """Top to bottom: by spot, and within one, each next to those it is fighting."""
    ranked = sorted(state.combatants, key=lambda who: (who is not state.turn, not who.active, not state.near(who)))
    chosen = {who.id for who in ranked[:MOST_SHOWN]}
    rows: dict[int, Sheet] = {}
    for who in sorted(state.combatants, key=lambda who: (not who.active, who.side != PARTY)):
        rows |= {each.id: each for each in (who, *state.near(who)) if each.id in chosen}
    return sorted(rows.values(), key=lambda who: (list(SPOTS).index(who.spot), not who.active))


def links(state: State, rows: Sequence[Sheet]) -> list[Link]:
    """Return a link for each standing pair in reach. Short ones go innermost, and no two in a lane touch."""
    found: list[Link] = []
    for top, bottom in sorted(combinations(range(len(rows)), 2), key=lambda pair: pair[1] - pair[0]):
        at = state.range(rows[top], rows[bottom])
        if at != "separated" and rows[top].active and rows[bottom].active:
            taken = {link.lane for link in found if link.top < bottom and top < link.bottom}
            found.append(Link(top, bottom, at, next(lane for lane in count(1) if lane not in taken)))
    return found


def _draw(pen: Pen, state: State, secrets: bool) -> None:
    rows = shown(state)
    joined = links(state, rows)
    lanes = max((link.lane for link in joined), default=0)
    gutter = min(LANE * lanes + GAP, MOST_GUTTER) if lanes else 0
    right = WIDTH - MARGIN - gutter
    _heading(pen, state)
    spans = []
    for spot, standing in groupby(rows, key=lambda who: who.spot):
        _spot(pen, spot, right)
        spans += [_card(pen, state, who, right, secrets) for who in standing]
    for link in joined:
        _link(pen, link, joined, spans, right, right + gutter * link.lane // lanes)
    _footer(pen, state, rows)


def _heading(pen: Pen, state: State) -> None:
    when = f"Round {state.round}" if state.fighting else "Before the fight"
    pen.write(
        _wrap(f"{when} · {state.turn.name}'s turn" if state.turn else when, TITLE, bold=True),
        MARGIN,
        TITLE,
        TEXT,
        bold=True,
    )
    pen.write(_wrap(plain(progress_line(state), secrets=False, most=200), BODY), MARGIN, BODY, QUIET_TEXT)


def _spot(pen: Pen, spot: Spot, right: int) -> None:
    pen.y += GAP
    pen.write([SPOTS[spot].where.upper()], MARGIN, BODY, TEXT, bold=True)
    if spot != "open":
        pen.write(_wrap(SPOTS[spot].effect, SMALL, right - MARGIN), MARGIN, SMALL, QUIET_TEXT)
    pen.y += GAP // 2


def _card(pen: Pen, state: State, who: Sheet, right: int, secrets: bool) -> tuple[int, int]:
    """Returns its top and bottom."""
    left = MARGIN + PADDING + GAP
    room = right - left - PADDING
    name = _wrap(who.name, NAME, room, bold=True)
    vitals = _wrap(plain(who.vitals(), secrets=secrets, most=300), BODY, room)
    tokens = _wrap(plain(dotted(*tokens_of(state, who)), secrets=secrets, most=200), BODY, room)
    top = pen.y
    bottom = top + PADDING + len(name) * _leading(NAME) + len(vitals + tokens) * _leading(BODY)
    color = SIDE_COLORS.get(who.side, PURPLE) if who.active else GREY
    outline = TEXT if who is state.turn else None if who.active else GRID
    pen.draw.rounded_rectangle((MARGIN, top, right, bottom), 10, CARD if who.active else None, outline, 3)
    pen.draw.rounded_rectangle((MARGIN, top, MARGIN + GAP, bottom), 5, color)
    pen.y += PADDING // 2
    pen.write(name, left, NAME, color, bold=True)
    pen.write(vitals, left, BODY, TEXT if who.active else QUIET_TEXT)
    pen.write(tokens, left, BODY, ORANGE if who.active else GREY)
    pen.y = bottom + GAP
    return top, bottom


def _link(pen: Pen, link: Link, joined: Sequence[Link], spans: Sequence[tuple[int, int]], edge: int, x: int) -> None:
    def end(row: int) -> int:
        """Links up leave above links down, and the outer ones nearest the middle, so nested links never cross."""
        ends = [each for each in joined if each.bottom == row]
        ends += reversed([each for each in joined if each.top == row])
        top, bottom = spans[row]
        return top + (bottom - top) * (ends.index(link) + 1) // (len(ends) + 1)

    color, width = STROKES[link.range]
    start, finish = end(link.top), end(link.bottom)
    pen.draw.line([(edge, start), (x, start), (x, finish), (edge, finish)], color, width, "curve")
    for y in (start, finish):
        pen.draw.circle((edge, y), 8, color)


def _footer(pen: Pen, state: State, rows: Sequence[Sheet]) -> None:
    free = [spot for spot in state.terrain if all(who.spot != spot for who in state.combatants)]
    notes = [f"Nobody is at: {', '.join(free)}"] if free else []
    if more := len(state.combatants) - len(rows):
        notes.append(f"{more} more are listed in the text")
    pen.y += GAP
    pen.write([line for note in notes for line in _wrap(note, BODY)], MARGIN, BODY, QUIET_TEXT)
    pen.y += GAP
    x, middle, font = MARGIN, pen.y + BODY * 2 // 3, typeface(BODY, False)
    for at, (color, width) in STROKES.items():
        pen.draw.line([(x, middle), (x + 44, middle)], color, width)
        pen.draw.text((x + 56, pen.y), at.title(), font=font, fill=TEXT)
        x += 92 + int(font.getlength(at.title()))
    pen.write(["No line: Separated"], x, BODY, TEXT)


def _wrap(text: str, size: int, room: int = WIDTH - 2 * MARGIN, *, bold: bool = False) -> list[str]:
    """Break between the items of a dotted list if that will do, else between words, else anywhere."""
    font, lines = typeface(size, bold), []
    while font.getlength(text) > room:
        fits = next(end for end in range(len(text), 0, -1) if font.getlength(text[:end]) <= room)
        cut = next((at for gap in (" · ", " ") if (at := text.rfind(gap, 1, fits + len(gap))) > 0), fits)
        lines.append(text[:cut])
        text = text[cut:].lstrip(" ·")
    return [*lines, text] if text else lines


def _leading(size: int) -> int:
    return size * 4 // 3
