"""All that is stored about a user: handing it over, and forgetting it."""

import json
from datetime import UTC, datetime
from typing import Any

from bot import seating
from bot.referee import Referee
from bot.store import characters, privacy, rolls, tables, users
from bot.table import Caller, Table
from rules.plans import Subject
from rules.scene import Combatant
from rules.stats import stats_line

FORMAT = 1

NOWHERE = Caller(guild=0, channel=0)
"""The bot itself, at no table. From here it visits a user's tables in one transaction, and logs no step as theirs."""


async def export(referee: Referee, user: int) -> dict[str, Any]:
    """Steps appear as the channel saw them, never in the GM's wording. Ids are strings, as JSON tools round them."""
    db = referee.db
    places = [await referee.visit(each.guild, each.channel) for each in await tables.of_user(db, user)]
    traces = await privacy.traces(db, user)
    return {
        "format": FORMAT,
        "user": str(user),
        "characters": [
            {
                "server": str(each.guild),
                "seated_in": str(each.seated_at) if each.seated_at else None,
                "system": each.system,
                "name": each.name,
                "side": (sheet := await seating.sheet_of(referee, each)).side,
                "stats": stats_line(sheet.stats()),
            }
            for each in await characters.of_user(db, user)
        ],
        "tables": [_place(there.table, user) for there in places],
        "drafts": [{"channel": str(table), **json.loads(action)} for table, action in await privacy.drafts(db, user)],
        "steps": [_step(each, each.text) for each in traces if each.own],
        "mentions": [_step(each, _lines_naming(user, each.text)) for each in traces if not each.own],
        "luck": [
            {"sides": sides, "face": face, "times": times}
            for (sides, face), times in (await users.dice_tally(db, user)).items()
        ],
        "reminded_by_dm": await users.wants_dms(db, user),
        **await rolls.of_user(db, user),
    }


async def forget(referee: Referee, user: int) -> None:
    db = referee.db
    places = await privacy.tables_remembering(db, user)
    await privacy.erase_steps(db, user)  # before any table loads the steps that it has yet to post
    for place in places:
        await _withdraw(await referee.visit(place.guild, place.channel), user)
    await privacy.erase_rows(db, user)
    await rolls.forget(db, user)


async def _withdraw(referee: Referee, user: int) -> None:
    """Take a user out of a table, which plays on. Sealing drops every earlier snapshot, and redo with them."""
    table, clock = referee.table, referee.table.clock
    referee.sealed = True
    clock.lapses.pop(user, None)
    clock.away.pop(user, None)
    for away in clock.away.values():
        away.cover = None if away.cover == user else away.cover
    if theirs := table.characters(user):
        referee.tell("🚪 A player has left with their characters, for good. Undo stops here.")
    for sheet in theirs:
        await seating.unseat(referee, sheet)
    if user in table.gms:
        table.gms.remove(user)
        if table.state.encounter is not None:
            referee.tell("🎩 A GM has left this table." + " Anyone may take over with `/table gm`." * (not table.gms))


def _place(table: Table, user: int) -> dict[str, Any]:
    clock, away = table.clock, table.clock.away.get(user)
    return {
        "server": str(table.guild),
        "channel": str(table.id),
        "gm": user in table.gms,
        "away": away and {"until": away.until and _time(away.until), "cover": away.cover and str(away.cover)},
        "covering": any(each.cover == user for each in clock.away.values()),
        "deadlines_missed": clock.lapses.get(user, 0),
        "plans": {sheet.name: _plans(table, sheet) for sheet in table.characters(user)},
    }


def _plans(table: Table, sheet: Combatant) -> dict[str, Any]:
    plans, queue = table.plans, table.plans.queues.get(sheet.id)
    return {
        "orders": [each.model_dump(exclude={"subject"}) for each in plans.orders if each.subject == Subject.of(sheet)],
        "queued_turn": queue and queue.model_dump(exclude={"turn", "done"}),
    }


def _step(trace: privacy.Trace, text: str) -> dict[str, str]:
    return {"server": str(trace.guild), "channel": str(trace.table), "at": _time(trace.at), "text": text}


def _lines_naming(user: int, text: str) -> str:
    """The rest of the step is somebody else's, in a channel that this user may never have seen."""
    return "\n".join(line for line in text.split("\n") if str(user) in line)


def _time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
