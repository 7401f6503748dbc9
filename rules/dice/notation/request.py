"""A whole command: its rolls with their repeats, targets and comments, or the prose around them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.dice import limits
from rules.dice.notation.comments import read_comment
from rules.dice.notation.parser import Parser
from rules.dice.notation.signs import note_signed_repeat
from rules.dice.notation.titles import read_title, title_at
from rules.dice.notation.tokens import Cursor, Token, clipped, in_plain_characters, unreadable
from rules.dice.tree import COMPARISONS, D20, ONE, Batch, Chain, Labelled, Node, Number, Pool, terms
from rules.text import Text, Words, listed, typed
from rules.text.markdown import CODE

_INLINE = re.compile(
    rf"\\.|```(?s:.+?)```|{CODE}"  # what is escaped or in code is only shown
    r"|(?P<opening>\[\[)(?:(?P<roll>(?:[^\[\]]|\[[^\[\]]*\])*)\]\])?"
)
_REPEAT = re.compile(r"([0-9]+)(?:\s*([x×#])|\s+(?=[0-9{(]|(?:floor|ceil|round)\(|(?:adv|dis)\b))")
_TARGETS = {"vs", "dc", *COMPARISONS}
_NAMES_OFFERED = 12
_ONE_D20 = Pool(Batch(ONE, D20))

Sheet = tuple[tuple[str, int], ...] | None  # None stands for any sheet at all


class Target(NamedTuple):
    comparison: str
    expression: Node


class Clause(NamedTuple):
    expression: Node
    target: Target | None
    repeats: int
    comment: str
    throws: int  # the dice that each repeat throws, whatever they show
    title: str = ""  # the words in brackets before it
    d20_at: int | None = None  # where in the text a bare modifier such as +5 leaves out its d20

    @property
    def caption(self) -> str:
        return f"{self.title}, {self.comment}" if self.title and self.comment else self.title or self.comment

    @property
    def expressions(self) -> tuple[Node, ...]:
        return (self.expression, self.target.expression) if self.target else (self.expression,)


class Request(NamedTuple):
    rolls: tuple[Clause, ...]
    notes: tuple[Words, ...]  # how anything open to two readings was read
    prose: tuple[str, ...] = ()  # the words before, between and after inline rolls


def parse(text: str, names: Mapping[str, int] | None = None) -> Request:
    """Read a command, or refuse it. `names` are the sheet's numbers, in lower case."""
    return _parse(text, tuple(names.items()) if names else ())


def check(text: str) -> Request:
    """Refuse text that no sheet could roll, such as a macro with a slip in it. Every name stands for 1."""
    return _parse(text, None)


def split_target(text: str) -> tuple[str, str]:
    """Return the comparison that a target alone starts with, as `dc 15` and `<=10` do, and the rest of it."""
    cursor = Cursor(text)
    comparison = _read_comparison(cursor)
    return comparison, text[cursor.place :].strip()


def inline_rolls(text: str) -> list[re.Match[str]]:
    """Find each `[[roll]]` in prose. One that is still open has no `roll` group."""
    return [found for found in _INLINE.finditer(in_plain_characters(text)) if found["opening"]]


@lru_cache(maxsize=1024)
def _parse(text: str, sheet: Sheet) -> Request:
    return read_request(text, sheet)


def read_request(text: str, sheet: Sheet = ()) -> Request:
    """Do as `parse`, without its cache."""
    (limits.PROSE if "[[" in in_plain_characters(text) else limits.CHARACTERS).check(len(text))
    cursor, inlines = Cursor(text), inline_rolls(text)
    request = _read_prose(cursor, inlines, sheet) if inlines else _read_list(cursor, sheet)
    repeats = throws = 0
    for roll in request.rolls:
        repeats += roll.repeats if roll.repeats > 1 else 0
        throws += roll.repeats * roll.throws
    limits.REPEATS.check(repeats)
    limits.DICE.check(throws)
    return request


def _read_list(cursor: Cursor, sheet: Sheet) -> Request:
    limits.CHARACTERS.check(len(cursor.text))
    rolls = [_read_roll(cursor, sheet)]
    while cursor.accept(";") and cursor.next.kind != "end":
        rolls.append(_read_roll(cursor, sheet))
    return Request(tuple(rolls), tuple(cursor.notes))


def _read_prose(cursor: Cursor, inlines: list[re.Match[str]], sheet: Sheet) -> Request:
    rolls, prose, place = [], [], 0
    for inline in inlines:
        if inline["roll"] is None:
            raise unreadable(cursor.text, *inline.span(), "This roll is still open. Close it with ]].")
        limits.CHARACTERS.check(len(inline["roll"]))
        prose.append(cursor.text[place : inline.start()])
        cursor.end = inline.end("roll")
        cursor.seek(inline.start("roll"))
        rolls.append(_read_roll(cursor, sheet))
        cursor.expect("end", "Give each roll its own brackets, as in [[d20+5]] [[d8+3]].")
        if _touches_a_die(cursor.text, inline):
            cursor.note("Only what is inside [[ ]] is rolled. For a rolled number of dice, write (2d6)d8.")
        place = inline.end()
    return Request(tuple(rolls), tuple(cursor.notes), (*prose, cursor.text[place:]))


def _touches_a_die(text: str, inline: re.Match[str]) -> bool:
    """Return whether a roll in prose stands for part of another, as in Roll20's `[[2d6]]d8` or `2d[[d4]]`."""
    before, after = text[: inline.start()], text[inline.end() :]
    return bool(re.search(r"(?i)(\b|\d)d$", before) or re.match(r"(?i)d[\d%]", after))


def _read_roll(cursor: Cursor, sheet: Sheet) -> Clause:
    names = dict(sheet or ())
    title = read_title(cursor, names)
    repeats = _read_repeats(cursor, names)
    title = title or read_title(cursor, names)
    parser = Parser(cursor, lambda name: _look_up(cursor, sheet, name))
    start = cursor.next.start
    expression, d20_at = _read_expression(cursor, parser)
    target = _read_target(cursor, parser)
    if isinstance(expression, Number) and not target and cursor.next.kind == "word":
        _check_number_and_word(cursor, expression, start)
    return Clause(parser.with_edge(expression), target, repeats, read_comment(cursor), parser.throws, title, d20_at)


def _read_expression(cursor: Cursor, parser: Parser) -> tuple[Node, int | None]:
    """Read what is rolled, with the d20 that `+5` and `adv+5` leave out. Return it, and its `d20_at`."""
    first = cursor.next
    note_signed_repeat(cursor)
    parser.edge = cursor.accept("adv", "dis")
    if parser.edge and cursor.next.kind not in ("number", "d", "("):
        parser.throws += 1
        return parser.sum(implied=_ONE_D20), None
    expression = parser.sum()
    if first.kind in ("+", "-") and all(_is_number(term) for _, term in terms(expression)):
        parser.throws += 1
        cursor.note(Text("Read {} as a d20 with that modifier.", cursor.since(first.start)))
        return Chain(_ONE_D20, tuple(terms(expression))), first.start
    if isinstance(expression, Number) and expression.name:
        raise cursor.refuse("A name alone rolls nothing. Add it to dice, as in d20+str.", first.start)
    return expression, None


def _check_number_and_word(cursor: Cursor, number: Number, start: int) -> None:
    """Refuse `3 axe`, which was meant to throw dice. Among other rolls, as in `d20; 7 damage`, it may not have been."""
    if ";" not in cursor.plain and "[[" not in cursor.plain:
        problem = "That throws no dice. Write dice like 3d6, a macro's name, or a label as in 3[fire]."
        raise unreadable(cursor.text, start, cursor.next.end, problem)
    cursor.note(f"Read {number} as a plain number, and the words after it as a comment.")


def _is_number(term: Node) -> bool:
    return isinstance(term.inner if isinstance(term, Labelled) else term, Number)


def _read_repeats(cursor: Cursor, names: Mapping[str, int]) -> int:
    start = cursor.next.start
    if not (found := _REPEAT.match(cursor.plain, start, cursor.end)):
        return 1
    bracket = cursor.plain.startswith("(", found.end())
    if bracket and not found[2] and not title_at(cursor, found.end(), names):
        return 1  # 2 (d6+1) may be meant as a product
    cursor.seek(found.end())
    repeats = int(found[1])
    if repeats > limits.REPEATS.most:
        raise cursor.refuse(limits.REPEATS, start)
    if repeats == 0:
        raise cursor.refuse("That rolls nothing. Repeat at least once, as in 3x d20.", start)
    if found[2] in (None, "×") or cursor.next.kind == "(":
        cursor.note(Text("Read {} as a repeat. To multiply, write {}.", cursor.since(start), typed("*")))
    return repeats


def _read_target(cursor: Cursor, parser: Parser) -> Target | None:
    if cursor.next.kind not in _TARGETS:
        return None
    token = cursor.next
    target = Target(_read_comparison(cursor), parser.sum())
    if token.kind in COMPARISONS:
        cursor.note(Text("Read {} as a target for the total.", cursor.since(token.start)))
    return target


def _read_comparison(cursor: Cursor) -> str:
    if not (token := cursor.accept(*_TARGETS)):
        return ""
    if token.kind == "vs":
        cursor.accept(".")
        if cursor.next.text in ("dc", "ac"):
            cursor.take()
    return token.kind if token.kind in COMPARISONS else ">="


def _look_up(cursor: Cursor, sheet: Sheet, name: Token) -> int:
    if sheet is None:
        return 1
    names = dict(sheet)
    if (value := names.get(name.text.lower())) is not None:
        return value
    offered = listed([typed(clipped(known, 30)) for known in names][:_NAMES_OFFERED], "or")
    advice = Text("Your sheet has {}.", offered) if names else "Write dice like 2d6+3; a name needs a character."
    others = "A macro must come first in its roll. Put # before a comment."
    raise cursor.refuse(Text("That is neither dice nor a number on your sheet. {} {}", advice, others))
