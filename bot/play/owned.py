"""Finding a user's characters, wherever they sit."""

from contextlib import suppress
from typing import TypeVar

from bot.play.visit import Visit
from bot.replies.controls import key
from bot.store import characters
from bot.store.characters import Character
from bot.table.systems import SYSTEMS
from rules.combatant import Combatant
from rules.errors import Refusal
from rules.lines import dotted
from rules.marks import bold
from rules.names import UnknownName, fold, pick, pick_name

V = TypeVar("V", bound=Visit)


async def own(visit: Visit) -> dict[str, Character]:
    """Return the caller's characters in this server, by name. An import's copy of one gets a number."""
    named: dict[str, Character] = {}
    for character in await characters.of_user(visit.db, visit.user, visit.table.guild):
        name, copy = character.name, 1
        while name in named:
            copy += 1
            name = f"{character.name} ({copy})"
        named[name] = character
    return named


async def find_own(visit: Visit, text: str | None) -> Character:
    """Return the caller's character of this name; with no name, the one that they have here, or their only one."""
    mine = await own(visit)
    if not mine:
        raise Refusal("You have no character in this server. `/character create` makes one.")
    if text:
        return pick(text, mine, "character of yours")
    likely = {name: each for name, each in mine.items() if each.seated_at == visit.table.id} or mine
    if len(likely) > 1:
        raise Refusal(f"Say which: {', '.join(map(bold, list(likely)[:20]))}.")
    return next(iter(likely.values()))


async def own_by_id(visit: Visit, id_: int) -> Character:
    for character in (await own(visit)).values():
        if character.id == id_:
            return character
    raise Refusal("That character is no longer yours. `/character list` shows those that are.")


async def sheet_of(visit: Visit, character: Character) -> Combatant:
    return (await locate(visit, character))[1]


async def locate(visit: V, character: Character) -> tuple[V | None, Combatant]:
    """Return the table where a character sits, if any, and their sheet."""
    if character.seated_at:
        there = await visit.visit(character.guild, character.seated_at)
        if character.seat in there.table.seats:
            return there, there.state[character.seat]
        character = await characters.get(visit.db, character.id)  # recovering that table has just unseated them
    return None, character.unpack()


async def within_reach(visit: Visit) -> dict[str, Character]:
    """Return the characters not at this table that the caller may use: their own, and those at their tables."""
    theirs = {each.name: each for each in await characters.under_gm(visit.db, visit.user, visit.table.guild)}
    return {name: each for name, each in (theirs | await own(visit)).items() if each.seated_at != visit.table.id}


async def elsewhere(visit: Visit, who: str | None) -> Character | None:
    """Return the character that `who` means if it is not at this table. With no `who`, it is the caller's only one."""
    here = visit.state.combatants
    if not who:
        if any(map(visit.plays, here)) or (visit.is_gm and here) or not (mine := await own(visit)):
            return None
        seated = [each for each in mine.values() if each.seated_at]
        return seated[0] if len(seated) == 1 else await find_own(visit, None)
    if fold(who) in (fold(each.name) for each in here) or not (others := await within_reach(visit)):
        return None
    if fold(who) not in map(fold, others):
        with suppress(UnknownName):
            visit.find_all(who)
            return None
    names = [*others, *(each.name for each in here)]
    return others.get(pick_name(who, names, "character"))


async def home(visit: V, who: str | None) -> tuple[V | None, Combatant]:
    """Return the sheet that `who` means, wherever it is, and the caller's visit to its table if it has one."""
    if character := await elsewhere(visit, who):
        return await locate(visit, character)
    return visit, visit.state[visit.target(who)] if who else visit.actor()


async def visible_sheet(visit: Visit, who: str | None) -> tuple[str, Combatant]:
    """Return a sheet as the caller may see it, and the name by which it is found again."""
    character = await elsewhere(visit, who)
    there, sheet = await home(visit, who)
    if sheet.hidden and there and not there.sees_secrets:
        raise Refusal(f"A foe's sheet is the GM's secret. {sheet} looks: {sheet.summary()}.")
    names = {each: name for name, each in (await within_reach(visit)).items()} if character else {}
    return names[character] if character else sheet.name, as_seen(there, sheet)


def as_seen(visit: Visit | None, sheet: Combatant) -> Combatant:
    """Return a sheet without what is for its GM alone. Its player can be a GM anywhere, so that does not count."""
    if visit and visit.is_gm and visit.table.owner(sheet) != visit.user:
        return sheet
    return sheet.model_copy(update={"secret": "", "real_name": None})


async def name_by_key(visit: Visit, name_key: str) -> str:
    for name in [*(each.name for each in visit.state.combatants), *await within_reach(visit)]:
        if key(name) == name_key:
            return name
    raise Refusal("Nobody here has that name any more. `/character show` shows a sheet.")


async def listing(visit: Visit) -> list[str]:
    lines = [
        dotted(bold(name), SYSTEMS[each.system].TITLE, f"at <#{each.seated_at}>" if each.seated_at else "not seated")
        for name, each in (await own(visit)).items()
    ]
    return lines or ["You have no character in this server. `/character create` makes one."]
