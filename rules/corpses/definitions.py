"""How a condition and a wound's row are defined, in the built-in file as in any pack."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.corpses.abilities import Ability
from rules.corpses.effect_reader import WrittenEffects, is_condition_name, parse_effects, read_effects
from rules.corpses.effects import DIE, Effects, asks, conditions_in, every, spelt
from rules.errors import Refusal
from rules.marks import bold, listed
from rules.names import tidy, tidy_folded
from rules.packs.schema import Section, Text, Word, Words, read_by
from rules.packs.validation import salvage

Attempt = Literal["move", "stand", "attack", "defend"]
Ending = Literal["encounter", "wound", "rest", "long rest", "waking", "gm"]
Forbidden = Literal["attack", "cast", "use", "move", "dodge", "parry", "dual-wield"]
"""Taking a blow and ending a turn are not among them, so there is always a way to play on."""
Roll = Literal["attack", "defend", "saves", "str", "dex", "con", "int", "wis", "cha"]

LAST_ROW = 10
"""Where the book's rows of death start."""

_NOT_TYPES = {"damage", "dmg", "more", "ranged", "melee", "dropped", "attack", "heals", "mends", "on", "hit", "stress"}


def read_condition_name(text: str) -> str:
    name = tidy_folded(text, "A condition")
    if not is_condition_name(name) or name in ("dead", "down"):
        raise Refusal(
            f"A condition can't be called {bold(name)}. Use letters, spaces and hyphens, and no word that "
            "effects are made of, such as `and`, `or`, `for`, `save` or `die`."
        )
    return name


def read_type_name(text: str) -> str:
    name = tidy_folded(text, "A damage type")
    if not re.fullmatch(r"[^\W\d_]+(-[^\W\d_]+)*", name) or name in _NOT_TYPES or not is_condition_name(name):
        raise Refusal(
            f"A damage type can't be called {bold(name)}. It is one word that a stats line has no other use for."
        )
    return name


def read_wound_name(text: str) -> str:
    name = tidy(text, "A wound's name")
    if found := re.search(r'[,;"“”#=()]| (with|took)\b', name, re.IGNORECASE):
        raise Refusal(f"A wound's name can't have {bold(found[0].strip())} in it, since a stats line has to hold it.")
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
    disadvantage: Words[Roll] = ()
    advantage: Words[Roll] = ()
    forbids: Words[Forbidden] = ()
    down: bool = False
    speed: Word[Literal["full", "half", "quarter"]] = "full"
    save: _SaveAbility = ""
    save_to: Words[Attempt] = ()
    each_turn: _OwnEffects = ""
    instead_of_moving: _OwnEffects = ""
    recover: Annotated[str, read_by(_read_label)] = ""
    """The words on the button that ends it."""
    recover_takes: Word[Literal["action", "turn"]] = "action"
    recover_save: _SaveAbility = ""
    after_recovering: _OwnEffects = ""
    ends: Words[Ending] = ("wound", "encounter")
    """Whichever comes first."""
    text: Text = ""

    @property
    def effect(self) -> str:
        return self.text or "; ".join(self.clauses())

    @property
    def no_dodge(self) -> bool:
        return "dodge" in self.forbids

    def effects(self) -> dict[str, Effects]:
        """Return all that it can do, by key."""
        texts = {key: getattr(self, key) for key in ("each_turn", "instead_of_moving", "after_recovering")}
        return {key: parse_effects(text) for key, text in texts.items() if text}

    def clauses(self) -> list[str]:
        """Return its rules as `read_condition` reads them, without its text."""
        clauses = []
        for key, value in (self.model_dump(exclude_defaults=True, exclude={"text"}) | {"ends": self.ends}).items():
            words = ", ".join(value) if isinstance(value, tuple) else "" if value is True else value
            clauses.append(f"{key.replace('_', ' ')} {words}".strip())
        return clauses

    def amended(self, changes: Self) -> Self:
        """Return it with the keys that `changes` gives. Its old text goes once it would no longer be true."""
        new = self.model_copy(update={key: getattr(changes, key) for key in changes.model_fields_set})
        return new if "text" in changes.model_fields_set or new == self else new.model_copy(update={"text": ""})


Definitions = Mapping[str, Condition]


class Row(Section):
    start: int = Field(alias="from", ge=0, le=999, strict=True)
    """How far below 0 HP the row begins."""
    name: _WoundName
    given_id: _WoundName = Field("", alias="id")
    given_text: Text = Field("", alias="text")
    effects: WrittenEffects = "nothing"

    @property
    def id(self) -> str:
        """What sheets store. A row that is renamed gives its old name as its `id`."""
        return self.given_id or self.name

    @property
    def text(self) -> str:
        return self.given_text or ("dead" if self.effects == str(DIE) else self.effects)

    @property
    def is_last(self) -> bool:
        """Whether it is the row of death, which starts wherever the table's line of death is."""
        return self.start >= LAST_ROW and self.effects == str(DIE)


def read_condition(text: str) -> Condition:
    """Read a condition from clauses such as `forbids dodge; each turn d4 damage`. A `text` clause comes last."""
    rules, *prose = re.split(r"(?:^|[;\n])\s*text\b[:= ]*", text, maxsplit=1)
    keys = {key.replace("_", " "): key for key in Condition.model_fields}
    data: dict[str, object] = {"text": prose[0]} if prose else {}
    for clause in filter(None, map(str.strip, re.split(r"[;\n]", rules))):
        known = [words for words in keys if re.match(rf"{words}\b", clause.replace("_", " "), re.IGNORECASE)]
        if not known:
            raise Refusal(f"I can't read {bold(clause[:50])}. Start it with {listed((f'`{k}`' for k in keys), 'or')}.")
        words = max(known, key=len)
        if keys[words] in data:
            raise Refusal(f"`{words}` is given twice. Give it once, with commas or `and`.")
        value = clause[len(words) :].lstrip(":= ")
        data[keys[words]] = True if words == "down" and not value else value
    condition, faults = salvage(Condition, data)
    if faults or not condition:
        raise Refusal(" ".join(f"`{fault.place[0].replace('_', ' ')}`: {fault.why}" for fault in faults))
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
