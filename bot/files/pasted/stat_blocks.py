"""Turning any game's stat block into a stats line: what has a meaning is taken, and the rest becomes notes."""

import re
import textwrap
from collections.abc import Collection, Iterator
from copy import deepcopy
from itertools import groupby
from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.files.headings import is_for_gm
from bot.files.pasted import DASH, styled_runs, without_bullet
from bot.table.games import game_of
from rules.errors import Reading, Unclear
from rules.names import fold, free_name
from rules.sheets.belongings import LONGEST_NOTE
from rules.sheets.combatant import Combatant
from rules.sheets.stats import BadEntry, Key, entries, match_key, quoted
from rules.sheets.stats.entry import LOWEST_SCORE, as_modifier
from rules.sheets.stats.line import meant_key
from rules.text import Text, Words, bold, some, typed

_ABILITY = "str|dex|con|int|wis|wil|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|siz|pow"
# The labels that blocks have, whatever their game. A number follows the first kind, and words follow the second.
_OF_NUMBERS = (
    rf"{_ABILITY}|a?ac|armou?r class|armou?r|hd|hit dice|hp|hit points|thac0|ab|ml|morale|mor|xp|cr|challenge|pb"
    r"|proficiency bonus|lv|lvl|level|na|no\.? appearing|init|initiative|luck|skill|stamina|passive perception"
)
_OF_SAVES = "saving throws?|saves?(?: as)?|sv"
_OF_WORDS = (
    rf"{_OF_SAVES}|alignment|al|#? ?at[tk]s?|attacks?|no\.? of attacks|multiattack|damage(?:/attack)?|dmg|mv|movement"
    r"|move|speed|senses|languages|size|treasure(?: type)?|tt|special(?: attacks| defen[cs]es| abilities)?|traits"
    r"|(?:damage |condition )?(?:immunities|resistances|vulnerabilities)|(?:bonus |legendary )?actions|reactions"
    r"|critical damage|frequency|habitat|gear"
)
_LABEL = re.compile(rf"(?i:(?P<number>{_OF_NUMBERS})|(?P<words>{_OF_WORDS}))(?![^\W\d])")
_LONGEST_LABEL = re.compile(rf"(?i:{_OF_WORDS}|{_OF_NUMBERS})(?![^\W\d])")
_SCORE = rf"(?:\+|{DASH})?\d+(?: ?\((?:\+|{DASH})?\d+\))?"
_ABILITY_ROW = re.compile(rf"(?i)\b(?P<names>(?:(?:{_ABILITY})\s+){{3,}})(?P<scores>(?:{_SCORE}(?:\s+|$)){{3,}})")
_INITIALS = re.compile(",? ".join(rf"\b{letter} ([-+−]\d+)" for letter in ("S", "D", "C", "I", "W", "Ch")))
_NUMBER_FIRST = re.compile(r"([-+−]?\d+(?:/\d+)?) ([^\W\d]+(?: [^\W\d]+)?)\.?(?: |$)")
_HP_IN_BRACKETS = re.compile(r"(?i)\((?:(\d{1,4}) ?hp|hp:? ?(\d{1,4}))\)")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[\"“][^\"“”]*[\"”]")
_MARKDOWN = re.compile(r"\*\*|__|^\s*[>#]|\|\s*:?-+:?\s*\|", re.MULTILINE)
_IN_A_BLOCK = 3
"""With this many labels of another game, a line is a block. Until then a bad value is a slip, and is refused."""

_MOST_ENTRIES = 150
"""Each may take a trial, and no block has so many."""
_HIGHEST_MODIFIER, _HIGHEST_SCORE = 10, 30

Keys = Collection[Key[Any]]


class Block(NamedTuple):
    line: str
    remarks: list[Words]


class _Piece(NamedTuple):
    text: str
    label: str = ""
    """Its label, if that is another game's."""


class _Trial(NamedTuple):
    """A sheet to try lines on, which stays as it is."""

    sheet: Combatant
    rules: BaseModel | None

    @property
    def keys(self) -> Keys:
        return game_of(self.sheet).STATS.keys

    def written(self, line: str) -> Combatant:
        sheet = deepcopy(self.sheet)
        game_of(sheet).STATS.write(sheet, line, self.rules, fresh=True)
        return sheet

    def faults(self, line: str) -> list[BadEntry]:
        try:
            self.written(line)
        except BadEntry as bad:
            return [bad, *bad.others]
        return []


def as_line(text: str, sheet: Combatant, rules: BaseModel | None) -> Block:
    """Return the stats line that a new sheet is written with. One that is such a line already stays as it is."""
    if len(entries(text)) > _MOST_ENTRIES:
        return Block(text, [])
    trial = _Trial(sheet, rules)
    keys, faults = trial.keys, trial.faults(text)
    secrets = [
        each
        for each in entries(text)
        if (found := match_key(without_bullet(each).lstrip("*"), keys)) and found[0].is_secret
    ]
    if secrets and (not faults or any(each not in text or each[-1] not in '"”' for each in secrets)):
        return Block(text, [])  # nothing may move a secret's end
    rest = text
    for each in secrets:
        rest = rest.replace(each, "")
    if not faults and not _MARKDOWN.search(text) and not any(_hides_more(each, keys) for each in entries(text)):
        _offer_modifiers(text, entries(text), keys, is_stats_line=True)
        return Block(text, [])
    pieces = [piece for line in _lines(rest) for piece in _pieces(line, keys)]
    foreign = sum(bool(each.label) for each in pieces) + _IN_A_BLOCK * bool(_MARKDOWN.search(rest) and pieces[5:])
    _offer_modifiers(text, [each.text for each in pieces] + secrets, keys)
    taken, noted, remarks = _sort(pieces, trial, foreign)
    if not (taken or foreign > 1 or match_key("score", keys)):
        return Block(text, [])  # no stats at all, which is refused
    if not foreign and noted and trial.faults("\n".join(taken)):
        return Block(text, [])  # a typed line with slips, and its refusal names all that may be one
    notes = _notes(noted)
    remarks += [Text("Kept as notes: {}.", some(list(map(bold, notes)), 30))] if notes else []
    return Block(
        "\n".join([*taken, *(f"note {label}: {quoted(words)}" for label, words in notes.items()), *secrets]), remarks
    )


def _hides_more(entry: str, keys: Keys) -> bool:
    """Say whether an entry that would pass as a score, a note or a condition has more in it than that."""
    is_plain = re.fullmatch(r"[^\d]+[ :=+−-]\d+(/\d+)?", entry)
    return len(_apart(entry, keys)) > 1 or bool(_foreign_label(entry, keys) and not is_plain)


def _foreign_label(text: str, keys: Keys) -> str:
    """Return the label that starts an entry, unless the game has a key for it."""
    label, found = _label(text), match_key(text, keys)
    is_claimed = any(key.claims and not key.is_ability and key.claims(text) for key in keys)
    return "" if is_claimed or (found and len(text) - len(found[1]) >= len(label)) else label


def _label(text: str) -> str:
    return max((found[0] for each in (_LABEL, _LONGEST_LABEL) if (found := each.match(text))), key=len, default="")


# Structure


def _lines(text: str) -> Iterator[str]:
    """Yield a block's lines without their styles. A label in bold starts one, since an option has no line breaks."""
    lines = []
    for line in text.splitlines():
        if _MARKDOWN.search(text):
            line = re.sub(r"\|(?:\s*:?-+:?\s*\|)+|(?<!\S)(?:[-_*]{3,}|>+|#{1,6})(?!\S)|^>", " ", line).replace("|", " ")
            runs = styled_runs(without_bullet(line.strip()))
            line = "".join(f"\n{words}" if is_bold and words[:1].isalpha() else words for words, is_bold in runs)
        lines.append(line)
    text = _INITIALS.sub(r"STR \1, DEX \2, CON \3, INT \4, WIS \5, CHA \6", "\n".join(lines))
    for line in _ABILITY_ROW.sub(_by_ability, text).splitlines():
        if re.search(r"\w", line):
            yield without_bullet(" ".join(line.split())).removesuffix(" -")


def _by_ability(found: re.Match[str]) -> str:
    """Put each of a row of abilities with its number from the row below."""
    names, scores = found["names"].split(), re.findall(_SCORE, found["scores"])
    pairs = "\n".join(f"{name} {score}" for name, score in zip(names, scores, strict=False))
    return f"\n{pairs}\n" if len(names) == len(scores) else found[0]


def _pieces(line: str, keys: Keys) -> Iterator[_Piece]:
    """Yield a line's entries. One with another game's label goes on after a comma, as far as the next label."""
    last: _Piece | None = None
    for text in (each for entry in entries(line) for each in _apart(entry, keys)):
        if last and _goes_on(last, text, keys):
            last = last._replace(text=f"{last.text}, {text}")
            continue
        if last:
            yield last
        last = _Piece(text, _foreign_label(text, keys))
    if last:
        yield last


def _goes_on(last: _Piece, text: str, keys: Keys) -> bool:
    if re.fullmatch(_OF_SAVES, last.label, re.IGNORECASE) and re.fullmatch(r"\w+ [-+−]\d+", text):
        return bool(re.search(r"[^\W\d] [-+−]\d+$", last.text.removeprefix(last.label)))
    has_words = re.fullmatch(_OF_WORDS, last.label, re.IGNORECASE) or (
        not _label(last.text) and _is_prose(last.text, keys)
    )
    is_own = (
        _label(text) or match_key(text, keys) or re.fullmatch(r"[^\W\d]+:? [-+−]?\d+(/\d+)?|[A-Z][^:.]{0,30}: .+", text)
    )
    return bool(has_words and not is_own and not meant_key(text, keys))


def _is_prose(text: str, keys: Keys) -> bool:
    return len(text.split()) > 4 and not match_key(text, keys)


def _apart(entry: str, keys: Keys) -> list[str]:
    """Split an entry that lacks its commas, and turn `15 STR` round."""
    pairs = list(_NUMBER_FIRST.finditer(entry))
    if sum(len(each[0]) for each in pairs) == len(entry) and all(_is_a_stat(each[2], keys) for each in pairs):
        return [f"{each[2]} {each[1]}" for each in pairs]
    masked, starts = _BRACKETS.sub(lambda found: "_" * len(found[0]), entry), [0]
    reach = _label_length(entry, keys)
    for word in re.finditer(r"(?<= )[^\W\d_]", masked):
        at, current = word.start(), masked[starts[-1] : word.start()]
        owner = match_key(current, keys)
        if owner and not owner[0].numeric and not _label(current) and owner[0].name not in ("skill", "initiative"):
            break  # it is a thing or a note, whose name may be anything
        if at > reach + 1 and _starts_entry(masked[at : at + 60], current, keys):
            starts.append(at)
            reach = at + _label_length(masked[at:], keys)
    return [entry[start:end].strip() for start, end in zip(starts, [*starts[1:], len(entry)], strict=True)]


def _is_a_stat(label: str, keys: Keys) -> bool:
    found = match_key(label, keys)
    return bool(found and found[0].numeric and not found[1]) or _label(label) == label or label.isupper()


def _label_length(text: str, keys: Keys) -> int:
    found = match_key(text, keys)
    return max(len(_label(text)), len(text.removesuffix(found[1]).rstrip()) if found else 0)


def _starts_entry(text: str, current: str, keys: Keys) -> bool:
    """Say whether a label and its value start here, in the middle of the entry `current`."""
    label, found = _label(text), match_key(text, keys)
    after = text[_label_length(text, keys) :]
    has_number = re.match(rf":? ?(?:\+|{DASH})?d?\d", after)
    if re.fullmatch(_OF_SAVES, _label(current), re.IGNORECASE) and re.fullmatch(_ABILITY, label, re.IGNORECASE):
        return False
    if not (_label(current) or match_key(current, keys)) and not (label and text[0].isupper() and _is_clear(label)):
        return bool(label.isupper() and has_number and re.fullmatch(r"\w+:? \S*\d\S* ", current))
    if label and re.fullmatch(_OF_WORDS, label, re.IGNORECASE) and text[0].isupper():
        return not re.search(r"(?i)\b(weapon|melee|ranged|spell|the|a|to) $", current)
    follows_a_number = re.search(r"[\d_'’%*]\.? $|ft\.? $", current)
    if label or (found and found[0].numeric) or (found and found[0].name == "skill"):
        return bool(has_number or text.startswith("Skills")) and bool(follows_a_number or text[0].isupper())
    return bool(follows_a_number and re.match(r"[A-Z]{2,5}:? [-+−]?\d|[A-Z][a-z]+: ", text))


def _is_clear(label: str) -> bool:
    """Say whether a label is one even after a name or a description, as in `Goblin AC 15`."""
    return fold(label) in ("ac", "armor class", "armour class", "hd", "hit dice", "hp", "hit points")


# Meaning


def _sort(pieces: list[_Piece], trial: _Trial, foreign: int) -> tuple[list[str], list[_Piece], list[Words]]:
    """Return the entries to write, which may have slips for the writing to refuse, those to keep as notes, and why."""
    keys, taken, noted = trial.keys, list[str](), list[_Piece]()
    has_hp = any((found := match_key(each.text, keys)) and found[0].name == "hp" for each in pieces)
    seen: set[str] = set()
    remarks: list[Words] = []
    is_block = foreign >= _IN_A_BLOCK
    for piece in pieces:
        text, label = piece
        hp = _HP_IN_BRACKETS.search(text)
        if hp and not has_hp and fold(label) in ("hd", "hit dice") and match_key("hp", keys):
            taken.append(f"hp {hp[1] or hp[2]}")
        found = None if label else match_key(text, keys)
        number = found[0].name if found and found[0].numeric else fold(label)
        is_score = label and re.fullmatch(
            rf"{re.escape(label)}:? ?([-+]= ?)?[-+−]?\d+(/\d+)?( ?(\(.*\)|\[.*\]|[%']|ft\.?))?", text
        )
        if (label and not (is_score and match_key("score", keys))) or (is_block and number in seen):
            noted.append(piece)  # in a block, a second `hp` is a leader's or a spell's
        elif found and found[0].name in ("initiative", "xp") and (aside := re.fullmatch(r"(.*\d) ?\(.*\)", text)):
            taken.append(aside[1])
        elif not found and foreign and _is_weapon(text, trial):
            taken.append(f"weapon {text}")
        elif not found and not label and is_block and _is_prose(text, keys) and not _is_for_gm(text):
            noted.append(piece)
        else:
            taken.append(text)
        seen |= {number} - {""}
    for _ in range(3):  # taking one out can leave the next without the entry that it went on from
        for fault in [each for each in trial.faults("\n".join(taken)) if _is_spare(each, keys, foreign)]:
            if _remove(taken, fault.entry):
                noted.append(_Piece(fault.entry, fault.entry[: _label_length(fault.entry, keys)]))
                remarks += [Text("{} is only a note. {}", bold(fault.entry[:60]), fault.reason)] if fault.reason else []
    return taken, noted, remarks


def _remove(taken: list[str], entry: str) -> bool:
    """Take out an entry, which may have gone on over several pieces."""
    for run in ([entry], entries(entry)):
        for at in (at for at in range(len(taken)) if taken[at : at + len(run)] == run):
            del taken[at : at + len(run)]
            return True
    return False


def _is_weapon(text: str, trial: _Trial) -> bool:
    """Say whether a game takes `spear (d8)` as a weapon with those dice."""
    found, line = re.fullmatch(r"([^\d()]{1,30}) \(\d*d\d[^()]*\)", text), f"weapon {text}"
    return bool(found and not trial.faults(line) and f"weapon {found[1]}" in trial.written(line).stats())


def _is_spare(fault: BadEntry, keys: Keys, foreign: int) -> bool:
    """Say whether an entry that can't be written is another game's, and not a slip."""
    text, is_block = fault.entry, foreign >= _IN_A_BLOCK
    if _is_for_gm(text):  # a note is no secret
        return False
    if fault.reason:
        return is_block or (foreign > 0 and fold(_label(text)) not in ("", "hp", "level"))
    is_short = len(text.split()) <= 3 or (not is_block and text[0].islower())
    if (meant := meant_key(text, keys)) and (is_short or meant == "secret"):
        return False
    return foreign > 0 or bool(re.fullmatch(r"[^\W\d][^\d:]{0,30}(: .+| [-+−]?\d+(/\d+)?)", text))


def _is_for_gm(text: str) -> bool:
    return is_for_gm(text.partition(":")[0] if ":" in text[:40] else text[:3])


def _notes(pieces: list[_Piece]) -> dict[str, str]:
    """Return text by label. What has no label of its own goes under Text."""
    labelled = []
    for text, label in pieces:
        found = re.fullmatch(r"([^\W\d][^:.,;()\"\d]{0,30}?)(?:[:.] (.+)| ([-+−(]?d?\d.*))", text)
        if label and (words := text[len(label) :].lstrip(":.= ")):
            labelled.append((label, words))
        else:
            labelled.append((found[1], found[2] or found[3]) if found else ("Text", text))
    notes: dict[str, str] = {}
    for label, same in groupby(labelled, lambda pair: pair[0]):
        for part in textwrap.wrap(", ".join(words for _, words in same), LONGEST_NOTE):
            notes[free_name(label, notes)] = part
    return notes


def _offer_modifiers(text: str, written: list[str], keys: Keys, *, is_stats_line: bool = False) -> None:
    """Ask, if abilities are given as scores from 3 to 18 in a game that has modifiers.

    A line in the game's own words means what it says, as long as those can be modifiers. Writing it warns of high ones.
    """
    scores: dict[str, tuple[Key[Any], int]] = {}
    for entry in written:
        found = match_key(entry, keys)
        if found and found[0].is_ability and "+" in found[0].example and (value := found[1].strip(":=. ")).isdecimal():
            scores[entry] = found[0], int(value[:9])
    numbers = [score for _, score in scores.values()]
    is_beyond = any(score > _HIGHEST_MODIFIER for score in numbers)
    are_high = len(numbers) > 2 and min(numbers) > 2 and sum(score >= LOWEST_SCORE for score in numbers) > 1
    if not (is_beyond or (are_high and not is_stats_line)) or max(numbers) > _HIGHEST_SCORE:
        return

    def reading(label: str, values: list[int]) -> Reading:
        new = {entry: f"{key.name} {value:+}" for (entry, (key, _)), value in zip(scores.items(), values, strict=True)}
        return Reading(label, typed(", ".join(new.values())), "\n".join(new.get(each, each) for each in written))

    readings = [reading("Convert to modifiers", list(map(as_modifier, numbers)))]
    readings += [] if is_beyond else [reading("They are modifiers", numbers)]
    raise Unclear("Abilities here are modifiers, such as +2, and those look like scores from 3 to 18.", text, readings)
