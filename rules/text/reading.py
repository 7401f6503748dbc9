"""Text as one reader sees it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.text.parts import Gauge, Marked, Part, Secret, Text, Worded, parts_of, scrubbed

_STYLE = re.compile(r"(\*\*|__|~~|\|\||`)")


class Piece(NamedTuple):
    kind: str
    """`words`, a `style`'s mark, or the kind of a `Marked`."""
    text: str


def seen(parts: Iterable[Part], *, secrets: bool) -> list[str | Marked]:
    """Return the parts that a reader gets: the GM with `secrets`, and else anyone."""
    shown: list[str | Marked] = []
    for part in parts:
        if isinstance(part, Secret):
            shown += seen(part.for_gm if secrets else part.instead, secrets=secrets)
        elif isinstance(part, Gauge):
            shown.append(part.numbers if secrets or part.instead is None else part.instead)
        else:
            shown.append(part)
    return shown


def resolve(
    text: str | Worded, *, secrets: bool, escape: Callable[[str], str] = str, style: Callable[[str], str] | None = None
) -> str:
    """Return text as Markdown for one reader. What people wrote goes through `escape`, or a phrase through `style`."""
    shown = []
    for part in seen(parts_of(text), secrets=secrets):
        if isinstance(part, str):
            shown.append(part)
        elif part.kind == "typed":
            shown.append(escape(part.text))
        elif part.kind == "phrase":
            shown.append((style or escape)(part.text))
        elif part.kind == "prose":
            shown.append(escape(" ".join(scrubbed(part.text).split())))
        else:
            shown.append(part.text)
    return "".join(shown)


def without_styles(words: str) -> str:
    return _STYLE.sub("", words)


def is_blank(text: str | Worded, *, secrets: bool) -> bool:
    """Return whether text leaves this reader nothing to read."""
    return not any(part if isinstance(part, str) else part.text for part in seen(parts_of(text), secrets=secrets))


def pieces(text: str | Worded, *, secrets: bool) -> Iterator[Piece]:
    """Take text apart for one reader, for a renderer that does not speak Discord's Markdown."""
    for part in seen(parts_of(text), secrets=secrets):
        if isinstance(part, Marked):
            yield Piece(part.kind, scrubbed(part.text))
        else:
            yield from (Piece("style" if odd % 2 else "words", each) for odd, each in enumerate(_STYLE.split(part)))


def reworded(text: str | Worded, change: Callable[[str], str]) -> Text:
    """Return text with the bot's own words changed, and all that people wrote left alone."""

    def changed(parts: Iterable[Part]) -> Iterator[Part]:
        for part in parts:
            if isinstance(part, Secret):
                yield Secret((*changed(part.for_gm),), (*changed(part.instead),))
            else:
                yield change(part) if isinstance(part, str) else part

    return Text.of(changed(parts_of(text)))


def unstyled(text: str | Worded) -> Text:
    return reworded(text, without_styles)


def rows_of(text: str | Worded) -> list[Text]:
    """Split text where the bot's own words have a line break."""
    rows: list[list[Part]] = [[]]
    for part in parts_of(text):
        first, *rest = part.split("\n") if isinstance(part, str) else [part]
        rows[-1].append(first)
        rows += ([each] for each in rest)
    return list(map(Text.of, rows))
