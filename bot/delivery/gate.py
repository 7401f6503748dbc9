"""The way in for interactions: each is handled once, none after a stop, and a control by the handler that it names."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.delivery import messages

_REMEMBERED, _CROWD = 10_000, 10


class Gate:
    def __init__(self, on_entry: Callable[[discord.Interaction], Awaitable[None]]) -> None:
        self.on_entry = on_entry
        self.handlers: dict[str, Callable[..., Awaitable[None]]] = {}
        """For buttons, menus and forms, by the first part of their id."""
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_flight: set[asyncio.Task[None]] = set()
        self._shut = False

    @property
    def busy(self) -> bool:
        return bool(self._in_flight)

    @property
    def crowded(self) -> bool:
        """Whether so many are waiting for an answer that tidying up should wait."""
        return len(self._in_flight) > _CROWD

    def shut(self) -> set[asyncio.Task[None]]:
        """Turn new interactions away, and return those that are being handled."""
        self._shut = True
        return self._in_flight

    async def let_in(self, interaction: discord.Interaction) -> bool:
        """Return whether the current task is to handle this interaction."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        if self._shut:
            await messages.warn(interaction, "⚠️ The bot is restarting, so nothing was changed. Try again in a minute.")
            return False
        self._track()
        await self.on_entry(interaction)
        return True

    def let_post_in(self) -> bool:
        """Return whether the current task is to handle an ordinary message."""
        if not self._shut:
            self._track()
        return not self._shut

    async def route(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        name, *ids = data.get("custom_id", "").partition("#")[0].split(":")
        if (handler := self.handlers.get(name)) and await self.let_in(interaction):
            await handler(interaction, *ids, *data.get("values", ()))

    def _track(self) -> None:
        task = asyncio.current_task()
        assert task
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
