"""How long the costliest legal commands keep other tables waiting: `python -m benchmarks.stalls [CASES]`.

While each command runs on the real bot, another table sends one correction after another. Its slowest is the stall.
"""

import asyncio
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks import load_rig as rig
from tests.process.host import Table, reply_to

Step = tuple[str, dict[str, Any]]


def do(command: str, /, **options: Any) -> Step:
    return command, options


def many(pattern: str, count: int = 100) -> str:
    return ", ".join(pattern.format(number) for number in range(count))


def autopilot() -> Iterator[Step]:
    yield do("gm autopilot", target="foes")
    yield do("gm autopilot", target="party")
    yield do("next")


def heavy_dice() -> Iterator[Step]:
    yield do("encounter start")
    for side in ("party", "foes"):
        yield do(
            "npc add",
            name=f"One of the {side}",
            count=3,
            side=side,
            stats="hp 9999, " + many("weapon W{0} 350d20kh{0}1 fire", 30),
        )
        yield do("gm set", target=side, stats=many("weapon X{0} 350d20kh50+{0} cold", 70))
    yield from autopilot()


def long_dice() -> Iterator[Step]:
    yield do("encounter start")
    for number, side in enumerate(("party", "foes")):
        yield do("npc add", name=f"One of the {side}", side=side, stats="hp 9999, extra attacks 20")
        for batch in range(6):
            dice = "+".join(["3d6kh2"] * 135) + f"+{number}{batch}" + "{0}"
            yield do("gm set", target=side, stats=many(f"weapon W{batch}{{0}} {dice} fire", 6))
    yield from autopilot()


def rolled_stats() -> Iterator[Step]:
    yield do("encounter start")
    yield do("npc add", name="Giant", count=100, stats="hp 100d20kh50, gold 100d20kh50")
    yield do("gm set", target="*", stats=many("counter c{} 20d20kh10", 10))


def crowd(system: str, sheet: str, arsenal: str, *layout: Step) -> Iterator[Step]:
    """A hundred combatants with long names, a few of them with all that a sheet can hold."""
    yield do("encounter start", system=system)
    yield from layout
    yield do("npc add", name="Captain", side="party", stats=sheet, count=2)
    for entries in arsenal.split("|"):
        yield do("gm set", target="party", stats=many(entries))
    yield do("npc add", name="R" * 60, stats=sheet, count=98)
    yield do("gm turn", target="Captain 1")
    yield do("gm condition", target="*", name="c" * 64)
    yield do("gm set", target="*", stats=many("condition d{}", 10))
    if system == "24":
        yield do("24 range", target="*", other="*", state="melee")
        yield do("24 board")
    for below in range(10):
        yield do(
            "orders add",
            who="*",
            question={"corpses": "defense", "2d10": "near miss"}.get(system, "blocked push"),
            answer="ask me",
            below=-below,
        )
    yield from (do(command) for command in ("orders list", "status", "gm export", "encounter log", "inbox"))
    yield do("gm damage", target="*", amount="1")
    yield from autopilot()
    yield do("gm undo", steps=5)
    yield do("gm redo")
    yield do("orders clear")
    yield do("encounter end")
    yield do("encounter start")
    yield do("privacy export")


_TWO_D10 = "weapon W{} range long|spell S{} actions 1 cost 0 base 3 area two range long|item I{} heals d4"
CASES = {
    "heavy-dice": heavy_dice,
    "long-dice": long_dice,
    "rolled-stats": rolled_stats,
    "corpses": lambda: crowd("corpses", "hp 999", "weapon W{} d6 fire|spell S{} d6 cold|item I{} heals d4"),
    "zones": lambda: crowd("2d10", "hp 999", _TWO_D10, *(do("2d10 zone", name=f"Z{n}") for n in range(24))),
    "grid": lambda: crowd("2d10", "hp 999, speed 99", _TWO_D10, do("2d10 grid", width=26, height=26)),
    "24": lambda: crowd("24", "stamina 999", "weapon W{}|tag T{}"),
}


async def stall(table: Table, bystander: Table, step: Step) -> float:
    """Return the bystander's longest wait."""
    reply, waits = asyncio.create_task(table.run(step[0], **step[1])), []
    while not reply.done() or not waits or table.undelivered():
        await reply_to(sent := await bystander.send("gm heal", target="Brynn"))
        waits.append(rig.round_trip(sent))
    if (text := (await reply)["text"]).startswith("🚫"):  # a refusal is quick, and would flatter the figures
        raise RuntimeError(f"/{step[0]} was refused: {text[:200]}")
    return max(waits)


async def main(names: list[str]) -> None:
    async with rig.Bench({}).running() as host:
        bystander = await host.table()
        for name in names:
            table = Table(host)
            stalls = [(await stall(table, bystander, step), step[0]) for step in CASES[name]()]
            worst = ", ".join(f"/{command} {seconds:.2f} s" for seconds, command in sorted(stalls, reverse=True)[:3])
            print(f"{name}: {worst}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or list(CASES)))
