"""A Corpses combatant."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from typing import Self, TypeVar

from rules.data import data, if_any, limited
from rules.errors import OverLimit, Refusal
from rules.games.corpses.abilities import ABILITIES, Ability
from rules.games.corpses.homebrew.conditions import CONDITIONS, DOWN
from rules.games.corpses.homebrew.definitions import Condition, Definitions, Forbidden, needed_for
from rules.games.corpses.homebrew.effect_reader import parse_effects
from rules.games.corpses.homebrew.effects import Effects, Losable, conditions_in
from rules.games.corpses.model.declarations import declared, own_types
from rules.games.corpses.model.gear import FISTS, Item, Spell, Weapon
from rules.games.corpses.model.wound import Wound
from rules.names import fold, tidy
from rules.sheets.combatant import Combatant, Status
from rules.sheets.stats import MOST, MOST_OF_A_KIND, quoted, without_adjustment
from rules.sheets.traits import Trait, damage_through
from rules.text import Gauge, Words, listed, typed

MOST_CHITS = 20
_PLACES = {name: place for place, name in enumerate(CONDITIONS)}

T = TypeVar("T")


@data
class Sheet(Combatant):
    INJURY = "a new wound from the table"
    RESTS = ("short", "daily", "long")
    SUPPLIES = ("rations",)
    RESERVES = ("hp",)
    HARM = ("hit_dice_spent", "wounds", "loose_conditions", "knocked_out", "dead", "stress")

    level: int = limited(1, ge=0, le=20)
    abilities: dict[Ability, int] = limited(dict.fromkeys(ABILITIES, 0), min_length=6)
    hit_die: int = limited(6, ge=4, le=12)
    hit_dice_spent: int = limited(0, ge=0)
    hp: int = 6
    set_max_hp: int | None = limited(None, ge=1)
    armor: int = 0
    metal: bool = False
    rations: int = 0
    stress: int = 0
    extra_attacks: int = limited(0, ge=0, le=20)
    fixed_chits: int | None = limited(None, ge=0, le=MOST_CHITS)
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
    in_bag: int = limited(0, ge=0, le=MOST_CHITS)
    initiative: int | None = limited(None, exclude_if=lambda total: total is None)
    """Their roll in this fight, at a table that rolls for it."""
    traits: dict[str, Trait] = if_any({})
    """By damage type."""
    immunities: list[str] = if_any([], max_length=MOST_OF_A_KIND)
    """The conditions that they can't be given."""
    definitions: dict[str, Condition] = if_any({})
    """The homebrew conditions that they have or that their gear gives, so that these outlive their pack."""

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
        if self.dead or self.fled:
            return False
        wounds, loose = self.wounds, self.loose_conditions
        if not (wounds or loose):
            return True
        if self.definitions:
            return not any(condition.down for condition in self.held().values())
        for wound in wounds:
            if not DOWN.isdisjoint(wound.conditions):
                return False
        return DOWN.isdisjoint(loose)

    @property
    def status(self) -> Status:
        return "active" if self.active else "dead" if self.dead else "down"

    @property
    def can_flee(self) -> bool:
        held = self.held().values()
        return not any("move" in each.forbids or each.instead_of_moving or each.speed == "quarter" for each in held)

    @property
    def vitality(self) -> int:
        return self.hp

    @property
    def injuries(self) -> int:
        return len(self.wounds)

    @property
    def wound_names(self) -> list[str]:
        return [wound.name for wound in self.wounds]

    @property
    def carried(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.carried]

    @property
    def in_hand(self) -> Weapon:
        first, last_used = None, self.last_weapon
        for weapon in self.weapons:
            if weapon.carried:
                if weapon.name == last_used:
                    return weapon
                first = first or weapon
        return first if first and last_used != FISTS.name else FISTS

    @property
    def ready(self) -> list[Weapon]:
        """What they could strike with now, the weapon in hand first."""
        weapons = [self.in_hand]
        for weapon in self.weapons:
            if weapon is not weapons[0] and weapon.carried:
                weapons.append(weapon)
        if not self.uses:
            return weapons
        return [each for each in weapons if self.can_use("weapon", each.name)] or [FISTS]

    def to_hand_over(self, thing: T) -> T | None:
        return None if isinstance(thing, Weapon) and not thing.carried else copy(thing)

    def let_go(self) -> None:
        for weapon in self.weapons:
            weapon.dropped, weapon.left_in = False, None

    def has(self, condition: str) -> bool:
        return condition in self.conditions

    def definition(self, condition: str) -> Condition | None:
        """Return what a condition does to them. One that the GM made up on the spot does nothing."""
        return self.definitions.get(condition) or CONDITIONS.get(condition)

    def held(self) -> Definitions:
        """Return the conditions of theirs that do something: the built-in ones first, in the book's order."""
        if self.definitions:
            return _in_book_order(self.conditions, self.definitions)
        names = self.loose_conditions  # without the book's `disarmed`, which the weapons themselves see to
        for wound in self.wounds:
            names = names + wound.conditions
        return _built_in(*names) if names else {}

    def bars_to(self, deed: Forbidden) -> list[str]:
        """Return the conditions of theirs that forbid something."""
        if not (held := self.held()):
            return []
        return [name for name, condition in held.items() if deed in condition.forbids]

    def damage_taken(self, amount: int, type_: str | None) -> int:
        return damage_through(self.traits.get(type_ or ""), amount)

    def to_spare(self, what: Losable) -> int:
        """Return how much of it they can lose before it is as low as a sheet allows."""
        return self.armor + MOST if what == "armor" else self.abilities[what] + 10

    def adjust(self, what: Losable, by: int) -> None:
        if what == "armor":
            self.armor = min(self.armor + by, MOST)
        else:
            self.abilities[what] = min(self.abilities[what] + by, 10)

    def keep_definitions(self, offered: Definitions) -> None:
        """Keep the homebrew conditions that the sheet names, and no others. Those `offered` replace its own."""
        if not (self.definitions or offered):
            return
        held = self.conditions
        # A pack's change to a built-in condition stays only with those who have that condition now.
        known = {**self.definitions, **offered}
        known = {name: each for name, each in known.items() if name in held or name not in CONDITIONS}
        given = [name for effects in self.gear_effects() for name in conditions_in(effects)]
        self.definitions = needed_for([*held, *given], known)

    def catch_up(self, then: Self, now: Self) -> None:
        super(Sheet, self).catch_up(then, now)
        for wound in [each for each in then.wounds if each not in now.wounds]:  # its healing does not count here
            for what, amount in wound.lost.items():
                self.adjust(what, -min(amount, self.to_spare(what)))

    def take_homebrew_from(self, giver: Self) -> None:
        self.keep_definitions(giver.definitions | self.definitions)
        giver.keep_definitions({})

    def forget_homebrew(self) -> None:
        self.definitions = {}

    def chits(self, cap: int | None) -> int:
        """Return how many go into the bag each round."""
        chits = max(1 + self.abilities["dex"], 1) if self.fixed_chits is None else self.fixed_chits
        return min(chits, cap or MOST_CHITS)

    def use_up(self, item: Item) -> None:
        item.count -= 1
        self.items = [each for each in self.items if each.count]
        self.keep_definitions({})

    @property
    def health(self) -> str:
        """How a player sees a foe."""
        if not self.active:
            return self.fate
        if self.hp <= 0 or self.wounds:
            return "wounded"
        return Gauge(self.hp, self.max_hp, "HP").health

    def hit_points(self) -> Gauge:
        return self.gauge(self.hp, self.max_hp, "HP", self.health)

    def glance(self) -> list[Words | Gauge]:
        if self.dead:
            return ["dead"]
        stress = self.gm_only(f"{self.stress} Stress") if self.stress else ""
        return [
            self.hit_points(),
            self.gm_only("fled") if self.fled else "",
            stress,
            typed(", ".join(self.conditions)) if self.conditions else "",
        ]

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
        flags = {"metal": self.metal, "minion": self.minion, "knocked out": self.knocked_out, "dead": self.dead}
        stats |= {name: "" for name, holds in flags.items() if holds}
        stats |= declared(self.own_types(), self.wounds, self.definitions)
        stats |= {f"{trait} {type_}": "" for type_, trait in self.traits.items()}
        stats |= {f"immune condition {name}": "" for name in self.immunities}
        stats |= {f"weapon {weapon.name}": weapon.details for weapon in self.weapons}
        stats |= {f"spell {spell.name}": spell.details for spell in self.spells}
        stats |= {f"item {item.name}": item.details for item in self.items}
        stats |= {label: wound.details for label, wound in self._labelled_wounds()}
        return stats | {f"condition {quoted(name)}": "" for name in self.loose_conditions}

    def for_reading(self) -> dict[str, str]:
        return self.as_written() | {label: self._toll(wound) for label, wound in self._labelled_wounds()}

    def _labelled_wounds(self) -> Iterator[tuple[str, Wound]]:
        seen: dict[str, int] = {}
        for wound in self.wounds:
            twin = seen[wound.name] = seen.get(wound.name, 0) + 1
            yield f"wound {wound.name} #{twin}" if twin > 1 else f"wound {wound.name}", wound

    def _toll(self, wound: Wound) -> str:
        """Say what a wound costs. A condition that only repeats its name gives its effect instead."""
        held = self.held()
        lost = [f"−{by} {what if what == 'armor' else what.upper()}" for what, by in wound.lost.items() if by]
        names = [
            held[name].effect if name in held and fold(name) == fold(wound.name) else name for name in wound.conditions
        ]
        return f"({toll})" if (toll := ", ".join(filter(None, [*lost, *names]))) else ""

    def gear_effects(self) -> list[Effects]:
        gear: list[Weapon | Spell | Item] = [*self.weapons, *self.spells, *self.items]
        return [parse_effects(thing.effects) for thing in gear if thing.effects]

    def own_types(self) -> list[str]:
        return own_types(self.traits, [*self.weapons, *self.spells], self.gear_effects())


def condition_name(text: str, known: Definitions) -> str:
    """Return a condition of the rules in any case, or free text as typed."""
    if fold(text) in known:
        return fold(text)
    return tidy(without_adjustment(text), "A condition")


def _in_book_order(names: Iterable[str], homebrew: Definitions) -> Definitions:
    known = {name: homebrew.get(name) or CONDITIONS.get(name) for name in sorted(names, key=_place_in_book)}
    return {name: condition for name, condition in known.items() if condition}


@lru_cache(maxsize=1_024)  # every roll asks
def _built_in(*names: str) -> Definitions:
    return _in_book_order(names, {})


def _place_in_book(condition: str) -> int:
    return _PLACES.get(condition, len(_PLACES))


def require_free_to(who: Sheet, deed: Forbidden) -> None:
    if bars := who.bars_to(deed):
        way_out = any(who.held()[name].recover for name in bars)
        hint = " `/recover` tries to break free." if way_out else ""
        raise Refusal(
            "{} is {} and can't {}.{}", who, typed(listed(bars)), "use an item" if deed == "use" else deed, hint
        )


def check_room(sheet: Sheet) -> None:
    if len(sheet.loose_conditions) >= MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} conditions at most.")
