"""Each table's live card: the one message whose buttons play."""

import logging
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

from bot.delivery import messages, now, reach
from bot.delivery.bursts import Bursts
from bot.delivery.messages import SEND_ERRORS
from bot.delivery.throttle import Throttle
from bot.features.fight.turns import Stale
from bot.render.controls import Card
from bot.render.pages import Allowed, Page, Reply, pages

log = logging.getLogger(__name__)

_REMEMBERED, _MOST_TRIES, _MOST_MENUS = 5_000, 6, 10
_TOKEN_LIFE, _WATCHED_FOR = 14 * 60, 60


class _Menu(NamedTuple):
    message: int
    webhook: discord.Webhook
    sent_at: float


@dataclass
class LiveCard:
    table: int
    message: int
    reply: Reply | None = None
    """What it shows. After a restart that is unknown until it is recalled."""
    allowed: Allowed = field(default_factory=Allowed)
    webhook: discord.Webhook | None = None
    sent_at: float = 0
    recalled: bool = False
    """Its story was read back from the log, which does not say what prompt is under it."""
    pressed_by: int | None = None
    """Whose click it answered, at `sent_at`."""
    buried: bool = False
    """The bot has said something else below it."""
    moved: bool = False
    """It only repeats the prompt, below such a reply."""
    failures: int = 0

    @property
    def watcher(self) -> int | None:
        """Whoever is still waiting to see what comes of their click."""
        return self.pressed_by if now() < self.sent_at + _WATCHED_FOR else None


class LiveCards:
    def __init__(self, client: discord.Client, is_crowded: Callable[[], bool]) -> None:
        self.client, self.is_crowded = client, is_crowded
        self.redraws = Bursts[int, LiveCard](lambda _, card: self._strip(card), most_waiting=500)
        self._cards: OrderedDict[int, LiveCard] = OrderedDict()
        self.throttle = Throttle()
        self._menus: OrderedDict[int, list[_Menu]] = OrderedDict()

    async def show_menu(self, asked: discord.Interaction, reply: Reply) -> None:
        """Answer with a private menu of the turn's offers, which is deleted once play has moved on."""
        table = asked.channel_id or 0
        sent = await messages.send(self.client, table, reply, asked)
        self._menus[table] = [*self._menus.pop(table, [])[-_MOST_MENUS:], _Menu(sent.message, asked.followup, now())]
        if len(self._menus) > _REMEMBERED:
            self._menus.popitem(last=False)

    async def spend_menus(self, table: int, click: discord.Interaction | None) -> None:
        gone = click.message.id if click and click.message and click.extras.get("dismissed") else None
        for menu in self._menus.pop(table, []):
            if menu.message != gone and now() < menu.sent_at + _TOKEN_LIFE and not self.is_crowded():
                with suppress(*SEND_ERRORS):  # its reader may have dismissed it
                    await menu.webhook.delete_message(menu.message)

    def at(self, table: int, stored: int | None) -> LiveCard | None:
        """Return a table's live card. What is stored can lag behind what was just sent."""
        if stored and table not in self._cards:
            self.remember(LiveCard(table, stored))
        return self._cards.get(table)

    def bury(self, table: int, below: int) -> None:
        """Note that the bot has sent another message to a table."""
        if (card := self._cards.get(table)) and card.message < below:
            card.buried = True

    def remember(self, card: LiveCard) -> None:
        self._cards[card.table] = card
        self._cards.move_to_end(card.table)
        if len(self._cards) > _REMEMBERED:
            self._cards.popitem(last=False)

    async def retire(self, card: LiveCard) -> None:
        """Leave a card with only its story. A crowded bot does that later."""
        if self._cards.get(card.table) is card:
            del self._cards[card.table]
        if self.is_crowded():
            self.redraws.add(card.message, card)
        else:
            await self._strip(card)

    async def tidy(self, click: discord.Interaction, stale: Stale) -> None:
        """Take the buttons off an old card that was pressed, since a crowded bot can leave them on."""
        if (message := click.message) and not message.flags.ephemeral and stale.is_old_card(message.id):
            with suppress(*SEND_ERRORS):
                await self.edit(LiveCard(message.channel.id, message.id), None)

    async def edit(self, card: LiveCard, page: Page | None) -> None:
        """Make a card show a page, or with none take only its buttons away."""
        webhook = card.webhook if now() < card.sent_at + _TOKEN_LIFE else None
        if not webhook:
            await self._wait_for_channel(card)
        await messages.edit(self.client, card.table, card.message, page, webhook)

    async def _wait_for_channel(self, card: LiveCard) -> None:
        reach.require(self.client, card.table)
        await self.throttle.wait()

    async def _strip(self, card: LiveCard) -> None:
        """Take a card's prompt and buttons away in one edit. With no story, nothing is left, and it is deleted."""
        assert card.reply
        story = pages(card.reply.under(Card()), card.allowed) if card.reply.lines else []
        earlier = pages(card.reply, card.allowed)[:-1]
        try:
            if not story or (_texts(story) == _texts(earlier) and not card.recalled):
                await self._wait_for_channel(card)
                await self.client.get_partial_messageable(card.table).get_partial_message(card.message).delete()
            else:
                has_prompt = card.recalled or card.reply.prompt or card.reply.lead
                # Without its prompt, a long story may fall differently among its messages.
                await self.edit(card, story[-1] if has_prompt and _texts(story[:-1]) == _texts(earlier) else None)
        except SEND_ERRORS as error:
            log.info("A card at table %s can't be edited (%r).", card.table, error)
            card.failures += 1
            if messages.may_pass(error) and card.failures < _MOST_TRIES:
                self.redraws.add(card.message, card)
            elif isinstance(error, discord.HTTPException) and error.code in messages.REFUSED_TEXT:
                with suppress(*SEND_ERRORS):
                    await self.edit(card, None)


def _texts(several: list[Page]) -> list[tuple[str, ...]]:
    return [page.text for page in several]
