"""A 24-System table: the order, the ranges and terrain, progress, and the action being resolved."""

from dataclasses import field
from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from rules.data import data, if_any, limited
from rules.engine.scene import MOST_COMBATANTS, Departure, Hiding, Scene, Withdrawn
from rules.games.twenty_four.model.gear import FISTS, Weapon
from rules.games.twenty_four.model.roll import Outcome
from rules.games.twenty_four.model.sheet import Count, Sheet
from rules.games.twenty_four.model.terrain import SPOTS, Range, Spot
from rules.games.twenty_four.model.tokens import Intent, Token

Choice = Literal[
    "package", "limb", "move", "ground", "forbid", "minor", "major",
    "follow", "landing", "blocked push", "angle", "disable",
]  # fmt: skip
Step = Choice | Literal["intent", "property"]


class Turn(NamedTuple):
    actor: int | None
    number: int


@data
class Place:
    who: int
    initiative: int


@data
class Resolution:
    """An action that has been rolled, with the steps that are left of it; the first comes next."""

    actor: int
    target: int
    intent: Intent
    outcome: Outcome
    steps: list[Step] = limited([], max_length=10)
    weapon: Weapon = field(default_factory=lambda: FISTS)
    crushing: bool = False
    landing_wounds: Count = 0
    """Those that got past the armor, and wait for a limb."""
    barred: list[Literal["Close", "Withdraw"]] = []
    """The moves forbidden by tokens that this action spent."""
    effort: Count = 0
    """The stamina that `laboring` costs once it is resolved."""


@data
class Departed(Departure[Sheet]):
    sheet: Sheet
    place: Place | None
    waiting: bool
    """Their turn was still to come that round."""
    ranges: dict[int, Range]
    tokens_on_others: list[tuple[int, Token]]
    """The tokens that named them, each with its holder."""
    resolving: Resolution | None
    """An action of theirs or against them, with its choices unmade."""


@data
class State(Scene[Sheet]):
    combatants: list[Sheet] = []
    departed: list[Departed] = if_any([])
    hiding: list[Hiding[Sheet]] = if_any([], max_length=MOST_COMBATANTS)
    loot: Sheet | None = if_any(None)
    treasure: Sheet | None = if_any(None)
    withdrawn: list[Withdrawn[Sheet]] = if_any([], max_length=MOST_COMBATANTS)
    surprising: str | None = None
    """The side that has surprised the others."""
    order: list[Place] = []
    waiting: list[int] = []
    """Those whose turn is still to come this round, in order."""
    acting: int | None = None
    acted: bool = False
    interrupted: list[tuple[int, bool]] = if_any([])
    """Whose turns an ambush has interrupted, and whether they had acted."""
    resolving: Resolution | None = None
    ranges: dict[str, Range] = {}
    """By pair of ids. A pair that is not listed is Separated."""
    terrain: list[Spot] = limited([], max_length=len(SPOTS))
    progress: dict[str, Count] = {}
    goals: dict[str, Count] = {}

    @model_validator(mode="after")
    def _names_only_those_here(self) -> "State":
        placed = {place.who for place in self.order}
        playing = {*self.waiting, self.acting} - {None}
        if not playing <= placed <= {each.id for each in self.combatants}:
            raise ValueError("the turn order names someone who is not at the table")
        return self

    @property
    def fighting(self) -> bool:
        return self.round > 0

    @property
    def picture(self) -> str | None:
        return "Board" if self.fighting else None

    def scenery(self) -> Self:
        return type(self)(terrain=list(self.terrain), goals=dict(self.goals))

    def turn_stack(self) -> list[Turn]:
        return [Turn(self.acting if self.get(self.acting) else None, self.turns_begun)]

    @property
    def turn(self) -> Sheet | None:
        return self.get(self.acting)

    @property
    def turn_number(self) -> int:
        return self.turns_begun

    def up(self) -> list[Sheet]:
        who = self.turn
        return [who] if who and not self.acted and who.active else []

    @property
    def decided(self) -> bool:
        return super(State, self).decided or bool(
            self.goals and self.fighting and any(map(self.reached_goal, self.goals))
        )

    @property
    def winner(self) -> str | None:
        return next(filter(self.reached_goal, self.goals), None) or super(State, self).winner

    def reached_goal(self, side: str) -> bool:
        return side in self.goals and self.progress.get(side, 0) >= self.goals[side]

    @property
    def spots(self) -> list[Spot]:
        return ["open", *self.terrain]

    def range(self, one: Sheet, other: Sheet) -> Range:
        return self.ranges.get(_pair(one, other), "separated")

    def in_reach(self, who: Sheet, foe: Sheet) -> bool:
        return self.range(who, foe) != "separated"

    def put_at(self, one: Sheet, other: Sheet, to: Range) -> None:
        if to == "separated":
            self.ranges.pop(_pair(one, other), None)
        else:
            self.ranges[_pair(one, other)] = to

    def near(self, who: Sheet) -> list[Sheet]:
        """Return everyone at Melee or Grapple with `who`."""
        return [other for other in self.combatants if _pair(who, other) in self.ranges]

    def crowd(self, who: Sheet) -> int:
        """Return how many enemies still in the fight are at Melee or Grapple with `who`."""
        return sum(_pair(who, other) in self.ranges and other.active for other in self.enemies(who))


def _pair(one: Sheet, other: Sheet) -> str:
    first, second = one.id, other.id
    return f"{first}-{second}" if first < second else f"{second}-{first}"
