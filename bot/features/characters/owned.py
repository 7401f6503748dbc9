"""A user's characters, and sheets as that user may see them."""

from dataclasses import replace

from bot.session import naming
from bot.session.context import Context
from bot.store import characters, tables
from bot.store.characters import Character
from bot.table.games import GAMES
from rules.errors import NotAllowed, Refusal
from rules.sheets.combatant import Combatant
from rules.text import Words, bold, dotted


async def own(context: Context) -> dict[str, Character]:
    """Return the caller's characters in this server, each under a name that fits no other."""
    return {each.label: each.character for each in await naming.own(context) if each.character}


async def find_own(context: Context, text: str) -> Character:
    if not (mine := await naming.own(context)):
        raise Refusal(naming.NO_CHARACTER)
    character = naming.named(context, mine, text, what="character of yours").character
    assert character
    return character


async def own_by_id(context: Context, id_: int) -> Character:
    for character in await characters.of_user(context.db, context.user, context.table.guild):
        if character.id == id_:
            return character
    raise Refusal("That character is no longer yours. `/character list` shows those that are.")


async def sheet_of(context: Context, character: Character) -> Combatant:
    return (await naming.home_of(context, character))[1]


async def visible_sheet(context: Context, who: str | None) -> tuple[str, Combatant]:
    """Return a sheet as the caller may see it, and the name by which it is found again."""
    known = await naming.meant(context, who, to_see=True)
    there, sheet = await naming.locate(context, known)
    if sheet.is_secret and there and not there.sees_secrets:
        raise NotAllowed("A foe's sheet is the GM's secret. {} looks: {}.", sheet, sheet.summary())
    return known.label, await as_seen(there, sheet)


async def as_seen(there: Context | None, sheet: Combatant) -> Combatant:
    """Return a sheet with only the secrets that were written at the caller's tables. Its own player sees none."""
    seen = replace(sheet, secret="", real_name=None, sealed={})
    if not there or there.table.owner(sheet) == there.user:
        return seen
    if sheet.sealed:
        run = await tables.run_by(there.db, there.user)
        seen.sealed = {table: sealed for table, sealed in sheet.sealed.items() if table in run}
    if there.is_gm and (sheet.secret or sheet.real_name):
        seen.secret, seen.real_name = sheet.secret, sheet.real_name
    elif seen.sealed:
        seen.unseal(next(iter(seen.sealed)))
    return seen


async def listing(context: Context) -> list[Words]:
    lines: list[Words] = [
        dotted(bold(each.label), GAMES[each.character.system].TITLE, each.place)
        for each in await naming.own(context)
        if each.character
    ]
    return lines or [naming.NO_CHARACTER]
