"""Undo, redo and the log."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from bot import seating
from bot.referee import Referee
from bot.store import characters, steps
from bot.text import escape
from rules.chance import Cup, RandomDice
from rules.commands import Depart
from rules.errors import Refusal
from rules.marks import counted, typed

_MOST_LISTED = 10


async def undo(referee: Referee, count: int) -> None:
    referee.require_gm()
    table = referee.table
    undone = await steps.undoable(referee.db, table.head, count)
    if len(undone) < count:
        reach = f"Only {counted(len(undone), 'change')} can be undone" if undone else "There is nothing to undo"
        raise Refusal(f"{reach}: undo stops at the encounter's start, and where a character left the table.")
    await _restore(referee, undone[-1][2])
    table.redo += [step for step, _, _ in undone]
    referee.tell(f"⏪ The GM undoes {counted(count, 'change')}. Any dice will be rolled afresh.")
    referee.tell(*(f"- ~~{typed(summary)}~~" for _, summary, _ in undone[:_MOST_LISTED]))
    if count > _MOST_LISTED:
        referee.tell(f"- and {count - _MOST_LISTED} more")


async def redo(referee: Referee) -> None:
    referee.require_gm()
    if not referee.table.redo:
        raise Refusal("There is nothing to redo. A new change after an undo clears it.")
    change = await _restore(referee, referee.table.redo.pop())
    referee.tell(f"⏩ The GM redoes: {typed(change.summary)}")


async def log(referee: Referee) -> str:
    """The current or last encounter as Markdown. GMs get it with the foes' numbers."""
    table = referee.table
    if table.log_from is None:
        raise Refusal("There has been no encounter here yet.")
    secrets = table.shows_secrets(referee.user)
    logged = await steps.log(referee.db, table.id, table.log_from)
    parts, day = [f"# {escape(table.state.encounter or 'An encounter')} ({table.system.TITLE})"], None
    for step in logged:
        moment = datetime.fromtimestamp(step.at, UTC)
        if moment.date() != day:
            parts.append(f"## {moment:%Y-%m-%d}")
            day = moment.date()
        lines = map(_as_markdown, (step.gm if secrets else step.public).split("\n"))
        parts.append("  \n".join([f"`{moment:%H:%M} UTC`", *lines]))
    return "\n\n".join(parts) + "\n"


def _as_markdown(line: str) -> str:
    """Discord's small print, underline and mentions mean nothing in a file, and a quote needs a blank line after."""
    line = re.sub(r"(?<!\\)<([@#])\d+>", lambda match: "a player" if match[1] == "@" else "another channel", line)
    if line.startswith("-# "):
        return f"*{line[3:]}*"
    return f"\n{line}\n" if line.startswith(("> ", "#")) else line


async def _restore(referee: Referee, step: int) -> steps.Change:
    """Put an earlier snapshot back. Who owns whom is left alone, so the seats are brought into line with it."""
    db, table = referee.db, referee.table
    change = await steps.change(db, step)
    before, table.state = table.state, table.system.State.model_validate_json(change.snapshot)
    if unjoined := [before[id_] for id_ in table.seats if not table.state.get(id_)]:
        # Leaving the state that is being dropped takes their sheets off its map.
        table.system.apply(before, Depart(who=tuple(each.id for each in unjoined)), table.rules, Cup(RandomDice(0)))
    for sheet in unjoined:
        await characters.unseat(db, table.seats.pop(sheet.id).character, table.system, sheet)
    waiting = {each.seat: each for each in await characters.last_seated_at(db, table.id)}
    for sheet in table.state.combatants:
        if character := waiting.get(sheet.id):
            await seating.occupy(referee, character.id, character.user, sheet)
        elif sheet.player and sheet.id not in table.seats:
            raise Refusal(f"That can't be redone: {sheet} has since sat down elsewhere, or been deleted.")
        sheet.player = sheet.id in table.seats
    for queue in table.plans.queues.values():
        if (queue.turn or 0) > table.state.turns_begun:  # the turn that it ran in is to come again
            queue.turn, queue.done = None, 0
    referee.restored = replace(change, snapshot=table.state.model_dump_json())
    referee.automatic, referee.nudge = False, True
    return change
