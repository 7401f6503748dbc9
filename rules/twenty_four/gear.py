"""Weapons and armor, and how a stats line spells a weapon."""

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import Field

from rules.errors import Refusal
from rules.items import without_dice
from rules.names import LONGEST_NAME
from rules.scene import Data
from rules.stats import Entry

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


class Weapon(Data):
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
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
        return " ".join(filter(None, words))


FISTS = Weapon(name="fists")


def read_weapon(entry: Entry) -> Weapon:
    value = re.sub(r"\b(two|2)[ _-]?handed\b", "two-handed", entry.value, flags=re.IGNORECASE)
    name, found = replace(entry, value=value).split(flags=("two-handed", "ranged", "stressed", "broken", *PROPERTIES))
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
