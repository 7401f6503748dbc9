"""Reading dice and stacks of items in a stats line."""

import re
from collections.abc import Callable, Collection
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

from rules.data import OUR_OWN
from rules.dice import Formula, parse_formula
from rules.errors import Ambiguous, Refusal
from rules.names import fold
from rules.sheets.amounts import read_formula
from rules.sheets.stats import MOST, Entry
from rules.text import Text, bold

_DICE_WORD = re.compile(r"\d*d[\d{]\S*", re.IGNORECASE)
_COUNT = re.compile(r"(?<=\S) [x×] ?(\d{1,9})\b(?= |$)", re.IGNORECASE)


def read_dice(text: str) -> str:
    return str(read_formula(text))


def _stored_dice(text: str, info: ValidationInfo) -> str:
    if info.context is OUR_OWN:
        return text
    try:
        return str(parse_formula(text))
    except Refusal as refusal:
        raise ValueError(refusal) from None


Notation = Annotated[str, AfterValidator(_stored_dice)]


def read_amount(text: str) -> Formula:
    """Read a GM's damage or healing."""
    if text.strip().startswith(("-", "−", "–")):
        raise Refusal("{} is below 0. Give the amount alone: damage takes it off, and healing adds it.", bold(text))
    return read_formula(text)


def is_dice(word: str) -> bool:
    return bool(_DICE_WORD.fullmatch(word))


def without_dice(name: str) -> str:
    """Refuse a name with dice left in it: a word beside them is missing or misspelt."""
    if stray := next(filter(is_dice, name.split()), None):
        raise Ambiguous("I can't tell what {} is for.", bold(stray))
    return name


def without_brackets(text: str, describes: Callable[[str], bool]) -> str:
    """Open the brackets that hold a thing's details, as in `Club (d10, bludgeoning)`. Others are part of its name."""

    def opened(match: re.Match[str]) -> str:
        words = match[1].replace(",", " ").split()
        return f" {' '.join(words)} " if any(map(describes, words)) else match[0]

    return re.sub(r"(?<![\d*/+-])\(([^()]*)\)(?![\w*/+-])", opened, text).strip()


def remark_on_bow(entry: Entry, name: str, flags: Collection[str]) -> None:
    if re.search(r"(bow|sling)\b", fold(name)) and not {"ranged", "melee"} & set(flags):
        entry.remark(Text("{} is read as a melee weapon. Add `ranged` if it shoots.", bold(name)))


def take_count(value: str) -> tuple[str, int]:
    """Take `x3` out of an item's entry."""
    match = _COUNT.search(value)
    if not match:
        return value, 1
    if not 1 <= int(match[1]) <= MOST:
        raise Refusal(f"The count must be from 1 to {MOST:,}.")
    return value[: match.start()] + value[match.end() :], int(match[1])
