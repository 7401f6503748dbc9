"""The part of a sheet that every game has, and its keys."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rules.data import data, if_any, limited
from rules.errors import OverLimit, Refusal
from rules.names import fold, pick_name, pick_whole, tidy
from rules.sheets.stats import MOST, MOST_OF_A_KIND, Entry, Key, Use, number_key, quoted

RICHEST = 999_999_999
LONGEST_NOTE = 500

LongText = Annotated[str, Field(max_length=LONGEST_NOTE + 20)]


@data
class Counter:
    now: Annotated[int, Field(ge=0, le=MOST)]
    most: int | None = limited(None, ge=0, le=MOST)
    resets: str | None = None

    @property
    def left(self) -> str:
        return f"{self.now}" if self.most is None else f"{self.now}/{self.most}"

    @property
    def details(self) -> str:
        return f"{self.left} resets {self.resets}" if self.resets else self.left


@data
class Sealed:
    """What the GMs of one table know of a character who has left it."""

    secret: LongText = ""
    real_name: str | None = None


@data
class CampaignSheet:
    RESTS: ClassVar[Sequence[str]] = ()
    """The game's rests, the shortest first."""
    SUPPLIES: ClassVar[Sequence[str]] = ()
    """The game's own fields that count something which can change hands."""

    gold: int = if_any(0, ge=0, le=RICHEST)
    xp: int = if_any(0, ge=0, le=RICHEST)
    counters: dict[str, Counter] = if_any({}, max_length=MOST_OF_A_KIND)
    skills: dict[str, int] = if_any({}, max_length=MOST_OF_A_KIND)
    notes: dict[str, LongText] = if_any({}, max_length=MOST_OF_A_KIND)
    uses: dict[str, Use] = if_any({})
    """What each use of a thing costs, by its label, such as "weapon Bow"."""
    secret: LongText = if_any("")
    """For this table's GMs alone, even on a player's sheet."""
    sealed: dict[int, Sealed] = if_any({})
    """By the id of each other table where a secret was written."""
    portrait: LongText | None = if_any(None)
    """The address of a picture, which Discord fetches and the bot never does."""

    def with_uses(self, stats: dict[str, str]) -> dict[str, str]:
        return stats | {label: f"{stats[label]} {use}".strip() for label, use in self.uses.items() if label in stats}

    def with_campaign_stats(self, stats: dict[str, str]) -> dict[str, str]:
        stats = self.with_uses(stats)
        stats |= {key: f"{number}" for key, number in (("gold", self.gold), ("xp", self.xp)) if number}
        stats |= {f"counter {name}": counter.details for name, counter in self.counters.items()}
        stats |= {f"skill {name}": f"{bonus:+}" for name, bonus in self.skills.items()}
        stats |= {f"note {label}:": quoted(text) for label, text in self.notes.items()}
        return stats | ({"portrait": quoted(self.portrait)} if self.portrait else {})

    def campaign_numbers(self) -> dict[str, int]:
        """Return the skills and counters as a roll names them."""
        numbers = {name: counter.now for name, counter in self.counters.items()} | self.skills
        return {as_one_word(name): number for name, number in numbers.items()}

    def adjustable(self) -> dict[str, str]:
        """Return what `/counter` can adjust: each name, and its label in a stats line."""
        supplies = {name: name for name in self.SUPPLIES}
        return supplies | {name: f"counter {name}" for name in self.counters} | {"gold": "gold", "xp": "xp"}

    def can_use(self, kind: str, name: str) -> bool:
        """Return whether enough is left of any counter that a weapon or a spell uses."""
        if not self.uses or not (use := self.uses.get(f"{kind} {name}")):
            return True
        counter = self.counter(use.counter)
        return counter is not None and counter.now >= use.amount

    def counter(self, name: str) -> Counter | None:
        return self.counters.get(_spelt(name, self.counters))

    def supply(self, name: str) -> int | None:
        """Return what a counter or one of the game's own supplies stands at, if they have such a thing."""
        if counter := self.counter(name):
            return counter.now
        return getattr(self, fold(name)) if fold(name) in self.SUPPLIES else None

    def refill(self, occasion: str) -> list[str]:
        """Fill the counters that reset at this or a shorter rest, or with the encounter. Return those that rose."""
        covered = self.RESTS[: self.RESTS.index(occasion) + 1] if occasion in self.RESTS else [occasion]
        refilled = []
        for name, counter in self.counters.items():
            if counter.resets in covered and counter.most and counter.now < counter.most:
                counter.now = counter.most
                refilled.append(name)
        return refilled


def as_one_word(name: str) -> str:
    """Return a name as a roll spells it."""
    return re.sub(r"[\W_]", "", fold(name))


def _spelt(name: str, known: Collection[str]) -> str:
    """Return a name as the sheet already spells it, if it does."""
    return next((each for each in known if fold(each) == fold(name)), name)


def named_number(entry: Entry, known: dict[str, Any], what: str) -> tuple[str, Entry] | None:
    """Read `NAME N`, `NAME += N` or `no … NAME`. Return the name and the number's entry, or None after a removal."""
    if entry.verb == "no":
        for name in [pick_whole(entry.value, {name: name for name in known}, what)] if entry.value else list(known):
            del known[name]
        return None
    if adjusted := entry.adjustment():
        name, number = adjusted
    elif match := re.fullmatch(r"(.+?)(?: ?[:=] ?| |(?=[-+−]))([-+−]? ?d?\d\S*(?: ?/ ?\d+)?)", entry.value):
        name, number = match[1], replace(entry, value=match[2])
    else:
        raise Refusal(f"A {what} needs a name and then a number.")
    entry.writing.key = name
    return _with_room(_spelt(tidy(name), known), known, what), number


def _with_room(name: str, known: Collection[str], what: str) -> str:
    if name not in known and len(known) >= MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} {what}s at most.")
    return name


def write_counter(sheet: CampaignSheet, entry: Entry) -> None:
    value, *occasion = re.split(r"(?i) resets?(?: (?:on|at|after|each|every|per))?(?: a)? ", entry.value, maxsplit=1)
    if not (found := named_number(replace(entry, value=value), sheet.counters, "counter")):
        return
    name, number = found
    counter = sheet.counters.get(name) or Counter(now=0)
    if occasion:
        counter.resets = pick_name(fold(occasion[0]).removesuffix(" rest"), [*sheet.RESTS, "encounter"], "rest")
    if "/" in number.value:
        counter.now, counter.most = number.pool(0, 0)
    elif number.verb == "=":
        counter.now = number.number(0)
        if counter.resets or counter.most is not None:
            counter.most = max(counter.now, counter.most or 0)
    else:
        counter.now = min(number.number(counter.now), MOST if counter.most is None else counter.most)
    sheet.counters[name] = counter


def write_skill(sheet: CampaignSheet, entry: Entry) -> None:
    if found := named_number(entry, sheet.skills, "skill"):
        name, number = found
        sheet.skills[name] = number.number(sheet.skills.get(name, 0), -999, 999)


def _gold(sheet: CampaignSheet, entry: Entry) -> None:
    amount = re.sub(r"(?i)(?<=\d) ?(gp|gold)$", "", entry.value)
    sheet.gold = replace(entry, value=amount).number(sheet.gold, 0, RICHEST)


def write_note(sheet: CampaignSheet, entry: Entry) -> None:
    if entry.verb == "no":
        named_number(replace(entry, value=entry.value.rstrip(":")), sheet.notes, "note")
        return
    match = re.fullmatch(r"([^:]{1,40}?): (.+)|(\S+) (.+)", entry.value)
    if not match:
        raise Refusal("A note needs a label and then its text.")
    label = _spelt(tidy(match[1] or match[3], "A label"), sheet.notes)
    sheet.notes[_with_room(label, sheet.notes, "note")] = _text(match[2] or match[4])


def _class(sheet: CampaignSheet, entry: Entry) -> None:
    write_note(sheet, replace(entry, value="class" if entry.verb == "no" else f"class: {entry.value}"))


def _secret(sheet: CampaignSheet, entry: Entry) -> None:
    sheet.secret = "" if entry.verb == "no" else _text(entry.value)


def _text(text: str) -> str:
    if not 0 < len(text) <= LONGEST_NOTE:
        raise Refusal(f"It takes from 1 to {LONGEST_NOTE} characters of text, and this has {len(text):,}.")
    return text


def _portrait(sheet: CampaignSheet, entry: Entry) -> None:
    address = entry.value.strip("<>")
    if entry.verb != "no" and not re.fullmatch(
        r"https?://[\w-]+(\.[\w-]+)+(:\d{1,5})?(/[!-~]{0,440})?", address, re.ASCII
    ):
        raise Refusal("A portrait is the address of a picture, of up to 500 characters.")
    sheet.portrait = None if entry.verb == "no" else address


CAMPAIGN_KEYS: list[Key[CampaignSheet]] = [
    Key("gold|gp|gold pieces|coins", "gold 12", _gold),
    number_key("xp|experience|experience points|exp", "xp", 0, RICHEST),
    Key("counter|counters", "counter arrows 12/20 resets encounter", write_counter, repeats=True),
    Key("skill|skills", "skill stealth +3", write_skill, repeats=True),
    Key("note|notes", "note background Raised by wolves", write_note, prose=True),
    Key("class", "class Fighter", _class),
    Key("secret|secrets", 'secret "Is the lost heir"', _secret, is_secret=True),
    Key("portrait|picture|avatar", "portrait https://example.org/brynn.png", _portrait),
]
