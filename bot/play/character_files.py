"""Which characters go into a file, and what becomes of those that come out of one."""

from collections.abc import Sequence
from contextlib import suppress

from bot.files.sheet_files import Filed
from bot.play import owned, seating
from bot.play.referee import Referee
from bot.play.visit import Visit
from bot.store import characters
from bot.store.characters import Character
from bot.table.systems import SYSTEMS
from rules.errors import Refusal
from rules.marks import counted
from rules.names import UnknownName, fold, pick
from rules.stats import stats_line


async def import_(referee: Referee, filed: Sequence[Filed]) -> None:
    """Make the sheets the caller's characters. One alone is seated, as a new character is."""
    mine = await owned.own(referee)
    taken = set(map(fold, mine))
    for each in filed:
        if fold(each.sheet.name) in taken:
            raise Refusal(
                f"{each.place}: you already have a character called {each.sheet}. "
                "Change the name in the file, or `/character delete` the old one."
            )
        taken.add(fold(each.sheet.name))
    if len(mine) + len(filed) > seating.MOST_CHARACTERS:
        raise Refusal(
            f"One person can have {seating.MOST_CHARACTERS} characters in a server, "
            f"and that would make {len(mine) + len(filed)}. `/character delete` makes room."
        )
    if len(filed) == 1:
        system, sheet = filed[0].system, filed[0].sheet
        referee.whisper(f"📥 {sheet} is imported.")
        await seating.create(referee, system, sheet.name, stats_line({"side": sheet.side} | sheet.stats()), None)
        return
    for each in filed:
        each.sheet.player = True
        await characters.add(referee.db, referee.table.guild, referee.user, each.system, each.sheet)
    referee.whisper(f"📥 {counted(len(filed), 'character')} imported. `/character list` shows them; `/join` seats one.")


async def chosen(visit: Visit, who: str | None) -> list[Filed]:
    """Return the sheets that `who` names, among the caller's own and those here. With no `who`, all of their own."""
    mine = await owned.own(visit)
    if not who:
        if not mine:
            raise Refusal("You have no character in this server. Say `who` at this table, or `/character create` one.")
        return [await _own(visit, name, each) for name, each in mine.items()]
    whole = fold(who) in map(fold, [*mine, *(each.name for each in visit.state.combatants)])
    parts = [who] if whole else [part.strip() for part in who.split(",") if part.strip()] or [who]
    found = [each for part in dict.fromkeys(parts) for each in await _named(visit, mine, part)]
    return list({each.sheet.name: each for each in found}.values())


async def _named(visit: Visit, mine: dict[str, Character], text: str) -> list[Filed]:
    """Find sheets by an exact name of the caller's, then whoever is here, then the start of a name of theirs."""
    if fold(text) not in map(fold, mine):
        with suppress(UnknownName):
            return _seated(visit, text)
    name = pick(text, {name: name for name in [*mine, *(each.name for each in visit.state.combatants)]}, "character")
    return [await _own(visit, name, mine[name])]


def _seated(visit: Visit, text: str) -> list[Filed]:
    named = visit.state.find_all(text)
    for sheet in named:
        if sheet.hidden and not visit.sees_secrets:
            raise Refusal(f"{sheet} is a foe, whose sheet is the GM's secret.")
    return [Filed(visit.table.system, sheet) for sheet in named]


async def _own(visit: Visit, name: str, character: Character) -> Filed:
    """Return a sheet under the name that `/character list` shows, so that two copies can be imported again."""
    sheet = await owned.sheet_of(visit, character)
    return Filed(SYSTEMS[character.system], sheet.model_copy(update={"name": name}))
