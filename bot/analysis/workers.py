"""Worker processes, for sums that would stall the event loop. Workers import this module, so keep it light."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from bot.analysis.rates import Rate
from rules.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

MOST_WAITING = 50
IDLE = 120
"""Seconds without a job, after which the workers exit and give their memory back."""


class Workers:
    """A pool that starts with its first job and ends when idle. A job must bound its own work, and pickle.

    Jobs run in the order asked, so long work that comes as a series of jobs takes turns with the rest.
    """

    def __init__(self, *, per_minute: int, size: int = 1) -> None:
        self.size, self.rate = size, Rate(per_minute)
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0
        self._idle_timer: asyncio.TimerHandle | None = None

    def admit(self, user: int, now: float) -> None:
        """Count a job against this user's rate, or refuse it. Call it before deferring the reply."""
        if self._waiting >= MOST_WAITING:
            raise Refusal("The bot has too much to work out just now. Try again in a minute.")
        self.rate.admit(user, now)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Return the job's result or exception. If a worker has died, the job gets one more try in a new pool."""
        self._waiting += 1
        self._stop_idle_timer()
        try:
            for _ in range(2):
                pool = self._pool = self._pool or self._new_pool()
                try:
                    return await asyncio.get_running_loop().run_in_executor(pool, partial(job, *args, **kwargs))
                except BrokenExecutor:
                    if self._pool is pool:  # else another job has already replaced it
                        self.close()
            raise Refusal("The process that works this out stopped, perhaps for lack of memory. Try again.")
        finally:
            self._waiting -= 1
            if self._pool and not self._waiting:
                self._idle_timer = asyncio.get_running_loop().call_later(IDLE, self.close)

    def close(self) -> None:
        """Drop the jobs that have not started. Each worker leaves when its job is done."""
        self._stop_idle_timer()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _stop_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
            self._idle_timer = None

    def _new_pool(self) -> ProcessPoolExecutor:
        # A fork would copy the client's threads and the open database.
        return ProcessPoolExecutor(self.size, multiprocessing.get_context("spawn"), initializer=_follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl+C to the bot, and don't outlive a bot that was killed."""
    parent = multiprocessing.parent_process()
    assert parent

    def leave() -> None:
        parent.join()
        os._exit(1)

    if hasattr(os, "nice"):  # commands have 3 seconds; a deferred job can wait
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave, daemon=True).start()
