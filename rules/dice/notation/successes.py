"""Parsing a count of successes and failures, and telling it from a target for the total."""

from collections.abc import Sequence

from rules.dice.notation.conditions import in_words, require_condition
from rules.dice.notation.tokens import Cursor, Token, quoted
from rules.dice.tree import COMPARISONS, ONE, Batch, Condition, Group, Modifier, Pool, Select, Source
from rules.text import Text, Words

_FAILURES = ("f", "df")


def starts_successes(cursor: Cursor, source: Source, modifiers: Sequence[Modifier], failure: Condition | None) -> bool:
    if cursor.next.kind not in COMPARISONS:
        return cursor.next.kind in ("cs", "t")
    if failure or not _is_one_value(source, modifiers):
        return True
    # On one value a comparison is a target, unless failures or doubles are counted: 1d10>=8f1.
    number = cursor.after(cursor.next.end)
    after = cursor.after(number.end)
    return after.kind in _FAILURES or _is_doubles(cursor, after)


def starts_failures(cursor: Cursor) -> bool:
    return cursor.next.kind in _FAILURES and cursor.after(cursor.next.end).kind in ("number", *COMPARISONS)


def starts_doubles(cursor: Cursor) -> bool:
    return _is_doubles(cursor, cursor.next)


def _is_doubles(cursor: Cursor, token: Token) -> bool:
    """`ds` is no keyword, so that it can still start a comment or name a macro."""
    face = cursor.after(token.end) if token.text == "ds" else None
    return bool(face and face.start == token.end and face.kind in ("number", *COMPARISONS))


def read_doubles(cursor: Cursor, success: Condition | None) -> Condition:
    """Read which successes count as two. A bare number means that face or a better one."""
    token = cursor.take()
    if not success:
        raise cursor.refuse("ds comes after a count of successes, as in 8d10t7ds10.", token.start)
    on = require_condition(cursor, token, bare="<=" if "<" in success.comparison else ">=")
    faces = in_words(on.comparison, on.number)
    cursor.note(Text("Read {} as: a success that shows {} counts as two.", cursor.since(token.start), faces))
    return on


def read_successes(cursor: Cursor, pool: Pool) -> Condition:
    """Read which values of the pool so far are successes."""
    token = cursor.next
    cursor.accept("cs", "t")
    on = require_condition(cursor, token, bare=">=" if token.kind == "t" else "=")
    counted = "totals of" if isinstance(pool.source, Group) else "dice that show"
    reading = Text("count the {} {}", counted, in_words(on.comparison, on.number))
    hint = Text(" To test the total, write {}.", _as_target(pool, on)) if token.kind in COMPARISONS else ""
    cursor.note(Text("Read {} as successes: {}.{}", cursor.since(token.start), reading, hint))
    return on


def read_failures(cursor: Cursor) -> Condition:
    token = cursor.take()
    bare = cursor.next.kind == "number"
    on = require_condition(cursor, token)
    if bare and on.number > 1:
        hint = f"For {on.number} or less, write f<={on.number}."
        cursor.note(Text("Read {} as: a failure on exactly {}. {}", cursor.since(token.start), on.number, hint))
    return on


def _is_one_value(source: Source, modifiers: Sequence[Modifier]) -> bool:
    if isinstance(source, Group):
        return any(isinstance(each, Select) and each.keep and each.count == 1 for each in modifiers)
    return isinstance(source, Batch) and source.count == ONE


def _as_target(pool: Pool, on: Condition) -> Words:
    # vs means "or more", so it fits no other comparison.
    return f"vs {on.number}" if on.comparison == ">=" else Text("({}){}{}", quoted(pool), on.comparison, on.number)
