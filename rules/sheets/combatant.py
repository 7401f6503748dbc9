"""What every game's sheet has in common: a name, a side, timed conditions, and its stats line."""

import re
from abc import abstractmethod
from collections.abc import Collection, Sequence
from copy import copy, deepcopy
from dataclasses import fields
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field

from rules.data import data, if_any, limited
from rules.errors import Refusal
from rules.names import completed, fold, tidy, tidy_folded
from rules.sheets.belongings import CAMPAIGN_KEYS, CampaignSheet, Sealed
from rules.sheets.items import Item
from rules.sheets.stats import BaseWeapon, Entry, Key, quoted, quoted_secret
from rules.sheets.tactics import STEADIEST, Tactics
from rules.text import Gauge, Text, Words, bold, counted, dotted, secret, typed

PARTY = "party"
FOES = "foes"
_SIDES_ALIKE = {
    PARTY: "ally|allie|allied|pc|player|character|hero|heroe|friend|friendly|companion|hireling|good|the party",
    FOES: "enemy|enemie|monster|hostile|opponent|villain|baddie|bad guy|npc",
}

LONGEST_WAIT = 10 * 366 * 24 * 60
Status = Literal["active", "down", "dead"]
T = TypeVar("T")


@data
class Span:
    """How long a condition lasts: rounds, counting this one, or turns to come."""

    count: Annotated[int, Field(ge=0)]
    unit: Literal["round", "turn"]
    of: int | None = limited(None, exclude_if=lambda id_: id_ is None)
    """Whose turns are counted, if not the bearer's own."""
    at_start: bool = if_any(False)
    """It ends as the last of them starts, and not as it ends."""

    def __str__(self) -> str:
        return counted(self.count, self.unit)


@data
class Combatant(CampaignSheet):
    """A sheet. Ids belong to one table, so nothing that names another combatant may outlast a departure."""

    INJURY: ClassVar[str]
    """What raises `injuries`, as a phrase."""
    RESERVES: ClassVar[Collection[str]]
    HARM: ClassVar[Collection[str]]
    """The fields that a fight runs down, and those that it runs up. Leaving it and coming back mends neither."""
    OF_THE_FIGHT: ClassVar[Collection[str]] = ()
    """The fields that mean nothing away from their table."""

    id: int
    name: str
    side: str = PARTY
    player: bool = False
    template: str | None = None
    real_name: str | None = if_any(None)
    """What a foe is called once it is revealed, while `name` is its alias."""
    fled: bool = if_any(False)
    """They ran from this fight, and are back when it ends."""
    tactics: Tactics | None = if_any(None)
    morale: int | None = if_any(None, ge=2, le=STEADIEST)
    timers: dict[str, int | Span] = {}
    """For each condition that runs out, the round whose start ends it, or the turns that are yet to begin."""
    due: dict[str, int] = if_any({})
    """For each condition that ends by the clock, the minutes that it has left."""
    ahead: int = if_any(0, ge=0)
    """The minutes that they have spent resting, and that the table's clock has yet to pass."""
    rolled: dict[str, str] = if_any({})
    """On an NPC, the dice that each of its numbers came from, so that a prepared encounter can roll them again."""
    unrolled: dict[str, str] = limited({}, exclude=True)
    """On a sheet that is only a model for others, the dice of each number that shows its average."""

    @property
    @abstractmethod
    def status(self) -> Status: ...

    @property
    @abstractmethod
    def vitality(self) -> int:
        """HP, or what the game has instead."""

    @property
    @abstractmethod
    def injuries(self) -> int:
        """A count that rises with each harm that outlasts the fight."""

    @property
    @abstractmethod
    def conditions(self) -> Sequence[str]: ...

    @property
    @abstractmethod
    def weapons(self) -> Sequence[BaseWeapon]: ...

    @property
    @abstractmethod
    def items(self) -> Sequence[Item]: ...

    @abstractmethod
    def game_stats(self) -> dict[str, str]:
        """Return the entries for the game's own keys."""

    @abstractmethod
    def game_numbers(self) -> dict[str, int]:
        """Return the game's own numbers that a roll can name."""

    @abstractmethod
    def glance(self) -> list[Words | Gauge]:
        """Return health and conditions in a few parts, to follow the name."""

    def stats(self) -> dict[str, str]:
        """Return the sheet as entries that `write` reads back: {"level": "2", "weapon Sword": "d8 slashing"}."""
        nerve = {key: f"{value}" for key, value in (("tactics", self.tactics), ("morale", self.morale)) if value}
        return self.with_campaign_stats(self.game_stats() | nerve)

    def numbers(self) -> dict[str, int]:
        """Return what a roll such as `d20+str` can name, in lower case."""
        return self.campaign_numbers() | self.game_numbers()

    def catch_up(self, then: Self, now: Self) -> None:
        """Take on what changed in a copy of this sheet between `then` and `now`, but no healing."""
        earlier = deepcopy(self)
        for field in (each.name for each in fields(self) if each.name not in ("id", "side")):
            own, old, new = getattr(self, field), getattr(then, field), deepcopy(getattr(now, field))
            if new != old:
                harm = field in self.HARM
                setattr(
                    self, field, _worse(own, old, new) if harm else min(own, new) if field in self.RESERVES else new
                )
        for name, counter in self.counters.items():
            if counter.resets and name in earlier.counters:
                counter.now = min(counter.now, earlier.counters[name].now)
        self.take_homebrew_from(earlier)

    def take_homebrew_from(self, giver: Self) -> None:
        """Keep the rules from packs that a thing just handed over needs, in a game where sheets keep any."""

    def forget_homebrew(self) -> None:
        """Drop the rules that the sheet has kept from packs, in a game where it keeps any."""

    def as_written(self) -> dict[str, str]:
        """Return the stats for a GM: with its secret, and with dice in place of any number yet to be rolled."""
        text = " ".join(filter(None, [self.secret, *(each.secret for each in self.sealed.values())]))
        secret = {"secret": quoted_secret(text)} if text else {}
        return self.stats() | self.unrolled | secret | ({"alias": quoted(self.name)} if self.real_name else {})

    def seal(self, table: int) -> None:
        """Put away the secret and the real name as the character leaves a table, for that table's GMs."""
        if self.secret or self.real_name:
            self.sealed[table] = Sealed(secret=self.secret, real_name=self.real_name)
        self.secret, self.real_name = "", None

    def unseal(self, table: int) -> None:
        if sealed := self.sealed.pop(table, None):
            self.secret, self.real_name = sealed.secret, sealed.real_name

    def for_reading(self) -> dict[str, str]:
        """Return the stats for a sheet's card, which may spell out what a stats line leaves implied."""
        return self.as_written()

    def reading(self, label: str) -> str:
        """Return what something that can be adjusted stands at, with its maximum if it has one."""
        return self.stats().get(label, "0").split()[0]

    def is_called(self, text: str) -> bool:
        """Return whether this is their whole name, or the real one behind an alias."""
        return fold(text) in (fold(self.name), fold(self.real_name or self.name))

    @property
    def whereabouts(self) -> str | None:
        """Where they stand, as `at` takes it, in a game with a map."""
        return None

    @property
    def wound_names(self) -> list[str]:
        """The wounds that `glance` leaves out."""
        return []

    def summary(self) -> Text:
        return dotted(*self.glance())

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def present(self) -> bool:
        """Whether anything in the fight can still reach them."""
        return not self.fled and self.status != "dead"

    @property
    def levels(self) -> int:
        return self.game_numbers().get("level", 1)

    @property
    def kind(self) -> str:
        """The name that the table knows them by, less its number."""
        return re.sub(r" \d+$", "", self.name)

    @property
    def plays(self) -> Tactics:
        """How they fight on autopilot."""
        return self.tactics or ("smart" if self.player else "simple")

    @property
    def can_flee(self) -> bool:
        return True

    @property
    def doomed(self) -> bool:
        """Whether they are dead, or will be once the fight is over."""
        return self.status == "dead"

    @property
    def fate(self) -> str:
        """The status in the game's own word, such as "fled" for "down"."""
        return "fled" if self.fled and self.status == "down" else self.status

    @property
    def is_secret(self) -> bool:
        """Whether the numbers on this sheet are the GM's secret."""
        return not self.player and self.side != PARTY

    def gm_only(self, text: Words, instead: Words = "") -> Words:
        """Mark text that gives this sheet away."""
        return secret(text, instead) if self.is_secret else text

    def shortage(self, kind: str, name: str) -> Words:
        """Say why a weapon or a spell whose counter has run out can't be used."""
        use = self.uses[f"{kind} {name}"]
        left = counter.now if (counter := self.counter(use.counter)) else "none"
        return Text("{} {}, and {} has {}. `/counter` adjusts that.", bold(name), typed(str(use)), self, left)

    def gauge(self, now: int, most: int, unit: str, instead: str = "") -> Gauge:
        return Gauge(now, most, unit, instead if self.is_secret else None)

    def to_hand_over(self, thing: T) -> T | None:
        """Return a copy of one of their things as another would get it, or None while it is out of their hands."""
        return copy(thing)

    def let_go(self) -> None:
        """Let whatever they have dropped count as theirs again, so that it can be looted."""

    def blanked(self) -> Self:
        """Return a sheet that holds this one's place in a snapshot, and says nothing of it."""
        return type(self)(id=self.id, name=f"Forgotten {self.id}", side=self.side, player=self.player)

    def as_text(self) -> Text:
        return bold(self.name)

    __str__ = Text.__str__


def _worse(own: Any, old: Any, new: Any) -> Any:
    """Return the higher of two counts, or a list with what has been added to its copy."""
    if isinstance(own, dict):
        return {part: max(count, new[part]) for part, count in own.items()}
    if not isinstance(own, list):
        return max(own, new)
    return own + [
        each for place, each in enumerate(new) if new[:place].count(each) >= max(old.count(each), own.count(each))
    ]


def side_name(text: str) -> str:
    """Read a side. Any name makes one, but `Foe` and `part` are meant as the usual two."""
    return completed(tidy_folded(text, "A side's name"), (PARTY, FOES))


def side_remarks(side: str) -> list[Words]:
    """Warn of a side that sounds like one of the usual two, and yet would fight it."""
    for usual, alike in _SIDES_ALIKE.items():
        if side.removesuffix("s") in alike.split("|"):
            return [bold(side) + f" is a side of its own, and so an enemy of the {usual}. To join them, say `{usual}`."]
    return []


def new_name(text: str) -> str:
    """Read a name for a combatant. A side's would leave no way to mean the whole side."""
    if fold(text) in (PARTY, FOES):
        raise Refusal("{} means a whole side in commands, so nobody can be called that. Add a word to it.", bold(text))
    return tidy(text)


def _write_name(sheet: Combatant, entry: Entry) -> None:
    sheet.name = new_name(entry.value)


def _write_side(sheet: Combatant, entry: Entry) -> None:
    sheet.side = side_name(entry.value)


def _write_alias(sheet: Combatant, entry: Entry) -> None:
    if entry.verb == "no":
        sheet.name, sheet.real_name = sheet.real_name or sheet.name, None
    else:
        sheet.name, sheet.real_name = new_name(entry.value), sheet.real_name or sheet.name


COMMON_KEYS: list[Key[Combatant]] = [
    Key("name", "name Brynn", _write_name),
    Key("side", "side party", _write_side),
    Key("alias", "alias Hooded figure", _write_alias, late=True),
    *CAMPAIGN_KEYS,
]
