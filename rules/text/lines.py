"""What wording returns: lines that know their kind, and gauges that know their numbers."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal, NamedTuple, NoReturn, Self, TypeVar, cast

from rules.text import is_blank, prose, prose_in, secret, unfenced

K = TypeVar("K")
Kind = Literal["title", "heading", "story", "roll", "narration", "note", "aside", "roster", "hidden"]
"""An aside says who played, and need not be repeated in one message. A roster line is how somebody stood at the time,
which a recap leaves out. A hidden line is for the GM's log alone."""

_MARKDOWN: dict[Kind, str] = {"title": "## ", "heading": "### ", "narration": "> ", "note": "-# ", "aside": "-# "}
_DOT = " · "
_SECRET_DOT, _NOTHING_INSTEAD = secret(_DOT), secret("")[1:]


class Gauge(NamedTuple):
    """How much someone has left of something, such as 4/9 HP."""

    now: int
    most: int
    unit: str
    instead: str | None = None
    """What players read if the numbers are the GM's secret."""

    @property
    def health(self) -> str:
        """The word for a gauge that measures health."""
        if self.now >= self.most:
            return "unhurt"
        return "hurt" if self.now * 2 > self.most else "badly hurt"

    def __str__(self) -> str:
        numbers = f"{self.now}/{self.most} {self.unit}"
        return numbers if self.instead is None else secret(numbers, self.instead)


Part = str | Gauge


class Line(str):
    """One line of a reply: a kind, and parts of marked text. It can't be cut, which could tear a secret's fence.

    As a string it is the marked Markdown that wording returned in the first release, so that code still works.
    """

    kind: Kind
    parts: tuple[Part, ...]
    text: str
    """The parts together, with no sign of the kind."""

    def __new__(cls, kind: Kind, *parts: Part) -> Self:
        text = str(parts[0]) if len(parts) == 1 else dotted(*parts)
        line = super().__new__(cls, _MARKDOWN.get(kind, "") + text)
        line.kind, line.parts, line.text = kind, parts, text
        return line

    @property
    def prose(self) -> str | None:
        """What was written, if this is narration. Earlier versions stored that as typed text, which is not prose."""
        return prose_in(self.text)

    def __getnewargs__(self) -> tuple[Part, ...]:  # type: ignore[override]
        return self.kind, *self.parts

    def __getitem__(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A Line can't be cut up. Render it for its reader first.")

    split = rsplit = splitlines = partition = rpartition = __getitem__


title = partial(Line, "title")
heading = partial(Line, "heading")
story = partial(Line, "story")
roll_line = partial(Line, "roll")
note = partial(Line, "note")
aside = partial(Line, "aside")


def as_line(text: str) -> Line:
    """Return marked text as a line. Unless it has a kind already, it is part of the story."""
    return text if isinstance(text, Line) else story(text)


def narration(say: str | None) -> list[Line]:
    """Return what a player wrote as one line of prose, or as none if it is blank."""
    text = unfenced(say or "").strip()
    return [prose_line(text)] if text else []


def prose_line(text: str) -> Line:
    return Line("narration", prose(text))


def worded(key: K, blanks: Mapping[str, object], **sentences: Mapping[K, str]) -> Iterator[Line]:
    """Fill in the sentence for `key` from each table that has one. Each table is given under the kind of its lines."""
    for kind, table in sentences.items():
        if key in table:
            yield Line(cast(Kind, kind), table[key].format_map(blanks))


def dotted(*parts: Part) -> str:
    """Join the parts that are not empty. Beside a part that players don't see, they don't see the dot either."""
    text, all_secret = "", True
    for part in filter(None, map(str, parts)):
        is_secret = part.endswith(_NOTHING_INSTEAD) and is_blank(part, secrets=False)
        if text:
            text += _SECRET_DOT if all_secret or is_secret else _DOT
        all_secret = all_secret and is_secret
        text += part
    return text
