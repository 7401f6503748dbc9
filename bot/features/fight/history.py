"""Undo and redo."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.features.characters import sides
from bot.features.characters.reseating import Reseating
from bot.session.context import Context
from bot.session.referee import Referee
from bot.session.side_effects import SideEffects
from bot.session.step import Happened
from bot.store import snapshots, steps
from bot.table import UNDO_KEPT
from bot.table.settings import DAY
from rules.data import to_json
from rules.engine.commands import Review
from rules.errors import Refusal
from rules.text import Text, Words, channel, counted, is_blank, note, resolve, some, typed
from rules.text.parts import mention

_MOST_LISTED = 10


class _Done(NamedTuple):
    """A change that is being undone or redone."""

    summary: Words
    effects: SideEffects


async def undo_by_consent(referee: Referee, asker: int, head: int, count: int) -> None:
    sides.require_consent(referee, asker, head)
    await undo(referee, count, agreed=True)
    referee.tell(note("{} agreed to it.", mention(referee.user)))


async def undo(referee: Referee, count: int, *, agreed: bool = False) -> None:
    """Take changes back. A GM who stepped down for the fight that it reaches only asks the other side."""
    if not agreed:
        referee.require_gm(even_stepped_down=True)
    table = referee.table
    undone = await steps.undoable(referee.db, table.head, count)
    if len(undone) < count:
        reach = f"Only {counted(len(undone), 'change')} can be undone" if undone else "There is nothing to undo"
        raise Refusal(
            f"{reach}: undo stops at the encounter's start and at an import, "
            f"and ends after {UNDO_KEPT // DAY} idle days between encounters."
        )
    changes = [_Done(each.summary, SideEffects.read(each.side_effects)) for each in undone]
    earlier = await steps.change(referee.db, undone[-1].parent)
    if not agreed and _needs_consent(referee, earlier):
        sides.ask_consent(referee, count, _undoing([resolve(each.summary, secrets=False) for each in changes])[1:])
        return
    table.redo += [each.step for each in undone]
    reseating = _put_back(referee, earlier)
    for each in changes:
        each.effects.undo(table)
        await reseating.undo(each.effects.seats)
    await _finish(referee, earlier, reseating, changes, _undoing)


async def redo(referee: Referee) -> None:
    referee.require_gm()
    if not referee.table.redo:
        raise Refusal("There is nothing to redo. A new change after an undo clears it.")
    later = await steps.change(referee.db, referee.table.redo.pop())
    effects, reseating = SideEffects.read(later.side_effects), _put_back(referee, later)
    effects.redo(referee.table)
    await reseating.redo(effects.seats)
    await _finish(referee, later, reseating, [_Done(later.summary, effects)], _redoing)


async def undoable(context: Context) -> list[str]:
    """Return the changes that the caller could undo, the latest first."""
    changes = await steps.undoable(context.db, context.table.head, 200) if context.is_gm else []
    return [resolve(each.summary, secrets=True) for each in changes]


async def numbers(context: Context, message: int) -> Sequence[Words]:
    """Return what a message showed, for a GM to read with its secrets."""
    context.require_gm()
    return await steps.shown_in(context.db, context.table.id, message) or [
        "That step is no longer kept. `/status` has the numbers."
    ]


def _needs_consent(referee: Referee, earlier: steps.Change) -> bool:
    """Return whether an undo starts or ends inside a fight for which the caller stepped down."""
    states = [referee.state]
    with suppress(*snapshots.UNREADABLE):
        states.append(snapshots.read(referee.table.game, earlier.snapshot))
    return any(state.fighting and referee.table.has_stepped_down(referee.user, state) for state in states)


def _put_back(referee: Referee, change: steps.Change) -> Reseating:
    table = referee.table
    reseating = Reseating(referee, replace(table))
    try:
        table.state = snapshots.read(table.game, change.snapshot)
    except snapshots.UNREADABLE:
        raise Refusal("The table can't be read as it was at that moment. Undo one change more, or one fewer.") from None
    return reseating


async def _finish(
    referee: Referee, restored: steps.Change, reseating: Reseating, changes: list[_Done],
    word: Callable[[list[str]], list[Words]],
) -> None:  # fmt: skip
    table = referee.table
    goings = await reseating.finish([each.effects for each in changes])
    made = [each for each in changes if not any(seat in reseating.blocked for seat in each.effects.seats)]
    if not made:
        raise Refusal(
            "That would seat {}, who has since sat down elsewhere, or been changed or deleted. "
            "`/join` brings a character back as they are now.",
            reseating.names_blocked(),
        )
    after = referee.report.lines
    referee.report.lines = []
    await _announce(referee, made, word)
    referee.tell(*after)
    if stood_up := list(reseating.stood_up.values()):
        referee.tell(note("No longer seated: {}. `/join` seats a character.", some(stood_up)))
    referee.apply(Review())  # undo leaves settings and packs alone, so the game takes them up again
    for queue in table.plans.queues.values():
        if (queue.turn or 0) > table.state.turns_begun:  # the turn that it ran in is to come again
            queue.turn, queue.done = None, 0
    effects = SideEffects.read(restored.side_effects)
    effects.seats += goings
    referee.restored = replace(restored, snapshot=to_json(table.state), side_effects=effects.stored())


async def _announce(referee: Referee, changes: list[_Done], word: Callable[[list[str]], list[Words]]) -> None:
    """Tell each channel of the changes that it saw, and only the GM of those that were hidden."""
    seen = [each for each in changes if not (each.summary and is_blank(each.summary, secrets=False))]
    if seen:
        referee.tell(*word([resolve(each.summary, secrets=False) for each in seen]))
        referee.record(Happened.RESTORED)
    if hidden := [resolve(each.summary, secrets=True) for each in changes if each not in seen]:
        referee.tell_gm(*word(hidden))
    for asked_in in filter(None, dict.fromkeys(each.effects.asked_in for each in seen)):
        theirs = [resolve(each.summary, secrets=False) for each in seen if each.effects.asked_in == asked_in]
        there = await referee.at(referee.table.guild, asked_in)
        there.tell(*word(theirs), note("That was done at {}, where the character sits.", channel(referee.table.id)))


def _undoing(summaries: list[str]) -> list[Words]:
    lines: list[Words] = [f"⏪ The GM undoes {counted(len(summaries), 'change')}. Any dice will be rolled afresh."]
    lines += [Text("- ~~{}~~", typed(summary)) for summary in summaries[:_MOST_LISTED]]
    return lines + ([f"- and {len(summaries) - _MOST_LISTED} more"] if summaries[_MOST_LISTED:] else [])


def _redoing(summaries: list[str]) -> list[Words]:
    return [Text("⏩ The GM redoes: {}", typed(summaries[0]))]
