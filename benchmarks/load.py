"""The real bot's speed against a fake Discord on loopback: `python -m benchmarks.load [PARTS] [--scale 0.1]`."""

import argparse
import asyncio
import gc
import os
import platform
import sqlite3
import time
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median, quantiles

from benchmarks import load_rig as rig
from benchmarks.load_rig import Fight
from tests.process.fake import Interaction
from tests.process.host import Table

SAMPLES, RATE = 1_000, 200


def scaled(count: int, scale: float) -> int:
    return max(round(count * scale), 2)


def ms(seconds: float) -> str:
    return f"{seconds * 1_000:,.2f} ms"


async def interleaved(count: int, *timed: Callable[[], Awaitable[float]]) -> list[float]:
    """The median of each. They take turns, so that a busy machine slows them alike."""
    rounds = [[await each() for each in timed] for _ in range(count)]
    return [median(samples) for samples in zip(*rounds, strict=True)]


async def latency(scale: float, under: Path | None) -> None:
    """The `/attack` round trip, beside a bare bot's and one fsync."""
    async with rig.running(under) as host, rig.running(under, "benchmarks.load_bare") as bare:
        fight, channel = await Fight.at(host), Table(bare)

        async def ping() -> float:
            await rig.settle()
            await rig.accepted(sent := await channel.send("ping"))
            return rig.round_trip(sent)

        async def fsync() -> float:
            await rig.settle()
            return rig.fsync(host.folder)

        attack, constant, disk = await interleaved(scaled(SAMPLES, scale), fight.attack, ping, fsync)
    print(f"/attack {ms(attack)}, bare bot {ms(constant)}, fsync {ms(disk)}")
    print(f"/attack is {(attack - disk) / constant:.2f} times the bare bot, plus one fsync (target: 4)")


async def crowd(scale: float, under: Path | None) -> None:
    """200 commands a second for a minute at 1,000 tables, while `/odds` and `/simulate` run."""
    async with rig.running(under) as host:
        idle: asyncio.Queue[Fight] = asyncio.Queue()
        for fight in await rig.many(scaled(1_000, scale), lambda: Fight.at(host)):
            idle.put_nowait(fight)
        count, waits = scaled(60 * RATE, scale), []
        costly = deque(await rig.many(scaled(60, scale), lambda: Fight.at(host)))
        finished: dict[str, list[float]] = {"odds": [], "simulate": []}
        workers = 0.0

        def note(sent: Interaction, due: float) -> None:
            assert sent.answered_at
            waits.append(sent.answered_at - due)

        async def command(due: float) -> None:
            fight = await idle.get()
            note(await fight.step(), due)
            idle.put_nowait(fight)

        async def watch_workers() -> None:
            nonlocal workers
            while True:
                workers = max(workers, rig.workers_megabytes(host))
                await asyncio.sleep(0.1)

        async def work_out(due: float, name: str, **options: str) -> None:
            costly.rotate()  # a new user each time, since each has a limited rate
            await rig.accepted(sent := await costly[0].table.send(name, **options))
            note(sent, due)
            finished[name].append(time.perf_counter() - due)

        start, watching = time.perf_counter(), asyncio.create_task(watch_workers())
        async with asyncio.TaskGroup() as tasks:
            for number in range(count):
                due = start + number / RATE  # on schedule, whether or not the bot keeps up
                await asyncio.sleep(due - time.perf_counter())
                tasks.create_task(command(due))
                if number % (2 * RATE) == 0:
                    tasks.create_task(work_out(due, "odds", dice=f"{10 + number // RATE % 20}d6kh5", against="4d10"))
                if number % (4 * RATE) == 0:
                    tasks.create_task(work_out(due, "simulate"))
        watching.cancel()
        memory = rig.megabytes(host)
    print(f"{len(waits):,} interactions at {idle.qsize():,} tables; later than 3 s: {sum(wait > 3 for wait in waits)}")
    print(f"first response: median {ms(median(waits))}, 99% {ms(quantiles(waits, n=100)[-1])}, worst {ms(max(waits))}")
    for name, took in finished.items():
        print(f"{len(took)} /{name} results: median {median(took):.1f} s, the slowest {max(took):.1f} s")
    print(f"memory: {memory:.0f} MB, and at most {workers:.0f} MB in worker processes")


async def growth(scale: float, under: Path | None) -> None:
    """`/attack` among 10,000 stored tables, and 5,000 steps into a fight, beside a new fight in a new database."""
    tables, steps = scaled(10_000, scale), scaled(5_000, scale)
    async with rig.running(under) as new, rig.running(under) as full, rig.running(under) as long:
        await rig.many(tables, full.table)
        fights = [await Fight.at(host) for host in (new, full, long)]
        for _ in range(steps):
            await fights[2].step()
        for host in (new, full, long):  # so that memory shows what is stored, and not the traffic that stored it
            await host.bot.stop()
            await host.start()
        usual, crowded, late = await interleaved(scaled(SAMPLES // 4, scale), *(fight.attack for fight in fights))
        for host, case, took in (
            (new, "a new fight", usual),
            (full, f"{tables:,} stored tables", crowded),
            (long, f"{steps:,} steps in", late),
        ):
            size = host.query("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0] / 2**20
            print(
                f"{case}: {ms(took)}, {took / usual:.2f} times; memory {rig.megabytes(host):.0f} MB, file {size:.0f} MB"
            )


async def peak(scale: float, under: Path | None) -> None:
    """The most commands a second: 50 tables, each giving the next as soon as the last is answered."""
    async with rig.running(under) as host:
        fights = await rig.many(50, lambda: Fight.at(host))
        start, cpu = time.perf_counter(), rig.cpu_seconds(host)

        async def play(fight: Fight) -> int:
            played = 0
            while time.perf_counter() < start + 30 * scale:
                await fight.step()
                played += 1
            return played

        count = sum(await asyncio.gather(*map(play, fights)))
        took, cpu = time.perf_counter() - start, rig.cpu_seconds(host) - cpu
        print(
            f"{count / took:,.0f} commands a second, {ms(cpu / count)} of CPU each; memory {rig.megabytes(host):.0f} MB"
        )


PARTS = {part.__name__: part for part in (latency, crowd, growth, peak)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every count and length")
    parser.add_argument("--folder", type=Path, help="where the databases go; the temporary folder by default")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS) or not 0 < options.scale <= 10:
        parser.error(f"the parts are {', '.join(PARTS)}, and the scale is above 0 and at most 10")
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores")
    gc.disable()  # a pause in this process would count against the bot
    for name in options.parts or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        asyncio.run(PARTS[name](options.scale, options.folder and options.folder.absolute()))
        print(f"load average {os.getloadavg()[0]:.1f}", flush=True)
        gc.collect()


if __name__ == "__main__":
    main()
