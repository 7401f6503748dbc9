"""Parsing what follows the dice: keep, explode, reroll, clamp, sort and count, in each dialect's spelling."""

from collections.abc import Callable
from dataclasses import replace

from rules.dice.notation.comments import at_comment_mark
from rules.dice.notation.conditions import in_words, read_condition, read_number, require_condition
from rules.dice.notation.successes import (
    read_doubles,
    read_failures,
    read_successes,
    starts_doubles,
    starts_failures,
    starts_successes,
)
from rules.dice.notation.tokens import Cursor, Token, quoted
from rules.dice.tree import (
    COMPARISONS,
    Clamp,
    Condition,
    Explode,
    Group,
    Modifier,
    Order,
    Pool,
    Reroll,
    Select,
    Source,
    Successes,
    never_stops,
    value_range,
)
from rules.text import Text, Words, typed

SELECTS = ("k", "kh", "kl", "d", "dl", "dh", "pl", "ph")
_KEEPS = ("k", "kh", "kl")
_HIGHEST = ("k", "kh", "dh", "ph")
_EXPLOSIONS = {
    **dict.fromkeys(("!", "e", "x", "ie"), Explode(None, compound=False)),
    **dict.fromkeys(("!o", "xo"), Explode(None, compound=False, manner="once")),
    "!p": Explode(None, compound=False, manner="penetrating"),
    "!!": Explode(None, compound=True),
    "!!o": Explode(None, compound=True, manner="once"),
    "!!p": Explode(None, compound=True, manner="penetrating"),
}
_ORDERS: dict[str, Order] = {"s": "sa", "sa": "sa", "sd": "sd"}


def read_pool(cursor: Cursor, source: Source) -> Pool:
    """Read every modifier after these dice."""
    start = cursor.next.start
    modifiers: list[Modifier] = []
    success = failure = double = None
    order: Order = ""
    before_comparison = None
    while True:
        if _starts_modifier(cursor, source, modifiers):
            modifiers.append(_modifier(cursor, source, modifiers))
            if success:
                cursor.note("Successes are counted last, after every other modifier.")
        elif cursor.next.kind in _ORDERS and not order:
            order = _ORDERS[cursor.take().kind]
        elif not success and starts_successes(cursor, source, modifiers, failure):
            so_far = Pool(source, tuple(modifiers), order=order)
            before_comparison = (so_far, cursor.place, cursor.notes.copy()) if cursor.next.kind in COMPARISONS else None
            success = read_successes(cursor, so_far)
        elif not failure and starts_failures(cursor):
            failure = read_failures(cursor)
        elif not double and starts_doubles(cursor):
            double, before_comparison = read_doubles(cursor, success), None
        else:
            break
    if success and before_comparison and not failure and _all_dice_agree(success, Pool(source, tuple(modifiers))):
        pool, place, cursor.notes = before_comparison
        cursor.seek(place)  # it is a target for the total, as in 2d6>=7
        return pool
    if success and cursor.next.kind in COMPARISONS:
        raise cursor.refuse("These dice already count successes. For a target, write 6d10>=8 vs 3.")
    if failure and not success:
        raise cursor.refuse("Failures need a count of successes, as in 6d10>=8f1.", start)
    return Pool(source, tuple(modifiers), Successes(success, failure, double) if success else None, order)


def _all_dice_agree(condition: Condition, pool: Pool) -> bool:
    """Return whether no single die can meet the condition, or none can fail it."""
    return len(condition.outcomes(*value_range(pool))) == 1


def _starts_modifier(cursor: Cursor, source: Source, earlier: list[Modifier]) -> bool:
    if at_comment_mark(cursor):
        # It starts a comment only where it could not explode anything.
        return not (isinstance(source, Group) or _explodes(earlier))
    return cursor.next.kind in _READERS


def _explodes(modifiers: list[Modifier]) -> bool:
    return any(isinstance(modifier, Explode) for modifier in modifiers)


def _modifier(cursor: Cursor, source: Source, earlier: list[Modifier]) -> Modifier:
    spaced = cursor.next.start > cursor.place
    token = cursor.take()
    if spaced and len(token.text) == 1 and token.text.isalpha() and cursor.next.kind == "word":
        problem = f"Is {token.text} a modifier? Join it to the dice, or put # before a comment."
        raise cursor.refuse(problem, token.start)
    modifier: Modifier
    if token.kind in _EXPLOSIONS and _is_past_every_face(cursor, Pool(source, tuple(earlier))):
        modifier = _EXPLOSIONS[token.kind]
    else:
        modifier = _READERS[token.kind](cursor, token)
    if problem := _fault(modifier, token, source, earlier):
        raise cursor.refuse(problem, token.start)
    if spaced and token.kind == "!" and cursor.place == token.end:
        cursor.note("Read ! as: explode on the maximum. For a comment alone, write # in its place.")
    if isinstance(modifier, Select) and token.kind in ("k", "d"):
        cursor.note(Text("Read {} as: {}.", cursor.since(token.start), _selection(modifier, source, earlier)))
    if _keeps(modifier) and any(map(_keeps, earlier)):
        cursor.note("Each keep chooses among what the one before it left.")
    return modifier


def _is_past_every_face(cursor: Cursor, pool: Pool) -> bool:
    """Return whether a comparison is next that no face meets. In `d6!>=8` it is a target, and not what explodes."""
    number = cursor.after(cursor.next.end)
    if cursor.is_amount or cursor.next.kind not in COMPARISONS or number.kind != "number":
        return False
    return True not in Condition(cursor.next.kind, int(number.text)).outcomes(*value_range(pool))


def _keeps(modifier: Modifier) -> bool:
    return isinstance(modifier, Select) and modifier.keep


def _fault(modifier: Modifier, token: Token, source: Source, earlier: list[Modifier]) -> str:
    """Return why this modifier can't apply, if it can't."""
    if isinstance(source, Group) and not isinstance(modifier, Select):
        return "Totals can only be kept, dropped or counted. Put this on the dice, as in {d6!,3}kh."
    if never_stops(modifier, source):
        return "That would never stop, because every face matches. Leave one face out."
    if isinstance(modifier, Explode) and _explodes(earlier):
        return "These dice already explode. For several faces, write d6!>=5."
    if isinstance(modifier, Select) and token.kind == "d" and modifier.covers(source):
        return "That would drop every die. To add another die, put + before it."
    return ""


def _selection(select: Select, source: Source, earlier: list[Modifier]) -> Words:
    if select.covers(source) and not earlier:
        return Text("keep all of {}", quoted(source))
    return Text("{} {} of {}", "keep the highest" if select.keep else "drop the lowest", select.count, quoted(source))


def _select(cursor: Cursor, token: Token) -> Select:
    count = read_number(cursor) if cursor.next.kind == "number" else 1
    return Select(keep=token.kind in _KEEPS, highest=token.kind in _HIGHEST, count=count)


def _explode(cursor: Cursor, token: Token) -> Explode:
    if token.kind == "x" and cursor.next.kind == "number":
        n = read_number(cursor)
        problem = Text(
            "x{} has two meanings. Write {}{} for times {}, or !{} to explode on {}.", n, typed("*"), n, n, n, n
        )
        raise cursor.refuse(problem, token.start)
    # Only Dice Maiden has ie, so its number means what it means there.
    on = read_condition(cursor, bare=">=" if token.kind == "ie" else "=")
    explode = replace(_EXPLOSIONS[token.kind], on=on)
    if on or token.text.isalpha():
        faces = in_words(on.comparison, on.number) if on else "the maximum"
        times = "once" if explode.manner == "once" else "again and again"
        cursor.note(Text("Read {} as: explode on {}, {}.", cursor.since(token.start), faces, times))
    return explode


def _reroll(cursor: Cursor, token: Token) -> Reroll:
    on = require_condition(cursor, token)
    if token.kind == "r":
        faces = in_words(on.comparison, on.number)
        cursor.note(Text("Read {} as: reroll once on {}. To keep going, write rr.", cursor.since(token.start), faces))
    return Reroll(on, once=token.kind != "rr")


def _clamp(cursor: Cursor, token: Token) -> Clamp:
    problem = f"{token.text} needs a number, as in 2d6{token.text}3. Put # before a comment."
    return Clamp(at_least=token.kind in ("min", "mi"), bound=read_number(cursor, problem))


_READERS: dict[str, Callable[[Cursor, Token], Modifier]] = {
    **dict.fromkeys(SELECTS, _select),
    **dict.fromkeys(_EXPLOSIONS, _explode),
    **dict.fromkeys(("r", "ro", "rr"), _reroll),
    **dict.fromkeys(("min", "mi", "max", "ma"), _clamp),
}
