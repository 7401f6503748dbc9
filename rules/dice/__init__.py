"""Dice notation: read it, roll it, word it. Odds and luck are imported from their own modules."""

from rules.dice.evaluate import Rolled
from rules.dice.notation.request import Request, check, inline_rolls, parse
from rules.dice.rolling.formula import Formula, parse_formula
from rules.dice.rolling.outcome import Outcome, roll
from rules.dice.rolling.wording import describe, faces, totals, working

__all__ = [
    "Formula", "Outcome", "Request", "Rolled", "check", "describe", "faces", "inline_rolls", "parse", "parse_formula",
    "roll", "totals", "working",
]  # fmt: skip
