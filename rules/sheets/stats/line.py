"""A whole stats line: splitting it into entries, finding the key of each, and writing them onto a sheet."""

import difflib
import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from rules.errors import Refusal
from rules.names import fold
from rules.sheets.amounts import is_rolled, read_formula
from rules.sheets.stats.entry import DASHES, Entry, Verb, Writing, without_adjustment
from rules.sheets.stats.keys import USES, Key, Labelled
from rules.text import Text, Words, bold, joined, typed

_MOST_FAULTS = 15
_QUOTED = r'(?<![^\s:=])["“]([^"“”\r\n,;]*[,;][^"“”\r\n]*)["”](?![^\s,;])'
_SECRET_IN_QUOTES = r'(?:"((?:""|[^"]|"(?![ \t]*[,;\r\n]))*?)"|“(.*?)[”"])(?=[ \t]*(?:[,;\r\n]|$))'
"""A quote mark inside it is doubled where a comma follows."""
# A comma inside quotes, brackets, an address, a dice pool or a number such as 1,000 does not end an entry.
_ENTRY = re.compile(
    rf"[-•* \t]*secrets?[*:= ]*{_SECRET_IN_QUOTES}|(?:{_QUOTED}"
    r"|https?://\S*[^\s,;]|\([^()\r\n]*\)|\{[\d\s,d+*!-]*\}|(?<=\d),(?=\d{3}\b)|[^,;\r\n])+",
    re.IGNORECASE | re.DOTALL,
)
_ONLY_A_NUMBER = re.compile(r"[-+−–]? ?d?\d[-+−\dd,/ ]*", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"[+−-]?\d[\d/d+-]*\s*")
_NAME_AND_NUMBER = re.compile(r"[^\W\d][^\d]* [-+−]?\d+(/\d+)?")
_MARKUP = re.compile(r"^(?:[-•*] +)?(?:\*\*([^*]+)\*\*)?")
"""A bullet, or a key in bold, as pasted from a page."""
Sheet = TypeVar("Sheet")


class BadEntry(Refusal):
    """An entry of a stats line can't be used. `others` are those after it that can't either."""

    code = "bad entry"

    def __init__(self, entry: str, why: Words, others: Sequence["BadEntry"] = (), reason: Words = "") -> None:
        self.args = entry, why, others, reason
        self.entry, self.why, self.others = entry, why, others
        self.reason = reason
        """What its key had against it, without the advice on stats lines."""

    @property
    def faults(self) -> list["BadEntry"]:
        return [BadEntry(self.entry, self.why), *self.others]

    def as_text(self) -> Text:
        lines = ["I can't use " + bold(each.entry[:150]) + each.why for each in (self, *self.others)]
        more = [f"…and {len(lines) - _MOST_FAULTS} more."] if len(lines) > _MOST_FAULTS else []
        return Text(joined([*lines[:_MOST_FAULTS], *more], "\n"))


class _Read(NamedTuple):
    text: str
    key: Key[Any]
    verb: Verb
    value: str


def entries(line: str) -> list[str]:
    return [text for found in _ENTRY.finditer(line) if (text := " ".join(found[0].split()))]


def quoted(text: str) -> str:
    """Return free text as a stats line has to spell it, so that no comma in it ends the entry."""
    return '"' + re.sub('["“”]', "'", text) + '"' if re.search("[,;]", text) else text


def quoted_secret(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def keys_in(line: str, keys: Collection[Key[Any]]) -> set[str]:
    """Return the names of the keys that a line's entries start with."""
    return {entry.key.name for text in entries(line) if (entry := _read(_MARKUP.sub(r"\1", text), keys))}


def match_key(text: str, keys: Iterable[Key[Sheet]]) -> tuple[Key[Sheet], str] | None:
    """Return the key with the longest spelling that starts `text`, and what follows it."""
    for pattern, key in _patterns(tuple(keys)):
        if match := pattern.match(text):
            return key, text[match.end() :].strip()
    return None


@functools.cache
def _patterns(keys: tuple[Key[Sheet], ...]) -> list[tuple[re.Pattern[str], Key[Sheet]]]:
    spellings = [(spelling, key) for key in keys for spelling in key.spellings.split("|")]
    return [
        (re.compile(re.sub("[ -]", "[ _-]?", spelling) + r"(?![^\W\d])", re.IGNORECASE), key)
        for spelling, key in sorted(spellings, key=lambda pair: -len(pair[0]))
    ]


def write_stats(sheet: Sheet, line: str, keys: Collection[Key[Sheet]], writing: Writing | None = None) -> set[str]:
    """Write a line onto a sheet and return the keys that it used. After a refusal, drop the sheet."""
    writing, named = writing or Writing(), defaultdict[str, set[str]](set)
    read, faults = _read_all(line, keys, writing)
    writing.used = {each.key.name for each in read}
    for text, key, verb, value in sorted(read, key=lambda each: each.key.late):
        try:
            full = writing.spell_out(key.name, value) if writing.spell_out and verb == "=" else None
            for each in _read_all(full, keys, writing)[0] if full else [_Read(text, key, verb, value)]:
                _write(sheet, each.key, Entry(each.verb, each.value, named[each.key.name], writing))
        except Refusal as refusal:
            comma = (
                Text(" Is a comma missing before {}?", bold(next_))
                if key.numeric and (next_ := swallowed(value, keys))
                else ""
            )
            faults.append(
                BadEntry(text, Text(". {}{} Example: `{}`", refusal, comma, key.example), reason=Text(refusal))
            )
    if faults:
        first, *others = sorted(faults, key=lambda fault: " ".join(line.split()).find(fault.entry))
        raise BadEntry(first.entry, first.why, others, first.reason)
    return writing.used


def swallowed(text: str, keys: Collection[Key[Any]]) -> str | None:
    """Return the rest of `text` from where another entry seems to start."""
    words = text.split()[:40]
    for start in range(1, len(words)):
        rest = " ".join(words[start:])
        if (found := match_key(rest, keys)) and found[1]:
            key, value = found
            if re.match(r"[:=+\-−\d]", value) if key.numeric else rest.startswith(f"{key.name} "):
                return rest
    return None


def stats_line(stats: Mapping[str, str]) -> str:
    return ", ".join(f"{label} {value}".strip() for label, value in stats.items())


def _write(sheet: Sheet, key: Key[Sheet], entry: Entry) -> None:
    """Write one entry. A key that has no use for `NAME += 1` would keep all of it as a name."""
    entry.writing.averaged, entry.writing.key = False, key.name
    key.write(sheet, entry)
    if not isinstance(sheet, Labelled):
        return
    _keep_dice(sheet.unrolled, key, entry)
    if key.pool and entry.verb == "+=" and entry.writing.fresh and key.name not in sheet.unrolled:
        entry.remark(f"`{key.name} +=` stops at the maximum. One number, as in `{key.name} 20`, sets that too.")
    if entry.adjustment():
        for label in sheet.stats():
            if label.startswith(key.name):
                without_adjustment(label)


def _keep_dice(unrolled: dict[str, str], key: Key[Any], entry: Entry) -> None:
    """Note what is yet to be rolled for a key, now that an entry has been written to it."""
    dice = unrolled.pop(key.name, "")
    if entry.writing.averaged and entry.verb == "=" and key.numeric:
        unrolled[key.name] = entry.value
    elif is_rolled(dice) and entry.verb in ("+=", "-="):
        change = read_formula(entry.value)
        term = f"({change})" if re.search("[-+]", str(change)) else change
        unrolled[key.name] = f"{read_formula(dice)}{entry.verb[0]}{term}"
    elif key.name.removeprefix("max ") in unrolled and entry.verb != "no":  # it is to follow the roll
        unrolled[key.name] = entry.value if entry.verb == "=" else f"{entry.verb} {entry.value}"


def _read_all(line: str, keys: Collection[Key[Sheet]], writing: Writing) -> tuple[list[_Read], list[BadEntry]]:
    read: list[_Read] = []
    faults = []
    texts, secrets = _take_secrets(line, keys, writing)
    for text in texts:
        last = read[-1] if read and read[-1].verb == "=" else None
        if text in secrets:
            read.append(secrets[text])
        elif last and last.key.continues and (more := _continuation(text, last.key)):
            read[-1] = last._replace(text=f"{last.text}, {text}", value=f"{last.value} {more}")
        elif entry := _read(text, keys):
            read.append(entry)
        elif key := next((key for key in keys if key.claims and key.claims(text)), None):
            read.append(_Read(text, key, "=", text))
        elif last and last.key.continues_here and last.key.continues_here(text, writing):
            read[-1] = last._replace(text=f"{last.text}, {text}", value=f"{last.value} {text}")
        elif key := next((key for key in keys if key.claims_here and key.claims_here(text, writing)), None):
            read.append(_Read(text, key, "=", text))
        elif last and last.key.repeats and _NAME_AND_NUMBER.fullmatch(text):
            read.append(_Read(text, last.key, "=", text))
        elif last and last.key.prose and not _is_mistyped_entry(text, keys):
            read[-1] = last._replace(text=f"{last.text}, {text}", value=f"{last.value}, {text}")
        else:
            faults.append(_unknown(text, keys))
    return read, faults


def _take_secrets(line: str, keys: Collection[Key[Any]], writing: Writing) -> tuple[list[str], dict[str, _Read]]:
    """Return a line's entries, and the reading of each that is a secret.

    What follows a secret without quotes may be more of it. Only a key with a number clearly is not.
    """
    texts: list[str] = []
    secrets: dict[str, _Read] = {}
    unquoted: _Read | None = None
    for text in (_MARKUP.sub(r"\1", entry) for entry in entries(line)):
        entry = _read(text, keys)
        if unquoted and not writing.stored and not (entry and _is_key_and_number(entry)):
            raise _unclear_secret(line, unquoted, keys)
        if entry and entry.key.is_secret and entry.verb != "no":
            value = re.sub(r"^[a-zA-Z]+[:= ]*", "", text)
            # A quote mark without its partner may be where an inner quotation ends, and not the secret.
            if in_quotes := not len(re.findall('["“”]', value)) % 2 and re.fullmatch(_SECRET_IN_QUOTES, value):
                value = in_quotes[2] or (in_quotes[1] or "").replace('""', '"')
            secrets[text] = _Read(text, entry.key, "=", value)
            unquoted = None if in_quotes else secrets[text]
        elif unquoted and not entry and texts[-1] == unquoted.text:
            unquoted = secrets[unquoted.text] = unquoted._replace(value=f"{unquoted.value}, {text}")
            continue
        texts.append(text)
    return texts, secrets


def _is_key_and_number(entry: _Read) -> bool:
    return entry.key.numeric and entry.text[0].isalpha() and bool(_ONLY_A_NUMBER.fullmatch(entry.value))


def _unclear_secret(line: str, secret: _Read, keys: Collection[Key[Any]]) -> BadEntry:
    line = " ".join(re.sub(r"\s*[\r\n]+", ", ", line.strip()).split())
    rest = line[line.find(secret.value) :]
    last = next(text for text in reversed(entries(rest)) if not ((e := _read(text, keys)) and _is_key_and_number(e)))
    whole = rest[: rest.rfind(last) + len(last)]
    shortest, longest = (typed(f"secret {quoted_secret(each[:600])}") for each in (secret.value, whole))
    return BadEntry(
        secret.text, Text(": I can't tell where it ends. Put it in quotes, as {} or as {}.", longest, shortest)
    )


def _is_mistyped_entry(text: str, keys: Collection[Key[Any]]) -> bool:
    """Return whether text after a note is more likely an entry with a slip in its key than more of the note."""
    meant = meant_key(text, keys)
    return meant is not None and (meant == "secret" or bool(re.search(r"\d", text)))


def _continuation(text: str, key: Key[Any]) -> str | None:
    """Return the words that go on describing the last thing. A spreadsheet's cell repeats the key before each."""
    words = found[1].lstrip(":= ") if (found := match_key(text, [key])) else text
    return words if words and key.continues and (key.continues(words) or USES.match(f" {words}")) else None


def _read(text: str, keys: Collection[Key[Sheet]]) -> _Read | None:
    removal = re.match(r"not? ", text, re.IGNORECASE)
    if found := match_key(text[removal.end() :] if removal else text, keys):
        key, rest = found[0], re.sub(_QUOTED, r"\1", found[1])
        rest = rest.lstrip(": ").rstrip(".") if key.numeric else rest
        sign = rest[:2].translate(DASHES)
        if not removal and sign in ("+=", "-="):
            return _Read(text, key, "+=" if sign == "+=" else "-=", rest[2:].strip())
        return _Read(text, key, "no" if removal else "=", rest.lstrip(":= "))
    if (number_first := _NUMBER_FIRST.match(text)) and (found := match_key(text[number_first.end() :], keys)):
        key, rest = found
        if key.numeric and not rest.strip("."):
            return _Read(text, key, "=", number_first[0].strip())
    return None


def meant_key(text: str, keys: Collection[Key[Any]]) -> str | None:
    """Return the key that an entry's first words are very like."""
    words = re.findall(r"[^\W\d]+", text) or [text]
    spellings = {spelling: key.name for key in keys for spelling in key.spellings.split("|")}
    guesses = (fold(" ".join(words[:count])) for count in (2, 1))
    close = [each for guess in guesses for each in difflib.get_close_matches(guess, spellings, n=1, cutoff=0.8)]
    close += [each for each in spellings if sorted(each) == sorted(fold(words[0]))]  # two letters swapped
    return spellings[close[0]] if close else None


def _unknown(text: str, keys: Collection[Key[Any]]) -> BadEntry:
    without_dice, has_dice = re.subn(r"\b\d*d\d+", "", text)
    words = re.findall(r"[^\W\d]+", without_dice) or [text]
    name = " ".join(words if len(words) < 3 else words[:1])
    hint = "`/help topic:stats line` lists them."
    if meant := meant_key(text, keys):
        hint = f"Did you mean {meant}?"
    elif has_dice and (weapon := match_key("weapon", keys)):
        hint = f"If it is a weapon, write it like `{weapon[0].example}`."
    elif text[0].isdigit():
        return BadEntry(
            text, Text(": it names no stat. If it is something carried, write {}.", bold(f"item {text[:60]}"))
        )
    return BadEntry(text, Text(": there is no stat called {}. {}", typed(name[:50]), hint))
