"""Parsing the faces that a modifier applies to, such as `1` or `>=8`."""

from rules.dice import limits
from rules.dice.notation.tokens import Cursor, Token
from rules.dice.tree import COMPARISONS, Condition
from rules.text import Text, Words

_PHRASES = {"=": "exactly {}", "<": "under {}", "<=": "{} or less", ">": "over {}", ">=": "{} or more"}


def in_words(comparison: str, number: Words | int) -> Text:
    return Text(_PHRASES[comparison], number)


def read_number(cursor: Cursor, problem: str = "A number belongs here.") -> int:
    token = cursor.expect("number", problem)
    if int(token.text) > limits.MAGNITUDE.most:
        raise cursor.refuse(limits.MAGNITUDE, token.start)
    return int(token.text)


def read_condition(cursor: Cursor, bare: str = "=") -> Condition | None:
    """Read a condition if one is next. `bare` is the comparison that a number alone stands for."""
    if cursor.next.kind == "number":
        return Condition(bare, read_number(cursor))
    if not (token := cursor.accept(*COMPARISONS)):
        return None
    sign = -1 if cursor.accept("-") else 1
    number = sign * read_number(cursor, "Each die is compared with a plain number, as in 6d10>=8.")
    if token.kind in ("<", ">"):
        cursor.note(Text("Read {} strictly: {} itself does not match.", cursor.since(token.start), number))
    return Condition(token.kind, number)


def require_condition(cursor: Cursor, modifier: Token, bare: str = "=") -> Condition:
    if on := read_condition(cursor, bare):
        return on
    name = modifier.text
    raise cursor.refuse(f"{name} needs a face, as in {name}1 or {name}<3. Put # before a comment.", modifier.start)
