"""From a command to the rule that handles it."""

from rules import commands as shared
from rules.chance import Cup
from rules.errors import Refusal
from rules.twenty_four import corrections, roster, turns
from rules.twenty_four.action import act, as_harm, check, give_up
from rules.twenty_four.commands import Check, Declare, SetGoal, SetRange, SetSpot, SetTerrain, Yield
from rules.twenty_four.events import Event
from rules.twenty_four.house_rules import HouseRules
from rules.twenty_four.pending import answer, finish, question, settle
from rules.twenty_four.play import Play
from rules.twenty_four.rests import rest
from rules.twenty_four.state import State

_INSTEAD = {
    "move": "Use `/24 act intent:position` to Close, Withdraw or Take ground.",
    "recover": "Use `/24 act intent:position` and choose Reorient.",
    "cast": "Declare what the spell does with `/24 act`; the GM may give it `skill:magic`.",
    "save": "Use `/24 check`.",
    "gm save": "Use `/24 check`, then `/gm damage`.",
    "wound": "A GM wounds a part with `/gm damage`, naming it as the `type`.",
}


def apply(state: State, command: shared.Command, rules: HouseRules, cup: Cup) -> list[Event]:
    play = Play(state, rules, cup)
    waits = isinstance(command, shared.Attack | Declare | Yield | shared.Next | shared.Rest)
    if waits and state.resolving and (asked := question(state, rules)):
        raise asked.hold_up()
    _dispatch(play, command)
    if state.fighting:
        turns.roll_initiative(play)
    settle(play)
    return play.events


def _dispatch(play: Play, command: shared.Command) -> None:
    match command:
        case shared.Answer():
            answer(play, command.choice)
        case shared.Next():
            turns.next_turn(play)
        case Declare():
            act(play, command)
        case shared.Attack():
            act(play, as_harm(command))
        case Check():
            check(play, command)
        case Yield():
            give_up(play, command)
        case shared.Rest():
            rest(play, command)
        case shared.Start():
            play.state.encounter = command.name
        case shared.Arrive():
            roster.arrive(play, command)
        case shared.Depart():
            roster.depart(play, command.who)
        case shared.Return():
            roster.come_back(play, command.who)
        case shared.SetStats():
            corrections.set_stats(play, command)
        case shared.Review():
            pass
        case _:
            _correct(play, command)


def _correct(play: Play, command: shared.Command) -> None:
    match command:
        case shared.End():
            roster.end(play)
        case shared.Surprise():
            turns.surprise(play, command.side)
        case shared.GiveTurn():
            finish(play)
            turns.give_turn(play, play.state[command.target])
        case shared.Damage():
            corrections.damage(play, command)
        case shared.Heal():
            corrections.heal(play, command)
        case shared.SetCondition():
            corrections.set_condition(play, command)
        case SetRange():
            corrections.set_range(play, command)
        case SetTerrain():
            corrections.set_terrain(play, command)
        case SetSpot():
            corrections.set_spot(play, command)
        case SetGoal():
            corrections.set_goal(play, command)
        case _:
            instead = _INSTEAD.get(command.slash, "Use `/attack` or `/24 act`, and describe it with `say`.")
            raise Refusal(f"The 24-System has no `/{command.slash}`. {instead}")
