"""The one sender of steps. A step that can't be shown now stays undelivered, and goes out later."""

import logging
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.delivery import messages, now, payloads, reach
from bot.delivery.bursts import Bursts
from bot.delivery.live_cards import LiveCard, LiveCards
from bot.delivery.messages import SEND_ERRORS
from bot.render.pages import Allowed, Page, Reply, extended
from bot.session.finishing import Post
from bot.session.tables import Outcome, Tables
from rules.text import note

log = logging.getLogger(__name__)

_MOST_WITHOUT_CARDS = 20_000


class Sender:
    def __init__(self, client: discord.Client, tables: Tables, is_crowded: Callable[[], bool] = lambda: False) -> None:
        self.client, self.tables, self.cards = client, tables, LiveCards(client, is_crowded)
        self.moves = Bursts[int, int](self._move_card, most_waiting=500)
        """By channel, with the message that its live card should be below."""
        self._without_cards: set[int] = set()

    async def send(self, outcome: Outcome, interaction: discord.Interaction | None = None) -> dict[int, Exception]:
        """Show what a step has to tell. Returns the tables that could not be reached, and why."""
        unsent = list(outcome.posts)
        failures: dict[int, Exception] = {}
        try:
            if interaction and outcome.posts and _plays_from_private(interaction):
                await messages.dismiss(interaction)
            if interaction and outcome.first and not await self._whisper(interaction, outcome.first):
                interaction = None
            for post in outcome.posts:
                try:
                    await self._show(
                        post, interaction if interaction and post.table == interaction.channel_id else None
                    )
                except SEND_ERRORS as error:
                    log.warning("Table %s can't be reached (%r). It will be shown this later.", post.table, error)
                    failures[post.table] = error
                else:
                    unsent.remove(post)
            if interaction and outcome.last and interaction.response.is_done():
                await self._whisper(interaction, outcome.last)
            for table in {post.table for post in outcome.posts if post.spends_menus}:
                await self.cards.spend_menus(table, interaction)
        finally:
            self.tables.release(step for post in unsent for step in post.steps)
        return failures

    async def note_reply(self, channel: int, message: int) -> None:
        """Have the live card follow a public message that is no step. Several in a row move it once."""
        self.cards.bury(channel, message)
        if reach.can_post(self.client, channel) and await self._has_card(channel):
            self.moves.add(channel, message)

    async def _has_card(self, channel: int) -> bool:
        """Most channels only roll dice. Each is looked up once, since a card that is posted later is remembered."""
        if self.cards.at(channel, None):
            return True
        if channel in self._without_cards:
            return False
        if await self.tables.prompt_again(channel, now()):
            return True
        if len(self._without_cards) >= _MOST_WITHOUT_CARDS:
            self._without_cards.clear()
        self._without_cards.add(channel)
        return False

    async def _show(self, post: Post, interaction: discord.Interaction | None) -> None:
        """Show a post, and only then see to the card before it."""
        reply, allowed = post.reply, reach.allowed(self.client, post.table, interaction)
        if interaction and (card := await self._extend(post, allowed, interaction)):
            await self.tables.delivered(post, card.message)
            return
        sent = await messages.send(self.client, post.table, reply, interaction, post.steps)
        clicked = interaction.message if interaction else None
        pressed_by = interaction.user.id if interaction and clicked else None
        new = LiveCard(post.table, sent.message, reply, allowed, sent.webhook, now(), pressed_by=pressed_by)
        old = self.cards.at(post.table, post.card) if post.replaces_card else None
        if old and old.message > new.message and not old.moved:  # a later post overtook it, and stays the live card
            await self.tables.delivered(replace(post, replaces_card=False), new.message)
            if post.live:
                await self.cards.retire(new)
            return
        if post.live:
            self.cards.remember(new)
        await self.tables.delivered(post, new.message)
        if old:
            was = await self._recall(old, reply)
            if not was.lines and clicked and clicked.id == old.message:  # the new message is a reply to it, so it stays
                old.reply = replace(was, lines=[note("Played.")])
            await self.cards.retire(old)

    async def _move_card(self, channel: int, below: int) -> None:
        post = await self.tables.prompt_again(channel, now())
        old = self.cards.at(channel, post.card) if post else None
        if not post or not old or old.message > below:
            return
        old.buried = True
        reply, allowed = post.reply, reach.allowed(self.client, channel)

        async def quietly(page: Page) -> int:
            await self.cards.throttle.wait()
            return (await messages.post(self.client, channel, page, silent=True)).id

        try:
            new = LiveCard(
                channel, await messages.despite_refusals(reply, allowed, quietly), reply, allowed, moved=True
            )
        except SEND_ERRORS as error:
            log.info("The card at table %s can't be moved (%r).", channel, error)
            return
        if self.cards.at(channel, None) is not old:  # play moved on meanwhile
            await self.cards.retire(new)
            return
        self.cards.remember(new)
        await self.tables.delivered(post, new.message)
        await self._recall(old, reply)
        await self.cards.retire(old)

    async def _recall(self, card: LiveCard, like: Reply) -> Reply:
        """Return what a card shows. After a restart, that is its story from the log, in the style of a later reply."""
        if card.reply is None:
            lines = await self.tables.shown_in(card.table, card.message)
            card.reply, card.recalled = card.reply or replace(like, lines=lines), True
            card.allowed = reach.allowed(self.client, card.table)
        return card.reply

    async def _extend(self, post: Post, allowed: Allowed, interaction: discord.Interaction) -> LiveCard | None:
        """Add a step to the live card and return that, if it was played from there or a private menu, and fits."""
        card, clicked = self.cards.at(post.table, post.card), interaction.message
        if not card or card.buried or not clicked:
            return None
        if not post.extends_card and card.watcher not in post.watchers:
            return None
        if not interaction.extras.get("dismissed") and (clicked.id != card.message or interaction.response.is_done()):
            return None
        if not (longer := extended(await self._recall(card, post.reply), post.reply, allowed)):
            return None
        whole, page = longer
        try:
            if clicked.id == card.message:
                await messages.update(interaction, **payloads.looks(page), suppress_embeds=page.is_plain)
                card.webhook, card.sent_at, card.pressed_by = interaction.followup, now(), interaction.user.id
            else:
                await self.cards.edit(card, page)
        except SEND_ERRORS:
            return None
        card.reply, card.allowed = whole, allowed
        self.cards.remember(card)
        return card

    async def _whisper(self, interaction: discord.Interaction, reply: Reply) -> bool:
        try:
            await messages.answer(interaction, reply)
        except SEND_ERRORS as error:
            log.warning("A private reply at table %s failed (%r).", interaction.channel_id, error)
            return False
        return True


def _plays_from_private(click: discord.Interaction) -> bool:
    """Return whether a turn's control was used in a private message, whose controls are then all spent."""
    id_ = str(dict(click.data or {}).get("custom_id"))
    return bool(click.message and click.message.flags.ephemeral) and id_.startswith(("play:", "words:", "written:"))
