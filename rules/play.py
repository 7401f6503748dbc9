"""One command in progress, in any system."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.chance import Cup

S = TypeVar("S")
H = TypeVar("H")
E = TypeVar("E")


@dataclass(slots=True)
class Playing(Generic[S, H, E]):
    """A state, its house rules, the dice, and the events so far. A system adds the rolls that its rules share."""

    state: S
    rules: H
    cup: Cup
    events: list[E] = field(default_factory=list)

    def tell(self, event: E) -> None:
        self.events.append(event)
