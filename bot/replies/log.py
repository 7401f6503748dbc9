"""Rendering marked lines for a Markdown file, where Discord's small print and mentions mean nothing."""

from collections.abc import Iterable, Iterator

from bot.replies.text import escape
from rules.lines import Line
from rules.marks import pieces

_STAND_INS = {"user": "a player", "channel": "another channel"}
_LAYOUTS = {"note": "*{}*", "narration": "\n> {}\n", "title": "\n## {}\n", "heading": "\n### {}\n"}


def markdown(lines: Iterable[Line], *, secrets: bool) -> Iterator[str]:
    for line in lines:
        shown = pieces(line.text, secrets=secrets)
        if text := "".join(escape(text) if kind == "typed" else _STAND_INS.get(kind, text) for kind, text in shown):
            yield _LAYOUTS.get(line.kind, "{}").format(text)
