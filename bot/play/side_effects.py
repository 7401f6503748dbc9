"""What a step did to the plans and the clock. They are outside its snapshot, so undo takes these back separately."""

from pydantic import Field

from bot.table import Table
from rules.plans import Queue
from rules.scene import Data


class SideEffects(Data):
    queues: dict[int, tuple[Queue, Queue | None]] = Field(default_factory=dict)
    """Each queued turn that ran, as it was before and after."""
    lapses: list[int] = Field(default_factory=list)
    """The users who missed a deadline."""
    traders: dict[int, str] = Field(default_factory=dict)
    """The players' characters who gave or got something. Undo would make or lose it if one were missing."""

    def stored(self) -> str | None:
        return self.model_dump_json(exclude_defaults=True) if self.queues or self.lapses or self.traders else None

    def undo(self, table: Table) -> None:
        """Take them back. A queue that its player has changed since stays as they want it."""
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
