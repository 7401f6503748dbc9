"""`resist`, `immune` and `vulnerable`, for the games in which they halve, stop and double damage."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, Literal, TypeVar

from rules.names import fold
from rules.sheets.stats import Entry, Key, Writing

Trait = Literal["resist", "immune", "vulnerable"]
S = TypeVar("S")

TRAIT_WORDS = {None: "", "resist": ", resisting half", "immune": ", being immune", "vulnerable": ", being vulnerable"}
_KEYS: dict[Trait, tuple[str, str]] = {
    "resist": ("resist|resists", "resist fire"),
    "immune": ("immune", "immune cold"),
    "vulnerable": ("vulnerable", "vulnerable acid"),
}
_FILLERS = ("to", "and", "damage", "condition")
_MOST_WORDS = 32
"""In a name of 64 characters."""


def damage_through(trait: Trait | None, amount: int) -> int:
    if trait is None:
        return amount
    return {"resist": amount // 2, "immune": 0, "vulnerable": amount * 2}[trait]


def trait_keys(
    write: Callable[[Trait, S, Entry], None], lists_more: Callable[[Trait, str, Writing], bool], **more: Any
) -> list[Key[S]]:
    """Return the three keys. `lists_more` says whether text after a comma goes on with the list."""
    return [
        Key(*words, partial(write, trait), late=True, continues_here=partial(lists_more, trait), **more)
        for trait, words in _KEYS.items()
    ]


def names_in(text: str, known: Collection[str] = ()) -> list[str]:
    """Split a list into single words, and the known names that have several."""
    words, names = fold(text).split(), []
    while words:
        lengths = range(min(len(words), _MOST_WORDS), 0, -1)
        length = next((each for each in lengths if " ".join(words[:each]) in known), 1)
        name, words = " ".join(words[:length]), words[length:]
        if name in known or name not in _FILLERS:
            names.append(name)
    return names
