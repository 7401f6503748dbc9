"""`endround roll` and `endround odds`: the same dice, in a terminal."""

import sys
from typing import Annotated

import typer

from bot.cli.terminal import refusing, show
from rules import dice
from rules.chance import RandomDice

Notation = Annotated[list[str], typer.Argument(metavar="DICE", help='Such as "4d6kh3" or "d20+5 adv".')]


def register(app: typer.Typer) -> None:
    for command in (roll, odds):
        app.command(context_settings={"ignore_unknown_options": True})(command)  # so that -1 is a roll


def roll(notation: Notation) -> None:
    """Roll dice."""
    with refusing():
        show(dice.describe(dice.roll(dice.parse(_joined(notation)), RandomDice()), sys.maxsize))


def odds(
    notation: Notation,
    against: Annotated[str | None, typer.Option(help="A number to reach, or other dice to beat.")] = None,
) -> None:
    """Work out a roll's chances."""
    from bot.analysis.odds import answer_odds

    with refusing():
        show(answer_odds(_joined(notation), against, chart=False).lines)


def _joined(words: list[str]) -> str:
    if option := next((word for word in words if word.startswith("--")), None):
        raise typer.BadParameter(f"There is no option {option}.")
    return " ".join(words)
