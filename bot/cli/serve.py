"""Running the bot on Discord until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import discord

from bot.app import Endround, create_bot
from bot.cli.settings import Settings
from bot.delivery import portal, reach
from bot.delivery.messages import SEND_ERRORS
from bot.store.database import NotSaved, backup

log = logging.getLogger(__name__)

_TOKEN_REVOKED = 4004
WRONG_TOKEN = "Discord refused DISCORD_TOKEN. Reset the token on the developer portal's Bot page."


class CannotStart(Exception):
    """One line that tells the host what to put right."""


async def serve(settings: Settings) -> None:
    try:
        read_posts = settings.endround_read_posts and await _may_read_posts(settings)
        async with create_bot(settings.endround_database, backups=settings.backup_folder, read_posts=read_posts) as bot:
            await until_stopped(_run(bot, settings))
    except discord.LoginFailure:
        raise CannotStart(WRONG_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise CannotStart(
            "Message Content Intent was turned off in the portal. Start again to run without it."
        ) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection for good, with code {error.code}."
        raise CannotStart(WRONG_TOKEN if error.code == _TOKEN_REVOKED else closed) from None
    except backup.UnusableDatabase as error:
        raise CannotStart(str(error)) from None
    except NotSaved as trouble:
        raise CannotStart(f"The bot can't start, because {trouble}: {settings.endround_database}") from None
    except (*SEND_ERRORS, discord.GatewayNotFound) as error:
        raise CannotStart(f"Discord can't be reached: {' '.join(str(error).split())[:300]}") from None


async def _may_read_posts(settings: Settings) -> bool:
    granted = portal.grants_posts(await portal.read_application(settings.token))
    if not granted:
        print(portal.POSTS_NOT_GRANTED)
    return granted


async def _run(bot: Endround, settings: Settings) -> None:
    await bot.login(settings.token)
    assert bot.application
    print(f"Logged in as {bot.user}. The database is {settings.endround_database}.")
    for line in (*portal.problems(bot.application), *portal.advice(bot.application)):
        print(line)
    print(f"Invite the bot: {reach.invite(bot.application.id)}", flush=True)
    gc.freeze()  # what start-up loaded stays for good, so no collection need look at it again
    gc.set_threshold(20_000)
    backups = asyncio.create_task(_back_up_daily(settings))
    try:
        await bot.connect()
    finally:
        backups.cancel()


async def _back_up_daily(settings: Settings) -> None:
    """Looks every hour, so that neither restarts nor one failure leave a day without its backup."""
    while keep := settings.endround_backups_kept:
        try:
            with backup.explained("The daily backup failed"):
                await asyncio.to_thread(
                    backup.keep_daily, settings.endround_database, settings.backup_folder, keep, discord.utils.utcnow()
                )
        except backup.UnusableDatabase as error:
            log.error("%s", error)
        await asyncio.sleep(3_600)


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Await `work` until Ctrl+C or SIGTERM, and then return so that the caller can close in good order."""
    task = asyncio.ensure_future(work)
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    with suppress(asyncio.CancelledError):
        await task
