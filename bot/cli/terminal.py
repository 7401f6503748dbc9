"""Marked text and refusals in a terminal."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.text import Text

from rules.errors import Refusal
from rules.text import pieces
from rules.text.lines import Line, as_line

_STYLES = {"**": "bold", "~~": "strike dim", "`": "cyan"}


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        show([str(refusal)], stderr=True)
        raise typer.Exit(1) from None


def show(lines: Iterable[str], *, stderr: bool = False) -> None:
    console = Console(stderr=stderr, soft_wrap=True)
    for line in lines:
        console.print(_styled(as_line(line), strikes=console.color_system is not None))


def _styled(line: Line, *, strikes: bool) -> Text:
    """Return a line in a terminal's styles. Where nothing can be struck out, a dropped die keeps its tildes."""
    styled, open_styles = Text(style="dim" if line.kind == "note" else ""), set[str]()
    for kind, text in pieces(line.text, secrets=True):
        if kind != "style" or (text == "~~" and not strikes):
            styled.append(text, " ".join(_STYLES.get(mark, "") for mark in open_styles))
        elif text in open_styles:
            open_styles.remove(text)
        else:
            open_styles.add(text)
    return styled
