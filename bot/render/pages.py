"""Fitting a reply into messages: laying it out, splitting it, and leaving out text that Discord refuses."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.render import prose
from bot.render.controls import Card, Colour, Row
from bot.render.markdown import clip, escape, plain, render, short_rows, split
from bot.render.sizes import ELEMENTS, MESSAGE, elements, fits, length
from rules.text import Line, Text, Words, is_blank, joined, mention, note, story
from rules.text.lines import as_line
from rules.text.parts import Marked, parts_of
from rules.text.reading import reworded

MOST_MESSAGES = 4

_STORY, _PROMPT = 3_500, 2_400
"""Room in each of a message's two embeds, which may hold 6,000 characters together."""
_FOOTER = 2_048
_IN_THE_FILE = "… The whole of this is in the file. …"
_LEFT_OUT = "(left out)"
_COMMAND = re.compile(r"`/([\w ]+)`")
_BLOCK = "```"
_MENTIONS = ("user", "channel")

Escape = Callable[[str], str]


class File(NamedTuple):
    name: str
    data: bytes


class Allowed(NamedTuple):
    """What a channel lets the bot show."""

    embeds: bool = True
    commands: Mapping[str, int] = {}
    """The id by which each slash command is made clickable."""


_EVERYTHING = Allowed()


@dataclass(frozen=True)
class Reply:
    """All that the bot has to say in one place at one time, in lines."""

    lines: Sequence[Words]
    rows: Sequence[Row] = ()
    prompt: Sequence[Words] = ()
    """Who is up or what is asked, and how the fight stands."""
    lead: Words = ""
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
    portrait: str | None = None
    """The address of the speaker's picture. Only a card shows it."""
    always_embedded: bool = False
    """Its story stays in an embed even with mentions, which then ping nobody."""
    draft: str = ""
    """What its reader typed, which follows in messages of its own for them to copy."""
    footnotes: Sequence[Line] = ()
    """Notes for a card's footer, which is small print without Markdown. Without a card they follow the lines."""

    def under(self, card: Card) -> "Reply":
        """Return this reply with a card as its prompt."""
        return replace(self, rows=card.rows, prompt=card.lines, lead=card.lead, colour=self.colour and card.colour)

    def without_footer(self) -> "Reply":
        return replace(self, lines=[*self.lines, *self.footnotes], footnotes=()) if self.footnotes else self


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
    footer: str = ""

    @property
    def text(self) -> tuple[str, ...]:
        return self.content, *self.embeds, self.footer

    @property
    def is_plain(self) -> bool:
        """Whether it has no embeds of its own, so that previews of its links can be turned off."""
        return not (self.embeds or self.portrait)


class _Writer(NamedTuple):
    """Lines as Markdown, for one reader in one channel."""

    secrets: bool
    commands: Mapping[str, int]
    escape: Escape | None

    def content(self, lines: Iterable[Words]) -> str:
        clickable = [_clickable(line, self.commands) for line in map(as_line, lines)]
        return render(clickable, secrets=self.secrets, escape=self.escape)

    def embed(self, lines: Iterable[Words], *, quiet_rolls: bool) -> str:
        return render(
            _quietly(lines, rolls=quiet_rolls, secrets=self.secrets), secrets=self.secrets, escape=self.escape
        )


def versions(reply: Reply, allowed: Allowed) -> Iterator[list[Page]]:
    """Yield a reply's pages, and then versions with ever less typed text, for when Discord refuses some of it."""
    yield pages(reply, allowed)
    if reply.portrait:
        yield pages(replace(reply, portrait=None), allowed)
    reply = reply.without_footer()
    whom = joined(map(mention, sorted(reply.authors)), " ") if reply.public else ""
    notice = note("✂️ Discord refused a link or a word here, so some typed text is left out.{}", whom and " " + whom)
    told = [line for line in reply.lines if as_line(line).kind != "narration"]
    cut = replace(reply, lines=[*told, notice], notified={*reply.notified, *reply.authors}, portrait=None, draft="")
    if not reply.public and not reply.file:  # it may be somebody's only copy of a sheet
        cut = replace(cut, file=_as_file(reply))
    if len(told) < len(reply.lines):
        yield pages(cut, allowed)
    yield pages(cut, allowed, lambda text: escape(text) if text in reply.names else _LEFT_OUT)
    hint = [note("`/status` has the buttons.")] if reply.prompt else []
    cut = replace(cut, rows=(), lines=[*cut.lines, *hint])
    yield pages(cut, allowed, lambda _: _LEFT_OUT)
    yield pages(replace(cut, lines=cut.lines[len(told) :]), allowed, lambda _: _LEFT_OUT)


def pages(reply: Reply, allowed: Allowed = _EVERYTHING, escape: Escape | None = None) -> list[Page]:
    """Split a reply into messages. The last has the lead, the prompt and the controls, the first the portrait."""
    if reply.colour and not allowed.embeds:
        reply = replace(reply, colour=None)
    write = _Writer(reply.secrets, allowed.commands, escape)
    if reply.colour is None:
        first, *rest = _all_plain(reply.without_footer(), write)
    elif reply.always_embedded or not any(map(_has_mention, reply.lines)):
        first, *rest = _all_embedded(reply, write)
    else:
        first, *rest = _prompt_embedded(reply.without_footer(), write)
    if reply.portrait and reply.colour:
        first = replace(first, portrait=reply.portrait)
    return [first, *rest, *_to_copy(reply.draft)]


def extended(earlier: Reply, reply: Reply, allowed: Allowed) -> tuple[Reply, Page] | None:
    """Return a card that tells an earlier story and then a reply's, if that fits one message."""
    whole = replace(reply, lines=[*earlier.lines, *reply.lines])
    page, *more = pages(whole, allowed)
    return None if more or page.files else (whole, page)


def _all_plain(reply: Reply, write: _Writer) -> list[Page]:
    last = _last_page(reply, write)
    room = MESSAGE - length(last.content) - 1, max(ELEMENTS - elements(last.content), ELEMENTS // 2)
    prompt = _fitting(write.content(reply.prompt), *room)
    return _story_as_content(reply, write, last, under=prompt)


def _prompt_embedded(reply: Reply, write: _Writer) -> list[Page]:
    last = replace(_last_page(reply, write), embeds=_prompt_embeds(reply, write))
    return _story_as_content(reply, write, last)


def _all_embedded(reply: Reply, write: _Writer) -> list[Page]:
    last, prompt = _last_page(reply, write), _prompt_embeds(reply, write)
    text = write.embed(_without_repeats(reply.lines), quiet_rolls=reply.quiet_rolls)
    parts, whole = _parts(reply, text, _STORY, beside_a_prompt=bool(prompt))
    earlier = [Page("", embeds=[part], colour=reply.colour) for part in parts[:-1]]
    footer = clip("\n".join(plain(line, secrets=reply.secrets, most=_FOOTER) for line in reply.footnotes), _FOOTER)
    return [*earlier, replace(last, embeds=[*parts[-1:], *prompt], files=[*whole, *last.files], footer=footer)]


def _story_as_content(reply: Reply, write: _Writer, last: Page, under: str = "") -> list[Page]:
    """Put the story before the last page. Its end goes on that page if it fits, between the lead and `under`."""
    text = write.content(_without_repeats(reply.lines))
    parts, whole = _parts(reply, text, MESSAGE, beside_a_prompt=bool(under or last.embeds))
    ending = parts.pop() if parts and fits(_stacked(last.content, parts[-1], under), MESSAGE) else ""
    content = _stacked(last.content, ending, under) or ("" if last.embeds else "…")
    pings = {*last.pings, *_mentioned(reply.notified, ending)}
    earlier = [Page(part, pings=_mentioned(reply.notified, part)) for part in parts]
    return [*earlier, replace(last, content=content, pings=pings, files=[*whole, *last.files])]


def _last_page(reply: Reply, write: _Writer) -> Page:
    lead, files = write.content([reply.lead]), [reply.file] if reply.file else []
    return Page(lead, reply.rows, _mentioned(reply.pings, lead), files, colour=reply.colour)


def _prompt_embeds(reply: Reply, write: _Writer) -> list[str]:
    prompt = _fitting(write.embed(reply.prompt, quiet_rolls=reply.quiet_rolls), _PROMPT)
    return [prompt] if prompt else []


def _parts(reply: Reply, text: str, room: int, *, beside_a_prompt: bool) -> tuple[list[str], list[File]]:
    """Split a story. If it would take too many messages, abridge it, and return the whole in a file."""
    parts = split(text[: (MOST_MESSAGES + 1) * room], room)
    if len(parts) + beside_a_prompt > MOST_MESSAGES:
        return [_abridged(text, room)], [_as_file(reply)]
    return parts, []


def _to_copy(draft: str) -> list[Page]:
    """Show text exactly as it was typed: in code blocks, or in a file if it would close one."""
    if not draft:
        return []
    if _BLOCK in draft:
        return [Page("", files=[File("draft.txt", draft.encode(errors="replace"))])]
    return [Page(f"{_BLOCK}\n{part}\n{_BLOCK}") for part in split(draft, MESSAGE - 2 * len(f"{_BLOCK}\n"), None)]


def _has_mention(line: Words) -> bool:
    """Return whether a line has to stay out of an embed, where a mention pings nobody and may show as a number."""
    return any(
        "<" in part.text and prose.has_mention(part.text)
        if part.kind in ("prose", "phrase")
        else part.kind in _MENTIONS
        for part in parts_of(line)
        if isinstance(part, Marked)
    )


def _quietly(lines: Iterable[Words], *, rolls: bool, secrets: bool) -> Iterator[Line]:
    """Set the asides, and perhaps the arithmetic, in italics. Not every client has small print inside an embed."""
    for line in map(as_line, lines):
        is_quiet = line.kind in ("note", "aside") or (rolls and line.kind == "roll")
        if not is_quiet or is_blank(line, secrets=secrets):
            yield line
        else:  # a phrase's own marks could close the italics
            yield story(line if line.has("phrase") else Text("_{}_", line))


def _without_repeats(lines: Iterable[Words]) -> Iterator[Line]:
    said = set()
    for line in map(as_line, lines):
        if line.kind != "aside" or line not in said:
            yield line
            said.add(line)


def _clickable(line: Line, commands: Mapping[str, int]) -> Line:
    def link(name: re.Match[str]) -> str:
        return f"</{name[1]}:{commands[name[1]]}>" if name[1] in commands else name[0]

    return Line(line.kind, reworded(line, partial(_COMMAND.sub, link)))


def _fitting(text: str, room: int, most_elements: int = ELEMENTS) -> str:
    """Return as much of a prompt as there is room for."""
    if fits(text, room, most_elements):
        return text
    rest = "… `/status` shows the rest."
    return _stacked(split(text[: 2 * room], room - length(rest) - 1, most_elements - 1)[0], rest)


def _stacked(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def _mentioned(users: Collection[int], text: str) -> set[int]:
    return {user for user in users if f"<@{user}>" in text}


def _as_file(reply: Reply) -> File:
    text = render([*reply.lines, *reply.prompt], secrets=reply.secrets, escape=str)
    return File("reply.txt", _stacked(text, reply.draft).encode())


def _abridged(text: str, room: int) -> str:
    """Return how a long text starts and how it ends, in one message. Rows stay whole, or a spoiler could open."""
    half, rows = (room - length(_IN_THE_FILE)) // 2 - 1, list(short_rows(text, ELEMENTS // 2))
    start = _first_rows(rows, half)
    end = _first_rows(reversed(rows[len(start) :]), half)
    return "\n".join([*start, _IN_THE_FILE, *reversed(end)]).strip()


def _first_rows(rows: Iterable[str], room: int) -> list[str]:
    taken, count = [], 0
    for row in rows:
        room -= length(row) + 1
        count += elements(row)
        if room < 0 or count > ELEMENTS // 2:
            break
        taken.append(row)
    return taken
