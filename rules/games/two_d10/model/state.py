"""A 2d10 table: the battlefield, the turns in progress, and unfinished work."""

from copy import deepcopy
from operator import itemgetter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.data import data, if_any, limited
from rules.engine.scene import MOST_COMBATANTS, Departure, Hiding, Scene, Withdrawn
from rules.games.two_d10.equipment.changes import StoredGifts
from rules.games.two_d10.equipment.gear import Count, Name, Range, Weapon
from rules.games.two_d10.model.grid import SQUARES, Grid
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stance import Rank
from rules.games.two_d10.model.zones import Zones

Hand = Literal["main", "off"]
Opening = Literal["opportunity attack", "readied attack"]
Face = Annotated[int, Field(ge=1, le=10)]


@data
class Turn:
    actor: int
    number: int
    deeds_on_hold: list[int] = []
    """Those whose triggered deed waits for the end of a Blaze of Glory."""


@data
class Work:
    """Something that `who` has yet to do or to choose."""

    who: int


@data
class Against(Work):
    target: int


@data
class Provoked(Against):
    """The chance to spend a reaction on an attack."""

    kind: Opening


@data
class Strike(Against):
    """A weapon's attack, declared and not yet rolled."""

    kind: Literal["strike"] = "strike"
    weapon: Weapon
    hand: Hand | None = None
    modifier: int = 0
    opening: Opening | None = None
    faces: tuple[Face, Face] | None = None
    """Rolled by hand before a question held it up."""


@data
class Blow(Against):
    """An attack that has been rolled. On the stack, it is a Near Miss that Stress could buy."""

    kind: Literal["near miss"] = "near miss"
    base: Annotated[int, Field(ge=1)]
    element: Name | None = None
    by_weapon: bool = False
    effects: StoredGifts | None = if_any(None)


@data
class Saving(Work):
    """A save that is a Near Miss, which Stress could buy."""

    kind: Literal["saving"] = "saving"
    damage: Count = 0
    """What they take unless they buy it."""
    element: Name | None = None
    attacked: bool = False
    half: bool = if_any(False)
    """They take half of it even then."""
    effects: StoredGifts | None = if_any(None)


@data
class Wavering(Work):
    """A concentration check that is a Near Miss, and loses a spell or a shot unless Stress buys it."""

    kind: Literal["wavering"] = "wavering"


@data
class Concentration(Work):
    kind: Literal["concentration"] = "concentration"
    attacked: bool
    hurt: bool


@data
class LostSpells(Work):
    kind: Literal["lost spell"] = "lost spell"
    count: Count


@data
class Going(Work):
    """A move that is paid for, and waits for the opportunity attacks."""

    kind: Literal["going"] = "going"
    start: Name
    end: Name


@data
class Fleeing(Work):
    """An escape that is paid for, and waits for the opportunity attacks."""

    kind: Literal["fleeing"] = "fleeing"


@data
class Engaging(Against):
    kind: Literal["engaging"] = "engaging"


@data
class Finishing(Work):
    """A spell or a load that has had all its actions."""

    kind: Literal["finishing"] = "finishing"
    faces: tuple[Face, Face] | None = None
    """For a spell's attack roll, as for a `Strike`."""


Frame = Annotated[
    Provoked | Strike | Blow | Saving | Wavering | Concentration | LostSpells | Going | Fleeing | Engaging | Finishing,
    Field(discriminator="kind"),
]


@data
class Departed(Departure[Sheet]):
    sheet: Sheet
    frames: list[Frame]
    """The unfinished work that could not go on without them."""
    engaged_with: list[int]
    readied_against: list[int]
    """Those who had an attack ready for them."""
    cast_at: dict[int, Name]
    """Who was casting which spell at them."""


@data
class State(Scene[Sheet]):
    combatants: list[Sheet] = []
    departed: list[Departed] = if_any([])
    hiding: list[Hiding[Sheet]] = if_any([], max_length=MOST_COMBATANTS)
    loot: Sheet | None = if_any(None)
    treasure: Sheet | None = if_any(None)
    withdrawn: list[Withdrawn[Sheet]] = if_any([], max_length=MOST_COMBATANTS)
    field: Zones | Grid = limited(Zones, discriminator="kind")
    engagements: list[tuple[int, int]] = []
    """In zones only. On a grid, adjacent enemies are engaged."""
    surprising: str | None = None
    initiatives_rolled: int = 0
    reached: Rank | None = None
    """How far down the turn order this round has come."""
    turns: list[Turn] = []
    """The last is being played; a Blaze of Glory interrupted those before it."""
    frames: list[Frame] = []
    """Unfinished work; the last comes first."""
    checks_made: int = 0

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        named = {turn.actor for turn in self.turns}.union(*self.engagements)
        if not named <= {each.id for each in self.combatants}:
            raise ValueError("a turn or an engagement names someone who is not here")
        if not all(self.field.holds(each.stance.place) for each in self.combatants):
            raise ValueError("someone stands off the map")
        faced = [each.stance.blocking for each in self.combatants if each.stance.blocking]
        if isinstance(self.field, Grid) and not all(place in SQUARES for place in faced):
            raise ValueError("a block on the grid faces no square")
        return self

    @property
    def fighting(self) -> bool:
        return self.round > 0

    @property
    def picture(self) -> str | None:
        return "Map" if not isinstance(self.field, Zones) or self.field.laid_out else None

    def scenery(self) -> Self:
        return type(self)(field=deepcopy(self.field))

    def turn_stack(self) -> list[Turn]:
        return self.turns

    def up(self) -> list[Sheet]:
        if triggered := [each for each in self.combatants if each.stance.triggered]:
            return triggered
        who = self.turn
        return [who] if who and who.active and who.stance.actions else []

    def order(self) -> list[tuple[Rank, Sheet]]:
        return sorted([(rank, each) for each in self.combatants if (rank := each.stance.rank)], key=itemgetter(0))

    def at(self, place: str) -> list[Sheet]:
        return [each for each in self.combatants if each.stance.place == place]

    def engaged(self, one: Sheet, other: Sheet) -> bool:
        if isinstance(self.field, Grid):
            return one.standing and other.standing and self.field.adjacent(one.stance.place, other.stance.place)
        pair, engagements = (one.id, other.id), self.engagements
        return pair in engagements or pair[::-1] in engagements

    def in_reach(self, who: Sheet, foe: Sheet) -> bool:
        return self.engaged(who, foe)

    def engaged_with(self, who: Sheet) -> list[Sheet]:
        if isinstance(self.field, Grid):
            return [other for other in self.enemies(who) if self.engaged(who, other)]
        id_ = who.id
        ids = [one if other == id_ else other for one, other in self.engagements if id_ in (one, other)]
        return [other for other in self.combatants if other.id in ids] if ids else []

    def disengage(self, who: Sheet) -> None:
        self.engagements = [pair for pair in self.engagements if who.id not in pair]

    def in_range(self, who: Sheet, range_: Range, target: Sheet) -> bool:
        if target is who or self.engaged(who, target):
            return True
        return range_ != "melee" and self.field.within(range_, who.stance.place, target.stance.place)

    def way(self, blocker: Sheet, toward: str) -> str:
        """Return what a block holds, in words: the zone beyond the link, or a line of squares such as C1-C3."""
        if not isinstance(self.field, Grid):
            return toward
        first, *more = self.field.abreast(blocker.stance.place, toward)
        return f"{first}-{more[-1]}" if more else first

    def in_sight(self, who: Sheet, other: Sheet) -> bool:
        return self.field.in_sight(who.stance.place, other.stance.place)

    def at_hand(self, who: Sheet, other: Sheet) -> bool:
        """Return whether two are in the same zone, or adjacent."""
        return self.field.within("melee", who.stance.place, other.stance.place)
