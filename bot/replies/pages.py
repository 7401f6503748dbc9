"""Fitting a reply into messages: splitting it, turning a long one into a file, and leaving out refused text."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.replies.controls import Row
from bot.replies.text import MESSAGE, escape, length, mention, render, split
from rules.lines import as_line, note

MOST_MESSAGES = 4

_LONGEST = (MOST_MESSAGES + 1) * MESSAGE
"""There is no need to split more than this to see that it is too long."""
_IN_THE_FILE = note("… The whole of this is in the file. …")
_LEFT_OUT = "(left out)"


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Reply:
    """All that the bot has to say in one place at one time, in marked lines."""

    lines: Sequence[str]
    rows: Sequence[Row] = ()
    prompt: Sequence[str] = ()
    """Who is up or what is asked. It ends with the mentions of those who must answer."""
    file: File | None = None
    public: bool = False
    secrets: bool = False
    """Its readers may see the foes' numbers."""
    pings: Collection[int] = ()
    """Those to ping where the prompt mentions them."""
    notified: Collection[int] = ()
    """Those to ping where the lines mention them."""
    authors: Collection[int] = ()
    """Those to tell if Discord refuses its text."""
    names: Collection[str] = ()
    """The typed text that is the last to be left out."""


@dataclass(frozen=True)
class Page:
    """One message."""

    content: str
    rows: Sequence[Row] = ()
    pings: Collection[int] = ()
    files: Sequence[File] = ()


def versions(reply: Reply) -> Iterator[list[Page]]:
    """Yield a reply's pages, and then versions with ever less typed text, for when Discord refuses some of it."""
    yield pages(reply)
    whom = " ".join(map(mention, sorted(reply.authors))) if reply.public else ""
    notice = note(f"✂️ Discord refused a link or a word here, so some typed text is left out. {whom}".strip())
    told = [line for line in reply.lines if as_line(line).kind != "narration"]
    cut = replace(reply, lines=[*told, notice], notified={*reply.notified, *reply.authors})
    if not reply.public and not reply.file:  # it may be somebody's only copy of a sheet
        cut = replace(cut, file=_as_file(reply))
    if len(told) < len(reply.lines):
        yield pages(cut)
    yield pages(cut, lambda text: escape(text) if text in reply.names else _LEFT_OUT)
    hint = [note("`/status` has the buttons.")] if reply.prompt else []
    cut = replace(cut, rows=(), lines=[*cut.lines, *hint])
    yield pages(cut, lambda _: _LEFT_OUT)
    yield pages(replace(cut, lines=cut.lines[len(told) :]), lambda _: _LEFT_OUT)


def pages(reply: Reply, escape: Callable[[str], str] = escape) -> list[Page]:
    """Split a reply into messages. The last has the prompt and the controls."""
    text, prompt = (render(lines, secrets=reply.secrets, escape=escape) for lines in (reply.lines, reply.prompt))
    told, asked = split(text[:_LONGEST]), split(prompt[:_LONGEST])
    made = [_page(content, reply.notified) for content in told]
    if len(told) + len(asked) > MOST_MESSAGES:
        made = [replace(_page(_abridged(text), reply.notified), files=[_as_file(reply)])]
        if len(asked) > 1:
            asked = split(render([reply.prompt[0], reply.prompt[-1]], secrets=reply.secrets, escape=escape))
    elif made and asked and length(made[-1].content) + length(asked[0]) < MESSAGE:
        last = made.pop()
        made.append(_page(f"{last.content}\n{asked.pop(0)}", last.pings, reply.pings))
    made += [_page(content, reply.pings) for content in asked]
    last = made.pop() if made else Page("…")
    return [*made, replace(last, rows=reply.rows, files=[*last.files, *filter(None, [reply.file])])]


def _as_file(reply: Reply) -> File:
    return File("reply.txt", render([*reply.lines, *reply.prompt], secrets=reply.secrets, escape=str).encode())


def _page(content: str, *users: Collection[int]) -> Page:
    return Page(content, pings={user for each in users for user in each if mention(user) in content})


def _abridged(text: str) -> str:
    """Return how a long text starts and how it ends, in one message."""
    half = (MESSAGE - length(_IN_THE_FILE)) // 2 - 1
    start, *rest = split(text[: 2 * MESSAGE], half) or [""]
    end: list[str] = []
    for line in reversed(text[len(start) :].split("\n") if rest else []):
        if length("\n".join([line, *end])) > half:
            break
        end.insert(0, line)
    return "\n".join([start, _IN_THE_FILE, *end]).strip()
