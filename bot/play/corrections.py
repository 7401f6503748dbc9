"""The GM's corrections, where they take more than one command to the rules."""

import difflib
from collections.abc import Iterator
from contextlib import contextmanager

from bot.play import sheets
from bot.play.referee import Referee
from bot.play.step import Happened
from bot.replies.controls import Button
from bot.replies.text import render
from rules.commands import GiveTurn, Heal, SetCondition
from rules.errors import Refusal
from rules.lines import note
from rules.marks import bold
from rules.names import completed, fold
from rules.stats import entries

MOST_CONDITIONS = 10


@contextmanager
def ruling(referee: Referee) -> Iterator[None]:
    """Let only a GM into the block, and show the channel and the log that what it does is the GM's."""
    referee.require_gm()
    referee.tell(note("⚖️ The GM rules:"))
    yield
    _offer_numbers(referee)


def heal(referee: Referee, target: str, amount: str | None, wound: str | None, say: str | None) -> None:
    targets = referee.targets(target)
    if amount and any(each.hidden for each in referee.state.each(targets)):
        referee.hide_options()
    referee.play(Heal(targets=targets, amount=amount, wound=wound), say)


def set_stats(referee: Referee, target: str, stats: str) -> None:
    referee.require_gm()
    referee.hide_options()
    sheets.edit(referee, referee.state.find_all(target), stats)
    _offer_numbers(referee)


def set_conditions(referee: Referee, target: str, names: str, *, remove: bool, rounds: int | None) -> None:
    system, targets = referee.table.system, referee.targets(target)
    of_the_rules = system.suggest(system.State(), "condition", None)
    if len(entries(names)) > MOST_CONDITIONS:
        raise Refusal(f"Name {MOST_CONDITIONS} conditions at most in one command.")
    for text in entries(names) or [""]:
        condition = text if remove else completed(text, of_the_rules)
        referee.play(SetCondition(targets=targets, name=condition, remove=remove, rounds=rounds))
        meant = difflib.get_close_matches(fold(condition), of_the_rules, n=1, cutoff=0.75)
        if meant and meant != [fold(condition)] and not remove:
            referee.tell(note(f"{bold(condition)} is only shown. The condition in the rules is {bold(meant[0])}."))


def give_turn(referee: Referee, target: str, say: str | None) -> None:
    referee.state.ruling = False
    referee.record(Happened.MOVED_ON)
    referee.play(GiveTurn(target=referee.target(target)), say)


def _offer_numbers(referee: Referee) -> None:
    """Add a button for the GM, if the lines hide a foe's numbers from the channel."""
    report = referee.report
    if render(report.lines, secrets=True) != render(report.lines, secrets=referee.table.shows_secrets(None)):
        report.rows.append([Button("Numbers (GM)", "numbers")])
