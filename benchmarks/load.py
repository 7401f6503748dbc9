"""The real bot's speed against a fake Discord on loopback: `python -m benchmarks.load [PARTS] [--beside CHECKOUT]`."""

import argparse
import asyncio
import gc
import os
import platform
import sqlite3
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks import load_rig as rig
from benchmarks.load_rig import Bench, Fight
from tests.process.fake import Interaction
from tests.process.host import HERE, Host, Table

SAMPLES = 1_000
RATE_LIMITED = ("post", "edit", "pin", "channel")
"""The routes that go by the bot's token, and not by an interaction's."""


def ms(seconds: float) -> str:
    return f"{seconds * 1_000:,.2f} ms"


async def interleaved(count: int, *timed: Callable[[], Awaitable[float]]) -> list[float]:
    """The median of each. They take turns, so that a busy machine slows them alike."""
    rounds = [[await each() for each in timed] for _ in range(count)]
    return [median(samples) for samples in zip(*rounds, strict=True)]


async def latency(bench: Bench) -> None:
    """The `/attack` round trip, beside a bare bot's and one fsync."""
    async with AsyncExitStack() as stack:
        hosts = [await stack.enter_async_context(bench.running(each)) for each in bench.checkouts.values()]
        bare = await stack.enter_async_context(bench.running(module="benchmarks.load_bare"))
        fights, channel = [await Fight.at(host) for host in hosts], Table(bare)

        async def ping() -> float:
            await rig.settle()
            await rig.accepted(sent := await channel.send("ping"))
            return rig.round_trip(sent)

        async def fsync() -> float:
            await rig.settle()
            return rig.fsync(bare.folder)

        constant, disk, *attacks = await interleaved(
            bench.scaled(SAMPLES), ping, fsync, *(each.attack for each in fights)
        )
    print(f"bare bot {ms(constant)}, fsync {ms(disk)}")
    for name, attack in zip(bench.checkouts, attacks, strict=True):
        print(
            f"{name}: /attack {ms(attack)}, which is {(attack - disk) / constant:.2f} times the bare bot plus one fsync"
        )


async def crowd(bench: Bench) -> None:
    """Commands at a steady rate for a minute at 1,000 tables, while `/odds` and `/simulate` run."""
    async with bench.running() as host:
        idle: asyncio.Queue[Fight] = asyncio.Queue()
        for fight in await rig.many(bench.scaled(1_000), lambda: Fight.at(host)):
            idle.put_nowait(fight)
        count, waits = bench.scaled(60 * bench.rate), []
        costly = deque(await rig.many(bench.scaled(60), lambda: Fight.at(host)))
        finished: dict[str, list[float]] = {"odds": [], "simulate": []}
        workers, counted = 0.0, [0]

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

        async def watch_requests() -> None:
            seen = len(host.fake.requests)
            while True:
                await asyncio.sleep(1)
                new, seen = host.fake.requests[seen:], len(host.fake.requests)
                counted.append(sum(route in RATE_LIMITED for route in new))

        async def work_out(due: float, name: str, **options: str) -> None:
            costly.rotate()  # a new user each time, since each has a limited rate
            await rig.accepted(sent := await costly[0].table.send(name, **options))
            note(sent, due)
            finished[name].append(time.perf_counter() - due)

        start, watching = time.perf_counter(), asyncio.gather(watch_workers(), watch_requests())
        async with asyncio.TaskGroup() as tasks:
            for number in range(count):
                due = start + number / bench.rate  # on schedule, whether or not the bot keeps up
                await asyncio.sleep(due - time.perf_counter())
                tasks.create_task(command(due))
                if number % (2 * bench.rate) == 0:
                    tasks.create_task(
                        work_out(due, "odds", dice=f"{10 + number // bench.rate % 20}d6kh5", against="4d10")
                    )
                if number % (4 * bench.rate) == 0:
                    tasks.create_task(work_out(due, "simulate"))
        watching.cancel()
        with suppress(asyncio.CancelledError):
            await watching
        memory = rig.megabytes(host)
    print(f"{len(waits):,} interactions at {idle.qsize():,} tables; later than 3 s: {sum(wait > 3 for wait in waits)}")
    print(f"first response: median {ms(median(waits))}, 99% {ms(quantiles(waits, n=100)[-1])}, worst {ms(max(waits))}")
    for name, took in finished.items():
        print(f"{len(took)} /{name} results: median {median(took):.1f} s, the slowest {max(took):.1f} s")
    print(f"requests that count toward Discord's 50 a second: at most {max(counted)} in a second")
    print(f"memory: {memory:.0f} MB, and at most {workers:.0f} MB in worker processes")


async def growth(bench: Bench) -> None:
    """`/attack` among 10,000 stored tables, and 5,000 steps into a fight, beside a new fight in a new database."""
    tables, steps = bench.scaled(10_000), bench.scaled(5_000)
    async with bench.running() as new, bench.running() as full, bench.running() as long:
        await rig.many(tables, full.table)
        fights = [await Fight.at(host) for host in (new, full, long)]
        for _ in range(steps):
            await fights[2].step()
        for host in (new, full, long):  # so that memory shows what is stored, and not the traffic that stored it
            await host.bot.stop()
            await host.start()
        usual, crowded, late = await interleaved(bench.scaled(SAMPLES // 4), *(fight.attack for fight in fights))
        for host, case, took in (
            (new, "a new fight", usual),
            (full, f"{tables:,} stored tables", crowded),
            (long, f"{steps:,} steps in", late),
        ):
            size = rig.database_megabytes(host)
            print(
                f"{case}: {ms(took)}, {took / usual:.2f} times; memory {rig.megabytes(host):.0f} MB, file {size:.0f} MB"
            )


async def peak(bench: Bench) -> None:
    """The most commands a second: 50 tables, each giving the next as soon as the last is answered."""
    async with AsyncExitStack() as stack:
        hosts = [await stack.enter_async_context(bench.running(each)) for each in bench.checkouts.values()]
        tables = [await rig.many(50, partial(Fight.at, host)) for host in hosts]
        rounds = [
            [await _flat_out(*each, 10 * bench.scale) for each in zip(hosts, tables, strict=True)] for _ in range(3)
        ]
        for name, host, runs in zip(bench.checkouts, hosts, zip(*rounds, strict=True), strict=True):
            rate, cpu = map(median, zip(*runs, strict=True))
            print(f"{name}: {rate:,.0f} commands a second, {ms(cpu)} of CPU each; memory {rig.megabytes(host):.0f} MB")


async def _flat_out(host: Host, fights: list[Fight], seconds: float) -> tuple[float, float]:
    """Return the commands a second, and the CPU seconds of each."""
    start, cpu = time.perf_counter(), rig.cpu_seconds(host)

    async def play(fight: Fight) -> int:
        played = 0
        while time.perf_counter() < start + seconds:
            await fight.step()
            played += 1
        return played

    count = sum(await asyncio.gather(*map(play, fights)))
    return count / (time.perf_counter() - start), (rig.cpu_seconds(host) - cpu) / count


async def year(bench: Bench) -> None:
    """The database after 52 weekly fights of 150 commands, each in a channel of its own."""
    for name, checkout in bench.checkouts.items():
        async with bench.running(checkout) as host:
            for _ in range(bench.scaled(52)):
                fight = await Fight.at(host)
                for _ in range(150):
                    await fight.step()
                await fight.table.run("encounter end")
                await host.bot.stop()
                with suppress(sqlite3.OperationalError):  # in the first release, nothing expires
                    host.query("UPDATE tables SET undo_until = undo_until - ?", 7 * 86_400)
                await host.start()
            print(f"{name}: {rig.database_megabytes(host):.1f} MB")


PARTS = {part.__name__: part for part in (latency, crowd, growth, peak, year)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every count and length")
    parser.add_argument("--rate", type=int, default=200, help="the crowd's commands a second")
    parser.add_argument("--folder", type=Path, help="where the databases go; the temporary folder by default")
    parser.add_argument("--beside", type=Path, help="another checkout, for latency, peak and year to measure too")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS) or not 0 < options.scale <= 10:
        parser.error(f"the parts are {', '.join(PARTS)}, and the scale is above 0 and at most 10")
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores")
    checkouts = {"this checkout": HERE} | ({options.beside.name: options.beside.absolute()} if options.beside else {})
    bench = Bench(checkouts, options.scale, options.folder and options.folder.absolute(), options.rate)
    gc.disable()  # a pause in this process would count against the bot
    for name in options.parts or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        asyncio.run(PARTS[name](bench))
        gc.collect()


if __name__ == "__main__":
    main()
