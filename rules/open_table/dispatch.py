"""From a command to the rule that handles it."""

from rules import commands as shared
from rules.campaign import dealings
from rules.campaign.commands import Give, Interrupt
from rules.chance import Cup
from rules.dispatch import Dispatch
from rules.lines import story
from rules.open_table import corrections, roster, turns
from rules.open_table.house_rules import HouseRules
from rules.open_table.state import Play, State
from rules.play import SharedEvent
from rules.system import DO_IT_YOURSELF


def apply(state: State, command: shared.Command, rules: HouseRules, cup: Cup) -> list[SharedEvent]:
    play = Play(state, rules, cup)
    was_standing = {who.id: who.active for who in state.combatants}
    turns.follow_order(play)
    _DISPATCH.run(play, command)
    turns.follow_order(play)
    for who in state.combatants:
        if who.active != was_standing.get(who.id, who.active) and not isinstance(command, shared.SetCondition):
            play.say(story(f"{who} is back on their feet." if who.active else f"🩸 {who} is **{who.status}**."))
    return play.events


_DISPATCH = Dispatch[Play]("An open table", advice=DO_IT_YOURSELF)
on = _DISPATCH.on

on(shared.Next, turns.next_turn)
on(shared.GiveTurn, lambda play, command: turns.give_turn(play, play.state[command.target]))
on(Interrupt, lambda play, command: turns.interrupt(play, play.state[command.target]))
on(shared.Surprise, lambda play, command: turns.surprise(play, command.side))
on(Give, dealings.give)

on(shared.Arrive, roster.arrive)
on(shared.Depart, roster.depart)
on(shared.Return, roster.come_back)
on(shared.End, lambda play, _: roster.end(play))

on(shared.SetStats, corrections.set_stats)
on(shared.Damage, corrections.damage)
on(shared.Heal, corrections.heal)
on(shared.SetCondition, corrections.set_condition)
on(shared.Rest, corrections.rest)

COMMANDS = _DISPATCH.commands
