"""A Corpses combatant."""

import re

from pydantic import Field, field_validator

from rules.corpses.conditions import ABILITIES, CONDITIONS, DOWN, Ability
from rules.corpses.gear import FISTS, Item, Spell, Weapon, read_item, read_spell, read_weapon
from rules.corpses.wound_table import ROWS
from rules.errors import Refusal
from rules.marks import typed
from rules.names import fold, pick_name, tidy
from rules.scene import COMMON_KEYS, Combatant, Data, Status
from rules.stats import (
    MOST,
    MOST_OF_A_KIND,
    Entry,
    Key,
    entries,
    flag_key,
    list_key,
    number_key,
    read_number,
    without_adjustment,
    write_stats,
)

MOST_CHITS = 20


class Wound(Data):
    name: str
    conditions: list[str] = []
    """Those that end when it heals."""
    took: int = 0
    """The armor that Etched took, or the STR and CON that Withered did."""

    @field_validator("name")
    @classmethod
    def _is_a_row(cls, name: str) -> str:
        if name not in ROWS:
            raise ValueError("not a wound")
        return name


class Sheet(Combatant):
    INJURY = "a new wound from the table"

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

    def has(self, condition: str) -> bool:
        return condition in self.conditions

    def disadvantaged(self, roll: str) -> bool:
        return any(roll in CONDITIONS[name].disadvantage for name in self.conditions if name in CONDITIONS)

    def chits(self, cap: int | None) -> int:
        """How many go into the bag each round."""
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
        return "unhurt" if self.hp >= self.max_hp else "hurt" if self.hp * 2 > self.max_hp else "badly hurt"

    def hp_text(self) -> str:
        return self.veil(f"{self.hp}/{self.max_hp} HP", self.health)

    def summary(self) -> str:
        if self.dead:
            return "dead"
        stress = self.veil(f" · {self.stress} Stress") if self.stress else ""
        conditions = f" · {typed(', '.join(self.conditions))}" if self.conditions else ""
        return f"{self.hp_text()}{stress}{conditions}"

    def numbers(self) -> dict[str, int]:
        """The names that a roll may use, as in `/roll d20+str`."""
        abilities = {name: self.abilities[short] for short, long in ABILITIES.items() for name in (short, long)}
        return abilities | {"level": self.level, "armor": self.armor, "stress": self.stress}

    def stats(self) -> dict[str, str]:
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
            details = [f"took {wound.took}"] * bool(wound.took) + [f"with {name}" for name in wound.conditions]
            stats[f"wound {wound.name}" + f" #{twin}" * (twin > 1)] = " ".join(details)
        return stats | {f"condition {name}": "" for name in self.loose_conditions}

    def write(self, line: str, *, fresh: bool = False) -> None:
        hp, max_hp = self.hp, self.max_hp
        left_in = {weapon.name: weapon.left_in for weapon in self.weapons}
        used = write_stats(self, line, STATS)
        for weapon in self.weapons:  # a line can't name who has it in them, so writing it again changes nothing
            weapon.left_in = None if weapon.dropped else left_in.get(weapon.name)
        if "hp" not in used:
            grown = 0 if "max hp" in used else max(self.max_hp - max_hp, 0)
            self.hp = self.max_hp if fresh and hp == max_hp else hp + grown
        elif self.hp > hp and "dead" not in used:
            self.dead = False
        self.hp = min(self.hp, self.max_hp)


def _ability_key(ability: Ability) -> Key[Sheet]:
    def write(sheet: Sheet, entry: Entry) -> None:
        sheet.abilities[ability] = entry.number(sheet.abilities[ability], -10, 10)

    return Key(f"{ability}|{ABILITIES[ability]}", f"{ability} +2", write)


def _hit_die(sheet: Sheet, entry: Entry) -> None:
    match = re.fullmatch(r"1?d(4|6|8|10|12)|(4|6|8|10|12)", fold(entry.value))
    if not match or entry.verb != "=":
        raise Refusal("A Hit Die is d4, d6, d8, d10 or d12.")
    sheet.hit_die = int(match[1] or match[2])


def _hit_dice(sheet: Sheet, entry: Entry) -> None:
    if "d" in fold(entry.value):
        _hit_die(sheet, entry)
    else:
        sheet.hit_dice_spent = sheet.all_hit_dice - entry.number(sheet.hit_dice, 0, sheet.all_hit_dice)


def _hp(sheet: Sheet, entry: Entry) -> None:
    if entry.verb != "=":
        sheet.hp = entry.number(sheet.hp, -MOST)  # capped once the line has had its say on the maximum
        return
    sheet.hp, most = entry.pool(sheet.hp, sheet.max_hp, -MOST)
    if most < 1:
        raise Refusal("The maximum must be 1 or more.")
    if sheet.hp > 0 or "/" in entry.value:
        sheet.set_max_hp = most


def _max_hp(sheet: Sheet, entry: Entry) -> None:
    sheet.set_max_hp = None if entry.verb == "no" else entry.number(sheet.max_hp, 1)


def _chits(sheet: Sheet, entry: Entry) -> None:
    sheet.fixed_chits = None if entry.verb == "no" else entry.number(sheet.chits(None), 0, MOST_CHITS)
    sheet.in_bag = min(sheet.in_bag, sheet.chits(None)) if entry.verb == "no" else sheet.chits(None)


def _chits_left(sheet: Sheet, entry: Entry) -> None:
    sheet.in_bag = entry.number(sheet.in_bag, 0, MOST_CHITS)


def _wound(sheet: Sheet, entry: Entry) -> None:
    """Record a wound as it stands, with no new effect; `/wound` and `/gm heal` play one out."""
    head, *held = re.split(" with ", entry.value, flags=re.IGNORECASE)
    rest, found = Entry("=", head, set()).split(options=("took",))
    text, _, twin = rest.partition(" #")
    name = pick_name(text, ROWS, "wound")
    namesakes = [index for index, wound in enumerate(sheet.wounds) if wound.name == name]
    if entry.verb == "no":
        raise Refusal("Use `/gm heal` with its `wound` option, which also gives back what the wound took.")
    wound = Wound(
        name=name,
        conditions=[pick_name(condition, CONDITIONS, "condition") for condition in held],
        took=Entry("=", found.get("took", "0"), set()).number(0, 0, 3),
    )
    if 1 <= (number := read_number(twin or "1")) <= len(namesakes):
        sheet.wounds[namesakes[number - 1]] = wound
    else:
        sheet.wounds.append(wound)


def _condition(sheet: Sheet, entry: Entry) -> None:
    name = condition_name(entry.value)
    if entry.verb == "no":
        sheet.loose_conditions.remove(pick_name(name, sheet.loose_conditions, "condition"))
    elif name == "disarmed":
        raise Refusal("Write `dropped` after the weapon instead.")
    elif name not in sheet.loose_conditions:
        check_room(sheet)
        sheet.loose_conditions.append(name)


def condition_name(text: str) -> str:
    """A condition of the rules in any case, or free text with nothing in it that would split a stats line."""
    if fold(text) in CONDITIONS:
        return fold(text)
    return tidy(" · ".join(entries(without_adjustment(text))), "A condition")


def check_room(sheet: Sheet) -> None:
    if len(sheet.loose_conditions) >= MOST_OF_A_KIND:
        raise Refusal(f"A sheet holds {MOST_OF_A_KIND} conditions at most.")


STATS: list[Key[Sheet]] = [
    number_key("level|lvl|lv", "level", 0, 20),
    *map(_ability_key, ABILITIES),
    Key("hit die|hd", "hit die d8", _hit_die),
    Key("hp|hit points|health", "hp 4/9", _hp),
    Key("max hp|hp max|maximum hp|max hit points", "max hp 12", _max_hp, late=True),
    number_key("armor|armour", "armor", -MOST),
    list_key("weapon|weapons", "weapons", "weapon Bow d6+1 piercing ranged", read_weapon),
    list_key("spell|spells", "spells", "spell Fire Bolt 2d6 fire save dex", read_spell),
    list_key("item|items", "items", "item Potion x2 heals 2d4", read_item),
    flag_key("metal", "metal"),
    number_key("rations|ration", "rations"),
    number_key("stress", "stress"),
    Key("hit dice", "hit dice 1", _hit_dice, late=True),
    number_key("extra attacks|extra attack", "extra_attacks", 0, 20),
    Key("chits|chit", "chits 2", _chits),
    Key("chits left|chit left", "chits left 1", _chits_left, late=True),
    flag_key("minion", "minion"),
    Key("wound|wounds", "wound Aged with slowed", _wound),
    Key("condition|conditions", "condition prone", _condition),
    flag_key("knocked out", "knocked_out"),
    flag_key("dead", "dead"),
    *COMMON_KEYS,
]
