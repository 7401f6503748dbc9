"""Reading the Markdown that people write: which marks pair up, and what each of them covers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

TOTAL = "\ufdd8"
"""Stands on both sides of a roll's total in prose."""
LONGEST_PROSE = 4_000
BOLD, SPOILER = "**", "||"
BLANK = "\u200b"

# Every kind of span has a greatest length, so that any of them fits in a message.
CODE = r"``[^`\n]{1,700}``|`[^`\n]{1,700}`"
_ADDRESS = r"https?://(?:[^\s<>|`\\*\ufdd0-\ufdef\U00010000-\U0010ffff]|\*(?=\w)){1,1500}"
_TOKEN = re.compile(
    rf"""(?P<total>{TOTAL}-?[0-9]{{1,40}}{TOTAL})
      | (?P<block>```(?s:.+?)```)
      | (?P<code>{CODE})
      | (?P<link><{_ADDRESS}>|{_ADDRESS}(?<![_~]))
      | (?P<user><@!?[0-9]{{1,20}}>) | (?P<role><@&[0-9]{{1,20}}>) | (?P<channel><\#[0-9]{{1,20}}>)
      | (?P<emoji><a?:\w{{1,32}}:[0-9]{{1,20}}>) | (?P<time><t:[0-9]{{1,11}}(?::[a-zA-Z])?>)
      | (?P<break>\n) | (?P<bullet>^\*(?=[ ])) | (?P<space>[^\S\n]{{1,100}})
      | (?P<mark>\|\| | ~~ | \*\*? | __?)
      | (?P<escaped>\\[!-/:-@\[-`{{-~])
      | (?P<words>[\#@]?[a-zA-Z0-9](?:_?[a-zA-Z0-9]){{0,100}} | .)""",
    re.VERBOSE | re.MULTILINE,
)
_LANGUAGE = re.compile(r"\A\w*\n")


class Span(NamedTuple):
    kind: str
    """The name of its group in `_TOKEN`. A `mark` is one that pairs with no other."""
    text: str
    styles: tuple[str, ...] = ()
    """The marks that cover it, the outermost first."""


def spans(text: str) -> list[Span]:
    """Take prose apart. Marks that pair up become the styles of what is between them."""
    tokens = list(_TOKEN.finditer(text))
    paired = _paired(tokens)
    found: list[Span] = []
    styles: tuple[str, ...] = ()
    for place, token in enumerate(tokens):
        assert token.lastgroup
        if place in paired:
            mark = token[0]
            if mark == SPOILER and place - 1 in paired and tokens[place - 1][0] == SPOILER:
                found.append(Span("words", BLANK, styles))  # or two spoilers that touch would open as one
            styles = tuple(each for each in styles if each != mark) if mark in styles else (*styles, mark)
        elif token.lastgroup == "block":
            found += _code_block(token[0], styles)
        else:
            found.append(Span(token.lastgroup, token[0], styles))
    return found


def written(row: Sequence[Span]) -> str:
    """Return spans as Markdown in which every mark is closed, with no space just inside one."""
    parts: list[str] = []
    opened: list[str] = []
    gap = ""
    for span in row:
        while not set(opened) <= set(span.styles):
            parts.append(opened.pop())
        if span.text.isspace():
            gap += span.text
            continue
        new = [mark for mark in span.styles if mark not in opened]
        parts += [gap, *new, span.text]
        gap, opened = "", opened + new
    return "".join([*parts, *reversed(opened)])


def opening(text: str, most: int) -> str:
    """Return about the first `most` characters of prose. A spoiler that is cut short stays one."""
    kept: list[Span] = []
    for span in spans(text):
        if most <= 0:
            return f"{written(kept)}…"
        kept.append(span)
        most -= len(span.text)
    return text


def around_totals(text: str) -> str:
    """Return the paragraphs from the first that has a roll's total to the last that has."""
    found = spans(text)
    totals = [place for place, span in enumerate(found) if span.kind == "total"]
    if not totals:
        return text
    breaks = [place for place, span in enumerate(found) if span.kind == "break"]
    start = max((place + 1 for place in breaks if place < totals[0]), default=0)
    end = min((place for place in breaks if place > totals[-1]), default=len(found))
    return written(found[start:end])


def hides_a_total(text: str) -> bool:
    return any(TOTAL in span.text and SPOILER in span.styles for span in spans(text))


def _paired(tokens: Sequence[re.Match[str]]) -> set[int]:
    """Return the places of the marks that open or close a style."""
    paired: set[int] = set()
    opened: dict[str, int] = {}
    for place, token in enumerate(tokens):
        if token.lastgroup != "mark":
            continue
        mark, text = token[0], token.string
        before, after = text[token.start() - 1 : token.start()], text[token.end() : token.end() + 1]
        if mark in opened and opened[mark] < place - 1 and _can_touch(mark, inside=before, outside=after):
            paired |= {opened.pop(mark), place}
        elif _can_touch(mark, inside=after, outside=before):
            opened[mark] = place
    return paired


def _can_touch(mark: str, *, inside: str, outside: str) -> bool:
    """Return whether a mark counts between these characters. Those of `2 * 3` and `snake_case` don't."""
    if mark == "*":
        return bool(inside.strip())
    return mark != "_" or not outside.isalnum()


def _code_block(block: str, styles: tuple[str, ...]) -> Iterator[Span]:
    """Yield a block as code a line at a time, so that a message may end between any two lines."""
    code = _LANGUAGE.sub("", block[3:-3]).replace("`", "'").strip("\n")
    for piece in re.findall(r"\n|.{1,700}", code):
        if piece.isspace():
            yield Span("break" if piece == "\n" else "space", piece, styles)
        else:
            yield Span("code", f"`{piece}`", styles)
