"""Initiative, rounds and turns."""

from rules.errors import NOBODY_STANDING, Refusal
from rules.games.twenty_four.combat.effects import lift, lose
from rules.games.twenty_four.model.events import InitiativeRolled, Noted, RoundBegan, SurpriseSet
from rules.games.twenty_four.model.play import Play
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import Place, State
from rules.games.twenty_four.model.tokens import NEXT_ACTION
from rules.text import story

SURPRISE_PENALTY = 2


def surprise(play: Play, side: str) -> None:
    play.state.surprising = play.state.side_to_surprise(side, before="initiative is rolled")
    play.tell(SurpriseSet(play.state.surprising))


def roll_initiative(play: Play) -> None:
    """Find a place in the order for everyone standing who has none: at the start, and for newcomers."""
    state = play.state
    for who in _unplaced(state):
        if who.active:
            faces = play.cup.throw(who.id, 12), play.cup.throw(who.id, 12)
            surprised = state.surprising not in (None, who.side)
            total = sum(faces) - SURPRISE_PENALTY if surprised else sum(faces)
            play.tell(InitiativeRolled(who, faces, surprised, total))
            take_place(state, Place(who=who.id, initiative=total))
    state.surprising = None


def _unplaced(state: State) -> list[Sheet]:
    if len(state.order) == len(state.combatants):  # the order names nobody who has left
        return []
    placed = {place.who for place in state.order}
    return [who for who in state.combatants if who.id not in placed]


def next_turn(play: Play) -> None:
    state = play.state
    state.require_encounter()
    if not state.anyone_standing():
        raise Refusal(NOBODY_STANDING)
    _end_turn(play)
    move_on(play)


def move_on(play: Play) -> None:
    """Start the turn of the next one standing, in a new round if need be."""
    state = play.state
    state.acting = None
    run_out_conditions(play)
    while state.acting is None and state.interrupted:
        id_, acted = state.interrupted.pop()
        if (who := state.get(id_)) and who.active:
            state.turns_begun += 1
            state.acting, state.acted = id_, acted
            play.say(story("↩️ Back to {}'s turn.", who))
    while state.acting is None and state.anyone_standing():
        if not state.waiting:
            _begin_round(play)
        if (who := state[state.waiting.pop(0)]).active:
            play.tell(Noted(who, "turn"))
            _begin_turn(play, who)


def give_turn(play: Play, who: Sheet) -> None:
    """Play carries on from their place in the order."""
    state = play.state
    state.require_encounter()
    if not who.active:
        raise Refusal("{} is {} and can't take a turn.", who, who.plight)
    _end_turn(play)
    state.acting, state.interrupted = None, []
    run_out_conditions(play)
    if not state.fighting:
        _begin_round(play)
    order = [place.who for place in state.order]
    state.waiting = order[order.index(who.id) + 1 :]
    play.tell(Noted(who, "given turn"))
    _begin_turn(play, who)


def interrupt(play: Play, who: Sheet) -> None:
    state = play.state
    if state.acting is not None:
        state.interrupted.append((state.acting, state.acted))
    _begin_turn(play, who)


def require_turn(state: State, who: Sheet) -> None:
    if not who.active:
        raise Refusal("{} is {} and can't act.", who, who.plight)
    state.require_fight("/next")
    state.require_turn(who, idle="time for `/next`")
    if state.acted:
        raise Refusal("{} has used this turn's action. `/next` ends the turn.", who)


def spend_next_action_tokens(who: Sheet) -> list[str]:
    return [name for name in who.conditions if name in NEXT_ACTION and who.shed(name)] if who.tokens else []


def seize_tempo(play: Play, actor: Sheet, target: Sheet) -> None:
    """Give the two the highest and lowest initiative, so that a newcomer's roll still finds its place."""
    state = play.state
    first = Place(who=actor.id, initiative=max(place.initiative for place in state.order))
    last = Place(who=target.id, initiative=min(place.initiative for place in state.order))
    state.order = [first, *(place for place in state.order if place.who not in (actor.id, target.id)), last]
    state.waiting.sort(key=lambda id_: id_ == target.id)
    play.tell(Noted(actor, "seizes tempo", other=target))


def take_place(state: State, new: Place) -> None:
    """Highest first; players win ties, then whoever was added first. A place already passed waits a round."""

    def standing(place: Place) -> tuple[int, bool]:
        return place.initiative, state[place.who].player

    index = next((i for i, place in enumerate(state.order) if standing(new) > standing(place)), len(state.order))
    ahead = {place.who for place in state.order[:index]}
    state.order.insert(index, new)
    if state.acting in ahead:
        state.waiting.insert(sum(id_ in ahead for id_ in state.waiting), new.who)


def run_out_conditions(play: Play) -> None:
    for who, condition in play.state.run_out():
        lift(play, who, condition)


def _begin_round(play: Play) -> None:
    state = play.state
    state.count_round()
    run_out_conditions(play)
    roll_initiative(play)
    state.waiting = [place.who for place in state.order]
    play.tell(RoundBegan(state.round, [who for id_ in state.waiting if (who := state[id_]).active]))


def _begin_turn(play: Play, who: Sheet) -> None:
    state = play.state
    state.count_turn(who)
    state.acting, state.acted = who.id, False
    run_out_conditions(play)


def _end_turn(play: Play) -> None:
    who = play.state.turn
    if not who or not who.active:
        return
    if not play.state.acted:
        play.tell(Noted(who, "passes", ", ".join(spend_next_action_tokens(who))))
    if who.spot == "hazard":
        lose(play, who, "stamina", 1, "to the hazard")
