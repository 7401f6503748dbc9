"""One command in progress, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.chance import Cup, Dice
from rules.dice import Formula, Rolled, faces, working
from rules.engine.commands import ForceSave
from rules.engine.scene import Scene
from rules.errors import Refusal
from rules.sheets.combatant import Combatant
from rules.sheets.stats import MOST
from rules.sheets.writing import StatsLine
from rules.text import Line, Text, Words, note, roll_line, some, typed

S = TypeVar("S", bound=Scene[Any])
H = TypeVar("H")
E = TypeVar("E")
C = TypeVar("C", bound=Combatant)


@dataclass(slots=True)
class AmountRolled:
    roller: Combatant | None
    rolled: Rolled
    label: Words

    def lines(self, usual_label: str = "") -> list[Line]:
        """Word the roll, of which players see only the total if it is a foe's. A plain number needs no line."""
        if not faces(self.rolled):
            return []
        label = self.label or usual_label
        total = Text("🎲 {}**{}**", label and label + " ", max(self.rolled.total, 0))
        full = Text(" = {}", working(self.rolled))
        return [roll_line(total + (self.roller.gm_only(full) if self.roller else full))]


@dataclass(slots=True)
class Said:
    """An event that every game words alike."""

    line: Line

    def lines(self) -> list[Line]:
        return [self.line]


SharedEvent = AmountRolled | Said


@dataclass(slots=True)
class Playing(Generic[S, H, E]):
    """A state, its house rules, the dice, and the events so far. A game adds the rolls that its rules share."""

    state: S
    rules: H
    cup: Cup
    stats: StatsLine[Any, H]
    events: list[E | SharedEvent] = field(default_factory=list)

    def tell(self, event: E) -> None:
        self.events.append(event)

    def say(self, line: Line) -> None:
        self.events.append(Said(line))

    def edit(self, who: Combatant, line: str) -> None:
        """Write a stats line onto a seated sheet, and tell any dice that it rolls."""
        self.stats.write(who, line, self.rules, dice=self.dice_of(None), tell=self.say)
        self.state.check_name(who)

    def use(self, who: Combatant, kind: str, name: str) -> None:
        """Take from its counter what a weapon or a spell uses, or refuse if too little is left."""
        if not who.uses or not (use := who.uses.get(f"{kind} {name}")):
            return
        counter = who.counter(use.counter)
        if not counter or counter.now < use.amount:
            raise Refusal(who.shortage(kind, name))
        counter.now -= use.amount
        self.say(note(who.gm_only(Text("{}: {} left", typed(use.counter), counter.left))))

    def refill(self, who: Combatant, rest: str) -> None:
        if refilled := who.refill(rest):
            self.say(note(who.gm_only(Text("Refilled: {}.", some([typed(name) for name in refilled])))))

    def amount(self, roller: Combatant | None, formula: Formula, label: Words = "") -> int:
        """Roll damage or healing, which is never below 0."""
        rolled = formula.roll(self.dice_of(roller))
        self.events.append(AmountRolled(roller, rolled, label))
        return min(max(rolled.total, 0), MOST)

    def save_damage(
        self, command: ForceSave, saves: Sequence[tuple[C, bool]], label: Words = ""
    ) -> list[tuple[list[C], int]]:
        """Roll a forced save's damage, if anyone takes any. Return who takes how much: first those who failed."""
        failed = [who for who, saved in saves if not saved]
        grazed = [who for who, saved in saves if saved and command.half]
        if not (formula := command.formula()) or not (failed or grazed):
            return []
        amount = self.amount(None, formula, label)
        return [(group, share) for group, share in ((failed, amount), (grazed, amount // 2)) if group]

    def dice_of(self, roller: Combatant | None) -> Dice:
        return self.cup.held_by(roller.id if roller else None)
