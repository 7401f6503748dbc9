"""Catching up: what happened at a table since someone last played, and what waits on them."""

from collections.abc import Sequence

from bot.play.errand import Errand
from bot.play.visit import Visit
from bot.replies import cards
from bot.replies.pages import Reply
from bot.replies.text import link, render, timestamp
from bot.store import steps, tables
from bot.store.steps import Shown
from bot.table import Caller, Table
from rules.errors import Refusal
from rules.lines import Line, heading, note, prose_line, story, title
from rules.marks import counted, resolve, typed
from rules.prose import opening

_MOST_STEPS, _ROOM = 25, 3_000
_LINES_A_STEP, _LONGEST_PROSE = 10, 240


async def recap(visit: Visit, *, here: bool = True) -> Reply:
    """Return the caller's recap. It has the prompt's buttons if it is read `here`, where they work."""
    table = visit.table
    if table.log_from is None:
        raise Refusal("There has been no encounter here to recap. `/inbox` shows what waits on you elsewhere.")
    played = await steps.last_played_by(visit.db, table.id, visit.user, since=table.log_from)
    missed, count = await steps.shown_after(visit.db, table.id, played or table.log_from, _MOST_STEPS)
    lines = [
        title("Recap", typed(table.log_name) if table.log_name else ""),
        heading("Since you last played" if played else "Since it began"),
        *_story(visit, missed, count),
    ]
    card = cards.prompt(table, visit.now)
    waits = visit.user in table.waiting_for(visit.now)
    if waits:
        lead = f"⏳ [Waiting on you](<{link(table.guild, table.id, table.card)}>): {card.lead}"
    else:
        lead = f"Nothing here is waiting on you. {card.lead}"
    return Reply(
        lines,
        card.rows if waits and here else (),
        prompt=card.lines or table.game.view(),
        lead=lead,
        colour=cards.colour_at(table, card.colour),
        secrets=visit.sees_secrets,
    )


async def of_table(errand: Errand, channel: int) -> Reply:
    """Return a table's recap to anyone in its channel, and from elsewhere to those who have a place at it."""
    if (visit := await errand.visit()) and visit.table.id == channel:
        return await recap(visit)
    if place := await tables.find(errand.db, channel):
        caller = Caller(place.guild, channel, errand.user)
        there = Visit(errand.db, await tables.load(errand.db, caller), caller, errand.now)
        if there.is_gm or any(map(there.plays, there.state.combatants)):
            return await recap(there, here=False)
    raise Refusal("You no longer have a place at that table. `/recap` works in its own channel.")


def _story(visit: Visit, missed: Sequence[Shown], count: int) -> list[Line]:
    """Tell as many of the latest steps as there is room for, in order."""
    lines: list[Line] = []
    for step in reversed(missed):
        more = [*_entry(visit.table, step, secrets=visit.sees_secrets), *lines]
        if lines and len(render(more, secrets=visit.sees_secrets)) > _ROOM:
            break
        lines, count = more, count - 1
    earlier = [note(f"{counted(count, 'earlier post')} left out. `/encounter log` has it all.")] if count else []
    return [*earlier, *lines] or [story("Nothing has happened.")]


def _entry(table: Table, step: Shown, *, secrets: bool) -> list[Line]:
    """Return a step in brief, under its time and link. Dice are left out, unless they are all that it tells."""
    readable = [line for line in step.lines if resolve(line.text, secrets=secrets)]
    has_story = any(line.kind == "story" for line in readable)
    kinds = ("title", "heading", "story", "narration", *([] if has_story else ["roll"]))
    told = [_brief(line) for line in readable if line.kind in kinds]
    if not told:
        return []
    if len(told) > _LINES_A_STEP:
        half = _LINES_A_STEP // 2
        told = [*told[:half], story("…"), *told[-half:]]
    where = f"[jump](<{link(table.guild, table.id, step.message)}>)" if step.message else ""
    return [story(timestamp(step.at), where), *told]


def _brief(line: Line) -> Line:
    if line.prose:
        return prose_line(opening(line.prose, _LONGEST_PROSE))
    return story(line.text) if line.kind in ("title", "heading") else line
