"""All that waits on one user, in every channel."""

from bot.features import privacy
from bot.features.by_post import deadlines
from bot.render.controls import PER_ROW, ROWS, Card, button_rows
from bot.render.markdown import link, timestamp
from bot.store import users
from bot.store.database import Database
from bot.table import Table
from bot.views.cards import recap_button
from rules.campaign.checks import name_of
from rules.text import Text, Words, note


async def inbox(database: Database, user: int, now: float, *, remind_by_dm: bool | None) -> Card:
    async with database.transaction() as db:
        if remind_by_dm is not None:
            users.set_dms(db, user, wanted=remind_by_dm)
        by_dm = await users.wants_dms(db, user)
    tables = await privacy.tables_of(database, user)
    waiting = [table for table in tables if user in table.waiting_for(now)]
    waiting.sort(key=lambda table: table.clock.since or 0)
    lines = [_waiting(table) for table in waiting]
    buttons = [recap_button(table.id) for table in waiting[: ROWS * PER_ROW]]
    if len(waiting) > 1:
        lines = [Text("{}. {}", number, line) for number, line in enumerate(lines, 1)]
        buttons = [button._replace(label=f"Recap {number}") for number, button in enumerate(buttons, 1)]
    lines += [
        Text("{} · a {}. `/party` there has its button.", link(table.guild, table.id), name_of(check))
        for table in tables
        for check in table.state.checks
        if any(table.player(who, now) == user for who in table.state.awaited_by(check))
    ]
    lines += [
        Text("{} · {} `/away back:True` there ends that.", link(table.guild, table.id), absence)
        for table in tables
        if (absence := deadlines.absence(table, user, now))
    ]
    hint = note(f"`/recap` at a table tells what you missed. Reminders by DM are {'on' if by_dm else 'off'}.")
    return Card([*(lines or ["Nothing is waiting on you."]), hint], button_rows(buttons))


def _waiting(table: Table) -> Words:
    state, clock = table.state, table.clock
    if question := table.question:
        what = question.text
    elif state.ruling or state.decided:
        what = "the fight is decided" if state.decided else "a ruling"
    else:
        what = table.turn_card().headline
    when = (
        Text("due {}", timestamp(clock.deadline))
        if clock.deadline and not clock.paused_at
        else Text("asked {}", timestamp(clock.since or 0))
    )
    return Text("{} · {} · {}", link(table.guild, table.id), what, when)
