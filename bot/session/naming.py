"""Which character a name means, in any channel. Rolls, speech, counters and sheets all ask here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from bot.render.controls import key
from bot.session.context import Context
from bot.store import characters, tables
from bot.store.characters import Character
from rules.errors import Ambiguous, Refusal, UnknownName
from rules.names import fold, nearest, pick_whole
from rules.sheets.combatant import FOES, PARTY, Combatant
from rules.text import Text, Words, bold, channel, listed

V = TypeVar("V", bound=Context)
Tie = Literal["own", "covers", "runs"] | None
"""What the caller is to someone: their player, their player's cover, a GM of their table, or nothing."""

NO_CHARACTER = "You have no character in this server. `/character create` makes one."


@dataclass(frozen=True)
class Known:
    """Someone whom the caller can name."""

    name: str
    tie: Tie
    table: int | None
    seat: int | None
    character: Character | None = None
    number: int = 1
    """Their place among those of this name."""
    has_namesake: bool = False

    @property
    def label(self) -> str:
        """A name that fits nobody else."""
        return f"{self.name} ({self.number})" if self.has_namesake else self.name

    @property
    def character_id(self) -> int | None:
        return self.character.id if self.character else None

    @property
    def place(self) -> Words:
        return Text("at {}", channel(self.table)) if self.table else "not seated"

    def is_called(self, text: str) -> bool:
        return fold(text) in (fold(self.name), fold(f"{self.name} ({self.number})"))


async def everyone(context: Context, *, npcs_elsewhere: bool = False) -> list[Known]:
    """Return the caller's characters, those at the tables that they run, and all who are at this table."""
    found: list[Known] = []
    for character in await characters.within_reach(context.db, context.user, context.table.guild):
        tie: Tie = "own" if character.user == context.user else "runs"
        found.append(Known(character.name, tie, character.seated_at, character.seat, character))
    seats = {(each.table, each.seat) for each in found}
    for there in [context, *(await other_tables(context) if npcs_elsewhere else [])]:
        for sheet in there.state.combatants:
            tie = "covers" if there.plays(sheet) else "runs" if there.is_gm else None
            if (there.table.id, sheet.id) not in seats and (tie or there is context):
                found.append(Known(sheet.name, tie, there.table.id, sheet.id))
    return _numbered(found)


async def own(context: Context) -> list[Known]:
    return [each for each in await everyone(context) if each.tie == "own"]


async def meant(context: Context, text: str | None, *, to_see: bool = False, npcs_elsewhere: bool = False) -> Known:
    """Return whom `text` names, or else the caller's usual character, and for a GM whoever is acting.

    The caller needs no tie to someone whom they only want `to_see`.
    """
    known = await everyone(context, npcs_elsewhere=npcs_elsewhere)
    if not text:
        return _usual(context, known) or seated(context, known, context.actor())
    if context.unmasked(text) != text:
        return seated(context, known, context.find(text))
    return named(context, known, text, to_see=to_see)


def named(
    context: Context, known: Sequence[Known], text: str, *, to_see: bool = False, what: str = "character"
) -> Known:
    """Take a whole name before the start of one, the caller's own before those that they cover, and this table first.

    The start of a name never reaches someone else's at another table, since that name may not be known here.
    """
    here = context.table.id
    near = [each for each in known if each.table == here or each.tie == "own"]
    fits = [each for each in known if each.is_called(text)]
    fits = fits or [each for each in near if fold(text) and fold(each.name).startswith(fold(text))]
    if not fits:
        choices = nearest(text, [each.label for each in known if to_see or each.tie])
        raise UnknownName("There is no {} called {}. {}", what, bold(text[:100] or "?"), choices)

    def rank(each: Known) -> tuple[bool, ...]:
        return not (to_see or each.tie), not to_see and each.tie == "covers", each.table != here

    best = min(map(rank, fits))
    return _only([each for each in fits if rank(each) == best], Text("{} could be", bold(text)))


def seated(context: Context, known: Sequence[Known], sheet: Combatant) -> Known:
    return next(each for each in known if (each.table, each.seat) == (context.table.id, sheet.id))


async def usual(context: Context) -> Known | None:
    """Return the character that the caller plays when they name none."""
    return _usual(context, await everyone(context))


async def to_delete(context: Context, text: str | None) -> Known:
    """Return a character of the caller's by a whole name that fits no other, or with no name their only one."""
    if not (mine := await own(context)):
        raise Refusal(NO_CHARACTER)
    if not text:
        return _only(mine, "Say which:")
    if fits := [each for each in mine if each.is_called(text)]:
        return _only(fits, Text("{} could be", bold(text)))
    return pick_whole(text, {each.label: each for each in mine}, "character of yours")


async def label_for(context: Context, name_key: str) -> str:
    """Return the name whose key a button carries."""
    for each in await everyone(context):
        for name in (each.label, each.name, f"{each.name} ({each.number})"):
            if key(name) == name_key:
                return name
    raise Refusal("Nobody here has that name any more. `/character show` shows a sheet.")


async def names_a_group(context: Context, text: str) -> bool:
    """Return whether `text` is a side, a pattern or a list, which can only mean those at this table."""
    text = context.unmasked(text)
    looks_so = "," in text or "*" in text or fold(text) in (PARTY, FOES, *context.state.sides())
    return looks_so and not any(each.is_called(text) for each in await everyone(context))


async def locate(context: V, known: Known) -> tuple[V | None, Combatant]:
    """Return the caller's context at the table where someone sits, if any, and their sheet."""
    if known.character:
        return await home_of(context, known.character)
    assert known.table and known.seat is not None
    there = await context.at(context.table.guild, known.table)
    return there, there.state[known.seat]


async def home_of(context: V, character: Character) -> tuple[V | None, Combatant]:
    if character.seated_at:
        there = await context.at(character.guild, character.seated_at)
        if character.seat in there.table.seats:
            return there, there.state[character.seat]
        character = await characters.get(context.db, character.id)  # recovering that table has just unseated them
    return None, character.unpack()


def note_played(context: Context, known: Known) -> None:
    if known.tie == "own" and known.character:
        characters.note_played(context.db, known.character.id)


async def other_tables(context: Context) -> list[Context]:
    places = await tables.of_user(context.db, context.user)
    others = [each for each in places if each.guild == context.table.guild and each.channel != context.table.id]
    return [await context.at(each.guild, each.channel) for each in others]


def _usual(context: Context, known: Sequence[Known]) -> Known | None:
    """Take the caller's own before those that they cover, and this table first. Of those, the one last played."""
    state, here = context.state, context.table.id

    def rank(each: Known) -> tuple[int, ...]:
        sheet = state.get(each.seat) if each.table == here else None
        last_played = each.character.played if each.character else 0
        if not sheet:
            return each.tie != "own", 3, -last_played, each.table is None
        return each.tie != "own", 0 if sheet is state.turn else 2 if sheet.status == "dead" else 1, -last_played

    theirs = [each for each in known if each.tie in ("own", "covers")]
    if context.is_gm and state.combatants:  # a character of theirs in another game is not what they mean here
        theirs = [each for each in theirs if each.table == here]
    best = min(map(rank, theirs), default=None)
    likely = [each for each in theirs if rank(each) == best]
    return _only(likely, "Say `who`:") if likely else None


def _only(fits: Sequence[Known], lead: Words) -> Known:
    if len(fits) == 1:
        return fits[0]
    apart = len({each.table for each in fits}) > 1 or any(each.has_namesake for each in fits)
    choices = [Text("{} ({})", bold(each.label), each.place) if apart else bold(each.label) for each in fits[:10]]
    raise Ambiguous("{} {}. Give the name as it is written here.", lead, listed(choices, "or"))


def _numbered(known: Sequence[Known]) -> list[Known]:
    in_all, so_far = Counter(fold(each.name) for each in known), Counter[str]()
    numbered = []
    for each in known:
        name = fold(each.name)
        so_far[name] += 1
        numbered.append(replace(each, number=so_far[name], has_namesake=in_all[name] > 1))
    return numbered
