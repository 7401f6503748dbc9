"""Rolled initiative, the house rule that takes the place of the bag.

`Sheet.in_bag` says who has a turn to come under either rule, and a roll is made when it is first needed. So any
snapshot can go on under either, whenever the table changes its mind.
"""

from collections.abc import Iterable

from rules.errors import NOBODY_STANDING, Refusal
from rules.games.corpses.model.events import InitiativeRolled
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import State
from rules.sheets.combatant import PARTY
from rules.text import Line, Text, Words, note, some, typed


def take_next(play: Play) -> Sheet:
    """Return whose turn is next in this round, and count it as taken."""
    waiting = yet_to_act(play.state)
    if not waiting:
        raise Refusal(NOBODY_STANDING)
    rolls = [play.d20(who, "initiative", {"DEX": who.abilities["dex"]}) for who in waiting if who.initiative is None]
    for roll in rolls:
        roll.who.initiative = roll.total
    waiting = _in_order(waiting)
    if rolls:
        play.tell(InitiativeRolled(rolls, waiting))
    waiting[0].in_bag = 0
    return waiting[0]


def yet_to_act(state: State) -> list[Sheet]:
    return [who for who in state.combatants if who.in_bag and who.active]


def order_line(state: State) -> Line:
    """List who is still to come, for the turn card."""
    waiting = yet_to_act(state)
    names: list[Words] = [typed(who.name) for who in _in_order(waiting)]
    names += [Text("{} (yet to roll)", typed(who.name)) for who in waiting if who.initiative is None]
    return note(Text("⏭️ Still to act: {}", some(names, 8)) if names else "⏭️ The round ends with this turn")


def _in_order(combatants: Iterable[Sheet]) -> list[Sheet]:
    """Order those who have rolled. [R] The party wins a tie, and then whoever was seated first."""
    rolled = [who for who in combatants if who.initiative is not None]
    return sorted(rolled, key=lambda who: (-(who.initiative or 0), who.side != PARTY))
