"""Saved rolls: which names and dice they may have, and writing them out where they start a roll."""

import re
from collections.abc import Container, Mapping
from contextlib import suppress

from rules.chance import RandomDice
from rules.dice import limits
from rules.dice.arithmetic import DIVISIONS
from rules.dice.notation.request import Request, check, inline_rolls
from rules.dice.notation.tokens import Cursor, clipped
from rules.dice.rolling.outcome import roll
from rules.dice.tree import names_in
from rules.errors import Refusal
from rules.names import fold, nearest
from rules.text import bold, typed

LONGEST_NAME = 32
_LONGEST_LABEL = 100

_NAME = re.compile(r"[^\W\d]\w*")
_USE = re.compile(
    rf"""\s* (?: (?P<count>[0-9]+) (?: \s*(?P<mark>[×\#]|x\s) | \s ) )?
    \s* (?!(?:floor|ceil|round)\() (?P<name>{_NAME.pattern}) (?P<rest>.*)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_TRIALS = 20


def read_name(text: str) -> str:
    """Return the form in which a new macro's name is kept, or a refusal."""
    name = fold(text)
    if not _NAME.fullmatch(name) or len(name) > LONGEST_NAME:
        raise Refusal(
            f"A macro's name is one word of up to {LONGEST_NAME} letters, digits or underscores, "
            "starting with a letter, such as `axe` or `fire_bolt2`."
        )
    if _is_notation(name):
        raise Refusal("{} reads as dice notation, so it can't name a macro. Try a word, such as `axe`.", bold(name))
    return name


def label(name: str, dice: str) -> str:
    """Return a macro as autocomplete shows it."""
    whole = f"{name} ({dice})"
    return whole if len(whole) <= _LONGEST_LABEL else whole[: _LONGEST_LABEL - 1] + "…"


def unlabelled(text: str, macros: Mapping[str, str]) -> str:
    """Return the macro's name if `text` is its label, which Discord's apps sometimes send in place of the name."""
    name = text.strip().partition(" ")[0]
    return name if name in macros and text.strip() == label(name, macros[name]) else text


def expand(text: str, macros: Mapping[str, str]) -> tuple[str, list[str]]:
    """Return the text with its macros written out, and their names: `axe`, `axe+2`, `2 axe`, `hit adv; axe`."""
    text = unlabelled(text, macros)
    if "[[" in Cursor(text).plain:
        return _expand_inline(text, macros)
    limits.CHARACTERS.check(len(text))
    parts, used = text.split(";"), []
    for index, part in enumerate(parts):
        if (use := _USE.fullmatch(part)) and (name := fold(use["name"])) in macros:
            # A number alone would run into the macro's dice: 2 axe is not 2 d12.
            repeat = f"{use['count']}{use['mark'] or 'x'}" if use["count"] else ""
            written_out = _written_out(name, macros[name], repeat, use["rest"].strip())
            parts[index] = f" {written_out}" if index else written_out
            used.append(name)
    if macros and not used and (name := _lone_word(text)):
        raise Refusal("{} is neither dice nor one of your macros. {}", bold(clipped(name, 100)), nearest(name, macros))
    return ";".join(parts), list(dict.fromkeys(used))


def check_rollable(dice: str, known: Container[str]) -> Request:
    """Refuse dice that no roll could finish. `known` holds the names that any sheet can have."""
    request = check(dice)
    names = [name for each in request.rolls for expression in each.expressions for name in names_in(expression)]
    for name in names:
        if name not in known:
            problem = "is a number on no character's sheet, and a macro counts only at the start of a roll"
            raise Refusal("{} {}. Put # before a comment.", bold(clipped(name, 100)), problem)
    if not names:  # with a sheet's real numbers, a trial might end otherwise
        _try_rolling(request)
    return request


def _expand_inline(text: str, macros: Mapping[str, str]) -> tuple[str, list[str]]:
    limits.PROSE.check(len(text))
    names: list[str] = []
    for inline in reversed(inline_rolls(text)):
        if inline["roll"]:
            start, end = inline.span("roll")
            dice, used = expand(text[start:end], macros)
            text, names = text[:start] + dice + text[end:], used + names
    return text, list(dict.fromkeys(names))


def _try_rolling(request: Request) -> None:
    """Refuse what fails in every trial, such as `(d4-9)d6`. The seed is fixed, so the answer is too."""
    dice = RandomDice(0)
    for _ in range(_TRIALS - 1):
        with suppress(Refusal):
            roll(request, dice)
            return
    roll(request, dice)


def _lone_word(text: str) -> str:
    """Return the word, if the text is only a word that is no notation, perhaps repeated."""
    use = _USE.fullmatch(text)
    name = fold(use["name"]) if use and not use["rest"].strip() else ""
    return "" if _is_notation(name) else name


def _is_notation(name: str) -> bool:
    return Cursor(name).next.kind != "word"


def _written_out(name: str, dice: str, repeat: str, rest: str) -> str:
    """Joining text is safe only where nothing could land in a comment or a target, or bind to the last term."""
    if not (repeat or rest):
        return dice
    request = check(dice)
    first, *others = request.rolls
    if others or request.prose or first.comment or first.target:
        problem = "has several rolls, a target or a comment, so nothing can be added to it"
    elif Cursor(rest).next.kind in ("*", "×", *DIVISIONS, "d", "df"):
        problem = "takes + or - after it, but no other arithmetic"
    else:
        if first.d20_at is not None:  # +5 has a d20 only while it stands alone
            dice = f"{dice[: first.d20_at]}d20{dice[first.d20_at :]}"
        return f"{repeat.strip()} {dice.rstrip(' ;#')} {rest}".strip()
    raise Refusal("{} {}. Write the roll out: {}", bold(name), problem, typed(clipped(dice, 200)))
