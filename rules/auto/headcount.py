"""The same encounter with more foes, or fewer."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from pydantic import BaseModel

from rules.chance import Cup, RandomDice
from rules.data import copied
from rules.engine.commands import Arrive, Command, Depart
from rules.engine.scene import MOST_COMBATANTS, Scene
from rules.game import AnyGame
from rules.names import fold, numbered_names
from rules.sheets.combatant import PARTY, Combatant


class Change(NamedTuple):
    spare: list[Combatant]
    more: list[Combatant]
    """They have their own names, but still the ids of those whom they copy."""
    counts: dict[str, int]
    """How many of each kind that makes."""


def foes_of(state: Scene[Combatant]) -> list[Combatant]:
    return [each for each in state.combatants if each.side != PARTY and each.active and not each.player]


def most_foes(state: Scene[Combatant]) -> int:
    return MOST_COMBATANTS - len(state.combatants) + len(foes_of(state))


def change_to(state: Scene[Combatant], total: int) -> Change:
    """Return what makes it so many foes, in the mix that there is now. Newcomers are like the fittest of their kind."""
    kinds: dict[str, list[Combatant]] = {}
    for foe in foes_of(state):
        kinds.setdefault(_true_kind(foe), []).append(foe)
    places = [(place / len(alike), len(alike), kind) for kind, alike in kinds.items() for place in range(total)]
    chosen = [kind for _, _, kind in sorted(places, key=lambda place: place[:2])[:total]]
    change = Change([], [], {kind: chosen.count(kind) for kind in kinds})
    for kind, alike in kinds.items():
        change.spare.extend(alike[change.counts[kind] :])
        if (lacking := change.counts[kind] - len(alike)) > 0:
            model = max(alike, key=lambda foe: foe.vitality)
            names = numbered_names(model.kind, lacking, [each.name for each in (*state.combatants, *change.more)])
            change.more.extend(replace(deepcopy(model), name=name) for name in names)
    return change


def with_foes(game: AnyGame, state: Scene[Combatant], rules: BaseModel, total: int) -> Scene[Combatant]:
    state, change, ids = copied(state), change_to(state, total), _new_ids(state)
    for foe in change.more:
        _rehearse(game, state, rules, Arrive(combatant=replace(foe, id=next(ids))))
    if change.spare:
        _rehearse(game, state, rules, Depart(who=tuple(each.id for each in change.spare)))
    return state


def with_none_hiding(game: AnyGame, state: Scene[Combatant], rules: BaseModel) -> Scene[Combatant]:
    state, ids = copied(state), _new_ids(state)
    hiding, state.hiding = state.hiding, []
    for each in hiding:
        foe, taken = replace(each.sheet, id=next(ids)), [each.name for each in state.combatants]
        if fold(foe.name) in map(fold, taken):
            [foe.name] = numbered_names(foe.kind, 1, taken)
        _rehearse(game, state, rules, Arrive(combatant=foe, at=each.at))
    return state


def _true_kind(foe: Combatant) -> str:
    """Keep a foe under an alias apart from those whom it passes for."""
    return f"{replace(foe, name=foe.real_name).kind} (as {foe.kind})" if foe.real_name else foe.kind


def _new_ids(state: Scene[Combatant]) -> Iterator[int]:
    """Count from far above the table's own, which those who have left still hold."""
    return count(max((each.id for each in state.combatants), default=0) + 10_000)


def _rehearse(game: AnyGame, state: Scene[Combatant], rules: BaseModel, command: Command) -> None:
    game.apply(state, command, rules, Cup(RandomDice(0)))
