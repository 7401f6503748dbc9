"""One numeric expression, such as a weapon's damage, and the rewrites that games ask of it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from statistics import fmean
from typing import NoReturn

from rules.chance import Cup, Dice, RandomDice
from rules.dice import limits
from rules.dice.evaluate import Rolled, Roller
from rules.dice.notation.parser import Parser
from rules.dice.notation.tokens import Cursor, Token
from rules.dice.tree import (
    Batch,
    Brackets,
    Chain,
    Condition,
    Die,
    Explode,
    Group,
    Labelled,
    Mix,
    Modifier,
    Negative,
    Node,
    Number,
    Pool,
    Select,
    Source,
    batches,
    never_stops,
    pools,
    rewrite,
    terms,
)
from rules.errors import Refusal

_ONE_AMOUNT = "Give one amount here, such as 2d6+3, with no words, repeats or target."
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_MEAN_SAMPLES = 200
_MEAN_EFFORT = 2_000
"""The dice and characters that one formula's samples may come to, so that a huge pool gets fewer."""

Resize = Callable[[int], int]


@dataclass(frozen=True)
class Formula:
    """`str(formula)` is canonical, has no spaces, and parses back to an equal formula."""

    expression: Node

    def roll(self, dice: Dice) -> Rolled:
        return Roller(dice).roll(self.expression)

    def plus(self, number: int) -> "Formula":
        """Add to the closing bonus, or give it one."""
        if number == 0:
            return self
        parts = terms(self.expression)
        sign, last = parts[-1]
        if isinstance(last, Number):
            number += last.value if sign == "+" else -last.value
            parts.pop()
        if number or not parts:
            parts.append(("-" if number < 0 else "+", Number(abs(number))))
        return Formula(_sum(parts))

    def doubled(self) -> "Formula":
        """Twice the dice and twice the bonus. A term that is neither is rolled twice."""
        return self._doubled

    @cached_property
    def _doubled(self) -> "Formula":
        return Formula(_sum([(sign, each) for sign, term in terms(self.expression) for each in _twice(term)]))

    def resized(self, resize: Resize) -> "Formula":
        """Map each die's sides. A one-sided die becomes a constant; dF, d66 and listed faces stay as they are."""
        return Formula(_resized(self.expression, resize))

    @cached_property
    def mean(self) -> float:
        """Exact for a sum of plain dice and numbers, and otherwise from a small, fixed sample."""
        parts = terms(self.expression)
        means = [(sign, _mean(term, _MEAN_EFFORT // len(parts))) for sign, term in parts]
        return sum(mean if sign == "+" else -mean for sign, mean in means)

    @cached_property
    def notation(self) -> str:
        return str(self.expression)

    def __str__(self) -> str:
        return self.notation


@lru_cache(maxsize=1024)
def parse_formula(text: str) -> Formula:
    """Read one amount, or refuse it. A bare `+5` is five, not a d20."""
    limits.CHARACTERS.check(len(text))
    cursor = Cursor(_LABEL.sub(lambda label: f"[{'-'.join(label[1].split())}]", text), is_amount=True)

    def refuse_name(name: Token) -> NoReturn:
        raise cursor.refuse(_ONE_AMOUNT)

    parser = Parser(cursor, refuse_name)
    expression = parser.sum()
    cursor.expect("end", _ONE_AMOUNT)
    formula = Formula(parser.with_edge(expression))
    limits.DICE.check(parser.throws)
    limits.CHARACTERS.check(len(str(formula)))
    return formula


def _sum(parts: list[tuple[str, Node]]) -> Node:
    (sign, first), *rest = parts
    first = Negative(first) if sign == "-" else first
    return Chain(first, tuple(rest)) if rest else first


def _twice(term: Node) -> list[Node]:
    match term:
        case Number(value):
            return [Number(2 * value)]
        case Labelled() | Negative():
            return [replace(term, inner=each) for each in _twice(term.inner)]
        case Pool(Batch(Number(count), die), modifiers) if not any(isinstance(m, Select) for m in modifiers):
            return [replace(term, source=Batch(Number(2 * count), die))]
        case _:
            return [term, term]


def _resized(node: Node, resize: Resize) -> Node:
    return rewrite(node, lambda pool: _as_number(_resized_pool(pool, resize)))


def _resized_pool(pool: Pool, resize: Resize) -> Pool:
    source: Source
    if isinstance(pool.source, Mix):
        members = (rewrite(member, lambda each: _resized_pool(each, resize)) for member in pool.source.members)
        source = Mix(tuple(members))
    elif isinstance(pool.source, Group):
        source = Group(tuple(_resized(member, resize) for member in pool.source.members))
    else:
        count, die = pool.source.count, pool.source.die
        count = Brackets(_resized(count.inner, resize)) if isinstance(count, Brackets) else count
        source = Batch(count, Die(max(resize(die.sides), 1)) if die.reading == "plain" else die)
    modifiers = (_following_maximum(modifier, pool, source) for modifier in pool.modifiers)
    return replace(pool, source=source, modifiers=tuple(m for m in modifiers if not never_stops(m, source)))


def _following_maximum(modifier: Modifier, old: Pool, new: Source) -> Modifier:
    """Keep a modifier on the die's maximum: `d8!8` should still explode as a d6."""
    if isinstance(modifier, Explode) and isinstance(old.source, Batch) and new != old.source:
        highest = old.source.die.faces[-1]
        if modifier.on in (Condition("=", highest), Condition(">=", highest)):
            return replace(modifier, on=None)
    return modifier


def _as_number(pool: Pool) -> Node:
    """Return a pool of one-sided dice, as the number that it always comes to."""
    if any(batch.die.sides > 1 for each in pools(pool) for batch in batches(each.source)):
        return pool
    total = Roller(RandomDice()).roll(pool).total
    return Number(total) if total >= 0 else Brackets(Negative(Number(-total)))


@lru_cache(maxsize=1024)
def _mean(term: Node, effort: int) -> float:
    match term:
        case Number(value):
            return value
        case Labelled(inner):
            return _mean(inner, effort)
        case Pool(Batch(Number(count), die), (), None):
            return count * fmean(die.listed or (die.faces[0], die.faces[-1]))
        case _:
            cup, length = Cup(RandomDice(0)), len(str(term))
            totals = []
            for sample in range(_MEAN_SAMPLES):
                if sample and len(cup.throws) + sample * length > effort:
                    break
                with suppress(Refusal):
                    totals.append(Roller(cup.held_by(None)).roll(term).total)
            return fmean(totals or [0])
