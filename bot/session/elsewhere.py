"""Using a character from another channel than the one where it sits. Its sheet still lives in one place."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.session import naming
from bot.session.referee import Referee, Report
from bot.store import characters
from bot.store.characters import Character
from bot.store.tables import Loaded
from bot.table import Seat, Table
from bot.table.games import GAMES
from rules.data import to_json
from rules.sheets.combatant import Combatant


@asynccontextmanager
async def at_their_table(here: Referee, who: str | None) -> AsyncIterator[tuple[Referee, str]]:
    """Yield the referee at the table of the character that `who` names, and its name there.

    What that referee tells is posted here, where it was asked, and only logged there.
    """
    if who and await naming.names_a_group(here, who):
        yield here, who
        return
    known = await naming.meant(here, who)
    there, sheet = await naming.locate(here, known)
    naming.note_played(here, known)
    if there is here:
        yield here, sheet.name
        return
    assert known.character
    character = known.character
    home = there or _table_for_one(here, character, sheet)
    yield home, sheet.name
    if not there:
        characters.update(here.db, character.id, home.table.game, home.state[sheet.id])
        if home.state[sheet.id].stats() != character.unpack().stats():
            characters.forget_seat(here.db, character.id)  # or an undo at its last table would drop the change
    home.side_effects.asked_in = here.table.id
    report, home.report = home.report, Report(unposted=[*home.report.lines, *home.report.unposted])
    here.tell(*report.lines)
    here.report.rows += report.rows
    here.whisper(*report.whispers)
    here.whisper_after(*report.whispers_after)
    here.hides_options |= home.hides_options


def _table_for_one(here: Referee, character: Character, sheet: Combatant) -> Referee:
    """Return a referee for a character that sits nowhere, at a table that is never stored."""
    game = GAMES[character.system]
    table = Table(here.table.id, here.table.guild, game, game.State(combatants=[sheet]))
    table.seats[sheet.id] = Seat(character.id, character.user, sheet.name)
    return replace(here, loaded=Loaded(table, to_json(table.state)))
