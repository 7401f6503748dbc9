"""Quick rolls, which change no game: making one, who may see a secret one, and how each is shown."""

from dataclasses import replace

from bot.play import seating
from bot.play.referee import Referee
from bot.play.tables import Repeated
from bot.replies.controls import Button, control_id
from bot.replies.pages import Reply
from bot.replies.text import MESSAGE, length, mention, render
from bot.store import characters, rolls, steps, users
from bot.store.rolls import Call, Roll, Secrecy
from rules import dice
from rules.dice.macros import expand
from rules.errors import Refusal
from rules.marks import typed
from rules.scene import Combatant

MOST_TALLIED_SIDES = 100  # a tally has a row for each face
_FRAME = 100  # room for the words around a roll's heading

_SEEN_BY = {"me": "the roller", "gm": "the roller and the GM", "blind": "the GM"}
_MANNER = {"me": "in secret", "gm": "in secret, and the GM can look", "blind": "blind: only the GM can look"}


async def sheet(referee: Referee, *notations: str | None) -> Combatant | None:
    """The caller's character whose turn it is, else their first. Never an NPC, whose numbers may be secret.

    With none at this table, dice that need a sheet get the caller's only character in the server.
    """
    own: list[Combatant] = [each for each in referee.state.combatants if referee.plays(each)]
    if own:
        return min(own, key=lambda each: (each is not referee.state.turn, each.status == "dead"))
    if all(map(_needs_no_sheet, filter(None, notations))):
        return None
    elsewhere = await characters.of_user(referee.db, referee.user, referee.table.guild)
    return await seating.sheet_of(referee, elsewhere[0]) if len(elsewhere) == 1 else None


def _needs_no_sheet(notation: str) -> bool:
    try:
        dice.parse(notation)
    except Refusal:
        return False
    return True


async def read_call(referee: Referee, text: str | None, reason: str | None, secrecy: Secrecy | None) -> Call:
    """With no dice it is the caller's last roll, which stays as secret as it was."""
    if text:
        notation, used = expand(text.strip(), await rolls.macros(referee.db, referee.user))
        return Call(notation, ", ".join(used), reason or "", secrecy)
    for last in await rolls.latest(referee.db, referee.user, 1):
        return replace(last.call, reason=reason or last.call.reason, secrecy=secrecy or last.call.secrecy)
    raise Refusal("You have no earlier roll to repeat. Give some dice, as in `/roll dice:d20+5`.")


async def make(referee: Referee, call: Call) -> Roll:
    """Throw the dice and keep the roll."""
    db, id_, who = referee.db, referee.caller.interaction, await sheet(referee, call.dice)
    assert id_
    if await rolls.get(db, id_):
        raise Repeated("That has already been rolled.")
    if call.secrecy in ("gm", "blind") and not referee.table.gms:
        raise Refusal(
            "There is no GM here to see that roll. `secret:me` keeps it to yourself, "
            "and in a server whoever runs `/encounter start` becomes the GM."
        )
    outcome = dice.roll(dice.parse(call.dice, who.numbers() if who else None), referee.cup.held_by(None))
    roll = Roll(id_, referee.user, call, who.name if who else None, result="")
    room = MESSAGE - _FRAME - length(render(_heading(roll), secrets=False))
    roll = replace(roll, result="\n".join(dice.describe(outcome, room)))
    await rolls.add(db, referee.caller, roll)
    if not call.secrecy:
        tallied = (throw for throw in referee.cup.throws if throw.sides <= MOST_TALLIED_SIDES)
        await users.count_dice(db, ((roll.user, throw.sides, throw.face) for throw in tallied))
        await _log(referee, shown(roll))
    return roll


async def find(referee: Referee, id_: int) -> Roll:
    if roll := await rolls.get(referee.db, id_):
        return roll
    raise Refusal(f"That roll is no longer kept: only each person's last {rolls.KEPT} are. `/roll` makes a new one.")


def may_see(referee: Referee, roll: Roll) -> bool:
    own = referee.user == roll.user
    entitled = {None: True, "me": own, "gm": own or referee.is_gm, "blind": referee.is_gm}
    return roll.revealed or entitled[roll.call.secrecy]


def require_sight(referee: Referee, roll: Roll) -> None:
    if not may_see(referee, roll):
        raise Refusal(f"Only {_SEEN_BY[roll.call.secrecy or 'me']} can look at that roll or reveal it.")


async def reveal(referee: Referee, roll: Roll) -> list[str]:
    """Whoever may see a secret roll may show it to the channel, once."""
    require_sight(referee, roll)
    if roll.revealed:
        raise Refusal("That roll has already been revealed. Look shows it again.")
    await rolls.mark_revealed(referee.db, roll.id)
    lines = [f"🔓 {mention(referee.user)} reveals a secret roll.", *shown(roll)]
    await _log(referee, lines)
    return lines


def shown(roll: Roll) -> list[str]:
    return [_heading(roll), roll.result]


def notice(roll: Roll) -> Reply:
    """What the channel sees. Of a secret roll, that is neither the dice nor the reason."""
    if not roll.call.secrecy:
        return Reply(
            shown(roll), [[Button("Roll again", control_id("roll_again", roll.id))]], public=True, authors={roll.user}
        )
    buttons = [look_button(roll), Button("Reveal", control_id("roll_reveal", roll.id))]
    return Reply([f"🔒 {_roller(roll)} rolls {_MANNER[roll.call.secrecy]}."], [buttons], public=True)


def look_button(roll: Roll) -> Button:
    return Button("Look", control_id("roll_look", roll.id))


def _roller(roll: Roll) -> str:
    return mention(roll.user) + (f" as {typed(roll.character)}" if roll.character else "")


def _heading(roll: Roll) -> str:
    return " · ".join([f"🎲 {_roller(roll)}", *(typed(text) for text in (roll.call.macros, roll.call.reason) if text)])


async def _log(referee: Referee, lines: list[str]) -> None:
    """A step with no snapshot, so undo passes it by. It counts as delivered, since the roll has its own reply."""
    if referee.state.encounter is not None:
        text = render(lines, secrets=False)
        logged = steps.Logged(referee.now, text, text)
        step = await steps.append(referee.db, referee.caller, logged, referee.cup.throws, None)
        await steps.mark_delivered(referee.db, {step: 0})
