"""The commands that every game takes alike."""

from rules.engine.commands import Action, Command, Correction, Deed


class Give(Action):
    slash = "give"
    what: str
    to: int
    count: int | None = None


class Count(Deed):
    slash = "counter"
    secret_options = ("change",)
    name: str
    change: str


class TakeLoot(Deed):
    slash = "loot"
    what: str
    count: int | None = None


class Award(Correction):
    slash = "gm award"
    targets: tuple[int, ...]
    gold: int = 0
    xp: int = 0
    item: str | None = None
    split: bool = False


class Interrupt(Correction):
    """Take a turn at once, and then give the one under way back."""

    target: int


class Stash(Deed):
    """Put something with the loot."""

    what: str
    count: int | None = None


class SplitLoot(Command):
    pass


class PassTime(Correction):
    minutes: int


class SetDuration(Correction):
    targets: tuple[int, ...]
    name: str
    minutes: int


class CallCheck(Correction):
    id: int
    targets: tuple[int, ...]
    what: str
    dc: int | None = None
    secret: bool = False
    asked: tuple[int, ...] = ()
    """Those who roll for themselves, later."""


class RollCheck(Command):
    check: int
    who: tuple[int, ...]
