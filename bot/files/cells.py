"""What the text of one cell says."""

import re
from collections.abc import Collection

from bot.table.games import GAMES
from rules.errors import Refusal
from rules.names import fold
from rules.sheets.stats import entries
from rules.text import bold

LISTS = (
    *("weapon", "spell", "item", "wound", "condition", "tag", "class", "trained", "project"),
    *("resist", "pierce", "empower", "bane", "immune", "vulnerable", "homebrew", "score", "counter", "skill", "note"),
)
"""The keys that hold several things."""

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that was saved without its result."""
NESTED = "#NESTED!"
"""Stands for a JSON value with lists or objects inside it."""

_BLANK = re.compile(r"[-–—]*|:?-+:?|n/a|none")
_NO = ("no", "n", "false", "☐", "✗", "✘", "❌", "[ ]")
_YES = ("yes", "y")
_TICKS = ("✓", "✔", "✔\ufe0f", "✅", "☑", "☑\ufe0f", "☒", "[x]")
_ZERO = re.compile(r"0([.,]0+)?")
_COUNT = re.compile(r"[-+−]?\d+([.,]\d+)?|yes|y|true|x")
_ERROR = re.compile(r"#(N/A|(REF|VALUE|NUM|NULL|DIV/0|SPILL|CALC|ERROR|UNCALCULATED)!|NAME\?)")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d.*|\d\d?[./-]\d\d?[./-]\d{{4}}|\d\d?[ -]{_MONTH}(-\d+)?|{_MONTH}[ -]\d+")
_DICE = re.compile(r"\b\d*d\d|\d[-–]\d")


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(fold(text)))


def is_unticked(text: str) -> bool:
    return fold(text) in ("false", "☐", "[ ]")


def is_nothing(text: str) -> bool:
    """Say whether a cell is empty, or says no or 0."""
    return is_blank(text) or fold(text) in _NO or bool(_ZERO.fullmatch(text))


def is_left_out(key: str, text: str) -> bool:
    """Say whether a cell gives its key nothing. `No` or `0` under Spells is no spell."""
    return is_nothing(text) if key in LISTS else is_blank(text)


def is_filler(text: str) -> bool:
    """Say whether a cell could come of a checkbox or a formula that was filled down past the data."""
    return is_nothing(text) or fold(text) == "true" or bool(_ERROR.fullmatch(text))


def are_yes_or_no(column: Collection[str]) -> bool:
    """Say whether `N` means no in a column, as it doesn't under Alignment."""
    said = {fold(text) for text in column if not is_blank(text)}
    return said <= {*_NO, *_YES} and not said.isdisjoint(_YES)


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def names_nothing(key: str, text: str) -> bool:
    """Say whether a cell only counts things, or says that there are some, as `+3` under Attack does."""
    return key in LISTS and not is_nothing(text) and (bool(_COUNT.fullmatch(fold(text))) or fold(text) in _TICKS)


def are_labelled_notes(text: str) -> bool:
    return all(re.match(r"[^:]{1,40}: \S", entry) for entry in entries(text))


def as_score(heading: str, text: str) -> str | None:
    """Return a whole number under a plain heading as `NAME N`, for a game that keeps any number."""
    name, number = heading.strip(" :"), whole(text)
    is_score = re.fullmatch(r"[^\W\d_][^\W_]*( [^\W\d_]+){0,3}", name) and re.fullmatch(r"[-+−]?\d{1,4}", number)
    return f"{name} {number}" if is_score else None


def require_value(text: str) -> None:
    if text == NESTED:
        raise Refusal('That is nested too deeply. Write each as text, such as `"Sword d8 slashing"`.')
    if text == UNCALCULATED:
        raise Refusal("That is a formula with no result saved. Open the file in a spreadsheet, and save it again.")
    if _ERROR.fullmatch(text):
        raise Refusal("{} is the error of a formula. Put the formula right, or type the value.", bold(text))


def values(system: str, key: str, text: str) -> list[str]:
    """Return the values that a cell gives its key."""
    require_value(text)
    if is_left_out(key, text) or (key == "armor" and is_nothing(text)):
        return []
    if key in LISTS:
        return _things(system, key, text)
    _refuse_date(text)
    if fold(text) in _NO and fold(text) != "n":  # a key that is yes or no reads that itself
        return ["no"] if key == "reaction" else []  # for every other key, no is the default
    return ["yes"] if fold(text) in _TICKS else entries(whole(text))


def as_secret(text: str) -> str:
    """Return a cell as a secret. Earlier exports put one in quotes if it had a comma."""
    require_value(text)
    return re.sub(r'^"([^"]+)"$', r"\1", " ".join(text.split()))


def as_ranged(system: str, weapon: str) -> str:
    """Return a weapon from a column of ranged ones."""
    return weapon if GAMES[system].STATS.ranged_by_name or "ranged" in fold(weapon) else f"{weapon} ranged"


def with_detail(system: str, key: str, text: str, kind: str, detail: str) -> str | None:
    """Return a cell's things with what another column says of them, or None if that has no place there."""
    require_value(detail)
    _refuse_date(detail)
    things = values(system, key, text)
    if kind == "damage" and not things and _DICE.search(fold(detail)):
        things = ["Attack"]
    if not things or all(_has_detail(system, thing, kind, detail) for thing in things):
        return None
    details = entries(whole(detail))
    if len(things) == 1 and not all(map(has_digit, details)):
        details = [" ".join(details)]
    if len(details) == 1:
        details *= len(things)
    if len(details) != len(things):
        raise Refusal(f"That has {len(details)} values, and `{key}` has {len(things)}. Give one for each.")
    return "; ".join(
        thing if _has_detail(system, thing, kind, each) else f"{thing} {each}"
        for thing, each in zip(things, details, strict=True)
    )


def _has_detail(system: str, thing: str, kind: str, detail: str) -> bool:
    """Say whether a thing's own cell has already given this kind of detail."""
    if kind == "damage":
        return bool(_DICE.search(fold(thing)))
    if kind == "damage type":
        game = GAMES[system]
        types = game.suggest(game.State(), game.HouseRules(), kind)
        return any(word in types or word == fold(detail) for word in re.findall(r"\w+", fold(thing))[1:])
    if kind == "level":
        return has_digit(thing)
    return fold(detail) in fold(thing)


def _things(system: str, key: str, text: str) -> list[str]:
    """Split a list. A comma inside brackets, or before a thing's own words, does not start a new thing."""
    things: list[str] = []
    continues = next((each.continues for each in GAMES[system].STATS.keys if each.name == key), None)
    for part in re.split(r"[;\r\n]", text):
        pieces = entries(re.sub(r"\([^()]*\)", _without_commas, part))
        things += pieces[:1]
        for piece in pieces[1:]:
            if continues and continues(piece):
                things[-1] += f" {piece}"
            else:
                things.append(piece)
    return things


def _without_commas(brackets: re.Match[str]) -> str:
    """Return the brackets as one entry. A pool of dice is one already, and keeps its commas."""
    return " ".join(entries(brackets[0]))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(fold(text)))


def _refuse_date(text: str) -> None:
    if is_date(text):
        raise Refusal(
            "{} is a date, which a spreadsheet makes of `4/9` or `1-10`. Type it again after an apostrophe: `'4/9`.",
            bold(text[:100]),
        )


def whole(text: str) -> str:
    """Return a whole number plainly, since a spreadsheet may save 2 as `2.00`, `2,0` or `2E+00`."""
    if (
        re.fullmatch(r"[-+]?\d([.,]\d{1,15})?[eE][-+]?0{0,2}\d", text)
        and not (number := float(text.replace(",", "."))) % 1
    ):
        return f"{number:+.0f}" if text[0] == "+" else f"{number:.0f}"
    return re.sub(r"^(\W?\d+)[.,]00?$", r"\1", text)
