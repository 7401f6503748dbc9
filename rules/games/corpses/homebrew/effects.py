"""What a wound, a condition or a weapon can do to someone. Each effect prints as the words that give it.

`effect_reader.py` reads them, and `affecting.py` carries them out. No effect names another's effects, so none loops.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.games.corpses.abilities import Ability
from rules.text import counted, listed

Deed = Literal["die", "ruling", "pin", "skewer", "knock out", "roll to crack", "damage again"]
Losable = Literal["armor"] | Ability


@dataclass(frozen=True)
class Do:
    what: Deed

    def __str__(self) -> str:
        return self.what


@dataclass(frozen=True)
class Give:
    condition: str
    count: int = 0
    """How many rounds or turns it lasts, if it is timed."""
    unit: Literal["round", "turn"] = "round"

    def __str__(self) -> str:
        return f"{self.condition} for {counted(self.count, self.unit)}" if self.count else self.condition


@dataclass(frozen=True)
class End:
    condition: str

    def __str__(self) -> str:
        return f"end {self.condition}"


@dataclass(frozen=True)
class Harm:
    dice: str
    type: str | None = None

    def __str__(self) -> str:
        return f"{self.dice} {self.type} damage" if self.type else f"{self.dice} damage"


@dataclass(frozen=True)
class Heal:
    dice: str

    def __str__(self) -> str:
        return f"heal {self.dice}"


@dataclass(frozen=True)
class Stress:
    dice: str

    def __str__(self) -> str:
        return f"{self.dice} stress"


@dataclass(frozen=True)
class Lose:
    dice: str
    what: tuple[Losable, ...]
    """One roll comes off each of these."""

    def __str__(self) -> str:
        return f"lose {self.dice} {' and '.join(self.what)}"


@dataclass(frozen=True)
class Destroy:
    dice: str
    only_flammable: bool

    def __str__(self) -> str:
        return f"destroy {self.dice} {'flammable' if self.only_flammable else 'things'}"


@dataclass(frozen=True)
class Push:
    feet: int

    def __str__(self) -> str:
        return f"push {self.feet} feet"


@dataclass(frozen=True)
class Save:
    ability: Ability
    failure: "Effects"
    success: "Effects"

    def __str__(self) -> str:
        return f"save {self.ability} or {_branch(self.failure)}{_otherwise(self.success)}"


@dataclass(frozen=True)
class IfMetal:
    in_metal: "Effects"
    otherwise: "Effects"

    def __str__(self) -> str:
        return f"if metal {_branch(self.in_metal)}{_otherwise(self.otherwise)}"


class Option(NamedTuple):
    id: str
    """What orders and buttons store."""
    text: str
    effects: "Effects"

    def __str__(self) -> str:
        if not self.text and self.id == spelt(self.effects).capitalize():
            return _branch(self.effects)
        return f"{self.id}{f' ({self.text})' if self.text else ''}: {_branch(self.effects)}"


@dataclass(frozen=True)
class Choose:
    options: tuple[Option, ...]

    def __str__(self) -> str:
        return f"choose {' or '.join(map(str, self.options))}"


Fork = Save | IfMetal | Choose
Effect = Do | Give | End | Harm | Heal | Stress | Lose | Destroy | Push | Fork
Effects = tuple[Effect, ...]

DIE, SKEWER = Do("die"), Do("skewer")
_DEEDS_TOLD = {
    "die": "dead",
    "ruling": "the GM rules",
    "pin": "pinned",
    "skewer": "whoever is behind takes the same blow",
    "knock out": "knocked out",
    "damage again": "the damage a second time",
}


def spelt(effects: Effects) -> str:
    """Return the words that read back as these effects."""
    words = []
    for effect in effects:
        words += [str(effect), "then" if isinstance(effect, Fork) else "and"]
    return " ".join(words[:-1]) or "nothing"


def told(effects: Effects) -> str:
    """Return effects as players read them."""
    words = []
    for effect in effects:
        words += [_told(effect), ", then " if isinstance(effect, Fork) else " and "]
    return "".join(words[:-1]) or "no further effect"


def every(effects: Effects) -> Iterator[Effect]:
    """Yield the effects, and those in all of their branches."""
    for effect in effects:
        yield effect
        match effect:
            case Save(_, first, second) | IfMetal(first, second):
                yield from every(first + second)
            case Choose(options):
                for option in options:
                    yield from every(option.effects)


def asks(effect: Effect) -> bool:
    """Return whether an effect waits for somebody's choice."""
    return isinstance(effect, Choose) or effect == SKEWER


def conditions_in(effects: Effects) -> list[str]:
    return [each.condition for each in every(effects) if isinstance(each, Give | End)]


def types_in(effects: Effects) -> list[str]:
    return [each.type for each in every(effects) if isinstance(each, Harm) and each.type]


def options_in(effects: Effects) -> list[str]:
    return [option.id for each in every(effects) if isinstance(each, Choose) for option in each.options]


def _told(effect: Effect) -> str:
    match effect:
        case Save(ability, failure, success):
            otherwise = f" (on a success, {told(success)})" if success else ""
            return f"{ability.upper()} save or {told(failure)}{otherwise}"
        case IfMetal(in_metal, otherwise):
            return f"in metal, {told(in_metal)}" + (f" (otherwise {told(otherwise)})" if otherwise else "")
        case Choose(options):
            return f"a choice of {listed((option.id for option in options), 'or')}"
        case End(condition):
            return f"no longer {condition}"
        case Do(deed):
            return _DEEDS_TOLD.get(deed, deed)
    return str(effect)


def _branch(effects: Effects) -> str:
    return f"({spelt(effects)})" if any(isinstance(each, Fork) for each in effects) else spelt(effects)


def _otherwise(effects: Effects) -> str:
    return f" else {_branch(effects)}" if effects else ""
