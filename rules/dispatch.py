"""From a command to the rule that handles it, in any system."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.campaign import dealings
from rules.campaign.commands import Award, Count, Give, TakeLoot
from rules.commands import Command, Review, Start
from rules.errors import Refusal
from rules.play import Playing
from rules.system import Question

P = TypeVar("P", bound=Playing[Any, Any, Any])
K = TypeVar("K", bound=Command)


@dataclass
class Dispatch(Generic[P]):
    """A game's rule for each command that it has, and its guards."""

    game: str
    question: Callable[[Any, Any], Question | None] = lambda state, rules: None
    waits: Callable[[Command], bool] = lambda command: False
    """Whether a command has to wait while a question is open."""
    advice: str = ""
    """What to use in place of a command that the game lacks."""
    advice_on: Mapping[str, str] = field(default_factory=dict)
    """Better advice on some of them, by their slash command."""
    _rules: dict[type[Command], Callable[[P, Any], object]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.on(Start, lambda play, command: play.state.open(command.name))
        self.on(Review, lambda play, command: None)
        self.on(Count, dealings.adjust)
        self.on(Award, dealings.award)
        self.on(TakeLoot, dealings.take_loot)

    def on(self, kind: type[K], rule: Callable[[P, K], object]) -> None:
        self._rules[kind] = rule

    @property
    def commands(self) -> dict[str, type[Command]]:
        """The commands that the game has, by their slash command."""
        return {kind.slash: kind for kind in self._rules if kind.slash}

    def run(self, play: P, command: Command) -> None:
        rule = self._rules.get(type(command))
        if rule is None:
            raise Refusal(f"{self.game} has no `/{command.slash}`. {self.advice_on.get(command.slash, self.advice)}")
        if self.waits(command) and (asked := self.question(play.state, play.rules)):
            raise asked.hold_up()
        if isinstance(command, Give) and not play.state.fighting:  # it takes no action then, so even the dead can
            dealings.give(play, command)
        else:
            rule(play, command)
