"""The commands that only the 24-System has."""

from rules.data import limited
from rules.engine.commands import Action, Correction, Deed
from rules.games.twenty_four.model.roll import TOP_RANK


class Declare(Action):
    """An intent and a target."""

    slash = "24 act"
    secret_options = ("tags",)
    intent: str
    target: int
    skill: str | None = None
    weapon: str | None = None
    tags: str | None = None
    leverage: int = 0
    pressure: int = 0
    dc: int | None = None


class Check(Deed):
    """The bare roll. It uses no action or token, so it is taken at any moment."""

    slash = "24 check"
    secret_options = ("rank",)
    dc: int
    rank: int | None = limited(None, ge=0, le=TOP_RANK)
    skill: str | None = None
    leverage: int = 0
    pressure: int = 0


class Yield(Deed):
    slash = "24 yield"
    flee: bool = False
    along: tuple[int, ...] = ()
    """NPCs who go at the same moment, and so don't roll morale for each other."""


class SetRange(Correction):
    slash = "24 range"
    targets: tuple[int, ...]
    others: tuple[int, ...]
    range: str


class SetTerrain(Correction):
    slash = "24 terrain"
    spots: str


class SetSpot(Correction):
    slash = "24 place"
    targets: tuple[int, ...]
    at: str


class SetGoal(Correction):
    slash = "24 goal"
    side: str
    needed: int
