"""The answer to an odds question, from plain values to plain values, so that a worker process can give it."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from bot.pictures.charts import Series, odds_chart
from rules.dice import parse, parse_formula
from rules.dice.notation.conditions import in_words
from rules.dice.notation.request import Clause, Target, split_target
from rules.dice.notation.tokens import clipped, in_plain_characters
from rules.dice.odds.chances import Odds, odds_of
from rules.dice.tree import COMPARISONS, Chain, Node, has_dice
from rules.errors import Refusal
from rules.text import Text, Words, note, resolve, typed

_NUMBER = re.compile(r"\s*-?\s*[0-9]+\s*")
_LABEL = re.compile(r"\[[^\]]*\]?")
_VERBS = {">": "beats", ">=": "meets or beats", "<": "is under", "<=": "is at most", "=": "ties"}
_LONGEST_NAME = 60
_MOST_NOTES = 4
_Z_95 = 1.96

Names = Mapping[str, int] | None


@dataclass(frozen=True)
class OddsReply:
    lines: list[Words]
    png: bytes | None


@dataclass(frozen=True)
class _Side:
    name: str
    odds: Odds

    @property
    def series(self) -> Series:
        # A label may hold anything, and the chart's font does not.
        return Series(_LABEL.sub("", self.name), self.odds.chances)


def read_odds(dice: str, against: str | None, names: Names) -> tuple[Node, Target | None, tuple[Words, ...]]:
    """Return the dice, their target and the notes on how both were read. Cheap, so a caller can refuse early."""
    roll, notes = _one_roll(dice, names)
    if not (against and against.strip()):
        return roll.expression, roll.target, notes
    if roll.target:
        raise Refusal("That roll already has a target. Give it in one place only.")
    target, more_notes = _target(against, names)
    return roll.expression, target, notes + more_notes


def answer_odds(dice: str, against: str | None = None, names: Names = None, chart: bool = True) -> OddsReply:
    """Return the odds of `dice`, and of reaching the number or beating the dice in `against`. May refuse."""
    expression, target, notes = read_odds(dice, against, names)
    if target is None:
        reply = _alone(expression, chart)
    elif has_dice(target.expression):
        reply = _contest(expression, target, chart)
    else:
        reply = _reach(expression, target, chart)
    return OddsReply([*reply.lines, *map(note, notes[:_MOST_NOTES])], reply.png)


def _one_roll(text: str, names: Names) -> tuple[Clause, tuple[Words, ...]]:
    request = parse(text, names)
    roll, *others = request.rolls
    if others:
        raise Refusal("Odds are for one roll at a time. Leave out the other rolls.")
    if roll.repeats == 1:
        return roll, request.notes
    if roll.target:
        raise Refusal("Leave out the repeats for one roll's chance, or give their sum a target in `against`.")
    total = Chain(roll.expression, (("+", roll.expression),) * (roll.repeats - 1))
    return roll._replace(expression=total, repeats=1), (f"Took the sum of the {roll.repeats} repeats.", *request.notes)


def _target(text: str, names: Names) -> tuple[Target, tuple[Words, ...]]:
    comparison, text = split_target(text)
    if not text:
        raise Refusal("The target needs a number or dice, as in `dc 15` or `<=10`.")
    # Here -1 is a number to reach, as for Fudge dice, and not a d20 less 1.
    if _NUMBER.fullmatch(in_plain_characters(text)):
        return Target(comparison or ">=", parse_formula(text).expression), ()
    roll, notes = _one_roll(text, names)
    if roll.target:
        raise Refusal("Compare with a number or with dice, such as 15 or d20+3, with no target of their own.")
    return Target(comparison or (">" if has_dice(roll.expression) else ">="), roll.expression), notes


def _side(expression: Node, share: float = 1, seed: int = 0) -> _Side:
    return _Side(clipped(str(expression), _LONGEST_NAME), odds_of(expression, share=share, seed=seed))


def _alone(expression: Node, chart: bool) -> OddsReply:
    side = _side(expression)
    caption = _caption(f"Mean {_figure(side.odds.mean)}", side)
    return OddsReply([_summary(side), *_caveats(side)], odds_chart(side.series, caption) if chart else None)


def _reach(expression: Node, target: Target, chart: bool) -> OddsReply:
    side, goal = _side(expression), odds_of(target.expression)
    number, holds = goal.lowest, COMPARISONS[target.comparison]
    chance = _percent(side.odds.chance(target.comparison, goal), side)
    wanted = in_words(target.comparison, number)
    caption = _caption(f"{resolve(wanted, secrets=False).capitalize()}: {chance}", side)
    png = odds_chart(side.series, caption, wanted=lambda total: holds(total, number)) if chart else None
    return OddsReply([_summary(side), Text("Chance of {}: **{}**", wanted, chance), *_caveats(side)], png)


def _contest(expression: Node, target: Target, chart: bool) -> OddsReply:
    # Separate seeds, so that two samples of like dice are independent.
    sides = ours, theirs = _side(expression, share=0.5), _side(target.expression, share=0.5, seed=1)
    chance, tie = (_percent(ours.odds.chance(sign, theirs.odds), *sides) for sign in (target.comparison, "="))
    verb = _VERBS[target.comparison]
    line = Text("Chance that {} {} {}: **{}** (a tie: {})", typed(ours.name), verb, typed(theirs.name), chance, tie)
    caption = _caption(f"Blue {verb} orange: {chance}", *sides)
    png = odds_chart(ours.series, caption, rival=theirs.series) if chart else None
    return OddsReply([*map(_summary, sides), line, *_caveats(*sides)], png)


def _summary(side: _Side) -> Words:
    odds = side.odds
    mean, span = f"**{_figure(odds.mean)}**", f"{odds.lowest} to {odds.highest}"
    if odds.samples:
        margin = _Z_95 * odds.deviation / math.sqrt(odds.samples)
        return Text("{}: mean about {} ± {}, range seen {}", typed(side.name), mean, _figure(margin), span)
    return Text("{}: mean {}, range {}{}", typed(side.name), mean, span, " up to the cut-off" if odds.depth else "")


def _caveats(*sides: _Side) -> Iterator[str]:
    if samples := [side.odds.samples for side in sides if side.odds.samples]:
        margin = 100 * _Z_95 * math.sqrt(sum(0.25 / count for count in samples))
        yield (
            f"This is an estimate from {min(samples):,} sample rolls, as exact odds would take too long. "
            f"Chances are within {margin:.1f} percentage points, 19 times in 20."
        )
    if depths := [side.odds.depth for side in sides if side.odds.depth]:
        yield f"Explosions were cut off at depth {min(depths)}. Under one die in a million goes deeper."


def _caption(text: str, *sides: _Side) -> str:
    return f"{text} (estimate)" if any(side.odds.samples for side in sides) else text


def _figure(number: float) -> str:
    return f"{number:z.2f}".rstrip("0").rstrip(".")


def _percent(chance: Fraction, *sides: _Side) -> str:
    """Word a chance. It never rounds to 0% or 100%, and claims neither from a sample or past a cut-off."""
    if any(side.odds.samples for side in sides):
        return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {float(chance):.0%}"
    if 0.0001 <= chance <= 0.9999 or (chance in (0, 1) and not any(side.odds.depth for side in sides)):
        return f"{_figure(float(100 * chance))}%"
    return "under 0.01%" if chance < 0.5 else "over 99.99%"
