"""A Corpses table: the bag, the turns in progress, and unfinished work."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.data import data, if_any
from rules.engine.scene import MOST_COMBATANTS, Departure, Hiding, Scene, Withdrawn
from rules.games.corpses.homebrew.definitions import Condition
from rules.games.corpses.homebrew.effect_reader import StoredEffects, parse_effects
from rules.games.corpses.homebrew.effects import asks, spelt
from rules.games.corpses.homebrew.wound_table import ROWS
from rules.games.corpses.model.gear import Weapon
from rules.games.corpses.model.sheet import Sheet
from rules.sheets.gear import Notation

A_SPELL, ARMOR = "a spell", "their armor"


@data
class Turn:
    actor: int
    number: int = 0
    free: bool = False
    acted: bool = False
    moved: bool = False
    main_hand: str | None = None
    """The weapon of a dual-wielder's first attack, while the second is to come."""
    extra_attacks: int = 0
    ambushed: bool = if_any(False)
    """An ambush interrupted it, so all that was left of it comes back."""


@data
class Defense:
    """The defender won, and chooses what happens."""

    kind: Literal["defense", "riposte"] = "defense"
    attacker: int
    defender: int
    weapon: str
    damage: Notation
    type: str
    ranged: bool


@data
class HitBack:
    kind: Literal["hit back"] = "hit back"
    attacker: int
    defender: int
    ranged: bool


@data
class FreeTurn:
    kind: Literal["free turn"] = "free turn"
    who: int


@data
class Blow:
    """Damage as it was dealt, which some wounds deal again."""

    amount: int
    type: str | None = None
    dealer: int | None = None
    weapon: str | None = None
    through: list[int] = []
    """Those whom it has already run through."""


@data
class Wounding:
    """A wound to give (`wounding`), or one that waits for the dealer's choice (`wound`). It needs no pack to finish."""

    kind: Literal["wounding", "wound"] = "wounding"
    victim: int
    row: str
    blow: Blow
    text: str = ""
    effects: StoredEffects = "nothing"
    """Those still to come."""
    definitions: dict[str, Condition] = {}

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, fields: Any) -> Any:
        """Fill in the effects of an older snapshot's frame, which names only its built-in row."""
        if not isinstance(fields, dict) or "effects" in fields or not (row := ROWS.get(str(fields.get("row")))):
            return fields
        effects = parse_effects(row.effects)
        if fields.get("kind") == "wound":
            effects = tuple(dropwhile(lambda effect: not asks(effect), effects))
        return fields | {"text": row.text, "effects": spelt(effects)}


@data
class Affecting:
    """The effects of a weapon, spell or item: to give (`affecting`), or waiting for the dealer's choice (`effect`)."""

    kind: Literal["affecting", "effect"] = "affecting"
    victim: int
    thing: str
    blow: Blow
    effects: StoredEffects
    definitions: dict[str, Condition] = {}


@data
class Mending:
    kind: Literal["healing"] = "healing"
    healer: int
    patient: int


Frame = Annotated[Defense | HitBack | FreeTurn | Wounding | Affecting | Mending, Field(discriminator="kind")]


@data
class Departed(Departure[Sheet]):
    sheet: Sheet
    frames: list[Frame]
    """The unfinished work that could not go on without them."""


@data
class State(Scene[Sheet]):
    combatants: list[Sheet] = []
    departed: list[Departed] = if_any([])
    hiding: list[Hiding[Sheet]] = if_any([], max_length=MOST_COMBATANTS)
    loot: Sheet | None = if_any(None)
    treasure: Sheet | None = if_any(None)
    withdrawn: list[Withdrawn[Sheet]] = if_any([], max_length=MOST_COMBATANTS)
    surprising: str | None = None
    """The side whose surprise round it is."""
    have_surprised: list[int] = []
    turns: list[Turn] = []
    """The last is being played; a free turn interrupted those before it."""
    frames: list[Frame] = []
    """Unfinished work; the last comes first."""
    move_owed: int | None = None
    """Whose turn the table ended before they had moved. They still may, until the next combatant acts."""

    shown: dict[int, list[str]] = if_any({})
    """What the table has seen of each hidden sheet: damage types that it treats specially, `A_SPELL` and `ARMOR`."""

    @property
    def fighting(self) -> bool:
        return self.round > 0 or self.surprising is not None

    def turn_stack(self) -> list[Turn]:
        return self.turns

    @property
    def turn(self) -> Sheet | None:
        return self[self.turns[-1].actor] if self.turns else None

    @property
    def turn_number(self) -> int:
        return self.turns[-1].number if self.turns else 0

    def up(self) -> list[Sheet]:
        turns = self.turns
        if turns and self.unspent(turns[-1]):
            return [self[turns[-1].actor]]
        return [] if self.surprising is None or self.interrupted() else self.yet_to_surprise()

    def ask_first(self, ready: Sequence[Sheet]) -> None:
        """After a long rest, each chooses a wound of their own to heal."""
        ids = {each.id for each in ready}
        for frame in reversed(self.frames):
            if not isinstance(frame, Mending) or frame.healer != frame.patient:
                return
            if frame.healer in ids:
                self.frames.remove(frame)
                self.frames.append(frame)
                return

    def show(self, who: Sheet, what: str) -> None:
        if who.is_secret and what not in self.shown.setdefault(who.id, []):
            self.shown[who.id].append(what)

    def can_draw(self) -> bool:
        """Return whether anyone would get a chit in a new round."""
        for each in self.combatants:  # noqa: SIM110 - a generator costs more than the work
            if each.fixed_chits != 0 and each.active:
                return True
        return False

    def late_mover(self) -> Sheet | None:
        """Return who can still take the move of their last turn. Not if it is their turn again, which has its own."""
        who = self.get(self.move_owed)
        return who if who and who.active and who is not self.turn and not who.bars_to("move") else None

    def unspent(self, turn: Turn) -> bool:
        return self.attack_due(turn) if turn.acted else self[turn.actor].active

    def free_turn_holds(self) -> bool:
        """Return whether a free turn, or the turn that it interrupted, keeps the surprising side waiting."""
        return bool(self.turns and self.turns[-1].free and (self.unspent(self.turns[-1]) or self.interrupted()))

    def starts_surprise(self, who: Sheet) -> bool:
        """Return whether their next action would begin their turn in the surprise round."""
        return self.surprising is not None and who in self.yet_to_surprise() and not self.free_turn_holds()

    def yet_to_surprise(self) -> list[Sheet]:
        if self.surprising is None:
            return []
        members = (each for each in self.combatants if each.side == self.surprising and each.active)
        return [each for each in members if each.id not in self.have_surprised]

    def interrupted(self) -> Turn | None:
        """Return the nearest interrupted turn that has an attack to come, or that an ambush cut into."""
        if len(self.turns) < 2:
            return None
        return next(filter(self._resumes, reversed(self.turns[:-1])), None)

    def _resumes(self, turn: Turn) -> bool:
        return self.attack_due(turn) or (turn.ambushed and self[turn.actor].active and not (turn.acted and turn.moved))

    def attack_due(self, turn: Turn) -> bool:
        """Return whether an attack is to come after the turn's first."""
        if not (turn.extra_attacks or (turn.main_hand and self.off_hand(turn))):
            return False
        return self[turn.actor].active and not self[turn.actor].bars_to("attack")

    def off_hand(self, turn: Turn) -> list[Weapon]:
        """Return the weapons that could make a dual-wielder's second attack."""
        if turn.main_hand is None or self[turn.actor].bars_to("dual-wield"):
            return []
        who = self[turn.actor]
        return [each for each in who.carried if each.name != turn.main_hand and who.can_use("weapon", each.name)]
