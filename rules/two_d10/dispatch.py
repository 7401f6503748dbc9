"""From a command to the rule that handles it."""

from rules import commands as shared
from rules.chance import Cup
from rules.errors import Refusal
from rules.two_d10 import actions, checks, corrections, crafting, layout, movement, roster, spells, turns
from rules.two_d10 import commands as own
from rules.two_d10.attack import attack
from rules.two_d10.events import Event
from rules.two_d10.harm import end_block
from rules.two_d10.house_rules import HouseRules
from rules.two_d10.pending import answer, keep_hand_dice, question, settle
from rules.two_d10.play import Play
from rules.two_d10.rests import rest
from rules.two_d10.state import State

_INSTEAD = {
    "save": "A save is rolled for you when a spell calls for one. For any other roll, use `/2d10 check`.",
    "recover": "Healing gets you back up, and `/rest` sheds Stress.",
    "wound": "Harm is HP and Stress: use `/gm damage` or `/gm set`.",
}


def apply(state: State, command: shared.Command, rules: HouseRules, cup: Cup) -> list[Event]:
    play = Play(state, rules, cup)
    waits = isinstance(command, shared.Deed | shared.Next | shared.Rest)
    if waits and not isinstance(command, own.Check | own.TakeStress) and (asked := question(state, rules)):
        raise asked.hold_up()
    match command:
        case shared.Action():
            _take_action(play, command)
        case shared.Deed():
            _do_deed(play, command)
        case shared.Correction():
            _correct(play, command)
        case _:
            _run_table(play, command)
    settle(play)
    if isinstance(command, shared.Attack | shared.Cast):
        keep_hand_dice(play, state[command.actor])
    return play.events


def _take_action(play: Play, command: shared.Action) -> None:
    state, who = play.state, play.state[command.actor]
    if isinstance(command, shared.Recover):
        raise _foreign(command)
    turns.require_able(who)
    if isinstance(command, own.Block) and who.stance.blocking and not command.toward:
        end_block(play, who)  # free, so it needs no turn
        return
    if state.fighting or not isinstance(command, shared.Cast | shared.Use | own.Load):
        turns.require_turn(state, who)
    match command:
        case shared.Attack():
            attack(play, who, command)
        case shared.Move():
            movement.move(play, who, command.to)
        case own.Engage():
            movement.engage(play, who, state[command.target])
        case own.Step():
            movement.step(play, who, command.to)
        case own.Block():
            movement.block(play, who, command.toward)
        case shared.Cast():
            spells.cast(play, who, command)
        case own.Sustain():
            spells.sustain(play, who, command.spell)
        case own.Ready():
            actions.ready(play, who, command)
        case own.Load():
            actions.load(play, who, command.weapon)
        case shared.Use():
            actions.use(play, who, command)
        case own.Coup():
            actions.coup(play, who, state[command.target])
        case shared.Act():
            actions.act(play, who, command.what)
        case _:
            raise _foreign(command)


def _do_deed(play: Play, command: shared.Deed) -> None:
    who = play.state[command.actor]
    match command:
        case own.Trigger():
            actions.trigger(play, who)
        case own.HoldBack():
            actions.hold_back(play, who)
        case own.Blaze():
            turns.blaze(play, who)
        case own.Check():
            checks.check(play, who, command)
        case own.TakeStress():
            checks.buy_success(play, who, command.check)
        case own.StartProject():
            crafting.start(play, who, command)
        case own.WorkOnProject():
            crafting.work(play, who, command.name)
        case own.DropProject():
            crafting.drop(play, who, command.name)
        case own.Enchant():
            crafting.enchant(play, who, command)
        case _:
            raise _foreign(command)


def _correct(play: Play, command: shared.Correction) -> None:
    match command:
        case shared.End():
            roster.end(play)
        case shared.Surprise():
            turns.surprise(play, command.side)
        case shared.GiveTurn():
            turns.give_turn(play, play.state[command.target])
        case shared.Damage():
            corrections.damage(play, command)
        case shared.Heal():
            corrections.restore(play, command)
        case shared.ForceSave():
            corrections.force_save(play, command)
        case shared.SetCondition():
            corrections.set_condition(play, command)
        case own.SetZone():
            layout.set_zone(play, command)
        case own.SetGrid():
            layout.set_grid(play, command)
        case own.SetTerrain():
            layout.set_terrain(play, command)
        case own.Place():
            layout.place(play, command)
        case _:
            raise _foreign(command)


def _run_table(play: Play, command: shared.Command) -> None:
    match command:
        case shared.Next():
            turns.next_turn(play)
        case shared.Answer():
            answer(play, command.choice)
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
            for who in play.state.combatants:
                who.stance.guarding &= play.rules.guard_bonus
        case _:
            raise _foreign(command)


def _foreign(command: shared.Command) -> Refusal:
    instead = _INSTEAD.get(command.slash, "Use `/attack`, `/move`, `/cast`, `/2d10`, or `/act` for anything else.")
    return Refusal(f"2d10 has no `/{command.slash}`. {instead}")
