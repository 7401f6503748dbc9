"""All that talks to Discord."""

import discord


def now() -> float:
    return discord.utils.utcnow().timestamp()
