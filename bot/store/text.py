"""Lines as they are stored. Noncharacters, which no text of a user's holds, mark where each part starts and ends."""

import json
import re
from collections.abc import Sequence

from rules.text import Line, Text, Worded, secret
from rules.text.parts import Marked, Part, Secret

_SECRET, _INSTEAD, _END, _BREAK = "\ufdd2", "\ufdd3", "\ufdd4", "\ufdd7"
_AROUND = {"typed": "\ufdd0{}\ufdd1", "prose": "\ufdd5{}\ufdd6", "phrase": "\ufdd9{}\ufdda"}
_PART = re.compile(
    "\ufdd0(?P<typed>[^\ufdd1]*)\ufdd1?|\ufdd5(?P<prose>[^\ufdd6]*)\ufdd6?|\ufdd9(?P<phrase>[^\ufdda]*)\ufdda?"
    r"|(?P<user><@\d+>)|(?P<channel><#\d+>)|(?P<time><t:\d+:\w>)"
    "|(?P<secret>[\ufdd2-\ufdd4])|(?P<words>[^<\ufdd0-\ufdef]+|<)"
)


def pack(lines: Sequence[Line]) -> str:
    return json.dumps([(line.kind, encode(line)) for line in lines], ensure_ascii=False) if lines else ""


def unpack(stored: str | None, *, for_gm: bool = False) -> list[Line]:
    return [Line(kind, decode(text)) for kind, text in json.loads(stored or "[]") if for_gm or kind != "hidden"]


def encode(text: str | Worded) -> str:
    return "".join(map(_encoded, Text(text).parts))


def decode(stored: str) -> Text:
    """Read what `encode` wrote. Where a secret's marks don't pair up, all that it may have held is secret."""
    parts: list[Part] = []
    starts: list[int] = []
    for found in _PART.finditer(stored):
        kind = found.lastgroup
        if found[0] == _SECRET:
            starts.append(len(parts))
        elif found[0] == _INSTEAD:
            start = starts.pop() if starts else 0
            parts[start:] = secret(Text.of(parts[start:])).parts
            starts.append(start)
        elif found[0] == _END and starts and isinstance(hidden := parts[starts[-1]], Secret):
            start = starts.pop()
            parts[start:] = [hidden._replace(instead=Text.of(parts[start + 1 :]).parts)]
        elif kind == "words":
            parts.append(found[0])
        elif kind and kind != "secret":
            parts.append(Marked._make((kind, found[kind].replace(_BREAK, "\n"))))
    if starts:
        parts[starts[0] :] = secret(Text.of(parts[starts[0] :])).parts
    return Text.of(parts)


def _encoded(part: Part) -> str:
    if isinstance(part, str):
        return part
    if isinstance(part, Marked):
        return _AROUND.get(part.kind, "{}").format(part.text.replace("\n", _BREAK))
    if isinstance(part, Secret):
        return f"{_SECRET}{encode(Text.of(part.for_gm))}{_INSTEAD}{encode(Text.of(part.instead))}{_END}"
    return part.numbers if part.instead is None else encode(secret(part.numbers, part.instead))
