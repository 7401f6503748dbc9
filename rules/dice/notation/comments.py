"""Telling a comment from notation that went wrong."""

import re
import unicodedata

from rules.dice.notation.tokens import Cursor, unreadable
from rules.errors import Refusal
from rules.text import Text, Words, typed

DICE = r"(?<![a-z0-9])[0-9]*d(?:[0-9]+|[%{]|f\b)"
_MODIFIER = r"\b(?:(?:k[hl]?|d[hl]|i?e|r[or]?|t|f|cs)[<>=]*[0-9]+|k[hl]|ie|xo)\b"
DIE_OR_ROUNDING = r"d\s*(?:[0-9%{]|f\b)|(?:floor|ceil|round)\("
_NEXT_ROLL = re.compile(rf";(?=\s*(?:[-+({{0-9]|{DIE_OR_ROUNDING}|(?:adv|dis)\s*[-+]\s*[0-9]|$))")
# A ! before a number or a comparison, as in `d6+2 ! 5`, is an explosion in the wrong place.
_MARK = re.compile(r"(?<=\s)!(?:\s+(?![<>=]|[0-9]+\b)[^\s;]|[^\W\d])")
_MISSPELT_MODIFIER = re.compile(
    r"[a-z]{1,3}[<>=]*[0-9]|(?:keep|drop|reroll|explode|plus|minus|times)\s*(?:[0-9]|high|low)"
)
_LONE_LETTER = re.compile(r"([a-z])\s*")  # likelier another roller's modifier than a word
_MORE_ARITHMETIC = re.compile(rf"[-+*×/]\s*{DICE}|(?:[+*×]|\s-)\s*[0-9]+\s*$")
_LATE_MODIFIER = re.compile(
    r"\b(?:adv|dis|disadv|with (?:dis)?advantage|k[hl][0-9]+)(?=\s*(?:(?:dc|vs)\s*[0-9]+\s*)?$)"
)
_NOTATION = re.compile(rf"{DICE}|{_MODIFIER}|\+\s*[0-9]+|\b(?:(?:dis)?adv(?:antage)?|dis|(?:dc|vs)\s*[0-9]+)\b")

_STRAY: dict[str, Words] = {
    "number": "Two numbers need a sign between them, such as +. Put # before a comment.",
    ")": "This bracket was never opened. Take it out.",
    "}": "This bracket was never opened. Take it out.",
    "(": Text("To multiply, write {} before the bracket. Put # before a comment.", typed("*")),
    "[": "This label is still open. Close it, as in 2d6[fire].",
    ".": Text("Numbers are whole. For one and a half times, write {}3/2.", typed("*")),
    ",": "Put ; between rolls, as in d20+5; d8+3.",
    "x": Text("To multiply, write {}. To repeat, lead with it, as in 3x d20.", typed("*")),
    "f": "Failures need a count of successes and one face, as in 6d10>=8f1.",
    "!": "To explode, put ! straight after the dice, as in 2d6!+3. Put # before a comment.",
}
_UNKNOWN = "I can't read this. Modifiers go straight after their dice, as in 4d6kh3+2; put # before a comment."


def at_comment_mark(cursor: Cursor) -> bool:
    """Return whether the next token is a `!` with a space before it and words after it."""
    return cursor.next.kind == "!" and bool(_MARK.match(cursor.plain, cursor.next.start, cursor.end))


def read_comment(cursor: Cursor) -> str:
    """Read what is left of one roll, up to the `;` that starts the next."""
    if cursor.next.kind in ("end", ";"):
        return ""
    mark = cursor.take() if at_comment_mark(cursor) else cursor.accept("#")
    start = cursor.next.start
    next_roll = _NEXT_ROLL.search(cursor.plain, start, cursor.end)
    end = next_roll.start() if next_roll else cursor.end
    if not mark:
        _check_words(cursor, start, end)
    if not mark or mark.kind == "!":
        note_unrolled(cursor, start, end)
    cursor.seek(end)
    return " ".join(cursor.text[start:end].split())


def note_unrolled(cursor: Cursor, start: int, end: int) -> None:
    """Say so when plain words hold something that looks like notation."""
    if found := _NOTATION.search(cursor.plain, start, end):
        _note_words_only(cursor, found[0])


def stray(cursor: Cursor) -> Refusal:
    """Return the refusal for a token that has no place after an expression."""
    return cursor.refuse(_STRAY.get(cursor.next.kind, _UNKNOWN))


def _check_words(cursor: Cursor, start: int, end: int) -> None:
    if start == cursor.place or not _opens_comment(cursor):
        raise stray(cursor)
    if found := _MISSPELT_MODIFIER.match(cursor.plain, start, end):
        raise unreadable(cursor.text, *found.span(), _UNKNOWN)
    if found := _MORE_ARITHMETIC.search(cursor.plain, start, end):
        problem = "Is this part of the roll? Label dice as in 2d6[fire]+3, or put # before a comment."
        raise unreadable(cursor.text, *found.span(), problem)
    if found := _LATE_MODIFIER.search(cursor.plain, start, end):
        problem = "Is this part of the roll? Put it before the words, as in d20 adv stealth, or put # before a comment."
        raise unreadable(cursor.text, *found.span(), problem)
    if found := _LONE_LETTER.fullmatch(cursor.plain, start, end):
        _note_words_only(cursor, found[1])


def _note_words_only(cursor: Cursor, words: str) -> None:
    cursor.note(Text("Read {} as words only: it is not part of the roll.", typed(words[:30])))


def _opens_comment(cursor: Cursor) -> bool:
    """Words, quotes, mentions and emoji do. Keywords, signs and digits of any script do not."""
    first = cursor.next.text[0]
    if first.isalpha():
        return cursor.next.kind == "word"
    return first in "\"'@:¡¿" or unicodedata.category(first) in ("So", "Pi")
