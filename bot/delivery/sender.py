"""The one sender of steps. A step that can't be shown now stays undelivered, and goes out later."""

import logging
from dataclasses import replace

import discord

from bot.delivery import messages
from bot.delivery.messages import SEND_ERRORS
from bot.play.tables import Outcome, Post, Tables
from bot.replies.cards import HEADING
from bot.replies.pages import Reply, pages

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self.client, self.tables = client, tables

    async def send(self, outcome: Outcome, interaction: discord.Interaction | None = None) -> dict[int, Exception]:
        """Show what a step has to tell. Returns the tables that could not be reached, and why."""
        unsent = list(outcome.posts)
        failures: dict[int, Exception] = {}
        try:
            here = [post for post in outcome.posts if interaction and post.table == interaction.channel_id]
            if interaction and (outcome.private or not here) and not await self._whisper(interaction, outcome):
                interaction = None
            for post in outcome.posts:
                try:
                    message = await self._show(post, interaction if post in here else None)
                except SEND_ERRORS as error:
                    log.warning("Table %s can't be reached (%r). It will be shown this later.", post.table, error)
                    failures[post.table] = error
                else:
                    unsent.remove(post)
                    await self.tables.delivered(post, message)
        finally:
            self.tables.release(step for post in unsent for step in post.steps)
        return failures

    async def _show(self, post: Post, interaction: discord.Interaction | None) -> int:
        folded = await self._fold(post, interaction) if interaction and post.folds else None
        return folded or await messages.deliver(self.client, post.table, post.reply, interaction)

    async def _fold(self, post: Post, interaction: discord.Interaction) -> int | None:
        """Add the step to the message that was clicked, if it fits."""
        clicked = interaction.message
        if not clicked or clicked.flags.ephemeral or interaction.response.is_done():
            return None
        earlier = f"\n{clicked.content}".rpartition(f"\n{HEADING}")[0].strip()
        page, *more = pages(replace(post.reply, lines=[*filter(None, [earlier]), *post.reply.lines]))
        if more or page.files:
            return None
        try:
            await messages.update(
                interaction, content=page.content, view=messages.view(page.rows) if page.rows else None
            )
        except SEND_ERRORS:
            return None
        return clicked.id

    async def _whisper(self, interaction: discord.Interaction, outcome: Outcome) -> bool:
        reply = Reply([outcome.private or "Done."], outcome.private_rows, secrets=outcome.secrets)
        try:
            await messages.deliver(self.client, interaction.channel_id or 0, reply, interaction)
        except SEND_ERRORS as error:
            log.warning("A private reply at table %s failed (%r).", interaction.channel_id, error)
            return False
        return True
