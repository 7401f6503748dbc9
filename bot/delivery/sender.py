"""The one sender of steps. A step that can't be shown now stays undelivered, and goes out later."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery import messages, now
from bot.delivery.live_cards import LiveCard, LiveCards
from bot.delivery.messages import SEND_ERRORS
from bot.play.finishing import Post
from bot.play.tables import Outcome, Tables
from bot.replies.controls import Card
from bot.replies.pages import Reply, pages

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, client: discord.Client, tables: Tables, is_crowded: Callable[[], bool] = lambda: False) -> None:
        self.client, self.tables, self.cards = client, tables, LiveCards(client, is_crowded)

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
        if interaction and (extended := await self._extend(post, reply, interaction)):
            await self.tables.delivered(post, extended.message)
            return
        new = await self._post(post.table, reply, interaction)
        old = self.cards.at(post.table, post.card)
        if post.live and old and old.message > new.message:  # a later post overtook it, and stays the live card
            await self.tables.delivered(replace(post, replaces_card=False), new.message)
            await self.cards.retire(new)
            return
        if post.live:
            self.cards.remember(new)
        await self.tables.delivered(post, new.message)
        if old and post.replaces_card:
            await self._recall(old, reply)
            await self.cards.retire(old)
        elif old and post.refreshed:
            await self._refresh(old, post.refreshed, reply, interaction)

    async def _refresh(
        self, card: LiveCard, prompt: Card, like: Reply, interaction: discord.Interaction | None
    ) -> None:
        """Bring the live card up to date, or post its prompt again if it can't be edited."""
        await self._recall(card, like)
        if not await self.cards.refresh(card, prompt):
            again = replace(like, lines=[], notified=()).under(prompt)
            with suppress(*SEND_ERRORS):
                await self._show(Post(card.table, [], again, replaces_card=True), interaction)

    async def _recall(self, card: LiveCard, like: Reply) -> Reply:
        """Return what a card shows. After a restart, that is its story from the log, in the style of a later reply."""
        if card.reply is None:
            lines = await self.tables.shown_in(card.table, card.message)
            card.reply, card.recalled = card.reply or replace(like, lines=lines), True
        return card.reply

    async def _post(self, table: int, reply: Reply, interaction: discord.Interaction | None) -> LiveCard:
        message = await messages.deliver(self.client, table, reply, interaction)
        answered = interaction and interaction.response.is_done()
        webhook = interaction.followup if interaction and answered else None
        pressed_by = interaction.user.id if interaction and interaction.message else None
        return LiveCard(table, message, reply, webhook, now(), pressed_by=pressed_by)

    async def _extend(self, post: Post, reply: Reply, interaction: discord.Interaction) -> LiveCard | None:
        """Add a step to the live card and return that, if it was played from there or a private menu, and fits."""
        card, clicked = self.cards.at(post.table, post.card), interaction.message
        if not card or not clicked or interaction.response.is_done():
            return None
        if not post.extends_card and card.watcher not in post.watchers:
            return None
        if clicked.id != card.message and not clicked.flags.ephemeral:
            return None
        earlier = await self._recall(card, reply)
        whole = replace(reply, lines=[*earlier.lines, *reply.lines])
        page, *more = pages(whole)
        if more or page.files:
            return None
        try:
            if clicked.id == card.message:
                await messages.update(interaction, **messages.looks(page))
                card.webhook, card.sent_at, card.pressed_by = interaction.followup, now(), interaction.user.id
            else:
                await messages.update(interaction, content="Played. The card shows it.", embeds=[], view=None)
                if not await self.cards.edit(card, **messages.looks(page)):
                    return None
        except SEND_ERRORS:
            return None
        card.reply = whole
        self.cards.remember(card)
        return card

    async def _whisper(self, interaction: discord.Interaction, lines: Sequence[str], outcome: Outcome) -> bool:
        reply = Reply(lines, outcome.private_rows, secrets=outcome.secrets, colour=outcome.colour)
        try:
            await messages.answer(interaction, reply)
        except SEND_ERRORS as error:
            log.warning("A private reply at table %s failed (%r).", interaction.channel_id, error)
            return False
        return True
