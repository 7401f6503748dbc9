"""From a command to the rule that handles it."""

from rules import commands as shared
from rules.campaign import dealings
from rules.campaign.commands import Give, Interrupt
from rules.chance import Cup
from rules.dispatch import Dispatch
from rules.twenty_four import commands as own
from rules.twenty_four import corrections, pending, roster, turns
from rules.twenty_four.action import act, as_harm, check, give_up
from rules.twenty_four.events import Event
from rules.twenty_four.house_rules import HouseRules
from rules.twenty_four.play import Play
from rules.twenty_four.rests import rest
from rules.twenty_four.state import State


def apply(state: State, command: shared.Command, rules: HouseRules, cup: Cup) -> list[Event]:
    play = Play(state, rules, cup)
    _DISPATCH.run(play, command)
    if state.fighting:
        turns.roll_initiative(play)
    pending.settle(play)
    return play.events


def _give_turn(play: Play, command: shared.GiveTurn) -> None:
    pending.finish(play)
    turns.give_turn(play, play.state[command.target])


def _give(play: Play, command: Give) -> None:
    turns.require_turn(play.state, play.state[command.actor])
    play.state.acted = True
    dealings.give(play, command)


_DISPATCH = Dispatch[Play](
    "The 24-System",
    pending.question,
    waits=lambda kind: issubclass(kind, shared.Action | Interrupt | own.Yield | shared.Next | shared.Rest),
    advice="Use `/attack` or `/24 act`, and describe it with `say`.",
    advice_on={
        "move": "Use `/24 act intent:position` to Close, Withdraw or Take ground.",
        "recover": "Use `/24 act intent:position` and choose Reorient.",
        "cast": "Declare what the spell does with `/24 act`; the GM may give it `skill:magic`.",
        "save": "Use `/24 check`.",
        "gm save": "Use `/24 check`, then `/gm damage`.",
        "wound": "A GM wounds a part with `/gm damage`, naming it as the `type`.",
    },
)
on = _DISPATCH.on

on(own.Declare, act)
on(shared.Attack, lambda play, command: act(play, as_harm(command)))
on(Give, _give)
on(Interrupt, lambda play, command: turns.interrupt(play, play.state[command.target]))
on(own.Check, check)
on(own.Yield, give_up)
on(shared.Next, lambda play, _: turns.next_turn(play))
on(shared.Answer, lambda play, command: pending.answer(play, command.choice))
on(shared.Rest, rest)

on(shared.Arrive, roster.arrive)
on(shared.Depart, roster.depart)
on(shared.Return, lambda play, command: roster.come_back(play, command.who))
on(shared.End, lambda play, _: roster.end(play))

on(shared.Surprise, lambda play, command: turns.surprise(play, command.side))
on(shared.GiveTurn, _give_turn)
on(shared.SetStats, corrections.set_stats)
on(shared.Damage, corrections.damage)
on(shared.Heal, corrections.heal)
on(shared.SetCondition, corrections.set_condition)
on(own.SetRange, corrections.set_range)
on(own.SetTerrain, corrections.set_terrain)
on(own.SetSpot, corrections.set_spot)
on(own.SetGoal, corrections.set_goal)

COMMANDS = _DISPATCH.commands
