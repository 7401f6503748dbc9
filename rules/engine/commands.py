"""The commands that games share. A game adds its own beside its rules, and refuses those it lacks.

The base class says who may give a command; the table checks that before the rules see it.
"""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self, dataclass_transform

from rules.data import NOTHING_UNKNOWN
from rules.dice import Formula
from rules.errors import Refusal
from rules.sheets.combatant import Combatant, Span
from rules.sheets.gear import read_amount

Edge = Literal["advantage", "disadvantage"]


@dataclass_transform(kw_only_default=True, frozen_default=True)
class _Frozen:
    """Each subclass is a frozen dataclass."""

    __pydantic_config__ = NOTHING_UNKNOWN

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Command(_Frozen):
    slash: ClassVar[str] = ""
    """The slash command that gives it. An action always has one, since buttons and queues store it."""
    secret_options: ClassVar[tuple[str, ...]] = ()
    """The options that a reply hides when they are a foe's."""

    by_gm: bool = False

    def but(self, **options: Any) -> Self:
        """Return the same command with some options changed."""
        return replace(self, **options)


class Deed(Command):
    """Done as a combatant, by their player or a GM."""

    actor: int


class Action(Deed):
    """Part of a turn. Out of turn it raises `NotNow`, and can be queued."""


class Correction(Command):
    """A GM's ruling, taken at any moment."""


# Play


class Next(Command):
    """Start the fight, or end this turn and start the next."""

    slash = "next"
    unasked: bool = False
    """The table ends the turn, and its player has not said that they are done."""
    parts: tuple[int, ...] = ()
    """In a turn that several share, those who end their part of it. With none, it ends for them all.

    If a caller names none, the table puts in any that are theirs.
    """


class Answer(Command):
    slash = "answer"
    choice: str


class Attack(Action):
    slash = "attack"
    secret_options = ("modifier",)
    target: int
    weapon: str | None = None
    stunt: str | None = None
    dual: bool = False
    second_target: int | None = None
    modifier: int = 0
    edge: Edge | None = None


class Move(Action):
    slash = "move"
    to: str | None = None


class Act(Action):
    slash = "act"
    what: str


class Cast(Action):
    slash = "cast"
    spell: str
    target: str | None = None
    """As typed, since it may name several combatants or a place."""


class Use(Action):
    slash = "use"
    item: str
    target: int | None = None


class Recover(Action):
    slash = "recover"
    what: str | None = None


class Save(Deed):
    slash = "save"
    ability: str
    edge: Edge | None = None


class Rest(Command):
    """Those of several who can't take the rest are skipped and named."""

    slash = "rest"
    who: tuple[int, ...]
    kind: str


# The table's comings and goings. The table checks the rights for these and announces them;
# a game's events tell only what follows in the game.


class Start(Command):
    name: str = ""


class End(Correction):
    pass


class Arrive(Command):
    combatant: Combatant
    at: str | None = None


class Depart(Command):
    who: tuple[int, ...]


class Return(Command):
    """A character who left this fight comes back, as they were."""

    who: int


class SetStats(Command):
    who: tuple[int, ...]
    stats: str


class Review(Command):
    """The house rules changed: do whatever now follows by itself."""


# Corrections


class Surprise(Correction):
    slash = "encounter surprise"
    side: str


class Damage(Correction):
    slash = "gm damage"
    targets: tuple[int, ...]
    amount: str
    type: str | None = None


class Heal(Correction):
    slash = "gm heal"
    targets: tuple[int, ...]
    amount: str | None = None
    wound: str | None = None


class ForceSave(Correction):
    slash = "gm save"
    targets: tuple[int, ...]
    ability: str
    dc: int | None = None
    damage: str | None = None
    type: str | None = None
    half: bool = False
    """Those who succeed take half the damage."""

    def formula(self) -> Formula | None:
        """Read the damage that those who fail take."""
        if self.type and not self.damage:
            raise Refusal("A damage `type` needs the `damage` that those who fail take.")
        if self.half and not self.damage:
            raise Refusal("`half` needs the `damage` to halve.")
        return read_amount(self.damage) if self.damage else None


class SetCondition(Correction):
    slash = "gm condition"
    targets: tuple[int, ...]
    name: str
    remove: bool = False
    rounds: int | None = None
    turns: int | None = None
    until: int | None = None
    """Whose turns are counted, if not the bearer's own."""
    at_start: bool = False

    @property
    def span(self) -> Span | None:
        if self.rounds and self.turns:
            raise Refusal("Give `rounds` or `turns`, not both.")
        if self.turns or self.until is not None or self.at_start:
            if self.rounds:
                raise Refusal("`until` and `at_start` go by turns, so leave `rounds` out.")
            return Span(count=self.turns or 1, unit="turn", of=self.until, at_start=self.at_start)
        return Span(count=self.rounds, unit="round") if self.rounds else None


class SetInitiative(Correction):
    """Give a place in the order for this fight alone. It can be for someone who is about to arrive."""

    targets: tuple[int, ...]
    number: float


class GiveTurn(Correction):
    slash = "gm turn"
    target: int
