"""How a condition and a wound's row are defined, in the built-in file as in any pack."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.errors import Refusal
from rules.games.corpses.abilities import ABILITIES, Ability
from rules.games.corpses.homebrew.effect_reader import WrittenEffects, is_condition_name, parse_effects, read_effects
from rules.games.corpses.homebrew.effects import DIE, Effects, asks, conditions_in, every, spelt, told
from rules.names import fold, tidy, tidy_folded
from rules.packs.schema import Section, ShortText, Word, WordList, read_by
from rules.packs.validation import salvage
from rules.text import Text, bold, joined, listed

Attempt = Literal["move", "stand", "attack", "defend"]
Ending = Literal["encounter", "wound", "rest", "long rest", "waking", "gm"]
Forbidden = Literal["attack", "cast", "use", "move", "dodge", "parry", "dual-wield"]
"""Taking a blow and ending a turn are not among them, so there is always a way to play on."""
Roll = Literal["attack", "defend", "saves", "str", "dex", "con", "int", "wis", "cha"]

EFFECT_KEYS = ("each_turn", "instead_of_moving", "after_recovering")
LAST_ROW = 10
"""Where the book's rows of death start."""

_ROLLS = {"attack": "attacks", "defend": "defense", "saves": "all saves"}
_DEEDS = {"cast": "cast spells", "use": "use items", "dodge": "Dodge", "parry": "Parry"}
_ENDINGS = {
    "encounter": "the encounter ends",
    "wound": "its wound heals",
    "rest": "a rest",
    "long rest": "a long rest",
    "waking": "a daily or long rest",
}
_NOT_TYPES = {"damage", "dmg", "more", "ranged", "melee", "dropped", "attack", "heals", "mends", "on", "hit", "stress"}


def read_condition_name(text: str) -> str:
    name = tidy_folded(text, "A condition")
    if not is_condition_name(name) or name in ("dead", "down"):
        raise Refusal(
            "A condition can't be called {}. Use letters, spaces and hyphens, and no word that effects are made of, "
            "such as `and`, `or`, `for`, `save` or `die`.",
            bold(name),
        )
    return name


def read_type_name(text: str) -> str:
    name = tidy_folded(text, "A damage type")
    if not re.fullmatch(r"[^\W\d_]+(-[^\W\d_]+)*", name) or name in _NOT_TYPES or not is_condition_name(name):
        raise Refusal(
            "A damage type can't be called {}. It is one word that a stats line has no other use for.", bold(name)
        )
    return name


def read_wound_name(text: str) -> str:
    name = tidy(text, "A wound's name")
    if found := re.search(r'[,;"“”#=()]| (with|took)\b', name, re.IGNORECASE):
        raise Refusal("A wound's name can't have {} in it, since a stats line has to hold it.", bold(found[0].strip()))
    return name


def _read_own_effects(text: str) -> str:
    if not text.strip():
        return ""
    effects = read_effects(text)
    if any(map(asks, every(effects))):
        raise Refusal("Nobody deals a condition's effects, so they can't have `choose` or `skewer`.")
    return spelt(effects)


def _read_label(text: str) -> str:
    if ";" in text:
        raise Refusal("A button's words can't have a semicolon.")
    return tidy(text, "A button's words") if text.strip() else ""


_OwnEffects = Annotated[str, read_by(_read_own_effects)]
_WoundName = Annotated[str, read_by(read_wound_name)]
_SaveAbility = Word[Literal["", Ability]]


class Condition(Section):
    disadvantage: WordList[Roll] = ()
    advantage: WordList[Roll] = ()
    forbids: WordList[Forbidden] = ()
    down: bool = False
    speed: Word[Literal["full", "half", "quarter"]] = "full"
    save: _SaveAbility = ""
    save_to: WordList[Attempt] = ()
    each_turn: _OwnEffects = ""
    instead_of_moving: _OwnEffects = ""
    recover: Annotated[str, read_by(_read_label)] = ""
    """The words on the button that ends it."""
    recover_takes: Word[Literal["action", "turn"]] = "action"
    recover_save: _SaveAbility = ""
    after_recovering: _OwnEffects = ""
    ends: WordList[Ending] = ("wound", "encounter")
    """Whichever comes first."""
    text: ShortText = ""

    @property
    def effect(self) -> str:
        return self.text or self.in_words()

    def effects(self) -> dict[str, Effects]:
        """Return all that it can do, by key."""
        texts = {key: getattr(self, key) for key in EFFECT_KEYS}
        return {key: parse_effects(text) for key, text in texts.items() if text}

    def clauses(self) -> list[str]:
        """Return its rules as `read_condition` reads them, without its text."""
        clauses = []
        for key, value in (self.model_dump(exclude_defaults=True, exclude={"text"}) | {"ends": self.ends}).items():
            words = ", ".join(value) if isinstance(value, tuple) else "" if value is True else value
            clauses.append(f"{key.replace('_', ' ')} {words}".strip())
        return clauses

    def in_words(self) -> str:
        """Return its rules for players."""
        effects = {key: told(each) for key, each in self.effects().items()}
        parts = [
            self.down and "out of the fight",
            self.disadvantage and f"disadvantage on {_rolls(self.disadvantage)}",
            self.advantage and f"advantage on {_rolls(self.advantage)}",
            self.forbids and f"can't {listed((_DEEDS.get(deed, deed) for deed in self.forbids), 'or')}",
            self.speed != "full" and f"{self.speed} speed",
            self.save and f"{self.save.upper()} save to {listed(self.save_to, 'or')}",
            self.each_turn and f"as each turn starts, {effects['each_turn']}",
            self.instead_of_moving and f"trying to move brings {effects['instead_of_moving']}",
            self.recover and self._recovery(effects.get("after_recovering")),
            self._ending(),
        ]
        return "; ".join(part for part in parts if isinstance(part, str) and part)

    def _recovery(self, after: str | None) -> str:
        takes = "an action" if self.recover_takes == "action" else "the whole turn"
        save = f" and a successful {self.recover_save.upper()} save" if self.recover_save else ""
        return f"“{self.recover}” ends it, which takes {takes}{save}{f', and brings {after}' if after else ''}"

    def _ending(self) -> str:
        endings = [_ENDINGS[each] for each in self.ends if each != "gm"]
        return f"lasts until {listed(endings, 'or') or 'the GM ends it'}"

    def amended(self, changes: Self) -> Self:
        """Return it with the keys that `changes` gives. Its old text goes once it would no longer be true."""
        new = self.model_copy(update={key: getattr(changes, key) for key in changes.model_fields_set})
        return new if "text" in changes.model_fields_set or new == self else new.model_copy(update={"text": ""})


Definitions = Mapping[str, Condition]


class Stunt(Section):
    """A Stunt with a fixed effect, which needs no ruling."""

    effects: WrittenEffects
    text: ShortText = ""

    @property
    def effect(self) -> str:
        return self.text or _default_text(self.effects)


class Row(Section):
    start: int = Field(alias="from", ge=0, le=999, strict=True)
    """How far below 0 HP the row begins."""
    name: _WoundName
    given_id: _WoundName = Field("", alias="id")
    given_text: ShortText = Field("", alias="text")
    effects: WrittenEffects = "nothing"

    @property
    def id(self) -> str:
        """What sheets store. A row that is renamed gives its old name as its `id`."""
        return self.given_id or self.name

    @property
    def text(self) -> str:
        """What follows the name. It is empty where it would only say the name again."""
        if self.given_text or self.effects == fold(self.name):
            return self.given_text
        return _default_text(self.effects)

    @property
    def names(self) -> set[str]:
        """Its name and id, folded."""
        return {fold(self.name), fold(self.id)}

    @property
    def is_last(self) -> bool:
        """Whether it is the row of death, which starts wherever the table's line of death is."""
        return self.start >= LAST_ROW and self.effects == str(DIE)


@lru_cache(maxsize=2_048)
def _default_text(effects: str) -> str:
    return told(parse_effects(effects))


def _rolls(rolls: Iterable[Roll]) -> str:
    return listed(_ROLLS.get(roll) or f"{roll.upper()} saves" for roll in rolls)


def _as_keywords(rolls: str) -> str:
    """Take rolls as `in_words` gives them, too."""
    for roll, words in _ROLLS.items():
        rolls = rolls.replace(words, roll)
    return re.sub(rf"\b({'|'.join(ABILITIES)}) saves?\b", r"\1", rolls)


def read_condition(text: str) -> Condition:
    """Read a condition from clauses such as `forbids dodge; each turn d4 damage`. A `text` clause comes last."""
    rules, *prose = re.split(r"(?:^|[;\n])\s*text\b[:= ]*", text, maxsplit=1)
    keys = {key.replace("_", " "): key for key in Condition.model_fields}
    data: dict[str, object] = {"text": prose[0]} if prose else {}
    for clause in filter(None, map(str.strip, re.split(r"[;\n]", rules))):
        known = [words for words in keys if re.match(rf"{words}\b", clause.replace("_", " "), re.IGNORECASE)]
        if not known:
            raise Refusal(
                "I can't read {}. Start it with {}.", bold(clause[:50]), listed((f"`{k}`" for k in keys), "or")
            )
        words = max(known, key=len)
        if keys[words] in data:
            raise Refusal(f"`{words}` is given twice. Give it once, with commas or `and`.")
        value = clause[len(words) :].lstrip(":= ")
        if words.endswith("advantage"):
            value = _as_keywords(fold(value))
        data[keys[words]] = True if words == "down" and not value else value
    condition, faults = salvage(Condition, data)
    if faults or not condition:
        raise Refusal(joined((Text("`{}`: {}", fault.place[0].replace("_", " "), fault.why) for fault in faults), " "))
    return condition


def needed_for(names: Iterable[str], known: Definitions) -> dict[str, Condition]:
    """Return the definitions of these conditions, and of all that they can lead to, as far as `known` has them."""
    found: dict[str, Condition] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop(0)
        if name in known and name not in found:
            found[name] = known[name]
            waiting += [each for effects in known[name].effects().values() for each in conditions_in(effects)]
    return found
