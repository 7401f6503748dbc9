"""From a command to the rule that handles it."""

from collections.abc import Callable
from typing import TypeVar

from rules import commands as shared
from rules.campaign.commands import Count, Give, Interrupt
from rules.chance import Cup
from rules.dispatch import Dispatch
from rules.two_d10 import (
    actions,
    blocking,
    checks,
    corrections,
    crafting,
    enchanting,
    layout,
    movement,
    pending,
    roster,
    spells,
    turns,
)
from rules.two_d10 import commands as own
from rules.two_d10.attack import attack
from rules.two_d10.events import Event
from rules.two_d10.harm import end_block
from rules.two_d10.house_rules import HouseRules
from rules.two_d10.play import Play
from rules.two_d10.rests import rest
from rules.two_d10.sheet import Sheet
from rules.two_d10.state import State

D = TypeVar("D", bound=shared.Deed)


def apply(state: State, command: shared.Command, rules: HouseRules, cup: Cup) -> list[Event]:
    play = Play(state, rules, cup)
    _DISPATCH.run(play, command)
    pending.settle(play)
    if isinstance(command, shared.Attack | shared.Cast):
        pending.keep_hand_dice(play, state[command.actor])
    return play.events


def _on_deed(kind: type[D], rule: Callable[[Play, Sheet, D], None]) -> None:
    on(kind, lambda play, command: rule(play, play.state[command.actor], command))


def _on_action(kind: type[D], rule: Callable[[Play, Sheet, D], None], *, any_time: bool = False) -> None:
    """Keep an action to its turn. One that can be done at `any_time` needs none outside a fight."""

    def act(play: Play, who: Sheet, command: D) -> None:
        turns.require_able(who)
        if play.state.fighting or not any_time:
            turns.require_turn(play.state, who)
        rule(play, who, command)

    _on_deed(kind, act)


def _block(play: Play, who: Sheet, command: own.Block) -> None:
    turns.require_able(who)
    if who.stance.blocking and not command.toward:
        end_block(play, who)  # free, so it needs no turn
    else:
        turns.require_turn(play.state, who)
        blocking.block(play, who, command.toward)


def _review(play: Play, _: shared.Review) -> None:
    if not play.rules.guard_bonus:
        for who in play.state.combatants:
            who.stance.guarding = False


def _waits(kind: type[shared.Command]) -> bool:
    is_a_check = issubclass(kind, own.Check | own.TakeStress | Count)
    return issubclass(kind, shared.Deed | shared.Next | shared.Rest | Interrupt) and not is_a_check


_DISPATCH = Dispatch[Play](
    "2d10",
    pending.question,
    _waits,
    advice="Use `/attack`, `/move`, `/cast`, `/2d10`, or `/act` for anything else.",
    advice_on={
        "save": "A save is rolled for you when a spell calls for one. For any other roll, use `/2d10 check`.",
        "recover": "Healing gets you back up, and `/rest` sheds Stress.",
        "wound": "Harm is HP and Stress: use `/gm damage` or `/gm set`.",
    },
)
on = _DISPATCH.on

_on_action(shared.Attack, attack)
_on_action(shared.Move, lambda play, who, command: movement.move(play, who, command.to))
_on_action(own.Engage, lambda play, who, command: movement.engage(play, who, play.state[command.target]))
_on_action(own.Step, lambda play, who, command: movement.step(play, who, command.to))
_on_action(own.Sustain, lambda play, who, command: spells.sustain(play, who, command.spell))
_on_action(own.Ready, actions.ready)
_on_action(own.Coup, lambda play, who, command: actions.coup(play, who, play.state[command.target]))
_on_action(shared.Act, lambda play, who, command: actions.act(play, who, command.what))
_on_action(shared.Cast, spells.cast, any_time=True)
_on_action(shared.Use, actions.use, any_time=True)
_on_action(own.Load, lambda play, who, command: actions.load(play, who, command.weapon), any_time=True)
_on_action(Give, actions.give)
on(Interrupt, lambda play, command: turns.interrupt(play, play.state[command.target]))
_on_deed(own.Block, _block)
_on_deed(own.Trigger, lambda play, who, _: actions.trigger(play, who))
_on_deed(own.HoldBack, lambda play, who, _: actions.hold_back(play, who))
_on_deed(own.Blaze, lambda play, who, _: turns.blaze(play, who))
_on_deed(own.Check, checks.check)
_on_deed(own.TakeStress, lambda play, who, command: checks.buy_success(play, who, command.check))
_on_deed(own.StartProject, crafting.start)
_on_deed(own.WorkOnProject, lambda play, who, command: crafting.work(play, who, command.name))
_on_deed(own.DropProject, lambda play, who, command: crafting.drop(play, who, command.name))
_on_deed(own.Enchant, enchanting.enchant)
on(shared.Next, lambda play, _: turns.next_turn(play))
on(shared.Answer, lambda play, command: pending.answer(play, command.choice))
on(shared.Rest, rest)

on(shared.Arrive, roster.arrive)
on(shared.Depart, roster.depart)
on(shared.Return, lambda play, command: roster.come_back(play, command.who))
on(shared.End, lambda play, _: roster.end(play))
on(shared.Review, _review)

on(shared.Surprise, lambda play, command: turns.surprise(play, command.side))
on(shared.GiveTurn, lambda play, command: turns.give_turn(play, play.state[command.target]))
on(shared.SetStats, corrections.set_stats)
on(shared.Damage, corrections.damage)
on(shared.Heal, corrections.restore)
on(shared.ForceSave, corrections.force_save)
on(shared.SetCondition, corrections.set_condition)
on(own.SetZone, layout.set_zone)
on(own.SetGrid, layout.set_grid)
on(own.SetTerrain, layout.set_terrain)
on(own.Place, layout.place)

COMMANDS = _DISPATCH.commands
