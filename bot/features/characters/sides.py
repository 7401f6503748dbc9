"""Players on different sides, and a GM who steps down to be one of them."""

from bot.render.controls import Button, control_id
from bot.session.context import Context
from bot.session.referee import Referee
from rules.engine.commands import SetStats
from rules.errors import NotAllowed, Refusal
from rules.sheets.combatant import PARTY, Combatant, side_name, side_remarks
from rules.sheets.stats import quoted
from rules.text import Text, bold, listed, mention, note, some
from rules.text.parts import Words


def take(referee: Referee, who: Combatant, text: str, *, is_new: bool) -> None:
    """Put a player's character on a side. In a fight, only a newcomer chooses."""
    side = side_name(text)
    if side == who.side and not is_new:
        raise Refusal("{} is already on the side {}.", who, bold(side))
    if side == who.side:
        return
    if referee.state.fighting and not is_new and not referee.is_gm:
        raise NotAllowed("Sides are chosen before the fight. Ask the GM for a `/gm set`.")
    referee.apply(SetStats(who=(who.id,), stats=f"side {quoted(side)}"))
    referee.tell(Text("🚩 {} takes the side {}.", who, bold(side)))
    if side != PARTY:
        referee.tell(*map(note, side_remarks(side)), note("They stay on it until `/join side:party`."))


def step_down(referee: Referee) -> None:
    referee.require_gm()
    table, state = referee.table, referee.state
    state.require_encounter()
    if not (own := table.characters(referee.user)):
        raise Refusal("Stepping down is for a GM who plays in the fight. `/join` seats your character.")
    if table.has_stepped_down(referee.user, state):
        raise Refusal("You have already stepped down for this fight.")
    if not _opponents(referee, own):
        raise Refusal("No player is on another side, so nobody could agree to an undo. `/join` takes a `side`.")
    npcs = [each for each in state.combatants if not each.player and each.active and not table.plans.on_autopilot(each)]
    if npcs and all(table.has_stepped_down(gm, state) for gm in table.gms - {referee.user}):
        raise Refusal("Nobody would play {}. Put them on `/gm autopilot` first, or add a GM.", some(npcs))
    state.stepped_down += [each.id for each in own]
    referee.tell(
        Text("🎩 {} steps down as GM for this fight, and plays {}.", mention(referee.user), listed(own)),
        note("From its start until it is decided they are a player, and an undo needs the other side's consent."),
    )


def ask_consent(referee: Referee, count: int, changes: list[Words]) -> None:
    """Ask the other side to let the caller undo some changes."""
    table = referee.table
    own = table.characters(referee.user)
    asked = {user for each in _opponents(referee, own) if (user := table.owner(each))}
    if not (own and asked):
        raise NotAllowed("You stepped down for that fight, and no player of another side is here to agree to an undo.")
    referee.tell(
        Text("⏪ {} asks {} to agree to an undo of:", mention(referee.user), listed(map(mention, sorted(asked)), "or")),
        *changes,
    )
    referee.report.notified |= asked
    referee.report.rows.append([Button("Agree to undo", control_id("agree", own[0].id, table.head, count), "danger")])


def require_consent(context: Context, asker: int, head: int) -> None:
    """Refuse unless the caller plays against the one who asked, and nothing has changed since."""
    if context.table.head != head:
        raise Refusal("Play has moved on since that was asked. They can ask again with `/gm undo`.")
    own = context.table.characters(context.table.owner(context.state[asker]))
    if not any(context.table.owner(each) == context.user for each in _opponents(context, own)):
        raise NotAllowed("Only a player on another side can agree to that.")


def _opponents(context: Context, own: list[Combatant]) -> list[Combatant]:
    sides = {each.side for each in own}
    return [each for each in context.state.combatants if each.player and each.side not in sides]
