"""Marked text: Markdown in which user text and secrets are fenced off for the bot to escape and hide.

The fences are Unicode noncharacters, which exist for such internal use, so wording stays plain f-strings.
"""

import re
from collections.abc import Callable, Iterable, Sequence

_FENCE = re.compile("[\ufdd0-\ufdef]")
_SECRET_FENCE = re.compile("[\ufdd2-\ufdd4]")
_TYPED = re.compile("\ufdd0([^\ufdd0\ufdd1]*)\ufdd1")
_INNERMOST_SECRET = re.compile("\ufdd2([^\ufdd2-\ufdd4]*)\ufdd3([^\ufdd2-\ufdd4]*)\ufdd4")


def typed(text: object) -> str:
    """Mark text that a user wrote, or that must not be read as Markdown. A secret in it stays one."""
    text = str(text)
    if _SECRET_FENCE.search(text):
        return secret(typed(unmark(text)), typed(unmark(text, secrets=False)))
    if "\n" in text:  # a break inside the fence would let a split tear it
        text = " ".join(filter(None, map(str.strip, text.split("\n"))))
    return f"\ufdd0{unfenced(text)}\ufdd1"


def bold(text: object) -> str:
    return f"**{typed(text)}**"


def secret(text: str, instead: str = "") -> str:
    """Mark text for the GM's eyes. Everyone else reads `instead`. Each line has its own fence."""
    first, *more = text.split("\n")
    return "\n".join([f"\ufdd2{first}\ufdd3{instead}\ufdd4", *(f"\ufdd2{line}\ufdd3\ufdd4" for line in more)])


def unmark(text: str, *, secrets: bool = True, escape: Callable[[str], str] = str) -> str:
    """Resolve every mark for one reader. Whatever a broken fence may have held is hidden, or escaped."""
    found = 1
    while found:
        text, found = _INNERMOST_SECRET.subn(r"\1" if secrets else r"\2", text)
    if stray := list(_SECRET_FENCE.finditer(text)):
        start = stray[0].start() if stray[0][0] == "\ufdd2" else 0
        end = stray[-1].end() if stray[-1][0] == "\ufdd4" else len(text)
        text = _SECRET_FENCE.sub("", text) if secrets else text[:start] + text[end:]
    resolved = _TYPED.sub(lambda match: escape(match[1]), text)
    return escape(unfenced(text)) if _FENCE.search(resolved) else resolved


def unfenced(text: str) -> str:
    """Drop the characters that fences are made of, from text that is not marked."""
    return _FENCE.sub("", text)


def unstyled(text: str) -> str:
    """Without its own Markdown; what a user typed stays whole."""
    return re.sub("(\ufdd0[^\ufdd1]*\ufdd1)|\\*\\*|__|~~|`|^(?:-#|#+|>) ", lambda match: match[1] or "", text)


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join as in a sentence: "a, b and c"."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def some(words: Sequence[str], most: int = 10) -> str:
    """As `listed`, but of a long list it names the first few: "a, b and 7 more"."""
    return listed(words if len(words) <= most else [*words[:most], f"{len(words) - most:,} more"])


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
