"""The yardstick: a bare discord.py bot that answers `/ping` with a constant. `benchmarks.load` starts it."""

import os
import sys

import discord

from tests.process.launch import point_at_fake


def main() -> None:
    point_at_fake(int(sys.argv[1]))
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def ping(interaction: discord.Interaction) -> None:
        await interaction.response.send_message("Pong.")

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main()
