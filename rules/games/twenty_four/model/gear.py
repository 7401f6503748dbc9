"""Weapons and armor, and how a stats line spells a weapon."""

import re
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.data import data
from rules.errors import Refusal
from rules.games.twenty_four.stock import STOCK
from rules.names import LONGEST_NAME, fold
from rules.sheets.gear import remark_on_bow, without_brackets, without_dice
from rules.sheets.stats import BaseWeapon, Entry

Property = Literal["precision", "chopping", "crushing"]
Weight = Literal["none", "light", "medium", "heavy"]


class Armor(NamedTuple):
    mitigation: int
    integrity: int


ARMOR: dict[Weight, Armor] = {"none": Armor(0, 0), "light": Armor(1, 2), "medium": Armor(2, 3), "heavy": Armor(3, 5)}
PROPERTIES: dict[Property, str] = {
    "precision": "Bleed: 1 stamina, whatever the armor",
    "chopping": "2 armor integrity",
    "crushing": "armor mitigates 1 less of this blow",
}


@data
class Weapon(BaseWeapon):
    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
    two_handed: bool = False
    ranged: bool = False
    trait: Property | None = None
    """Its property, a word that Python has other plans for."""
    wear: Literal["stressed", "broken"] | None = None

    @property
    def wounds(self) -> int:
        return 2 if self.two_handed else 1

    @property
    def details(self) -> str:
        words = ("two-handed" if self.two_handed else "", "ranged" if self.ranged else "", self.trait, self.wear)
        details = " ".join(filter(None, (*words, self.natural_word)))
        return details or ("one-handed" if fold(self.name) in _SPECIAL else "")


_FLAGS = ("two-handed", "one-handed", "ranged", "melee", "stressed", "broken", *PROPERTIES)

_SPECIAL = {fold(each.name) for each in STOCK.wares if each.kind == "weapon" and each.stats}
"""The names that would be read as more than a plain weapon."""
FISTS = Weapon(name="fists")


def read_weapon(entry: Entry) -> Weapon:
    value = without_brackets(_one_spelling(entry.value), lambda word: word.lower() in _FLAGS)
    name, found = replace(entry, value=value).split(flags=_FLAGS)
    leading = [word for word in name.split() if word in (*PROPERTIES, "two-handed", "ranged")]
    found |= dict.fromkeys(leading, "")
    name = " ".join(word for word in name.split() if word not in leading) or name
    if "two-handed" in fold(name).split():
        found["two-handed"] = ""
    remark_on_bow(entry, name, found)
    properties = [each for each in PROPERTIES if each in found]
    if len(properties) > 1:
        raise Refusal("A weapon has one property at most.")
    return Weapon(
        name=entry.name(without_dice(name)),
        two_handed="two-handed" in found,
        ranged="ranged" in found,
        trait=properties[0] if properties else None,
        wear="broken" if "broken" in found else "stressed" if "stressed" in found else None,
    )


def only_describes(text: str) -> bool:
    return all(word in _FLAGS for word in fold(_one_spelling(text)).split())


def _one_spelling(text: str) -> str:
    """Spell `2 handed` and its like with a hyphen. Capitals stay, since they may be part of a name."""
    return re.sub(
        r"\b(two|one)[ _-]?(handed)\b",
        r"\1-\2",
        re.sub(r"(?i)\b2[ _-]?(handed|h)\b", "two-handed", text),
        flags=re.IGNORECASE,
    )
