"""What a GM is told of the foes that players can't see."""

from rules.engine.scene import Scene
from rules.sheets.combatant import Combatant
from rules.text import Text, Words, bold, some, typed


def left_out(state: Scene[Combatant]) -> list[Words]:
    """Return what a GM has to be told about a simulation, which plays without those in hiding."""
    foes = [as_the_gm_knows(each.sheet) for each in state.hiding]
    return [Text("🙈 Left out, being in hiding: {}.", some(foes))] if foes else []


def brought_in(state: Scene[Combatant]) -> list[Words]:
    """Do as `left_out`, for the simulation of a prepared encounter."""
    foes = [as_the_gm_knows(each.sheet) for each in state.hiding]
    return [Text("🙈 The hidden foes fight too, from the first round: {}.", some(foes))] if foes else []


def reminder(state: Scene[Combatant]) -> list[Words]:
    """Return what a GM has to be told of those in hiding."""
    lines = [Text("🎭 {} is really {}.", each, bold(each.real_name)) for each in state.combatants if each.real_name][
        :10
    ]
    return lines + ([in_hiding(state)] if state.hiding else [])


def in_hiding(state: Scene[Combatant]) -> Words:
    undecided = " So the fight is not decided, though the players are shown that it is." if state.decided else ""
    return Text("🙈 In hiding: {}.{}", some([as_the_gm_knows(each.sheet) for each in state.hiding]), undecided)


def as_the_gm_knows(foe: Combatant) -> Words:
    return Text("{} (as {})", bold(foe.real_name), typed(foe.name)) if foe.real_name else Text(foe)
