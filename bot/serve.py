"""Running the bot on Discord until it is told to stop."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.app import PERMISSIONS, create_bot
from bot.store.database import UnusableDatabase


class CannotStart(Exception):
    """One line that tells the host what to put right."""


async def serve(token: str, database: Path) -> None:
    if not (token.isascii() and token.isprintable()):
        raise CannotStart("DISCORD_TOKEN has characters that no token has. Copy it again from the developer portal.")
    async with create_bot(database) as bot:
        try:
            await bot.login(token)
            assert bot.application_id
            print(f"Logged in as {bot.user}. The database is {database}.")
            print(f"Invite the bot: {discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)}", flush=True)
            await until_stopped(bot.connect())
        except discord.LoginFailure:
            raise CannotStart(
                "Discord refused DISCORD_TOKEN. Reset the token on the developer portal's Bot page."
            ) from None
        except UnusableDatabase as error:
            raise CannotStart(str(error)) from None
        except (aiohttp.ClientError, OSError, discord.DiscordServerError) as error:
            raise CannotStart(f"Discord can't be reached: {error}") from None


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Await `work` until Ctrl+C or SIGTERM, and then return so that the caller can close in good order."""
    task = asyncio.ensure_future(work)
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    with suppress(asyncio.CancelledError):
        await task
