"""`Text` and its parts."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import Formatter
from typing import Literal, NamedTuple, NoReturn, Protocol

_NONCHARACTERS = re.compile("[\ufdd0-\ufdef]")


class Marked(NamedTuple):
    """Words that need a renderer's care.

    `typed` is shown as it is. `prose`, and a `phrase` within a line, keep their own Markdown. The rest are mentions.
    """

    kind: Literal["typed", "prose", "phrase", "user", "channel", "time"]
    text: str


class Secret(NamedTuple):
    """What the GM reads, and what everyone else reads instead."""

    for_gm: tuple["Part", ...]
    instead: tuple["Part", ...]


class Gauge(NamedTuple):
    """How much someone has left of something, such as 4/9 HP. A card may draw it as a bar."""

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

    @property
    def numbers(self) -> str:
        return f"{self.now}/{self.most} {self.unit}"

    def as_text(self) -> "Text":
        return Text.of([self])


Part = str | Marked | Secret | Gauge
"""A plain string is the bot's own words, in Markdown."""


class Worded(Protocol):
    """Anything that can stand in a sentence, such as a combatant."""

    def as_text(self) -> "Text": ...


class Text:
    """Words for a reader who is not known yet. `Text("{} takes {} damage.", who, 4)` fills slots as `str.format` does.

    It is no string, and only `resolve` makes one of it, for a named reader. So no secret is posted by a slip.
    """

    __slots__ = ("parts",)
    parts: tuple[Part, ...]

    def __init__(self, template: "str | Worded" = "", /, *values: object, **named: object) -> None:
        if not isinstance(template, str):
            self.parts = template.as_text().parts
        elif values or named:
            self.parts = _merged(_filled(template, values, named))
        else:
            self.parts = (template,) if template else ()

    @staticmethod
    def of(parts: Iterable[Part]) -> "Text":
        made = object.__new__(Text)
        made.parts = _merged(parts)
        return made

    def as_text(self) -> "Text":
        return self

    def has(self, *kinds: str) -> bool:
        """Return whether any part that all can read is marked as one of these kinds."""
        return any(isinstance(part, Marked) and part.kind in kinds for part in self.parts)

    def quotes(self, words: str) -> bool:
        """Return whether it has just these typed words, such as a name."""
        return Marked("typed", words) in self.parts

    def __add__(self, other: "str | Worded") -> "Text":
        return Text.of(self.parts + parts_of(other))

    def __radd__(self, other: str) -> "Text":
        return Text.of((other, *self.parts))

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __repr__(self) -> str:
        return f"Text.of({self.parts})"

    def __str__(self) -> NoReturn:
        raise TypeError("Text may hold a secret. Put it in another `Text`, or `resolve` it for a reader.")


Words = str | Text


def parts_of(text: str | Worded) -> tuple[Part, ...]:
    return (text,) if isinstance(text, str) else text.as_text().parts


@lru_cache(maxsize=4_096)  # the same names are on every card
def typed(words: str) -> Text:
    """Mark what a user wrote, or what must not be read as Markdown. It goes on one line."""
    if not words.isprintable():
        words = scrubbed(" ".join(filter(None, map(str.strip, words.split("\n")))) if "\n" in words else words)
    return Text.of([Marked("typed", words)])


@lru_cache(maxsize=4_096)
def bold(words: str) -> Text:
    return Text.of(["**", *typed(words).parts, "**"])


def phrase(words: str) -> Text:
    """Mark a few words of a user's, such as a Stunt, that keep their own Markdown inside one of the bot's lines."""
    return Text.of([Marked("phrase", " ".join(scrubbed(words).split()))])


def secret(for_gm: str | Worded, instead: str | Worded = "") -> Text:
    return Text.of([Secret(Text(for_gm).parts, Text(instead).parts)])


def mention(user: int) -> Text:
    return Text.of([Marked("user", f"<@{user}>")])


def channel(id_: int) -> Text:
    return Text.of([Marked("channel", f"<#{id_}>")])


def scrubbed(words: str) -> str:
    """Drop Unicode's noncharacters. No user means one, and the store and prose use them as marks."""
    return _NONCHARACTERS.sub("", words)


def _filled(template: str, values: tuple[object, ...], named: dict[str, object]) -> list[Part]:
    parts: list[Part] = []
    unnamed = iter(values)
    for words, name, style, _ in _slots(template):
        parts.append(words)
        if name is not None:
            value = named[name] if name else next(unnamed)
            parts += value.as_text().parts if hasattr(value, "as_text") else [format(value, style or "")]
    return parts


@lru_cache(maxsize=4_096)
def _slots(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def _merged(parts: Iterable[Part]) -> tuple[Part, ...]:
    merged: list[Part] = []
    words = ""
    for part in parts:
        if isinstance(part, str):
            words += part
        elif words:
            merged += words, part
            words = ""
        else:
            merged.append(part)
    return (*merged, words) if words else tuple(merged)
