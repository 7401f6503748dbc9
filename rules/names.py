"""Reading the names that people type."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules.errors import Ambiguous, OverLimit, Refusal, UnknownName
from rules.text import Text, Words, bold, listed, scrubbed, typed

T = TypeVar("T")

LONGEST_NAME = 64
_MOST_LISTED = 12


@functools.lru_cache(4_096)
def fold(text: str) -> str:
    """Return the form in which two spellings of a name are equal."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").casefold().split())


def tidy(text: str, what: str = "A name") -> str:
    """Return a new name with its spacing evened out, or refuse it."""
    name = " ".join(unicodedata.normalize("NFC", scrubbed(text)).split())
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise Refusal(f"{what} can't be empty.")
    if len(name) > LONGEST_NAME:
        raise OverLimit(f"{what} can have {LONGEST_NAME} characters at most; this one has {len(name)}.")
    return name


def tidy_folded(text: str, what: str = "A name") -> str:
    """Return a new name in its folded form, or refuse it. Folding can lengthen a name: ß becomes ss."""
    return tidy(fold(text), what)


def pick(text: str, options: Mapping[str, T], what: str) -> T:
    """Find what `text` names: an exact match in any case wins, then a single prefix."""
    if text in options:
        return options[text]
    wanted = fold(text)
    folded = {fold(name): name for name in options}
    if wanted in folded:
        return options[folded[wanted]]
    starts = [name for key, name in folded.items() if wanted and key.startswith(wanted)]
    if not starts:
        raise UnknownName("There is no {} called {}. {}", what, bold(text[:100] or "?"), nearest(text, options))
    if any(options[name] != options[starts[0]] for name in starts):
        raise Ambiguous("{} could be {}. Type more of the name.", bold(text), _either(starts))
    return options[starts[0]]


def pick_whole(text: str, options: Mapping[str, T], what: str) -> T:
    """Find what `text` names in full. Deleting takes a whole name, since the start of one may have meant another."""
    found = pick(text, options, what)
    if fold(text) not in map(fold, options):
        name = next(name for name in options if fold(name).startswith(fold(text)))
        raise UnknownName("There is no {} called {}. To delete {}, give its whole name.", what, bold(text), bold(name))
    return found


def pick_name(text: str, names: Iterable[str], what: str) -> str:
    return pick(text, {name: name for name in names}, what)


def completed(text: str, names: Iterable[str]) -> str:
    """Return the one name that three or more letters begin, else the text as it is, where free text is allowed."""
    starts = {name for name in names if len(text) > 2 and fold(name).startswith(fold(text))}
    return starts.pop() if len(starts) == 1 else text


def nearest(text: str, names: Iterable[str]) -> Words:
    """Return a sentence that offers the closest names, or all of them when none is close."""
    wanted, folded = fold(text), {fold(name): name for name in names}
    close = difflib.get_close_matches(wanted, folded) or [key for key in folded if wanted and wanted in key]
    if close:
        return Text("Did you mean {}?", _either([folded[key] for key in close]))
    return Text("Choose {}.", _either(list(folded.values()))) if folded else "There is none to choose from."


def _either(names: list[str]) -> Words:
    more = [f"one of {len(names) - _MOST_LISTED} more"] if len(names) > _MOST_LISTED else []
    return listed([*map(typed, names[:_MOST_LISTED]), *more], "or")


def free_name(name: str, taken: Iterable[str]) -> str:
    """Return the name, with a number if it is taken."""
    folded, numbered = set(map(fold, taken)), (f"{name[: LONGEST_NAME - 4]} {copy}" for copy in range(2, 1_000))
    return next(each for each in (name, *numbered) if fold(each) not in folded)


def numbered_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Name newcomers. One alone keeps the plain name, and otherwise numbering goes on from the highest taken."""
    pattern = re.compile(re.escape(fold(name)) + r"(?: (\d{1,9}))?")
    highest = max((int(match[1] or 1) for each in taken if (match := pattern.fullmatch(fold(each)))), default=0)
    if count == 1 and not highest:
        return [name]
    return [tidy(f"{name} {highest + number}") for number in range(1, count + 1)]


def at_most(names: list[str], most: int | None) -> list[str]:
    """Return as many of the first names as one list can hold. A comma would cut a name in two, so that goes alone."""
    return names[:1] if "," in names[0] else [name for name in names if "," not in name][:most]
