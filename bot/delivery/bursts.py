"""Edits that gather for a few seconds, so that one shows many changes and Discord's rate limits hold."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from itertools import islice
from typing import Generic, TypeVar

from bot.delivery import now

log = logging.getLogger(__name__)

BURST = 10
"""Seconds for which they gather."""
PER_BURST = 50

K = TypeVar("K")
V = TypeVar("V")


class Bursts(Generic[K, V]):
    """Does `work` once for each key that was added, the longest waiting first."""

    def __init__(self, work: Callable[[K, V], Awaitable[None]], most_waiting: int | None = None) -> None:
        self.work, self.most_waiting = work, most_waiting
        self.due: float | None = None
        self._waiting: dict[K, V] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def add(self, key: K, value: V) -> None:
        self._waiting[key] = value
        if self.most_waiting and len(self._waiting) > self.most_waiting:
            del self._waiting[next(iter(self._waiting))]
        self._set_timer()

    async def stop(self) -> None:
        self.due = float("inf")
        if self._timer:
            self._timer.cancel()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _set_timer(self) -> None:
        if self.due is None and self._waiting:
            self.due = now() + BURST
            self._timer = asyncio.get_running_loop().call_later(BURST, self._wake)

    def _wake(self) -> None:
        self._task = asyncio.create_task(self._burst())

    async def _burst(self) -> None:
        for key in list(islice(self._waiting, PER_BURST)):
            try:
                if key in self._waiting:
                    await self.work(key, self._waiting.pop(key))
            except Exception:
                log.exception("An edit for %s failed", key)
        self.due = None
        self._set_timer()
