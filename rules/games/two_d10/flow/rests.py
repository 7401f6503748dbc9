"""The four rests."""

from typing import NamedTuple

from rules.engine.commands import Rest
from rules.engine.scene import living
from rules.games.two_d10.combat.harm import end_spell, take_stress
from rules.games.two_d10.combat.turns import wear_off
from rules.games.two_d10.model.events import Rested
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.names import pick_name


class Gives(NamedTuple):
    hours_of_spell_points: int
    less_stress: int


RESTS = {"breather": Gives(0, 0), "hour": Gives(1, 0), "night": Gives(8, 1), "haven": Gives(8, 2)}


def rest(play: Play, command: Rest) -> None:
    kind = pick_name(command.kind, RESTS, "rest")
    resting = play.state.resting(command.who)
    able = living(resting)
    for who in resting:
        if who in able:
            _rest(play, who, kind)
        else:
            play.note(who, "skips rest")


def _rest(play: Play, who: Sheet, kind: str) -> None:
    gives, restores_hp = RESTS[kind], kind != "breather" or play.rules.recovery == "breather"
    for name in list(who.stance.sustaining):
        end_spell(play, who, name)
    if restores_hp:
        was_down, who.hp = not who.standing, who.max_hp
        if was_down:
            play.note(who, "gets up")
            take_stress(play, who)
    was_broken = who.broken
    who.spell_points = min(who.spell_points + who.recharge * gives.hours_of_spell_points, who.max_spell_points)
    who.stress = max(who.stress - gives.less_stress, 0)
    who.forget_near_miss()
    for condition in who.timers:
        wear_off(play, who, condition)
    who.timers.clear()
    play.tell(Rested(who, kind, restores_hp))
    play.refill(who, kind)
    if was_broken and not who.broken:
        play.note(who, "unbroken")
