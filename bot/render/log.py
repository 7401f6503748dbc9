"""Rendering lines for a Markdown file, where Discord's small print and mentions mean nothing."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

from bot.render.markdown import escape, in_words
from bot.render.prose import in_line, quoted
from rules.text import Line
from rules.text.markdown import Span
from rules.text.reading import Piece, pieces

_LAYOUTS = {"note": "*{}*", "aside": "*{}*", "narration": "\n> {}\n", "title": "\n## {}\n", "heading": "\n### {}\n"}
_LIVE = re.compile(r"(?P<tag>\\?<(?=[A-Za-z/!?]))|\\.|(?P<link>\](?=[(:]))")
"""What starts HTML, and what makes a link or an image. Other escapes are matched so as to be passed over."""


def markdown(lines: Iterable[Line], *, secrets: bool, names: Mapping[int, str] | None = None) -> Iterator[str]:
    names = {user: escape(name) for user, name in (names or {}).items()}

    def spelled_out(span: Span) -> Span:
        text = span.text.strip("<>") if span.kind == "link" else span.text
        return span._replace(text=in_words(Piece(span.kind, text), names))

    def shown(piece: Piece) -> str:
        if piece.kind == "phrase":
            return in_line(piece.text, spelled_out)
        return escape(piece.text) if piece.kind == "typed" else in_words(piece, names)

    for line in lines:
        if line.prose:
            yield "\n{}\n".format("  \n".join(quoted(line.prose, spelled_out)))
        elif text := "".join(map(shown, pieces(line, secrets=secrets))):
            yield _LAYOUTS.get(line.kind, "{}").format(text)


def document(
    title: str,
    steps: Iterable[tuple[float, int | None, list[Line]]],
    *,
    whole: bool,
    secrets: bool,
    names: Mapping[int, str],
) -> str:
    """Return an encounter's log, from each step's time, user and lines."""
    parts, day = [f"# {escape(title)}"], None
    if not whole:
        parts.append("*The fight is too long for one file, so this is its latest part.*")
    for at, user, lines in steps:
        if not (rows := list(markdown(lines, secrets=secrets, names=names))):
            continue  # even its time would tell of a hidden step
        moment = datetime.fromtimestamp(at, UTC)
        if moment.date() != day:
            parts.append(f"## {moment:%Y-%m-%d}")
            day = moment.date()
        who = f" {escape(names[user])}" if user and user in names else ""
        parts.append("  \n".join([f"`{moment:%H:%M} UTC`{who}", *rows]))
    return _LIVE.sub(_as_text, "\n\n".join(parts)) + "\n"


def _as_text(found: re.Match[str]) -> str:
    """Unlike Discord, a Markdown viewer runs HTML and fetches images. The bot's own lines have neither."""
    return "&lt;" if found["tag"] else "\\]" if found["link"] else found[0]
