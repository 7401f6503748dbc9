"""The game's own time, in minutes. It moves only when the GM says so, or calls a rest for the whole party.

Someone who rests alone gets ahead of the clock, and gains nothing more while it catches up.
"""

import re

from rules.campaign.durations import read_duration, show_duration
from rules.errors import OverLimit, Refusal
from rules.names import fold
from rules.sheets.combatant import LONGEST_WAIT, Combatant
from rules.text import Text, Words, bold, typed
from rules.text.lines import Line, note

HOUR, DAY = 60, 1_440
_START = 8 * HOUR
_HOUR_OF_DAY = re.compile(r"(?P<hour>\d{1,2})(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>[ap]m)?")
_NAMED_HOURS = {"dawn": 6, "morning": 8, "noon": 12, "dusk": 18, "evening": 18, "midnight": 0}


def reading(minutes: int) -> str:
    day, minute = divmod(minutes + _START, DAY)
    return f"Day {day + 1:,}, {minute // HOUR:02}:{minute % HOUR:02}"


def length(minutes: int) -> str:
    return show_duration(minutes * 60)


def read_length(text: str) -> int:
    minutes = round(read_duration(text) / 60)
    if not 0 < minutes <= LONGEST_WAIT:
        raise OverLimit("The time must be from a minute to ten years.")
    return minutes


def minutes_until(text: str, now: int) -> int:
    """Return how long it is until the clock next shows `18:30`, `6pm` or `dusk`."""
    found = _HOUR_OF_DAY.fullmatch(str(_NAMED_HOURS.get(fold(text), fold(text))))
    if not found or int(found["hour"]) > (12 if found["half"] else 24):
        raise Refusal("I can't read {}. Give an hour such as `18:30`, `6pm` or `dawn`.", bold(text))
    hour = int(found["hour"]) % 12 + 12 * (found["half"] == "pm") if found["half"] else int(found["hour"])
    return (hour * HOUR + int(found["minute"] or 0) - now - _START) % DAY or DAY


def time_left(who: Combatant) -> list[Words]:
    held = [name for name in who.conditions if name in who.due]
    return [Text("{} ends in {}", typed(name), length(who.due[name])) for name in held]


def to_pass(minutes: int) -> Line:
    """Tell the GM of time that one character has spent, which may or may not hold the others up."""
    return note("That takes {}. The GM passes it with `/time pass:{}h`.", length(minutes), minutes // HOUR)
