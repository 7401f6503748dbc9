"""Rolls a second beside the d20 package: `python -m benchmarks.dice`, with the `bench` group installed.

The two take turns and are timed in CPU seconds, so that a busy machine slows both alike.
"""

import platform
import time
from collections.abc import Callable
from statistics import median

import d20

from rules.chance import RandomDice
from rules.dice import describe, parse, roll
from rules.dice.notation.request import read_request
from rules.text import resolve
from rules.text.english import joined

ROUNDS, ROLLS = 15, 1_000
Work = Callable[[], object]


class NoCache(dict[str, object]):
    def __setitem__(self, key: str, value: object) -> None:
        """Forget it."""


def contestants(text: str, cached: bool, worded: bool) -> tuple[Work, Work]:
    # Both throw with Python's Mersenne Twister, the only source that d20 has.
    dice, read, roller = RandomDice(1), parse if cached else read_request, d20.Roller()
    if not cached:
        roller._parse_cache = NoCache()

    def reply() -> str:
        return resolve(joined(describe(roll(read(text), dice), 2000), "\n"), secrets=True)

    if worded:
        return reply, lambda: str(roller.roll(text))
    return lambda: roll(read(text), dice).totals, lambda: roller.roll(text).total


def rate(work: Work) -> float:
    start = time.process_time()
    for _ in range(ROLLS):
        work()
    return ROLLS / (time.process_time() - start)


def row(text: str, cached: bool, worded: bool) -> str:
    pair = contestants(text, cached, worded)
    rounds = [[rate(work) for work in pair] for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    case = f"`{text}` | {'on' if cached else 'off'} | {'reply text' if worded else 'total'}"
    return f"| {case} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.1f} |"


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.machine()}; median of {ROUNDS} rounds\n")
    print("| Roll | Caches | Result | Endround | d20 | Ratio |\n|---|---|---|--:|--:|--:|")
    for worded in (False, True):
        for cached in (False, True):
            for text in ("1d20+5", "4d6kh3"):
                print(row(text, cached, worded))


if __name__ == "__main__":
    main()
