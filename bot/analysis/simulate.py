"""Running a simulation: against the clock for `/simulate`, or on every core for the command line."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from operator import add
from time import perf_counter
from typing import NamedTuple, Self

from bot.analysis.workers import Workers
from bot.table import Table
from bot.table.games import GAMES
from rules.auto.fight import Fight, Matchup
from rules.auto.forecast import Forecast
from rules.auto.tally import Tally, compare
from rules.data import from_json
from rules.errors import OverLimit, Refusal
from rules.game import AnyGame
from rules.packs.homebrew import Homebrew
from rules.sheets.tactics import Tactics

SEED = 1
"""Always the same, so reruns share their first fights. How many are played depends on time, so figures can differ."""
BUDGET = 2.5
"""Seconds for fights, which leaves the rest of three for the chart."""
LEAST_TIME = 0.5
"""Seconds that a job still gets when it has spent its budget waiting for a worker."""
SHARP = 0.03
"""The 95% margin on a chance of winning at which more fights are not worth waiting for."""
PATIENCE = 20
"""Seconds from the command until sharpening stops."""
SLICE = 0.5
"""Seconds for which sharpening holds the worker, and so the most that it delays another GM's first answer."""
BETWEEN_ANSWERS = 3
BATCH = 25
MOST_WORKERS = 4
"""For `/simulate`. Each starts only when it is needed, and has the memory of the first."""


@dataclass(frozen=True)
class Simulation:
    """One `/simulate`, as far as it has come. It goes to a worker, and comes back with more fights."""

    key: str
    matchups: Sequence[Matchup]
    """The table as it is, after whatever it is compared with: itself without its packs, or with other tactics."""
    most: int | None
    asked_at: float
    """From `perf_counter`, which all processes share, so starting a worker costs budget."""
    chart: bool = False
    tallies: Sequence[Tally] = ()
    tactics: Sequence[Tactics | None] = ()
    """The players' in each matchup, if that is how they differ."""
    first: int = 0
    stride: int = 1
    """Of the fights from number `first`, it plays one in so many. Other workers play the rest."""

    @property
    def fights(self) -> int:
        return self.tallies[0].fights if self.tallies else 0

    @property
    def sharp(self) -> bool:
        return all(tally.chance("won").margin <= SHARP for tally in self.tallies)

    def goes_on(self) -> bool:
        return self.fights != self.most and not self.sharp and perf_counter() < self.asked_at + PATIENCE

    def played_until(self, deadline: float) -> Self:
        game, first = GAMES[self.key], self.first + self.fights * self.stride
        return self.plus(
            compare_until(game, self.matchups, self.most, lambda: perf_counter() > deadline, first, self.stride)
        )

    def plus(self, more: Sequence[Tally]) -> Self:
        return replace(self, tallies=list(map(add, self.tallies, more)) if self.tallies else more)

    def forecasts(self) -> list[Forecast]:
        start = from_json(GAMES[self.key].State, self.matchups[-1].snapshot)
        return [Forecast.of(tally, start) for tally in self.tallies]


class Progress(NamedTuple):
    """What there is to show."""

    simulation: Simulation
    forecasts: list[Forecast]
    chart: bytes | None
    sharpening: bool


def first_answer(simulation: Simulation) -> Progress:
    """Play what fits in the budget, in a worker."""
    import bot.pictures.simulation  # noqa: F401 - slow to load, so it comes out of the budget too

    simulation = simulation.played_until(max(simulation.asked_at + BUDGET, perf_counter() + LEAST_TIME))
    if not simulation.fights:
        raise OverLimit(
            "This encounter is too long to play even once in the time allowed. "
            "`endround simulate` takes a `/gm export` file, and has no limit."
        )
    return _progress(simulation, simulation.goes_on())


async def sharpen(progress: Progress, workers: Workers, turn: asyncio.Lock) -> AsyncIterator[Progress]:
    """Yield an answer with more fights every few seconds. The last is no longer `sharpening`.

    All runs share `turn`, so that only one slice is ever ahead of a first answer.
    """
    simulation = start = progress.simulation
    lanes = lanes_of(start, workers)
    while progress.sharpening:
        goes_on, due = True, perf_counter() + BETWEEN_ANSWERS
        try:
            while goes_on and perf_counter() < due:
                played = simulation.fights
                lanes = await play_slices(lanes, workers, turn)
                simulation = together(start, lanes)
                goes_on = simulation.fights > played and simulation.goes_on()  # one fight may outlast a slice
            async with turn:
                progress = await workers.run(_progress, simulation, goes_on)
        except Refusal:  # the worker died, so the last answer stands
            progress = progress._replace(sharpening=False)
        yield progress


def lanes_of(simulation: Simulation, workers: Workers) -> list[Simulation]:
    """Share out the fights that are left among the cores that are idle."""
    cores = min(idle_cores(), workers.size)
    return [replace(simulation, tallies=(), first=simulation.fights + lane, stride=cores) for lane in range(cores)]


async def play_slices(lanes: Sequence[Simulation], workers: Workers, turn: asyncio.Lock) -> list[Simulation]:
    async with turn:
        return await asyncio.gather(*(workers.run(_play_slice, lane) for lane in lanes))


def together(start: Simulation, lanes: Sequence[Simulation]) -> Simulation:
    return reduce(Simulation.plus, (lane.tallies for lane in lanes), start)


def _play_slice(simulation: Simulation) -> Simulation:
    return simulation.played_until(min(perf_counter() + SLICE, simulation.asked_at + PATIENCE))


def _progress(simulation: Simulation, sharpening: bool) -> Progress:
    from bot.pictures.simulation import forecast_chart  # only workers need it

    forecasts = simulation.forecasts()
    return Progress(simulation, forecasts, forecast_chart(forecasts[-1]) if simulation.chart else None, sharpening)


def by_the_book(table: Table, matchup: Matchup) -> Matchup:
    """Return a table's matchup as it would be without its packs."""
    if not table.homebrew.packs:
        raise Refusal("This table has no pack to compare. `/homebrew import` adds one.")
    return matchup.by_the_book(table.game, Homebrew(table.game).rules(table.settings))


def compare_until(
    game: AnyGame,
    matchups: Sequence[Matchup],
    fights: int | None,
    time_is_up: Callable[[], bool],
    first: int = 0,
    stride: int = 1,
) -> list[Tally]:
    """Play each matchup's fights, from number `first`, until time is up. The first matchup is the baseline.

    The fight in progress is dropped from all of them: counting it as undecided would bias the rest.
    """
    tallies = [Tally() for _ in matchups]
    for index in count(first, stride) if fights is None else range(first, fights, stride):
        results = []
        for matchup in matchups:
            fight = Fight(game, matchup, SEED, index)
            while not fight.over:
                if time_is_up():
                    return tallies
                fight.play_on()
            results.append(fight.finish())
        tallies[0].record(results[0])
        for tally, result in zip(tallies[1:], results[1:], strict=True):
            tally.record(result, baseline=results[0])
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


def idle_cores() -> int:
    """Return how many cores the last minute's load leaves free, and at least one."""
    load = os.getloadavg()[0] if hasattr(os, "getloadavg") else 0
    return max(round(usable_cores() - load), 1)


def _batches(fights: int) -> Iterator[range]:
    return (range(start, min(start + BATCH, fights)) for start in range(0, fights, BATCH))


def _play_batch(key: str, matchups: Sequence[Matchup], seed: int, indices: range) -> list[Tally]:
    """Play some fights. A system is a module, which can't be sent to another process, so it goes by its key."""
    return compare(GAMES[key], matchups, seed, indices)
