"""Telling a comment from notation that went wrong."""

import re
import unicodedata

from rules.dice.tokens import Cursor, unreadable
from rules.errors import Refusal
from rules.marks import typed

_DICE = r"(?<![a-z0-9])[0-9]*d(?:[0-9]+|%|f\b)"
_NEXT_ROLL = re.compile(r";(?=\s*(?:[-+({0-9]|d\s*(?:[0-9%]|f\b)|$))")
_MISSPELT_MODIFIER = re.compile(
    r"[a-z]{1,3}[<>=]*[0-9]|(?:keep|drop|reroll|explode|plus|minus|times)\s*(?:[0-9]|high|low)"
)
_MORE_ARITHMETIC = re.compile(rf"[-+*×/]\s*{_DICE}|(?:[+*×]|\s-)\s*[0-9]+\s*$")
_NOTATION = re.compile(rf"{_DICE}|\+\s*[0-9]+|\b(?:(?:dis)?advantage|adv|dis|(?:dc|vs)\s*[0-9]+)\b")

_STRAY = {
    "number": "Two numbers need a sign between them, such as +. Put # before a comment.",
    ")": "This bracket was never opened. Take it out.",
    "}": "This bracket was never opened. Take it out.",
    "(": f"To multiply, write {typed('*')} before the bracket. Put # before a comment.",
    "[": "This label is still open. Close it, as in 2d6[fire].",
    ".": f"Numbers are whole. For one and a half times, write {typed('*')}3/2.",
    ",": "Put ; between rolls, as in d20+5; d8+3.",
    "x": f"To multiply, write {typed('*')}. To repeat, lead with it, as in 3x d20.",
    "f": "Failures follow a count of successes, as in 6d10>=8f1.",
}
_UNKNOWN = "I can't read this. Modifiers go straight after their dice, as in 4d6kh3+2; put # before a comment."


def read_comment(cursor: Cursor) -> str:
    """Read what is left of one roll, up to the `;` that starts the next."""
    if cursor.next.kind in ("end", ";"):
        return ""
    marked = cursor.accept("#")
    start = cursor.next.start
    next_roll = _NEXT_ROLL.search(cursor.plain, start, cursor.end)
    end = next_roll.start() if next_roll else cursor.end
    if not marked:
        _check_words(cursor, start, end)
    cursor.seek(end)
    return " ".join(cursor.text[start:end].split())


def note_unrolled(cursor: Cursor, start: int, end: int) -> None:
    """Say so when plain words hold something that looks like notation."""
    if found := _NOTATION.search(cursor.plain, start, end):
        cursor.note(f"Read {typed(found[0][:30])} as words only: it is not part of the roll.")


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
    note_unrolled(cursor, start, end)


def _opens_comment(cursor: Cursor) -> bool:
    """Words, quotes, mentions and emoji do. Keywords, signs and digits of any script do not."""
    first = cursor.next.text[0]
    if first.isalpha():
        return cursor.next.kind == "word"
    return first in "\"'@:¡¿" or unicodedata.category(first) in ("So", "Pi")
