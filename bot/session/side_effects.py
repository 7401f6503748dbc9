"""What a step did outside its table's snapshot, which undo has to take back separately."""

from typing import Literal

from bot.table import Table
from rules.auto.plans import Queue
from rules.data import data, from_json, to_json


@data
class SeatChange:
    """A player's character sat down or got up, or someone was handed to a player."""

    kind: Literal["came", "went", "adopted", "handed"]
    seat: int
    sheet: str = ""
    """As it is stored away from the table: what they came with or went with, or the copy that an owner kept."""
    user: int | None = None
    """The player who got an NPC (`adopted`), or another player's character (`handed`)."""
    former_user: int | None = None


@data
class SideEffects:
    queues: dict[int, tuple[Queue, Queue | None]] = {}
    """Each queued turn that ran, as it was before and after."""
    lapses: list[int] = []
    """The users who missed a deadline."""
    traders: dict[int, str] = {}
    """The players' characters who gave or got something. Undo would make or lose it if one were missing."""
    seats: list[SeatChange] = []
    asked_in: int | None = None
    """The channel that was shown the change, if that is not the table's own."""

    @classmethod
    def read(cls, stored: str | None) -> "SideEffects":
        return from_json(cls, stored or "{}")

    def stored(self) -> str | None:
        text = to_json(self, exclude_defaults=True)
        return None if text == "{}" else text

    def undo(self, table: Table) -> None:
        """Take back what it did to plans and the clock. A queue that its player has changed since stays."""
        for id_, (before, after) in self.queues.items():
            if table.plans.queues.get(id_) == after:
                table.plans.queues[id_] = before
        for user in self.lapses:
            table.clock.forgive(user)

    def redo(self, table: Table) -> None:
        queues = table.plans.queues
        for id_, (before, after) in self.queues.items():
            if queues.get(id_) == before:
                del queues[id_]
                queues |= {id_: after} if after else {}
        for user in self.lapses:
            table.clock.count_lapse(user)
