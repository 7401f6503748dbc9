"""One command in progress, and the shape of the choices within an action."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.play import Playing
from rules.games.twenty_four.model.events import Event
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import Resolution, State, Step
from rules.games.twenty_four.model.terrain import Range


class Play(Playing[State, HouseRules, Event]):
    pass


@dataclass(slots=True)
class Exchange:
    """The action being resolved, with its two combatants looked up."""

    state: State
    action: Resolution
    actor: Sheet
    target: Sheet

    @classmethod
    def of(cls, state: State) -> "Exchange | None":
        """None once the choices have lapsed: either of the two is out or gone."""
        if not (action := state.resolving):
            return None
        actor, target = state.get(action.actor), state.get(action.target)
        return cls(state, action, actor, target) if actor and target and actor.active and target.active else None

    @property
    def range(self) -> Range:
        return self.state.range(self.actor, self.target)

    def then(self, *steps: Step) -> None:
        """Take these steps before whatever else is left."""
        self.action.steps[:0] = steps


Effect = Callable[[Play, Exchange], None]
Test = Callable[[Exchange], object]


@dataclass(frozen=True, slots=True)
class Option:
    take: Effect
    offered: Test = lambda now: True
    """An option that would do nothing is left out."""


def asks(*steps: Step) -> Effect:
    return lambda play, now: now.then(*steps)
