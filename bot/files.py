"""Reading the files that people upload."""

import json
from typing import Any

from rules.errors import Refusal
from rules.marks import typed

MOST_BYTES = 1_000_000


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"A file can be 1 MB at most, and this one has {size:,} bytes.")


def decode(data: bytes) -> str:
    return data.decode("utf-8-sig")


def read_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(f"That is not JSON: {typed(error.msg)} at line {error.lineno}, column {error.colno}.") from None
    except (RecursionError, ValueError):
        raise Refusal("That JSON is nested too deeply, or has a number too long to read.") from None
