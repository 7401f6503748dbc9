"""Keeping the narration of a queued turn that will never run, whatever became of its queue."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store import dropped as stored
from bot.store.database.connection import Connection
from bot.table import Table
from rules.auto.plans import Queue
from rules.sheets.combatant import Combatant
from rules.text import Line, narration


class Narration(NamedTuple):
    writer: int
    who: Combatant
    text: str


def queued(table: Table) -> list[Narration]:
    """Return the narration that is yet to be posted, of the queues that can still run."""
    return [
        Narration(writer, who, action.say)
        for id_, queue in table.plans.queues.items()
        if table.state.encounter is not None and (who := table.state.get(id_))
        for action in queue.actions[queue.done :]
        if action.say and narration(action.say)
        for writer in _writers(table, who, queue)
    ]


def keep(db: Connection, table: Table, before: Sequence[Narration], told: Sequence[Line], *, restored: bool) -> None:
    """Keep what a step took out of the queues and did not post."""
    still_queued = {each.text for each in queued(table)}
    for writer, who, text in before:
        if narration(text)[0] in told:
            stored.remove(db, table.id, writer, text)  # it may have been dropped once, and queued again
        elif text not in still_queued and not (restored and table.state.get(who.id)):  # redo posts nothing again
            stored.add(db, table.id, writer, who.name, text)


def _writers(table: Table, who: Combatant, queue: Queue) -> set[int]:
    """Return whose queue it is. The GMs share theirs."""
    owner = table.owner(who)
    if owner is None or queue.deputy == "gm":
        return table.gms
    away = table.clock.away.get(owner)
    return {away.cover if queue.deputy == "cover" and away and away.cover else owner}
