"""The one sender of steps. A step that can't be shown now stays undelivered, and goes out with the next."""

import logging
from contextlib import suppress

import aiohttp
import discord

from bot import messages
from bot.cards import HEADING
from bot.tables import Outcome, Post, Tables

log = logging.getLogger(__name__)

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


class Sender:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self.client, self.tables = client, tables

    async def send(self, outcome: Outcome, interaction: discord.Interaction | None = None) -> None:
        try:
            here = [post for post in outcome.posts if interaction and post.table == interaction.channel_id]
            if interaction and (outcome.private or not here):
                with suppress(*SEND_ERRORS):
                    await messages.reply_rendered(interaction, outcome.private or "Done.", outcome.private_rows)
            for post in outcome.posts:
                await self._post(post, interaction if post in here else None)
        finally:
            self.tables.release(step for post in outcome.posts for step in post.steps)

    async def _post(self, post: Post, interaction: discord.Interaction | None) -> None:
        try:
            message = await self._fold(post, interaction) if interaction and post.folds else None
            if message is None:
                message = await self._send(post, interaction)
        except SEND_ERRORS as error:
            log.warning("Table %s can't be reached (%s). Its next reply will catch up.", post.table, error)
        else:
            await self.tables.delivered(post, message)

    async def _send(self, post: Post, interaction: discord.Interaction | None) -> int:
        sent = 0
        for message in messages.parts(post.text, post.prompt, post.rows, post.pings):
            if interaction:
                try:
                    sent = await messages.send(interaction, message)
                    continue
                except SEND_ERRORS as error:
                    log.warning("A reply at table %s failed (%s); posting it to the channel.", post.table, error)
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
            await interaction.response.edit_message(
                content=first["content"], view=first.get("view"), allowed_mentions=discord.AllowedMentions.none()
            )
        except SEND_ERRORS:
            return None
        return clicked.id
