"""Which table a command is for, when it comes from a channel that has none."""

from dataclasses import replace

from bot.store import tables, users
from bot.store.database.connection import Connection
from bot.store.tables import Loaded
from bot.table import Caller, Table
from rules.errors import Ambiguous, Refusal


class WhichTable(Ambiguous):
    def __init__(self, choices: list[Table]) -> None:
        super().__init__("You play at several tables. Which do you mean in this channel? I will remember it.")
        self.choices = {each.id: [who.name for who in each.state.party()] for each in choices}
        """The party at each."""


async def load(db: Connection, caller: Caller) -> tuple[Loaded, Caller]:
    """Load the table that a command is for, and return the caller as they are there."""
    here = await tables.load(db, caller)
    has_moved_on = here.table.state.deserted and not caller.even_deserted
    if (here.table.in_use and not has_moved_on) or not caller.follows_party or not caller.user:
        return here, caller
    theirs = await _theirs(db, caller, caller.user)
    chosen = (await users.chosen_tables(db, caller.user)).get(caller.channel)
    with_party = [id_ for id_, each in theirs.items() if _has_party(each.table)]
    possible = with_party or ([] if has_moved_on else [*theirs])
    likely = [id_ for id_ in (chosen, caller.parent) if id_ and id_ in possible][:1] or possible
    if len(likely) > 1:
        raise WhichTable([theirs[id_].table for id_ in likely])
    return (theirs[likely[0]], at(caller, likely[0])) if likely else (here, caller)


def at(caller: Caller, table: int) -> Caller:
    """Return a caller who gives a command at one table from wherever they are."""
    return caller if table == caller.channel else replace(caller, channel=table, parent=None, asked_in=caller.channel)


async def choose(db: Connection, caller: Caller, table: int) -> None:
    assert caller.user
    here = (await tables.load(db, caller)).table
    if here.in_use and not here.state.deserted:
        raise Refusal("This channel has a table of its own, so commands here are for that one.")
    if table not in await _theirs(db, caller, caller.user):
        raise Refusal("You have no character at a table in that channel, and are not its GM.")
    users.choose_table(db, caller.user, caller.channel, table)


def _has_party(table: Table) -> bool:
    return bool(table.state.party()) and not table.state.deserted


async def _theirs(db: Connection, caller: Caller, user: int) -> dict[int, Loaded]:
    """Return the tables in this server where a user is a GM, has a character, or covers for someone."""
    found = {}
    for place in await tables.of_user(db, user):
        if place.guild == caller.guild and place.channel != caller.channel:
            loaded = await tables.load(db, at(caller, place.channel))
            table = loaded.table
            covers = any(away.cover == user for away in table.clock.away.values())
            if table.in_use and not table.deleted_at and (user in table.gms or table.characters(user) or covers):
                found[table.id] = loaded
    return found
