"""A check that the GM calls for: reading what it is of, and rolling it by the game's own rule."""

import difflib
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rules import dice
from rules.campaign.commands import CallCheck, RollCheck
from rules.dice.notation.comments import DICE
from rules.engine.play import Playing
from rules.engine.scene import MOST_CHECKS, Check, Score, living
from rules.errors import Ambiguous, OverLimit, Refusal
from rules.names import fold, tidy
from rules.sheets.belongings import as_one_word
from rules.sheets.combatant import Combatant
from rules.text import Line, Text, Words, bold, dotted, note, story, terms, typed

Play = Playing[Any, Any, Any]
_TERM = re.compile(r"([-+−]?) ?([^-+−]+(?:-[^\W\d][^-+−]*)*)")
"""A hyphen inside a word is no minus."""


class Thrown(NamedTuple):
    total: int
    working: Words
    """What follows the total, such as " = d20 (10) + 3 stealth"."""
    passed: bool | None
    verdict: str = ""
    """In a game that has more to say than pass or fail."""


Roll = Callable[[Any, Any, dict[str, int], int | None, bool], Thrown]
"""A game's roll. It takes the play, who rolls, their bonuses by name, the DC if any, and whether it is secret."""


def roll_d20(play: Play, who: Combatant, bonuses: dict[str, int], dc: int | None, secret: bool) -> Thrown:
    face = play.dice_of(who).roll(20)
    total = face + sum(bonuses.values())
    working = Text(" = d20 ({}){}", face, typed(terms(bonuses)))
    return Thrown(total, working, None if dc is None else total >= dc)


def call(play: Play, command: CallCheck, roll: Roll) -> None:
    """Roll for those who are not asked to roll for themselves."""
    state, rollers = play.state, living(play.state.each(command.targets))
    what = re.sub(r"(?i) (check|roll|test)$", "", tidy(command.what, "What is checked"))
    check = Check(id=command.id, what=_spelt_out(what, rollers), dc=command.dc)
    check.waiting = [who.id for who in rollers if who.id in command.asked]
    if check.waiting and len(state.checks) >= MOST_CHECKS:
        raise OverLimit(f"{MOST_CHECKS} checks are waiting already. **Roll for the rest** on one of them ends it.")
    state.last_check = check.id
    play.say(_heading(check))
    for who in rollers:
        if who.id not in check.waiting:
            _throw(play, check, who, roll, secret=command.secret)
    if check.waiting:
        state.checks.append(check)
    else:
        _count(play, check)


def answer(play: Play, command: RollCheck, roll: Roll) -> None:
    """Roll for some who were asked. After the last, tell how everyone did."""
    state, check = play.state, open_check(play.state.checks, command.check)
    rollers = [who for who in play.state.awaited_by(check) if who.id in command.who]
    check.waiting = [who.id for who in state.awaited_by(check) if who not in rollers]
    earlier = [(who, check.scores[who.id]) for who in state.combatants if who.id in check.scores]
    play.say(_heading(check))
    for who, score in [] if check.waiting else earlier:
        play.say(_row(who, score))
    for who in rollers:
        _throw(play, check, who, roll)
    if not check.waiting:
        state.checks.remove(check)
        _count(play, check)


def open_check(checks: Sequence[Check], id_: int) -> Check:
    for check in checks:
        if check.id == id_:
            return check
    raise Refusal("That check is over. `/recap` tells how it went.")


def name_of(check: Check) -> Text:
    return Text("{} check{}", bold(check.what), "" if check.dc is None else f" against {check.dc}")


def _heading(check: Check) -> Line:
    return story("🎲 {}", name_of(check))


def _throw(play: Play, check: Check, who: Combatant, roll: Roll, *, secret: bool = False) -> None:
    untrained = False
    if _is_dice(check.what):
        rolled = _read_dice(check.what, play.state.combatants, who).roll(play.dice_of(who))
        passed = None if check.dc is None else rolled.total >= check.dc
        thrown = Thrown(rolled.total, Text(" = {}", dice.working(rolled)), passed)
    else:
        bonuses, untrained = _bonuses(check.what, who)
        thrown = roll(play, who, bonuses, check.dc, secret)
    score = check.scores[who.id] = Score(total=thrown.total, passed=thrown.passed, verdict=thrown.verdict)
    play.say(_row(who, score, who.gm_only(thrown.working + (", untrained" if untrained else ""))))


def _row(who: Combatant, score: Score, working: Words = "") -> Line:
    mark = {True: "✅ ", False: "❌ ", None: ""}[score.passed]
    return story(dotted(Text("{}{}: **{}**{}", mark, who, score.total, working), score.verdict))


def _count(play: Play, check: Check) -> None:
    judged = [score.passed for score in check.scores.values() if score.passed is not None]
    if len(judged) > 1:
        play.say(note("{} of {} passed.", sum(judged), len(judged)))


def _is_dice(what: str) -> bool:
    return bool(re.search(DICE, fold(what)))


def _read_dice(what: str, everyone: Sequence[Combatant], who: Combatant) -> dice.Formula:
    """Read dice over a sheet, on which a skill that only others have is 0."""
    untrained = {as_one_word(skill): 0 for each in everyone for skill in each.skills}
    clause, *more = dice.parse(what, untrained | who.numbers()).rolls
    if more or clause.repeats > 1 or clause.target or clause.caption:
        raise Refusal("A check is one roll, such as `2d6+dex`. Give its target in `dc`, and any words in `say`.")
    return dice.Formula(clause.expression)


def _bonuses(what: str, who: Combatant) -> tuple[dict[str, int], bool]:
    """Read the likes of `dex + stealth + 2`. Also return whether the sheet lacks one of them."""
    numbers, bonuses, untrained = who.numbers(), dict[str, int](), False
    for sign, term in _TERM.findall(what):
        name, word = term.strip(), as_one_word(term)
        name, number = ("bonus", int(word)) if word.isdecimal() else (name, numbers.get(word, 0))
        untrained = untrained or not (word.isdecimal() or word in numbers)
        bonuses[name] = bonuses.get(name, 0) + (-number if sign in ("-", "−") else number)
    return bonuses, untrained


def _spelt_out(what: str, rollers: Sequence[Combatant]) -> str:
    """Complete the start of a name. A slip of the pen is refused, since everyone would roll it as untrained."""
    if _is_dice(what):
        for who in rollers:
            try:
                _read_dice(what, rollers, who)
            except Refusal as refusal:
                raise Refusal("That can't be rolled for {}. {}", who, refusal) from None
        return what
    if not as_one_word(what):
        raise Refusal("Say `what` is checked: an ability, a skill or dice.")
    known = {word: word for who in rollers for word in who.numbers()}
    known |= {as_one_word(skill): skill for who in rollers for skill in who.skills}

    def spelt(found: re.Match[str]) -> str:
        term, word = found[2].strip(), as_one_word(found[2])
        if word in known or word.isdecimal():
            return found[0]
        if len(starts := [name for key, name in known.items() if len(word) > 2 and key.startswith(word)]) == 1:
            return found[0].replace(term, starts[0])
        if re.search(r"\d", term) or any(as_one_word(each) in known for each in term.split()):
            raise Refusal(
                "I can't read {}. Name an ability or a skill, or add up as in `dex + stealth`. A target goes in `dc`.",
                bold(term),
            )
        if close := starts or [known[key] for key in difflib.get_close_matches(word, known, n=1, cutoff=0.85)]:
            raise Ambiguous("Nobody has {}. Did you mean {}?", bold(term), bold(close[0]))
        return found[0]

    return _TERM.sub(spelt, what)
