"""What wording returns: lines that know their kind."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal, TypeVar, cast

from rules.text.markdown import TOTAL
from rules.text.parts import Marked, Text, Worded, scrubbed

K = TypeVar("K")
Kind = Literal["title", "heading", "story", "roll", "narration", "note", "aside", "roster", "hidden"]
"""An aside says who played, and need not be repeated in one message. A roster line is how somebody stood at the time,
which a recap leaves out. A hidden line is for the GM's log alone."""


class Line(Text):
    """One line of a reply."""

    __slots__ = ("kind",)

    def __init__(self, kind: Kind, template: str | Worded = "", /, *values: object, **named: object) -> None:
        super().__init__(template, *values, **named)
        self.kind = kind

    @property
    def prose(self) -> str | None:
        """What was written, if this is narration. Earlier versions stored that as typed text, which is not prose."""
        first = self.parts[0] if len(self.parts) == 1 else None
        return first.text if isinstance(first, Marked) and first.kind == "prose" else None


title = partial(Line, "title")
heading = partial(Line, "heading")
story = partial(Line, "story")
roll_line = partial(Line, "roll")
note = partial(Line, "note")
aside = partial(Line, "aside")


def as_line(text: str | Worded) -> Line:
    """Return text as a line. Unless it has a kind already, it is part of the story."""
    return text if isinstance(text, Line) else story(text)


def narration(say: str | None) -> list[Line]:
    """Return what a player wrote as one line of prose, or as none if it is blank."""
    written = scrubbed(say or "").strip()
    return [prose_line(written)] if written else []


def prose_line(written: str) -> Line:
    """Return writing that keeps its own Markdown and paragraphs, and any `TOTAL` of a roll."""
    written = TOTAL.join(map(scrubbed, written.split(TOTAL)))
    rows = "\n".join(row.rstrip() for row in written.strip().splitlines())
    return Line("narration", Text.of([Marked("prose", re.sub("\n{3,}", "\n\n", rows))]))


def worded(key: K, blanks: Mapping[str, object], **sentences: Mapping[K, str]) -> Iterator[Line]:
    """Fill in the sentence for `key` from each table that has one. Each table is given under the kind of its lines."""
    for kind, table in sentences.items():
        if key in table:
            yield Line(cast(Kind, kind), table[key], **blanks)
