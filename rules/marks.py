"""Marked text: Markdown in which user text and secrets are fenced off for the bot to escape and hide.

The fences are Unicode noncharacters, which exist for such internal use, so wording stays plain f-strings.
"""

import re
from collections.abc import Callable, Iterable

_FENCE = re.compile("[\ufdd0-\ufdd4]")
_TYPED = re.compile("\ufdd0([^\ufdd1]*)\ufdd1")
_INNERMOST_SECRET = re.compile("\ufdd2([^\ufdd2-\ufdd4]*)\ufdd3([^\ufdd2-\ufdd4]*)\ufdd4")


def typed(text: object) -> str:
    """Mark text that a user wrote, or that must not be read as Markdown."""
    return f"\ufdd0{_FENCE.sub('', str(text))}\ufdd1"


def bold(text: object) -> str:
    return f"**{typed(text)}**"


def secret(text: str, instead: str = "") -> str:
    """Mark text for the GM's eyes. Everyone else reads `instead`."""
    return f"\ufdd2{text}\ufdd3{instead}\ufdd4"


def unmark(text: str, *, secrets: bool = True, escape: Callable[[str], str] = str) -> str:
    """Resolve every mark for one reader."""
    found = 1
    while found:
        text, found = _INNERMOST_SECRET.subn(r"\1" if secrets else r"\2", text)
    return _TYPED.sub(lambda match: escape(match[1]), text)


def unstyled(text: str) -> str:
    """Without its own Markdown; what a user typed stays whole."""
    return re.sub("(\ufdd0[^\ufdd1]*\ufdd1)|\\*\\*|__|~~|`|^(?:-#|#+|>) ", lambda match: match[1] or "", text)


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join as in a sentence: "a, b and c"."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
