"""What the headings of a file mean."""

import difflib
import re
from collections.abc import Sequence
from functools import lru_cache

from bot.files import MOST_COLUMNS
from bot.table.games import GAMES
from rules.names import fold
from rules.sheets.stats import match_key

OWN_COLUMNS = ("name", "system", "side", "stats")
"""The columns that every system has."""

_LONGEST = 100

_BEING = r"(monster|creature|character|char|npc|pc|hero|enemy|foe|mob|beast|combatant|adversary|unit)s?"
# The first that a header has gives the names, so `Monster` beside `Name` is only the kind of monster.
_NAMES = [
    re.compile(each)
    for each in (
        "names?",
        rf"({_BEING}|full)('s)? ?name|name (of )?{_BEING}",
        rf"(?!n?pcs? ?/ ?n?pcs?$){_BEING}( ?/ ?{_BEING})?",  # `PC/NPC` says which of the two each is
        r"players?('s)?( ?names?)?",
    )
]
_SYNONYMS = {
    "weapon": r"((main|primary|secondary|melee|ranged) )?(weapon|attack)s?( name)?|atks?|att",
    "spell": r"spells known|known spells|spell list",
    "item": r"inventory|equipment|gear",
    "ac": r"armou?r class|aac|asc(ending)? ac",
    "hp": r"hit ?pts|hps|(avg|average) (hp|hit points)",
    "max hp": r"hit points? max(imum)?|maximum hit points|hp maximum|max health|total hp|hp total",
    "max stamina": r"stamina max|maximum stamina",
    "stats": r"stats? ?(line|block)|statistics",
    "level": r"lvl|lv",
    "initiative": r"((mod|modifier|bonus)( to)? )?(ini|init|initiative) ?((mod|modifier|bonus|adj|adjustment)s?)?",
    "damage": r"(weapon |attack )?(damage|dmg|dam)( dice| die| roll)?",
    "damage type": r"(damage|dmg) type",
    "properties": r"(weapon )?propert(y|ies)",
}
_ABILITIES = ("str", "dex", "con", "int", "wis", "cha", "fortitude", "agility", "mind", "will")
_CURRENT = re.compile(r"^(current|curr?) | (current|curr?|now)$")
_MODIFIER = re.compile(r" (mod|modifier|bonus)$")
_ASIDE = re.compile(r"\((s|avg|average|asc|ascending|optional|required|y/n|yes/no)\)")
_NUMBERED = re.compile(r" ?#?\d+\b")
_NEW_WORD = re.compile(r"(?<=[a-z])(?=[A-Z])")
_FOR_THE_GM = re.compile(r"\b[gd] m\b|\b[gd]m|[gd]ms?\b|secret|spoiler|hidden|private|referee|(game|dungeon) ?master")
_ONLY_LOOKS_SO = re.compile(r"\b(dmg\w*|gmt|gmail|paradigms?|phlegm|secret(ar|ion)\w*|privateers?)\b")


def details_of(system: str) -> dict[str, str]:
    return dict(GAMES[system].STATS.detail_columns)


def header_strength(texts: Sequence[str]) -> int:
    """Return how many cells of a row are headings, or 0 unless it has both a name and a stat."""
    texts = texts[:MOST_COLUMNS]
    stats = sum(map(is_stat, texts)) if any(map(is_name, texts)) else 0
    return stats + 1 if stats else 0


def is_name(heading: str) -> bool:
    return any(pattern.fullmatch(_plain(heading)) for pattern in _NAMES)


def says_bonus(heading: str) -> bool:
    return bool(re.search(r"mod|bonus|adj|\+", fold(heading)))


def is_stat(heading: str) -> bool:
    """Say whether any system has a use for a heading, other than for the name."""
    return any(_meaning(key, _plain(heading)) not in (None, "name") for key in GAMES)


@lru_cache(maxsize=5_000)
def is_for_gm(heading: str) -> bool:
    """Say whether a heading is over secrets, as `GMnotes`, `notes_dm` and `G.M. only` are, and `Dmg` is not."""
    words = " ".join(re.findall(r"[^\W\d_]+", fold(_NEW_WORD.sub(" ", heading))))
    return bool(_FOR_THE_GM.search(_ONLY_LOOKS_SO.sub("", words))) and not heading.startswith("#")


def stacked(high: str, low: str) -> str:
    """Return the heading of a column whose header takes two rows. Notes under `GM only` are the GM's."""
    are_gm_notes = is_for_gm(high) and _plain(low) in ("note", "notes")
    return low if is_stat(low) and not are_gm_notes else high


@lru_cache(maxsize=20)
def meanings(system: str, headings: tuple[str, ...]) -> tuple[str | None, ...]:
    """Return for each heading its key, own column or detail; None if it is to be skipped."""
    plain = [_plain(heading) for heading in headings]
    alone = [_meaning(system, each) for each in plain]
    names = next((pattern for pattern in _NAMES if any(map(pattern.fullmatch, plain))), _NAMES[0])
    current = {key for text, key in zip(plain, alone, strict=True) if _CURRENT.search(text)}
    modifiers = {key for text, key in zip(plain, alone, strict=True) if _MODIFIER.search(text)}
    has_level = any(key in ("level", "stats") for key in alone)

    found = []
    for text, key, before in zip(plain, alone, [None, *alone], strict=False):
        if names.fullmatch(text):
            key = "name"
        elif key and key in current and not _CURRENT.search(text):  # HP beside Current HP
            key = _key(system, f"max {key}")
        elif key in modifiers and not _MODIFIER.search(text):  # the score beside STR Mod
            key = None
        elif text == "hit dice" and key and not has_level:  # a monster's, and not those left to spend
            key = _key(system, "hd")
        elif text == "type" and before == "damage":
            key = "damage type"
        found.append(key)
    return tuple(found)


def misspelt(system: str, heading: str) -> str | None:
    """Return the key that an unknown heading is very like."""
    keys = [key.name for key in GAMES[system].STATS.keys]
    close = difflib.get_close_matches(_plain(heading), keys, n=1, cutoff=0.8)
    return close[0] if close and not heading.startswith("#") and not _meaning(system, _plain(heading)) else None


def _plain(heading: str) -> str:
    """Return a heading without its case and decoration: `❤️ H.P. (avg):` is `hp`."""
    text = fold(heading[:_LONGEST])
    if text.startswith("#"):
        return ""
    text = _ASIDE.sub("", text).replace(".", "")
    return " ".join(re.sub(r"[^\w'#%/]|_", " ", text).split())


@lru_cache(maxsize=5_000)
def _meaning(system: str, text: str) -> str | None:
    text = _NUMBERED.sub("", text)
    if text in OWN_COLUMNS:
        return text
    if key := _key(system, text) or _key(system, _CURRENT.sub("", text)):
        return key
    if (ability := _key(system, _MODIFIER.sub("", text).removesuffix(" score"))) in _ABILITIES:
        return ability
    if usual := next((word for word, synonyms in _SYNONYMS.items() if re.fullmatch(synonyms, text)), None):
        return usual if usual in OWN_COLUMNS or usual in details_of(system) else _key(system, usual)
    return text if text in details_of(system) else None


def _key(system: str, text: str) -> str | None:
    """Return the key that all of `text` spells, once or twice over, as in `hit points hp`."""
    keys = GAMES[system].STATS.keys
    if not (found := match_key(text, keys)):
        return None
    key, rest = found
    return key.name if not rest or match_key(rest, keys) == (key, "") else None
