"""The keys of an open sheet. A name and a number that is no key is a score."""

import re
from dataclasses import replace

from rules.errors import OverLimit, Refusal
from rules.games.open_table.house_rules import HouseRules
from rules.games.open_table.initiative import read_place
from rules.games.open_table.sheet import MOST_CHITS, PLACE, USUAL_CHITS, USUAL_INITIATIVE, Sheet, Weapon
from rules.games.open_table.weapons import starts_details
from rules.names import fold, pick_name, tidy
from rules.sheets.belongings import named_number, write_counter, write_note, write_skill
from rules.sheets.combatant import COMMON_KEYS
from rules.sheets.gear import is_dice, read_dice
from rules.sheets.items import ITEM_KEY
from rules.sheets.stats import (
    MOST,
    MOST_OF_A_KIND,
    Entry,
    Key,
    Writing,
    list_key,
    number_key,
    without_adjustment,
    write_stats,
)
from rules.sheets.traits import Trait, names_in, trait_keys
from rules.sheets.writing import StatsLine
from rules.text import Text, bold

_NAME = r"[^\W\d_][^\W_]*(?:[ '-][^\W\d_]+){0,3}?"
_SCORE = re.compile(rf"(?P<name>{_NAME})(?: ?(?P<verb>[-+−]=|[:=]) ?| |(?=[-+−]))(?P<value>[-+−]?d?\d.*)")
_WITH_ASIDE = re.compile(r"([-+−]?\d+) ?([(\[].*[)\]]|[%']|ft\.?|feet|m)")


def _hp(sheet: Sheet, entry: Entry) -> None:
    if entry.verb == "no":
        sheet.hp = sheet.max_hp = 0
    elif entry.verb == "=":
        hp, most = entry.pool(sheet.hp, sheet.max_hp, -MOST)
        sheet.max_hp = sheet.max_hp if most is None else most
        if not sheet.max_hp:
            raise Refusal("The maximum must be 1 or more.")
        sheet.hp, sheet.damage_taken = max(hp, 0), 0
    else:
        sheet.change_hp(entry.number(0, -MOST))


def _max_hp(sheet: Sheet, entry: Entry) -> None:
    most = entry.number(sheet.max_hp, 1)
    sheet.hp, sheet.max_hp = min(sheet.hp, most) if sheet.max_hp else most, most


def _chits(sheet: Sheet, entry: Entry) -> None:
    sheet.chits = USUAL_CHITS if entry.verb == "no" else entry.number(sheet.chits, 0, MOST_CHITS)


def _initiative(sheet: Sheet, entry: Entry) -> None:
    if entry.verb == "no":
        sheet.initiative = USUAL_INITIATIVE
    elif entry.verb != "=":
        sheet.initiative = read_dice(f"{sheet.initiative}{entry.verb[0]}{entry.value}")
    elif re.fullmatch(PLACE, entry.value):
        sheet.initiative = str(read_place(entry.value))
    else:
        dice = sheet.with_numbers(entry.value)
        sheet.initiative = read_dice(USUAL_INITIATIVE + dice if dice.startswith(("+", "-", "−")) else dice)


def _trait(trait: Trait, sheet: Sheet, entry: Entry) -> None:
    """Any word is a damage type here."""
    names = names_in(entry.value)
    if entry.verb == "no":
        held = [name for name, each in sheet.traits.items() if each == trait]
        for name in {pick_name(name, held, f"`{trait}`") for name in names} or held:
            del sheet.traits[name]
    elif entry.verb == "=" and re.search(r"\d", entry.value):
        _score(sheet, replace(entry, verb="=", value=f"{trait} {entry.value}"))
        entry.remark(f"With a number, `{trait}` is only a score, and changes no damage.")
    elif not names or entry.verb != "=":
        raise Refusal("It needs a damage type.")
    else:
        sheet.traits |= dict.fromkeys((tidy(name, "A damage type") for name in names), trait)
        if len(sheet.traits) > MOST_OF_A_KIND:
            raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} damage types at most.")


def _is_a_type(trait: Trait, text: str, writing: Writing) -> bool:
    return len(names_in(text)) == 1 and text.replace(" ", "").isalpha()


def _score(sheet: Sheet, entry: Entry) -> None:
    """Keep a name and a whole number as a score, one with a maximum as a counter, and anything else as a note."""
    if entry.verb == "no" or fold(entry.value).startswith("no "):
        named_number(replace(entry, verb="no", value=re.sub(r"(?i)^no ", "", entry.value)), sheet.scores, "score")
        return
    if not (match := _SCORE.fullmatch(entry.value)):
        raise Refusal("A score needs a name and then a number.")
    name, verb, value = match["name"], match["verb"] or "", match["value"]
    if aside := _WITH_ASIDE.fullmatch(value):
        value = aside[1]
        entry.remark(Text("{} is kept as the number {}.", bold(entry.value), value))
    entry = replace(entry, value=f"{name} {verb} {value}" if len(verb) == 2 else f"{name}: {value}")
    if sheet.counter(name) or (re.fullmatch(r"\d+/\d+", value) and fold(name) != "cr"):
        write_counter(sheet, entry)
    elif len(verb) < 2 and not re.fullmatch(r"[-+−]?\d+", value) and not (is_dice(value) and name in sheet.scores):
        write_note(sheet, entry)
    elif found := named_number(entry, sheet.scores, "score"):
        name, number = found
        sheet.scores[name] = number.number(sheet.scores.get(name, 0), -MOST)


def _is_score(text: str) -> bool:
    return bool(_SCORE.fullmatch(text) or re.fullmatch(rf"(?i)no {_NAME}", text))


def _skill(sheet: Sheet, entry: Entry) -> None:
    """Write a named skill, or the score of a game that has one called Skill."""
    if not re.fullmatch(r"[-+−]?\d+(/\d+)?", entry.value):
        write_skill(sheet, entry)
    else:
        _score(sheet, replace(entry, verb="=", value=f"skill {entry.verb} {entry.value}"))


def _weapon(entry: Entry) -> Weapon:
    words = without_adjustment(entry.value).split()
    start = next((place for place in range(1, len(words)) if starts_details(" ".join(words[place:]))), len(words))
    details = tidy(" ".join(words[start:]), "What follows a weapon's name") if words[start:] else ""
    return Weapon(name=entry.name(" ".join(words[:start])), details=details)


def _condition(sheet: Sheet, entry: Entry) -> None:
    if entry.verb == "no":
        sheet.conditions.remove(pick_name(entry.value, sheet.conditions, "condition"))
    else:
        add_condition(sheet, entry.value)


def add_condition(sheet: Sheet, text: str) -> str:
    """Give a condition, and return it as the sheet spells it. One with a value replaces its earlier self."""
    name = tidy(without_adjustment(text), "A condition")
    if held := next((each for each in sheet.conditions if fold(name) in (fold(each), without_value(each))), None):
        return held
    for earlier in [each for each in sheet.conditions if without_value(each) == without_value(name)]:
        sheet.conditions.remove(earlier)
        sheet.timers.pop(earlier, None)
    if len(sheet.conditions) >= MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} conditions at most.")
    sheet.conditions.append(name)
    return name


def without_value(condition: str) -> str:
    return re.sub(r" [0-9]{1,4}$", "", fold(condition))


KEYS: list[Key[Sheet]] = [
    Key("hp|hit points|health", "hp 9", _hp, pool=True),
    Key("max hp|hp max", "max hp 12", _max_hp),
    number_key("temp hp|temporary hp|temp hit points|temporary hit points|thp", "temp_hp"),
    *trait_keys(_trait, _is_a_type),
    number_key("damage taken", "damage_taken"),
    Key("initiative|init", "initiative d20+2", _initiative, late=True),
    Key("chits|chit|tokens", "chits 2", _chits),
    Key("score", "score luck 9", _score, is_ability=True, claims=_is_score),
    Key("condition|conditions", "condition prone", _condition),
    list_key("weapon|weapons", "weapons", "weapon Sword d8", _weapon),
    ITEM_KEY,
    Key("skill|skills", "skill stealth +3", _skill),
    *(key for key in COMMON_KEYS if key.name != "skill"),
]


def _write(sheet: Sheet, line: str, writing: Writing, rules: HouseRules | None) -> None:
    write_stats(sheet, line, KEYS, writing)
    sheet.scores = {name: score for name, score in sheet.scores.items() if not sheet.counter(name)}


STATS = StatsLine[Sheet, HouseRules](KEYS, _write)
