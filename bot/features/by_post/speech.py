"""Speaking as a character, an NPC or any name. It changes no game."""

from dataclasses import dataclass

from bot.features.dice import rolls
from bot.features.fight import hiding
from bot.render.controls import Colour
from bot.render.pages import Reply
from bot.session import naming
from bot.session.context import Visit
from bot.session.naming import Known
from bot.session.tables import Repeated
from bot.session.transaction import Errand
from bot.views import cards
from rules.chance import Cup
from rules.dice import inline_rolls
from rules.errors import Ambiguous, NotAllowed, Refusal, UnknownName
from rules.names import tidy
from rules.sheets.combatant import Combatant
from rules.text import Text, bold, dotted
from rules.text.lines import aside, narration, roll_line, story


@dataclass(frozen=True)
class Voice:
    name: str
    sheet: Combatant | None = None
    """Whose numbers its rolls use."""
    portrait: str | None = None
    borrowed: bool = False
    """A GM is speaking for a player's character."""
    label: str = ""
    """The name by which its sheet is found again."""


async def find_voice(visit: Visit, who: str | None, alias: str | None) -> Voice:
    """Return whom the caller speaks as. With both, `who` lends its numbers and `alias` hides its name and face."""
    if alias:
        await _require_any_name(visit)
        if who:
            visit.hide_options()
        if who and (hidden := hiding.named(visit, who)):
            return Voice(tidy(alias), hidden[0])
        if not who:
            return Voice(tidy(alias))
    known = await _named(visit, who) if who else await _usual(visit)
    there, sheet = await naming.locate(visit, known)
    if there:
        there.require_control(sheet)
    if alias:
        return Voice(tidy(alias), sheet, label=known.label)
    await naming.note_played(visit, known)
    borrowed = bool(there and sheet.player and not there.plays(sheet))
    return Voice(sheet.name, sheet, sheet.portrait, borrowed, known.label)


async def speak(errand: Errand, text: str, who: str | None, alias: str | None, cup: Cup) -> Reply:
    visit = await errand.visit()
    if not visit:
        raise Refusal("Characters live in servers, so `/say` works only there.")
    if visit.loaded.repeated:
        raise Repeated("That has already been said.")
    voice = await find_voice(visit, who, alias)
    rolled = await rolls.in_prose(errand, text, voice.sheet, cup) if inline_rolls(text) else None
    said = [rolled.prose, *rolled.dice] if rolled else narration(text)
    if not said:
        raise Refusal("There is nothing to say. Write something, or use `/say` alone for a form.")
    lines = [story("💬 {}", bold(voice.name)), *said]
    if voice.borrowed:
        lines.append(aside("The GM said this for {}.", bold(voice.name)))
    colour = cards.colour_at(visit.table, cards.colour_of(voice.sheet) if voice.sheet else Colour.GM)
    await rolls.log(visit, lines, cup.throws)
    lead = (
        roll_line(dotted(Text("🎲 {}", bold(voice.name)), rolled.totals)) if colour and rolled and rolled.totals else ""
    )
    return Reply(
        lines, lead=lead, colour=colour, public=True, authors={errand.user}, names={voice.name}, portrait=voice.portrait
    )


async def suggest(visit: Visit) -> list[str]:
    speakers = [each for each in await naming.everyone(visit, npcs_elsewhere=True) if each.tie]
    return [each.label for each in sorted(speakers, key=lambda each: each.table != visit.table.id)]


async def _usual(visit: Visit) -> Known:
    """Return the caller's usual character, or for a GM the NPC who is acting or is the only one."""
    if usual := await naming.usual(visit):
        return usual
    if not visit.is_gm:
        raise Refusal(naming.NO_CHARACTER)
    npcs = [each for each in visit.state.combatants if not each.player]
    likely = [each for each in npcs if each is visit.state.turn] or npcs
    if len(likely) != 1:
        raise Ambiguous("Say who speaks: `who` takes a character or an NPC, and `as` takes any name.")
    return await naming.meant(visit, likely[0].name)


async def _named(visit: Visit, who: str) -> Known:
    is_here = any(each.is_called(who) for each in visit.state.combatants)
    try:
        return await naming.meant(visit, who, npcs_elsewhere=not is_here)
    except UnknownName as unknown:
        raise UnknownName("{} A GM can speak under any name with `as`.", unknown) from None


async def _require_any_name(visit: Visit) -> None:
    """Allow `as` to this table's GMs, and in a channel that has none to any GM or manager of the server."""
    if visit.is_gm:
        return
    if visit.table.gms:
        raise NotAllowed("Only a GM of this table can speak `as` any name. Leave it out to speak as your character.")
    if not visit.caller.manages_server and not any(there.is_gm for there in await naming.other_tables(visit)):
        raise NotAllowed("Only a GM can speak `as` any name. `/table gm` makes you one here.")
