"""Text to tokens, and the cursor through which the parser reads them."""

import re
from dataclasses import dataclass

from rules.errors import Refusal
from rules.text import Text, Worded, Words, typed

# One character for one, so that a place in the plain text is the same place in what was typed.
_TWINS = (
    {code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)}  # the full-width forms
    | {code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}
    | {ord(twin): plain for twin, plain in zip("−–\u2014÷\u2795\u2796", "---/+-", strict=True)}
)
_SPELLINGS = {"≥": ">=", "≤": "<=", "==": "=", "advantage": "adv", "disadvantage": "dis", "disadv": "dis"}

_LETTER = r"[^\W\d]"
_KEYWORD = "|".join(
    r"\s*".join(keyword)
    for keyword in "min max kh kl dh dl ph pl ro rr mi ma cs df dc vs k d e x r t f".split()  # noqa: SIM905
)
# A keyword is a whole run of letters, so `dex` and `fire` are words. A few may run on into another: 4dFkh2, 3xd20.
_BREAK = rf"(?=(?:{_KEYWORD})?(?!{_LETTER}))"
# These never start a roll, so they can name a macro. Sorting must touch its dice: in `3d6 SA` it is a comment.
_AFTER_DICE = r"(?<=.)(?:ie|xo) | (?<=[0-9%!)}fop])s[ad]?"
_TOKEN = re.compile(
    rf"""(?P<number>[0-9]+)
      | (?P<label>\[[^\[\]]*\])
      | (?P<sign>[<>=]\s*= | !(?:\s*!)?(?:[op]{_BREAK})? | // | [-+*/(),{{}}])
      | (?:with\s+)? (?P<edge>(?:dis)?adv(?:antage)? | dis) (?!{_LETTER})
      | (?P<keyword>(?:{_KEYWORD})(?!{_LETTER}) | (?:{_AFTER_DICE} | df | x){_BREAK}
                  | df(?=(?:{_AFTER_DICE}){_BREAK}))
      | (?P<word>{_LETTER}+)
      | (?P<other>\S)""",
    re.VERBOSE,
)
_CONTEXT = 30


def in_plain_characters(text: str) -> str:
    """Lower the case, and give a phone's characters their ASCII twins."""
    return text.lower() if text.isascii() else text.translate(_TWINS)


@dataclass(slots=True)
class Token:
    kind: str  # "number", "label", "word" or "end"; a sign or a keyword is its own kind
    text: str
    start: int
    end: int


def unreadable(text: str, start: int, end: int, problem: Words) -> Refusal:
    """Return a refusal that points to a place in the text."""
    before = ("…" if start > _CONTEXT else "") + text[max(start - _CONTEXT, 0) : start]
    place = f"{before}▶{clipped(text[start:end], _CONTEXT)}◀{clipped(text[end:], _CONTEXT)}"
    return Refusal("{}\n> {}", problem, typed(" ".join(place.split())))


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"


def quoted(notation: object) -> Words:
    """Return notation cut to fit in a note."""
    return typed(clipped(str(notation), 2 * _CONTEXT))


class Cursor:
    """A place in the text. Tokens are cut one at a time, because a comment is not made of them."""

    __slots__ = ("end", "is_amount", "next", "notes", "place", "plain", "text")

    def __init__(self, text: str, start: int = 0, end: int | None = None, *, is_amount: bool = False) -> None:
        self.text = text
        self.is_amount = is_amount  # such as a weapon's damage, which has no target
        self.plain = in_plain_characters(text)
        self.end = len(text) if end is None else end
        self.notes: list[Words] = []  # how anything open to two readings was read
        self.seek(start)

    def seek(self, place: int) -> None:
        self.place = place
        self.next = self.after(place)

    def after(self, place: int) -> Token:
        if place == self.end or not (match := _TOKEN.search(self.plain, place, self.end)):
            return Token("end", "", self.end, self.end)
        group, (start, end) = match.lastgroup or "", match.span()
        text = match[group]
        if group in ("number", "label", "word"):
            return Token(group, text, start, end)
        if len(text) > 1:
            text = "".join(text.split())
        return Token(_SPELLINGS.get(text, text), text, start, end)

    def take(self) -> Token:
        token = self.next
        self.place, self.next = token.end, self.after(token.end)
        return token

    def accept(self, *kinds: str) -> Token | None:
        return self.take() if self.next.kind in kinds else None

    def expect(self, kind: str, problem: Words) -> Token:
        if self.next.kind != kind:
            raise self.refuse(problem)
        return self.take()

    def since(self, start: int) -> Words:
        """Return what was typed from `start` to here, as text."""
        return typed(clipped(" ".join(self.text[start : self.place].split()), _CONTEXT))

    def note(self, reading: Words) -> None:
        if reading not in self.notes:
            self.notes.append(reading)

    def refuse(self, problem: Words | Worded, start: int | None = None) -> Refusal:
        """Return a refusal that marks the next token, or everything from `start` to here."""
        span = (self.next.start, self.next.end) if start is None else (start, self.place)
        return unreadable(self.text, *span, Text(problem))
