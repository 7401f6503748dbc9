"""Bots to measure, fights to play on them, and the gauges. The gauges read Linux's /proc."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from tests.process.fake import FakeDiscord, Interaction
from tests.process.host import HERE, Host, Table, reply_to

T = TypeVar("T")

_HEROES = ("Ash", "Birch", "Cedar")
_HERO = "level 2, str +1, dex +2, armor 1, hp 11, rations 3, weapon Bow d6 piercing, weapon Knife d4 slashing"
_HEAL_EVERY = 50


@dataclass(frozen=True)
class Bench:
    """What is measured, and how."""

    checkouts: Mapping[str, Path]
    """The versions of the bot, by name."""
    scale: float = 1
    folder: Path | None = None
    """Where the databases go."""
    rate: int = 200
    """The crowd's commands a second."""

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 2)

    @asynccontextmanager
    async def running(self, checkout: Path = HERE, module: str = "tests.process.launch") -> AsyncIterator[Host]:
        """A bot in its own process, with its own fake Discord and an empty database."""
        with TemporaryDirectory(prefix="endround-", dir=self.folder) as folder:
            async with FakeDiscord() as fake, Host(fake, Path(folder), checkout) as host:
                await host.start(module=module)
                yield host
                if any("ERROR" in process.output for process in host.processes):
                    raise RuntimeError(f"The bot logged an error:\n{host.bot.output[-3_000:]}")


class Fight:
    """Four heroes against four foes in Corpses, without end: Brynn gets the turn, attacks, and a miss is dodged."""

    def __init__(self, table: Table) -> None:
        self.table, self.next, self.attacks = table, "turn", 0

    @classmethod
    async def at(cls, host: Host) -> "Fight":
        table = await host.table()
        for name in _HEROES:
            await table.run("character create", name=name, stats=_HERO)
        await table.run("npc add", name="Bandit", stats=_HERO, count=3)
        await table.run("next")
        return cls(table)

    async def step(self) -> Interaction:
        """Give the next command, and wait for its reply. Every one changes the table."""
        sent: Interaction
        match self.next:
            case "turn":
                sent, self.next = await self.table.send("gm turn", target="Brynn"), "attack"
            case "attack":
                self.attacks += 1
                sent = await self.table.send("attack", target="Ogre")
                self.next = "turn" if self.attacks % _HEAL_EVERY else "heal"
            case "heal":
                sent, self.next = await self.table.send("gm heal", target="Ogre", amount="999"), "turn"
            case _:
                sent, self.next = await self.table.send("defend", choice="Dodge"), "turn"
        if "**Dodge**: " in (await accepted(sent))["text"]:
            self.next = "defend"
        return sent

    async def attack(self) -> float:
        """Play on to the next attack, and return its round trip."""
        while self.next != "attack":
            await self.step()
        await settle()
        return round_trip(await self.step())


async def accepted(sent: Interaction) -> dict[str, Any]:
    """A refusal is quick, and would flatter the figures."""
    reply: dict[str, Any] = await reply_to(sent)
    if reply["text"].startswith(("🚫", "⚠️", "Sorry")):
        raise RuntimeError(f"{sent.payload['data']} got: {reply['content']}")
    return reply


async def many(count: int, make: Callable[[], Awaitable[T]], at_once: int = 50) -> list[T]:
    made: list[T] = []
    while len(made) < count:
        made += await asyncio.gather(*(make() for _ in range(min(at_once, count - len(made)))))
    return made


async def settle() -> None:
    """Let every process finish what follows its last reply, so that a sample times one command alone."""
    await asyncio.sleep(0.005)


def round_trip(sent: Interaction) -> float:
    assert sent.answered_at
    return sent.answered_at - sent.sent_at


def fsync(folder: Path) -> float:
    """The time to append one page to a file and wait for the disk."""
    with (folder / "fsync").open("ab", buffering=0) as file:
        start = time.perf_counter()
        file.write(bytes(4_096))
        os.fsync(file.fileno())
        return time.perf_counter() - start


def megabytes(host: Host) -> float:
    """The resident memory of the bot's own process."""
    return _resident(host.bot.child.pid)


def workers_megabytes(host: Host) -> float:
    threads = Path(f"/proc/{host.bot.child.pid}/task").iterdir()
    children = [child for thread in threads for child in (thread / "children").read_text().split()]
    return sum(map(_resident, children))


def database_megabytes(host: Host) -> float:
    size: int = host.query("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0]
    return size / 2**20


def cpu_seconds(host: Host) -> float:
    user, game = Path(f"/proc/{host.bot.child.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(game)) / os.sysconf("SC_CLK_TCK")


def _resident(pid: int | str) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
