"""The application as Discord knows it: its settings in the developer portal, and its commands."""

import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.delivery import reach
from bot.store import application as stored
from bot.store.database import Database

log = logging.getLogger(__name__)


POSTS_NOT_GRANTED = (
    "ENDROUND_READ_POSTS is on, but only posts that mention the bot can be read: on the portal's Bot page, "
    "turn on Message Content Intent, and restart."
)


def problems(application: discord.AppInfo) -> Iterator[str]:
    """Yield a line for each setting that has to change, with where to change it."""
    if application.interactions_endpoint_url:
        yield "No command will arrive: on the portal's General Information page, clear Interactions Endpoint URL."
    if application.bot_require_code_grant:
        yield "The invite link won't work: on the portal's Bot page, turn off Requires OAuth2 Code Grant."
    for_servers, for_users = application.guild_integration_config, application.user_integration_config
    if for_users and not for_servers:
        yield "No server can add the bot: on the portal's Installation page, tick Guild Install."
    offered = for_servers and for_servers.oauth2_install_params
    if offered and "bot" not in offered.scopes and not application.custom_install_url:
        yield (
            "The portal's own install link adds the commands without the bot: on its Installation page, "
            "add the bot scope under Guild Install, or set Install Link to None."
        )


def advice(application: discord.AppInfo) -> Iterator[str]:
    """Yield a line for each setting that works as it is, but that a host may want otherwise."""
    if _bars_user_installs(application):
        yield (
            "Dice work only where the bot is. For dice anywhere, tick User Install on the portal's Installation page "
            "and restart."
        )
    if application.bot_public:
        yield (
            "Anyone can add this bot to a server. To stop that, set Install Link to None on the portal's Installation "
            "page, then turn off Public Bot on its Bot page."
        )


def grants_posts(application: discord.AppInfo) -> bool:
    """Return whether the Message Content switch is on. Discord hangs up on a bot that asks without it."""
    return application.flags.gateway_message_content or application.flags.gateway_message_content_limited


def fit_commands(tree: app_commands.CommandTree[Any], application: discord.AppInfo) -> None:
    """Offer no user installs if the application allows none, or Discord would refuse every command."""
    if not _bars_user_installs(application):
        return
    for command in tree.get_commands():
        if command.allowed_installs and command.allowed_installs.user:
            command.allowed_installs = app_commands.AppInstallationType(guild=True)
            command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)


async def read_application(token: str) -> discord.AppInfo:
    """Ask Discord for the settings, without joining the gateway, so that a running bot is not disturbed."""
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        await client.login(token)
        assert client.application
        return client.application


def _bars_user_installs(application: discord.AppInfo) -> bool:
    return application.guild_integration_config is not None and application.user_integration_config is None


async def sync_commands(tree: app_commands.CommandTree[Any], info: discord.AppInfo, database: Database) -> None:
    """Send Discord the commands if they have changed. It allows only 200 command creations a day."""
    fit_commands(tree, info)
    payload = sorted((command.to_dict(tree) for command in tree.get_commands()), key=lambda c: c["name"])
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    async with database.transaction() as db:
        synced = await stored.synced_digest(db, info.id) == digest
    known: list[app_commands.AppCommand] = []
    if synced:
        with suppress(discord.HTTPException):  # another program may have replaced them since
            known = await tree.fetch_commands()
            synced = {each.name for each in known} == {each["name"] for each in payload}
    if not synced:
        try:
            known = await tree.sync()
        except discord.HTTPException as error:
            log.error("Discord would not take the commands, so any earlier ones stay as they are: %s", error)
            return
        async with database.transaction() as db:
            stored.note_sync(db, info.id, digest)
    ids = {each.name: each.id for each in known}
    names = [each.qualified_name for each in tree.walk_commands() if isinstance(each, app_commands.Command)]
    reach.COMMAND_IDS[tree.client] = {name: ids[top] for name in names if (top := name.partition(" ")[0]) in ids}
