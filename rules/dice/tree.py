"""The syntax tree. `str` of any node is its canonical notation, which parses back to an equal node."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.dice.limits import MAGNITUDE

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FUDGE_FACES = (-1, 0, 1)
_D66_FACES = tuple(10 * tens + ones for tens in range(1, 7) for ones in range(1, 7))


@dataclass(frozen=True, slots=True)
class Die:
    """A kind of die. `sides` is what is really thrown: a d3 for Fudge, and a d6, twice, for d66."""

    sides: int
    reading: Literal["plain", "fudge", "digits", "listed"] = "plain"
    listed: tuple[int, ...] = ()  # faces of the user's own, lowest first

    @property
    def faces(self) -> Sequence[int]:
        """Every face, lowest first."""
        if self.reading == "plain":
            return range(1, self.sides + 1)
        return self.listed or (_FUDGE_FACES if self.reading == "fudge" else _D66_FACES)

    @property
    def throws(self) -> int:
        return 2 if self.reading == "digits" else 1

    def __str__(self) -> str:
        if self.reading == "plain":
            return "d066" if self.sides == 66 else f"d{self.sides}"
        if self.listed:
            return "d{" + ",".join(map(str, self.listed)) + "}"
        return "dF" if self.reading == "fudge" else "d66"


D20 = Die(20)
D66 = Die(6, "digits")
FUDGE = Die(3, "fudge")
NO_DIE = Die(0)  # what a group's totals stand on, in place of a die


@dataclass(frozen=True, slots=True)
class Condition:
    comparison: str
    number: int

    def holds(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

    def outcomes(self, low: int, high: int) -> set[bool]:
        """Return what it can say of a value from `low` to `high`."""
        return {self.holds(value) for value in (low, high, min(max(self.number, low), high))}

    def __str__(self) -> str:
        # A bare negative number would read as a subtraction.
        bare = self.comparison == "=" and self.number >= 0
        return f"{'' if bare else self.comparison}{self.number}"


@dataclass(frozen=True, slots=True)
class Select:
    keep: bool
    highest: bool
    count: int

    def kept(self, size: int) -> slice:
        """Return which of `size` dice stay, when they are sorted lowest first."""
        count = min(self.count, size)
        cut = size - count if self.highest else count
        return slice(cut, size) if self.keep == self.highest else slice(0, cut)

    def covers(self, source: Source) -> bool:
        """Return whether it keeps or drops every value that the source is known to start with."""
        known = size(source)
        return known is not None and self.count >= known

    def __str__(self) -> str:
        return f"{'k' if self.keep else 'd'}{'h' if self.highest else 'l'}{self.count}"


@dataclass(frozen=True, slots=True)
class Explode:
    on: Condition | None  # None is each die's own maximum
    compound: bool
    manner: Literal["plain", "once", "penetrating"] = "plain"

    @property
    def penalty(self) -> int:
        """What each new die counts for less than it shows."""
        return 1 if self.manner == "penetrating" else 0

    def triggers(self, die: Die, value: int) -> bool:
        return self.on.holds(value) if self.on else value == die.faces[-1]

    def __str__(self) -> str:
        letter = {"plain": "", "once": "o", "penetrating": "p"}[self.manner]
        return f"{'!!' if self.compound else '!'}{letter}{self.on or ''}"


@dataclass(frozen=True, slots=True)
class Reroll:
    on: Condition
    once: bool

    def triggers(self, die: Die, value: int) -> bool:
        return self.on.holds(value)

    def __str__(self) -> str:
        return f"{'ro' if self.once else 'rr'}{self.on}"


@dataclass(frozen=True, slots=True)
class Clamp:
    at_least: bool
    bound: int

    def apply(self, value: int) -> int:
        return max(value, self.bound) if self.at_least else min(value, self.bound)

    def __str__(self) -> str:
        return f"{'min' if self.at_least else 'max'}{self.bound}"


Modifier = Select | Explode | Reroll | Clamp


@dataclass(frozen=True, slots=True)
class Successes:
    success: Condition
    failure: Condition | None = None
    double: Condition | None = None  # the successes that count as two

    def score(self, value: int) -> int:
        worth = 2 if self.double and self.double.holds(value) else 1
        return worth * self.success.holds(value) - bool(self.failure and self.failure.holds(value))

    def __str__(self) -> str:
        double = f"ds{self.double.comparison}{self.double.number}" if self.double else ""
        return f"cs{self.success}{double}" + (f"f{self.failure}" if self.failure else "")


@dataclass(frozen=True, slots=True)
class Batch:
    """Dice of one kind, as in `4d6` or `(1d4)d6`."""

    count: Number | Brackets
    die: Die

    def __str__(self) -> str:
        return f"{'' if self.count == ONE else self.count}{self.die}"


@dataclass(frozen=True, slots=True)
class Mix:
    """The single dice of several pools, as in `{d8,2d6}`."""

    members: tuple[Node, ...]  # pools, each perhaps labelled

    def __str__(self) -> str:
        return "{" + ",".join(map(str, self.members)) + "}"


@dataclass(frozen=True, slots=True)
class Group:
    """The totals of several expressions, as in `{d20+5,10}`. They can be kept, dropped and counted, but not thrown."""

    members: tuple[Node, ...]  # not all dice, or it would be a mix

    def __str__(self) -> str:
        return "{" + ",".join(map(str, self.members)) + "}"


Source = Batch | Mix | Group
Order = Literal["", "sa", "sd"]  # as thrown, ascending or descending


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice or totals, and what is done to them. Its value is their sum, or their successes."""

    source: Source
    modifiers: tuple[Modifier, ...] = ()
    successes: Successes | None = None
    order: Order = ""  # only for showing them

    def __str__(self) -> str:
        return f"{self.source}{''.join(map(str, self.modifiers))}{self.successes or ''}{self.order}"


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    name: str = ""  # set when it came from a sheet

    def __str__(self) -> str:
        return self.name or str(self.value)


ONE = Number(1)


@dataclass(frozen=True, slots=True)
class Brackets:
    inner: Node

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True, slots=True)
class Rounded:
    """An expression in which `/` leaves fractions, rounded once at the end."""

    inner: Node
    rounding: str  # floor, ceil or round

    def __str__(self) -> str:
        return f"{self.rounding}({self.inner})"


@dataclass(frozen=True, slots=True)
class Negative:
    inner: Node

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True, slots=True)
class Labelled:
    inner: Node
    label: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.label}]"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, applied left to right. It is flat, so a long sum needs no deep stack."""

    first: Node
    rest: tuple[tuple[str, Node], ...]

    @property
    def is_sum(self) -> bool:
        return self.rest[0][0] in "+-"

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{sign}{operand}" for sign, operand in self.rest)


Node = Number | Pool | Chain | Brackets | Rounded | Negative | Labelled


def children(node: Node) -> Sequence[Node]:
    match node:
        case Number():
            return ()
        case Pool():
            return (node.source.count,) if isinstance(node.source, Batch) else node.source.members
        case Chain():
            return (node.first, *(operand for _, operand in node.rest))
        case _:
            return (node.inner,)


def pools(node: Node) -> Iterator[Pool]:
    """Yield every pool in a tree, in the order that their dice are thrown."""
    for child in children(node):
        yield from pools(child)
    if isinstance(node, Pool):
        yield node


def has_dice(node: Node) -> bool:
    return any(isinstance(pool.source, Batch) for pool in pools(node))


def names_in(node: Node) -> Iterator[str]:
    """Yield every name that was read from a sheet."""
    if isinstance(node, Number) and node.name:
        yield node.name
    for child in children(node):
        yield from names_in(child)


def divides(node: Node) -> bool:
    """Return whether a tree has a `/` that no rounding within it covers."""
    if isinstance(node, Chain) and any(sign == "/" for sign, _ in node.rest):
        return True
    return not isinstance(node, Rounded) and any(map(divides, children(node)))


def rewrite(node: Node, change: Callable[[Pool], Node]) -> Node:
    """Replace each pool that is not inside another."""
    match node:
        case Number():
            return node
        case Pool():
            return change(node)
        case Chain():
            first = rewrite(node.first, change)
            return Chain(first, tuple((sign, rewrite(operand, change)) for sign, operand in node.rest))
        case _:
            return replace(node, inner=rewrite(node.inner, change))


def terms(node: Node) -> list[tuple[str, Node]]:
    """Return a tree as the signed terms of a sum."""
    if isinstance(node, Chain) and node.is_sum:
        return [*terms(node.first), *node.rest]
    return [("-", node.inner)] if isinstance(node, Negative) else [("+", node)]


def is_dice(node: Node) -> bool:
    """Return whether a tree is single dice, and so can be a member of a mix."""
    pool = node.inner if isinstance(node, Labelled) else node
    return isinstance(pool, Pool) and not pool.successes and not isinstance(pool.source, Group)


def as_pool(member: Node) -> Pool:
    """Return a member of a mix, without its label."""
    pool = member.inner if isinstance(member, Labelled) else member
    assert isinstance(pool, Pool)
    return pool


def size(source: Source) -> int | None:
    """Return how many values a pool starts with, if its notation says so outright."""
    match source:
        case Batch(Number(count)):
            return count
        case Group(members):
            return len(members)
        case _:
            return None


def batches(source: Source) -> list[Batch]:
    """Return the batches whose dice end up in a pool."""
    if isinstance(source, Batch):
        return [source]
    if isinstance(source, Group):
        return []
    return [batch for member in source.members for batch in batches(as_pool(member).source)]


def value_range(pool: Pool) -> tuple[int, int]:
    """Return the least and the most that one value of a pool can be. A total is taken to be anything."""
    if isinstance(pool.source, Group):
        return -MAGNITUDE.most, MAGNITUDE.most
    if isinstance(pool.source, Batch):
        low, high = pool.source.die.faces[0], pool.source.die.faces[-1]
    else:
        lows, highs = zip(*(value_range(as_pool(member)) for member in pool.source.members), strict=True)
        low, high = min(lows), max(highs)
    for modifier in pool.modifiers:
        match modifier:
            case Clamp():
                low, high = modifier.apply(low), modifier.apply(high)
            case Explode(compound=True):
                high = 2 * high if modifier.manner == "once" else MAGNITUDE.most
            case Explode():
                low -= modifier.penalty
    return low, high


def never_stops(modifier: Modifier, source: Source) -> bool:
    match modifier:
        case Select() | Clamp() | Reroll(once=True) | Explode(manner="once"):
            return False
    # A condition is one unbroken range, so it covers a die if it covers both ends.
    return any(
        modifier.triggers(die, die.faces[0]) and modifier.triggers(die, die.faces[-1])
        for die in (batch.die for batch in batches(source))
    )
