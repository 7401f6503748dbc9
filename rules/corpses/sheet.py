"""A Corpses combatant."""

from typing import Any

from pydantic import Field

from rules.corpses.conditions import ABILITIES, CONDITIONS, DOWN, Ability
from rules.corpses.gear import FISTS, Item, Spell, Weapon
from rules.errors import Refusal
from rules.lines import Gauge, Part
from rules.marks import typed
from rules.names import fold, tidy
from rules.scene import Combatant, Data, Status
from rules.stats import (
    MOST_OF_A_KIND,
    Writing,
    quoted,
    without_adjustment,
    write_stats,
)

MOST_CHITS = 20


class Wound(Data):
    name: str
    """The id of its row."""
    conditions: list[str] = []
    """Those that end when it heals."""
    took: int = 0
    """The armor that Etched took, or the STR and CON that Withered did."""


class Sheet(Combatant):
    INJURY = "a new wound from the table"
    RESTS = ("short", "daily", "long")
    COUNTED = ("rations",)

    level: int = Field(1, ge=0, le=20)
    abilities: dict[Ability, int] = Field(default_factory=lambda: dict.fromkeys(ABILITIES, 0), min_length=6)
    hit_die: int = Field(6, ge=4, le=12)
    hit_dice_spent: int = Field(0, ge=0)
    hp: int = 6
    set_max_hp: int | None = Field(None, ge=1)
    armor: int = 0
    metal: bool = False
    rations: int = 0
    stress: int = 0
    extra_attacks: int = Field(0, ge=0, le=20)
    fixed_chits: int | None = Field(None, ge=0, le=MOST_CHITS)
    minion: bool = False
    weapons: list[Weapon] = []
    spells: list[Spell] = []
    items: list[Item] = []
    last_weapon: str | None = None
    wounds: list[Wound] = []
    loose_conditions: list[str] = []
    """Those that no wound holds, the GM's free-text ones among them."""
    knocked_out: bool = False
    """Waking up takes a save against brain damage."""
    dead: bool = False
    in_bag: int = Field(0, ge=0, le=MOST_CHITS)

    @property
    def max_hp(self) -> int:
        return self.set_max_hp or self.hit_die + self.hit_die // 2 * max(self.level - 1, 0)

    @property
    def all_hit_dice(self) -> int:
        return max(self.level, 1)

    @property
    def hit_dice(self) -> int:
        return max(self.all_hit_dice - self.hit_dice_spent, 0)

    @property
    def conditions(self) -> list[str]:
        # Plain loops here and in `active`: every rule reads these two, and a generator costs more than the work.
        names = self.loose_conditions.copy()
        for wound in self.wounds:
            names += wound.conditions
        for weapon in self.weapons:
            if weapon.dropped:
                names.append("disarmed")
        return list(dict.fromkeys(names)) if len(names) > 1 else names

    @property
    def active(self) -> bool:
        if self.dead:
            return False
        for wound in self.wounds:
            if not DOWN.isdisjoint(wound.conditions):
                return False
        return DOWN.isdisjoint(self.loose_conditions)

    @property
    def status(self) -> Status:
        return "active" if self.active else "dead" if self.dead else "down"

    @property
    def vitality(self) -> int:
        return self.hp

    @property
    def injuries(self) -> int:
        return len(self.wounds)

    @property
    def carried(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.carried]

    @property
    def in_hand(self) -> Weapon:
        carried = [*self.carried, FISTS]
        for weapon in carried:
            if weapon.name == self.last_weapon:
                return weapon
        return carried[0]

    @property
    def bars_to_dodging(self) -> list[str]:
        return [name for name in self.conditions if name in CONDITIONS and CONDITIONS[name].no_dodge]

    @property
    def ready(self) -> list[Weapon]:
        """What they could strike with now, the weapon in hand first."""
        in_hand = self.in_hand
        weapons = [in_hand, *(each for each in self.carried if each is not in_hand)]
        return [each for each in weapons if self.can_use("weapon", each.name)] or [FISTS]

    def loose(self, thing: Any) -> Any | None:
        return None if isinstance(thing, Weapon) and not thing.carried else thing.model_copy()

    def let_go(self) -> None:
        for weapon in self.weapons:
            weapon.dropped, weapon.left_in = False, None

    def has(self, condition: str) -> bool:
        return condition in self.conditions

    def disadvantaged(self, roll: str) -> bool:
        return any(roll in CONDITIONS[name].disadvantage for name in self.conditions if name in CONDITIONS)

    def chits(self, cap: int | None) -> int:
        """Return how many go into the bag each round."""
        chits = max(1 + self.abilities["dex"], 1) if self.fixed_chits is None else self.fixed_chits
        return min(chits, cap or MOST_CHITS)

    def use_up(self, item: Item) -> None:
        item.count -= 1
        self.items = [each for each in self.items if each.count]

    @property
    def health(self) -> str:
        """How a player sees a foe."""
        if not self.active:
            return self.status
        if self.hp <= 0 or self.wounds:
            return "wounded"
        return Gauge(self.hp, self.max_hp, "HP").health

    def hit_points(self) -> Gauge:
        return self.gauge(self.hp, self.max_hp, "HP", self.health)

    def glance(self) -> list[Part]:
        if self.dead:
            return ["dead"]
        stress = self.veil(f"{self.stress} Stress") if self.stress else ""
        return [self.hit_points(), stress, typed(", ".join(self.conditions)) if self.conditions else ""]

    def game_numbers(self) -> dict[str, int]:
        """Return the names that a roll may use, as in `/roll d20+str`."""
        abilities = {name: self.abilities[short] for short, long in ABILITIES.items() for name in (short, long)}
        return abilities | {"level": self.level, "armor": self.armor, "stress": self.stress}

    def game_stats(self) -> dict[str, str]:
        hp = f"{self.hp}" if self.hp == self.max_hp else f"{self.hp}/{self.max_hp}"
        stats = {"level": f"{self.level}"} | {str(name): f"{score:+}" for name, score in self.abilities.items()}
        stats |= {"hit die": f"d{self.hit_die}", "hp": hp, "armor": f"{self.armor}"}
        counters = {"rations": self.rations, "stress": self.stress, "extra attacks": self.extra_attacks}
        stats |= {name: f"{count}" for name, count in counters.items() if count}
        if self.hit_dice_spent:
            stats["hit dice"] = f"{self.hit_dice}"
        if self.fixed_chits is not None:
            stats["chits"] = f"{self.fixed_chits}"
        flags = {
            "metal": self.metal,
            "minion": self.minion,
            "knocked out": self.knocked_out,
            "dead": self.dead,
        }
        stats |= {name: "" for name, holds in flags.items() if holds}
        stats |= {f"weapon {weapon.name}": weapon.details for weapon in self.weapons}
        stats |= {f"spell {spell.name}": spell.details for spell in self.spells}
        stats |= {f"item {item.name}": item.details for item in self.items}
        seen: dict[str, int] = {}
        for wound in self.wounds:
            twin = seen[wound.name] = seen.get(wound.name, 0) + 1
            took = [f"took {wound.took}"] if wound.took else []
            label = f"wound {wound.name} #{twin}" if twin > 1 else f"wound {wound.name}"
            stats[label] = " ".join([*took, *(f"with {name}" for name in wound.conditions)])
        return stats | {f"condition {quoted(name)}": "" for name in self.loose_conditions}

    def _write(self, line: str, writing: Writing) -> None:
        hp, max_hp = self.hp, self.max_hp
        left_in = {weapon.name: weapon.left_in for weapon in self.weapons}
        used = write_stats(self, line, self.KEYS, writing)
        if self.weapons and self.weapons[0].name in list(left_in)[1:]:  # it was moved up, to be the usual one
            self.last_weapon = None
        for weapon in self.weapons:  # a line can't name who has it in them, so writing it again changes nothing
            weapon.left_in = None if weapon.dropped else left_in.get(weapon.name)
        if "hp" not in used:
            grown = 0 if "max hp" in used else max(self.max_hp - max_hp, 0)
            self.hp = self.max_hp if writing.fresh and hp == max_hp else hp + grown
        elif self.hp > hp and "dead" not in used:
            self.dead = False
        self.hp = min(self.hp, self.max_hp)


def condition_name(text: str) -> str:
    """Return a condition of the rules in any case, or free text as typed."""
    if fold(text) in CONDITIONS:
        return fold(text)
    return tidy(without_adjustment(text), "A condition")


def check_room(sheet: Sheet) -> None:
    if len(sheet.loose_conditions) >= MOST_OF_A_KIND:
        raise Refusal(f"A sheet holds {MOST_OF_A_KIND} conditions at most.")
