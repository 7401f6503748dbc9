"""The practice table: the real bot on a simulated Discord, served to a browser on loopback."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.preview import Preview

from bot.app import Endround, create_bot
from bot.delivery import payloads
from bot.delivery.bursts import BURST
from bot.render.controls import Button
from rules.chance import Dice
from rules.game import AnyGame

_WELCOME = (
    "Press **Start the fight**. As the GM you can play for everyone, or switch player under **Viewing as**. "
    "Type `/` for commands: `/help` explains."
)
_ALONE = " `/gm autopilot` on `foes` lets you play alone."
_SLOW, _STALE = 4, 60
"""Seconds after which the page has given up on a command, and after which its times are out of date."""


@asynccontextmanager
async def practice_table(game: AnyGame, dice: Dice | None = None, port: int | None = None) -> AsyncIterator[Preview]:
    """Set up a GM, two players and a fight ready to start, in a database that is thrown away afterwards."""
    with TemporaryDirectory(prefix="endround-") as folder:
        bot = create_bot(Path(folder) / "practice.db", dice)
        async with simcord.run(bot, shard_count=1, check_errors=False) as env:
            try:
                channel, people = await _set_up(env, bot, game)
                async with env.preview(channel, viewers=people, layout="channel", port=port) as preview:
                    clock = asyncio.create_task(_keep_time(env, bot, preview))
                    try:
                        yield preview
                    finally:
                        clock.cancel()
                        await asyncio.wait([clock])
            finally:
                await bot.close()


async def _set_up(
    env: simcord.Env, bot: Endround, game: AnyGame
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.advance_clock(max(time.time() - BURST - env.now().timestamp(), 0))
    env.backend.bot_user.name = "Endround"
    guild = env.create_guild("Practice")
    channel = guild.create_text_channel("practice-table", topic="A simulated Discord. Nothing is kept.")
    gm, *players = (guild.add_member(env.create_user(name)) for name in ("GM", "Player 1", "Player 2"))
    await gm.slash(channel, "encounter start", system=game.KEY, name="Practice fight")
    for player, hero in zip(players, game.HEROES, strict=False):
        await player.slash(channel, "character create", name=hero.name, template=hero.name)
    for monster in game.MONSTERS[:3]:
        await gm.slash(channel, "npc add", name=monster.name)
    await env.advance_time(BURST)
    await _leave_one_card(env, bot, channel, gm, _WELCOME + (_ALONE if game.HAS_RULES else ""))
    return channel, [gm, *players]


async def _leave_one_card(
    env: simcord.Env, bot: Endround, channel: simcord.ChannelHandle, gm: simcord.MemberActor, welcome: str
) -> None:
    """Clear the setting up away, and keep the encounter's card with a welcome and only its Start button."""
    card, *others = channel.history(viewer=gm)
    for message in others:
        env.backend.delete_message(channel.id, message.id)
    buttons = [each for row in card.components if isinstance(row, discord.ActionRow) for each in row.children]
    [start] = [
        each for each in buttons if isinstance(each, discord.Button) and each.style is discord.ButtonStyle.primary
    ]
    rows = [[Button(start.label or "", start.custom_id or "", "primary")]]
    [embed] = card.embeds
    embed.description = (embed.description or "").rpartition("\n\n")[0]  # the end tells how to join and add foes
    await (
        bot.get_partial_messageable(channel.id)
        .get_partial_message(card.id)
        .edit(content=welcome, embed=embed, view=payloads.view(rows))
    )
    await env.settle()


async def _keep_time(env: simcord.Env, bot: Endround, preview: Preview) -> None:
    """Move the simulated clock, which stands still by itself. `advance_time` would lose clicks."""
    last = refreshed = idle = time.perf_counter()
    stuck = sharpening = False
    between_ticks = _hold_clicks(preview)
    while True:
        await asyncio.sleep(1)
        last, before = time.perf_counter(), last
        env.backend.advance_clock(last - before)
        if bot.gate.busy:
            stuck = last - idle > _SLOW
            continue
        idle = last
        # The page is not told of a forecast's edits. A refresh can lose a click, so only the last edit gets one.
        was_sharpening, sharpening = sharpening, bool(getattr(bot.get_cog("Simulate"), "sharpening", False))
        stuck |= was_sharpening and not sharpening
        timers = bot.timekeeper.due, bot.trackers.due, bot.sender.cards.redraws.due, bot.sender.moves.due
        if stuck or last - refreshed > _STALE or any(due is not None and due <= bot.now() for due in timers):
            between_ticks.clear()
            with suppress(simcord.SetupError):  # a click is being handled; the next second will do
                await env.advance_time(0)
                await preview.refresh()
                stuck, refreshed = False, last
            between_ticks.set()


def _hold_clicks(preview: Preview) -> asyncio.Event:
    """Make clicks wait for the event. simcord fails one that comes during a tick, and its page then takes no more."""
    allowed, act = asyncio.Event(), preview._action

    async def when_allowed(*args: Any, **options: Any) -> Any:
        await allowed.wait()
        return await act(*args, **options)

    preview._action = when_allowed  # type: ignore[method-assign]
    allowed.set()
    return allowed
