"""Conditions that change a sheet while they last, as in `Blessed (fortitude += 2)`, and the effects that give them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.errors import OverLimit, Refusal
from rules.names import fold, tidy, tidy_folded
from rules.packs.schema import read_by
from rules.sheets.combatant import Span
from rules.sheets.stats import Entry, without_adjustment
from rules.text import bold, listed

RULES_CONDITIONS = ("broken", "down", "dead")
NUMBERS = (
    "fortitude", "agility", "mind", "will", "defense", "training", "damage bonus", "precise", "extra attacks", "speed",
)  # fmt: skip
RATINGS = ("resist", "pierce", "empower", "bane")
MOST_CHANGES, MOST_GIFTS, LARGEST = 10, 5, 20

_SPELLINGS = {"fort": "fortitude", "agi": "agility", "defence": "defense", "extra attack": "extra attacks"}
_CHANGE = re.compile(r"(?P<stat>[^\W\d].*?) ?(?P<sign>[-+]=?| )? ?(?P<amount>\d{1,9})")
_OUTSIDE_BRACKETS = r"(?![^()]*\))"

Changes = tuple[tuple[str, int], ...]
"""Each stat, such as "will" or "bane undead", with what is added to it."""


class Gift(NamedTuple):
    """A condition that a spell or an item gives, or `ends`."""

    name: str
    changes: Changes = ()
    lasts: int = 0
    unit: Literal["round", "turn"] = "round"
    ends: bool = False

    @property
    def span(self) -> Span | None:
        return Span(count=self.lasts, unit=self.unit) if self.lasts else None

    def __str__(self) -> str:
        words = "end" if self.ends else "", self.name, spelt(self.changes), f"for {self.span}" if self.lasts else ""
        return " ".join(filter(None, words))


def spelt(changes: Iterable[tuple[str, int]]) -> str:
    words = ", ".join(f"{stat} {'-' if amount < 0 else '+'}= {abs(amount)}" for stat, amount in changes)
    return words and f"({words})"


def read_condition(text: str) -> tuple[str, Changes]:
    """Read a name and any changes. Brackets that change nothing, as in `Poisoned (mild)`, are part of the name."""
    match = re.fullmatch(r"(.*?) ?\(([^()]*)\)", " ".join(text.split()))
    parts = [fold(part).replace("−", "-") for part in re.split(r"[,;]| and ", match[2])] if match else []
    if not match or not any(re.search(r"[-+]=", part) or _stat_in(part) for part in parts):
        if re.search(r"[-+]=", text):
            raise Refusal("A condition has no count to adjust. Its changes go in brackets: `Blessed (will += 2)`.")
        return tidy(text, "A condition"), ()
    if len(parts) > MOST_CHANGES:
        raise OverLimit(f"A condition can make {MOST_CHANGES} changes at most.")
    changes: dict[str, int] = {}
    for stat, amount in map(_read_change, parts):
        if stat in changes:
            raise Refusal("{} is changed twice. Give it once.", bold(stat))
        changes[stat] = amount
    return tidy(without_adjustment(match[1]), "A condition"), tuple(changes.items())


@lru_cache(maxsize=1_024)
def read_gifts(text: str) -> tuple[Gift, ...]:
    """Read effects such as `Blessed (will += 1) for 3 rounds and end Cursed`."""
    parts = re.split(f" and {_OUTSIDE_BRACKETS}", text) if text else []
    if len(parts) > MOST_GIFTS:
        raise OverLimit(f"A spell or an item can give {MOST_GIFTS} conditions at most.")
    return tuple(map(_read_gift, parts))


def take_effects(entry: Entry) -> tuple[Entry, str | None]:
    """Take what follows `on cast` or `on use` off an entry. With capitals those words are part of a name."""
    thing, *effects = re.split(r" on (?:cast|use|hit)(?::? |:?$)", entry.value, maxsplit=1)
    if effects == [""]:
        raise Refusal("Name the condition that it gives, as in `on cast Blessed (fortitude += 2) for 3 rounds`.")
    return replace(entry, value=thing), _tidied(effects[0]) if effects else None


def gives_something(text: str) -> bool:
    return bool(re.match(r"on (cast|use|hit)\b", text))


def _tidied(text: str) -> str:
    return " and ".join(map(str, read_gifts(text)))


StoredGifts = Annotated[str, Field(max_length=6_000), read_by(_tidied)]


def _read_gift(text: str) -> Gift:
    if ended := re.fullmatch(r"ends? (.+)", text):
        return Gift(read_condition(ended[1])[0], ends=True)
    timed = re.fullmatch(r"(.+) for ([1-9]\d?) (round|turn)s?", text)
    name, changes = read_condition(timed[1] if timed else text)
    if fold(name) in RULES_CONDITIONS:
        raise Refusal(f"Being {fold(name)} follows from the sheet, so nothing can give it.")
    if re.search(r" for \d|\b(cost|actions|range|targets|heals|save|area|base) \S+$| x\d+$", name):
        raise Refusal(
            "I can't read {}. The condition comes last, and may end `for 3 rounds` or `for 1 turn`.", bold(name)
        )
    return (
        Gift(name, changes, int(timed[2]), "turn" if timed[3] == "turn" else "round") if timed else Gift(name, changes)
    )


def _stat_in(part: str) -> str | None:
    if not (match := _CHANGE.fullmatch(part)):
        return None
    stat = _SPELLINGS.get(match["stat"], match["stat"])
    rating, _, of = stat.partition(" ")
    return stat if stat in NUMBERS or (rating in RATINGS and of) else None


def _read_change(part: str) -> tuple[str, int]:
    stat, match = _stat_in(part), _CHANGE.fullmatch(part)
    if not (stat and match):
        known = listed([*(f"`{each}`" for each in NUMBERS), *(f"`{each} NAME`" for each in RATINGS)], "or")
        raise Refusal("A condition can't make the change {}. It adds to or takes from {}.", bold(part[:50]), known)
    sign, amount = (match["sign"] or "").strip(), int(match["amount"])
    if not sign and stat in NUMBERS:
        raise Refusal(f"Say which way it changes: `{stat} += {amount}` or `{stat} -= {amount}`.")
    if amount > LARGEST:
        raise OverLimit(f"A condition changes a number by {LARGEST} at most.")
    return tidy_folded(stat), -amount if sign.startswith("-") else amount
