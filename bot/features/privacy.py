"""All that is stored about a user: handing it over, and forgetting it."""

import asyncio
import json
from datetime import UTC, datetime
from typing import Any

from bot.features.characters import seating
from bot.session.referee import Referee
from bot.session.side_effects import SideEffects
from bot.session.tables import StepAt
from bot.store import characters, dropped, posts, privacy, rolls, snapshots, tables, users
from bot.store.characters import Character
from bot.store.database import Database
from bot.store.library import templates
from bot.store.library.shelf import PREPARED, RANDOM_TABLES
from bot.table import Table
from rules.auto.plans import Subject
from rules.data import to_json, to_plain
from rules.sheets.combatant import Combatant
from rules.sheets.stats import stats_line

FORMAT = 1


async def export(database: Database, user: int) -> dict[str, Any]:
    """Gather a user's data, a little in each transaction so that no table is kept waiting.

    Steps appear as the channel saw them, never in the GM's wording. Ids are strings, as JSON tools round them.
    """
    places = {table.id: table for table in await tables_of(database, user)}
    traces = []
    for stretch in await _stretches(database):
        async with database.transaction() as db:
            traces += await privacy.traces(db, user, stretch)
    async with database.transaction() as db:
        mine, saved = await characters.of_user(db, user), await templates.of_user(db, user)
        drafts, tally = await privacy.drafts(db, user), await users.dice_tally(db, user)
        by_dm, rolled = await users.wants_dms(db, user), await rolls.of_user(db, user)
        random = await RANDOM_TABLES.of_user(db, user)
        prepared, chosen = await PREPARED.of_user(db, user), await users.chosen_tables(db, user)
        traces += await privacy.quotations(db, user)
        posted, unposted = await posts.of_user(db, user), await dropped.of_user(db, user)
    return {
        "format": FORMAT,
        "user": str(user),
        "characters": await asyncio.to_thread(lambda: [_character(each, places) for each in mine]),
        "tables": [_place(table, user) for table in places.values()],
        "templates": [
            {"server": str(guild), "system": game, "name": each.name, "stats": each.stats}
            for guild, game, each in saved
        ],
        "random_tables": [{"server": str(guild), "name": each.name, "rows": each.text} for guild, each in random],
        "prepared_encounters": [{"server": str(guild), **json.loads(each.text)} for guild, each in prepared],
        "chosen_tables": [{"channel": str(channel), "table": str(table)} for channel, table in chosen.items()],
        "drafts": [{"channel": str(table), **json.loads(action)} for table, action in drafts],
        "dropped_narration": [{"channel": str(each.table), "for": each.name, "text": each.text} for each in unposted],
        "steps": [_step(each, each.text) for each in traces if each.own],
        "mentions": [_step(each, _lines_naming(user, each.text)) for each in traces if not each.own],
        "luck": [{"sides": sides, "face": face, "times": times} for (sides, face), times in tally.items()],
        "reminded_by_dm": by_dm,
        "rolled_posts": posted,
        **rolled,
    }


async def tables_of(database: Database, user: int) -> list[Table]:
    """Load the tables where a user has a place, each in a transaction of its own."""
    async with database.transaction() as db:
        places = await tables.of_user(db, user)
    loaded = []
    for place in places:
        async with database.transaction() as db:
            loaded.append((await tables.load(db, place)).table)
    return loaded


async def forget(database: Database, step: StepAt, user: int) -> None:
    """Erase a user, a little in each transaction. If it is cut short, running it again finishes the job."""
    async with database.transaction() as db:
        await privacy.erase_quotations(db, user)
    places = []
    for stretch in await _stretches(database):  # before any table loads the steps that it has yet to post
        async with database.transaction() as db:
            places += await privacy.erase_steps(db, user, stretch)
    async with database.transaction() as db:
        places += await privacy.tables_remembering(db, user)
        templates.bequeath(db, user)
        PREPARED.bequeath(db, user)
        RANDOM_TABLES.bequeath(db, user)
    for place in dict.fromkeys(places):
        async with step(place) as referee:
            await _withdraw(referee, user)
        await _blank_snapshots(database, referee.table, user)
    async with database.transaction() as db:
        privacy.erase_rows(db, user)
        rolls.forget(db, user)
    snapshots.drop_checked()
    await database.empty_log()


async def _stretches(database: Database) -> list[range]:
    async with database.transaction() as db:
        return await privacy.stretches(db)


async def _withdraw(referee: Referee, user: int) -> None:
    """Take a user out of a table, which plays on."""
    table, clock = referee.table, referee.table.clock
    clock.lapses.pop(user, None)
    clock.away.pop(user, None)
    for away in clock.away.values():
        away.cover = None if away.cover == user else away.cover
    if theirs := table.characters(user):
        referee.tell("🚪 A player has left with their characters, for good.")
    for sheet in theirs:
        seating.unseat(referee, sheet)
    others = await privacy.seats_of_others(referee.db, table.id, user)
    for departure in table.state.departed:
        if departure.sheet.id not in others:
            table.plans.drop(departure.sheet)
    if user in table.gms:
        table.gms.remove(user)
        if table.state.encounter is not None:
            vacancy = "" if table.gms else " Anyone may take over with `/table gm`."
            referee.tell(f"🎩 A GM has left this table.{vacancy}")


async def _blank_snapshots(database: Database, table: Table, user: int) -> None:
    """Take a user's sheets out of all that undo can reach, and leave the GM's undo working."""
    after = 0
    while True:
        async with database.transaction() as db:
            others = await privacy.seats_of_others(db, table.id, user)
            theirs = await characters.vacated_seats(db, table.id) - others
            found = await privacy.next_snapshots(db, table.id, after)
            for step, (snapshot, side_effects) in found.items():
                blanked = _blanked(table, snapshot, others), _without_theirs(side_effects, theirs)
                if blanked != (snapshot, side_effects) or not blanked[0]:
                    privacy.replace_snapshot(db, step, *blanked)
        if not found:
            return
        after = max(found)


def _blanked(table: Table, snapshot: str, others: set[int]) -> str:
    try:
        state = snapshots.read(table.game, snapshot)
    except snapshots.UNREADABLE:
        return ""  # it may hold anything, and undo can't use it
    state.combatants = [each.blanked() if each.player and each.id not in others else each for each in state.combatants]
    state.departed = [each for each in state.departed if each.sheet.id in others]
    return to_json(state)


def _without_theirs(side_effects: str | None, seats: set[int]) -> str | None:
    """Take out what names these seats. A gift to or from one still stops undo."""
    effects = SideEffects.read(side_effects)
    effects.queues = {seat: each for seat, each in effects.queues.items() if seat not in seats}
    effects.seats = [each for each in effects.seats if each.seat not in seats]
    effects.traders |= dict.fromkeys(seats & effects.traders.keys(), "someone who is forgotten")
    return effects.stored()


def _character(character: Character, places: dict[int, Table]) -> dict[str, Any]:
    sheet = places[character.seated_at].state[character.seat or 0] if character.seated_at else character.unpack()
    return {
        "server": str(character.guild),
        "seated_in": str(character.seated_at) if character.seated_at else None,
        "system": character.system,
        "name": character.name,
        "side": sheet.side,
        "stats": stats_line(sheet.stats()),
    }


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
        "orders": [to_plain(each, exclude={"subject"}) for each in plans.orders if each.subject == Subject.of(sheet)],
        "queued_turn": queue and to_plain(queue, exclude={"turn", "done"}),
    }


def _step(trace: privacy.Trace, text: str) -> dict[str, str]:
    return {"server": str(trace.guild), "channel": str(trace.table), "at": _time(trace.at), "text": text}


def _lines_naming(user: int, text: str) -> str:
    """Return the lines that name a user. The rest is somebody else's, in a channel that they may never have seen."""
    return "\n".join(line for line in text.split("\n") if str(user) in line)


def _time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
