"""A system, bound to one state and one set of house rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from rules.chance import Cup, RandomDice
from rules.combatant import Combatant
from rules.commands import Command
from rules.items import TRUSTED
from rules.lines import Line
from rules.scene import Scene
from rules.system import AnySystem, Offer, Question, Topic


@dataclass(frozen=True, slots=True)
class Game:
    system: AnySystem
    state: Scene[Combatant]
    rules: BaseModel

    @property
    def question(self) -> Question | None:
        return self.system.question(self.state, self.rules)

    def apply(self, command: Command, cup: Cup) -> list[Line]:
        """Carry out a command, and return what there is to tell."""
        return self.system.word(self.system.apply(self.state, command, self.rules, cup))

    def copy(self) -> "Game":
        state = self.system.State.model_validate_json(self.state.model_dump_json(), context=TRUSTED)
        return Game(self.system, state, self.rules)

    def rehearse(self, command: Command) -> None:
        """Carry out a command on a state that will be dropped, with dice that don't count."""
        self.system.apply(self.state, command, self.rules, Cup(RandomDice(0)))

    def legal(self) -> list[Offer]:
        return self.system.legal(self.state, self.rules)

    def label(self, id_: str) -> str:
        return self.system.label(self.rules, id_)

    def turn_card(self) -> list[Line]:
        return self.system.turn_card(self.state, self.rules)

    def view(self) -> list[Line]:
        return self.system.view(self.state, self.rules)

    def exported(self, who: Combatant) -> dict[str, Any]:
        counters = {name: counter.now for name, counter in who.counters.items()}
        shared = {
            "gold": who.gold,
            "xp": who.xp,
            "counters": counters,
            "items": [each.name for each in who.things("item")],
        }
        return shared | self.system.exported(self.state, self.rules, who)

    def suggest(self, topic: Topic, who: Combatant | None) -> Sequence[str]:
        return self.system.suggest(self.state, topic, who, self.rules)
