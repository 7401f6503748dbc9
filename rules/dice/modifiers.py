"""Parsing what follows the dice: keep, explode, reroll, clamp and count, in each dialect's spelling."""

from collections.abc import Callable

from rules.dice import limits
from rules.dice.tokens import Cursor, Token
from rules.dice.tree import (
    COMPARISONS,
    ONE,
    Batch,
    Clamp,
    Condition,
    Explode,
    Mix,
    Modifier,
    Number,
    Pool,
    Reroll,
    Select,
    Successes,
    never_stops,
)
from rules.marks import typed

_KEEPS = ("k", "kh", "kl")
_HIGHEST = ("k", "kh", "dh", "ph")
_PHRASES = {"=": "exactly {}", "<": "under {}", "<=": "{} or less", ">": "over {}", ">=": "{} or more"}


def in_words(comparison: str, number: object) -> str:
    return _PHRASES[comparison].format(number)


def read_number(cursor: Cursor, problem: str = "A number belongs here.") -> int:
    token = cursor.expect("number", problem)
    if int(token.text) > limits.MAGNITUDE.most:
        raise cursor.refuse(limits.MAGNITUDE, token.start)
    return int(token.text)


def read_pool(cursor: Cursor, source: Batch | Mix) -> Pool:
    """Read every modifier after these dice."""
    modifiers: list[Modifier] = []
    successes = None
    while True:
        if cursor.next.kind in _READERS:
            modifiers.append(_modifier(cursor, source, modifiers))
            if successes:
                cursor.note("Successes are counted last, after every other modifier.")
        elif successes is None and _counts_successes(cursor, source):
            successes = _successes(cursor)
        elif cursor.next.kind == "f" and successes and not successes.failure:
            successes = Successes(successes.success, _required_condition(cursor, cursor.take()))
        elif cursor.next.kind in COMPARISONS and successes:
            raise cursor.refuse("These dice already count successes. For a target, write 6d10>=8 vs 3.")
        else:
            return Pool(source, tuple(modifiers), successes)


def _modifier(cursor: Cursor, source: Batch | Mix, earlier: list[Modifier]) -> Modifier:
    spaced = cursor.next.start > cursor.place
    token = cursor.take()
    if spaced and len(token.text) == 1 and token.text.isalpha() and cursor.next.kind == "word":
        problem = f"Is {token.text} a modifier? Join it to the dice, or put # before a comment."
        raise cursor.refuse(problem, token.start)
    modifier = _READERS[token.kind](cursor, token)
    if spaced and token.kind == "!" and cursor.place == token.end and cursor.next.kind == "word":
        cursor.note("Read ! as: explode on the maximum. For a comment alone, write # in its place.")
    if never_stops(modifier, source):
        problem = "That would never stop, because every face matches. Leave one face out."
        raise cursor.refuse(problem, token.start)
    if isinstance(modifier, Explode) and any(isinstance(other, Explode) for other in earlier):
        raise cursor.refuse("These dice already explode. For several faces, write d6!>=5.", token.start)
    if token.kind == "d" and _drops_all(modifier, source):
        problem = "That would drop every die. To add another die, put + before it."
        raise cursor.refuse(problem, token.start)
    return modifier


def _drops_all(modifier: Modifier, source: Batch | Mix) -> bool:
    count = source.count if isinstance(source, Batch) else None
    return isinstance(modifier, Select) and isinstance(count, Number) and modifier.count >= count.value


def _select(cursor: Cursor, token: Token) -> Select:
    count = read_number(cursor) if cursor.next.kind == "number" else 1
    if token.kind in ("k", "d"):
        reading = "keep the highest" if token.kind == "k" else "drop the lowest"
        cursor.note(f"Read {cursor.since(token.start)} as: {reading} {count}.")
    return Select(keep=token.kind in _KEEPS, highest=token.kind in _HIGHEST, count=count)


def _explode(cursor: Cursor, token: Token) -> Explode:
    if token.kind == "x" and cursor.next.kind == "number":
        n = read_number(cursor)
        problem = f"x{n} has two meanings. Write {typed('*')}{n} for times {n}, or !{n} to explode on {n}."
        raise cursor.refuse(problem, token.start)
    on = _condition(cursor)
    if on or token.kind in ("e", "x"):
        faces = in_words(on.comparison, on.number) if on else "the maximum"
        cursor.note(f"Read {cursor.since(token.start)} as: explode on {faces}, again and again.")
    return Explode(on, compound=token.kind == "!!")


def _reroll(cursor: Cursor, token: Token) -> Reroll:
    on = _required_condition(cursor, token)
    if token.kind == "r":
        faces = in_words(on.comparison, on.number)
        cursor.note(f"Read {cursor.since(token.start)} as: reroll once on {faces}. To keep going, write rr.")
    return Reroll(on, once=token.kind != "rr")


def _clamp(cursor: Cursor, token: Token) -> Clamp:
    problem = f"{token.text} needs a number, as in 2d6{token.text}3. Put # before a comment."
    return Clamp(at_least=token.kind in ("min", "mi"), bound=read_number(cursor, problem))


_READERS: dict[str, Callable[[Cursor, Token], Modifier]] = {
    **dict.fromkeys(("k", "kh", "kl", "d", "dl", "dh", "pl", "ph"), _select),
    **dict.fromkeys(("!", "!!", "e", "x"), _explode),
    **dict.fromkeys(("r", "ro", "rr"), _reroll),
    **dict.fromkeys(("min", "mi", "max", "ma"), _clamp),
}


def _counts_successes(cursor: Cursor, source: Batch | Mix) -> bool:
    if cursor.next.kind not in COMPARISONS:
        return cursor.next.kind in ("cs", "t")
    if isinstance(source, Mix) or source.count != ONE:
        return True
    # On one die a comparison is a target, unless failures follow: 1d10>=8f1.
    number = cursor.after(cursor.next.end)
    return cursor.after(number.end).kind == "f"


def _successes(cursor: Cursor) -> Successes:
    token = cursor.next
    cursor.accept("cs", "t")
    on = _required_condition(cursor, token, bare=">=" if token.kind == "t" else "=")
    reading = f"count the dice that show {in_words(on.comparison, on.number)}"
    hint = " To test the total, write vs." if token.kind in COMPARISONS else ""
    cursor.note(f"Read {cursor.since(token.start)} as successes: {reading}.{hint}")
    return Successes(on)


def _required_condition(cursor: Cursor, token: Token, bare: str = "=") -> Condition:
    if on := _condition(cursor, bare):
        return on
    problem = f"{token.text} needs a face, as in {token.text}1 or {token.text}<3. Put # before a comment."
    raise cursor.refuse(problem, token.start)


def _condition(cursor: Cursor, bare: str = "=") -> Condition | None:
    if cursor.next.kind == "number":
        return Condition(bare, read_number(cursor))
    if not (token := cursor.accept(*COMPARISONS)):
        return None
    sign = -1 if cursor.accept("-") else 1
    number = sign * read_number(cursor, "Each die is compared with a plain number, as in 6d10>=8.")
    if token.kind in ("<", ">"):
        cursor.note(f"Read {cursor.since(token.start)} strictly: {number} itself does not match.")
    return Condition(token.kind, number)
