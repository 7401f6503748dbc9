"""Throwing the dice of a tree. Nothing is worded here."""

from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Literal

from rules.chance import Dice, RandomDice
from rules.dice import limits
from rules.dice.arithmetic import ROUNDINGS, calculate, calculate_unrounded
from rules.dice.tree import (
    NO_DIE,
    Batch,
    Brackets,
    Chain,
    Clamp,
    Die,
    Explode,
    Group,
    Labelled,
    Modifier,
    Negative,
    Node,
    Number,
    Pool,
    Reroll,
    Rounded,
    Select,
    as_pool,
    has_dice,
)
from rules.errors import Refusal

Change = Literal["rerolled", "exploded", "added", "penalised", "clamped"]
_VALUE = attrgetter("value")


class Face:
    """One die, or one total of a group: what it first showed, each change since, and what it is worth now."""

    __slots__ = ("changes", "die", "first", "kept", "value")

    def __init__(self, die: Die, value: int) -> None:
        self.die = die
        self.first = self.value = value
        self.changes: tuple[tuple[Change, int], ...] = ()
        self.kept = True

    @property
    def natural(self) -> int:
        """The face that it landed on, before any clamp or explosion."""
        landed = self.first
        for how, number in self.changes:
            if how == "rerolled":
                landed = number
        return landed

    def change(self, how: Change, number: int) -> None:
        self.changes += ((how, number),)
        self.value = self.value + number if how in ("added", "penalised") else number


@dataclass(slots=True)
class Rolled:
    expression: Node
    total: int
    thrown: list[list[Face]]  # for each of `pools(expression)`, in that order


class Roller:
    """Rolls expressions against one allowance of dice."""

    __slots__ = ("_dice", "_thrown", "throws")

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._thrown: list[list[Face]] = []
        self.throws = 0

    def roll(self, expression: Node) -> Rolled:
        self._thrown = []
        return Rolled(expression, self._value(expression), self._thrown)

    def _value(self, node: Node) -> int:
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Pool):
            total = 0
            for face in self._faces(node):
                if face.kept:
                    total += node.successes.score(face.value) if node.successes else face.value
            return total
        if isinstance(node, Chain):
            total = self._value(node.first)
            for sign, operand in node.rest:
                total = calculate(total, sign, self._value(operand))
            return total
        if isinstance(node, Rounded):
            return ROUNDINGS[node.rounding](self._unrounded(node.inner))
        return -self._value(node.inner) if isinstance(node, Negative) else self._value(node.inner)

    def _unrounded(self, node: Node) -> Fraction:
        match node:
            case Chain():
                total = self._unrounded(node.first)
                for sign, operand in node.rest:
                    total = calculate_unrounded(total, sign, self._unrounded(operand))
                return total
            case Negative():
                return -self._unrounded(node.inner)
            case Brackets() | Labelled():
                return self._unrounded(node.inner)
            case _:
                return Fraction(self._value(node))

    def _faces(self, pool: Pool) -> list[Face]:
        if isinstance(pool.source, Batch):
            faces = self._batch(pool.source)
        elif isinstance(pool.source, Group):
            return self._totals(pool.source, pool.modifiers)
        else:
            faces = [face for member in pool.source.members for face in self._faces(as_pool(member))]
        for modifier in pool.modifiers:
            faces = self._modify(faces, modifier)
        self._thrown.append(faces)
        return faces

    def _totals(self, group: Group, modifiers: tuple[Modifier, ...]) -> list[Face]:
        totals, dice = [], []
        for member in group.members:
            before = len(self._thrown)
            totals.append(Face(NO_DIE, self._value(member)))
            dice.append([face for faces in self._thrown[before:] for face in faces])
        for modifier in modifiers:
            self._modify(totals, modifier)
        # Dice are dropped with their total, so that a natural 1 among them is not announced.
        for total, faces in zip(totals, dice, strict=True):
            for face in faces:
                face.kept = face.kept and total.kept
        self._thrown.append(totals)
        return totals

    def _batch(self, batch: Batch) -> list[Face]:
        count, die = self._value(batch.count), batch.die
        check_count(count)
        self._spend(count * die.throws)
        return [Face(die, self._throw(die)) for _ in range(count)]

    def _modify(self, faces: list[Face], modifier: Modifier) -> list[Face]:
        live = [face for face in faces if face.kept]
        match modifier:
            case Select():
                _select(live, modifier)
            case Clamp():
                for face in live:
                    if (value := modifier.apply(face.value)) != face.value:
                        face.change("clamped", value)
            case Reroll():
                for face in live:
                    self._reroll(face, modifier)
            case Explode(compound=True):
                for face in live:
                    self._compound(face, modifier)
            case Explode():
                return [each for face in faces for each in self._explode(face, modifier)]
        return faces

    def _reroll(self, face: Face, reroll: Reroll) -> None:
        while reroll.on.holds(face.value):
            face.change("rerolled", self._throw_again(face.die))
            if reroll.once:
                break

    def _compound(self, face: Face, explode: Explode) -> None:
        last = face.value
        while explode.triggers(face.die, last):
            last = self._throw_again(face.die)
            face.change("added", last)
            if explode.penalty:
                face.change("penalised", -explode.penalty)
            if explode.manner == "once":
                break

    def _explode(self, face: Face, explode: Explode) -> list[Face]:
        faces = [face]
        while face.kept and explode.triggers(face.die, face.value):
            face.change("exploded", face.value)
            face = Face(face.die, self._throw_again(face.die))
            faces.append(face)
            if explode.manner == "once":
                break
        if explode.penalty:
            for new in faces[1:]:
                new.change("penalised", -explode.penalty)
        return faces

    def _throw_again(self, die: Die) -> int:
        self._spend(die.throws)
        return self._throw(die)

    def _throw(self, die: Die) -> int:
        if die.reading == "plain":
            return self._dice.roll(die.sides) if die.sides > 1 else 1
        if die.reading == "digits":
            return 10 * self._dice.roll(6) + self._dice.roll(6)
        return die.faces[self._dice.roll(die.sides) - 1 if die.sides > 1 else 0]

    def _spend(self, throws: int) -> None:
        self.throws += throws
        limits.DICE.check(self.throws)


def _select(faces: list[Face], select: Select) -> None:
    ranked = sorted(faces, key=_VALUE)
    del ranked[select.kept(len(ranked))]
    for face in ranked:
        face.kept = False


def check_count(count: int) -> None:
    if count < 0:
        raise Refusal(f"That can ask for {count} dice. Write a count that can't be negative.")


def constant(node: Node) -> int | None:
    """Return the value of a tree that has no dice."""
    return None if has_dice(node) else Roller(RandomDice()).roll(node).total
