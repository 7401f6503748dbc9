"""Weapons, spells and items, and how a stats line spells them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from rules.data import data, if_any
from rules.dice import Formula, parse_formula
from rules.engine.scene import MOST_COMBATANTS
from rules.errors import Refusal
from rules.games.corpses.abilities import Ability, read_ability
from rules.games.corpses.homebrew.effect_reader import NO_DC, StoredEffects
from rules.games.corpses.homebrew.vocabulary import Vocabulary
from rules.games.corpses.homebrew.wound_table import WOUNDS
from rules.names import fold
from rules.sheets.amounts import is_rolled
from rules.sheets.gear import Notation, is_dice, read_dice, remark_on_bow, take_count, without_brackets, without_dice
from rules.sheets.items import Item as PlainItem
from rules.sheets.stats import BaseWeapon, Entry
from rules.text import Text, bold, listed, typed

MOST_ATTACK_BONUS = 20


@data
class Weapon(BaseWeapon):
    dice: Notation
    type: str
    ranged: bool = False
    dropped: bool = False
    left_in: int | None = None
    """The combatant whom it pins."""
    attack_bonus: int = if_any(0, ge=-MOST_ATTACK_BONUS, le=MOST_ATTACK_BONUS)
    effects: StoredEffects | None = if_any(None)

    @property
    def carried(self) -> bool:
        return not self.dropped and self.left_in is None

    @property
    def details(self) -> str:
        flags = self.ranged and "ranged", self.natural_word or None, self.dropped and "dropped"
        bonus = self.attack_bonus != 0 and f"attack {self.attack_bonus:+}"
        return _join(self.dice, self.type, *flags, bonus, self.effects and f"on hit {self.effects}")


_MOST_SPLITS = 5
_FLAGS = ("ranged", "melee", "dropped")
_ATTACK_BONUS = re.compile(r"(?<![^ (])attack:? ?([-+−]?\d+)(?![^ ,)])", re.IGNORECASE)
_EFFECTS = re.compile(r"(?<![^ (])on (?:an? )?(?:hit|cast|use)(?::| |$)", re.IGNORECASE)

FISTS = Weapon(name="fists", dice="d2", type="bludgeoning")


@data
class Spell:
    name: str
    dice: Notation | None = None
    type: str | None = None
    save: Ability | None = None
    heals: Notation | None = None
    mends: bool = False
    effects: StoredEffects | None = if_any(None)
    targets: int | None = if_any(None, ge=1, le=MOST_COMBATANTS)
    """The most that it can be cast on, if there is a limit."""

    @property
    def details(self) -> str:
        save, targets = self.save and f"save {self.save}", f"targets {self.targets}" if self.targets else None
        remedies = self.heals and f"heals {self.heals}", self.mends and "mends"
        return _join(self.dice, self.type, save, *remedies, targets, self.effects and f"on cast {self.effects}")


@data
class Item(PlainItem):
    flammable: bool = False
    heals: Notation | None = None
    mends: bool = False
    effects: StoredEffects | None = if_any(None)

    @property
    def details(self) -> str:
        count, heals = self.count > 1 and f"x{self.count}", self.heals and f"heals {self.heals}"
        effects = self.effects and f"on use {self.effects}"
        return _join(count, self.flammable and "flammable", heals, self.mends and "mends", effects)


def read_severity(text: str) -> Formula:
    """Read how far below 0 HP, so that a plain -7 is 7. Dice keep their signs."""
    return parse_formula(re.sub(r"^\s*[-−–](?=\s*\d+\s*$)", "", text))


def read_weapon(entry: Entry) -> Weapon:
    """Read a name, dice, a damage type and any flags, in any order."""
    known = Vocabulary.of(entry)
    entry, effects = _take_effects(entry)
    entry, bonus = _take_attack_bonus(entry, known.types)
    value = without_brackets(_without_working(entry), partial(_describes, types=known.types))
    rest, found = replace(entry, value=value).split(flags=_FLAGS)
    words = [word for word in rest.split() if word not in ("damage", "dmg")]
    found |= {word: "" for word in words if word in _FLAGS}
    words = [word for word in words if word not in _FLAGS]
    if any(re.fullmatch(r"[x×]\d", word) for word in words):
        raise Refusal("For several attacks, give the weapon once and add `extra attacks 1` for each more.")
    if sum(map(is_dice, words)) > 1:
        raise Refusal("A weapon has one roll for damage. Give any more as an effect, such as `on hit d4 fire damage`.")
    at = _place_of_dice(words)
    dice = read_dice(words.pop(at))
    type_ = known.read_type(words.pop(_place_of_type(words, at, known.types)))
    if not words:
        raise Refusal("A weapon needs a name too.")
    name = entry.name(without_dice(" ".join(words).rstrip(":")))
    remark_on_bow(entry, name, found)
    _remark_on_numbers(entry, words)
    ranged, dropped = "ranged" in found, "dropped" in found
    return Weapon(name=name, dice=dice, type=type_, ranged=ranged, dropped=dropped, attack_bonus=bonus, effects=effects)


def only_describes(text: str, types: Collection[str] = WOUNDS) -> bool:
    words = _ATTACK_BONUS.sub("", text).split()
    return bool(_EFFECTS.match(text)) or all(_describes(word, types) for word in words)


def only_effects(text: str) -> bool:
    return bool(
        _EFFECTS.match(text)
        or re.fullmatch(r"((save \w+|targets \d+|heals \S*\d\S*|mends|flammable|x\d+) )+", f"{fold(text)} ")
    )


def is_weapon(text: str, types: Collection[str] = WOUNDS) -> bool:
    """Return whether an entry with no key has a weapon's dice and type, and nothing of a spell's."""
    for thing in (*(thing for thing, _, _ in _splits(text)), text):
        words = set(fold(without_brackets(thing, partial(_describes, types=types))).split())
        if any(map(is_rolled, words)) and not words.isdisjoint(types):
            return words.isdisjoint({"save", "heals", "mends", "targets"})
    return False


def _splits(text: str) -> Iterator[tuple[str, str, str]]:
    """Yield each way to read a thing, `on hit` or the like, and effects. Those run to the end of any brackets."""
    for match in islice(_EFFECTS.finditer(text, 1), _MOST_SPLITS):
        thing, effects = text[: match.start()].rstrip(", "), text[match.end() :]
        if thing.count("(") > thing.count(")") and effects.endswith(")"):
            thing, effects = f"{thing})".removesuffix("()").strip(), effects[:-1]
        yield thing, match[0].strip(": "), effects


def _take_effects(entry: Entry) -> tuple[Entry, str | None]:
    """Take the effects off an entry. With capitals, `On Hit` can be part of a name, so what follows decides."""
    known, doubt = Vocabulary.of(entry), Text()
    for thing, words, effects in _splits(entry.value):
        try:
            return replace(entry, value=thing), known.read_effects(effects)
        except Refusal as refusal:
            if words[3:].islower():
                raise
            doubt = Text("{} is read as part of the name, since no effects follow it. {}", bold(words), refusal)
    if doubt:
        entry.remark(doubt)
    elif re.search(r" effects?:? \w", entry.value):
        entry.remark(
            "Effects follow the words `on hit`, `on cast` or `on use`. Without those they are part of the name."
        )
    return entry, None


def _take_attack_bonus(entry: Entry, types: Collection[str]) -> tuple[Entry, int]:
    """Take out `attack +2`. With a capital or no sign it can be part of a name, unless it follows the details."""
    for match in _ATTACK_BONUS.finditer(entry.value, 1):
        before, signed = entry.value[: match.start()].replace("(", " ").split(), not match[1].isdecimal()
        follows_details = len(before) > 2 and _has_digit("".join(before)) and _describes(before[-1].strip("),"), types)
        if not (follows_details or (signed and match[0].islower())):
            continue
        bonus = replace(entry, value=match[1]).number(0, -MOST_ATTACK_BONUS, MOST_ATTACK_BONUS)
        if not signed:
            entry.remark(
                Text("{} is read as {:+} to hit. For more attacks, write `extra attacks 1`.", bold(match[0]), bonus)
            )
        return replace(entry, value=entry.value[: match.start()] + entry.value[match.end() :]), bonus
    return entry, 0


def _remark_on_numbers(entry: Entry, words: Sequence[str]) -> None:
    """Say that a number in a weapon's name is neither a count of attacks nor a bonus."""
    name = " ".join(words)
    if re.search(r"(?i)^([2-9]|two|three|four) (?!hand)|\b[2-9][x×](?!\w)|\([2-9]\)", name):
        entry.remark(Text("{} is read as one attack. Add `extra attacks 1` for each more.", bold(name)))
    if bonus := next((word for word in words if re.fullmatch(r"[-+−]\d+", word)), None):
        entry.remark(
            Text(
                "{} is read as part of the name. Write `attack {}` to hit with it, "
                "or put it straight after the dice for damage.",
                bold(bonus),
                bonus,
            )
        )


def _without_working(entry: Entry) -> str:
    """Drop what a stat block works out for its reader: the bonus to hit, and the average before the dice."""
    text, bonuses = re.subn(r"[-+]\d+ to hit\b[.:]?", "", entry.value)
    if bonuses:
        entry.remark(
            "A bonus to hit is left out, since an attack adds level and STR or DEX. `attack +1` adds to those."
        )
    return re.sub(r"(?:(?<=\s)Hit: )?\b\d+ (?=\(\d*d\d)", "", text).replace(" / ", "/")


def _describes(word: str, types: Collection[str] = WOUNDS) -> bool:
    return is_rolled(word) or word.lower() in (*types, *_FLAGS, "damage", "dmg")


def _place_of_dice(words: list[str]) -> int:
    """Return where the damage stands: the last dice, or else a number before the type."""
    if len(words) > 2 and _has_digit(words[-2]) and not any(map(is_rolled, words)):
        return len(words) - 2
    if rolled := [place for place, word in enumerate(words) if is_rolled(word) or is_dice(word.lstrip("({"))]:
        return rolled[-1]
    raise Refusal("A weapon needs a name, its dice and a damage type.")


def _place_of_type(words: list[str], dice_at: int, known: Collection[str]) -> int:
    """Return where the type stands: next to where the dice were, or else wherever one is. A name may hold another."""
    types = [place for place, word in enumerate(words) if word.lower() in known]
    beside = [
        place for place in (dice_at, dice_at - 1) if place in types and (place == dice_at or words[place].islower())
    ]
    if 0 < dice_at == len(words) - 1:  # as the last word it may be cut short
        return dice_at
    if likely := beside or [place for place in types if words[place].islower() or place == len(words) - 1]:
        return likely[0]
    raise Refusal("It needs a damage type: {}.", listed(map(typed, known), "or"))


def read_spell(entry: Entry) -> Spell:
    known = Vocabulary.of(entry)
    entry, effects = _take_effects(entry)
    entry = replace(entry, value=without_brackets(entry.value, partial(_describes, types=known.types)))
    if re.search(r" dc ?\d", fold(entry.value)):
        entry.remark(f"{NO_DC} As it is, it is read as part of the name.")
    entry, targets = _take_targets(entry)
    rest, found = entry.split(flags=("mends",), options=("save", "heals"))
    words = rest.split()
    harms = len(words) > 2 and (is_rolled(words[-2]) or (_has_digit(words[-2]) and words[-1].lower() in known.types))
    if harms:
        rest, before = replace(entry, value=" ".join(words[:-2])).split(("mends",), ("save", "heals"))
        found |= before
    return Spell(
        name=entry.name(without_dice(rest)),
        dice=read_dice(words[-2]) if harms else None,
        type=known.read_type(words[-1]) if harms else None,
        save=read_ability(found["save"]) if "save" in found else None,
        heals=read_dice(found["heals"]) if "heals" in found else None,
        mends="mends" in found,
        effects=effects,
        targets=targets,
    )


def _take_targets(entry: Entry) -> tuple[Entry, int | None]:
    """Take out `targets 3`. Without a number, the word is part of a name."""
    if not (match := re.search(r" targets?:? ?([-+]?\d\S*)", entry.value, re.IGNORECASE)):
        return entry, None
    most = replace(entry, value=match[1]).number(0, 1, MOST_COMBATANTS)
    return replace(entry, value=entry.value[: match.start()] + entry.value[match.end() :]), most


def read_item(entry: Entry) -> Item:
    entry, effects = _take_effects(entry)
    value, count = take_count(entry.value)
    name, found = replace(entry, value=value).split(flags=("flammable", "mends"), options=("heals",))
    return Item(
        name=entry.name(without_dice(name)),
        count=count,
        flammable="flammable" in found,
        heals=read_dice(found["heals"]) if "heals" in found else None,
        mends="mends" in found,
        effects=effects,
    )


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))


def _join(*words: str | bool | None) -> str:
    return " ".join(word for word in words if isinstance(word, str))
