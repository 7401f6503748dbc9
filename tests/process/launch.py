"""`python -m tests.process.launch PORT [ARGUMENTS]` runs `endround` against the fake Discord on that loopback port."""

import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket

LOOPBACK = "127.0.0.1"


def point_at_fake(port):
    """Only the port can be chosen, and from here on this process can look up or reach no other address."""

    def refuse_elsewhere(event, arguments):
        if event in ("socket.connect", "socket.getaddrinfo"):
            address = arguments[1] if event == "socket.connect" else arguments[:2]
            if address != (LOOPBACK, port):
                raise PermissionError(f"{address} is not the fake Discord")

    sys.addaudithook(refuse_elsewhere)
    discord.http.Route.BASE = f"http://{LOOPBACK}:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{LOOPBACK}:{port}/gateway")


if __name__ == "__main__":
    point_at_fake(int(sys.argv[1]))
    from bot.cli import app

    app(sys.argv[2:], prog_name="endround")
