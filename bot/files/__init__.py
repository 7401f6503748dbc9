"""Reading the files that people upload."""

import json
import re
from collections import Counter
from typing import Any

import chardet

from rules.errors import OverLimit, Refusal
from rules.text import bold, typed

MOST_BYTES = 4_000_000
MOST_COLUMNS = 1_000

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
_OTHER_SCRIPTS = ("cp1251", "cp932", "gb18030", "big5hkscs", "cp949")
# A detector can't tell these from Windows-1252 in a short file, so each is a candidate only for those who use it.
_BY_LANGUAGE = {
    **dict.fromkeys(["cs", "hr", "hu", "pl", "ro"], ("cp1250",)),
    **{"el": ("cp1253",), "lt": ("cp1257",), "th": ("cp874",), "tr": ("cp1254",), "vi": ("cp1258",)},
}
# Around text that was copied from a Discord message.
_FENCE = re.compile(r"\A```(json)?|```(?=\s*\Z)")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"A file can be {MOST_BYTES // 1_000_000} MB at most, and this one has {size:,} bytes.")


def decode(data: bytes, language: str = "") -> str:
    """Return the text of a file in Unicode or a common code page. `language` is its sender's, as Discord names it."""
    others = () if language.startswith("es") else _OTHER_SCRIPTS  # in a short file, ¡ and ¿ can pass for Chinese
    candidates = (*_ENCODINGS, *others, *_BY_LANGUAGE.get(language, ()))
    encoding = chardet.detect(data, include_encodings=candidates, max_bytes=MOST_BYTES)["encoding"]
    if not encoding:
        raise Refusal("That is not a text file. Save it as CSV or JSON in UTF-8, and attach it again.")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal("I can't read that text. Save the file as CSV or JSON in UTF-8, and attach it again.") from None


def read_json(text: str) -> Any:
    try:
        data = json.loads(_FENCE.sub("", text), object_pairs_hook=_without_repeats)
        json.dumps(data, ensure_ascii=False).encode()  # an escape can spell half a character, which can't be stored
    except json.JSONDecodeError as error:
        raise Refusal(
            "That is not JSON: {} at line {}, column {}.", typed(error.msg), error.lineno, error.colno
        ) from None
    except UnicodeEncodeError:
        raise Refusal("That JSON has a `\\u` escape that is only half of a character.") from None
    except (RecursionError, ValueError):
        raise OverLimit("That JSON is nested too deeply, or has a number too long to read.") from None
    return data


def write_json(data: object) -> bytes:
    return json.dumps(data, indent=2, ensure_ascii=False).encode() + b"\n"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep only the last of two `weapon` keys."""
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        key = key[:100].encode(errors="replace").decode()
        raise Refusal('That JSON has {} twice in one object. Several values go in a list: `["a", "b"]`.', bold(key))
    return found
