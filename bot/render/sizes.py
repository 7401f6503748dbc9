"""How much Discord's messages and forms hold."""

import re
from functools import lru_cache

from rules.text.markdown import LONGEST_PROSE

MESSAGE = 2_000
FORM_FIELD = LONGEST_PROSE
ELEMENTS = 100
"""Markdown elements in a message's content or in an embed. At about 200, clients silently stop drawing it."""

MARKDOWN = re.compile(
    r"\\."
    r"|(?P<mark>\*\*|__|~~|\|\||\*|_)"
    r"|(?P<start>^(?:> |-# |#+ |- )+)"
    r"|(?P<whole>``.+?``|`.+?`|\[[^\[\]]*\]\(\S+?\)|<(?:[@#/:]|[at]:)[^<>]*>|https?://[^\s*|~]+"
    r"|[\u2300-\u23ff\u25b6\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff])"
)
"""In one row: a style's mark, which comes in pairs, the row's own mark, or an element that can't be divided."""


def length(text: str) -> int:
    """Count UTF-16 units, the stricter of the ways to count an emoji."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def elements(text: str) -> int:
    return sum(map(_elements_in_row, text.split("\n")))


def fits(text: str, room: int, most_elements: int = ELEMENTS) -> bool:
    return length(text) <= room and elements(text) <= most_elements


@lru_cache(maxsize=4_096)  # most of a card's rows were on the card before
def _elements_in_row(row: str) -> int:
    kinds = [found.lastgroup for found in MARKDOWN.finditer(row)]
    return (kinds.count("mark") + 1) // 2 + kinds.count("start") + kinds.count("whole")
