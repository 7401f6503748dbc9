"""Regenerate docs/playtest.md and its charts: `python -m benchmarks.playtest`."""

from concurrent.futures import ProcessPoolExecutor
from operator import call

from benchmarks.playtest import corpses, twenty_four, two_d10
from benchmarks.playtest.page import DOCS, bullets, section
from bot.analysis.simulate import usable_cores

OPENING = section(
    "# Playtest",
    "[The simulator's](simulate.md) answers to three draft games' open questions, under our rulings and the default "
    "house rules. Brackets hold 95% intervals. Unless noted, duelists are NPCs on `simple` [tactics](tactics.md), and "
    "equals each win half.",
    '    pip install ".[bench]"\n    python -m benchmarks.playtest',
    "That writes this page from `benchmarks/playtest/`, with fixed seeds, and stops if a finding no longer holds.",
)
CLOSING = section(
    "## What the figures cannot show",
    "[The simulator's limits](simulate.md#what-the-figures-cannot-show) apply, and also:",
    bullets(
        "Each answer comes from one or two builds in a duel. `endround simulate --set` tries a rule on your own table.",
        "Everyone starts fresh, so lasting wounds, Stress and broken gear cost nothing.",
        "Intervals are not adjusted for the number of comparisons, so about 1 in 20 misses.",
    ),
)


def main() -> None:
    with ProcessPoolExecutor(usable_cores()) as pool:
        sections = list(pool.map(call, [*corpses.SECTIONS, *two_d10.SECTIONS, *twenty_four.SECTIONS]))
    (DOCS / "playtest.md").write_text("\n\n".join([OPENING, *sections, CLOSING]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
