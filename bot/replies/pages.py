"""Fitting a reply into messages: laying it out, splitting it, and leaving out text that Discord refuses."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.replies import prose
from bot.replies.controls import Card, Colour, Row
from bot.replies.text import MESSAGE, escape, length, mention, render, split
from rules.lines import Line, as_line, note, story
from rules.marks import pieces, resolve

MOST_MESSAGES = 4

_STORY, _PROMPT = 3_500, 2_400
"""Room in each of a message's two embeds, which may hold 6,000 characters together."""
_IN_THE_FILE = "… The whole of this is in the file. …"
_LEFT_OUT = "(left out)"
_COMMAND = re.compile(r"(?<!\\)`/([\w ]+)`")


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Reply:
    """All that the bot has to say in one place at one time, in marked lines."""

    lines: Sequence[str]
    rows: Sequence[Row] = ()
    prompt: Sequence[str] = ()
    """Who is up or what is asked, and how the fight stands."""
    lead: str = ""
    """The line before all else, with the mentions of those who must answer."""
    colour: Colour | None = None
    """With one it is a card, in embeds. With none it is plain text."""
    quiet_rolls: bool = False
    """Its rolls are only the working of a story."""
    file: File | None = None
    public: bool = False
    secrets: bool = False
    """Its readers may see the foes' numbers."""
    pings: Collection[int] = ()
    """Those to ping where the lead mentions them."""
    notified: Collection[int] = ()
    """Those to ping where the lines mention them."""
    authors: Collection[int] = ()
    """Those to tell if Discord refuses its text."""
    names: Collection[str] = ()
    """The typed text that is the last to be left out."""
    commands: Mapping[str, int] = field(default_factory=dict)
    """The id by which each slash command is made clickable."""
    portrait: str | None = None
    """The address of the speaker's picture. Only a card shows it."""

    def under(self, card: Card) -> "Reply":
        """Return this reply with a card as its prompt."""
        return replace(self, rows=card.rows, prompt=card.lines, lead=card.lead, colour=self.colour and card.colour)


@dataclass(frozen=True)
class Page:
    """One message."""

    content: str
    rows: Sequence[Row] = ()
    pings: Collection[int] = ()
    files: Sequence[File] = ()
    embeds: Sequence[str] = ()
    colour: Colour | None = None
    portrait: str | None = None

    @property
    def text(self) -> tuple[str, ...]:
        return self.content, *self.embeds


def versions(reply: Reply) -> Iterator[list[Page]]:
    """Yield a reply's pages, and then versions with ever less typed text, for when Discord refuses some of it."""
    yield pages(reply)
    whom = " ".join(map(mention, sorted(reply.authors))) if reply.public else ""
    notice = note(f"✂️ Discord refused a link or a word here, so some typed text is left out. {whom}".strip())
    told = [line for line in reply.lines if as_line(line).kind != "narration"]
    cut = replace(reply, lines=[*told, notice], notified={*reply.notified, *reply.authors}, portrait=None)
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
    """Split a reply into messages. The last has the lead, the prompt and the controls, the first the portrait."""
    first, *rest = _laid_out(reply, escape)
    return [replace(first, portrait=reply.portrait if reply.colour else None), *rest]


def _laid_out(reply: Reply, escape: Callable[[str], str]) -> list[Page]:
    def show(lines: Iterable[str], *, embedded: bool) -> str:
        if embedded:
            return render(
                _quietly(lines, rolls=reply.quiet_rolls, secrets=reply.secrets), secrets=reply.secrets, escape=escape
            )
        return _clickable(render(lines, secrets=reply.secrets, escape=escape), reply.commands)

    is_card = reply.colour is not None
    embedded = is_card and not any(map(_has_mention, reply.lines))
    lead, room = show([reply.lead], embedded=False), _STORY if embedded else MESSAGE
    text = show(_without_repeats(reply.lines), embedded=embedded)
    prompt = _fitting(show(reply.prompt, embedded=is_card), _PROMPT if is_card else MESSAGE - length(lead) - 1)
    told, files = split(text[: (MOST_MESSAGES + 1) * room], room), [reply.file] if reply.file else []
    if len(told) + bool(prompt) > MOST_MESSAGES:
        told, files = [_abridged(text, room)], [_as_file(reply), *files]
    last = Page(lead, reply.rows, _mentioned(reply.pings, lead), files, colour=reply.colour)
    if embedded:
        made = [Page("", embeds=[each], colour=reply.colour) for each in told[:-1]]
        return [*made, replace(last, embeds=[*told[-1:], *filter(None, [prompt])])]
    tail, embeds = ("", list(filter(None, [prompt]))) if is_card else (prompt, [])
    ending = told.pop() if told and length(_stacked(lead, told[-1], tail)) <= MESSAGE else ""
    made = [Page(each, pings=_mentioned(reply.notified, each)) for each in told]
    pings = {*last.pings, *_mentioned(reply.notified, ending)}
    return [
        *made,
        replace(last, content=_stacked(lead, ending, tail) or ("" if embeds else "…"), pings=pings, embeds=embeds),
    ]


def _has_mention(line: str) -> bool:
    """Return whether a line has to stay out of an embed, where a mention pings nobody and may show as a number."""
    if "<" not in line:
        return False
    if written := as_line(line).prose:
        return prose.has_mention(written)
    return any(piece.kind in ("user", "channel") for piece in pieces(line, secrets=False))


def _quietly(lines: Iterable[str], *, rolls: bool, secrets: bool) -> Iterator[Line]:
    """Set the asides, and perhaps the arithmetic, in italics. Not every client has small print inside an embed."""
    for line in map(as_line, lines):
        is_quiet = line.kind in ("note", "aside") or (rolls and line.kind == "roll")
        yield story(f"_{line.text}_") if is_quiet and resolve(line.text, secrets=secrets) else line


def _without_repeats(lines: Iterable[str]) -> Iterator[str]:
    said = set()
    for line in map(as_line, lines):
        if line.kind != "aside" or line not in said:
            yield line
            said.add(line)


def _clickable(text: str, commands: Mapping[str, int]) -> str:
    return _COMMAND.sub(lambda name: f"</{name[1]}:{commands[name[1]]}>" if name[1] in commands else name[0], text)


def _fitting(text: str, room: int) -> str:
    """Return as much of a prompt as there is room for."""
    rest = "… `/status` shows the rest."
    return text if length(text) <= room else _stacked(split(text[: 2 * room], room - length(rest) - 1)[0], rest)


def _stacked(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def _mentioned(users: Collection[int], text: str) -> set[int]:
    return {user for user in users if mention(user) in text}


def _as_file(reply: Reply) -> File:
    return File("reply.txt", render([*reply.lines, *reply.prompt], secrets=reply.secrets, escape=str).encode())


def _abridged(text: str, room: int) -> str:
    """Return how a long text starts and how it ends, in one message. Rows stay whole, or a spoiler could open."""
    half, rows = (room - length(_IN_THE_FILE)) // 2 - 1, text.split("\n")
    start = _first_rows(rows, half)
    end = _first_rows(reversed(rows[len(start) :]), half)
    return "\n".join([*start, _IN_THE_FILE, *reversed(end)]).strip()


def _first_rows(rows: Iterable[str], room: int) -> list[str]:
    taken = []
    for row in rows:
        room -= length(row) + 1
        if room < 0:
            break
        taken.append(row)
    return taken
