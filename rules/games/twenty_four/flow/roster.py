"""Who comes and goes."""

from copy import deepcopy
from dataclasses import replace

from rules.engine.commands import Depart
from rules.engine.scene import take_departure
from rules.errors import Refusal
from rules.games.twenty_four.combat.effects import unlink
from rules.games.twenty_four.combat.turns import move_on, run_out_conditions, take_place
from rules.games.twenty_four.flow.corrections import in_scene, keep_objective
from rules.games.twenty_four.model.body import MOST_FOOTING
from rules.games.twenty_four.model.play import Play
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import Departed, State
from rules.games.twenty_four.model.terrain import read_spot
from rules.games.twenty_four.model.tokens import TOKENS


def place(play: Play, newcomer: Sheet, at: str | None) -> None:
    if at:
        newcomer.spot = in_scene(play.state, read_spot(at))
    elif newcomer.spot not in play.state.spots:
        newcomer.spot = "open"
    if newcomer.objective:
        keep_objective(play, newcomer)


def depart(play: Play, command: Depart) -> None:
    state = play.state
    acting = state.turn
    for leaver in play.state.each(command.who):
        if leaver.player and state.fighting:
            state.departed.append(_as_they_leave(state, leaver))
        unlink(play, leaver)
        for other in state.near(leaver):
            state.put_at(leaver, other, "separated")
        state.order = [place for place in state.order if place.who != leaver.id]
        state.waiting = [id_ for id_ in state.waiting if id_ != leaver.id]
        state.combatants.remove(leaver)
        _clear_up(leaver)
    if acting and not state.turn:
        move_on(play)


def come_back(play: Play, id_: int) -> None:
    """Bring back someone who left.

    They keep their initiative, and their ranges and tokens with those who are still in the fight.
    """
    state, left = play.state, take_departure(play.state.departed, id_)
    who = left.sheet
    if left.resolving and state.resolving:
        raise Refusal("{} left in the middle of an action, so they come back once the open question is answered.", who)
    state.bring_in(who)
    state.resolving = state.resolving or left.resolving
    standing = {each.id for each in state.combatants if each.active}
    who.tokens = [token for token in who.tokens if token.other is None or token.other in standing]
    if who.spot not in state.spots:
        who.spot = "open"
    for other in state.combatants:
        if other.id in left.ranges:
            state.put_at(who, other, left.ranges[other.id])
        if other.active:
            other.tokens += [token for holder, token in left.tokens_on_others if holder == other.id]
    if left.place:
        take_place(state, left.place)
        if who.id in state.waiting and state.round == left.round and not left.waiting:
            state.waiting.remove(who.id)
    run_out_conditions(play)


def end(play: Play) -> None:
    state = play.state
    state.close()
    state.interrupted = []
    state.order, state.waiting, state.acting, state.acted, state.resolving = [], [], None, False, None
    state.ranges, state.terrain, state.progress, state.goals, state.surprising = {}, [], {}, {}, None
    for who in [*state.combatants, *(each.sheet for each in state.withdrawn)]:
        _clear_up(who)


def _as_they_leave(state: State, leaver: Sheet) -> Departed:
    action = state.resolving
    involved = action and leaver.id in (action.actor, action.target)
    return Departed(
        sheet=deepcopy(leaver),
        round=state.round,
        place=next((place for place in state.order if place.who == leaver.id), None),
        waiting=leaver.id in state.waiting,
        ranges={other.id: state.range(leaver, other) for other in state.near(leaver)},
        tokens_on_others=[
            (holder.id, token) for holder in state.combatants for token in holder.tokens if token.other == leaver.id
        ],
        # The effort is paid as the action lapses, and is not owed again.
        resolving=replace(deepcopy(action), effort=0) if action and involved else None,
    )


def _clear_up(who: Sheet) -> None:
    """Shed what lasts only for the encounter. The GM's own conditions stay, unless they were timed."""
    who.tokens = [token for token in who.tokens if token.name not in TOKENS and token.name not in who.timers]
    who.timers.clear()
    who.spot, who.footing, who.last_weapon = "open", MOST_FOOTING, None
    for weapon in who.weapons:
        if weapon.wear == "stressed":
            weapon.wear = None
