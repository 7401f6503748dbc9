"""Finding a user's characters, wherever they sit."""

from typing import TypeVar

from bot.play.visit import Visit
from bot.replies.controls import key
from bot.store import characters
from bot.store.characters import Character
from bot.table.systems import SYSTEMS
from rules.errors import Refusal
from rules.lines import dotted
from rules.marks import bold
from rules.names import pick, pick_name
from rules.scene import Combatant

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


async def visible_sheet(visit: Visit, who: str | None) -> tuple[str, Combatant]:
    """Return a sheet that the caller may see, and the name by which it is found again."""
    seated = visit.state.combatants
    elsewhere = {name: each for name, each in (await own(visit)).items() if each.seated_at != visit.table.id}
    if not who and elsewhere and not visit.table.characters(visit.user) and not (visit.is_gm and seated):
        only = await find_own(visit, None)
        who = next(name for name, each in elsewhere.items() if each == only)
    name = pick_name(who, [*elsewhere, *(each.name for each in seated)], "character") if who else visit.actor().name
    found = next((each for each in seated if each.name == name), None) or await sheet_of(visit, elsewhere[name])
    if found.hidden and not visit.sees_secrets:
        raise Refusal(f"A foe's sheet is the GM's secret. {found} looks: {found.summary()}.")
    return name, found


async def sheet_by_key(visit: Visit, name_key: str) -> Combatant:
    for name in [*await own(visit), *(each.name for each in visit.state.combatants)]:
        if key(name) == name_key:
            return (await visible_sheet(visit, name))[1]
    raise Refusal("Nobody here has that name any more. `/character show` shows a sheet.")


async def listing(visit: Visit) -> list[str]:
    lines = [
        dotted(bold(name), SYSTEMS[each.system].TITLE, f"at <#{each.seated_at}>" if each.seated_at else "not seated")
        for name, each in (await own(visit)).items()
    ]
    return lines or ["You have no character in this server. `/character create` makes one."]
