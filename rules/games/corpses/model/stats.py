"""The keys of a Corpses stats line."""

import re
from dataclasses import replace

from rules.errors import Refusal
from rules.games.corpses.abilities import ABILITIES, Ability
from rules.games.corpses.homebrew.book import BUILT_IN
from rules.games.corpses.homebrew.effects import Losable
from rules.games.corpses.homebrew.vocabulary import Vocabulary
from rules.games.corpses.model.declarations import declare
from rules.games.corpses.model.gear import is_weapon, only_describes, only_effects, read_item, read_spell, read_weapon
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.sheet import MOST_CHITS, Sheet, check_room, condition_name
from rules.games.corpses.model.traits import TRAIT_KEYS
from rules.games.corpses.model.wound import MOST_USUAL_LOSS, Wound, usual_losses
from rules.games.corpses.stock import STOCK
from rules.names import fold, pick, pick_name
from rules.sheets.combatant import COMMON_KEYS
from rules.sheets.stats import MOST, Entry, Key, Writing, flag_key, list_key, number_key, read_number, write_stats
from rules.sheets.tactics import TACTICS_KEYS
from rules.sheets.writing import StatsLine

_HD = re.compile(
    r"(?:1[/\u2044][2-8]|0?\.\d+|<1|(?P<count>\d+))(?P<die>d\d+)? ?(?P<bonus>[-+−] ?\d{1,4})? ?\**"
    r"(?: ?\((?P<hp>\d{1,4}) ?hp\))?"
)
_TOOK = re.compile(rf" took (\S+)(?: (armor|{'|'.join(ABILITIES)})\b)?", re.IGNORECASE)


def _ability_key(ability: Ability) -> Key[Sheet]:
    def write(sheet: Sheet, entry: Entry) -> None:
        sheet.abilities[ability] = entry.modifier(sheet.abilities[ability], -10, 10)

    return Key(f"{ability}|{ABILITIES[ability]}", f"{ability} +2", write, is_ability=True)


def _hit_die(sheet: Sheet, entry: Entry) -> None:
    match = re.fullmatch(r"1?d(4|6|8|10|12)|(4|6|8|10|12)", fold(entry.value))
    if not match or entry.verb != "=":
        raise Refusal("A Hit Die is d4, d6, d8, d10 or d12.")
    sheet.hit_die = int(match[1] or match[2])


def _hd(sheet: Sheet, entry: Entry) -> None:
    """Read a monster's Hit Dice, which are its level: `4`, `4+1`, `4d8`, `1/2`, or `4* (18 hp)`."""
    if re.fullmatch(r"d\d+", fold(entry.value)):
        _hit_die(sheet, entry)
        return
    has_level = "level" in entry.writing.used
    if has_level and entry.value in ("4", "6", "8", "10", "12") and int(entry.value) != sheet.level:
        _hit_die(sheet, entry)
        return
    match = _HD.fullmatch(fold(entry.value))
    if not match or entry.verb != "=":
        raise Refusal("Give the number of Hit Dice, which is the level. `hit die d8` sets their size.")
    level = replace(entry, value=match["count"] or "0").number(0, 0, 20)
    if has_level and level != sheet.level:
        raise Refusal(f"Hit Dice are the level, and the line also says `level {sheet.level}`. Leave one out.")
    sheet.level = level
    if match["die"]:
        _hit_die(sheet, replace(entry, value=match["die"]))
    if (match["hp"] or match["bonus"]) and not {"hp", "max hp"} & entry.writing.used:
        sheet.set_max_hp = None
        most = int(match["hp"]) if match["hp"] else sheet.max_hp + read_number(match["bonus"])
        sheet.set_max_hp = min(max(most, 1), MOST)


def _hit_dice(sheet: Sheet, entry: Entry) -> None:
    """Read how many are left. A new sheet with no level has a monster's Hit Dice instead."""
    is_level = entry.writing.fresh and entry.verb == "=" and not {"level", "hd"} & entry.writing.used
    if "d" in fold(entry.value) or (is_level and entry.value not in map(str, range(sheet.all_hit_dice + 1))):
        _hd(sheet, entry)
    else:
        sheet.hit_dice_spent = sheet.all_hit_dice - entry.number(sheet.hit_dice, 0, sheet.all_hit_dice)


def _armor(sheet: Sheet, entry: Entry) -> None:
    sheet.armor = entry.number(sheet.armor, -MOST)
    if entry.verb == "=" and sheet.armor >= 10:
        entry.remark(
            f"`armor {sheet.armor}` looks like an AC, but it is added to a d20 and taken off damage. "
            f"`AC {sheet.armor}` gives armor {sheet.armor - 10}."
        )


def _ac(sheet: Sheet, entry: Entry) -> None:
    sheet.armor = min(entry.armor_class() - 10, MOST)
    if "armor" in entry.writing.used:
        entry.remark("There is both an AC and `armor`, and the last one written counts.")


def _hp(sheet: Sheet, entry: Entry) -> None:
    if entry.verb != "=":
        sheet.hp = entry.number(sheet.hp, -MOST)  # capped once the line has had its say on the maximum
        return
    sheet.hp, most = entry.pool(sheet.hp, sheet.max_hp, -MOST)
    if most == 0:
        raise Refusal("The maximum must be 1 or more.")
    sheet.set_max_hp = most or sheet.set_max_hp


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
    known = Vocabulary.of(entry)
    text, _, twin = _TOOK.sub("", head).partition(" #")
    name = pick(text, known.wound_ids, "wound")
    namesakes = [index for index, wound in enumerate(sheet.wounds) if wound.name == name]
    if entry.verb == "no":
        raise Refusal("Use `/gm heal` with its `wound` option, which also gives back what the wound took.")
    conditions = [*known.conditions, *sheet.conditions]
    wound = Wound(name=name, conditions=[pick_name(each, conditions, "condition") for each in held])
    for amount, what in _TOOK.findall(head):
        losses: tuple[Losable, ...] = (what.lower(),) if what else usual_losses(name)
        if took := Entry("=", amount, set()).number(0, 0, MOST if what else MOST_USUAL_LOSS):
            wound.lost |= dict.fromkeys(losses, took)
    if 1 <= (number := read_number(twin or "1")) <= len(namesakes):
        sheet.wounds[namesakes[number - 1]] = wound
    else:
        sheet.wounds.append(wound)


def _condition(sheet: Sheet, entry: Entry) -> None:
    name = condition_name(entry.value, Vocabulary.of(entry).conditions)
    if entry.verb == "no":
        sheet.loose_conditions.remove(pick_name(name, sheet.loose_conditions, "condition"))
    elif name == "disarmed":
        raise Refusal("Write `dropped` after the weapon instead.")
    elif name not in sheet.loose_conditions:
        check_room(sheet)
        sheet.loose_conditions.append(name)


def _describes_here(text: str, writing: Writing) -> bool:
    return only_describes(text, Vocabulary.in_use(writing).types)


def _is_weapon_here(text: str, writing: Writing) -> bool:
    return is_weapon(text, Vocabulary.in_use(writing).types)


KEYS: list[Key[Sheet]] = [
    number_key("level|lvl|lv", "level", 0, 20),
    *map(_ability_key, ABILITIES),
    Key("hit die", "hit die d8", _hit_die),
    Key("hd", "hd 4", _hd, late=True),
    Key("hp|hit points|health", "hp 4/9", _hp, pool=True),
    Key("max hp|hp max|maximum hp|max hit points", "max hp 12", _max_hp, late=True),
    Key("armor|armour", "armor +2", _armor),
    Key("ac|armor class|armour class", "ac 14", _ac),
    Key("homebrew", "homebrew type poison", declare),
    *TRAIT_KEYS,
    list_key(
        "weapon|weapons",
        "weapons",
        "weapon Bow d6+1 piercing ranged",
        read_weapon,
        continues=only_describes,
        claims=is_weapon,
        continues_here=_describes_here,
        claims_here=_is_weapon_here,
        late=True,
    ),
    list_key(
        "spell|spells", "spells", "spell Fire Bolt 2d6 fire save dex", read_spell, continues=only_effects, late=True
    ),
    list_key("item|items", "items", "item Potion x2 heals 2d4", read_item, continues=only_effects, late=True),
    flag_key("metal", "metal"),
    number_key("rations|ration", "rations"),
    number_key("stress", "stress"),
    Key("hit dice", "hit dice 1", _hit_dice, late=True),
    number_key("extra attacks|extra attack", "extra_attacks", 0, 20),
    Key("chits|chit", "chits 2", _chits),
    Key("chits left|chit left", "chits left 1", _chits_left, late=True),
    flag_key("minion", "minion"),
    Key("wound|wounds", "wound Aged with slowed", _wound, late=True),
    Key("condition|conditions", "condition prone", _condition, late=True),
    flag_key("knocked out", "knocked_out"),
    flag_key("dead", "dead"),
    *TACTICS_KEYS,
    *COMMON_KEYS,
]


def _write(sheet: Sheet, line: str, writing: Writing, rules: HouseRules | None) -> None:
    hp, max_hp = sheet.hp, sheet.max_hp
    left_in = {weapon.name: weapon.left_in for weapon in sheet.weapons}
    book = rules.book if rules else BUILT_IN
    known = Vocabulary(book, sheet.own_types(), dict(sheet.definitions), [wound.name for wound in sheet.wounds])
    writing.known = known
    used = write_stats(sheet, line, KEYS, writing)
    sheet.definitions = {}
    sheet.keep_definitions(known.homebrew)
    if sheet.weapons and sheet.weapons[0].name in list(left_in)[1:]:  # it was moved up, to be the usual one
        sheet.last_weapon = None
    for weapon in sheet.weapons:  # a line can't name who has it in them, so writing it again changes nothing
        weapon.left_in = None if weapon.dropped else left_in.get(weapon.name)
    if "hp" not in used:
        grown = 0 if "max hp" in used else max(sheet.max_hp - max_hp, 0)
        sheet.hp = sheet.max_hp if writing.fresh and hp == max_hp else hp + grown
    elif sheet.hp > hp and "dead" not in used:
        sheet.dead = False
    sheet.hp = min(sheet.hp, sheet.max_hp)


STATS = StatsLine[Sheet, HouseRules](
    KEYS, _write, detail_columns=(("damage", "weapon"), ("damage type", "weapon")), stock=STOCK
)
