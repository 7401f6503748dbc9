"""A pack's text as plain data, and back."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from rules.errors import OverLimit, Refusal
from rules.text import Text, Words, typed

MOST_BYTES = 100_000

# Around text that was copied from a Discord message.
_FENCE = re.compile(r"\A```(toml)?|```(?=\s*\Z)")
_MOST_DOTS = 300
"""In one line. The time and memory that a dotted key takes to read grow with the square of its length."""


def read_toml(text: str) -> dict[str, Any]:
    if (size := len(text.encode(errors="replace"))) > MOST_BYTES:
        raise OverLimit(f"A pack can be {MOST_BYTES // 1_000} KB at most, and this one has {size:,} bytes. Split it.")
    lines = re.split(r"\r*\n|\r", _FENCE.sub("", text).replace("\N{NO-BREAK SPACE}", " "))
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MOST_DOTS:
            raise OverLimit(f"Line {number} has more than {_MOST_DOTS} dots. Break it into shorter lines.")
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise Refusal("That is not TOML: {}.{}", typed(str(error)[:200]), _advice(error, lines)) from None
    except (RecursionError, ValueError):
        raise OverLimit("That TOML is nested too deeply, or has a number too long to read.") from None


def write_keys(keys: Mapping[str, object]) -> str:
    """Write a line for each key. The values are text, numbers, yes or no, and lists of those."""
    return "".join(f"{key} = {write_value(value)}\n" for key, value in keys.items())


def write_value(value: object) -> str:
    """Write a value, or a quoted key. JSON spells them as TOML does, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _advice(error: tomllib.TOMLDecodeError, lines: list[str]) -> Words:
    at = re.search(r"at line (\d+)", str(error))
    line = lines[int(at[1]) - 1].strip() if at else ""
    if not line:
        return ""
    if re.search("[“”‘’]", line):  # noqa: RUF001
        hint = 'Use straight "quotes", and not the curly ones of a word processor.'
    elif re.search("twice|overwrite|redefine", str(error)):
        hint = "Give each key once. Rows of a list take double brackets, as in `[[wounds.fire]]`."
    elif line.startswith("["):
        hint = 'A heading with a space in it needs quotes, as in `[monsters."Cave Bear"]`.'
    else:
        hint = 'A line is `key = "text in quotes"`, a `[heading]` or a `# comment`.'
    return Text("\nThe line is: {}\n{}", typed(line[:150]), hint)
