"""Taps and messages a turn in live fights played from the buttons, on a simulated Discord."""

import asyncio
import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import create_bot
from bot.table import Caller
from bot.table.games import GAMES
from rules.chance import RandomDice

FIGHTS = {"corpses": (2, "Bandit", 3), "2d10": (2, "Brigand", 3), "24": (1, "Footpad", 1)}
"""For each game: how many of its first heroes fight how many of which monster."""
MOST_TAPS = 600


async def fight(game: str, seed: int) -> Counter[str]:
    """Play to the end from the first row: its first button in a turn, and any of them for a question.

    Where that row has nothing to do, the turn is ended.
    """
    heroes, monster, monsters = FIGHTS[game]
    with TemporaryDirectory() as folder:
        bot, chooser = create_bot(Path(folder) / "fight.db", RandomDice(seed)), random.Random(seed)
        async with simcord.run(bot, shard_count=1) as env:
            guild = env.create_guild()
            channel = guild.create_text_channel("table")
            gm, *players = (guild.add_member(env.create_user(name)) for name in ("gm", "ana", "bo"))
            await gm.slash(channel, "encounter start", system=game)
            for player, hero in zip(players, GAMES[game].HEROES[:heroes], strict=False):
                await player.slash(channel, "character create", name=hero.name, template=hero.name)
            await gm.slash(channel, "npc add", name=monster, count=monsters)
            before, taps = len(channel.history()), 0
            await gm.slash(channel, "next")
            while True:
                async with bot.tables.look(Caller(guild.id, channel.id, gm.id), bot.now()) as context:
                    table = context.table
                if table.state.decided or taps == MOST_TAPS:
                    break
                card = next(each for each in reversed(channel.history()) if each.components)
                user = next(each for each in (gm, *players) if each.mention in card.content)
                buttons = _main_buttons(card)
                await user.click(card, custom_id=chooser.choice(buttons) if table.asking else buttons[0])
                taps += 1
            messages = len(channel.history()) - before
            await bot.close()
    return Counter(turns=table.state.turns_begun, taps=taps, messages=messages)


def _main_buttons(card: discord.Message) -> list[str]:
    buttons = [each for row in card.components for each in getattr(row, "children", ())]
    buttons = [each for each in buttons if isinstance(each, discord.Button)]
    main = [each for each in buttons if each.style is discord.ButtonStyle.primary]
    return [each.custom_id for each in main or [each for each in buttons if each.label in ("End turn", "Pass")]]


async def main(fights: int) -> None:
    for game in FIGHTS:
        counts = [await fight(game, seed) for seed in range(1, fights + 1)]
        whole = sum(counts, Counter())
        print(f"{GAMES[game].TITLE}: {fights} fights, {whole['turns']} turns")
        for what in ("taps", "messages"):
            rates = [each[what] / each["turns"] for each in counts]
            mean = whole[what] / whole["turns"]
            print(f"  {mean:.2f} {what} a turn; single fights {min(rates):.2f} to {max(rates):.2f}")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 20))
