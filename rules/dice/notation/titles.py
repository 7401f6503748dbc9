"""Telling a title in brackets before a roll from an amount in brackets."""

import re
from collections.abc import Container

from rules.dice.notation.comments import DICE, DIE_OR_ROUNDING
from rules.dice.notation.tokens import Cursor
from rules.text import Text

_TITLE = re.compile(
    rf"""\( (?P<words>[^();]*) \)
    (?= \s+(?P<number>[0-9]) | [0-9]
      | \s+(?:[({{] | [-+]\S | {DIE_OR_ROUNDING} | (?:(?:dis)?adv(?:antage)?|dis)\b) )""",
    re.VERBOSE,
)
_ARITHMETIC = re.compile(r"[-+*×/,\s0-9]+")
_WORD = re.compile(r"[^\W\d]+")


def title_at(cursor: Cursor, place: int, names: Container[str]) -> re.Match[str] | None:
    """Find words in brackets before a roll, as in `(Attack) 1d20`. In `(level) d6` they may be the sheet's `names`."""
    found = _TITLE.match(cursor.plain, place, cursor.end)
    if not found or re.search(DICE, words := found["words"]):
        return None
    if words.strip() and _ARITHMETIC.fullmatch(words):
        return None
    if found["number"]:  # an amount is never followed by a space and a number
        return found
    is_amount = re.search("[+*×/]", words) or all(word in names for word in _WORD.findall(words))
    return None if is_amount else found


def read_title(cursor: Cursor, names: Container[str]) -> str:
    if cursor.next.kind != "(" or not (found := title_at(cursor, cursor.next.start, names)):
        return ""
    cursor.seek(found.end())
    if not found["number"] and len(found["words"].split()) == 1:
        cursor.note(Text("Read {} as a title, since it is no number on your sheet.", cursor.since(found.start())))
    return " ".join(cursor.text[found.start("words") : found.end("words")].split())
