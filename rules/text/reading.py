"""Text as one reader sees it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.text.parts import Gauge, Marked, Part, Secret, Text, Worded, scrubbed

_STYLE = re.compile(r"(\*\*|__|~~|\|\||`)")


class Piece(NamedTuple):
    kind: str
    """`words`, a `style`'s mark, or the kind of a `Marked`."""
    text: str


def seen(text: str | Worded, *, secrets: bool) -> Iterator[str | Marked]:
    """Yield the parts that a reader gets: the GM with `secrets`, and else anyone."""
    for part in Text(text).parts:
        if isinstance(part, Secret):
            yield from seen(part.for_gm if secrets else part.instead, secrets=secrets)
        elif not isinstance(part, Gauge):
            yield part
        elif shown := part.numbers if secrets or part.instead is None else part.instead:
            yield shown


def resolve(
    text: str | Worded, *, secrets: bool, escape: Callable[[str], str] = str, style: Callable[[str], str] | None = None
) -> str:
    """Return text as Markdown for one reader. What people wrote goes through `escape`, or a phrase through `style`."""
    shown = []
    for part in seen(text, secrets=secrets):
        match part:
            case str():
                shown.append(part)
            case ("typed", words):
                shown.append(escape(words))
            case ("phrase", words):
                shown.append((style or escape)(words))
            case ("prose", words):
                shown.append(escape(" ".join(filter(None, map(str.strip, scrubbed(words).split("\n"))))))
            case _:
                shown.append(part.text)
    return "".join(shown)


def is_blank(text: str | Worded, *, secrets: bool) -> bool:
    """Return whether text leaves this reader nothing to read."""
    return not any(part if isinstance(part, str) else part.text for part in seen(text, secrets=secrets))


def pieces(text: str | Worded, *, secrets: bool) -> Iterator[Piece]:
    """Take text apart for one reader, for a renderer that does not speak Discord's Markdown."""
    for part in seen(text, secrets=secrets):
        if isinstance(part, Marked):
            yield Piece(part.kind, scrubbed(part.text))
        else:
            yield from (Piece("style" if odd % 2 else "words", each) for odd, each in enumerate(_STYLE.split(part)))


def reworded(text: str | Worded, change: Callable[[str], str]) -> Text:
    """Return text with the bot's own words changed, and all that people wrote left alone."""
    return Text.of(
        Secret(reworded(part.for_gm, change), reworded(part.instead, change)) if isinstance(part, Secret)
        else change(part) if isinstance(part, str)
        else part
        for part in Text(text).parts
    )  # fmt: skip


def unstyled(text: str | Worded) -> Text:
    return reworded(text, lambda words: _STYLE.sub("", words))


def rows_of(text: str | Worded) -> list[Text]:
    """Split text where the bot's own words have a line break."""
    rows: list[list[Part]] = [[]]
    for part in Text(text).parts:
        first, *rest = part.split("\n") if isinstance(part, str) else [part]
        rows[-1].append(first)
        rows += ([each] for each in rest)
    return list(map(Text.of, rows))
