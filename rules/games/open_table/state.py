"""An open table: who has yet to act this round, and the turns in progress."""

from typing import Annotated

from pydantic import Field

from rules.data import data, if_any
from rules.engine.play import Playing, SharedEvent
from rules.engine.scene import MOST_COMBATANTS, Departure, Hiding, Scene, Withdrawn
from rules.games.open_table.house_rules import HouseRules
from rules.games.open_table.sheet import Sheet
from rules.sheets.combatant import PARTY

MOST_BLOWS = 20


@data
class Turn:
    actor: int | None
    """None in a turn that several share."""
    number: int
    to_act: list[int]
    """Those who have not ended their part of it."""


@data
class Part:
    amount: int
    words: list[str]
    """What the weapon says beside these dice, such as a damage type."""


@data
class Blow:
    """Damage that has been rolled, and waits for someone to apply it."""

    number: int
    actor: int
    target: int
    parts: list[Part]

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)


@data
class State(Scene[Sheet]):
    combatants: list[Sheet] = []
    departed: list[Departure[Sheet]] = if_any([])
    hiding: list[Hiding[Sheet]] = if_any([], max_length=MOST_COMBATANTS)
    loot: Sheet | None = if_any(None)
    treasure: Sheet | None = if_any(None)
    withdrawn: list[Withdrawn[Sheet]] = if_any([], max_length=MOST_COMBATANTS)
    surprising: str | None = None
    """The side that has the first round to itself."""
    waiting: list[int] = []
    """Those with a turn to come this round. In a bag, each is here once for every chit."""
    in_a_bag: bool = False
    """Whether `waiting` holds chits. Undo leaves the table's order alone, so the two can differ."""
    initiatives: dict[int, int | Annotated[float, Field(allow_inf_nan=False)]] = {}
    """For this fight alone."""
    blows: list[Blow] = if_any([], max_length=MOST_BLOWS)
    blows_rolled: int = if_any(0)
    turns: list[Turn] = []
    """The last is being played, and interrupted those before it."""

    @property
    def fighting(self) -> bool:
        return self.round > 0

    @property
    def decided(self) -> bool:
        """A mere list of names has one side, and nothing to decide."""
        return super(State, self).decided and len(self.sides()) > 1

    def takes_turns(self, who: Sheet) -> bool:
        """A player's character who is down may have something to roll, such as a death save."""
        return who.active or (who.player and who.status == "down" and not who.fled)

    def turn_stack(self) -> list[Turn]:
        return self.turns

    def up(self) -> list[Sheet]:
        return self.standing(self.turns[-1].to_act) if self.turns else []

    def is_in_turn(self, who: Sheet) -> bool:
        return any(who.id in turn.to_act for turn in self.turns)

    def sharing_turn(self) -> list[Sheet]:
        return [] if self.turn else self.up()

    def standing(self, ids: list[int]) -> list[Sheet]:
        """Return those of them who are still here and can act. The others keep their places, in case they return."""
        return [who for id_ in ids if (who := self.get(id_)) and self.takes_turns(who)]

    def by_initiative(self, ids: list[int]) -> list[Sheet]:
        """Return those of them who are standing, the highest first."""
        return sorted(self.standing(ids), key=self.rank)

    def rank(self, who: Sheet) -> tuple[float, bool, int]:
        """Return what sorts the order. [R] The party wins a tie, and then the higher bonus."""
        return -self.initiatives.get(who.id, 0), who.side != PARTY, -who.initiative_bonus


class Play(Playing[State, HouseRules, SharedEvent]):
    pass
