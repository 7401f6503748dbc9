"""Tokens to the tree of one expression, by recursive descent.

sum     = product {("+" | "-") product}
product = factor {("*" | "/") factor}
factor  = {"+" | "-"} atom [label] ["adv" | "dis"]
atom    = number | name | "(" sum ")" | [number | "(" sum ")"] die modifiers | mix modifiers
mix     = "{" pool {"," pool} "}" | "(" pool {"," pool} ")"
"""

from collections.abc import Callable
from dataclasses import replace

from rules.dice import limits
from rules.dice.evaluate import constant
from rules.dice.modifiers import read_pool
from rules.dice.tokens import Cursor, Token
from rules.dice.tree import (
    D20,
    D66,
    FUDGE,
    ONE,
    Batch,
    Brackets,
    Chain,
    Die,
    Explode,
    Labelled,
    Mix,
    Negative,
    Node,
    Number,
    Pool,
    Select,
    rewrite,
)

_DIE = ("d", "df")
_KEEP_OR_DROP = ("k", "kh", "kl", "dl", "dh", "pl", "ph")


class Parser:
    """Reads one roll's expressions. `look_up` gives a sheet's number for a name, or refuses."""

    def __init__(self, cursor: Cursor, look_up: Callable[[Token], int]) -> None:
        self.cursor = cursor
        self.look_up = look_up
        self.depth = 0
        self.throws = 0  # the dice read so far that are thrown whatever they show
        self.edge: Token | None = None  # adv or dis, wherever in the roll it stood

    def sum(self) -> Node:
        first, rest = self._product(), []
        while self.cursor.next.kind in ("+", "-"):
            rest.append((self.cursor.take().kind, self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def with_edge(self, node: Node) -> Node:
        """Give the first d20 the advantage or disadvantage that was read, if any."""
        if not (edge := self.edge):
            return node
        changed: list[Pool] = []

        def change(pool: Pool) -> Pool:
            if changed or not isinstance(pool.source, Batch) or pool.source.die != D20:
                return pool
            changed.append(pool)
            return _best_of_two(pool, highest=edge.kind == "adv")

        node = rewrite(node, change)
        self.throws += 1
        if not changed or changed[0].source != Batch(ONE, D20):
            self.cursor.seek(edge.start)
            raise self.cursor.refuse(f"{edge.kind} needs a single d20. For other dice, write 2d8kh1 or kl1.")
        return node

    def _product(self) -> Node:
        first, rest = self._factor(), []
        while self.cursor.next.kind in ("*", "×", "/"):
            sign, operand = self.cursor.take(), self._factor()
            if sign.kind == "/" and constant(operand) == 0:
                raise self.cursor.refuse("That divides by zero. Divide by another number.", sign.start)
            rest.append(("/" if sign.kind == "/" else "*", operand))
        return Chain(first, tuple(rest)) if rest else first

    def _factor(self) -> Node:
        cursor, negative = self.cursor, False
        while cursor.next.kind in ("+", "-"):
            if cursor.take().kind == "-":
                negative = not negative
        node = self._atom()
        if cursor.next.kind == "label":
            label = cursor.take()
            node = Labelled(node, " ".join(cursor.text[label.start + 1 : label.end - 1].split()))
        while cursor.next.kind in ("adv", "dis"):
            if self.edge:
                raise cursor.refuse("A roll takes one adv or dis. If they cancel, leave both out.")
            self.edge = cursor.take()
        return Negative(node) if negative else node

    def _atom(self) -> Node:
        cursor, token = self.cursor, self.cursor.next
        if token.kind == "number":
            return self._number()
        if token.kind in _DIE:
            return self._pool(ONE)
        if token.kind in ("(", "{"):
            return self._bracketed()
        if token.text.replace("_", "").isalpha():
            return Number(self.look_up(token), cursor.take().text)
        raise cursor.refuse("Dice or a number belong here, as in 2d6+3.")

    def _number(self) -> Node:
        cursor = self.cursor
        token = cursor.take()
        number, counts_dice = Number(int(token.text)), cursor.next.kind in _DIE
        limit = limits.DICE if counts_dice else limits.MAGNITUDE
        if number.value > limit.most:
            raise cursor.refuse(limit, token.start)
        if counts_dice and cursor.next.start > token.end and number.value > 1:
            cursor.note(f"Read {number} as the number of dice. To repeat a roll, write {number}x.")
        return self._pool(number) if counts_dice else number

    def _pool(self, count: Number | Brackets) -> Pool:
        die = self._die()
        if isinstance(count, Number):
            self.throws += count.value * die.throws
        return read_pool(self.cursor, Batch(count, die))

    def _die(self) -> Die:
        cursor = self.cursor
        letter = cursor.take()
        if letter.kind == "df":
            return FUDGE
        if cursor.accept("%"):
            return Die(100)
        digits = cursor.expect("number", "A die needs its number of sides, as in d6, d% or dF.").text
        if digits == "66":
            cursor.note("Read d66 as two d6, tens first.")
            return D66
        if (sides := int(digits)) > limits.SIDES.most:
            raise cursor.refuse(limits.SIDES, letter.start)
        if sides == 0:
            raise cursor.refuse("A die needs at least 1 side. For 1 to 100, write d%.", letter.start)
        return Die(sides)

    def _bracketed(self) -> Node:
        cursor, opening = self.cursor, self.cursor.next
        members = self._members()
        if opening.kind == "{" or len(members) > 1 or cursor.next.kind in _KEEP_OR_DROP:
            return self._mix(members, opening.start)
        brackets = Brackets(members[0])
        if cursor.next.kind not in _DIE:
            return brackets
        count = constant(brackets) or 0
        if count < 0:
            raise cursor.refuse("The number of dice can't be negative. Write -2d6.", opening.start)
        if count > limits.DICE.most:
            raise cursor.refuse(limits.DICE, opening.start)
        return self._pool(brackets)

    def _members(self) -> list[Node]:
        cursor = self.cursor
        if self.depth == limits.BRACKETS.most:
            raise cursor.refuse(limits.BRACKETS)
        closing = ")" if cursor.take().kind == "(" else "}"
        self.depth += 1
        members = [self.sum()]
        while cursor.accept(","):
            members.append(self.sum())
        self.depth -= 1
        cursor.expect(closing, f"A bracket is still open. Close it with {closing} here.")
        return members

    def _mix(self, members: list[Node], start: int) -> Pool:
        for member in members:
            pool = member.inner if isinstance(member, Labelled) else member
            if not isinstance(pool, Pool) or pool.successes:
                problem = "A mixed pool holds only dice. Put the rest after it, as in {d8,2d6}kh2+3."
                raise self.cursor.refuse(problem, start)
        if len(members) > 1 and self.cursor.next.kind in ("d", *_KEEP_OR_DROP):
            self.cursor.note("In a mixed pool, single dice are kept or dropped, not each group's total.")
        return read_pool(self.cursor, Mix(tuple(members)))


def _best_of_two(pool: Pool, highest: bool) -> Pool:
    # Each of the two keeps its own explosions, so they are added in.
    modifiers = (replace(m, compound=True) if isinstance(m, Explode) else m for m in pool.modifiers)
    return Pool(Batch(Number(2), D20), (*modifiers, Select(True, highest, 1)), pool.successes)
