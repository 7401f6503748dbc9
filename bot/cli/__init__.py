"""The `endround` command. Heavy imports wait until a subcommand needs them."""

import asyncio
import io
import logging
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated, NoReturn

import typer

from bot.cli import dice, hosting, simulate
from bot.cli.terminal import refusing
from rules.names import pick

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
dice.register(app)
simulate.register(app)
app.add_typer(hosting.app)


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Run the Endround bot. With no DISCORD_TOKEN, open the practice table."""
    for stream in (sys.stdout, sys.stderr):  # redirected on Windows, they would be in a code page that lacks our signs
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if context.invoked_subcommand:
        return
    import discord

    from bot.cli.serve import CannotStart, serve
    from bot.cli.settings import read_settings

    settings = read_settings()
    if not settings.token:
        print("No DISCORD_TOKEN is set, so this is the practice table. The README tells how to get onto a server.")
        open_practice()
        return
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(level=logging.WARNING)
    try:
        asyncio.run(serve(settings))
    except CannotStart as problem:
        fail(str(problem))


@app.command("practice")
def open_practice(
    system: Annotated[str, typer.Option(help="The game: corpses, 2d10, 24 or open.")] = "corpses",
    port: Annotated[
        int | None, typer.Option(min=1, max=65_535, help="The loopback port; a free one by default.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
) -> None:
    """Play at a simulated table in your browser, with no token and nothing kept."""
    if not all(map(find_spec, ("simcord", "linkify_it", "regex"))):
        fail('The practice table needs the "practice" extra. In a checkout, run: pip install ".[practice]"')
    import discord
    import simcord

    from bot.cli.practice import practice_table
    from bot.cli.serve import until_stopped
    from bot.table.games import GAMES

    async def play() -> None:
        async with practice_table(pick(system, GAMES, "system"), port=port) as preview:
            print(f"The practice table is at {preview.url}\nPress Ctrl+C to close it. Nothing is kept.", flush=True)
            if browser and _has_screen():
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            await until_stopped(preview.wait_closed())

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        with refusing(), suppress(KeyboardInterrupt):
            asyncio.run(play())
    except (simcord.SetupError, OSError) as problem:
        fail(f"The practice table can't open: {problem}")


def fail(problem: str) -> NoReturn:
    print(problem, file=sys.stderr)
    raise typer.Exit(1)


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser over this terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
