"""Rolls in words."""

import re
from collections.abc import Iterator
from functools import partial

from rules.dice import limits
from rules.dice.evaluate import Face, Rolled
from rules.dice.notation.conditions import in_words
from rules.dice.notation.request import Clause
from rules.dice.rolling.outcome import Outcome, Result
from rules.dice.tree import (
    D20,
    ONE,
    Batch,
    Brackets,
    Chain,
    Group,
    Labelled,
    Negative,
    Node,
    Number,
    Pool,
    Rounded,
    Successes,
    as_pool,
    children,
)
from rules.text import Line, Text, Words, joined, note, phrase, resolve, roll_line, scrubbed, some, typed
from rules.text.lines import prose_line
from rules.text.markdown import SPOILER, TOTAL, hides_a_total, opening
from rules.text.parts import Marked, Part

_ALL = limits.DICE.most
_CHANGES = {"exploded": "!", "added": "!{:+}", "penalised": "{:+}", "clamped": "→{}"}
_at_worst = partial(re.compile(r"[^A-Za-z0-9 ]").sub, "..")
_LINE_START = len("\n-# ")


def working(rolled: Rolled, most: int = _ALL) -> Words:
    """Return every die and modifier, without the total: `2d8 (3, 5) + 2`. Shows `most` dice of each pool."""
    return _working(rolled.expression, iter(rolled.thrown), most)


def faces(rolled: Rolled) -> Words:
    """Return the dice alone, with no constants: `2d8 (3, 5)`."""
    thrown = iter(rolled.thrown)
    return joined(_pool(pool, thrown, _ALL) for pool in _outer_pools(rolled.expression))


def describe(outcome: Outcome, limit: int) -> list[Line]:
    """Return the reply to a roll: any prose, whole, and then the dice, in at most `limit` characters once escaped."""
    dice = _dice(outcome, limit)
    if not outcome.request.prose:
        return dice
    prose = _prose(outcome)
    if hides_a_total(prose):
        dice = list(map(_in_a_spoiler, dice))
    return [prose_line(prose), *dice]


def totals(outcome: Outcome) -> str:
    """Return the totals alone and not in bold, as far as they fit in a short line, unless the prose hides one."""
    if outcome.request.prose and hides_a_total(_prose(outcome)):
        return ""
    return some([_totals([result], "") for results in outcome.results for result in results], 20)


def _in_a_spoiler(line: Line) -> Line:
    """Hide a whole line. A comment's own spoiler would close this one, so its marks go."""
    return Line(line.kind, "||{}||", Text.of(map(_without_spoilers, line.parts)))


def _without_spoilers(part: Part) -> Part:
    return part._replace(text=part.text.replace(SPOILER, "")) if isinstance(part, Marked) else part


def _dice(outcome: Outcome, limit: int) -> list[Line]:
    for lines in _drafts(outcome):
        if _fits(lines, limit):
            return lines
    return [roll_line(_cut(outcome, limit))]


def _drafts(outcome: Outcome) -> Iterator[list[Line]]:
    """Ever shorter replies: first the dice give way, then the user's words, then the notes."""
    notes = [note(text) for text in outcome.request.notes]
    for most in (_ALL, 100, 30, 10, 3, 0):
        yield [*map(roll_line, _lines(outcome, most)), *notes]
    for words in (limits.CHARACTERS.most, 200, 30):
        yield [*map(roll_line, _totals_only(outcome, words)), *notes]
    yield [*map(roll_line, _totals_only(outcome, 0))]


def _fits(lines: list[Line], limit: int) -> bool:
    """Return whether it fits at worst, when everything typed but letters and digits doubles in escaping."""
    return sum(len(resolve(line, secrets=True, escape=_at_worst)) + _LINE_START for line in lines) <= limit


def _cut(outcome: Outcome, limit: int) -> str:
    line = " ".join(f"**{total}**" for total in outcome.totals)
    return line if len(line) <= limit else line[: max(limit - 1, 0)].rpartition(" ")[0] + "…"


def _lines(outcome: Outcome, most: int) -> Iterator[Words]:
    for roll, results in zip(outcome.request.rolls, outcome.results, strict=True):
        lines = [_line(roll, result, most) for result in results]
        if len(lines) == 1:
            yield Text("{}: {}", phrase(roll.caption), lines[0]) if roll.caption else lines[0]
        else:
            if roll.caption:
                yield Text("{}:", phrase(roll.caption))
            yield from lines
            yield f"Sum: **{_sum(results)}**"


def _totals_only(outcome: Outcome, words: int) -> list[Words]:
    lines = []
    for roll, results in zip(outcome.request.rolls, outcome.results, strict=True):
        caption = Text("{}: ", phrase(opening(roll.caption, words))) if roll.caption and words else ""
        summed = f" (sum **{_sum(results)}**)" if len(results) > 1 else ""
        lines.append(caption + _totals(results) + summed)
    return lines


def _sum(results: list[Result]) -> int:
    return sum(result.rolled.total for result in results)


def _prose(outcome: Outcome) -> str:
    totals = [*(_totals(results, TOTAL) for results in outcome.results), ""]
    text = "".join(scrubbed(words) + total for words, total in zip(outcome.request.prose, totals, strict=True))
    return text.replace(TOTAL + TOTAL, f"{TOTAL} {TOTAL}")  # two totals that touched would read as one number


def _totals(results: list[Result], mark: str = "**") -> str:
    verdicts = {None: "", True: " (success)", False: " (failure)"}
    return ", ".join(f"{mark}{result.rolled.total}{mark}{verdicts[result.success]}" for result in results)


def _line(roll: Clause, result: Result, most: int) -> Words:
    rolled, against = result.rolled, result.against
    line = Text("{} = **{}**", working(rolled, most), rolled.total)
    if isinstance(roll.expression, Pool) and roll.expression.successes:
        line += " success" if rolled.total == 1 else " successes"
    if roll.target and against:
        shown, number = working(against, most), str(against.total)
        needs = in_words(roll.target.comparison, number if shown == number else Text("{} = {}", shown, number))
        line += Text(", needing {}: {}", needs, "success" if result.success else "failure")
    return line + _naturals(rolled)


def _naturals(rolled: Rolled) -> str:
    d20s = {face for pool in rolled.thrown for face in pool if face.die == D20 and face.kept}
    naturals, marks = [face.natural for face in d20s], ""
    for number in (20, 1):
        if times := naturals.count(number):
            marks += f" · natural {number}" + (f" ×{times}" if times > 1 else "")
    return marks


def _outer_pools(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    else:
        for child in children(node):
            yield from _outer_pools(child)


def _working(node: Node, thrown: Iterator[list[Face]], most: int) -> Words:
    match node:
        case Number():
            return Text("{} ({})", typed(node.name), node.value) if node.name else str(node.value)
        case Pool():
            return _pool(node, thrown, most)
        case Chain():
            first = _working(node.first, thrown, most)
            rest = (Text("{} {}", sign.replace("*", "×"), _working(each, thrown, most)) for sign, each in node.rest)
            return joined([first, *rest], " ")
        case Brackets():
            return Text("({})", _working(node.inner, thrown, most))
        case Rounded():
            return Text("{}({})", node.rounding, _working(node.inner, thrown, most))
        case Negative():
            return Text("-{}", _working(node.inner, thrown, most))
        case Labelled():
            return Text("{} {}", _working(node.inner, thrown, most), typed(f"[{node.label}]"))


def _pool(pool: Pool, thrown: Iterator[list[Face]], most: int) -> Words:
    name = _name(pool, thrown, most)
    dice = next(thrown)
    if pool.order:
        dice = sorted(dice, key=lambda face: face.value, reverse=pool.order == "sd")
    shown = [_face(face, pool.successes) for face in dice[:most]]
    if len(dice) > most:
        shown.append(f"… {len(dice) - most} more" if most else "…")
    return Text("{} ({})", name, ", ".join(shown) or "no dice")


def _name(pool: Pool, thrown: Iterator[list[Face]], most: int) -> Words:
    """Return a pool's notation, with the dice behind its count or its totals."""
    source = pool.source
    suffix = typed(str(pool).removeprefix(str(source))) if pool.modifiers or pool.successes or pool.order else ""
    if isinstance(source, Batch):
        count = "" if source.count == ONE else _working(source.count, thrown, most)
        return Text("{}{}{}", count, source.die, suffix)
    if isinstance(source, Group):
        return Text("{{{}}}{}", joined((_working(member, thrown, most) for member in source.members), ", "), suffix)
    members = []
    for member in source.members:
        label = typed(f"[{member.label}]") if isinstance(member, Labelled) else ""
        members.append(_name(as_pool(member), thrown, most) + label)
        next(thrown)
    return Text("{{{}}}{}", joined(members, ", "), suffix)


def _face(face: Face, successes: Successes | None) -> str:
    replaced, text = "", str(face.first)
    for how, number in face.changes:
        if how == "rerolled":
            replaced, text = f"{replaced}~~{text}~~ ", str(number)
        else:
            text += _CHANGES[how].format(number)
    if not face.kept:
        return f"{replaced}~~{text}~~"
    return replaced + text + ({2: "✓✓", 1: "✓", 0: "", -1: "✗"}[successes.score(face.value)] if successes else "")
