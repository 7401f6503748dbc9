"""Text and refusals in a terminal."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.text import Text as Styled

from rules.errors import Refusal
from rules.text import Line, Words
from rules.text.lines import as_line
from rules.text.reading import pieces

_STYLES = {"**": "bold", "~~": "strike dim", "`": "cyan"}


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        show([refusal.as_text()], stderr=True)
        raise typer.Exit(1) from None


def show(lines: Iterable[Words], *, stderr: bool = False) -> None:
    console = Console(stderr=stderr, soft_wrap=True)
    for line in lines:
        console.print(_styled(as_line(line), strikes=console.color_system is not None))


def _styled(line: Line, *, strikes: bool) -> Styled:
    """Return a line in a terminal's styles. Where nothing can be struck out, a dropped die keeps its tildes."""
    styled, open_styles = Styled(style="dim" if line.kind == "note" else ""), set[str]()
    for kind, text in pieces(line, secrets=True):
        if kind != "style" or (text == "~~" and not strikes):
            styled.append(text, " ".join(_STYLES.get(mark, "") for mark in open_styles))
        elif text in open_styles:
            open_styles.remove(text)
        else:
            open_styles.add(text)
    return styled
