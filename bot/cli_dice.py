"""`endround roll` and `endround odds`: the same dice, in a terminal."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from rules import dice
from rules.chance import RandomDice
from rules.errors import Refusal
from rules.marks import unmark

# Typed text is never Markdown, so its marks are swapped for noncharacters while the styles are read.
_MARKS, _STAND_INS = "*~`", "\ufde0\ufde1\ufde2"
_HIDE, _SHOW = str.maketrans(_MARKS, _STAND_INS), str.maketrans(_STAND_INS, _MARKS)
_STYLES = {"**": "bold", "~~": "strike dim", "`": "cyan"}

Notation = Annotated[list[str], typer.Argument(metavar="DICE", help='Such as "4d6kh3" or "d20+5 adv".')]


def register(app: typer.Typer) -> None:
    for command in (roll, odds):
        app.command(context_settings={"ignore_unknown_options": True})(command)  # so that -1 is a roll


def roll(notation: Notation) -> None:
    """Roll dice."""
    with _refusing():
        _show(dice.describe(dice.roll(dice.parse(_joined(notation)), RandomDice()), sys.maxsize))


def odds(
    notation: Notation,
    against: Annotated[str | None, typer.Option(help="A number to reach, or other dice to beat.")] = None,
) -> None:
    """Work out a roll's chances."""
    from bot.odds import answer_odds

    with _refusing():
        _show(answer_odds(_joined(notation), against, chart=False).lines)


def _joined(words: list[str]) -> str:
    if option := next((word for word in words if word.startswith("--")), None):
        raise typer.BadParameter(f"There is no option {option}.")
    return " ".join(words)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        _show(str(refusal).split("\n"), stderr=True)
        raise typer.Exit(1) from None


def _show(lines: Iterable[str], *, stderr: bool = False) -> None:
    console = Console(stderr=stderr, soft_wrap=True)
    for line in lines:
        console.print(_styled(line, strikes=console.color_system is not None))


def _styled(line: str, *, strikes: bool) -> Text:
    """Where nothing can be struck out, as in a pipe, a dropped die keeps its tildes."""
    text = Text(style="dim" if line.startswith("-# ") else "")
    markdown = unmark(line.removeprefix("-# "), escape=lambda typed: typed.translate(_HIDE))
    for mark, inside, plain in re.findall(r"(\*\*|~~|`)(.+?)\1|(.)", markdown):
        kept = mark if mark == "~~" and not strikes else ""
        text.append(f"{kept}{inside or plain}{kept}".translate(_SHOW), _STYLES.get(mark))
    return text
