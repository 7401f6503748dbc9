"""Making prose safe to show. It goes in a quote, where the bot's own dice and rulings never are."""

import re
from collections.abc import Callable, Iterator

from bot.render.sizes import length
from rules.text import scrubbed
from rules.text.markdown import BLANK, BOLD, Span, spans, written

_LONGEST_ROW = 1_850
"""In UTF-16 units. It leaves room in a message for the quote mark and a short lead."""
_SIGNS = frozenset("\\`|~<>#")
_EVERYONE = re.compile("@(?=everyone|here)")


def quoted(text: str, respell: Callable[[Span], Span] = lambda span: span) -> list[str]:
    """Return prose as rows of Markdown, each of which is quoted, closes its own marks and fits in a message."""
    safe = [_safe(respell(span)) for span in spans(text)]
    return [f"> {written(row) or BLANK}" for row in _rows(safe)]  # Discord shows the mark of an empty last quote


def in_line(text: str, respell: Callable[[Span], Span] = lambda span: span) -> str:
    """Return a phrase as Markdown that closes its own marks. It loses any bold, which is how the bot shows results."""
    safe = (_safe(respell(span)) for span in spans(text))
    return written([span._replace(styles=tuple(mark for mark in span.styles if mark != BOLD)) for span in safe])


def has_mention(text: str) -> bool:
    return any(span.kind in ("user", "role", "channel") for span in spans(text))


def _safe(span: Span) -> Span:
    text, styles = scrubbed(span.text), span.styles
    if span.kind == "total" and BOLD not in styles:
        styles = (*styles, BOLD)
    elif span.kind == "bullet":
        text = "-"
    elif span.kind == "mark" or text in _SIGNS:
        text = "".join(f"\\{sign}" for sign in text)
    elif span.kind == "words":
        text = _EVERYONE.sub("@\u200b", text)
    return Span(span.kind, text, styles)


def _rows(safe: list[Span]) -> Iterator[list[Span]]:
    """Yield a row for each line. A line that is too long is broken, at a space if it has one."""
    row: list[Span] = []
    size = 0
    for span in safe:
        if span.kind == "break":
            yield row
            row, size = [], 0
            continue
        while row and size + _size(span, after=row[-1]) > _LONGEST_ROW:
            cut = max((place + 1 for place, each in enumerate(row) if each.kind == "space"), default=len(row))
            yield row[:cut]
            row = row[cut:]
            size = sum(_size(each, after=last) for last, each in zip([None, *row], row, strict=False))
        size += _size(span, after=row[-1] if row else None)
        row.append(span)
    yield row


def _size(span: Span, *, after: Span | None) -> int:
    """Return the most that a span adds to its row. A change of styles may close them all and open them again."""
    marks = 0 if after and after.styles == span.styles else 2 * len("".join(span.styles))
    return marks + length(span.text)
