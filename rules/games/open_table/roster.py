"""Who comes and goes."""

from copy import deepcopy

from rules.campaign.fates import Flee, get_away, require_able_to_flee
from rules.engine.commands import Depart, Return
from rules.engine.scene import Departure, take_departure
from rules.errors import Refusal
from rules.games.open_table.sheet import Sheet
from rules.games.open_table.state import Play
from rules.games.open_table.turns import take_place


def place(play: Play, newcomer: Sheet, at: str | None) -> None:
    if at:
        raise Refusal("An open table has no map, so leave `at` out.")
    take_place(play, newcomer)


def depart(play: Play, command: Depart) -> None:
    state = play.state
    for leaver in state.each(command.who):
        if leaver.player and state.fighting:
            state.departed.append(Departure(sheet=deepcopy(leaver), round=state.round))
        state.turns = [turn for turn in state.turns if turn.actor != leaver.id]
        state.blows = [blow for blow in state.blows if leaver.id not in (blow.actor, blow.target)]
        state.combatants.remove(leaver)
        _clear_up(leaver)


def come_back(play: Play, command: Return) -> None:
    left = take_departure(play.state.departed, command.who)
    play.state.bring_in(left.sheet)
    if left.round != play.state.round and not play.state.is_in_turn(left.sheet):
        take_place(play, left.sheet)


def flee(play: Play, command: Flee) -> None:
    require_able_to_flee(play.state, play.state[command.actor])
    get_away(play, play.state[command.actor])


def gain_level(play: Play, who: Sheet, choice: str) -> str:
    """Raise the number, and leave what follows from it to the table."""
    play.edit(who, f"score level {who.levels + 1}")
    return ""


def end(play: Play) -> None:
    state = play.state
    state.close()
    state.surprising, state.waiting, state.initiatives, state.turns = None, [], {}, []
    state.blows = []
    for who in state.combatants:
        _clear_up(who)


def _clear_up(who: Sheet) -> None:
    who.conditions = [name for name in who.conditions if name not in who.timers]
    who.timers.clear()
