"""Spacing out the requests that nobody is waiting for, such as edits to old cards and to trackers."""

import asyncio
import time

_A_SECOND = 20
"""Discord allows a bot 50 requests a second in all, but counts none by an interaction's token."""


class Throttle:
    """After a lull, a second's worth go at once. So no second has more than twice the rate."""

    def __init__(self) -> None:
        self._next = 0.0

    async def wait(self) -> None:
        moment = time.perf_counter()
        self._next = max(self._next + 1 / _A_SECOND, moment - 1)
        await asyncio.sleep(self._next - moment)
