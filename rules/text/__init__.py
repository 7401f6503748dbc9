"""Marked text: Markdown in which user text and secrets are fenced off for the bot to escape and hide.

The fences are Unicode noncharacters, which exist for such internal use, so wording stays plain f-strings.
Marked text leaves a wording function as a `Line`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

TOTAL = "\ufdd8"
"""Stands on both sides of a roll's total in prose."""

_BREAK = "\ufdd7"  # a line break in prose, which would otherwise let a split tear the fence
_PROSE = re.compile("\ufdd5([^\ufdd0-\ufdd6]*)\ufdd6")
_PHRASE = re.compile("\ufdd9([^\ufdd0-\ufdef]*)\ufdda")
_USERS_WORDS = re.compile("(\ufdd0[^\ufdd1]*\ufdd1|\ufdd5[^\ufdd6]*\ufdd6|\ufdd9[^\ufdda]*\ufdda)")
_FENCE = re.compile("[\ufdd0-\ufdef]")
_SECRET_FENCE = re.compile("[\ufdd2-\ufdd4]")
_TYPED = re.compile("\ufdd0([^\ufdd0\ufdd1]*)\ufdd1")
_INNERMOST_SECRET = re.compile("\ufdd2([^\ufdd2-\ufdd4]*)\ufdd3([^\ufdd2-\ufdd4]*)\ufdd4")
_PIECE = re.compile(
    "\ufdd0(?P<typed>[^\ufdd1]*)\ufdd1"
    "|\ufdd5(?P<prose>[^\ufdd6]*)\ufdd6"
    "|\ufdd9(?P<phrase>[^\ufdda]*)\ufdda"
    r"|(?P<style>\*\*|__|~~|\|\||`|^(?:-#|#+|>) )|(?P<user><@\d+>)|(?P<channel><#\d+>)"
    r"|(?P<time><t:\d+:\w>)|(?P<words>[^*_~|`<\ufdd0-\ufdef]+|.)",
    re.DOTALL,
)


class Piece(NamedTuple):
    kind: str
    """`words`, `typed`, `prose`, a `phrase`, a `style`'s mark, the mention of a `user` or `channel`, or a `time`."""
    text: str


def typed(text: object) -> str:
    """Mark text that a user wrote, or that must not be read as Markdown. A secret in it stays one."""
    text = str(text)
    if text.isprintable():  # so it has no fence and no line break
        return f"\ufdd0{text}\ufdd1"
    if _SECRET_FENCE.search(text):
        return secret(typed(resolve(text, secrets=True)), typed(resolve(text, secrets=False)))
    if "\n" in text:  # a break inside the fence would let a split tear it
        text = " ".join(filter(None, map(str.strip, text.split("\n"))))
    return f"\ufdd0{unfenced(text)}\ufdd1"


def prose(text: str) -> str:
    """Mark writing that keeps its own Markdown and paragraphs. Of all fences, only a `TOTAL` can be inside it."""
    text = TOTAL.join(map(unfenced, text.split(TOTAL)))
    rows = "\n".join(row.rstrip() for row in text.strip().splitlines())
    return "\ufdd5" + re.sub("\n{3,}", "\n\n", rows).replace("\n", _BREAK) + "\ufdd6"


def prose_in(text: str) -> str | None:
    """Return what was written, if the marked text is prose and nothing else."""
    found = _PROSE.fullmatch(text)
    return found[1].replace(_BREAK, "\n") if found else None


def phrase(text: str) -> str:
    """Mark a few words of a user's, such as a Stunt, that keep their own Markdown inside one of the bot's lines."""
    return f"\ufdd9{' '.join(unfenced(text).split())}\ufdda"


def has_phrase(text: str) -> bool:
    return _PHRASE.search(text) is not None


def reworded(text: str, change: Callable[[str], str]) -> str:
    """Return marked text with the bot's own words changed, and all that users wrote left alone."""
    return "".join(part if place % 2 else change(part) for place, part in enumerate(_USERS_WORDS.split(text)))


def bold(text: object) -> str:
    return f"**{typed(text)}**"


def secret(text: str, instead: str = "") -> str:
    """Mark text for the GM's eyes. Everyone else reads `instead`. Each line has its own fence."""
    first, line_break, rest = text.partition("\n")
    more = "\n\ufdd2" + rest.replace("\n", "\ufdd3\ufdd4\n\ufdd2") + "\ufdd3\ufdd4" if line_break else ""
    return f"\ufdd2{first}\ufdd3{instead}\ufdd4{more}"


def resolve(
    text: str, *, secrets: bool, escape: Callable[[str], str] = str, style: Callable[[str], str] | None = None
) -> str:
    """Return marked text as Markdown for one reader. Whatever a broken fence may have held is hidden, or escaped.

    Phrases go through `style`. Without one they are escaped, like typed text.
    """
    if text.isprintable():  # no fence is
        return str(text)
    text = _for_reader(text, secrets=secrets)
    if "\ufdd5" in text:
        text = _PROSE.sub(lambda match: typed(match[1].replace(_BREAK, "\n")), text)
    resolved = _TYPED.sub(lambda match: escape(match[1]), text)
    if "\ufdd9" in resolved:
        resolved = _PHRASE.sub(lambda match: (style or escape)(match[1]), resolved)
    return escape(unfenced(text)) if _FENCE.search(resolved) else resolved


def is_blank(text: str, *, secrets: bool) -> bool:
    """Return whether marked text leaves this reader nothing to read."""
    may_vanish = _FENCE.match(text) or _SECRET_FENCE.search(text)
    return not (resolve(text, secrets=secrets) if may_vanish else text)


def pieces(text: str, *, secrets: bool) -> Iterator[Piece]:
    """Take marked text apart for one reader, for a renderer that does not speak Discord's Markdown."""
    for match in _PIECE.finditer(_for_reader(text, secrets=secrets)):
        assert match.lastgroup
        yield Piece(match.lastgroup, unfenced(match[match.lastgroup].replace(_BREAK, "\n")))


def unfenced(text: str) -> str:
    """Drop the characters that fences are made of, from text that is not marked."""
    return _FENCE.sub("", text)


def unstyled(text: str) -> str:
    """Return marked text without its own styles. What a user typed stays whole."""
    return _PIECE.sub(lambda match: "" if match["style"] else match[0], text)


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join as in a sentence: "a, b and c"."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def some(words: Sequence[str], most: int = 10) -> str:
    """Do as `listed`, but name only the first few of a long list: "a, b and 7 more"."""
    return listed(words if len(words) <= most else [*words[:most], f"{len(words) - most:,} more"])


def terms(bonuses: Mapping[str, int]) -> str:
    """Return what a roll adds, to follow its dice: " + 2 STR − 1 armor"."""
    return "".join(f" {'+' if bonus > 0 else '−'} {abs(bonus)} {name}" for name, bonus in bonuses.items() if bonus)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _for_reader(text: str, *, secrets: bool) -> str:
    found = 1
    while found and "\ufdd2" in text:
        text, found = _INNERMOST_SECRET.subn(itemgetter(1 if secrets else 2), text)
    if not _SECRET_FENCE.search(text):
        return str(text)
    if secrets:
        return _SECRET_FENCE.sub("", text)
    stray = list(_SECRET_FENCE.finditer(text))
    start = stray[0].start() if stray[0][0] == "\ufdd2" else 0
    end = stray[-1].end() if stray[-1][0] == "\ufdd4" else len(text)
    return text[:start] + text[end:]
