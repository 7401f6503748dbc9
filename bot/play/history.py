"""Undo and redo."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.play import seating
from bot.play.referee import Referee
from bot.play.side_effects import SideEffects
from bot.play.step import Happened
from bot.play.visit import Visit
from bot.store import characters, snapshots, steps
from bot.table import UNDO_KEPT
from bot.table.settings import DAY
from rules.commands import Depart, Review
from rules.errors import Refusal
from rules.game import Game
from rules.marks import bold, counted, resolve, some, typed

_MOST_LISTED = 10


async def undo(referee: Referee, count: int) -> None:
    referee.require_gm()
    table = referee.table
    undone = await steps.undoable(referee.db, table.head, count)
    if len(undone) < count:
        reach = f"Only {counted(len(undone), 'change')} can be undone" if undone else "There is nothing to undo"
        raise Refusal(
            f"{reach}: undo stops at the encounter's start and at an import, "
            f"and ends after {UNDO_KEPT // DAY} idle days between encounters."
        )
    table.redo += [step for step, _, _ in undone]
    _announce(referee, [summary for _, summary, _ in undone], _undoing)
    effects = [
        SideEffects.model_validate_json(each)
        for each in await steps.side_effects(referee.db, [step for step, _, _ in undone])
    ]
    for each in effects:
        each.undo(table)
    await _restore(referee, await steps.change(referee.db, undone[-1][2]))
    _require_traders(referee, effects)


async def redo(referee: Referee) -> None:
    referee.require_gm()
    if not referee.table.redo:
        raise Refusal("There is nothing to redo. A new change after an undo clears it.")
    change = await steps.change(referee.db, referee.table.redo.pop())
    _announce(referee, [change.summary], lambda summaries: [f"⏩ The GM redoes: {typed(summaries[0])}"])
    effects = SideEffects.model_validate_json(change.side_effects or "{}")
    effects.redo(referee.table)
    await _restore(referee, change)
    _require_traders(referee, [effects])


def _undoing(summaries: list[str]) -> list[str]:
    lines = [f"⏪ The GM undoes {counted(len(summaries), 'change')}. Any dice will be rolled afresh."]
    lines += [f"- ~~{typed(summary)}~~" for summary in summaries[:_MOST_LISTED]]
    return lines + ([f"- and {len(summaries) - _MOST_LISTED} more"] if summaries[_MOST_LISTED:] else [])


def _announce(referee: Referee, summaries: list[str], word: Callable[[list[str]], list[str]]) -> None:
    """Tell the channel of the changes that it saw, and only the GM of those that were hidden."""
    if seen := [each for each in summaries if resolve(each, secrets=False) or not each]:
        referee.tell(*word(seen))
        referee.record(Happened.RESTORED)
    if hidden := [resolve(each, secrets=True) for each in summaries if each not in seen]:
        referee.tell_gm(*word(hidden))


def _require_traders(referee: Referee, effects: list[SideEffects]) -> None:
    if missing := {name for each in effects for id_, name in each.traders.items() if not referee.state.get(id_)}:
        raise Refusal(
            f"That reaches a gift or loot, and would leave out {some([bold(name) for name in sorted(missing)])}, "
            "so things would be made or lost. `/gm set` can put things right instead."
        )


async def undoable(visit: Visit) -> list[str]:
    """Return the changes that the caller could undo, the latest first."""
    return (
        [resolve(summary, secrets=True) for _, summary, _ in await steps.undoable(visit.db, visit.table.head, 200)]
        if visit.is_gm
        else []
    )


async def numbers(visit: Visit, message: int) -> Sequence[str]:
    """Return what a message showed, for a GM to read with its secrets."""
    visit.require_gm()
    return await steps.shown_in(visit.db, visit.table.id, message) or [
        "That step is no longer kept. `/status` has the numbers."
    ]


async def _restore(referee: Referee, change: steps.Change) -> None:
    """Put an earlier snapshot back. Who owns whom is left alone, so the seats are brought into line with it."""
    db, table = referee.db, referee.table
    try:
        before, table.state = table.state, snapshots.read(table.system, change.snapshot)
    except snapshots.UNREADABLE:
        raise Refusal("The table can't be read as it was at that moment. Undo one change more, or one fewer.") from None
    if unjoined := [before[id_] for id_ in table.seats if not table.state.get(id_)]:
        # Leaving the state that is being dropped takes their sheets off its map.
        Game(table.system, before, table.rules).rehearse(Depart(who=tuple(each.id for each in unjoined)))
    for sheet in unjoined:
        await characters.unseat(db, table.seats.pop(sheet.id).character, table.system, sheet)
    waiting = {each.seat: each for each in await characters.last_seated_at(db, table.id)}
    for sheet in table.state.combatants:
        if character := waiting.get(sheet.id):
            await seating.occupy(referee, character.id, character.user, sheet)
        sheet.player |= sheet.id in table.seats
    if gone := [each for each in table.state.combatants if each.player and each.id not in table.seats]:
        names, have = some([str(each) for each in gone]), "has" if len(gone) == 1 else "have"
        referee.tell(f"🚪 That leaves out {names}, who {have} since sat down elsewhere, or been changed or deleted.")
        referee.apply(Depart(who=tuple(each.id for each in gone)))
    referee.apply(Review())  # undo leaves settings and packs alone, so the game takes them up again
    for queue in table.plans.queues.values():
        if (queue.turn or 0) > table.state.turns_begun:  # the turn that it ran in is to come again
            queue.turn, queue.done = None, 0
    referee.restored = replace(change, snapshot=table.state.model_dump_json())
