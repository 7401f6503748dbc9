"""The exact distribution of a tree, by the cheapest of three methods for each pool."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import dropwhile
from typing import TypeGuard

from rules.dice import limits
from rules.dice.arithmetic import ROUNDINGS, calculate, calculate_unrounded
from rules.dice.evaluate import check_count
from rules.dice.odds.ledger import Chances, Ledger, Score, TooCostly, certain
from rules.dice.tree import (
    Batch,
    Brackets,
    Chain,
    Clamp,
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
    Reroll,
    Rounded,
    Select,
    as_pool,
    batches,
)

NEGLIGIBLE = 1e-6  # explosions are followed until going deeper is this unlikely
DEEPEST = 40

Hand = tuple[tuple[int, int], ...]  # the dice still in a pool: each one's kind, by number, and its value


class Solver:
    """Raises TooCostly as soon as its next step would overrun the ledger's budget."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.depth: int | None = None  # the shallowest cut that was made in any explosion
        self._kinds: list[Die] = []

    def total(self, node: Node) -> Chances:
        match node:
            case Number():
                return certain(node.value)
            case Pool():
                return self._pool(node)
            case Chain():
                return reduce(self._calculate, node.rest, self.total(node.first))
            case Negative():
                return self._calculate(certain(0), ("-", node.inner))
            case Rounded():
                return self.ledger.map(self._unrounded(node.inner), ROUNDINGS[node.rounding])
            case _:
                return self.total(node.inner)

    def _calculate(self, left: Chances, step: tuple[str, Node]) -> Chances:
        sign, operand = step
        return self.ledger.combine(left, self.total(operand), lambda a, b: calculate(a, sign, b))

    def _unrounded(self, node: Node) -> Chances:
        match node:
            case Chain():
                return reduce(self._calculate_unrounded, node.rest, self._unrounded(node.first))
            case Negative():
                return self._calculate_unrounded(certain(Fraction(0)), ("-", node.inner))
            case Brackets() | Labelled():
                return self._unrounded(node.inner)
            case _:
                return self.ledger.map(self.total(node), Fraction)

    def _calculate_unrounded(self, left: Chances, step: tuple[str, Node]) -> Chances:
        sign, operand = step
        return self.ledger.combine(left, self._unrounded(operand), lambda a, b: calculate_unrounded(a, sign, b))

    def _pool(self, pool: Pool) -> Chances:
        score: Score = pool.successes.score if pool.successes else int
        if isinstance(pool.source, Group):
            return self._grouped(pool.source, pool.modifiers, score)
        if not any(isinstance(m, Select) for each in _with_members(pool) for m in each.modifiers):
            return self._summed(pool, (), score)
        if _is_rankable(pool):
            return self._ranked(self._independent(pool, ()), pool.modifiers, score)
        return self.ledger.map(self._hands(pool), lambda hand: sum(score(value) for _, value in hand))

    def _grouped(self, group: Group, selects: Sequence[Modifier], score: Score) -> Chances:
        totals = [self.total(member) for member in group.members]
        if selects:
            return self._ranked(totals, selects, score)
        return reduce(self.ledger.combine, (self.ledger.map(total, score) for total in totals))

    # With nothing kept or dropped, each die adds its own share.

    def _summed(self, pool: Pool, outer: tuple[Modifier, ...], score: Score) -> Chances:
        source, modifiers = pool.source, pool.modifiers + outer
        if isinstance(source, Mix):
            members = (self._summed(as_pool(member), modifiers, score) for member in source.members)
            return reduce(self.ledger.combine, members)
        assert isinstance(source, Batch)
        return self._batch(source, self._share(source.die, self._fresh(source.die), modifiers, score), 0)

    def _share(self, die: Die, values: Chances, modifiers: Sequence[Modifier], score: Score) -> Chances:
        """Return what one die scores, together with any dice that it explodes into."""
        for place, modifier in enumerate(modifiers):
            if _adds_dice(modifier):
                worth = partial(self._share, die, modifiers=modifiers[place + 1 :], score=score)
                return self._exploded(die, values, modifier, worth)
            values = self._changed(die, values, modifier)
        return self.ledger.map(values, score)

    # When keeping and dropping come last, icepool ranks the dice without listing every hand.

    def _ranked(self, dice: list[Chances], modifiers: Sequence[Modifier], score: Score) -> Chances:
        kept = range(len(dice))
        for modifier in modifiers:
            if isinstance(modifier, Select):
                kept = kept[modifier.kept(len(kept))]
        return self.ledger.ranked(dice, kept, score) if kept else certain(0)

    def _independent(self, pool: Pool, outer: tuple[Modifier, ...]) -> list[Chances]:
        source = pool.source
        modifiers = tuple(m for m in pool.modifiers if not isinstance(m, Select)) + outer
        if isinstance(source, Mix):
            return [die for each in source.members for die in self._independent(as_pool(each), modifiers)]
        assert isinstance(source, Batch) and isinstance(source.count, Number)
        return [self._share(source.die, self._fresh(source.die), modifiers, int)] * source.count.value

    # Anything else is worked out hand by hand.

    def _hands(self, pool: Pool) -> Chances:
        source = pool.source
        if isinstance(source, Mix):
            hands = reduce(self.ledger.combine, (self._hands(as_pool(each)) for each in source.members))
        else:
            assert isinstance(source, Batch)
            self._kinds.append(source.die)
            hands = self._batch(source, self._alone(len(self._kinds) - 1, self._fresh(source.die)), ())
        return reduce(self._modified, pool.modifiers, hands)

    def _modified(self, hands: Chances, modifier: Modifier) -> Chances:
        if isinstance(modifier, Select):
            return self.ledger.map(hands, partial(_selected, modifier))
        seen = {held for hand in hands for held in hand}
        becomes = {(kind, value): self._becomes(kind, value, modifier) for kind, value in seen}
        return self.ledger.then(
            hands, lambda hand: reduce(self.ledger.combine, (becomes[held] for held in hand), certain(()))
        )

    def _becomes(self, kind: int, value: int, modifier: Modifier) -> Chances:
        die = self._kinds[kind]
        if _adds_dice(modifier):
            return self._exploded(die, certain(value), modifier, partial(self._alone, kind))
        return self._alone(kind, self._changed(die, certain(value), modifier))

    def _alone(self, kind: int, values: Chances) -> Chances:
        return self.ledger.map(values, lambda value: ((kind, value),))

    # What all three methods share.

    def _fresh(self, die: Die) -> Chances:
        return self.ledger.uniform(die.faces)

    def _batch(self, batch: Batch, one: Chances, nothing: object) -> Chances:
        counts = self.total(batch.count)
        check_count(counts.min_outcome())
        limits.DICE.check(counts.max_outcome())
        return self.ledger.then(counts, lambda count: self.ledger.repeat(one, count, nothing))

    def _changed(self, die: Die, values: Chances, modifier: Modifier) -> Chances:
        """Return one die after a modifier that leaves it one die."""
        if isinstance(modifier, Clamp):
            return self.ledger.map(values, modifier.apply)
        if isinstance(modifier, Explode):
            return self._exploded(die, values, modifier, lambda each: each)
        assert isinstance(modifier, Reroll)
        again = self._fresh(die)
        if not modifier.once:
            again = self.ledger.uniform([face for face in die.faces if not modifier.on.holds(face)])
        return self.ledger.then(values, lambda value: again if modifier.on.holds(value) else certain(value))

    def _exploded(self, die: Die, values: Chances, explode: Explode, worth: Callable[[Chances], Chances]) -> Chances:
        """Return the `worth` of a die and of each that follows it, added up from the deepest outwards."""

        def followed(first: Chances, rest: Chances, penalty: int) -> Chances:
            def branch(value: int) -> Chances:
                own = worths[value - penalty]
                return self.ledger.combine(own, rest) if explode.triggers(die, value) else own

            return self.ledger.then(first, branch)

        fresh = self._fresh(die)
        counted = {*values, *(face - explode.penalty for face in fresh)}
        worths = {value: worth(certain(value)) for value in counted}
        rest = self.ledger.then(fresh, lambda face: worths[face - explode.penalty])
        for _ in range(self._depth(die, explode) - 1):
            rest = followed(fresh, rest, explode.penalty)
        return followed(values, rest, 0)

    def _depth(self, die: Die, explode: Explode) -> int:
        chance = sum(explode.triggers(die, face) for face in die.faces) / len(die.faces)
        if chance == 0 or explode.manner == "once":
            return 1
        depth = math.ceil(math.log(NEGLIGIBLE, chance))
        if depth > DEEPEST:
            raise TooCostly
        self.depth = min(depth, self.depth or depth)
        return depth


def _adds_dice(modifier: Modifier) -> TypeGuard[Explode]:
    return isinstance(modifier, Explode) and not modifier.compound


def _with_members(pool: Pool) -> Iterator[Pool]:
    yield pool
    if isinstance(pool.source, Mix):
        for member in pool.source.members:
            yield from _with_members(as_pool(member))


def _is_rankable(pool: Pool) -> bool:
    """Return whether this is a known number of independent dice, which are then only kept or dropped."""
    _, *members = everything = list(_with_members(pool))
    from_first_select = dropwhile(lambda m: not isinstance(m, Select), pool.modifiers)
    return (
        all(isinstance(m, Select) for m in from_first_select)
        and not any(isinstance(m, Select) for each in members for m in each.modifiers)
        and not any(_adds_dice(m) for each in everything for m in each.modifiers)
        and all(isinstance(batch.count, Number) for batch in batches(pool.source))
    )


def _selected(select: Select, hand: Hand) -> Hand:
    ranked = sorted(range(len(hand)), key=lambda place: hand[place][1])
    return tuple(hand[place] for place in sorted(ranked[select.kept(len(hand))]))
