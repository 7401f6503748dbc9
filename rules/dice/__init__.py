"""Dice notation: read it, roll it, word it. Odds and luck are imported from their own modules."""

from rules.dice.evaluate import Rolled
from rules.dice.formula import Formula, parse_formula
from rules.dice.outcome import Outcome, roll
from rules.dice.request import Request, check, parse
from rules.dice.wording import describe, faces, working

__all__ = [
    "Formula",
    "Outcome",
    "Request",
    "Rolled",
    "check",
    "describe",
    "faces",
    "parse",
    "parse_formula",
    "roll",
    "working",
]
