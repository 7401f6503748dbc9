"""How often one user may run a costly command."""

import math
from collections import deque

from rules.errors import Refusal
from rules.text import counted

_MINUTE = 60


class Rate:
    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._admitted: deque[tuple[float, int]] = deque()

    def admit(self, user: int, now: float) -> None:
        """Count a command against this user, or refuse it."""
        while self._admitted and self._admitted[0][0] <= now - _MINUTE:
            self._admitted.popleft()
        theirs = [moment for moment, asker in self._admitted if asker == user]
        if len(theirs) >= self.per_minute:
            wait = counted(math.ceil(theirs[0] + _MINUTE - now), "second")
            raise Refusal(f"The limit is {self.per_minute} of these a minute. Try again in {wait}.")
        self._admitted.append((now, user))
