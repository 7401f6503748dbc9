"""Lists and counts as a sentence has them. Given only strings, these return a string."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import cast, overload

from rules.text.parts import Part, Secret, Text, Worded, Words, parts_of
from rules.text.reading import is_blank

_PLURALS = {r"(?<=ch|sh|ss|[io]x)es": "", r"(?<=\w\w)ies": "y", r"(?<=kni)ves": "fe", r"(?<=[^aiosu])s": ""}
_DOT = " · "
_SECRET_DOT = Secret((_DOT,), ())


@overload
def joined(words: Iterable[str], between: str = ...) -> str: ...
@overload
def joined(words: Iterable[str | Worded], between: str = ...) -> Words: ...
def joined(words: Iterable[str | Worded], between: str = ", ") -> Words:
    parts: list[Part] = []
    only_strings = True
    for each in words:
        if isinstance(each, str):
            parts += between, each
        else:
            parts += between, *each.as_text().parts
            only_strings = False
    return "".join(cast(list[str], parts[1:])) if only_strings else Text.of(parts[1:])


@overload
def listed(words: Iterable[str], last: str = ...) -> str: ...
@overload
def listed(words: Iterable[str | Worded], last: str = ...) -> Words: ...
def listed(words: Iterable[str | Worded], last: str = "and") -> Words:
    """Join as in a sentence: "a, b and c"."""
    *rest, final = list(words) or [""]
    return joined([joined(rest), final] if rest else [final], f" {last} ")


@overload
def some(words: Sequence[str], most: int = ...) -> str: ...
@overload
def some(words: Sequence[str | Worded], most: int = ...) -> Words: ...
def some(words: Sequence[str | Worded], most: int = 10) -> Words:
    """Do as `listed`, but name only the first few of a long list: "a, b and 7 more"."""
    return listed(words if len(words) <= most else [*words[:most], f"{len(words) - most:,} more"])


def dotted(*words: str | Worded) -> Text:
    """Join those that are not empty with a dot. Beside words that players don't see, they don't see the dot either."""
    together: list[Part] = []
    all_secret = True
    for each in filter(None, words):
        is_secret = not isinstance(each, str) and is_blank(each, secrets=False)
        if together:
            together.append(_SECRET_DOT if all_secret or is_secret else _DOT)
        all_secret = all_secret and is_secret
        together += parts_of(each)
    return Text.of(together)


def capitalised(words: str | Worded) -> Text:
    """Start with a capital, if the first word is the bot's own."""
    first, *rest = Text(words).parts or [""]
    return Text.of([first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest])


def terms(bonuses: Mapping[str, int]) -> str:
    """Return what a roll adds, to follow its dice: " + 2 STR − 1 armor"."""
    return "".join(f" {'+' if bonus > 0 else '−'} {abs(bonus)} {name}" for name, bonus in bonuses.items() if bonus)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def singular(noun: str) -> str:
    """Return the word for one of something that a user has named, as far as its ending tells."""
    for ending, instead in _PLURALS.items():
        if found := re.search(f"{ending}$", noun):
            return noun[: found.start()] + instead
    return noun
