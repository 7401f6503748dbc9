"""Reading a list of combatants, such as `Pim 15, Elf (hp 9) vs Troll, Goblin x3`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from bot.files.pasted import BULLET, DASH, UNDER_A_HEADER, plain, without_bullet
from rules.engine.scene import MOST_COMBATANTS
from rules.errors import Reading, Refusal, Unclear
from rules.names import fold
from rules.sheets.combatant import FOES, PARTY
from rules.text import Text, Words, bold, joined, typed

_WHOLE = r'(?<!\S)["“][^"“”]+["”]|\([^()]*\)|\[[^\[\]]*\]'
_NUMBER = rf"{DASH}?(?:0|[1-9]\d{{0,2}})(?:\.\d{{1,2}})?"
_MARK = rf"(?: ?[:=] ?| {DASH} )"

_VERSUS = r"(?<!\S)(?i:vs\.?|versus)(?!\S)"
_BETWEEN = r"[,;\r\n•](?:\s*(?:and|&) )?| (?:and|&|-?>|→) | \+ (?=(?:\d+ )?[^\W\d])|(?<=\d) ?[|/] ?(?=[^\W\d])"
_PARTY_LABEL = re.compile(r"(?i)\W*(?:party|pcs|players|heroes)\**:")
_FOES_LABEL = re.compile(r"(?i)\.?\s[*#]*(?:foes|enemies|monsters)\**:\**")
_HEADER = re.compile(r"(?i)(?:name|combatant|character|who)s?\W+init(?:iative)?|init(?:iative)?\W+(?:name|who)s?")
_TIMES = re.compile(r"(?<=[^\W\d])\*(\d{1,2})(?![^\s,;])")
_EPITHET = re.compile(r"(?:the|of|(?i:(?:son|daughter) of)) |[JS]r\.?$")
_BRACKETS = re.compile(r" ?(?:\(([^()]*)\)|\[([^\[\]]*)\])")
_COUNT = re.compile(r"(?<!\S)(?:[x×] ?(\d{1,9})|(\d{1,9}) ?[x×](?! ?\d))(?!\S)", re.IGNORECASE)
_HP_FIRST = re.compile(r"(?<!\S)hp:? ?\d[\d/d+]*(?!\S)", re.IGNORECASE)
_HP_LAST = re.compile(r"(?<!\S)\d+ ?hp(?!\S)", re.IGNORECASE)
_AC = re.compile(r"(?<!\S)(?:AC|ac):? ?\d{1,2}(?!\S)")
_A_NUMBER = re.compile(rf"{_NUMBER}[:.)]?")
_SAID = re.compile(rf"(?i)(?<![^\s,])(?:init(?:iative)?|rolled|rolls):? ?({_NUMBER})(?![^\s,]),?")
_BONUS = re.compile(r"(?<!\S)\+\d{1,2}$")
_MARKED_FIRST = re.compile(rf"(?P<number>{_NUMBER})(?:{_MARK}|(?P<dot>[.)]) ?(?!\d)| ?[–—] ?|- )(?P<name>.+)")
_MARKED_LAST = re.compile(rf"(?P<name>.+?)(?:{_MARK}|[–—] ?(?<! .)|- )(?P<number>{_NUMBER})\.?")
_BARE_FIRST = re.compile(rf"(?P<number>{_NUMBER}) (?P<name>\D.*)")
_BARE_LAST = re.compile(rf"(?P<name>.+) (?P<number>{_NUMBER})\.?")
_PLURAL = re.compile(r"(?<![sui])s$|men$|folk$|mice$")
_SINGULARS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
_IN_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT_WORDS = {"a": 1, "an": 1, **{word: count for count, word in enumerate(_IN_WORDS, 1)}}
_MOST_IN_A_GROUP = 9
"""Above this, a bare number is more likely an initiative than a count."""

Meaning = Literal["initiative", "count", "name", "place"]
_LABELS: dict[Meaning, str] = {
    "initiative": "Initiatives",
    "count": "How many",
    "name": "Part of the names",
    "place": "Only list numbers",
}


class Listed(NamedTuple):
    name: str
    stats: str | None = None
    copies: int = 1
    side: str | None = None
    initiative: float | None = None
    remark: str = ""

    @property
    def details(self) -> str:
        """All but the name and the side, as a list gives it."""
        initiative = None if self.initiative is None else f"initiative {self.initiative:g}"
        brackets = "".join(f" ({each})" for each in (initiative, self.stats, self.remark) if each)
        return brackets + (f" x{self.copies}" if self.copies > 1 else "")


@dataclass(frozen=True)
class Known:
    """What a list can name at a table, all folded."""

    templates: Collection[str] = ()
    seated: Collection[str] = ()
    has_initiative: bool = True

    def __contains__(self, name: str) -> bool:
        return fold(name) in self.templates or fold(name) in self.seated

    def template_for(self, name: str) -> str | None:
        """Return the template that `Bandit`, `Bandits`, `Bandit 2` or `Bandit (chief)` is made from."""
        bare = re.sub(r" \d+$", "", fold(_BRACKETS.sub("", name)))
        return next((each for each in (fold(name), bare, *singulars(bare)) if each in self.templates), None)


class _Entry(NamedTuple):
    """One combatant, with any number whose meaning depends on the rest of the list."""

    listed: Listed
    number: float = 0
    where: Literal["first", "marked first", "last", None] = None
    with_number: str = ""

    def meaning(self, meaning: Meaning) -> Listed:
        if meaning == "count":
            return self.listed._replace(copies=self.listed.copies * int(self.number))
        if meaning == "name":
            return self.listed._replace(name=self.with_number)
        return self.listed._replace(initiative=self.number) if meaning == "initiative" else self.listed


def read(text: str, known: Known) -> list[Listed]:
    """Return each name with what the list says of it. Those before a `vs` are the party, and the rest the foes."""
    if text in known:
        return [Listed(text)]
    halves = _split(text, _VERSUS)[::2]
    if len(halves) == 1 and _PARTY_LABEL.match(text):
        halves = _FOES_LABEL.split(text, maxsplit=1)
    if len(halves) > 2:
        raise Refusal("A list can have one `vs`. Add a third side with `/npc add` and its `side`.")
    sides = [PARTY, FOES] if len(halves) > 1 else [None]
    written = [(each, side) for half, side in zip(halves, sides, strict=True) for each in _entries(half, known)]
    entries = _beside_a_series([_entry(each, side, known) for each, side in written])
    first, last = _first_meanings(entries, known), _last_meanings(entries, known)
    readings = {
        before if len(first) > 1 else after: [
            each.meaning(after if each.where == "last" else before) if each.where else each.listed for each in entries
        ]
        for before in first
        for after in (last[:1] if len(first) > 1 else last)
    }
    if len(readings) > 1:
        offered = [Reading(_LABELS[meaning], shown(each), _written(each)) for meaning, each in readings.items()]
        raise Unclear("What are the numbers in that list?", text, offered)
    return readings.popitem()[1]


def singulars(name: str) -> list[str]:
    """Return the folded names of which this may be the plural."""
    return [fold(name).removesuffix(many) + one for many, one in _SINGULARS if fold(name).endswith(many)]


def shown(listed: Sequence[Listed]) -> Words:
    return joined((Text("{}{}", bold(each.name), typed(each.details)) for each in listed), " · ")


def _written(listed: Sequence[Listed]) -> str:
    """Write a list so that it has one reading."""
    sides = [PARTY, FOES] if listed[0].side else [None]
    return " vs ".join(", ".join(f'"{e.name}"{e.details}' for e in listed if e.side == side) for side in sides)


def _split(text: str, between: str) -> list[str]:
    """Split, but not inside quotes or brackets. What was between two pieces is between them in the result."""
    pieces: list[str] = []
    start = 0
    for found in re.finditer(f"{_WHOLE}|(?P<between>{between})", text):
        if found["between"]:
            pieces += text[start : found.start()], found[0]
            start = found.end()
    return [*pieces, text[start:]]


def _entries(text: str, known: Known) -> list[str]:
    """Split a side's list, but not inside a known name or before an epithet, as in `Grik, the Bold`."""
    pieces = _split("\n".join(_lines(text)), _BETWEEN)
    entries: list[str] = []
    for between, piece in zip(["", *pieces[1::2]], map(str.strip, pieces[::2]), strict=True):
        whole = f"{entries[-1]}{between.rstrip()} {piece}" if entries and piece else ""
        if whole and ((between == "," and _EPITHET.match(piece)) or _is_one(whole, known)):
            entries[-1] = whole
        elif piece:
            entries.append(piece)
    is_number = [bool(re.fullmatch(_NUMBER, each)) for each in entries]
    if len(entries) % 2 == 0 and all(a != b for a, b in pairwise(is_number)):  # cells, as in `Wren, 19, Osk, 12`
        entries = [f"{a}: {b}" for a, b in zip(entries[::2], entries[1::2], strict=True)]
    for before, entry in pairwise(entries):
        if entry.isdecimal() and before[-1].isdecimal() and not before.isdecimal() and entry not in known:
            raise Refusal("{} has no name in it. Write `Wren 19.5` or `Goblin x3`.", bold(entry[:100]))
    entries = [each for entry in entries for each in _run_on(entry, known) if each]
    if len(entries) > 1 and entries[0].endswith(":"):  # a title
        del entries[0]
    places = [re.match(r"(\d+)[.)](?!\d) ?(?=.)", each) for each in entries]
    numbers = [int(place[1]) for place in places if place]
    if numbers and numbers == list(range(numbers[0], numbers[0] + len(numbers))) and (numbers[1:] or numbers == [1]):
        return [each[place.end() :] if place else each for each, place in zip(entries, places, strict=True)]
    return entries


def _lines(text: str) -> list[str]:
    """Return a list's lines without styles, a table's frame or its header."""
    if dashes := UNDER_A_HEADER.search(text):  # a Markdown table, whose line breaks may be lost
        if dashes[0].count("|") > 3:
            raise Refusal("A list's table can have two columns: names and initiatives. Import sheets from a file.")
        text = re.sub(r"\|\s+\|", "\n", text.replace(dashes[0], "")).replace("|", " ")
    lines = [_TIMES.sub(r" x\1", line) for each in text.splitlines() if (line := plain(each).removeprefix("> "))]
    if lines[1:] and _HEADER.fullmatch(lines[0]):
        del lines[0]
    return lines


def _is_one(text: str, known: Known) -> bool:
    try:
        return _entry(text, None, known).listed.name in known
    except Refusal:
        return False


def _run_on(entry: str, known: Known) -> list[str]:
    """Split what has lost its line breaks, as in a command's option: at list numbers, bullets or initiatives."""
    entry = re.sub(
        r"(?i)^(?:#+ )?(?:initiatives?|(?:turn )?order|party|pcs|players|heroes|foes|enemies|monsters): (?=.*[^\W\d])",
        "",
        entry,
    )
    if entry in known:
        return [entry]
    places = list(re.finditer(r"(?<!\S)(\d+)[.)] ", entry))
    if places[1:] and not places[0].start() and _counts_up([int(each[1]) for each in places]):
        return _cut(entry, [each.start() for each in places])
    bullet, entry = BULLET.match(entry), without_bullet(entry)
    if len(bracketed := list(re.finditer(r"\([^()]*\d[^()]*\)(?: [x×]\d+)? ?(?:[-*] )?", entry))) > 1:
        starts = [each.end() for each in bracketed if entry[each.end() :][:1].isalpha()]
        return _cut(entry, [0, *starts])
    masked = re.sub(r'(?<!\S)["“][^"“”]+["”]', lambda found: "_" * len(found[0]), entry)
    for detail in (_BRACKETS, _COUNT, _HP_FIRST, _HP_LAST, _AC, _SAID):  # their numbers have a meaning already
        masked = detail.sub(lambda found: " " * len(found[0]), masked)
    words = [each for each in re.finditer(r"\S+", masked) if re.search(r"\w", each[0])]
    runs = [list(run) for _, run in groupby(words, lambda word: bool(_A_NUMBER.fullmatch(word[0])))]
    numbers = sum(bool(_A_NUMBER.fullmatch(word[0])) for word in words)
    if numbers > 1 and len(runs) == 2 * numbers:
        return _cut(entry, [0, *(run[0].start() for run in runs[2::2])])
    if bullet and not numbers:
        return _split(entry, f" {re.escape(bullet[0].strip())} ")[::2]
    if len(runs) > 3 or (numbers > 1 and len(runs) == 3 and not _A_NUMBER.fullmatch(words[0][0])):
        raise Refusal("I can't tell whose numbers those are in {}. Put commas between the names.", bold(entry[:100]))
    return [entry]


def _cut(text: str, starts: Sequence[int]) -> list[str]:
    pieces = (text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True))
    return [re.sub(rf"(?: (?:{DASH}|[*>→|/]))? *$", "", piece) for piece in pieces]


def _entry(text: str, side: str | None, known: Known) -> _Entry:
    if text in known and (fold(text) in known.templates or not _is_renumbered(text, known)):
        return _Entry(Listed(text, side=side))
    quoted = re.search(r'["“]([^"“”]+)["”]', text)
    if quoted and re.search(r"[^\W\dx]", _BRACKETS.sub("", text.replace(quoted[0], ""))):
        quoted = None  # only a nickname
    rest, listed = _take_details(text.replace(quoted[0], "_") if quoted else text, Listed("", side=side), known)
    entry = _take_number(rest, listed, known)
    name = quoted[1] if quoted else entry.listed.name
    if not re.search(r"[^\W\d]|[^\x00-\x7f]", name) and (not name or listed != Listed("", side=side)):
        raise Refusal("{} has no name in it.", bold(text))
    if not quoted and re.search(rf"^\d*d\d+\S* | \d+ ?[+−]\d| {DASH} \d+ ", name):
        raise Refusal(
            "I can't tell what the number in {} is. Write `Wren 19` or `Goblin x3`, or quote the name.", bold(text)
        )
    has_number = entry.where or entry.listed.initiative is not None
    if listed.remark and not (quoted or has_number or fold(name) in known.seated):
        return entry._replace(listed=entry.listed._replace(name=f"{name} ({listed.remark})", remark=""))
    return entry._replace(listed=entry.listed._replace(name=name))


def _is_renumbered(text: str, known: Known) -> bool:
    """Say whether `Boar 2` may be Boar with a number, though it is someone's whole name."""
    found = _BARE_LAST.fullmatch(text)
    return found is not None and fold(found["name"]) in known.seated


def _take_details(text: str, listed: Listed, known: Known) -> tuple[str, Listed]:
    """Take out of an entry all that says what it is: brackets, `x3`, `hp 9` and `init 12`."""
    stats, remarks = [], []
    text = re.sub(rf"(?<=\D)( {DASH} {_NUMBER}|: {_NUMBER}) {DASH} (\D+)$", r"\1 (\2)", text)  # a remark after a dash
    if text.endswith(".") and known.template_for(text[:-1].rpartition(" ")[2]):  # the list was a sentence
        text = text[:-1]
    word, _, rest = re.sub(r"(?i)^a dozen ", "twelve ", text).partition(" ")
    if (
        fold(word) in _COUNT_WORDS
        and (known.template_for(rest) or (word.islower() and rest))
        and fold(text) not in known.templates
    ):
        text = f"{rest} x{_COUNT_WORDS[fold(word)]}"
    for found in list(_BRACKETS.finditer(text)):
        inside = (found[1] or found[2] or "").strip()
        if fold(text[: found.end()]) in known.templates:
            continue
        text = text.replace(found[0], f" {inside}" if _COUNT.fullmatch(inside) else "", 1)
        if said := re.fullmatch(f"({_NUMBER})", inside) or _SAID.search(inside):
            listed, inside = listed._replace(initiative=_number(said[1])), inside.replace(said[0], "").strip(" ,")
        if re.fullmatch(r"\+\d+", inside):
            stats.append(f"initiative {inside}")
        elif re.search(r"(?<![\d#])\d+(?!\d|st|nd|rd|th)", inside) and not _COUNT.fullmatch(inside):
            stats.append(inside)
        elif inside and not _COUNT.fullmatch(inside):
            remarks.append(inside)
    if said := _SAID.search(text):
        text, listed = text.replace(said[0], ""), listed._replace(initiative=_number(said[1]))
    if ac := _AC.search(text, 1):
        text, stats = text.replace(ac[0], ""), [*stats, ac[0]]
    if hp := _HP_FIRST.search(text) or _HP_LAST.search(text):
        text, stats = text.replace(hp[0], ""), [*stats, hp[0]]
    if count := _COUNT.search(text):
        text, listed = text.replace(count[0], ""), listed._replace(copies=int(count[1] or count[2]))
        if not listed.copies:
            raise Refusal("{} would add nobody. A count starts at 1.", bold(count[0]))
    if known.has_initiative and (bonus := _BONUS.search(text.strip())):
        text, stats = text.replace(bonus[0], "").rstrip(": "), [*stats, f"initiative {bonus[0]}"]
    return " ".join(text.split()), listed._replace(stats=", ".join(stats) or None, remark=", ".join(remarks))


def _take_number(text: str, listed: Listed, known: Known) -> _Entry:
    if fold(text) in known.templates:
        return _Entry(listed._replace(name=text))
    if listed.initiative is not None:
        if (group := re.fullmatch(r"([1-9]\d?) (\D+)", text)) and _PLURAL.search(group[2]):  # as in `3 wolves (9)`
            return _Entry(listed._replace(name=group[2], copies=listed.copies * int(group[1])))
        return _Entry(listed._replace(name=text))
    if found := _MARKED_FIRST.fullmatch(text):
        return _Entry(listed._replace(name=found["name"]), _number(found["number"]), "marked first", text)
    if found := _MARKED_LAST.fullmatch(text):
        return _Entry(listed._replace(name=found["name"], initiative=_number(found["number"])))
    first, last = _BARE_FIRST.fullmatch(text), _BARE_LAST.fullmatch(text)
    if first and last and _PLURAL.search(last["name"]) and first["number"].isdecimal():  # as in `3 goblins 12`
        listed = listed._replace(copies=listed.copies * max(int(first["number"]), 1))
        return _Entry(listed._replace(name=last["name"].partition(" ")[2], initiative=_number(last["number"])))
    if not (found := first or last):
        return _Entry(listed._replace(name=text))
    listed, number = listed._replace(name=found["name"]), _number(found["number"])
    if number <= 0 or number % 1:  # no count, and no part of a name
        return _Entry(listed._replace(initiative=number))
    return _Entry(listed, number, "first" if first else "last", text)


def _number(text: str) -> float:
    number = float(re.sub(DASH, "-", text))
    return number if number % 1 else int(number)


def _kinds(entries: Sequence[_Entry]) -> dict[str, list[float]]:
    """Return the bare numbers that follow each name."""
    kinds: dict[str, list[float]] = {}
    for each in entries:
        if each.where == "last":
            kinds.setdefault(fold(each.listed.name), []).append(each.number)
    return kinds


def _counts_up(numbers: Sequence[float], start: float = 1) -> bool:
    return all(number == start + step for step, number in enumerate(numbers))


def _beside_a_series(entries: list[_Entry]) -> list[_Entry]:
    """In `Wren 19, Orc 1, Orc 2` only the orcs' numbers are in doubt."""
    kinds = _kinds(entries)
    if not any(run[1:] and _counts_up(run) for run in kinds.values()):
        return entries
    return [
        _Entry(each.meaning("initiative"))
        if each.where == "last" and not _counts_up(kinds[fold(each.listed.name)])
        else each
        for each in entries
    ]


def _first_meanings(entries: Sequence[_Entry], known: Known) -> list[Meaning]:
    """Return what the numbers before the names can be."""
    numbered = [each for each in entries if each.where in ("first", "marked first")]
    numbers = [each.number for each in numbered]
    if any(each.where == "marked first" for each in numbered):
        counts_up = len(numbers) == len(entries) > 1 and _counts_up(numbers)
        if any(each.where == "first" and _PLURAL.search(each.listed.name) for each in numbered):
            raise Refusal("Some numbers before those names look like counts. Write a count as in `Goblin x3`.")
        return ["place", "initiative"] if counts_up and known.has_initiative else ["initiative"]
    several = [each for each in numbered if each.number > 1]
    singular = [each for each in several if not _PLURAL.search(fold(each.listed.name))]
    strangers = [each for each in singular if not known.template_for(each.listed.name)]
    is_high = max(numbers, default=0) > _MOST_IN_A_GROUP
    if any(fold(each.listed.name) in known.seated for each in strangers) and known.has_initiative:
        return ["initiative"]
    if len(numbers) > 1 and strangers and (is_high or sum(numbers) > MOST_COMBATANTS):
        return ["initiative"]
    if any(each.listed.initiative is not None for each in entries) and strangers:
        return ["initiative", "count"]
    if len(numbers) > 1:
        return ["count", "initiative"] if strangers or (is_high and known.has_initiative) else ["count"]
    return ["count", "initiative" if known.has_initiative else "name"] if is_high and strangers else ["count"]


def _last_meanings(entries: Sequence[_Entry], known: Known) -> list[Meaning]:
    """Return what the bare numbers after the names can be."""
    numbered = [each for each in entries if each.where == "last"]
    if not numbered:
        return ["name"]
    kinds = _kinds(entries)
    series = [run for run in kinds.values() if run[1:] and _counts_up(run, run[0])]
    highest = max(each.number for each in numbered)
    others_have = any(each.listed.initiative is not None for each in entries)
    if any(each.with_number in known for each in numbered) and not others_have and highest <= _MOST_IN_A_GROUP:
        return ["name"] if len(entries) == 1 else ["name", "initiative"]
    if len(entries) == 1:
        is_seated = fold(numbered[0].listed.name) in known.seated and known.has_initiative
        return ["name"] if not is_seated else ["name", "initiative"] if highest <= _MOST_IN_A_GROUP else ["initiative"]
    if all(map(_counts_up, kinds.values())) and not others_have:
        return ["name"]
    if any(run[0] == 1 for run in series) or (len(series) == len(kinds) and not others_have):
        return ["name", "initiative"] if known.has_initiative else ["name"]
    if not known.has_initiative and highest <= _MOST_IN_A_GROUP:
        return ["count", "name"]
    is_alone = len(numbered) == 1 and not others_have
    return ["initiative", "name"] if is_alone and not _MOST_IN_A_GROUP < highest < 100 else ["initiative"]
