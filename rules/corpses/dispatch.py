"""From a command to the rule that handles it."""

from collections.abc import Callable
from typing import TypeVar

from rules import commands as shared
from rules.campaign.commands import Give, Interrupt
from rules.chance import Cup
from rules.corpses import actions, corrections, pending, roster, turns
from rules.corpses.abilities import read_ability
from rules.corpses.attack import attack
from rules.corpses.commands import Inflict, Pass
from rules.corpses.events import Event
from rules.corpses.harm import adopt_homebrew
from rules.corpses.house_rules import HouseRules
from rules.corpses.play import Play
from rules.corpses.rests import rest
from rules.corpses.sheet import Sheet
from rules.corpses.state import State, Turn
from rules.dispatch import Dispatch
from rules.scene import living

A = TypeVar("A", bound=shared.Action)

_BLOW_BY_BLOW = {shared.Attack, shared.Answer, shared.Next}
"""Their rules see to whoever falls and whatever runs out, so the whole table needs no going over after them."""


def apply(state: State, command: shared.Command, rules: HouseRules, cup: Cup) -> list[Event]:
    play = Play(state, rules, cup)
    _DISPATCH.run(play, command)
    if type(command) in _BLOW_BY_BLOW:
        if type(command) is shared.Next:  # an undo can bring back someone whom the house rules now kill
            pending.kill_the_dying(play)
        pending.work_off(play)
    else:
        turns.run_out_conditions(play)
        pending.settle(play)
    return play.events


def _on_action(kind: type[A], rule: Callable[[Play, Sheet, Turn, A], None], *, any_time: bool = False) -> None:
    """Give an action its turn. One that can be done at `any_time` needs none outside a fight."""

    def act(play: Play, command: A) -> None:
        who = play.state[command.actor]
        late = kind is shared.Move and who is play.state.late_mover()
        if late:
            play.state.move_owed = None
        uncounted = late or (any_time and who.active and not play.state.fighting)
        turn = Turn(actor=who.id) if uncounted else turns.take_turn(play, who)
        if who.active:  # they may have bled out as their surprise turn began
            rule(play, who, turn, command)

    on(kind, act)


def _save(play: Play, command: shared.Save) -> None:
    [who] = living([play.state[command.actor]])
    play.save(who, read_ability(command.ability), edge=command.edge)


def _give_turn(play: Play, command: shared.GiveTurn) -> None:
    pending.abandon(play)
    turns.give_turn(play, play.state[command.target])


_DISPATCH = Dispatch[Play](
    "Corpses",
    pending.question,
    waits=lambda kind: issubclass(kind, shared.Action | shared.Next | Interrupt),
    advice="Use `/attack`, `/move`, `/save`, or `/act` for anything else.",
)
on = _DISPATCH.on

_on_action(shared.Attack, attack)
_on_action(shared.Move, actions.move)
_on_action(shared.Act, actions.act)
_on_action(shared.Cast, actions.cast, any_time=True)
_on_action(shared.Use, actions.use, any_time=True)
_on_action(shared.Recover, actions.recover, any_time=True)
_on_action(Give, actions.give)
on(Interrupt, lambda play, command: turns.interrupt(play, play.state[command.target]))
_on_action(Pass, lambda play, who, turn, _: actions.give_up(play, who, turn))
on(shared.Next, turns.next_turn)
on(shared.Answer, pending.answer)
on(shared.Save, _save)
on(shared.Rest, rest)

on(shared.Arrive, roster.arrive)
on(shared.Depart, roster.depart)
on(shared.Return, lambda play, command: roster.come_back(play, command.who))
on(shared.End, lambda play, _: roster.end(play))

on(shared.Review, lambda play, _: adopt_homebrew(play))
on(shared.Surprise, lambda play, command: turns.surprise(play, command.side))
on(shared.GiveTurn, _give_turn)
on(shared.SetStats, corrections.set_stats)
on(shared.Damage, corrections.damage)
on(shared.Heal, corrections.restore)
on(shared.ForceSave, corrections.force_save)
on(shared.SetCondition, corrections.set_condition)
on(Inflict, corrections.inflict)

COMMANDS = _DISPATCH.commands
