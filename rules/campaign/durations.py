"""Lengths of time, in seconds, as people write them."""

import re

from rules.errors import Refusal
from rules.names import fold
from rules.text import counted, listed

_UNITS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60}
_SPAN = re.compile(r"(\d{1,6}(?:\.\d+)?) ?(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?)(?![a-z])[ ,]*(?:and )?")


def read_duration(text: str) -> int:
    """Return seconds, from the likes of `12h`, `2 days` or `1d 6h`."""
    text = fold(text)
    if not text or _SPAN.sub("", text):
        raise Refusal("Give a time with its unit, such as `30m`, `12h` or `2 days`.")
    seconds = {name[0]: size for name, size in _UNITS.items()}
    return round(sum(float(number) * seconds[unit[0]] for number, unit in _SPAN.findall(text)))


def show_duration(seconds: int) -> str:
    if seconds == _UNITS["day"]:
        return "24 hours"
    parts = []
    for name, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        parts += [counted(count, name)] if count else []
    return listed(parts)
