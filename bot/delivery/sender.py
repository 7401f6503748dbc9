"""The one sender of steps. A step that can't be shown now stays undelivered, and goes out later."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.delivery import messages
from bot.delivery.messages import SEND_ERRORS
from bot.play.finishing import Post
from bot.play.tables import Outcome, Tables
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
            first = outcome.private or ([] if here else outcome.afterword or ["Done."])
            if interaction and first and not await self._whisper(interaction, first, outcome):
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
            if interaction and here and outcome.afterword:
                await self._whisper(interaction, outcome.afterword, outcome)
        finally:
            self.tables.release(step for post in unsent for step in post.steps)
        return failures

    async def _show(self, post: Post, interaction: discord.Interaction | None) -> int:
        updated = await self._update(post, interaction) if interaction and post.updates_clicked else None
        return updated or await messages.deliver(self.client, post.table, post.reply, interaction)

    async def _update(self, post: Post, interaction: discord.Interaction) -> int | None:
        """Add the step to the message that was clicked, if it fits."""
        clicked = interaction.message
        if not clicked or clicked.flags.ephemeral or interaction.response.is_done():
            return None
        earlier = await self.tables.shown_in(post.table, clicked.id)
        page, *more = pages(replace(post.reply, lines=[*earlier, *post.reply.lines]))
        if not earlier or more or page.files:
            return None
        try:
            await messages.update(
                interaction, content=page.content, view=messages.view(page.rows) if page.rows else None
            )
        except SEND_ERRORS:
            return None
        return clicked.id

    async def _whisper(self, interaction: discord.Interaction, lines: Sequence[str], outcome: Outcome) -> bool:
        reply = Reply(lines, outcome.private_rows, secrets=outcome.secrets)
        try:
            await messages.answer(interaction, reply)
        except SEND_ERRORS as error:
            log.warning("A private reply at table %s failed (%r).", interaction.channel_id, error)
            return False
        return True
