"""The stock weapons, armor and classes that packs add."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from rules.data import to_plain
from rules.errors import Refusal
from rules.games.two_d10.equipment.gear import (
    HP_PER_LEVEL,
    MOST_HP_PER_LEVEL,
    STOCK,
    Ability,
    Armor,
    Range,
    Weapon,
    Weight,
)
from rules.names import fold, tidy, tidy_folded
from rules.packs.schema import MOST_IN_A_SECTION, Fault, Pack, Section, Word, checked_by, read_by, twins
from rules.packs.toml import write_keys
from rules.text import bold


def _check_words(name: str) -> None:
    if not tidy_folded(name).replace(" ", "").replace("-", "").replace("'", "").isalpha():
        raise Refusal("{} has to be letters, spaces and hyphens, so that a stats line can name it.", bold(name))


def _check_word(name: str) -> None:
    _check_words(name)
    if " " in fold(name):
        raise Refusal("An element or a class is one word. A hyphen can join two.")


def _read_element(text: str) -> str:
    _check_word(text)
    return fold(text)


class StockWeapon(Section):
    constant: int = Field(0, ge=0, le=5, strict=True)
    attack: Word[Ability] = "agility"
    damage: Word[Ability] = "fortitude"
    range: Word[Range] = "melee"
    load: int = Field(0, ge=0, le=9, strict=True)
    element: Annotated[str, read_by(_read_element)] | None = None
    special: bool = False


class StockArmor(Section):
    weight: Word[Weight]
    base: int = Field(10, ge=0, le=99, strict=True)
    cap: int | None = Field(None, ge=0, le=99, strict=True)
    penalty: int = Field(0, ge=0, le=99, strict=True)


class StockClass(Section):
    hp_per_level: int = Field(ge=0, le=MOST_HP_PER_LEVEL, strict=True)


class TwoD10Pack(Pack):
    weapons: dict[Annotated[str, checked_by(_check_words)], StockWeapon] = Field({}, max_length=MOST_IN_A_SECTION)
    armor: dict[Annotated[str, checked_by(_check_words)], StockArmor] = Field({}, max_length=MOST_IN_A_SECTION)
    classes: dict[Annotated[str, checked_by(_check_word)], StockClass] = Field({}, max_length=MOST_IN_A_SECTION)

    def counts(self) -> dict[str, int]:
        own = {"weapon": len(self.weapons), "armor type": len(self.armor), "class": len(self.classes)}
        return own | super().counts()

    def wares(self) -> Iterator[tuple[str, dict[str, Any]]]:
        for name in self.weapons:
            yield tidy(name), {"kind": "weapon", "text": ""}
        for name, armor in self.armor.items():
            details = Armor(name=tidy(name), **armor.model_dump()).details
            yield tidy(name), {"kind": "armor", "stats": f"armor {tidy(name)} {details}", "text": details}
        yield from super().wares()

    def twins(self) -> Iterator[Fault]:
        yield from twins("weapons", self.weapons)
        yield from twins("armor", self.armor)
        yield from twins("classes", self.classes)


@dataclass(frozen=True)
class Stock:
    """What a table's packs add or change, by folded name. A sheet copies what it takes from here."""

    weapons: Mapping[str, Weapon] = field(default_factory=dict)
    armor: Mapping[str, Armor] = field(default_factory=dict)
    hp_per_level: Mapping[str, int] = field(default_factory=dict)

    def amended(self, pack: TwoD10Pack) -> "Stock":
        weapons = dict(self.weapons)
        for name, changes in pack.weapons.items():
            old = weapons.get(fold(name)) or STOCK.get(fold(name)) or Weapon(name=fold(name))
            weapons[fold(name)] = replace(old, **changes.model_dump(exclude_unset=True))
        armor = {fold(name): Armor(name=fold(name), **each.model_dump()) for name, each in pack.armor.items()}
        classes = {fold(name): each.hp_per_level for name, each in pack.classes.items()}
        return Stock(weapons, {**self.armor, **armor}, {**self.hp_per_level, **classes})


def built_in_sections() -> str:
    keys = set(StockWeapon.model_fields)
    weapons = [
        f"[weapons.{name}]\n" + write_keys(to_plain(weapon, include=keys, exclude_none=True))
        for name, weapon in STOCK.items()
    ]
    classes = [f"[classes.{name}]\nhp_per_level = {hp}\n" for name, hp in HP_PER_LEVEL.items()]
    armor = '# [armor.brigandine]\n# weight = "medium"\n# base = 13\n# cap = 3\n# penalty = 1\n'
    return "\n".join([*weapons, armor, *classes])
