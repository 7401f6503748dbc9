"""Tokens to the tree of one expression, by recursive descent.

sum     = product {("+" | "-") product}
product = factor {("*" | "/" | "//") factor}
factor  = {"+" | "-"} atom [label] ["adv" | "dis"]
atom    = name | count | [count] die modifiers | list modifiers
count   = number | ["floor" | "ceil" | "round"] "(" sum ")"
list    = "{" sum {"," sum} "}" | "(" sum {"," sum} ")"
"""

from collections.abc import Callable
from dataclasses import replace

from rules.dice import limits
from rules.dice.arithmetic import DIVISIONS, ROUNDINGS
from rules.dice.evaluate import constant
from rules.dice.notation.comments import stray
from rules.dice.notation.conditions import read_number
from rules.dice.notation.lists import note_stranded_select, read_list
from rules.dice.notation.modifiers import SELECTS, read_pool
from rules.dice.notation.signs import note_sign
from rules.dice.notation.tokens import Cursor, Token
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
    Negative,
    Node,
    Number,
    Pool,
    Rounded,
    Select,
    divides,
    names_in,
    pools,
    rewrite,
)
from rules.text import Text

_DIE = ("d", "df")


class Parser:
    """Reads one roll's expressions. `look_up` gives a sheet's number for a name, or refuses."""

    def __init__(self, cursor: Cursor, look_up: Callable[[Token], int]) -> None:
        self.cursor = cursor
        self.look_up = look_up
        self.depth = 0
        self.roundings = 0  # how many are open here
        self.throws = 0  # the dice read so far that are thrown whatever they show
        self.edge: Token | None = None  # adv or dis, wherever in the roll it stood

    def sum(self, implied: Node | None = None) -> Node:
        """Read a sum, or the rest of one whose first term is implied."""
        first, rest = implied or self._product(), []
        while self.cursor.next.kind in ("+", "-"):
            rest.append((self.cursor.take().kind, self._product()))
        if not rest:
            return first
        chain = Chain(first, tuple(rest))
        note_stranded_select(self.cursor, chain)
        return chain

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
        while self.cursor.next.kind in ("*", "×", *DIVISIONS):
            sign, operand = self.cursor.take(), self._factor()
            if sign.kind in DIVISIONS and self._is_zero(operand):
                raise self.cursor.refuse("That divides by zero. Divide by another number.", sign.start)
            rest.append(("*" if sign.kind == "×" else sign.kind, operand))
        return Chain(first, tuple(rest)) if rest else first

    def _is_zero(self, divisor: Node) -> bool:
        # Inside a rounding, 1/2 is a half. A fraction that does come to zero is refused when it is rolled.
        return not (self.roundings and divides(divisor)) and constant(divisor) == 0

    def _factor(self) -> Node:
        cursor, negative = self.cursor, False
        while cursor.next.kind in ("+", "-"):
            note_sign(cursor)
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
        if token.text in ROUNDINGS and cursor.after(token.end).kind == "(":
            return self._rounded()
        if token.text.isalpha() and cursor.plain.startswith("(", token.end):
            raise cursor.refuse("The functions are floor, ceil and round. For the higher of two, write {d20,10}kh.")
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
        if cursor.accept("{"):
            return self._own_faces()
        digits = cursor.expect("number", "A die needs its number of sides, as in d6, d% or dF.").text
        if digits == "66":
            cursor.note("Read d66 as two d6, tens first.")
            return D66
        if (sides := int(digits)) > limits.SIDES.most:
            raise cursor.refuse(limits.SIDES, letter.start)
        if sides == 0:
            raise cursor.refuse("A die needs at least 1 side. For 1 to 100, write d%.", letter.start)
        return Die(sides)

    def _own_faces(self) -> Die:
        cursor, problem = self.cursor, "A die's own faces are whole numbers, as in d{-1,0,0,2}."
        faces: list[int] = []
        while not faces or cursor.accept(","):
            sign = cursor.accept("+", "-")
            faces.append(read_number(cursor, problem) * (-1 if sign and sign.kind == "-" else 1))
        cursor.expect("}", problem)
        return Die(len(faces), "listed", tuple(sorted(faces)))

    def _bracketed(self) -> Node:
        cursor, opening = self.cursor, self.cursor.next
        members = self._members()
        if opening.kind == "(" and len(members) == 1:
            if cursor.next.kind in _DIE:
                return self._counted(Brackets(members[0]), opening.start)
            if cursor.next.kind not in SELECTS:
                return Brackets(members[0])
        return read_list(cursor, members, opening)

    def _rounded(self) -> Node:
        cursor = self.cursor
        name = cursor.take()
        self.roundings += 1
        inner, *others = self._members()
        self.roundings -= 1
        if others:
            raise cursor.refuse(f"{name.text} takes one amount, as in {name.text}(3d6/2).", name.start)
        if any(map(divides, pools(inner))):
            problem = f"A list's entry or a number of dice is whole. Put {name.text}() around its own division."
            raise cursor.refuse(problem, name.start)
        rounded = Rounded(inner, name.text)
        return self._counted(Brackets(rounded), name.start) if cursor.next.kind in _DIE else rounded

    def _counted(self, count: Brackets, start: int) -> Pool:
        known = constant(count) or 0
        if known < 0:
            raise self.cursor.refuse("The number of dice can't be negative. Write -2d6.", start)
        if known > limits.DICE.most:
            raise self.cursor.refuse(limits.DICE, start)
        if self.cursor.next.start > self.cursor.place and any(names_in(count)):
            self.cursor.note(
                Text("Read {} as the number of dice. Before 1d20 it would be a title.", self.cursor.since(start))
            )
        return self._pool(count)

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
        if cursor.next.kind == ".":
            raise stray(cursor)
        cursor.expect(closing, f"A bracket is still open. Close it with {closing} here.")
        return members


def _best_of_two(pool: Pool, highest: bool) -> Pool:
    # Each of the two keeps its own explosions, so they are added in.
    modifiers = (replace(m, compound=True) if isinstance(m, Explode) else m for m in pool.modifiers)
    return replace(pool, source=Batch(Number(2), D20), modifiers=(*modifiers, Select(True, highest, 1)))
