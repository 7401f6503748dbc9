"""Reading the files that people upload."""

import json
import re
from collections import Counter
from typing import Any

from rules.errors import Refusal
from rules.marks import bold, typed

MOST_BYTES = 1_000_000

# Western text has an accent here and there, perhaps amid punctuation. Three in one run of non-ASCII bytes are another
# script, in a code page of its own; E2 80 starts the punctuation of UTF-8, in a file that is damaged elsewhere.
_PUNCTUATION = rb"\x82\x84\x85\x8b\x91-\x97\x9b\xa0\xa1\xab\xb0\xb7\xbb\xbf"  # quotes, dashes, no-break space and so on
_NOT_WESTERN = re.compile(rb"(?:[^\x00-\x7f%b][%b]*+){3}|\xe2\x80" % (_PUNCTUATION, _PUNCTUATION))
# Around text that was copied from a Discord message.
_FENCE = re.compile(r"\A```(json)?|```(?=\s*\Z)")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"A file can be 1 MB at most, and this one has {size:,} bytes.")


def decode(data: bytes) -> str:
    """Unicode in any of its encodings, else Windows-1252. Statistical detectors fail on some files this short."""
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"I can't read the text in line {line}. Save the file as CSV or JSON in UTF-8, and attach it again."
        ) from None
    if "\0" in text:
        raise Refusal("That is not a text file. Save it as CSV or JSON in UTF-8, and attach it again.")
    return text


def read_json(text: str) -> Any:
    try:
        data = json.loads(_FENCE.sub("", text), object_pairs_hook=_without_repeats)
        json.dumps(data, ensure_ascii=False).encode()  # an escape can spell half a character, which can't be stored
    except json.JSONDecodeError as error:
        raise Refusal(f"That is not JSON: {typed(error.msg)} at line {error.lineno}, column {error.colno}.") from None
    except UnicodeEncodeError:
        raise Refusal("That JSON has a `\\u` escape that is only half of a character.") from None
    except (RecursionError, ValueError):
        raise Refusal("That JSON is nested too deeply, or has a number too long to read.") from None
    return data


def write_json(data: object) -> bytes:
    return json.dumps(data, indent=2, ensure_ascii=False).encode() + b"\n"


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # by the byte-order mark, or the zero bytes of UTF-16 without one
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8" or _NOT_WESTERN.search(data):
            raise
        return data.decode("cp1252")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep only the last of two `weapon` keys."""
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        key = key[:100].encode(errors="replace").decode()
        raise Refusal(f'That JSON has {bold(key)} twice in one object. Several values go in a list: `["a", "b"]`.')
    return found
