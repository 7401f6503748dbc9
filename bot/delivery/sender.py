"""The one sender of steps. A step that can't be shown now stays undelivered, and goes out later."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery import messages, now
from bot.delivery.live_cards import LiveCard, LiveCards
from bot.delivery.messages import SEND_ERRORS
from bot.play.finishing import Post
from bot.play.tables import Outcome, Tables
from bot.replies.pages import Reply, pages

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self.client, self.tables, self.cards = client, tables, LiveCards(client)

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
                    await self._show(post, interaction if post in here else None)
                except SEND_ERRORS as error:
                    log.warning("Table %s can't be reached (%r). It will be shown this later.", post.table, error)
                    failures[post.table] = error
                else:
                    unsent.remove(post)
            if interaction and here and outcome.afterword and interaction.response.is_done():
                await self._whisper(interaction, outcome.afterword, outcome)
        finally:
            self.tables.release(step for post in unsent for step in post.steps)
        return failures

    async def _show(self, post: Post, interaction: discord.Interaction | None) -> None:
        """Show a post, and only then see to the card before it."""
        reply = messages.fitted(self.client, post.table, post.reply, interaction)
        old = self.cards.at(post.table, post.card)
        if interaction and old and post.extends_card and await self._extend(old, reply, interaction):
            await self.tables.delivered(post, old.message)
            return
        new = await self._post(post.table, reply, interaction)
        old = self.cards.at(post.table, post.card)  # another post may have come meanwhile
        if post.live and old and old.message > new.message:
            old, post.replaces_card = new, False
        elif post.live:
            self.cards.remember(new)
        await self.tables.delivered(post, new.message)
        if old and (post.replaces_card or old is new):
            await self.cards.retire(old)
        elif old and post.refreshed and not await self.cards.refresh(old, post.refreshed):
            again = Post(
                post.table, [], replace(reply, lines=[], notified=()).under(post.refreshed), replaces_card=True
            )
            with suppress(*SEND_ERRORS):
                await self._show(again, interaction)

    async def _post(self, table: int, reply: Reply, interaction: discord.Interaction | None) -> LiveCard:
        message = await messages.deliver(self.client, table, reply, interaction)
        answered = interaction and interaction.response.is_done()
        return LiveCard(table, message, reply, interaction.followup if interaction and answered else None, now())

    async def _extend(self, card: LiveCard, reply: Reply, interaction: discord.Interaction) -> bool:
        """Add a step to the live card, if it was played from there or from a private menu, and if it fits."""
        clicked = interaction.message
        if not clicked or interaction.response.is_done() or not (clicked.id == card.message or clicked.flags.ephemeral):
            return False
        earlier = card.reply.lines if card.reply else await self.tables.shown_in(card.table, card.message)
        whole = replace(reply, lines=[*earlier, *reply.lines])
        page, *more = pages(whole)
        if more or page.files:
            return False
        try:
            if clicked.id == card.message:
                await messages.update(interaction, **messages.looks(page))
                card.webhook, card.sent_at = interaction.followup, now()
            else:
                await messages.update(interaction, content="Played. The card shows it.", embeds=[], view=None)
                if not await self.cards.edit(card, **messages.looks(page)):
                    return False
        except SEND_ERRORS:
            return False
        card.reply = whole
        self.cards.remember(card)
        return True

    async def _whisper(self, interaction: discord.Interaction, lines: Sequence[str], outcome: Outcome) -> bool:
        reply = Reply(lines, outcome.private_rows, secrets=outcome.secrets, colour=outcome.colour)
        try:
            await messages.answer(interaction, reply)
        except SEND_ERRORS as error:
            log.warning("A private reply at table %s failed (%r).", interaction.channel_id, error)
            return False
        return True
