"""Simulated fights a second, and how time and memory grow with their number: `python -m benchmarks.fights`.

One core is timed in CPU seconds, which a busy machine disturbs least. All cores are timed by the clock.
`--beside DIR` times another checkout in turns with this one, by running its own copy of this file.
"""

import argparse
import json
import platform
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from statistics import fmean

from benchmarks.playtest.arena import matchup, stock
from rules.auto.fight import Fight, Matchup
from rules.game import AnyGame
from rules.games.corpses import CORPSES
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.two_d10 import TWO_D10

HERE = Path(__file__).parents[1]
FIGHTS, RUNS, TARGET = 100, 5, 2_000
FIGHTER = "level 2, str +1, dex +1, armor 2, hp 10, weapon Sword d8 slashing"

Timings = dict[str, list[tuple[int, float]]]
"""By encounter, each fight's turns and CPU seconds."""


def encounters() -> dict[str, tuple[AnyGame, Matchup]]:
    made = {"Corpses | Eight equal fighters": (CORPSES, eight_fighters())}
    for game, monsters in [
        (CORPSES, ["Bandit", "Oathless Knight", "Moor Wolf", "Ogre"]),
        (TWO_D10, ["Brigand", "Tomb Knight", "Hexer", "Ogre"]),
        (TWENTY_FOUR, ["Reaver", "Town Guard", "War Hound", "Iron Sentinel"]),
    ]:
        heroes = [hero.stats for hero in game.HEROES[:4]]
        start = matchup(game, heroes, stock(game.MONSTERS, *monsters), players=True)
        made[f"{game.TITLE} | Four stock heroes against {', '.join(monsters)}"] = game, start
    return made


def eight_fighters() -> Matchup:
    return matchup(CORPSES, [FIGHTER] * 4, [FIGHTER] * 4, players=True)


def timed(game: AnyGame, start: Matchup, index: int) -> tuple[int, float]:
    began = time.process_time()
    fight = Fight(game, start, 1, index)
    fight.finish()
    return fight.state.turns_begun, time.process_time() - began


def timed_in(checkout: Path) -> Timings:
    command = [sys.executable, "-m", "benchmarks.fights", "--timings"]
    timings: Timings = json.loads(subprocess.check_output(command, cwd=checkout))
    return timings


def best_of(runs: list[Timings], encounter: str) -> tuple[float, float]:
    """Return turns a fight and fights a second, taking each fight at its quickest."""
    turns, seconds = zip(*map(min, zip(*(run[encounter] for run in runs), strict=True)), strict=True)
    return fmean(turns), 1 / fmean(seconds)


def speeds(other: Path | None) -> None:
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(timed_in(HERE))
        if other:
            theirs.append(timed_in(other))
    heads = ["Turns a fight", "Fights a CPU second", *(["Its turns", "Its fights", "Times as fast"] if other else [])]
    print(f"| System | Encounter | {' | '.join(heads)} |\n|---|---|{'--:|' * len(heads)}")
    for encounter in ours[0]:
        turns, rate = best_of(ours, encounter)
        row = f"| {encounter} | {turns:.0f} | {rate:.0f} |"
        if other:
            its_turns, its_rate = best_of(theirs, encounter)
            row += f" {its_turns:.0f} | {its_rate:.0f} | {rate / its_rate:.2f} |"
        print(row, flush=True)


def play(start: Matchup, fights: int, cores: int = 1) -> None:
    from bot.analysis.simulate import play_on_cores

    play_on_cores("corpses", [start], fights=fights, seed=1, cores=cores)


def cpu_seconds(start: Matchup, fights: int) -> float:
    began = time.process_time()
    play(start, fights)
    return time.process_time() - began


def peak_kib(start: Matchup, fights: int) -> float:
    """In a run of its own, since tracing slows everything."""
    tracemalloc.start()
    play(start, fights)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description="Time simulated fights.")
    parser.add_argument("--beside", type=Path, metavar="DIR", help="another checkout, such as a release")
    parser.add_argument("--timings", action="store_true", help="only print one run's timings, as JSON")
    options = parser.parse_args()
    if options.timings:
        print(json.dumps({name: [timed(*each, n) for n in range(FIGHTS)] for name, each in encounters().items()}))
        return
    if options.beside and not (options.beside / "rules").is_dir():
        parser.error(f"{options.beside} is not a checkout")
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    speeds(options.beside)

    start = eight_fighters()
    print("\n| Fights | CPU seconds | ms a fight | Peak KiB allocated |\n|--:|--:|--:|--:|")
    for fights in (50, 200, 800):
        seconds = cpu_seconds(start, fights)
        print(f"| {fights} | {seconds:.2f} | {1000 * seconds / fights:.1f} | {peak_kib(start, fights):.0f} |")

    from bot.analysis.simulate import usable_cores

    began, cores = time.perf_counter(), usable_cores()
    play(start, TARGET, cores)
    print(f"\n{TARGET:,} fights on {cores} cores: {time.perf_counter() - began:.1f} s, with the workers' start")


if __name__ == "__main__":
    main()
