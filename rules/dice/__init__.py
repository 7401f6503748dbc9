"""Dice notation: read it, roll it, word it. Odds and luck are imported from their own modules."""

from rules.dice.evaluate import Rolled
from rules.dice.formula import Formula, parse_formula
from rules.dice.outcome import Outcome, roll
from rules.dice.request import Request, check, inline_rolls, parse
from rules.dice.wording import describe, faces, totals, working

__all__ = [
    "Formula",
    "Outcome",
    "Request",
    "Rolled",
    "check",
    "describe",
    "faces",
    "inline_rolls",
    "parse",
    "parse_formula",
    "roll",
    "totals",
    "working",
]
