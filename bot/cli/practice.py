"""The practice table: the real bot on a simulated Discord, served to a browser on loopback."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.app import Endround, create_bot
from rules.chance import Dice
from rules.system import AnySystem

_WELCOME = (
    "Press **Start the fight**. As the GM you can play for everyone, or switch player under **Viewing as**. "
    "Type `/` and pick a command from the list: `/help` explains, and `/gm autopilot` on `foes` lets you play alone."
)


@asynccontextmanager
async def practice_table(
    system: AnySystem, dice: Dice | None = None, port: int | None = None
) -> AsyncIterator[Preview]:
    """Set up a GM, two players and a fight ready to start, in a database that is thrown away afterwards."""
    with TemporaryDirectory(prefix="endround-") as folder:
        bot = create_bot(Path(folder) / "practice.db", dice)
        async with simcord.run(bot, shard_count=1, check_errors=False) as env:
            try:
                channel, people = await _set_up(env, system)
                async with env.preview(channel, viewers=people, layout="channel", port=port) as preview:
                    clock = asyncio.create_task(_keep_time(env, bot, preview))
                    try:
                        yield preview
                    finally:
                        clock.cancel()
                        await asyncio.wait([clock])
            finally:
                await bot.close()


async def _set_up(env: simcord.Env, system: AnySystem) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))
    env.backend.bot_user.name = "Endround"
    guild = env.create_guild("Practice")
    channel = guild.create_text_channel("practice-table", topic="A simulated Discord. Nothing is kept.")
    gm, *players = (guild.add_member(env.create_user(name)) for name in ("GM", "Player 1", "Player 2"))
    await gm.slash(channel, "encounter start", system=system.KEY, name="Practice fight")
    for player, hero in zip(players, system.HEROES, strict=False):
        await player.slash(channel, "character create", name=hero.name, template=hero.name)
    for monster in system.MONSTERS[:3]:
        await gm.slash(channel, "npc add", name=monster.name)
    await gm.send(channel, _WELCOME)
    return channel, [gm, *players]


async def _keep_time(env: simcord.Env, bot: Endround, preview: Preview) -> None:
    """Move the simulated clock, which stands still by itself. `advance_time` would lose clicks."""
    last = time.perf_counter()
    while True:
        await asyncio.sleep(1)
        last, before = time.perf_counter(), last
        env.backend.advance_clock(last - before)
        if any(due is not None and due <= bot.now() for due in (bot.timekeeper.due, bot.trackers.due)):
            with suppress(simcord.SetupError):  # a click is being handled; the next second will do
                await env.advance_time(0)
                await preview.refresh()
