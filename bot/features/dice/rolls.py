"""Quick rolls, which change no game: making one, who may see a secret one, and how each is shown."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.render.controls import Button, Colour, control_id
from bot.render.markdown import render
from bot.render.pages import Reply
from bot.render.sizes import MESSAGE, length
from bot.session import naming
from bot.session.account import Account
from bot.session.context import Context
from bot.session.tables import Repeated
from bot.store import rolls, steps, users
from bot.store.database.connection import Connection
from bot.store.rolls import Call, Roll
from bot.store.rolls import Secrecy as Secrecy
from bot.views import cards
from rules import dice
from rules.chance import Cup, Throw
from rules.dice.notation.request import split_target
from rules.dice.odds.luck import describe_luck
from rules.dice.rolling.macros import expand
from rules.engine.prose_rolls import RolledProse, needs_no_sheet, roll_prose
from rules.errors import NotAllowed, Refusal
from rules.sheets.combatant import Combatant
from rules.text import Line, Text, Words, dotted, mention, narration, note, resolve, roll_line, story, typed
from rules.text.markdown import SPOILER

MOST_TALLIED_SIDES = 100  # a tally has a row for each face
_FRAME = 100  # room for the words around a roll's heading

_SEEN_BY = {"me": "the roller", "gm": "the roller and the GM", "blind": "the GM"}
_MANNER = {"me": "in secret", "gm": "in secret, and the GM can look", "blind": "blind: only the GM can look"}


async def sheet(context: Context | None, *notations: str | None) -> Combatant | None:
    """Return the caller's usual character. Never an NPC, whose numbers may be secret.

    Dice that need no sheet go without one, unless it is plainly a character at this table.
    """
    if not context:
        return None
    if not all(map(needs_no_sheet, filter(None, notations))):
        usual = await naming.usual(context)
        return (await naming.locate(context, usual))[1] if usual else None
    with suppress(Refusal):
        usual = await naming.usual(context) if any(map(context.plays, context.state.combatants)) else None
        return context.state.get(usual.seat) if usual and usual.table == context.table.id else None
    return None


async def _named_sheet(context: Context | None, call: Call) -> tuple[Call, Combatant]:
    """Return the sheet that a call names, and the call with a name that will find it again."""
    if not context:
        raise Refusal("Characters live in servers, so `who` works only there.")
    same = [each for each in await naming.everyone(context) if each.character_id == (call.character_id or 0)]
    known = same[0] if same else await naming.meant(context, call.who)
    there, who = await naming.locate(context, known)
    if there:
        there.require_control(who)
        if who.is_secret and not call.secrecy and not there.table.shows_secrets(None):
            raise Refusal("The roll would show the numbers of {}. Add `secret`, or leave `who` out.", who)
    naming.note_played(context, known)
    return replace(call, who=known.label, character_id=known.character_id), who


async def read_call(
    account: Account, text: str | None, reason: str | None, secrecy: Secrecy | None = None, who: str | None = None
) -> Call:
    """Return what is to be rolled. With no dice it is the caller's last roll, as secret and for the same character."""
    if text:
        notation, used = expand(text.strip(), await rolls.macros(account.db, account.user))
        return Call(notation, ", ".join(used), reason or "", secrecy, who)
    for last in (each.call for each in await rolls.latest(account.db, account.user, 1)):
        last = replace(last, who=who, character_id=None) if who else last
        return replace(last, reason=reason or last.reason, secrecy=secrecy or last.secrecy)
    raise Refusal("You have no earlier roll to repeat. Give some dice, as in `/roll dice:d20+5`.")


async def again(account: Account, id_: int) -> Call:
    """Return a roll to make again: for its roller with the same character, and for anyone else with their own."""
    earlier = await find(account, id_)
    if earlier.user != account.user:
        return replace(earlier.call, who=None, character_id=None)
    usual = None if needs_no_sheet(earlier.call.dice) else earlier.character
    return replace(earlier.call, who=earlier.call.who or usual)


async def make(account: Account, id_: int, call: Call, cup: Cup) -> Roll:
    """Throw the dice, and keep the roll under the id of the interaction that asked for it."""
    db, context = account.db, await account.context()
    if await rolls.get(db, id_):
        raise Repeated("That has already been rolled.")
    if call.secrecy in ("gm", "blind") and not (context and context.table.gms):
        raise Refusal(
            "There is no GM here to see that roll. `secret:me` keeps it to yourself, "
            "and in a server whoever runs `/encounter start` becomes the GM."
        )
    if not call.who and context and not needs_no_sheet(call.dice) and (usual := await naming.usual(context)):
        call = replace(call, who=usual.label)
    call, who = await _named_sheet(context, call) if call.who else (call, await sheet(context, call.dice))
    outcome = dice.roll(dice.parse(call.dice, who.numbers() if who else None), cup.held_by(None))
    roll = Roll(id_, account.user, call, who.name if who else None)
    room = MESSAGE - _FRAME - length(render(_heading(roll), secrets=False))
    roll = replace(roll, result=dice.describe(outcome, room), totals=dice.totals(outcome))
    rolls.add(db, roll, account.caller)
    if not call.secrecy:
        tally(db, roll.user, cup.throws)
        log(context, shown(roll), cup.throws)
    return roll


async def in_prose(account: Account | Context, text: str, who: Combatant | None, cup: Cup) -> RolledProse:
    """Throw the `[[rolls]]` in prose with the numbers of `who`."""
    notation, _ = expand(text, await rolls.macros(account.db, account.user))
    rolled = roll_prose(notation, who, cup)
    tally(account.db, account.user, cup.throws)
    return rolled


async def find(account: Account, id_: int) -> Roll:
    if roll := await rolls.get(account.db, id_):
        return roll
    raise Refusal(f"That roll is no longer kept: only each person's last {rolls.KEPT} are. `/roll` makes a new one.")


async def may_see(account: Account, roll: Roll) -> bool:
    secrecy = roll.call.secrecy
    if roll.revealed or not secrecy or (account.user == roll.user and secrecy != "blind"):
        return True
    return secrecy != "me" and (context := await account.context()) is not None and context.is_gm


async def look(account: Account, id_: int) -> Roll:
    roll = await find(account, id_)
    if not await may_see(account, roll):
        raise NotAllowed(f"Only {_SEEN_BY[roll.call.secrecy or 'me']} can look at that roll or reveal it.")
    return roll


async def reveal(account: Account, roll: Roll) -> list[Line]:
    """Show the channel a secret roll that the caller has looked at, once."""
    if roll.revealed:
        raise Refusal("That roll has already been revealed. Look shows it again.")
    rolls.mark_revealed(account.db, roll.id)
    lines = [story("🔓 {} reveals a secret roll.", mention(account.user)), *shown(roll)]
    log(await account.context(), lines)
    return lines


async def odds_question(
    account: Account, ours: str, theirs: str | None
) -> tuple[str, str | None, Mapping[str, int] | None]:
    """Return the dice for `/odds` with macros written out, and the numbers on the caller's sheet."""
    saved = await rolls.macros(account.db, account.user)
    comparison, theirs = split_target(theirs or "")
    ours, theirs = expand(ours, saved)[0], theirs and expand(theirs, saved)[0]
    who = await sheet(await account.context(), ours, theirs)
    return ours, comparison + theirs or None, who.numbers() if who else None


async def luck(account: Account, whose: int) -> list[Words]:
    verdict = describe_luck(await users.dice_tally(account.db, whose))
    return [Text("🍀 The dice of {}", mention(whose)), *verdict, note("Secret and hand-rolled dice don't count.")]


def shown(roll: Roll) -> list[Line]:
    return [_heading(roll), *_body(roll)]


async def notice(account: Account, roll: Roll) -> Reply:
    """Return what the channel sees. Of a secret roll, that is neither the dice nor the reason."""
    context = await account.context()
    colour = cards.colour_at(context.table if context else None)
    if not roll.call.secrecy:
        again = Button("Roll again", control_id("roll_again", roll.id))
        notes = [line for line in roll.result if line.kind == "note" and not _has_spoiler(line)]
        lines = [line for line in _body(roll) if line not in notes]
        lead = with_totals(_heading(roll), roll.totals, colour)
        return Reply(lines, [[again]], lead=lead, colour=colour, public=True, authors={roll.user}, footnotes=notes)
    buttons = [look_button(roll), Button("Reveal", control_id("roll_reveal", roll.id))]
    return Reply(
        [Text("🔒 {} rolls {}.", _roller(roll), _MANNER[roll.call.secrecy])], [buttons], colour=colour, public=True
    )


def _has_spoiler(line: Line) -> bool:
    """A footer would not hide it."""
    return SPOILER in resolve(line, secrets=False)


def with_totals(heading: Line, totals: str, colour: Colour | None) -> Line:
    """Add a roll's totals to the line above its card, for readers who have turned embeds off."""
    return roll_line(dotted(heading, totals)) if colour else heading


def look_button(roll: Roll) -> Button:
    return Button("Look", control_id("roll_look", roll.id))


def _roller(roll: Roll) -> Words:
    return mention(roll.user) + (Text(" as {}", typed(roll.character)) if roll.character else "")


def _heading(roll: Roll) -> Line:
    return roll_line(dotted(Text("🎲 {}", _roller(roll)), typed(roll.call.macros) if roll.call.macros else ""))


def tally(db: Connection, user: int, throws: Sequence[Throw]) -> None:
    """Count an open roll's dice toward a user's luck."""
    tallied = (throw for throw in throws if throw.sides <= MOST_TALLIED_SIDES)
    users.count_dice(db, ((user, throw.sides, throw.face) for throw in tallied))


def _body(roll: Roll) -> list[Line]:
    return [*narration(roll.call.reason), *roll.result]


def log(context: Context | None, lines: list[Line], throws: Sequence[Throw] = ()) -> None:
    """Append a step with no snapshot, which undo passes by. It counts as delivered: it has a reply of its own.

    Between encounters it is kept for recaps, and is in no encounter's log.
    """
    if not context or context.table.log_from is None:
        return
    logged = steps.Logged(context.now, lines, render(lines, secrets=False))
    step = steps.append(context.db, context.caller, logged, throws, None)
    steps.mark_delivered(context.db, {step: 0})
