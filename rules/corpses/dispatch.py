"""From a command to the rule that handles it."""

from rules import commands as shared
from rules.chance import Cup
from rules.corpses import actions, corrections, roster, turns
from rules.corpses.attack import attack
from rules.corpses.commands import Inflict, Pass
from rules.corpses.events import Event
from rules.corpses.gear import read_ability
from rules.corpses.house_rules import HouseRules
from rules.corpses.pending import abandon, answer, question, settle
from rules.corpses.play import Play
from rules.corpses.rests import rest
from rules.corpses.state import State, Turn
from rules.errors import Refusal
from rules.scene import living


def apply(state: State, command: shared.Command, rules: HouseRules, cup: Cup) -> list[Event]:
    play = Play(state, rules, cup)
    if state.frames and isinstance(command, shared.Action | shared.Next | shared.Rest):
        asked = question(state, rules)
        assert asked, "work is left unfinished only for a question"
        raise asked.hold_up()
    _dispatch(play, command)
    settle(play)
    return play.events


def _dispatch(play: Play, command: shared.Command) -> None:
    state = play.state
    match command:
        case shared.Action():
            _take_action(play, command)
        case shared.Next():
            turns.next_turn(play, by_gm=command.by_gm)
        case shared.Answer():
            answer(play, command.choice)
        case shared.Save():
            [who] = living([state[command.actor]])
            play.save(who, read_ability(command.ability), edge=command.edge)
        case shared.Rest():
            rest(play, command)
        case shared.Start():
            state.encounter = command.name
        case shared.End():
            roster.end(play)
        case shared.Arrive():
            roster.arrive(play, command)
        case shared.Depart():
            for id_ in command.who:
                roster.depart(play, state[id_])
        case shared.Return():
            roster.come_back(play, command.who)
        case shared.SetStats():
            corrections.set_stats(play, command)
        case shared.Review():
            pass
        case shared.Surprise():
            turns.surprise(play, command.side)
        case shared.GiveTurn():
            abandon(play)
            turns.give_turn(play, state[command.target])
        case shared.Damage():
            corrections.damage(play, command)
        case shared.Heal():
            corrections.restore(play, command)
        case shared.ForceSave():
            corrections.force_save(play, command)
        case shared.SetCondition():
            corrections.set_condition(play, command)
        case Inflict():
            corrections.inflict(play, command)
        case _:
            raise _foreign(command)


def _take_action(play: Play, command: shared.Action) -> None:
    who = play.state[command.actor]
    if not play.state.fighting and who.active and isinstance(command, shared.Cast | shared.Use | shared.Recover):
        turn = Turn(actor=who.id)  # outside a fight, nobody counts actions
    else:
        turn = turns.take_turn(play, who)
    if not who.active:  # they bled out as their surprise turn began
        return
    match command:
        case shared.Attack():
            attack(play, who, turn, command)
        case shared.Move():
            actions.move(play, who, turn, command)
        case shared.Act():
            actions.act(play, who, turn, command)
        case shared.Cast():
            actions.cast(play, who, turn, command)
        case shared.Use():
            actions.use(play, who, turn, command)
        case shared.Recover():
            actions.recover(play, who, turn, command)
        case Pass():
            actions.give_up(play, who, turn)
        case _:
            raise _foreign(command)


def _foreign(command: shared.Command) -> Refusal:
    return Refusal(f"Corpses has no `/{command.slash}`. Use `/attack`, `/move`, `/save`, or `/act` for anything else.")
