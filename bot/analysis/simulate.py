"""Running a simulation: against the clock for `/simulate`, or on every core for the command line."""

import asyncio
import os
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from operator import add
from time import perf_counter

from bot.analysis.workers import Workers
from bot.table import Table
from bot.table.systems import SYSTEMS
from rules.errors import Refusal
from rules.packs.homebrew import Homebrew
from rules.simulation.fight import Fight, Matchup
from rules.simulation.forecast import Comparison, Forecast
from rules.simulation.tally import Tally, compare
from rules.system import AnySystem

SEED = 1
"""Always the same, so reruns share their first fights. How many are played depends on time, so figures can differ."""
BUDGET = 2.5
"""Seconds for fights, which leaves the rest of three for the chart."""
LEAST_TIME = 0.5
"""Seconds that a job still gets when it has spent its budget waiting for a worker."""
BATCH = 25


def forecast_in_time(
    key: str, matchup: Matchup, fights: int | None, asked_at: float, *, chart: bool
) -> tuple[Forecast, bytes | None]:
    """Forecast in a worker.

    `asked_at` is from `perf_counter`, which all processes share, so starting up costs budget.
    """
    from bot.pictures.simulation import forecast_chart  # slow to load, so it comes out of the budget too

    system = SYSTEMS[key]
    [tally] = _play_in_time(system, [matchup], fights, asked_at)
    forecast = Forecast.of(tally, system.State.model_validate_json(matchup.snapshot))
    return forecast, forecast_chart(forecast) if chart else None


def compare_in_time(key: str, without: Matchup, with_: Matchup, fights: int | None, asked_at: float) -> Comparison:
    """Play a table's fights without its packs and with them, on the same seeds, in a worker."""
    system = SYSTEMS[key]
    before, after = _play_in_time(system, [without, with_], fights, asked_at)
    start = system.State.model_validate_json(with_.snapshot)
    return Comparison(Forecast.of(before, start), Forecast.of(after, start), after.gain())


def by_the_book(table: Table, matchup: Matchup) -> Matchup:
    """Return a table's matchup as it would be without its packs."""
    if not table.homebrew.packs:
        raise Refusal("This table has no pack to compare. `/homebrew import` adds one.")
    return matchup.by_the_book(table.system, Homebrew(table.system).rules(table.settings))


def play_until(system: AnySystem, matchup: Matchup, fights: int | None, time_is_up: Callable[[], bool]) -> Tally:
    return compare_until(system, [matchup], fights, time_is_up)[0]


def compare_until(
    system: AnySystem, matchups: Sequence[Matchup], fights: int | None, time_is_up: Callable[[], bool]
) -> list[Tally]:
    """Play each matchup's fights until time is up. The first is the baseline.

    The fight in progress is dropped from all of them: counting it as undecided would bias the rest.
    """
    tallies = [Tally() for _ in matchups]
    for index in count() if fights is None else range(fights):
        results = []
        for matchup in matchups:
            fight = Fight(system, matchup, SEED, index)
            while not fight.over:
                if time_is_up():
                    return tallies
                fight.play_on()
            results.append(fight.finish())
        tallies[0].record(results[0])
        for tally, result in zip(tallies[1:], results[1:], strict=True):
            tally.record(result, baseline=results[0])
    return tallies


def _play_in_time(system: AnySystem, matchups: Sequence[Matchup], fights: int | None, asked_at: float) -> list[Tally]:
    deadline = max(asked_at + BUDGET, perf_counter() + LEAST_TIME)
    tallies = compare_until(system, matchups, fights, lambda: perf_counter() > deadline)
    if not tallies[0].fights:
        raise Refusal(
            "This encounter is too long to play even once in the time allowed. "
            "`endround simulate` takes a `/gm export` file, and has no limit."
        )
    return tallies


def play_on_cores(
    key: str,
    matchups: Sequence[Matchup],
    *,
    fights: int,
    seed: int,
    cores: int,
    advance: Callable[[int], object] = lambda played: None,
) -> list[Tally]:
    """Return a tally for each matchup. A core takes a batch only when it is free, so nothing piles up."""
    totals = [Tally() for _ in matchups]
    batches = _batches(fights)

    def note(tallies: list[Tally]) -> None:
        totals[:] = map(add, totals, tallies)
        advance(tallies[0].fights)

    async def keep_busy(workers: Workers) -> None:
        for batch in batches:
            note(await workers.run(_play_batch, key, matchups, seed, batch))

    async def share_out() -> None:
        workers = Workers(per_minute=0, size=cores)
        try:
            await asyncio.gather(*(keep_busy(workers) for _ in range(cores)))
        finally:
            workers.close()

    if cores > 1 and fights > BATCH:
        asyncio.run(share_out())
    else:
        for batch in batches:
            note(_play_batch(key, matchups, seed, batch))
    return totals


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(fights: int) -> Iterator[range]:
    return (range(start, min(start + BATCH, fights)) for start in range(0, fights, BATCH))


def _play_batch(key: str, matchups: Sequence[Matchup], seed: int, indices: range) -> list[Tally]:
    """Play some fights. A system is a module, which can't be sent to another process, so it goes by its key."""
    return compare(SYSTEMS[key], matchups, seed, indices)
