"""The commands that only 2d10 has."""

from rules.engine.commands import Action, Correction, Deed


class Engage(Action):
    slash = "2d10 engage"
    target: int


class Step(Action):
    slash = "2d10 step"
    to: str | None = None


class Block(Action):
    """With no `toward`: give up the block, or else block the zone's only link or face the nearest enemy."""

    slash = "2d10 block"
    toward: str | None = None


class Ready(Action):
    slash = "2d10 ready"
    trigger: str
    against: int | None = None


class Load(Action):
    slash = "2d10 load"
    weapon: str | None = None


class Sustain(Action):
    slash = "2d10 sustain"
    spell: str


class Coup(Action):
    slash = "2d10 coup"
    target: int


class Trigger(Deed):
    slash = "2d10 trigger"


class HoldBack(Deed):
    """Do nothing with a triggered action, where `Next` would end someone else's turn."""

    slash = "2d10 hold back"


class Blaze(Deed):
    slash = "2d10 blaze"


class Check(Deed):
    slash = "2d10 check"
    secret_options = ("bonus",)
    target: int
    ability: str | None = None
    bonus: int = 0
    stressful: bool = False
    deadly: bool = False


class TakeStress(Deed):
    """Buy the Near Miss of the check with this number."""

    slash = "2d10 take stress"
    check: int


class StartProject(Deed):
    slash = "2d10 craft start"
    secret_options = ("makes",)
    name: str
    price: int
    tokens: int
    target: int
    makes: str | None = None
    material: str | None = None


class WorkOnProject(Deed):
    slash = "2d10 craft work"
    name: str


class DropProject(Deed):
    slash = "2d10 craft drop"
    name: str


class Enchant(Deed):
    slash = "2d10 enchant"
    secret_options = ("makes",)
    name: str
    price: int
    points: int
    target: int
    makes: str | None = None
    material: str | None = None


class SetZone(Correction):
    """Add or change a zone. `remove` takes away the `links` if any are named, and otherwise the zone."""

    slash = "2d10 zone"
    name: str
    links: str | None = None
    terrain: str | None = None
    roofed: bool | None = None
    remove: bool = False


class SetGrid(Correction):
    slash = "2d10 grid"
    width: int
    height: int


class SetTerrain(Correction):
    slash = "2d10 terrain"
    squares: str
    kind: str


class Place(Correction):
    slash = "2d10 place"
    targets: tuple[int, ...]
    at: str
