"""The `natural` word, which a weapon can have in every game. Such a weapon is part of a body, and leaves no loot."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from rules.data import data, limited
from rules.names import fold
from rules.sheets.stats.entry import Entry
from rules.text import Text, bold

_BODY = re.compile(
    # These can end a longer name, as in Icy Claws.
    r"(.+ )?(claws|talons|fangs|teeth|horns|tusks|antlers|hooves|fists|(bite|jaw|maw|mandible|beak|tail|stinger"
    r"|tentacle|tendril|pseudopod|pincer|paw|slam|gore|kick|punch|rend|constrict|trample|stomp|swallow"
    r"|head ?butt|touch|gaze|breath|spit|attack|unarmed strike|tail sting)(e?s)?)"
    # These must stand alone: a Dragon Claw may well be a dagger.
    r"|((left|right) )?(claw|talon|horn|tusk|hoof|fist|barb|web|hex|flame|strike|unarmed)(e?s)?"
)
_NAMED_FOR_SOMETHING = re.compile(r" of |'s ")
_ASIDE = re.compile(r"\(.*?\)|\S*\d\S*")

_SAID = "(?:not )?natural"
# With a capital it is part of the name, unless it comes last. A natural 20 is something else.
_WORD = re.compile(rf",? (?i:{_SAID})$| \({_SAID}\)|(?<=\(){_SAID},? |,? {_SAID}(?![^ ,)]| \d+\b)")


@data
class BaseWeapon:
    name: str
    natural: bool | None = limited(None, exclude_if=lambda natural: natural is None)
    """None leaves it to the name, as on the sheets that were stored before there was such a word."""

    @property
    def is_natural(self) -> bool:
        return _names_a_body(self.name) if self.natural is None else self.natural

    @property
    def natural_word(self) -> str:
        """What a stats line has to say of it, so as to read back the same."""
        return "natural" if self.is_natural else "not natural" if _names_a_body(self.name) else ""


W = TypeVar("W", bound=BaseWeapon)


def read_any_weapon(entry: Entry, read: Callable[[Entry], W]) -> W:
    """Read `natural` or `not natural`, and leave the rest to a game's own reader. With neither, go by the name."""
    rest, said = _take_word(entry.value)
    weapon = read(replace(entry, value=rest))
    if said is not None:
        weapon.natural = said
    elif weapon.is_natural:
        weapon.natural = True
        if " " in weapon.name:
            entry.remark(
                Text("{} is read as part of a body, which leaves no loot. Else add `not natural`.", bold(weapon.name))
            )
    return weapon


def continues_weapon(text: str, describes: Callable[[str], bool] | None) -> bool:
    """Return whether text after a comma is only this word, and whatever else `describes` a weapon in the game."""
    rest, said = _take_word(f" {text}")
    return (said is not None and not rest.strip()) or bool(describes and describes(rest.strip()))


def _take_word(text: str) -> tuple[str, bool | None]:
    for word in _WORD.finditer(text):
        before, after = text[: word.start()], text[word.end() :]
        if not after or " on hit" not in fold(before):  # among effects it could name a condition
            return before + after, "not" not in fold(word[0])
    return text, None


def _names_a_body(name: str) -> bool:
    words = fold(_ASIDE.sub("", name))
    return bool(_BODY.fullmatch(words)) and not _NAMED_FOR_SOMETHING.search(words)
