"""Who comes and goes."""

from copy import deepcopy
from dataclasses import replace

from rules.engine.commands import Depart
from rules.engine.scene import take_departure
from rules.errors import Refusal
from rules.games.corpses.combat.harm import expire_all, relieve_all, return_weapons
from rules.games.corpses.flow.pending import heal_by_default, still_stands
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import Departed


def place(play: Play, newcomer: Sheet, at: str | None) -> None:
    if at:
        raise Refusal("Corpses has no map, so leave `at` out and say where they are in your own words.")
    newcomer.keep_definitions(play.rules.book.homebrew)
    newcomer.initiative = None
    newcomer.in_bag = newcomer.chits(play.rules.most_turns) if play.state.round else 0


def depart(play: Play, command: Depart) -> None:
    if not play.state.fighting:  # in a fight the choice waits for their return
        heal_by_default(play, play.state.each(command.who))
    for leaver in play.state.each(command.who):
        _depart(play, leaver)


def _depart(play: Play, leaver: Sheet) -> None:
    """Take them out. Their questions go too, as `pending.settle` drops what names someone who is gone."""
    state, as_they_were = play.state, deepcopy(leaver)
    return_weapons(play, leaver)
    _clear_up(play, leaver)
    if state.turn is leaver:
        state.turns = [turn for turn in state.turns if state.attack_due(turn) or turn.ambushed]
    state.turns = [turn for turn in state.turns if turn.actor != leaver.id]
    state.combatants.remove(leaver)
    if leaver.player and state.fighting:
        cut_short = [frame for frame in state.frames if not still_stands(play, frame)]
        state.departed.append(Departed(sheet=as_they_were, round=state.round, frames=cut_short))


def come_back(play: Play, id_: int) -> None:
    """Bring back someone who left. They have the chits that they left with, or a new round's."""
    state, left = play.state, take_departure(play.state.departed, id_)
    who = left.sheet
    state.bring_in(who)
    state.frames += left.frames
    if state.round != left.round:
        who.in_bag = who.chits(play.rules.most_turns)
    for weapon in who.weapons:
        victim = state.get(weapon.left_in)
        if not (victim and victim.has("pinned")):
            weapon.left_in = None


def end(play: Play) -> None:
    state = play.state
    heal_by_default(play, state.combatants)
    state.close()
    state.move_owed, state.shown = None, {}
    state.frames, state.turns, state.surprising, state.have_surprised = [], [], None, []
    for who in state.combatants:
        _clear_up(play, who)


def _clear_up(play: Play, who: Sheet) -> None:
    """Shed what lasts only for the encounter."""
    for weapon in who.weapons:
        weapon.left_in = None
    who.in_bag, who.initiative = 0, None
    expire_all(play, who)
    relieve_all(replace(play, events=[]), who, "encounter")  # too routine to tell
