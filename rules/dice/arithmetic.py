"""The operators, on whole numbers and on the fractions inside floor(), ceil() and round()."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from rules.dice import limits
from rules.errors import Refusal

_HALF = Fraction(1, 2)
_ON_FRACTIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": lambda left, right: Fraction(left // right),
}
_BY_ZERO = "That divides by zero. Divide by something that can't come to 0."

DIVISIONS = ("/", "//")
ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + _HALF),  # Python's own would take 2.5 to 2
}


def calculate(left: int, sign: str, right: int) -> int:
    """Apply an operator to whole numbers. Both divisions round down."""
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    if sign == "*":
        limits.MAGNITUDE.check(abs(left * right))
        return left * right
    if right == 0:
        raise Refusal(_BY_ZERO)
    return left // right


def calculate_unrounded(left: Fraction, sign: str, right: Fraction) -> Fraction:
    """Apply an operator to fractions. Only `//` rounds down."""
    if sign in DIVISIONS and right == 0:
        raise Refusal(_BY_ZERO)
    result = _ON_FRACTIONS[sign](left, right)
    limits.MAGNITUDE.check(max(abs(result.numerator), result.denominator))
    return result
