"""Simulated fights a second, and how time and memory grow with their number: `python -m benchmarks.fights`.

One core is timed in CPU seconds, which a busy machine disturbs least. All cores are timed by the clock.
"""

import platform
import time
import tracemalloc
from statistics import fmean

from benchmarks.playtest.arena import matchup, stock
from bot.analysis.simulate import play_on_cores, usable_cores
from bot.table.systems import SYSTEMS
from rules.simulation.fight import Fight, Matchup

FIGHTS, TARGET = 300, 2_000
ENCOUNTERS = [
    ("corpses", ["Bandit", "Bandit", "Moor Wolf", "Ogre"]),
    ("corpses", ["Bandit", "Oathless Knight", "Moor Wolf", "Ogre"]),
    ("2d10", ["Brigand", "Tomb Knight", "Hexer", "Ogre"]),
    ("24", ["Reaver", "Town Guard", "War Hound", "Iron Sentinel"]),
]


def four_against_four(key: str, monsters: list[str]) -> Matchup:
    system = SYSTEMS[key]
    return matchup(system, [hero.stats for hero in system.HEROES[:4]], stock(system.MONSTERS, *monsters), players=True)


def speed(key: str, monsters: list[str]) -> str:
    start, turns = four_against_four(key, monsters), []
    began = time.process_time()
    for index in range(FIGHTS):
        fight = Fight(SYSTEMS[key], start, 1, index)
        fight.finish()
        turns.append(fight.state.turns_begun)
    rate = FIGHTS / (time.process_time() - began)
    return f"| {SYSTEMS[key].TITLE} | {', '.join(monsters)} | {fmean(turns):.0f} | {rate:.0f} |"


def cpu_seconds(start: Matchup, fights: int) -> float:
    began = time.process_time()
    play_on_cores("corpses", [start], fights=fights, seed=1, cores=1)
    return time.process_time() - began


def peak_kib(start: Matchup, fights: int) -> float:
    """In a run of its own, since tracing slows everything."""
    tracemalloc.start()
    play_on_cores("corpses", [start], fights=fights, seed=1, cores=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1024


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| System | Four stock heroes against | Turns a fight | Fights a CPU second |\n|---|---|--:|--:|")
    for key, monsters in ENCOUNTERS:
        print(speed(key, monsters), flush=True)

    start = four_against_four(*ENCOUNTERS[0])
    print("\n| Fights | CPU seconds | ms a fight | Peak KiB allocated |\n|--:|--:|--:|--:|")
    for fights in (50, 200, 800):
        seconds = cpu_seconds(start, fights)
        print(f"| {fights} | {seconds:.2f} | {1000 * seconds / fights:.1f} | {peak_kib(start, fights):.0f} |")

    began = time.perf_counter()
    play_on_cores("corpses", [start], fights=TARGET, seed=1, cores=usable_cores())
    print(
        f"\n{TARGET:,} fights on {usable_cores()} cores: {time.perf_counter() - began:.1f} s, with the workers' start"
    )


if __name__ == "__main__":
    main()
