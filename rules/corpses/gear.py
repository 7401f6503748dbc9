"""Weapons, spells and items, and how a stats line spells them."""

import re
from dataclasses import replace

from pydantic import Field

from rules.corpses.conditions import ABILITIES, Ability
from rules.corpses.wound_table import WOUNDS, DamageType
from rules.dice import Formula, parse_formula
from rules.errors import Refusal
from rules.items import Notation, is_dice, read_dice, take_count, without_dice
from rules.names import pick
from rules.scene import Data
from rules.stats import Entry


class Weapon(Data):
    name: str
    dice: Notation
    type: DamageType
    ranged: bool = False
    dropped: bool = False
    left_in: int | None = None
    """The combatant whom it pins."""

    @property
    def carried(self) -> bool:
        return not self.dropped and self.left_in is None

    @property
    def details(self) -> str:
        return _join(self.dice, self.type, self.ranged and "ranged", self.dropped and "dropped")


FISTS = Weapon(name="fists", dice="d2", type="bludgeoning")


class Spell(Data):
    name: str
    dice: Notation | None = None
    type: DamageType | None = None
    save: Ability | None = None
    heals: Notation | None = None
    mends: bool = False

    @property
    def details(self) -> str:
        save = self.save and f"save {self.save}"
        return _join(self.dice, self.type, save, self.heals and f"heals {self.heals}", self.mends and "mends")


class Item(Data):
    name: str
    count: int = Field(1, ge=1)
    flammable: bool = False
    heals: Notation | None = None
    mends: bool = False

    @property
    def details(self) -> str:
        count, heals = self.count > 1 and f"x{self.count}", self.heals and f"heals {self.heals}"
        return _join(count, self.flammable and "flammable", heals, self.mends and "mends")


def read_type(text: str) -> DamageType:
    return pick(text, {str(name): name for name in WOUNDS}, "damage type")


def read_severity(text: str) -> Formula:
    """Read how far below 0 HP, so that a plain -7 is 7. Dice keep their signs."""
    return parse_formula(re.sub(r"^\s*[-−–](?=\s*\d+\s*$)", "", text))


def read_ability(text: str) -> Ability:
    return pick(text, {name: short for short, name in ABILITIES.items()}, "ability")


def read_weapon(entry: Entry) -> Weapon:
    rest, found = entry.split(flags=("ranged", "melee", "dropped"))
    words = rest.split()
    if len(words) < 3 or not _has_digit(words[-2]):
        raise Refusal("A weapon needs a name, its dice and a damage type, in that order.")
    return Weapon(
        name=entry.name(without_dice(" ".join(words[:-2]))),
        dice=read_dice(words[-2]),
        type=read_type(words[-1]),
        ranged="ranged" in found,
        dropped="dropped" in found,
    )


def read_spell(entry: Entry) -> Spell:
    rest, found = entry.split(flags=("mends",), options=("save", "heals"))
    words = rest.split()
    harms = len(words) > 2 and (is_dice(words[-2]) or (_has_digit(words[-2]) and words[-1].lower() in WOUNDS))
    if harms:
        rest, before = replace(entry, value=" ".join(words[:-2])).split(("mends",), ("save", "heals"))
        found |= before
    return Spell(
        name=entry.name(without_dice(rest)),
        dice=read_dice(words[-2]) if harms else None,
        type=read_type(words[-1]) if harms else None,
        save=read_ability(found["save"]) if "save" in found else None,
        heals=read_dice(found["heals"]) if "heals" in found else None,
        mends="mends" in found,
    )


def read_item(entry: Entry) -> Item:
    value, count = take_count(entry.value)
    name, found = replace(entry, value=value).split(flags=("flammable", "mends"), options=("heals",))
    return Item(
        name=entry.name(without_dice(name)),
        count=count,
        flammable="flammable" in found,
        heals=read_dice(found["heals"]) if "heals" in found else None,
        mends="mends" in found,
    )


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))


def _join(*words: str | bool | None) -> str:
    return " ".join(word for word in words if isinstance(word, str))
