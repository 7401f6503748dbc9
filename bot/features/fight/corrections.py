"""The GM's corrections, where they take more than one command to the rules."""

import difflib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

from bot.features.characters import sheets
from bot.features.fight import hiding
from bot.render.markdown import render
from bot.session.referee import Referee
from rules.campaign.clock import read_length
from rules.campaign.commands import Count, SetDuration
from rules.engine.commands import GiveTurn, Heal, SetCondition
from rules.errors import OverLimit, Refusal
from rules.names import completed, fold
from rules.text import Text, bold, note

MOST_CONDITIONS = 10


@contextmanager
def ruling(referee: Referee) -> Iterator[None]:
    """Let only a GM into the block, and show the channel and the log that what it does is the GM's."""
    referee.require_gm()
    referee.tell(note("⚖️ The GM rules:"))
    yield
    _show_numbers(referee)


def heal(referee: Referee, target: str, amount: str | None, wound: str | None, say: str | None) -> None:
    targets = referee.targets(target)
    if amount and any(each.is_secret for each in referee.state.each(targets)):
        referee.hide_options()
    referee.play(Heal(targets=targets, amount=amount, wound=wound), say)


def count(referee: Referee, command: Count) -> None:
    referee.play(command)
    if referee.is_gm:
        _show_numbers(referee)


def set_stats(referee: Referee, target: str, stats: str) -> None:
    referee.require_gm()
    referee.hide_options()
    if hidden := hiding.named(referee, target):
        hiding.edit(referee, hidden, stats)
        return
    sheets.edit(referee, referee.find_all(target), stats)
    _show_numbers(referee)


def set_conditions(referee: Referee, command: SetCondition, lasts: str | None = None) -> None:
    """Give or remove each condition that the command's `name` lists."""
    game, held = referee.table.game, referee.table.suggest("condition")
    of_the_rules = game.suggest(game.State(), referee.table.rules, "condition")
    if lasts and (command.span or command.remove):
        raise Refusal("`lasts` goes by the clock, so leave `rounds`, `turns` and `remove` out.")
    names = _conditions_in(command.name, held)
    if len(names) > MOST_CONDITIONS:
        raise OverLimit(f"Name {MOST_CONDITIONS} conditions at most in one command.")
    for text in names or [""]:
        condition = text if command.remove else completed(text, of_the_rules)
        referee.play(replace(command, name=condition))
        if lasts:
            referee.apply(SetDuration(targets=command.targets, name=condition, minutes=read_length(lasts)))
        meant = difflib.get_close_matches(fold(condition), of_the_rules, n=1, cutoff=0.75)
        if meant and fold(condition) not in (*meant, "dead", "down") and not command.remove:
            referee.tell(note("{} is only shown. The condition in the rules is {}.", bold(condition), bold(meant[0])))
    if (span := command.span) and not command.remove and (command.until is not None or span.at_start):
        whose = "their" if command.until is None else Text("{}'s", referee.state[command.until])
        edge = "starts" if span.at_start else "ends"
        referee.tell(note("It counts {} turns from the next, and wears off as the last {}.", whose, edge))


def give_turn(referee: Referee, target: str, say: str | None) -> None:
    state = referee.state
    if state.turn and (state.turn in state.up() or referee.table.question):
        referee.tell(Text("✂️ {}'s turn is cut short.", state.turn))
    state.ruling = False
    referee.play(GiveTurn(target=referee.target(target)), say)


def _conditions_in(text: str, known: Sequence[str]) -> list[str]:
    """Split a list of conditions. A comma stays inside free text, and parts it only from a known condition."""
    names: list[str] = []
    folded = set(map(fold, known))
    for stretch in text.split(";"):
        parts = [stretch] if fold(stretch) in folded else stretch.split(",")
        parts = [part.strip() for part in parts if part.strip()]
        for is_known, run in groupby(parts, key=lambda part: fold(completed(part, known)) in folded):
            together = list(run)
            names += together if is_known else [", ".join(together)]
    return names


def _show_numbers(referee: Referee) -> None:
    """Show the GM in private the lines that hide a foe's numbers from the channel."""
    public = referee.table.shows_secrets(None)
    referee.whisper_after(
        *(line for line in referee.report.lines if render(line, secrets=True) != render(line, secrets=public))
    )
