"""The one sender of steps. A step that can't be shown now stays undelivered, and goes out later."""

import asyncio
import logging

import aiohttp
import discord

from bot import messages
from bot.cards import HEADING
from bot.tables import Outcome, Post, Tables

log = logging.getLogger(__name__)

SEND_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_REPLY_TIMEOUT = 5
"""Seconds. Discord takes a first reply for only three, but discord.py would go on retrying for minutes."""


class Sender:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self.client, self.tables = client, tables

    async def send(self, outcome: Outcome, interaction: discord.Interaction | None = None) -> list[int]:
        """Returns the tables that could not be reached, and that are worth trying again."""
        unsent, again = list(outcome.posts), []
        try:
            here = [post for post in outcome.posts if interaction and post.table == interaction.channel_id]
            if interaction and (outcome.private or not here) and not await _whisper(interaction, outcome):
                interaction = None
            for post in outcome.posts:
                try:
                    message = await self._show(post, interaction if post in here else None)
                except SEND_ERRORS as error:
                    log.warning("Table %s can't be reached (%r). It will be shown this later.", post.table, error)
                    if _may_pass(error):
                        again.append(post.table)
                else:
                    unsent.remove(post)
                    await self.tables.delivered(post, message)
        finally:
            self.tables.release(step for post in unsent for step in post.steps)
        return again

    async def _show(self, post: Post, interaction: discord.Interaction | None) -> int:
        folded = await self._fold(post, interaction) if interaction and post.folds else None
        return folded or await self._send(post, interaction)

    async def _send(self, post: Post, interaction: discord.Interaction | None) -> int:
        sent = 0
        for message in messages.parts(post.text, post.prompt, post.rows, post.pings):
            if interaction:
                try:
                    async with asyncio.timeout(_REPLY_TIMEOUT):
                        sent = await messages.send(interaction, message)
                    continue
                except SEND_ERRORS as error:
                    log.warning("A reply at table %s failed (%r); posting it to the channel.", post.table, error)
                    interaction = None
            sent = (await self.client.get_partial_messageable(post.table).send(**message)).id
        return sent

    async def _fold(self, post: Post, interaction: discord.Interaction) -> int | None:
        """Add the step to the message that was clicked, if it fits."""
        clicked = interaction.message
        if not clicked or clicked.flags.ephemeral or interaction.response.is_done():
            return None
        earlier = f"\n{clicked.content}".rpartition(f"\n{HEADING}")[0]
        first, *more = messages.parts(f"{earlier}\n{post.text}".strip(), post.prompt, post.rows)
        if more:
            return None
        try:
            async with asyncio.timeout(_REPLY_TIMEOUT):
                await interaction.response.edit_message(
                    content=first["content"], view=first.get("view"), allowed_mentions=discord.AllowedMentions.none()
                )
        except SEND_ERRORS:
            return None
        return clicked.id


async def _whisper(interaction: discord.Interaction, outcome: Outcome) -> bool:
    try:
        async with asyncio.timeout(_REPLY_TIMEOUT):
            await messages.reply_rendered(interaction, outcome.private or "Done.", outcome.private_rows)
    except SEND_ERRORS as error:
        log.warning("A private reply at table %s failed (%r).", interaction.channel_id, error)
        return False
    return True


def _may_pass(error: Exception) -> bool:
    """A refusal is not repeated on a timer, because Discord blocks an address that collects too many."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
