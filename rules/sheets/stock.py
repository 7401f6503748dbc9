"""A game's stock gear, and the one reading of words such as `20 arrows` as a thing."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import BaseModel

from rules.errors import Refusal
from rules.names import fold
from rules.sheets.combatant import Combatant
from rules.sheets.stats import MOST, MOST_OF_A_KIND, read_number
from rules.sheets.stats.keys import USES

GOLD = ("gold", "gp", "coin", "coins", "gold pieces", "gold coins")
Kind = Literal["weapon", "armor", "item", "counter"]
_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}"
_SURELY_COUNTED = (rf"(?P<count>{_NUMBER}) ?[x×] (?P<name>.+)", rf"(?P<name>.+?) \(?[x×] ?(?P<count>{_NUMBER})\)?")
_PLURAL = rf"(?P<count>{_NUMBER}) (?P<name>\D+s)"
_PERHAPS_COUNTED = (rf"(?P<count>{_NUMBER}) ?(?P<name>\D.*)", r"(?P<count>an?|one) (?P<name>.+)")


class Ware(NamedTuple):
    """A kind of thing."""

    name: str
    kind: Kind | Literal["gold"] = "item"
    stats: str = ""
    """What follows its name in a stats line. For armor, the whole entries that wearing it writes."""
    price: int | None = None
    """For one lot."""
    text: str = ""
    """What a shop says of it, if not its stats."""
    lot: int = 1
    """How many are sold together."""

    def entries(self, count: int) -> str:
        """Return the stats line that puts so many in a sheet's pack. Armor that is not worn is an item."""
        most = MOST_OF_A_KIND if self.kind == "weapon" else MOST
        if not 0 < count <= most:
            raise Refusal(f"The count must be from 1 to {most:,}.")
        if self.kind == "weapon":
            return "\n".join([f"weapon {self.name} {self.stats}"] * count)
        if self.kind == "counter":
            return f"counter {self.name} += {count}"
        times = f" x{count}" if count > 1 else ""
        return f"item {self.name}{times} {self.stats if self.kind == 'item' else ''}"


class Stocked(BaseModel):
    """House rules that also hold the stock, where packs have changed it."""

    @cached_property
    def wares(self) -> Sequence[Ware]:
        return ()


@dataclass(frozen=True)
class Stock:
    wares: Sequence[Ware] = ()
    unarmored: str = ""
    """The entries that take any armor off."""
    is_weapon: Callable[[str], object] = lambda name: False
    """Whether the game knows a name that is not in stock for a weapon's."""
    bare_weapons: bool = True
    """A weapon's name alone has always been a whole entry, so only a stock weapon's exact name adds to it."""

    def at(self, rules: object) -> "Stock":
        """Return the stock as a table's packs have it."""
        return replace(self, wares=rules.wares) if isinstance(rules, Stocked) and rules.wares else self

    def read(self, text: str, holder: Combatant, others: Sequence[Combatant] = ()) -> tuple[Ware, int]:
        """Return the thing that words name for `holder`, and how many. What the `others` carry is known too.

        It is a counter of theirs, gold, something carried or in stock, or else a plain item.
        """
        for name, count in readings(text):
            if ware := self._known(name, holder, others):
                return ware, ware.lot if count is None else count
            if count is not None and fold(name) in GOLD:
                return Ware("gold", "gold"), count
        if after := re.fullmatch(rf"(\D+?):? ({_NUMBER})", text):  # as a stats line has a number
            ware, count = self.read(f"{after[2]} {after[1]}", holder)
            if ware.kind in ("gold", "counter"):
                return ware, count
        name, count = next(_matches(text, (*_SURELY_COUNTED, _PLURAL)), (text, 1))
        return Ware(name), count

    def find(self, name: str, kind: Kind | None = None) -> Ware | None:
        wares = [each for each in self.wares if kind in (None, each.kind)]
        found = called(name, [each.name for each in wares])
        return next((each for each in wares if each.name == found), None)

    def spell_out(self, sheet: Combatant, key: str, value: str, *, stored: bool) -> str | None:
        """Return the entries that a stats line means by a thing's name alone, if there are more to them."""
        if key == "armor":
            armor = self.find(value, "armor") or self.find(f"{value} armor", "armor")
            return armor.stats if armor else None
        if key not in ("weapon", "item"):
            return None
        uses = USES.search(value) if key == "weapon" else None
        words = value[: uses.start()] if uses else value
        ware, count = self.read(words, type(sheet)(id=0, name=sheet.name, counters=sheet.counters))
        if key == "item" and ware.kind == "counter" and sheet.supply(ware.name) is not None:
            return f"{sheet.adjustable().get(ware.name, f'counter {ware.name}')} += {count}"
        if key == "weapon" and self.bare_weapons and (stored or not self.find(words, "weapon")):
            return None
        if ware.kind != key or not (ware.stats or (key == "item" and count > 1 and self.find(ware.name))):
            return None
        name = next((name for name, _ in readings(words) if fold(name) == fold(ware.name)), ware.name)
        return ware._replace(name=name, stats=ware.stats + (uses[0] if uses else "")).entries(count)

    def _known(self, name: str, holder: Combatant, others: Sequence[Combatant]) -> Ware | None:
        stocked = self.find(name)
        usual = stocked or Ware(name)
        if counter := called(name, [*holder.SUPPLIES, *holder.counters]):
            return usual._replace(name=counter, kind="counter", stats="")
        if stocked and stocked.kind in ("weapon", "armor"):  # a new one, however worn or enchanted their own is
            return stocked
        for sheet in (holder, *others):
            items = {each.name: replace(each, count=1).details for each in sheet.items}
            if (item := called(name, items)) and (items[item] or (sheet is holder and not usual.stats)):
                return usual._replace(name=item, kind="item", stats=items[item])
            in_hand = [sheet.to_hand_over(each) for each in sheet.weapons]
            if weapon := called(name, [each.name for each in in_hand if each and not each.is_natural]):
                return Ware(weapon, "weapon", sheet.stats()[f"weapon {weapon}"])
        return stocked or self._weapon_like(name)

    def _weapon_like(self, name: str) -> Ware | None:
        """Know a Rusty Dagger, or a Dagger of Kings, for a dagger. It is not for sale at a dagger's price."""
        if re.match(r"\d|(an?|one) ", fold(name)) or re.search(r"(?i) \(?[x×] ?\d|\bd\d|\dd\d", name):
            return None
        words = re.split(" of ", fold(name))[0].split()
        for first in range(len(words)):
            ending = " ".join(words[first:])
            if (like := self.find(ending, "weapon")) and fold(like.name) == ending:
                return Ware(name, "weapon", like.stats)
        return Ware(name, "weapon") if self.is_weapon(name) else None


def readings(text: str) -> Iterator[tuple[str, int | None]]:
    """Yield each way to read words as a name and a count, the likeliest first."""
    text = " ".join(text.split())
    yield text, None
    yield from _matches(text, (*_SURELY_COUNTED, *_PERHAPS_COUNTED))


def called(text: str, names: Iterable[str]) -> str | None:
    """Return the name that `text` is, in any case, and in the singular or the plural."""
    wanted, folded = fold(text), {fold(name): name for name in names}
    forms = (wanted, wanted.removesuffix("s"), wanted.removesuffix("es"), f"{wanted}s")
    return next((folded[form] for form in forms if form in folded), None)


def _matches(text: str, patterns: Iterable[str]) -> Iterator[tuple[str, int]]:
    for pattern in patterns:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            yield match["name"], 1 if match["count"].isalpha() else read_number(match["count"])
