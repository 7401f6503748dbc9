"""Rendering lines for Discord: here they are hidden, escaped and split to fit."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache

from bot.render.prose import in_line, quoted
from bot.render.sizes import ELEMENTS, MARKDOWN, MESSAGE, elements, length
from rules.text import Line, Text, Words, resolve, scrubbed
from rules.text.lines import Kind, as_line
from rules.text.markdown import SPOILER, spans
from rules.text.parts import Marked, Part, parts_of
from rules.text.reading import Piece, seen, without_styles

_STARTS = {"title": "## ", "heading": "### ", "narration": "> ", "note": "-# ", "aside": "-# "}
_MARKDOWN = re.compile(r"[\\*_~|`]|\](?=\()|<(?=[@#:/]|[at]:|id:|https?:)|^(?=[#>]|-[# ])\S")
_ONLY_WORDS = re.compile("[A-Za-z0-9 ,]*")
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")


def escape(text: str) -> str:
    """Make typed text show as it is, on one line, and ping nobody."""
    if _ONLY_WORDS.fullmatch(text):
        return text
    return _MENTION.sub("@\u200b", _MARKDOWN.sub(r"\\\g<0>", re.sub(r"\s*[\r\n]\s*", " ", text)))


def render(lines: Words | Iterable[Words], *, secrets: bool, escape: Callable[[str], str] | None = None) -> str:
    """Return lines as Discord's Markdown. A line that was all secret is left out.

    An `escape` takes the place of the usual treatment of typed text and phrases.
    """
    rows: list[str] = []
    for line in map(as_line, [lines] if isinstance(lines, Words) else lines):
        rows += _rows(line.kind, line.parts, secrets, escape)
    return "\n".join(rows).rstrip("\n")


@lru_cache(maxsize=4_096)  # most of a card's lines were on the card before
def _rows(kind: Kind, parts: tuple[Part, ...], secrets: bool, instead: Callable[[str], str] | None) -> list[str]:
    line = Line(kind, Text.of(parts))
    if line.prose:
        return [*quoted(line.prose), ""]  # some clients take the row straight after a quote for more of it
    shown = resolve(line, secrets=secrets, escape=instead or escape, style=None if instead else in_line)
    return [_STARTS.get(kind, "") + shown] if shown or not line else []


def plain(line: Words, *, secrets: bool, most: int = 100) -> str:
    """Return a line for a place without Markdown, such as a menu."""
    parts = seen(parts_of(line), secrets=secrets)
    words = [without_styles(part) if isinstance(part, str) else in_words(part) for part in parts]
    return clip(" ".join("".join(words).split()), most)


def in_words(piece: Piece | Marked, names: Mapping[int, str] | None = None) -> str:
    """Spell out a piece that only Discord's app can show. Prose loses its spoilers."""
    match piece.kind:
        case "user":
            return (names or {}).get(int(piece.text.strip("<@!>")), "a player")
        case "role":
            return "a role"
        case "emoji":
            return f":{piece.text.split(':')[1]}:"
        case "prose" | "phrase":
            return "".join(span.text for span in spans(scrubbed(piece.text)) if SPOILER not in span.styles)
        case "channel":
            return "another channel"
        case "time":
            return f"{datetime.fromtimestamp(int(piece.text.strip('<>').split(':')[1]), UTC):%Y-%m-%d %H:%M} UTC"
    return piece.text


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def split(text: str, most: int = MESSAGE, most_elements: int | None = ELEMENTS) -> list[str]:
    """Return as few messages as fit, broken between lines wherever a line allows. In code, no elements count."""
    messages, count = [""], 0
    for row in short_rows(text, most_elements) if most_elements else text.split("\n"):
        for piece in _lengths_of(row, most):
            count += elements(piece)
            if length(messages[-1]) + 1 + length(piece) > most or (most_elements and count > most_elements):
                messages.append("")
                count = elements(piece)
            messages[-1] += f"\n{piece}" if messages[-1] else piece
    return [message for message in messages if message.strip()]


def short_rows(text: str, most_elements: int) -> Iterator[str]:
    """Yield a text's rows. One with too many elements is broken, and its quote and styles go on in the next."""
    for row in text.split("\n"):
        if elements(row) <= most_elements:
            yield row
            continue
        start, carried, taken, count = "", "", 0, 0
        opened: list[str] = []
        just_opened = 0  # where the last mark that opened a style ends
        for found in MARKDOWN.finditer(row):
            if found.lastgroup == "start":
                start = found[0]
            elif found[0] in opened:
                opened.remove(found[0])
            elif found.lastgroup:
                # A few are spare, since a break straight after an opening mark would leave an empty style.
                if count >= most_elements - 8 and found.start() > just_opened:
                    yield carried + row[taken : found.start()].rstrip() + "".join(reversed(opened))
                    carried, taken, count = start + "".join(opened), found.start(), len(opened)
                count += 1
                if found.lastgroup == "mark":
                    opened.append(found[0])
                    just_opened = found.end()
        yield carried + row[taken:]


def link(guild: int, channel: int, message: int | None = None) -> str:
    return f"https://discord.com/channels/{guild}/{channel}" + (f"/{message}" if message else "")


def timestamp(moment: float, style: str = "R") -> Text:
    """Return a time that each reader sees in their own zone."""
    return Text.of([Marked("time", f"<t:{int(moment)}:{style}>")])


def _lengths_of(line: str, most: int) -> Iterable[str]:
    while length(line) > most:
        fits = most if length(line[:most]) <= most else most // 2
        cut = line.rfind(" ", fits // 2, fits) + 1 or fits
        cut -= (cut - len(line[:cut].rstrip("\\"))) % 2  # never between a backslash and what it escapes
        yield line[:cut]
        line = line[cut:]
    yield line
