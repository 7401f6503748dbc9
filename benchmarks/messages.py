"""Messages a turn in live Corpses fights played from the buttons, on a simulated Discord."""

import asyncio
import random
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import create_bot
from rules.chance import RandomDice
from rules.games.corpses import CORPSES

FIGHTS = 20


async def fight(seed: int) -> Counter[str]:
    """Count the turns and messages of two heroes against three Bandits, with targets and defenses chosen at random."""
    with TemporaryDirectory() as folder:
        bot, chooser = create_bot(Path(folder) / "fight.db", RandomDice(seed)), random.Random(seed)
        async with simcord.run(bot, shard_count=1) as env:
            guild = env.create_guild()
            channel = guild.create_text_channel("table")
            gm, *players = (guild.add_member(env.create_user(name)) for name in ("gm", "ana", "bo"))
            await gm.slash(channel, "encounter start")
            for player, hero in zip(players, CORPSES.HEROES, strict=False):
                await player.slash(channel, "character create", name=hero.name, template=hero.name)
            await gm.slash(channel, "npc add", name="Bandit", count=3)
            before = len(channel.history())
            await gm.slash(channel, "next")
            while "decided" not in (card := channel.history()[-1]).content:
                user = next(each for each in (gm, *players) if each.mention in card.content)
                await user.click(card, custom_id=chooser.choice(_main_buttons(card)))
            posted = channel.history()[before:]
            await bot.close()
    stories = "".join(message.embeds[0].description or "" for message in posted)
    return Counter(drawn=stories.count("chit is drawn"), free=stories.count("gets a **free turn"), messages=len(posted))


def _main_buttons(card: discord.Message) -> list[str]:
    buttons = [each for row in card.components for each in getattr(row, "children", ())]
    main = [each for each in buttons if each.style is discord.ButtonStyle.primary]
    return [each.custom_id for each in main or [each for each in buttons if each.label == "End turn"]]


async def main() -> None:
    counts = [await fight(seed) for seed in range(1, FIGHTS + 1)]
    rates = [each["messages"] / (each["drawn"] + each["free"]) for each in counts]
    messages, drawn, free = (sum(each[key] for each in counts) for key in ("messages", "drawn", "free"))
    print(f"{messages} messages for {drawn} drawn turns and {free} free ones")
    print(f"{messages / (drawn + free):.2f} a turn, or {messages / drawn:.2f} a drawn turn")
    print(f"single fights: {min(rates):.2f} to {max(rates):.2f} a turn")


if __name__ == "__main__":
    asyncio.run(main())
