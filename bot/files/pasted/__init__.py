"""Reading what GMs paste: random tables, lists of combatants and stat blocks.

Each reader finds the structure, drops the styles, and lists the readings that account for every number. It takes the
only one, raises `Unclear` with several, or refuses and names the cause.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

DASH = "[-\u2010-\u2015\u2212\ufe58\ufe63\uff0d]"
BULLET = re.compile(rf"(?:(?:{DASH}|[*+])\s+|[•◦▪▫‣·●○■]\s*)(?:\[[ x]\] )?")
UNDER_A_HEADER = re.compile(r"\|(?: *:?-+:? *\|)+")

_INLINE = MarkdownIt("commonmark", {"html": False})
_TAG = re.compile(r"</?(?:br|b|i|u|em|strong|span|sup|sub|p)\b[^<>]*>", re.IGNORECASE)
# Not Markdown, though it looks so: a roll or a table in brackets, and the stars of 2*d6*3.
_AS_IT_IS = re.compile(r"\[\[(?:[^\[\]]|\[[^\[\]]*\])*\]\]|(?<=\w)\*(?=\w)")
_WIDE_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)}
_STAND_IN = "\ufdd0"
_MARKUP = re.compile(r"[*_`\[<&\\]")


def styled_runs(text: str) -> Iterator[tuple[str, bool]]:
    """Yield a line's runs of words without styles and links, each with whether it was bold."""
    kept = iter(_AS_IT_IS.findall(text))
    marked = _TAG.sub(lambda tag: " " * ("br" in tag[0].lower()), _AS_IT_IS.sub(_STAND_IN, text))
    depth = 0
    for token in _INLINE.parseInline(marked)[0].children or []:
        if token.type.startswith("strong"):
            depth += token.nesting
        elif token.type in ("text", "code_inline", "image"):
            yield re.sub(_STAND_IN, lambda _: next(kept, ""), token.content), depth > 0


def plain(text: str) -> str:
    """Return text on one line, without styles and links."""
    line = " ".join(re.sub("[\u200b\ufeff\xad]", "", text).translate(_WIDE_DIGITS).split())
    return " ".join("".join(words for words, _ in styled_runs(line)).split()) if _MARKUP.search(line) else line


def without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text
