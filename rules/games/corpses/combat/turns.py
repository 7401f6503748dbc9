"""Chits, rounds, surprise and free turns."""

from typing import Literal

from rules.engine.commands import Next
from rules.errors import NOBODY_STANDING, NotAllowed, NotNow, Refusal
from rules.games.corpses.combat import initiative
from rules.games.corpses.combat.affecting import undergo
from rules.games.corpses.combat.harm import expire
from rules.games.corpses.model.events import Noted, RoundBegan, SurpriseBegan, TurnBegan
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import Turn
from rules.text import listed

END_ROUND = "End Round"


def next_turn(play: Play, command: Next) -> None:
    state = play.state
    state.require_encounter()
    if turn := state.interrupted():
        while state.turns[-1] is not turn:
            state.turns.pop()
        play.tell(TurnBegan(state[turn.actor], "resumed"))
        run_out_conditions(play)
        return
    if waiting := state.yet_to_surprise():
        if state.turns and state.turns[-1].free:
            play.tell(Noted(state[state.turns[-1].actor], "surprise resumes", others=waiting))
            end_turns(play)
            return
        if not command.by_gm:
            raise NotAllowed("{} can still act in the surprise. Until then only a GM draws.", listed(waiting))
    unmoved = state.turns[-1].actor if command.unasked and state.turns and not state.turns[-1].moved else None
    draw(play)
    state.move_owed = unmoved


def draw(play: Play) -> None:
    """Draw until somebody has a turn."""
    state = play.state
    if not state.can_draw():
        raise Refusal(NOBODY_STANDING)
    end_turns(play)
    if state.round == 0:
        begin_round(play)
    if play.rules.initiative == "rolled":
        if not initiative.yet_to_act(state):
            begin_round(play)
        begin_turn(play, initiative.take_next(play), "rolled")
        return
    while True:
        bag: list[Sheet] = []
        for each in state.combatants:
            if chits := each.in_bag:
                bag += [each] * chits
        drawn = play.cup.dice.draw([each.name for each in bag] + [END_ROUND])
        if drawn < len(bag):
            break
        begin_round(play)
    bag[drawn].in_bag -= 1
    begin_turn(play, bag[drawn], "chit")


def begin_round(play: Play) -> None:
    state = play.state
    state.count_round()
    state.surprising, state.have_surprised = None, []
    play.tell(RoundBegan(state.round, play.rules.initiative))
    run_out_conditions(play)
    for each in state.combatants:
        each.in_bag = each.chits(play.rules.most_turns) if each.active else 0


def begin_turn(play: Play, who: Sheet, how: Literal["chit", "rolled", "free", "given", "surprise"]) -> None:
    state = play.state
    state.move_owed = None
    state.count_turn(who)
    state.turns.append(Turn(actor=who.id, number=state.turns_begun, free=how == "free"))
    play.tell(TurnBegan(who, how))
    run_out_conditions(play)
    for name, condition in who.held().items():  # one that these give waits for the next turn
        if condition.each_turn and who.has(name):
            undergo(play, who, condition.each_turn, who.definitions, name)


def end_turns(play: Play) -> None:
    play.state.turns.clear()
    run_out_conditions(play)


def run_out_conditions(play: Play) -> None:
    for who, condition in play.state.run_out():
        expire(play, who, condition)


def give_turn(play: Play, who: Sheet) -> None:
    state = play.state
    state.require_encounter()
    if not who.active:
        raise Refusal("{} is {} and can't take a turn.", who, who.status)
    if not state.fighting:
        begin_round(play)
    if who in state.yet_to_surprise():
        state.have_surprised.append(who.id)
    end_turns(play)
    begin_turn(play, who, "given")


def interrupt(play: Play, who: Sheet) -> None:
    if play.state.turns:
        play.state.turns[-1].ambushed = True
    begin_turn(play, who, "free")


def surprise(play: Play, side: str) -> None:
    play.state.surprising = play.state.side_to_surprise(side, before="the first draw")
    play.tell(SurpriseBegan(play.state.surprising, play.rules.initiative))


def take_turn(play: Play, who: Sheet) -> Turn:
    """Return the turn in which `who` acts. In the surprise round, their first action begins it."""
    state = play.state
    if not who.active:
        raise Refusal("{} is {} and can't act.", who, "out of the fight" if who.fled else who.status)
    if state.surprising is not None:
        _join_surprise(play, who)
    if state.turn is not who:
        state.require_fight("/draw")
        state.require_turn(who, idle="time to `/draw`")
    state.move_owed = None
    return state.turns[-1]


def _join_surprise(play: Play, who: Sheet) -> None:
    state = play.state
    if state.starts_surprise(who):
        state.have_surprised.append(who.id)
        end_turns(play)
        begin_turn(play, who, "surprise")
    elif state.turn is not who and (up := state.up()):
        raise NotNow("It is the surprise round, and {} can act, not {}.", listed(up), who)
