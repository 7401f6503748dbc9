"""From a command to the rule that handles it, in any system."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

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
    waits: Callable[[type[Command]], bool] = lambda kind: False
    """Whether a kind of command has to wait while a question is open."""
    advice: str = ""
    """What to use in place of a command that the game lacks."""
    advice_on: Mapping[str, str] = field(default_factory=dict)
    """Better advice on some of them, by their slash command."""
    _rules: dict[type[Command], Callable[[P, Any], object]] = field(default_factory=dict)
    _waiting: set[type[Command]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.on(Start, lambda play, command: play.state.open(command.name))
        self.on(Review, lambda play, command: None)
        self.on(Count, dealings.adjust)
        self.on(Award, dealings.award)
        self.on(TakeLoot, dealings.take_loot)

    def on(self, kind: type[K], rule: Callable[[P, K], object]) -> None:
        self._rules[kind] = rule
        if self.waits(kind):
            self._waiting.add(kind)

    @property
    def commands(self) -> dict[str, type[Command]]:
        """The commands that the game has, by their slash command."""
        return {kind.slash: kind for kind in self._rules if kind.slash}

    def run(self, play: P, command: Command) -> None:
        kind = type(command)
        rule = self._rules.get(kind)
        if rule is None:
            raise Refusal(f"{self.game} has no `/{command.slash}`. {self.advice_on.get(command.slash, self.advice)}")
        if kind in self._waiting and (asked := self.question(play.state, play.rules)):
            raise asked.hold_up()
        if kind is Give and not play.state.fighting:  # it takes no action then, so even the dead can
            dealings.give(play, cast(Give, command))
        else:
            rule(play, command)
