"""The part of a sheet that lasts only for the encounter: where they stand and what they are in the middle of."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.data import data, if_any, limited
from rules.games.two_d10.equipment.gear import Count, Name, Spell
from rules.games.two_d10.model.zones import FIELD

ACTIONS = 3
MOST_ACTIONS = 20
LONGEST_TRIGGER = 300


class Rank(NamedTuple):
    """A place in the turn order. The lowest goes first."""

    surprised: bool
    minus_initiative: int
    npc: bool
    nth_to_roll: int


@data
class Readied:
    trigger: Annotated[str, Field(max_length=LONGEST_TRIGGER)]
    against: int | None = None


@data
class Casting:
    kind: Literal["casting"] = "casting"
    spell: Spell
    targets: list[int] = []
    places: list[Name] = []
    """Where an area falls. Whom it takes in is settled when it goes off."""
    left: Count = 0

    @property
    def name(self) -> str:
        return self.spell.name


@data
class Loading:
    kind: Literal["loading"] = "loading"
    name: Name
    left: Count = 0


@data
class Stance:
    place: Name = FIELD
    """A zone or a square."""
    took_off_from: Name | None = None
    blocking: Name | None = None
    """The zone on the far side of the blocked link, or the square that they face."""
    rank: Rank | None = None
    actions: int = limited(0, ge=0, le=MOST_ACTIONS)
    reaction: bool = True
    attacks_made: Count = 0
    """Since their turn began."""
    guarding: bool = False
    readied: Readied | None = None
    triggered: bool = False
    """Their next one-action command is the readied deed."""
    work: Casting | Loading | None = limited(None, discriminator="kind")
    sustaining: list[Name] = []
    """The oldest first."""
    unsustained: list[Name] = []
    """Those that end with this turn unless an action is spent on them."""
    held_on: dict[Name, list[int]] = if_any({})
    """Whom each sustained spell that gives a condition was cast on."""
    blazing: bool = False

    def let_go(self, spell: str) -> None:
        self.sustaining = [each for each in self.sustaining if each != spell]
        self.unsustained = [each for each in self.unsustained if each != spell]
