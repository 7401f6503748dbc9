"""The one exit for text: here marked lines are hidden, escaped and split to fit Discord."""

import re
from collections.abc import Callable, Iterable

from rules.marks import unmark, unstyled

MESSAGE = 2_000

_MARKDOWN = re.compile(r"[\\*_~|`]|\](?=\()|<(?=[@#:/]|[at]:|id:|https?:)|^(?=[#>]|-[# ])\S")
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")


def escape(text: str) -> str:
    """Make typed text show as it is, on one line, and ping nobody."""
    return _MENTION.sub("@\u200b", _MARKDOWN.sub(r"\\\g<0>", re.sub(r"\s*[\r\n]\s*", " ", text)))


def render(lines: str | Iterable[str], *, secrets: bool, escape: Callable[[str], str] = escape) -> str:
    """Marked lines as Discord's Markdown. A line that was all secret is left out."""
    each = (line for marked in _lines(lines) for line in marked.split("\n"))
    shown = ((line, unmark(line, secrets=secrets, escape=escape)) for line in each)
    return "\n".join(text for line, text in shown if text or not line)


def plain(line: str, *, secrets: bool, most: int = 100) -> str:
    """A marked line for a place without Markdown, such as a menu."""
    bare = re.sub(r"<@\d+>", "a player", unstyled(line))
    return clip(" ".join(unmark(bare, secrets=secrets).split()), most)


def clip(text: str, most: int) -> str:
    """Fit text that is not marked into a label."""
    text = unmark(text, secrets=False)  # a fence has no business here, so it hides
    return text if len(text) <= most else text[: most - 1] + "…"


def split(text: str, most: int = MESSAGE) -> list[str]:
    """As few messages as fit, broken between lines wherever a line allows."""
    messages = [""]
    for line in text.split("\n"):
        for piece in _pieces(line, most):
            if length(messages[-1]) + 1 + length(piece) > most:
                messages.append("")
            messages[-1] += f"\n{piece}" if messages[-1] else piece
    return [message for message in messages if message.strip()]


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways to count an emoji."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def mention(user: int) -> str:
    return f"<@{user}>"


def timestamp(moment: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone."""
    return f"<t:{int(moment)}:{style}>"


def _lines(lines: str | Iterable[str]) -> Iterable[str]:
    return [lines] if isinstance(lines, str) else lines


def _pieces(line: str, most: int) -> Iterable[str]:
    while length(line) > most:
        fits = most if length(line[:most]) <= most else most // 2
        cut = line.rfind(" ", fits // 2, fits) + 1 or fits
        cut -= (cut - len(line[:cut].rstrip("\\"))) % 2  # never between a backslash and what it escapes
        yield line[:cut]
        line = line[cut:]
    yield line
