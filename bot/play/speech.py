"""Speaking as a character, an NPC or any name. It changes no game."""

from dataclasses import dataclass

from bot.play import hiding, owned, rolls
from bot.play.errand import Errand
from bot.play.tables import Repeated
from bot.play.visit import Visit
from bot.replies import cards
from bot.replies.controls import Colour
from bot.replies.pages import Reply
from bot.store import tables
from rules.chance import Cup
from rules.combatant import Combatant
from rules.dice import inline_rolls
from rules.errors import Refusal
from rules.lines import aside, narration, story
from rules.marks import bold
from rules.names import UnknownName, fold, pick, tidy


@dataclass(frozen=True)
class Voice:
    name: str
    sheet: Combatant | None = None
    """Whose numbers its rolls use."""
    portrait: str | None = None
    borrowed: bool = False
    """A GM is speaking for a player's character."""


async def find_voice(visit: Visit, who: str | None, alias: str | None) -> Voice:
    """Return whom the caller speaks as. With both, `who` lends its numbers and `alias` hides its name and face."""
    if alias:
        await _require_any_name(visit)
        if who and (hidden := hiding.named(visit, who)):
            return Voice(tidy(alias), hidden[0])
        return Voice(tidy(alias), (await _named(visit, who))[1] if who else None)
    there, sheet = await _named(visit, who) if who else await _usual(visit)
    return Voice(sheet.name, sheet, sheet.portrait, borrowed=bool(there and sheet.player and not there.plays(sheet)))


async def speak(errand: Errand, text: str, who: str | None, alias: str | None, cup: Cup) -> Reply:
    visit = await errand.visit()
    if not visit:
        raise Refusal("Characters live in servers, so `/say` works only there.")
    if visit.loaded.repeated:
        raise Repeated("That has already been said.")
    voice = await find_voice(visit, who, alias)
    said = await rolls.in_prose(errand, text, voice.sheet, cup) if inline_rolls(text) else narration(text)
    if not said:
        raise Refusal("There is nothing to say. Write something, or use `/say` alone for a form.")
    lines = [story(f"💬 {bold(voice.name)}"), *said]
    if voice.borrowed:
        lines.append(aside(f"The GM said this for {bold(voice.name)}."))
    colour = cards.colour_at(visit.table, cards.colour_of(voice.sheet) if voice.sheet else Colour.GM)
    reply = Reply(lines, colour=colour, public=True, authors={errand.user}, names={voice.name}, portrait=voice.portrait)
    await rolls.log(visit, lines, cup.throws)
    return reply


async def suggest(visit: Visit) -> list[str]:
    return list(await _speakers(visit))


async def _usual(visit: Visit) -> tuple[Visit | None, Combatant]:
    """Return the caller's own character, or for a GM the NPC who is acting or is the only one."""
    state = visit.state
    if own := await rolls.sheet(visit):
        return visit, own
    if not visit.is_gm:
        return await owned.locate(visit, await owned.find_own(visit, None))
    npcs = [each for each in state.combatants if not each.player]
    likely = [each for each in npcs if each is state.turn] or npcs
    if len(likely) != 1:
        raise Refusal("Say who speaks: `who` takes a character or an NPC, and `as` takes any name.")
    return visit, likely[0]


async def _named(visit: Visit, who: str) -> tuple[Visit | None, Combatant]:
    if visit.is_gm and visit.unmasked(who) != who:
        raise Refusal(f"Anyone could read that name off your command. Give the alias: {bold(visit.unmasked(who))}.")
    for each in visit.state.combatants:
        if fold(each.name) == fold(who) and (visit.is_gm or visit.plays(each)):
            return visit, each
    try:
        return pick(who, await _speakers(visit), "character that you play or run")
    except UnknownName as unknown:
        raise Refusal(f"{unknown} A GM can speak under any name with `as`.") from None


async def _speakers(visit: Visit) -> dict[str, tuple[Visit | None, Combatant]]:
    """Return all whom the caller may speak as in this server. Of two with one name, the nearer is meant."""
    speakers: dict[str, tuple[Visit | None, Combatant]] = {}

    def add_from(there: Visit) -> None:
        for each in there.state.combatants:
            if there.is_gm or there.plays(each):
                speakers.setdefault(each.name, (there, each))

    add_from(visit)
    for name, character in (await owned.own(visit)).items():
        if not character.seated_at:
            speakers.setdefault(name, (None, character.unpack()))
    for there in await _other_tables(visit):
        add_from(there)
    return speakers


async def _require_any_name(visit: Visit) -> None:
    """Allow `as` to this table's GMs, and in a channel that has none to any GM or manager of the server."""
    if visit.is_gm:
        return
    if visit.table.gms:
        raise Refusal("Only a GM of this table can speak `as` any name. Leave it out to speak as your character.")
    if not visit.caller.manages_server and not any(there.is_gm for there in await _other_tables(visit)):
        raise Refusal("Only a GM can speak `as` any name. `/table gm` makes you one here.")


async def _other_tables(visit: Visit) -> list[Visit]:
    places = await tables.of_user(visit.db, visit.user)
    others = [each for each in places if each.guild == visit.table.guild and each.channel != visit.table.id]
    return [await visit.visit(each.guild, each.channel) for each in others]
