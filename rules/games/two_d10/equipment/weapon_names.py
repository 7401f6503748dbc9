"""The names that people give weapons, and the stock weapon that each is played as."""

import re
from collections.abc import Iterable

from rules.names import fold

_USUAL_NAMES = {
    "fists": "fist unarmed unarmedstrike barehands punch",
    "dagger": "knife knives dirk stiletto poniard shiv kukri maingauche",
    "rapier": "epee épée estoc smallsword",
    "sword": "longsword shortsword broadsword bastardsword blade sabre saber scimitar cutlass falchion katana machete "
    "axe ax handaxe hatchet sickle mace morningstar flail hammer club cudgel staff quarterstaff",
    "greatsword": "twohandedsword twohander claymore zweihander zweihänder greataxe twohandedaxe greatclub maul",
    "waraxe": "battleaxe warhammer warpick",
    "spear": "longspear shortspear javelin pike lance trident halberd glaive polearm poleaxe",
    "bow": "longbow shortbow greatbow warbow sling",
    "crossbow": "arbalest handcrossbow lightcrossbow heavycrossbow",
}
_WORD = re.compile(r"[^\W\d_]+")
_STOCK_NAMES = {name: stock for stock, names in _USUAL_NAMES.items() for name in (stock, *names.split())}


def stock_name(name: str, homebrew: Iterable[str] = ()) -> str | None:
    """Return the stock weapon that a name means, by its last words: `Old Great Sword of Kings +1` is a greatsword."""
    name = re.sub(r"(.+) \(two[- ]handed\)", r"two-handed \1", fold(name))
    known = _STOCK_NAMES | {"".join(_WORD.findall(each)): each for each in homebrew}
    words = _WORD.findall(re.split(r" of | ?\(", fold(name))[0])
    for first in range(len(words)):
        ending = "".join(words[first:])
        if stock := known.get(ending) or known.get(ending.removesuffix("s")):
            return stock
    return None
