"""Catching up: what happened at a table since someone last played, and what waits on them."""

from collections.abc import Sequence

from bot.features.by_post import deadlines
from bot.render.markdown import link, render, timestamp
from bot.render.pages import Reply
from bot.session.account import Account
from bot.session.context import Context
from bot.store import steps, tables
from bot.store.steps import Shown
from bot.table import Caller
from bot.views import cards, glance
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.text import Line, Text, Words, counted, dotted, heading, is_blank, note, story, title, typed
from rules.text.lines import prose_line
from rules.text.markdown import opening

_MOST_STEPS, _ROOM = 25, 3_000
_LINES_A_STEP, _LONGEST_PROSE = 10, 240
_SITTING = 300
"""Seconds within which one person's steps are told together."""


async def recap(context: Context, *, here: bool = True) -> Reply:
    """Return the caller's recap. It has the prompt's buttons if it is read `here`, where they work."""
    table = context.table
    if table.log_from is None:
        raise Refusal("There has been no encounter here to recap. `/inbox` shows what waits on you elsewhere.")
    played = await steps.last_played_by(context.db, table.id, context.user)
    missed, count = await steps.shown_after(context.db, table.id, played or table.log_from, _MOST_STEPS)
    lines = [
        title(dotted("Recap", typed(table.log_name) if table.log_name else "")),
        heading("Since you last played" if played else "Since it began"),
        *_story(context, missed, count),
    ]
    card = cards.prompt(table, context.now)
    waits = context.user in table.waiting_for(context.now)
    if waits:
        lead: Words = Text("⏳ [Waiting on you](<{}>): {}", link(table.guild, table.id, table.card), card.lead)
    elif absence := deadlines.absence(table, context.user, context.now):
        lead = Text("{} `/away back:True` ends that.", absence)
    else:
        lead = Text("Nothing here is waiting on you.{}", card.lead and " " + card.lead)
    return Reply(
        lines,
        card.rows if waits and here else (),
        prompt=card.lines or glance.with_bars(table, table.view()),
        lead=lead,
        colour=cards.colour_at(table, card.colour),
        secrets=context.sees_secrets,
        always_embedded=True,
    )


async def of_table(account: Account, channel: int) -> Reply:
    """Return a table's recap to anyone in its channel, and from elsewhere to those who have a place at it."""
    if (context := await account.context()) and context.table.id == channel:
        return await recap(context)
    if place := await tables.find(account.db, channel):
        caller = Caller(place.guild, channel, account.user)
        there = Context(account.db, await tables.load(account.db, caller), caller, account.now)
        if there.is_gm or any(map(there.plays, there.state.combatants)):
            return await recap(there, here=False)
    raise Refusal("You no longer have a place at that table. `/recap` works in its own channel.")


def _story(context: Context, missed: Sequence[Shown], count: int) -> list[Line]:
    """Tell as many of the latest steps as there is room for, in order."""
    secrets, lines, kept = context.sees_secrets, [story("Nothing has happened.")], 0
    while kept < len(missed):
        more = _entries(context, missed[-kept - 1 :])
        if kept and len(render(more, secrets=secrets)) > _ROOM:
            break
        lines, kept = more or lines, kept + 1
    earlier = note(f"{counted(count - kept, 'earlier post')} left out. `/encounter log` has each fight in full.")
    return [earlier, *lines] if count > kept else lines


def _entries(context: Context, missed: Sequence[Shown]) -> list[Line]:
    """Return steps in brief, with a time and a link before each run of them."""
    table = context.table
    own = [each for each in context.state.combatants if context.plays(each) or table.owner(each) == context.user]
    lines: list[Line] = []
    last: Shown | None = None
    for step in missed:
        if not (told := _in_brief(step, own, secrets=context.sees_secrets)):
            continue
        if last and last.id < (table.log_from or 0) <= step.id:
            lines.append(heading("⚔️ {}", typed(table.log_name or "A new encounter")))
            last = None
        if not last or not _goes_on(last, step):
            where = f"[jump](<{link(table.guild, table.id, step.message)}>)" if step.message else ""
            lines.append(story(dotted(timestamp(step.at), where)))
        lines += told
        last = step
    return lines


def _goes_on(last: Shown, step: Shown) -> bool:
    """Return whether a step is part of the same post, or of one person's sitting, as an attack's choices are."""
    if step.message and step.message == last.message:
        return True
    return step.player is not None and step.player == last.player and step.at - last.at < _SITTING


def _in_brief(step: Shown, own: Sequence[Combatant], *, secrets: bool) -> list[Line]:
    """Leave out dice that are only a change's working. Of a long step's middle, keep the lines with an `own` name."""
    readable = [line for line in step.lines if not is_blank(line, secrets=secrets)]
    is_working = step.changed and any(line.kind == "story" and line.has("typed") for line in readable)
    kinds = ("title", "heading", "story", "narration", *([] if is_working else ["roll"]))
    told = [_brief(line) for line in readable if line.kind in kinds]
    if len(told) <= _LINES_A_STEP or not step.changed:
        return told
    half, gap = _LINES_A_STEP // 2, story("…")
    theirs = [line for line in told[half:-half] if any(line.quotes(who.name) for who in own)]
    return [*told[:half], gap, *([*theirs, gap] if theirs else []), *told[-half:]]


def _brief(line: Line) -> Line:
    if line.prose:
        return prose_line(opening(line.prose, _LONGEST_PROSE))
    return story(line) if line.kind in ("title", "heading") else line
