"""Notes on signs that are plain arithmetic here and mean more to other rollers."""

import re

from rules.dice.notation.tokens import Cursor

_BEFORE_ONE_DIE = re.compile(r"[-+]\s*(?:d\s*[0-9%]|1d20(?![0-9]))")
_AFTER_A_COUNT = re.compile(r"[0-9]+\s+[-+]d[0-9%]")


def note_sign(cursor: Cursor) -> None:
    """Say how the next token is read, when it is a sign with nothing to its left to add to."""
    sign = cursor.next
    if _BEFORE_ONE_DIE.match(cursor.plain, sign.start, cursor.end):
        hint = "To roll twice and keep one, write d20 adv, d20 dis or 2d8kh1."
        cursor.note(f"Read {sign.kind} before the die as only a sign. {hint}")
    elif cursor.plain.endswith(sign.kind, 0, sign.start):
        cursor.note(f"Read {sign.kind * 2} as one +: it adds to the total once, and not to each die.")


def note_signed_repeat(cursor: Cursor) -> None:
    """Say that a roll which starts like `3 +d20` is a sum."""
    if _AFTER_A_COUNT.match(cursor.plain, cursor.next.start, cursor.end):
        cursor.note("Read the first number as part of a sum. To repeat with advantage, write 3x d20 adv.")
