"""The syntax tree. `str` of any node is its canonical notation, which parses back to an equal node."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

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
    reading: Literal["plain", "fudge", "digits"] = "plain"

    @property
    def faces(self) -> Sequence[int]:
        """Every face, lowest first."""
        if self.reading == "plain":
            return range(1, self.sides + 1)
        return _FUDGE_FACES if self.reading == "fudge" else _D66_FACES

    @property
    def throws(self) -> int:
        return 2 if self.reading == "digits" else 1

    def __str__(self) -> str:
        if self.reading == "plain":
            return "d066" if self.sides == 66 else f"d{self.sides}"
        return "dF" if self.reading == "fudge" else "d66"


D20 = Die(20)
D66 = Die(6, "digits")
FUDGE = Die(3, "fudge")


@dataclass(frozen=True, slots=True)
class Condition:
    comparison: str
    number: int

    def holds(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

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

    def __str__(self) -> str:
        return f"{'k' if self.keep else 'd'}{'h' if self.highest else 'l'}{self.count}"


@dataclass(frozen=True, slots=True)
class Explode:
    on: Condition | None  # None is each die's own maximum
    compound: bool

    def triggers(self, die: Die, value: int) -> bool:
        return self.on.holds(value) if self.on else value == die.faces[-1]

    def __str__(self) -> str:
        return f"{'!!' if self.compound else '!'}{self.on or ''}"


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

    def score(self, value: int) -> int:
        return self.success.holds(value) - bool(self.failure and self.failure.holds(value))

    def __str__(self) -> str:
        return f"cs{self.success}" + (f"f{self.failure}" if self.failure else "")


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
class Pool:
    """Dice and what is done to them. Its value is their sum, or their successes."""

    source: Batch | Mix
    modifiers: tuple[Modifier, ...] = ()
    successes: Successes | None = None

    def __str__(self) -> str:
        return f"{self.source}{''.join(map(str, self.modifiers))}{self.successes or ''}"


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


Node = Number | Pool | Chain | Brackets | Negative | Labelled


def children(node: Node) -> Sequence[Node]:
    match node:
        case Number():
            return ()
        case Pool():
            return node.source.members if isinstance(node.source, Mix) else (node.source.count,)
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


def as_pool(member: Node) -> Pool:
    """Return a member of a mix, without its label."""
    pool = member.inner if isinstance(member, Labelled) else member
    assert isinstance(pool, Pool)
    return pool


def batches(source: Batch | Mix) -> list[Batch]:
    """Return the batches whose dice end up in a pool."""
    if isinstance(source, Batch):
        return [source]
    return [batch for member in source.members for batch in batches(as_pool(member).source)]


def never_stops(modifier: Modifier, source: Batch | Mix) -> bool:
    if isinstance(modifier, Select | Clamp) or (isinstance(modifier, Reroll) and modifier.once):
        return False
    # A condition is one unbroken range, so it covers a die if it covers both ends.
    return any(
        modifier.triggers(die, die.faces[0]) and modifier.triggers(die, die.faces[-1])
        for die in (batch.die for batch in batches(source))
    )
