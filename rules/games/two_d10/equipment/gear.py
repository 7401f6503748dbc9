"""What a sheet lists by name, and how a stats line spells each."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import Field, ValidationError, model_validator

from rules.data import data, from_plain, if_any, limited, to_plain
from rules.engine.scene import MOST_COMBATANTS
from rules.errors import Refusal
from rules.games.two_d10.equipment.changes import StoredGifts, take_effects
from rules.games.two_d10.equipment.weapon_names import stock_name
from rules.names import LONGEST_NAME, fold, pick, pick_name, tidy, tidy_folded
from rules.sheets.gear import Notation, read_dice, take_count, without_brackets, without_dice
from rules.sheets.items import Item as PlainItem
from rules.sheets.stats import MOST, BaseWeapon, Entry, Thing, read_number
from rules.text import listed

Ability = Literal["fortitude", "agility", "mind", "will"]
Range = Literal["melee", "reach", "short", "medium", "long"]
Area = Literal["zone", "two", "all"]
Weight = Literal["light", "medium", "heavy"]

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Count = Annotated[int, Field(ge=0, le=MOST)]
Bonus = Annotated[int, Field(ge=-99, le=99)]

ABILITIES: tuple[Ability, ...] = get_args(Ability)
WEIGHTS: tuple[Weight, ...] = get_args(Weight)
RANGED: tuple[Range, ...] = ("short", "medium", "long")
HP_PER_LEVEL: dict[str, int] = {
    "warrior": 5, "skirmisher": 4, "champion": 4, "expert": 3, "adept": 3, "magus": 2,
}  # fmt: skip

UNARMORED = 10
"""The base of Defense without armor."""
MOST_HP_PER_LEVEL = 99
MOST_CLASSES = 20

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


@data
class Class:
    name: Name
    levels: int = limited(1, ge=1, le=99)
    hp: int | None = limited(None, ge=0, le=MOST_HP_PER_LEVEL)
    """For each level, where that is not the book's."""

    @model_validator(mode="after")
    def _has_hp(self) -> Self:
        if self.hp is None and self.name not in HP_PER_LEVEL:
            raise ValueError("a class that is not built in needs its `hp`")
        return self

    @property
    def hp_per_level(self) -> int:
        return HP_PER_LEVEL[self.name] if self.hp is None else self.hp

    @property
    def details(self) -> str:
        return f"{self.levels}" if self.hp is None else f"{self.levels} hp {self.hp}"


@data
class Armor:
    name: Name
    weight: Weight
    base: int = limited(UNARMORED, ge=0, le=99)
    cap: int | None = limited(None, ge=0, le=99)
    penalty: int = limited(0, ge=0, le=99)

    @property
    def details(self) -> str:
        return f"{self.weight} {_spelt(self, Armor(name=self.name, weight=self.weight))}".strip()


@data
class Weapon(BaseWeapon):
    name: Name
    constant: int = limited(0, ge=0, le=5)
    attack: Ability = "agility"
    damage: Ability = "fortitude"
    range: Range = "melee"
    load: int = limited(0, ge=0, le=9)
    magic: Bonus = 0
    element: Name | None = None
    special: bool = False
    unloaded: bool = False

    @property
    def ranged(self) -> bool:
        return self.range in RANGED

    @property
    def pairs(self) -> bool:
        """Whether it can be one of two weapons."""
        return self.attack == self.damage == "agility" and self.range == "melee"

    @property
    def details(self) -> str:
        usual = stock_weapon(self.name)
        if self.constant == usual.constant or kind_of(self.name) in STOCK:
            return _spelt(self, usual)
        own = replace(_homemade(self.name), constant=self.constant)
        return f"constant {self.constant} {_spelt(self, own)}".strip()

    @property
    def in_full(self) -> str:
        """The details with those that its name fills in."""
        plain = Weapon(name=self.name, constant=self.constant, attack=self.attack, damage=self.damage)
        return f"constant {self.constant} attack {self.attack} damage {self.damage} {_spelt(self, plain)}".strip()


FISTS = Weapon(name="fists")
STOCK = {
    weapon.name: weapon
    for weapon in (
        Weapon(name="dagger", attack="agility", damage="agility", constant=0),
        Weapon(name="rapier", attack="agility", damage="agility", constant=2, special=True),
        Weapon(name="sword", attack="agility", damage="fortitude", constant=3),
        Weapon(name="greatsword", attack="fortitude", damage="fortitude", constant=5),
        Weapon(name="waraxe", attack="fortitude", damage="fortitude", constant=3, special=True),
        Weapon(name="spear", attack="agility", damage="fortitude", constant=3, range="reach"),
        Weapon(name="bow", attack="agility", damage="fortitude", constant=2, range="medium"),
        Weapon(name="crossbow", attack="agility", damage="agility", constant=3, range="medium", load=2),
    )
}


@data
class Spell:
    name: Name
    actions: Annotated[int, Field(ge=1, le=6)]
    cost: Count = 0
    base: Count = 0
    element: Name | None = None
    range: Range = "short"
    area: Area | None = None
    save: Ability | None = None
    sustained: bool = False
    heals: Count = 0
    targets: int = limited(1, ge=1, le=MOST_COMBATANTS)
    """How many it can be cast on, if it has no area."""
    effects: StoredGifts | None = if_any(None)

    @property
    def ranged(self) -> bool:
        return self.range in RANGED

    @property
    def hostile(self) -> bool:
        return bool(self.base or self.save)

    @property
    def details(self) -> str:
        plain = Spell(name=self.name, actions=self.actions, effects=self.effects)
        words = f"actions {self.actions}", _spelt(self, plain), self.effects and f"on cast {self.effects}"
        return " ".join(filter(None, words))


@data
class Item(PlainItem):
    name: Name
    heals: Notation | None = None
    effects: StoredGifts | None = if_any(None)

    @property
    def details(self) -> str:
        count, heals = f"x{self.count}" if self.count > 1 else "", f"heals {self.heals}" if self.heals else ""
        return " ".join(filter(None, (count, heals, self.effects and f"on use {self.effects}")))


def kind_of(weapon_name: str) -> str:
    """Return a weapon's name without the number that tells twins apart."""
    return re.sub(r" \d+$", "", fold(weapon_name))


def stock_weapon(name: str, homebrew: Mapping[str, Weapon] | None = None) -> Weapon:
    """Return what a name fills in. Only a stock weapon's own name makes it special, so no other asks for training."""
    known = {**STOCK, **homebrew} if homebrew else STOCK
    if stock := known.get(kind_of(name)):
        return stock
    magic = int(plus[1]) if (plus := re.search(r"(?:^| )\+(\d)(?: |$)", name)) else 0
    return replace(known.get(stock_name(name, homebrew or ()) or "", FISTS), special=False, magic=magic)


def _homemade(name: str) -> Weapon:
    """Return what a name fills in for a weapon with its own `constant`: only that a bow shoots."""
    usual = stock_weapon(name)
    return usual if kind_of(name) in STOCK else Weapon(name=name, range=usual.range if usual.ranged else "melee")


def is_unknown_and_weak(weapon: Weapon) -> bool:
    """Return whether a weapon's name means no stock weapon, and nothing written makes it hit harder than fists."""
    return stock_name(weapon.name) is None and weapon.constant + weapon.magic <= FISTS.constant


def namesake(name: str, things: Iterable[Thing]) -> Thing | None:
    return next((thing for thing in things if fold(thing.name) == fold(name)), None)


def pick_word(text: str, words: Iterable[Word], what: str) -> Word:
    """Do as `pick_name`, keeping the words' literal type."""
    return pick(text, {str(word): word for word in words}, what)


def read_ability(text: str) -> Ability:
    return pick_word(text, ABILITIES, "ability")


def read_class(entry: Entry, homebrew: Mapping[str, int], held: Iterable[Class] = ()) -> Class:
    """Read a class and its levels. With `hp N`, its HP for each level, any name makes one."""
    value, _, hp = re.sub(r"\s*[:=]\s*", " ", entry.value).lower().partition(" hp ")
    text, _, levels = value.partition(" ")
    known = {**HP_PER_LEVEL, **{each.name: each.hp_per_level for each in held}, **homebrew}
    name = tidy_folded(text) if hp else pick_name(text, known, "class")
    per_level = read_number(hp) if hp else known[name]
    own = None if per_level == HP_PER_LEVEL.get(name) else per_level
    return build(Class, name=name, levels=read_number(levels or "1"), hp=own)


def read_armor(entry: Entry, worn: Armor | None = None, homebrew: Mapping[str, Armor] | None = None) -> Armor:
    """Read armor. If it has the name of what is `worn`, it keeps whatever the entry leaves out."""
    entry = replace(entry, value=without_brackets(entry.value, lambda word: word in (*WEIGHTS, "base")))
    name, found = split_options(entry, WEIGHTS, ("base", "cap", "penalty"))
    weights = [weight for weight in WEIGHTS if found.pop(weight, False)] or [w for w in WEIGHTS if w == fold(name)]
    if worn and fold(worn.name) == fold(name):
        found = to_plain(worn, include={"base", "cap", "penalty"}) | found
        name, weights = worn.name, weights or [worn.weight]
    elif homebrew and (stock := homebrew.get(fold(name))):
        found = to_plain(stock, include={"base", "cap", "penalty"}) | found
        weights = weights or [stock.weight]
    if len(weights) != 1:
        raise Refusal("Armor needs a name and then one of light, medium or heavy.")
    return build(Armor, name=tidy(name), weight=weights[0], **found)


def read_weapon(entry: Entry, carried: Iterable[Weapon] = (), homebrew: Mapping[str, Weapon] | None = None) -> Weapon:
    """Read a weapon. If it has the name of one that is `carried`, it keeps whatever the entry leaves out."""
    flags, options = _WEAPON_FLAGS, _WEAPON_OPTIONS
    value = without_brackets(entry.value, lambda word: word.lower() in (*flags, *options))
    if leading := re.match(rf"(?:(?:{_WEAPON_DETAIL}) )+(?=[A-Z])", value):  # details before a name with a capital
        value = f"{value[leading.end() :]} {leading[0]}"
    value, ordinary = re.subn(r" not special\b", "", value)
    name, found = split_options(replace(entry, value=value), flags, options)
    if ordinary:
        found["special"] = False
    if re.search(r" x\d+$", fold(name)):
        raise Refusal("Write each weapon by itself: `weapon dagger, weapon dagger` is a pair.")
    if _STRANDED_OPTION.search(fold(name)):
        known = listed([f"`{word}`" for word in (*options, *flags)], "or")
        raise Refusal(f"It ends in something that a weapon does not have. After the name, give only {known}.")
    name = entry.name(without_dice(name))
    usual = _homemade(name) if "constant" in found else stock_weapon(name)
    if homebrew and (kind_of(name) in homebrew or "constant" not in found):
        usual = stock_weapon(name, homebrew)
    plain = namesake(name, carried) or replace(usual, name=name)
    weapon = build(Weapon, **to_plain(plain) | found)
    if weapon.unloaded and not weapon.load:
        raise Refusal("Only a weapon with a `load` time can be unloaded.")
    return weapon


def only_describes(text: str) -> bool:
    return bool(re.fullmatch(rf"(?:(?:{_WEAPON_DETAIL}) )+", f"{fold(text)} "))


def read_spell(entry: Entry) -> Spell:
    options = ("actions", "cost", "base", "element", "range", "area", "targets", "save", "heals")
    entry, effects = take_effects(entry)
    name, found = split_options(entry, ("sustained",), options)
    if "area" in found and "targets" in found:
        raise Refusal("An `area` takes in everyone there, so give either that or `targets`.")
    return build(Spell, name=entry.name(without_dice(name)), effects=effects, **found)


def read_item(entry: Entry) -> Item:
    entry, effects = take_effects(entry)
    value, count = take_count(entry.value)
    name, found = replace(entry, value=value).split(options=("heals",))
    heals = read_dice(found["heals"]) if found else None
    return Item(name=entry.name(without_dice(name)), count=count, heals=heals, effects=effects)


def split_options(entry: Entry, flags: tuple[str, ...], options: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
    """Return the name in an entry, and the values of the flags and options that follow it."""
    value = re.sub(rf" ({'|'.join(options)}) ?[:=] ?", r" \1 ", entry.value, flags=re.IGNORECASE)
    if "range" in options:  # people write `long range` as readily as `range long`
        ends = "|".join(rf" {word}\b" for word in (*flags, *options))
        value = re.sub(rf"(?<!range) ({'|'.join(RANGED)}) range(?={ends}|$)", r" range \1", value, flags=re.IGNORECASE)
    name, found = replace(entry, value=value).split(flags, options)
    return name, {word: word in flags or _READERS.get(word, read_number)(text) for word, text in found.items()}


def build(model: type[T], **fields: Any) -> T:
    """Make a thing from what a user gave, or refuse it by the model's own bounds."""
    try:
        return from_plain(model, fields)
    except ValidationError as error:
        problem = error.errors()[0]
        field, bound = problem["loc"][0], problem.get("ctx", {})
        if problem["type"] == "missing":
            raise Refusal(f"It needs `{field}` and a number.") from None
        limit = f"at least {bound['ge']:,}" if "ge" in bound else f"at most {bound.get('le', LONGEST_NAME):,}"
        raise Refusal(f"Its `{field}` must be {limit}.") from None


_READERS: Mapping[str, Callable[[str], object]] = {
    **dict.fromkeys(("attack", "damage", "save"), read_ability),
    "range": lambda text: pick_name(text, get_args(Range), "range"),
    "area": lambda text: pick_name(text, get_args(Area), "area"),
    "element": lambda text: tidy_folded(text, "An element"),
}


# Options are read from the end, so an unknown word there would leave those before it in the name.
_WEAPON_FLAGS = ("special", "unloaded")
_WEAPON_OPTIONS = ("constant", "attack", "damage", "range", "load", "magic", "element")
_WEAPON_DETAIL = (
    r"(?:not )?special|unloaded|(?:constant|load|magic):? [-+]?\d+|(?:element|range):? \w+"
    r"|(?:attack|damage):? (?:fortitude|agility|mind|will|none)|(?:short|medium|long) range"
)
_STRANDED_OPTION = re.compile(
    rf" ((constant|load|magic) [+-]?\d+|(attack|damage) ({'|'.join(ABILITIES)})|range ({'|'.join(get_args(Range))})) "
)


def _spelt(thing: T, plain: T) -> str:
    """Return the words that tell a thing from a plain one."""
    changed = [(field, value) for field, value in to_plain(thing).items() if value != getattr(plain, field)]
    words = [_detail(field, value) for field, value in changed if field not in ("name", "natural")]
    return " ".join([*words, thing.natural_word] if isinstance(thing, Weapon) else words).strip()


def _detail(field: str, value: object) -> str:
    if isinstance(value, bool):
        return field if value else f"not {field}"
    return f"{field} {value}"
