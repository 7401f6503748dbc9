"""Regenerate docs/playtest.md and its charts: `python -m benchmarks.playtest`."""

from concurrent.futures import ProcessPoolExecutor
from operator import call

from benchmarks.playtest import corpses, twenty_four, two_d10
from benchmarks.playtest.page import DOCS, bullets, section
from bot.analysis.simulate import usable_cores

OPENING = section(
    "# Playtest",
    "Measured answers to the open questions of three draft games. Every duel is played by [the simulator]"
    "(simulate.md), under the rules that referee real tables, with this project's rulings and the default house rules.",
    '    pip install ".[bench]"\n    python -m benchmarks.playtest',
    "That command writes this page and its charts, so edit `benchmarks/playtest/` and not this file. Its seeds are "
    "fixed, and it stops if the figures no longer support a finding.",
    "Brackets hold 95% confidence intervals. Duelists are NPCs, so ties favor neither, and between equals each wins "
    "half. Read [what the figures cannot show](#what-the-figures-cannot-show) before changing a rule on their account.",
)
CLOSING = section(
    "## What the figures cannot show",
    bullets(
        "**The best play.** Even smart tactics look no further than one turn. A figure is what a rule does "
        "under those tactics, and [another tactic can change it](#which-axis-ends-fights).",
        "**Other sheets.** Each answer comes from one or two builds in a duel. Parties, spells, terrain and other "
        "levels may differ; `endround simulate --set` tries a house rule on your own table.",
        "**The fiction.** Nobody flees, yields or bargains, Corpses has no map, and whatever a GM would narrate has no "
        "effect.",
        "**The next fight.** Everyone starts fresh, so lasting wounds, Stress and broken gear cost nothing.",
        "**Certainty.** An interval allows for the dice alone. None is adjusted for the number of comparisons, so "
        "about 1 in 20 of them misses its true value.",
        "**Fun.** An even duel can be dull, and a lopsided rule can make a good story.",
    ),
)


def main() -> None:
    with ProcessPoolExecutor(usable_cores()) as pool:
        sections = list(pool.map(call, [*corpses.SECTIONS, *two_d10.SECTIONS, *twenty_four.SECTIONS]))
    (DOCS / "playtest.md").write_text("\n\n".join([OPENING, *sections, CLOSING]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
