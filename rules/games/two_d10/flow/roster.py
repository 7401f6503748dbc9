"""Who comes and goes."""

from copy import deepcopy

from rules.engine.commands import Depart
from rules.engine.scene import take_departure
from rules.errors import Refusal
from rules.games.two_d10.combat.conditions import release
from rules.games.two_d10.combat.harm import can_meet, drop_out, kill
from rules.games.two_d10.combat.turns import pass_on, run_out_conditions
from rules.games.two_d10.field.blocking import blockable
from rules.games.two_d10.field.layout import spot_for
from rules.games.two_d10.flow.pending import still_stands
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import Casting, Stance
from rules.games.two_d10.model.state import Departed, State
from rules.games.two_d10.model.zones import Zones


def place(play: Play, newcomer: Sheet, at: str | None) -> None:
    """Seat a newcomer. In a fight, `pending.settle` then rolls their initiative."""
    newcomer.stance = Stance(place=spot_for(play.state, newcomer, at))
    newcomer.forget_near_miss()
    drop_out(play, newcomer)


def depart(play: Play, command: Depart) -> None:
    """Take them out. Their questions go too, as `pending.settle` drops what names someone who is gone."""
    state, whose_turn = play.state, play.state.turn
    for leaver in state.each(command.who):
        _burn_out(play, leaver)
        left = _as_they_leave(state, leaver) if leaver.player and state.fighting else None
        _clear_up(play, leaver)
        state.disengage(leaver)
        state.turns = [turn for turn in state.turns if turn.actor != leaver.id]
        state.combatants.remove(leaver)
        for each in state.combatants:
            _forget_the_gone(state, each.stance)
        if left:
            left.frames = [frame for frame in state.frames if not still_stands(state, frame)]
            state.departed.append(left)
    if whose_turn and not state.get(whose_turn.id):
        pass_on(play)


def come_back(play: Play, id_: int) -> None:
    """Bring back someone who left.

    They keep their initiative, and stand where they stood or as near as the map now allows.
    """
    state, left = play.state, take_departure(play.state.departed, id_)
    who, field = left.sheet, state.field
    state.bring_in(who)
    stood_at = who.stance.place
    try:
        who.stance.place = spot_for(state, who, stood_at if field.holds(stood_at) else None)
    except Refusal:  # it has become a wall, or the room is full
        who.stance.place = spot_for(state, who, None)
    if who.stance.place != stood_at or who.stance.blocking not in blockable(field, who):
        who.stance.blocking = None
    _forget_the_gone(state, who.stance)
    for other in state.combatants:
        stance = other.stance
        if other.id in left.engaged_with and isinstance(field, Zones) and other.standing and can_meet(who, other):
            state.engagements.append((who.id, other.id))
        if other.id in left.readied_against and stance.readied and stance.readied.against is None:
            stance.readied.against = who.id
        if isinstance(stance.work, Casting) and stance.work.name == left.cast_at.get(other.id):
            stance.work.targets.append(who.id)
    state.frames += [frame for frame in left.frames if frame not in state.frames]  # some never came up
    run_out_conditions(play)


def end(play: Play) -> None:
    state = play.state
    for who in state.combatants:
        _burn_out(play, who)
        _clear_up(play, who)
    state.close()
    state.field, state.engagements, state.turns, state.frames = Zones(), [], [], []
    state.surprising, state.reached = None, None


def _as_they_leave(state: State, leaver: Sheet) -> Departed:
    """Leaving ends a turn of theirs, and with it the spells that they have not sustained."""
    sheet = deepcopy(leaver)
    sheet.stance.actions, sheet.stance.triggered = 0, False
    for spell in leaver.stance.unsustained:
        sheet.stance.let_go(spell)
    stances = {each.id: each.stance for each in state.combatants if each is not leaver}
    return Departed(
        sheet=sheet,
        round=state.round,
        frames=[],
        engaged_with=[each.id for each in state.engaged_with(leaver)],
        readied_against=[id_ for id_, each in stances.items() if each.readied and each.readied.against == leaver.id],
        cast_at={
            id_: each.work.name
            for id_, each in stances.items()
            if isinstance(each.work, Casting) and leaver.id in each.work.targets
        },
    )


def _burn_out(play: Play, who: Sheet) -> None:
    """Finish a Blaze of Glory for someone who leaves: there is no walking away from one."""
    if who.stance.blazing:
        kill(play, who)


def _clear_up(play: Play, who: Sheet) -> None:
    """Shed what lasts only for the encounter."""
    for spell in who.stance.sustaining:
        release(play, who, spell)
    for name in [name for name in who.noted_conditions if name in who.timers]:
        who.shed(name)
    who.stance, who.timers = Stance(), {}
    who.forget_near_miss()
    for weapon in who.weapons:
        weapon.unloaded = False


def _forget_the_gone(state: State, stance: Stance) -> None:
    if stance.readied and not state.get(stance.readied.against):
        stance.readied.against = None
    if isinstance(stance.work, Casting):
        stance.work.targets = [id_ for id_ in stance.work.targets if state.get(id_)]
