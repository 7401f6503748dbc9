"""Speaking as a character, an NPC or any name. It changes no game."""

from dataclasses import dataclass

from bot.features.dice import rolls
from bot.features.fight import hiding
from bot.render.controls import Colour
from bot.render.pages import Reply
from bot.session import naming
from bot.session.account import Account
from bot.session.context import Context
from bot.session.naming import Known
from bot.session.tables import Repeated
from bot.views import cards
from rules.chance import Cup
from rules.dice import inline_rolls
from rules.errors import Ambiguous, NotAllowed, Refusal, UnknownName
from rules.names import fold, tidy
from rules.sheets.combatant import Combatant
from rules.sheets.stats import find
from rules.text import Text, aside, bold, dotted, narration, roll_line, story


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


async def find_voice(context: Context, who: str | None, alias: str | None) -> Voice:
    """Return whom the caller speaks as. With both, `who` lends its numbers and `alias` hides its name and face."""
    if alias:
        await _require_any_name(context)
        if who:
            context.hide_options()
        if who and (hidden := hiding.named(context, who)):
            return Voice(tidy(alias), hidden[0])
        if not who:
            return Voice(tidy(alias))
    if who and (gone := _withdrawn(context, who)):
        return Voice(tidy(alias), gone) if alias else Voice(gone.name, gone, gone.portrait)
    known = await _named(context, who) if who else await _usual(context)
    there, sheet = await naming.locate(context, known)
    if there:
        there.require_control(sheet)
    if alias:
        return Voice(tidy(alias), sheet, label=known.label)
    naming.note_played(context, known)
    borrowed = bool(there and sheet.player and not there.plays(sheet))
    return Voice(sheet.name, sheet, sheet.portrait, borrowed, known.label)


async def speak(account: Account, text: str, who: str | None, alias: str | None, cup: Cup) -> Reply:
    context = await account.context()
    if not context:
        raise Refusal("Characters live in servers, so `/say` works only there.")
    if context.loaded.repeated:
        raise Repeated("That has already been said.")
    voice = await find_voice(context, who, alias)
    rolled = await rolls.in_prose(account, text, voice.sheet, cup) if inline_rolls(text) else None
    said = [rolled.prose, *rolled.dice] if rolled else narration(text)
    if not said:
        raise Refusal("There is nothing to say. Write something, or use `/say` alone for a form.")
    lines = [story("💬 {}", bold(voice.name)), *said]
    if voice.borrowed:
        lines.append(aside("The GM said this for {}.", bold(voice.name)))
    colour = cards.colour_at(context.table, cards.colour_of(voice.sheet) if voice.sheet else Colour.GM)
    rolls.log(context, lines, cup.throws)
    lead = (
        roll_line(dotted(Text("🎲 {}", bold(voice.name)), rolled.totals)) if colour and rolled and rolled.totals else ""
    )
    return Reply(
        lines,
        lead=lead,
        colour=colour,
        public=True,
        authors={account.user},
        names={voice.name},
        portrait=voice.portrait,
    )


async def suggest(context: Context) -> list[str]:
    speakers = [each for each in await naming.everyone(context, npcs_elsewhere=True) if each.tie]
    gone = [each.sheet.name for each in context.state.withdrawn if context.is_gm]
    return [*(each.label for each in sorted(speakers, key=lambda each: each.table != context.table.id)), *gone]


def _withdrawn(context: Context, who: str) -> Combatant | None:
    """Return the NPC who fled or surrendered that a GM means. Anyone still at the table comes first."""
    gone = [each.sheet for each in context.state.withdrawn if context.is_gm]
    for fits in (lambda each: each.is_called(who), lambda each: fold(each.name).startswith(fold(who))):
        if any(map(fits, context.state.combatants)):
            return None
        if found := list(filter(fits, gone)):
            if found[-1].real_name:
                context.hide_options()
            return found[-1] if found[-1].is_called(who) else find(who, found, "NPC")
    return None


async def _usual(context: Context) -> Known:
    """Return the caller's usual character, or for a GM the NPC who is acting or is the only one."""
    if usual := await naming.usual(context):
        return usual
    if not context.is_gm:
        raise Refusal(naming.NO_CHARACTER)
    npcs = [each for each in context.state.combatants if not each.player]
    likely = [each for each in npcs if each is context.state.turn] or npcs
    if len(likely) != 1:
        raise Ambiguous("Say who speaks: `who` takes a character or an NPC, and `as` takes any name.")
    return await naming.meant(context, likely[0].name)


async def _named(context: Context, who: str) -> Known:
    is_here = any(each.is_called(who) for each in context.state.combatants)
    try:
        return await naming.meant(context, who, npcs_elsewhere=not is_here)
    except UnknownName as unknown:
        raise UnknownName("{} A GM can speak under any name with `as`.", unknown) from None


async def _require_any_name(context: Context) -> None:
    """Allow `as` to this table's GMs, and in a channel that has none to any GM or manager of the server."""
    if context.is_gm:
        return
    if context.table.gms:
        raise NotAllowed("Only a GM of this table can speak `as` any name. Leave it out to speak as your character.")
    if not context.caller.manages_server and not any(there.is_gm for there in await naming.other_tables(context)):
        raise NotAllowed("Only a GM can speak `as` any name. `/table gm` makes you one here.")
