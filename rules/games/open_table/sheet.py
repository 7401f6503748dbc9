"""A combatant of any game."""

import re
from typing import Annotated

from pydantic import Field

from rules.data import data, if_any, limited
from rules.names import fold
from rules.sheets.belongings import as_one_word
from rules.sheets.combatant import Combatant, Span, Status
from rules.sheets.gear import Notation
from rules.sheets.items import Item
from rules.sheets.stats import MOST, MOST_OF_A_KIND, BaseWeapon, quoted
from rules.sheets.traits import Trait
from rules.text import Gauge, Words, typed

MOST_CHITS = 20
USUAL_CHITS, USUAL_INITIATIVE = 2, "d20"
PLACE = r"[0-9]{1,4}(?:\.[0-9]{1,3})?"
"""An initiative that is given as a number. A fraction puts it between two others."""


@data
class Weapon(BaseWeapon):
    details: str = ""
    """Its dice and whatever follows them, as they were typed."""


@data
class Sheet(Combatant):
    INJURY = "going down"
    RESTS = ("short", "long")
    RESERVES = ("hp", "temp_hp")
    HARM = ("damage_taken", "conditions")

    hp: int = limited(0, ge=0, le=MOST)
    max_hp: int = limited(0, ge=0, le=MOST)
    """0 for someone whose HP nobody tracks."""
    temp_hp: int = if_any(0, ge=0, le=MOST)
    damage_taken: int = limited(0, ge=0, le=MOST)
    """Counted up instead, for someone with no HP."""
    chits: int = limited(USUAL_CHITS, ge=0, le=MOST_CHITS)
    initiative: Notation | Annotated[str, Field(pattern=f"^{PLACE}$")] = USUAL_INITIATIVE
    scores: dict[str, int] = limited({}, max_length=MOST_OF_A_KIND)
    """Any other number, by its name."""
    conditions: list[str] = limited([], max_length=MOST_OF_A_KIND)
    traits: dict[str, Trait] = if_any({}, max_length=MOST_OF_A_KIND)
    """By damage type. Immunity keeps off a condition of that name too."""
    weapons: list[Weapon] = []
    items: list[Item] = []

    @property
    def status(self) -> Status:
        held = set(map(fold, self.conditions))
        if "dead" in held:
            return "dead"
        return "down" if self.fled or "down" in held or (self.max_hp and not self.hp) else "active"

    @property
    def vitality(self) -> int:
        return self.hp

    @property
    def injuries(self) -> int:
        return 0 if self.active else 1

    @property
    def initiative_bonus(self) -> int:
        """What is added to their dice."""
        return sum(map(int, re.findall(r"[-+][0-9]+(?=[-+]|$)", self.initiative)))

    def adjustable(self) -> dict[str, str]:
        return (
            {"hp": "hp", "temp hp": "temp hp"}
            | {name: f"score {name}" for name in self.scores}
            | super(Sheet, self).adjustable()
        )

    def reading(self, label: str) -> str:
        if label != "hp":
            return super(Sheet, self).reading(label)
        return f"{self.hp}/{self.max_hp}" if self.max_hp else f"{self.damage_taken} damage taken"

    def health(self) -> Words | Gauge:
        if not self.max_hp:
            return self.gm_only(f"{self.damage_taken} damage taken", "hurt") if self.damage_taken else ""
        return self.gauge(self.hp, self.max_hp, "HP", Gauge(self.hp, self.max_hp, "HP").health if self.hp else "down")

    def change_hp(self, by: int) -> None:
        if by < 0:
            soaked = min(self.temp_hp, -by)
            self.temp_hp, by = self.temp_hp - soaked, by + soaked
        if self.max_hp:
            self.hp = min(max(self.hp + by, 0), self.max_hp)
        else:
            self.damage_taken = min(max(self.damage_taken - by, 0), MOST)

    def glance(self) -> list[Words | Gauge]:
        if self.status == "dead":
            return ["dead"]
        conditions = ", ".join(name + self._time_left(name) for name in self.conditions)
        return [self.health(), self.padding(), "fled" if self.fled else "", typed(conditions) if conditions else ""]

    def padding(self) -> Words:
        return self.gm_only(f"{self.temp_hp} temp HP") if self.temp_hp else ""

    def _time_left(self, condition: str) -> str:
        timer = self.timers.get(condition)
        if isinstance(timer, Span):
            return f" ({timer} left)" if timer.count else " (ends this turn)"
        return f" (until round {timer})" if timer else ""

    def with_numbers(self, dice: str) -> str:
        """Return dice such as `d20+dex` with the sheet's numbers in place of their names."""
        numbers = self.numbers()
        dice = re.sub(r"[^\W\d]{2,}", lambda word: f"{numbers.get(fold(word[0]), word[0])}", dice)
        return re.sub(r"- ?-", "+", re.sub(r"\+ ?-", "-", dice))

    def for_reading(self) -> dict[str, str]:
        """Temporary HP are in the glance, which heads the card."""
        return {label: value for label, value in self.as_written().items() if label != "temp hp"}

    def game_numbers(self) -> dict[str, int]:
        return {as_one_word(name): score for name, score in self.scores.items()} | {"hp": self.hp}

    def game_stats(self) -> dict[str, str]:
        stats = {}
        if self.max_hp:
            stats["hp"] = f"{self.hp}" if self.hp == self.max_hp else f"{self.hp}/{self.max_hp}"
        elif self.damage_taken:
            stats["damage taken"] = f"{self.damage_taken}"
        if self.temp_hp:
            stats["temp hp"] = f"{self.temp_hp}"
        if self.chits != USUAL_CHITS:
            stats["chits"] = f"{self.chits}"
        if self.initiative != USUAL_INITIATIVE:
            stats["initiative"] = self.initiative
        stats |= {f"score {name}": f"{score}" for name, score in self.scores.items()}
        stats |= {f"{trait} {type_}": "" for type_, trait in self.traits.items()}
        stats |= {f"weapon {each.name}": f"{each.details} {each.natural_word}".strip() for each in self.weapons}
        stats |= {f"item {item.name}": item.details for item in self.items}
        return stats | {f"condition {quoted(name)}": "" for name in self.conditions}
