"""What there is to roll in a weapon's free text, such as `attack +5 d8+3 slashing + d6 fire`."""

import re
from typing import NamedTuple

from rules.dice import Formula, parse_formula
from rules.games.open_table.sheet import Sheet, Weapon
from rules.names import fold
from rules.sheets.gear import is_dice

_ATTACK = re.compile(
    r"\battack:? ?([-+−]\w\S*|\d+(?=[ ,)]|$)|\d*d\d\S*)|(?<![^ (])([-+−]\d+(?:/[-+−]\d+)*) to hit\b", re.IGNORECASE
)
_SPACED_BONUS = re.compile(r"(?<=\d) ?([-+−]) ?(?=\d+\b)")
_ADDED = re.compile(r"(?: ?\+ ?| (?:plus|and) )(?=\d*d\d)", re.IGNORECASE)
_UNITS = "ft|feet|m|yards?|squares?|hands?|handed|uses?|charges?|shots?|times|per"
_FLAT = re.compile(rf"[ ,(]*([0-9]{{1,4}}(?:[-+]\w+)?)(?=[,)]|$| (?!(?:{_UNITS})\b)[^\W\d])", re.IGNORECASE)
"""Damage with no dice, as in `attack +3 1 bludgeoning`. A range or a count is not that."""


class DamageDice(NamedTuple):
    dice: Formula
    words: list[str]
    """Those beside the dice. Any of them may be a damage type."""
    flat: bool = False


def starts_details(text: str) -> bool:
    """Return whether this is where a weapon's name ends."""
    return is_dice(text.split()[0].strip("()")) or bool(_ATTACK.match(text.removeprefix("(")))


def attack_dice(who: Sheet, weapon: Weapon) -> Formula | None:
    """Return the weapon's attack roll, or else the sheet's. A bonus is added to a d20."""
    if found := _ATTACK.search(weapon.details):
        first = re.split(r"/(?=[-+−])", found[1] or found[2])[0]  # `+9/+4` lists attacks, and divides nothing
        dice = who.with_numbers(first.rstrip(",)"))
        return parse_formula(dice if is_dice(dice) else f"d20+{dice}".replace("++", "+").replace("+-", "-"))
    bonus = who.numbers().get("attack")
    return None if bonus is None else parse_formula("d20").plus(bonus)


def damage_dice(who: Sheet, weapon: Weapon) -> list[DamageDice]:
    """Return the first dice, and those that are added to them. Others, as in `d8 (d10 two-handed)`, are a remark."""
    parts: list[DamageDice] = []
    details = _SPACED_BONUS.sub(r"\1", _ATTACK.sub("", weapon.details))
    for text in _ADDED.split(details):
        words = [_unbracketed(word) for word in text.split()]
        if dice := next(filter(is_dice, words), None):
            parts.append(DamageDice(parse_formula(who.with_numbers(dice)), [fold(w) for w in words if w.isalpha()]))
    flat = _FLAT.match(details)
    if flat and not parts and re.fullmatch(r"[0-9]+([-+][0-9]+)?", amount := who.with_numbers(flat[1])):
        words = [fold(word) for word in map(_unbracketed, details[flat.end() :].split()) if word.isalpha()]
        return [DamageDice(parse_formula(amount), words, flat=True)]
    for place in reversed(range(len(parts) - 1)):  # in d8+d6 fire, both are fire
        if not parts[place].words:
            parts[place].words.extend(parts[place + 1].words)
    return parts


def _unbracketed(word: str) -> str:
    word = word.lstrip("(").rstrip(",.")
    return word if "(" in word else word.rstrip(")")
