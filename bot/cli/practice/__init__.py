"""The practice table: the real bot on a simulated Discord, served to a browser on loopback."""

import asyncio
import time
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.app import Endround, create_bot
from bot.cli.practice.page import PracticePage
from bot.delivery import payloads
from bot.delivery.bursts import BURST
from bot.render.controls import Button, control_id
from rules.chance import Dice
from rules.game import AnyGame

_WELCOME = (
    "Press **Start the fight**. As the GM you can play for everyone, or switch player under **Viewing as**. "
    "Type a command on one line, or `/` for a list: `/help` explains. "
    "After the fight, go to #town under **Channel**."
)
_ALONE = " `/gm autopilot target:foes` lets you play alone."
_TOWN = """The party's commands work in any channel. Once the first fight has ended, try these here as the GM:
`/party`
`/gm check target:party what:stealth dc:12`
`/gm award target:party gold:10`
`/time pass:2h`
Then go back to the table for the encounter that you have prepared: `/encounter start prepared:Ambush`"""
_AMBUSH = "The road narrows between two banks, and the birds have stopped singing."
_SLOW, _STALE = 4, 60
"""Seconds after which the page has given up on a command, and after which its times are out of date."""


@asynccontextmanager
async def practice_table(game: AnyGame, dice: Dice | None = None, port: int | None = None) -> AsyncIterator[Preview]:
    """Set up a GM, two players and a fight ready to start, in a database that is thrown away afterwards."""
    with TemporaryDirectory(prefix="endround-") as folder:
        bot = create_bot(Path(folder) / "practice.db", dice)
        async with simcord.run(bot, shard_count=1, check_errors=False) as env:
            try:
                channels, people = await _set_up(env, bot, game)
                page = PracticePage(env, channels, people, port or 0, partial(_drop_used_start, env, bot))
                async with page as preview:
                    clock = asyncio.create_task(_keep_time(env, bot, page))
                    try:
                        yield preview
                    finally:
                        clock.cancel()
                        await asyncio.wait([clock])
            finally:
                await bot.close()


def first_foes(game: AnyGame) -> list[str]:
    chosen: dict[str, list[str]] = tomllib.loads(files(__package__).joinpath("first_foes.toml").read_text("utf-8"))
    return chosen.get(game.KEY, [each.name for each in game.MONSTERS[:3]])


async def _set_up(
    env: simcord.Env, bot: Endround, game: AnyGame
) -> tuple[list[simcord.ChannelHandle], list[simcord.MemberActor]]:
    env.backend.advance_clock(max(time.time() - BURST - env.now().timestamp(), 0))
    env.backend.bot_user.name = "Endround"
    guild = env.create_guild("Practice")
    channel = guild.create_text_channel("practice-table", topic="A simulated Discord. Nothing is kept.")
    town = guild.create_text_channel("town", topic="Between fights.")
    gm, *players = (guild.add_member(env.create_user(name)) for name in ("GM", "Player 1", "Player 2"))
    await bot.get_partial_messageable(channel.id).send(_WELCOME + (_ALONE if game.HAS_RULES else ""))
    await bot.get_partial_messageable(town.id).send(_TOWN)
    await gm.slash(channel, "encounter start", system=game.KEY, name="Practice fight")
    for player, hero in zip(players, game.HEROES, strict=False):
        await player.slash(channel, "character create", name=hero.name, template=hero.name)
    for foe in first_foes(game):
        await gm.slash(channel, "npc add", name=foe)
    seen, hidden = game.MONSTERS[:2]
    await gm.slash(
        channel, "encounter save", name="Ambush", foes=f"{seen.name} x2", hidden_foes=hidden.name, intro=_AMBUSH
    )
    await env.advance_time(BURST)
    await _leave_one_card(env, bot, channel, gm)
    return [channel, town], [gm, *players]


async def _leave_one_card(
    env: simcord.Env, bot: Endround, channel: simcord.ChannelHandle, gm: simcord.MemberActor
) -> None:
    """Clear the setting up away, and keep the welcome and the encounter's card, with only its Start button."""
    _, card, *others = channel.history(viewer=gm)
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
        bot.get_partial_messageable(channel.id).get_partial_message(card.id).edit(embed=embed, view=payloads.view(rows))
    )
    await env.settle()


async def _drop_used_start(env: simcord.Env, bot: Endround) -> None:
    """Skip the few seconds for which an encounter's card waits to be redrawn, while it has a Start button."""
    posts = [each for channel in env.backend.messages.values() for each in channel.values() if not each.is_ephemeral]
    controls = [each for post in posts for row in post.components for each in row["components"]]
    if bot.trackers.due and any(each.get("custom_id", "").startswith(control_id("begin")) for each in controls):
        await env.advance_time(max(bot.trackers.due - bot.now(), 0))


async def _keep_time(env: simcord.Env, bot: Endround, preview: PracticePage) -> None:
    """Move the simulated clock, which stands still by itself. `advance_time` would lose clicks."""
    last = refreshed = idle = time.perf_counter()
    stuck = sharpening = False
    while True:
        await asyncio.sleep(1)
        last, before = time.perf_counter(), last
        env.backend.advance_clock(last - before)
        if bot.gate.busy:
            stuck = last - idle > _SLOW
            continue
        idle = last
        # The page is not told of a forecast's edits. A refresh shuts menus, so only the last edit gets one.
        was_sharpening, sharpening = sharpening, bool(getattr(bot.get_cog("Simulate"), "sharpening", False))
        stuck |= was_sharpening and not sharpening
        timers = bot.timekeeper.due, bot.trackers.due, bot.sender.cards.redraws.due, bot.sender.moves.due
        if stuck or last - refreshed > _STALE or any(due is not None and due <= bot.now() for due in timers):
            preview.between_ticks.clear()
            with suppress(simcord.SetupError):  # a click is being handled; the next second will do
                await env.advance_time(0)
                await preview.refresh()
                stuck, refreshed = False, last
            preview.between_ticks.set()
