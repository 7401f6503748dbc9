"""Marked text and refusals in a terminal."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.text import Text

from rules.errors import Refusal
from rules.marks import unmark

# Typed text is never Markdown, so its marks are swapped for noncharacters while the styles are read.
_MARKS, _STAND_INS = "*~`", "\ufde0\ufde1\ufde2"
_HIDE, _SHOW = str.maketrans(_MARKS, _STAND_INS), str.maketrans(_STAND_INS, _MARKS)
_STYLES = {"**": "bold", "~~": "strike dim", "`": "cyan"}


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        show(str(refusal).split("\n"), stderr=True)
        raise typer.Exit(1) from None


def show(lines: Iterable[str], *, stderr: bool = False) -> None:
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
