"""The six abilities."""

from typing import Literal

from rules.names import pick

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]

ABILITIES: dict[Ability, str] = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


def read_ability(text: str) -> Ability:
    return pick(text, {name: short for short, name in ABILITIES.items()}, "ability")
