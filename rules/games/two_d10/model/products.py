"""What a project or an enchantment makes, and writing it onto the sheet."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache

from rules.chance import Dice
from rules.errors import OverLimit, Refusal
from rules.games.two_d10.equipment.gear import (
    Armor,
    Item,
    Weapon,
    kind_of,
    namesake,
    read_armor,
    read_item,
    read_weapon,
)
from rules.games.two_d10.equipment.stock import Stock
from rules.games.two_d10.equipment.weapon_names import stock_name
from rules.games.two_d10.model.house_rules import HouseRules
from rules.games.two_d10.model.sheet import Sheet
from rules.games.two_d10.model.stats import KEYS, STATS, read_product
from rules.games.two_d10.model.templates import HEROES
from rules.names import fold
from rules.sheets.stats import MOST, MOST_OF_A_KIND, BadEntry, Entry, match_key, read_any_weapon
from rules.text import Text

Gear = Weapon | Armor | Item


def usual_product(who: Sheet, name: str, stock: Stock) -> str:
    """Return the entry for another of the carried or stock thing of this name, or else for a plain item."""
    if weapon := namesake(name, who.weapons):
        return spelt(replace(weapon, name=_name_for_another(weapon.name, who.weapons, "weapons")))
    if who.armor and fold(who.armor.name) == fold(name):
        return f"item {who.armor.name}"
    if item := namesake(name, [each for each in who.items if each.heals]):
        return spelt(replace(item, count=1))
    if fold(name) in stock.armor:
        return f"armor {name}"
    if thing := namesake(name, _ready_made_gear()):
        return spelt(thing)
    return f"weapon {name}" if stock_name(name, stock.weapons) else f"item {name}"


def usual_enchantment(who: Sheet, name: str, stock: Stock) -> str:
    """Return the entry that adds 1 to a weapon's magic or their armor's base, or marks a plain item as enchanted."""
    if weapon := namesake(name, who.weapons):
        return f"weapon {weapon.name} magic {weapon.magic + 1}"
    if who.armor and fold(who.armor.name) == fold(name):
        return f"armor {who.armor.name} base {who.armor.base + 1}"
    if (item := namesake(name, who.items)) and not item.heals:
        return f"item Enchanted {item.name}"
    return f"weapon {name} magic 1" if stock_name(name, stock.weapons) else usual_product(who, name, stock)


def is_item(product: str) -> bool:
    keyed = match_key(product, KEYS)
    return keyed is not None and keyed[0].name == "item"


def require_makeable(who: Sheet, product: str, rules: HouseRules) -> None:
    """Refuse work that could not be written onto the sheet, before anything is paid for it."""
    make(deepcopy(who), read_product(product), rules)


def make(who: Sheet, product: str, rules: HouseRules, dice: Dice | None = None) -> str:
    """Write what was made onto the sheet, and return it as the sheet now spells it."""
    keyed = match_key(product, KEYS)
    if not keyed or keyed[0].name not in _MAKERS:
        STATS.write(who, product, rules, dice=dice)
        return product
    key, value = keyed
    entry = Entry("=", value.lstrip(":= "), set())
    try:
        if entry.adjustment():
            raise Refusal("Write it as it will be, with no `+=` or `-=`.")
        return spelt(_MAKERS[key.name](who, entry, rules.stock))
    except Refusal as refusal:
        raise BadEntry(product, Text(". {} Give `makes` an entry such as `{}`.", refusal, key.example)) from None


def spelt(thing: Gear) -> str:
    kind = "weapon" if isinstance(thing, Weapon) else "armor" if isinstance(thing, Armor) else "item"
    return f"{kind} {thing.name} {thing.details}".strip()


def _make_weapon(who: Sheet, entry: Entry, stock: Stock) -> Weapon:
    """Improve the weapon of that name. If they have none, or it is that good already, add one."""
    weapon = read_any_weapon(entry, lambda rest: read_weapon(rest, who.weapons, stock.weapons))
    carried = namesake(weapon.name, who.weapons)
    if carried and carried != weapon:
        who.weapons[who.weapons.index(carried)] = weapon
    else:
        weapon.name = _name_for_another(weapon.name, who.weapons, "weapons")
        who.weapons.append(weapon)
    return weapon


def _make_armor(who: Sheet, entry: Entry, stock: Stock) -> Armor | Item:
    """Improve the armor that they wear, or put on the new and keep the old. A second of the same is a spare."""
    worn, armor = who.armor, read_armor(entry, who.armor, stock.armor)
    if armor == worn:
        return _stow(who, Item(name=armor.name))
    if worn and worn.name != armor.name:
        _stow(who, Item(name=worn.name))
    who.armor = armor
    return armor


def _make_item(who: Sheet, entry: Entry, stock: Stock) -> Item:
    item = read_item(entry)
    if carried := namesake(item.name, who.items):
        item.heals = item.heals or carried.heals
    return _stow(who, item)


def _stow(who: Sheet, item: Item) -> Item:
    """Add to the stack of the same thing. One that heals differently gets its own."""
    for stack in who.items:
        if fold(item.name) in (fold(stack.name), kind_of(stack.name)) and stack.heals == item.heals:
            stack.count = min(stack.count + item.count, MOST)
            return stack
    item.name = _name_for_another(item.name, who.items, "items")
    who.items.append(item)
    return item


def _name_for_another(name: str, things: Sequence[Gear], what: str) -> str:
    """Number a name that is taken, as a stats line does."""
    if len(things) >= MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} {what} at most, so remove one first.")
    return Entry("=", name, {fold(thing.name) for thing in things}).name(name)


@cache
def _ready_made_gear() -> list[Armor | Item]:
    """Return the armor and items of the ready-made characters, which count as stock."""
    gear: list[Armor | Item] = []
    for hero in HEROES:
        sheet = Sheet(id=0, name=hero.name)
        STATS.write(sheet, hero.stats, fresh=True)
        gear += [sheet.armor, *sheet.items] if sheet.armor else sheet.items
    return gear


_MAKERS = {"weapon": _make_weapon, "armor": _make_armor, "item": _make_item}
