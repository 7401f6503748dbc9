"""Each table's live card: the one message whose buttons play. Buttons change at once, and text in a while."""

import logging
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.delivery import messages, now, reach
from bot.delivery.bursts import Bursts
from bot.delivery.messages import SEND_ERRORS
from bot.delivery.throttle import Throttle
from bot.play.turns import Stale
from bot.replies.controls import Card
from bot.replies.pages import Reply, pages

log = logging.getLogger(__name__)

_REMEMBERED = 5_000
_TOKEN_LIFE, _WATCHED_FOR = 14 * 60, 60


@dataclass
class LiveCard:
    table: int
    message: int
    reply: Reply | None = None
    """What it shows. After a restart that is unknown until it is recalled."""
    webhook: discord.Webhook | None = None
    sent_at: float = 0
    recalled: bool = False
    """Its story was read back from the log, which does not say what prompt is under it."""
    pressed_by: int | None = None
    """Whose click it answered, at `sent_at`."""

    @property
    def watcher(self) -> int | None:
        """Whoever is still waiting to see what comes of their click."""
        return self.pressed_by if now() < self.sent_at + _WATCHED_FOR else None


class LiveCards:
    def __init__(self, client: discord.Client, is_crowded: Callable[[], bool]) -> None:
        self.client, self.is_crowded = client, is_crowded
        self.redraws = Bursts[int, LiveCard](self._redraw, most_waiting=500)
        self._cards: OrderedDict[int, LiveCard] = OrderedDict()
        self.throttle = Throttle()

    def at(self, table: int, stored: int | None) -> LiveCard | None:
        """Return a table's live card. What is stored can lag behind what was just sent."""
        if stored and table not in self._cards:
            self.remember(LiveCard(table, stored))
        return self._cards.get(table)

    def remember(self, card: LiveCard) -> None:
        self._cards[card.table] = card
        self._cards.move_to_end(card.table)
        if len(self._cards) > _REMEMBERED:
            self._cards.popitem(last=False)

    async def retire(self, card: LiveCard) -> None:
        """Take a card's buttons away, and in a while all but its story. A crowded bot leaves both for later."""
        if self._cards.get(card.table) is card:
            del self._cards[card.table]
        if card.reply and self.is_crowded():
            card.reply = card.reply.under(Card())
            self.redraws.add(card.message, card)
        else:
            await self.refresh(card, Card())

    async def tidy(self, click: discord.Interaction, stale: Stale) -> None:
        """Take the buttons off an old card that was pressed, since a crowded bot can leave them on."""
        if (message := click.message) and not message.flags.ephemeral and stale.is_old_card(message.id):
            await self.edit(LiveCard(message.channel.id, message.id), view=None)

    async def refresh(self, card: LiveCard, prompt: Card) -> bool:
        """Put a new prompt under a card's story, and return whether the message could be edited."""
        if card.reply and (prompt.lines or card.reply.lines) and (card.recalled or card.reply.prompt != prompt.lines):
            self.redraws.add(card.message, card)
        card.reply = card.reply and card.reply.under(prompt)
        return await self.edit(card, view=messages.view(prompt.rows) if prompt.rows else None)

    async def edit(self, card: LiveCard, **changes: Any) -> bool:
        changes["allowed_mentions"] = discord.AllowedMentions.none()
        if card.webhook and now() < card.sent_at + _TOKEN_LIFE:
            with suppress(*SEND_ERRORS):  # its reply may have failed, and been posted to the channel instead
                await card.webhook.edit_message(card.message, **changes)
                return True
        try:
            reach.require(self.client, card.table)
            await self.throttle.wait()
            await self.client.get_partial_messageable(card.table).get_partial_message(card.message).edit(**changes)
        except SEND_ERRORS as error:
            log.info("A card at table %s can't be edited (%r).", card.table, error)
            return False
        return True

    async def _redraw(self, _: int, card: LiveCard) -> None:
        assert card.reply
        page, *more = pages(replace(card.reply, notified=()))
        changes: dict[str, Any] = {} if card.reply.rows else {"view": None}
        in_one_message = not more and not page.files
        if in_one_message and (card.reply.lines or card.reply.prompt):
            changes |= {part: value for part, value in messages.looks(page).items() if part != "view"}
        if changes:
            await self.edit(card, **changes)
