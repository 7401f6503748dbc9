"""Reading a pasted random table, and writing it as the rows that are stored."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from bot.files import cells, decode, markdown
from bot.files.pasted import UNDER_A_HEADER, layouts, plain, without_bullet
from bot.files.pasted.layouts import Layout, Written
from bot.files.pasted.numbers import dice_in, only_numbers, take_numbers
from bot.files.spreadsheet import unguarded
from bot.files.workbook import is_workbook, read_workbook
from rules.campaign.random_tables import (
    MOST_ROWS,
    MOST_SIDES,
    Die,
    RandomTable,
    die_for,
    misfits,
    read_parts,
    read_rows,
)
from rules.dice.notation.tokens import clipped
from rules.errors import OverLimit, Reading, Refusal, Unclear
from rules.text import Text, Words, counted, joined, scrubbed, typed

LONGEST = 30_000
"""The characters of a stored table. Autocomplete loads them all."""

_LONGEST_PASTE, _MOST_LINES, _LONGEST_LINE = 100_000, 4_000, 6_000
_MOST_FAULTS, _MOST_READINGS = 10, 3
_SEMICOLON = re.compile(r"(?<!\\);")
_RULE = re.compile(r"[-–—=_*+|:;, \t]*|```\w*")
_JSON = re.compile(r'(?s)(?:\[\s*)?\{\s*"[^"]*"\s*:.*[}\]]|\[\s*"[^"]*"\s*,.*\]')
_UNNUMBERED = "If the numbers are part of the text and all rows are equally likely, start each row with `- `."


class Pasted(NamedTuple):
    text: str
    """As it is stored."""
    table: RandomTable
    rows: list[str]
    """As they were written, where `1, 3, 5` is one row."""

    @property
    def size(self) -> str:
        return f"{counted(len(self.rows), 'row')} on {self.table.die}"

    @property
    def ends(self) -> list[Text]:
        return [typed(clipped(row, 200)) for row in self.rows[:: max(len(self.rows) - 1, 1)]]


def text_of_file(data: bytes, language: str = "") -> str:
    """Return a file as text to paste. A workbook becomes rows of cells between tabs."""
    if not is_workbook(data):
        return scrubbed(decode(data, language))
    grids = [grid for grid in read_workbook(data)[0] if grid.rows]
    numbered = [grid for grid in grids if sum(any(map(only_numbers, row)) for row in grid.rows.values()) > 2]
    if len(grids := numbered or grids) != 1:
        raise Refusal(f"That workbook has {len(grids)} tabs that could be the table. Save the one you mean as CSV.")
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(grids[0].rows.values())
    return scrubbed(text.getvalue())


def read(text: str) -> Pasted:
    """Return the one reading of a table. Raise `Unclear` if it has several, or only doubtful ones."""
    if len(text) > _LONGEST_PASTE:
        raise OverLimit(f"A random table can have {LONGEST:,} characters, and this has {len(text):,}.")
    if text.count("\n") > _MOST_LINES or any(len(line) > _LONGEST_LINE for line in text.splitlines()):
        raise OverLimit(f"A pasted table can have {_MOST_LINES:,} lines, of {_LONGEST_LINE:,} characters each.")
    if _JSON.fullmatch(text.strip()):
        raise Refusal("That is JSON. I read a random table from lines of text, CSV, Markdown or .xlsx.")
    found = [each for each in _layouts(text) if each.rows]
    if not found:
        raise Refusal("A random table needs rows, such as `1-2 rats; 3 [[d4]] goblins; 4-6 dripping water`.")
    if len(found[0].rows) > MOST_ROWS:
        raise OverLimit(f"A random table can have {MOST_ROWS:,} rows at most; this one has {len(found[0].rows):,}.")
    readings: dict[tuple[str, ...], tuple[Layout, Pasted]] = {}
    faults: list[Refusal] = []
    for layout in sorted([each for one in found for each in _with_other_dice(one)], key=lambda each: bool(each.doubt)):
        try:
            pasted = _checked(layout)
            readings.setdefault((str(pasted.table.die), *pasted.rows), (layout, pasted))
        except Refusal as refusal:
            faults.append(refusal)
    sure = [each for each in readings.values() if not each[0].doubt]
    if any(pasted.rows[1:] for _, pasted in sure):  # one row is no table, beside a reading that has more
        sure = [each for each in sure if each[1].rows[1:]]
    if len(sure) == 1:
        return sure[0][1]
    if not readings:
        raise faults[0]
    offered = (sure or list(readings.values()))[:_MOST_READINGS]
    why: Words = "That table can be read in more than one way."
    if not sure:
        why = Text(faults[0]) if faults and not found[0].doubt else offered[0][0].doubt
    raise Unclear(why, text, [_reading(*each) for each in offered])


def _reading(layout: Layout, pasted: Pasted) -> Reading:
    text = "\n".join([str(pasted.table.die).replace("−1", ""), *(_escaped(row) for row in pasted.rows)])
    return Reading(clipped(layout.label, 60), Text("{}: {}", pasted.size, joined(pasted.ends, " … ")), text)


# Structure


def _layouts(text: str) -> Iterator[Layout]:
    text = "\n".join(re.sub(r"^(> ?)+(?!\d)", "", line) for line in text.strip("\r\n").splitlines())
    lines = [line for line in _with_line_breaks(text).split("\n") if not line.strip().startswith("```")]
    if markdown.is_markdown(text := "\n".join(lines)) and (tables := markdown.tables_in(text)):
        rows = [row for table in tables for row in table.values()]
        yield from _of_markdown(rows, list(map(plain, lines[: min(tables[0]) - 1])))
        return
    if _is_set_apart(lines):
        lines[0] = f"# {lines[0]}"
    lines = [line for line in lines if not _RULE.fullmatch(line.strip())]
    if len(lines) == 1:
        yield from _of_one_line(lines[0])
        return
    titles = []
    while lines and re.match(r"#{1,6} ", lines[0]):
        titles.append(plain(lines.pop(0)))
    if lines[2:] and [bool(re.fullmatch(r"\*\*[^*\d][^*]*\*\*:?", line)) for line in lines[:3]] == [True, False, False]:
        titles.append(plain(lines.pop(0)))
    grid = _cells(lines)
    of_cells = list(layouts.of_cells(grid.rows, titles, has_header=None)) if grid else []
    if sum(bool(re.match(r"\d+, ?\d+[ ,]", line)) for line in lines) > len(lines) / 2:  # as in `1, 3, 5 rats`
        of_cells = [replace(each, doubt="The commas may be between cells, or between numbers.") for each in of_cells]
    if grid and grid.is_sure:
        yield from of_cells
    elif texts := [each for line in lines if (each := plain(_unquoted(line)))]:
        of_lines = list(layouts.of_lines(texts, titles, wraps=True))
        yield from of_cells + [each for each in of_lines if each.numbered or not any(one.numbered for one in of_cells)]
        if any(map(_SEMICOLON.search, lines)):
            pieces = _pieces(";".join(lines))
            if sum(not take_numbers(piece) for piece in pieces) <= bool(dice_in(pieces[0])):
                found = layouts.of_lines(list(map(plain, pieces)), titles, wraps=False)
                yield from (replace(each, label="Split at the semicolons") for each in found)


def _is_set_apart(lines: list[str]) -> bool:
    """Say whether the first line is a title, with the only underline or empty line below it."""
    gaps = [place for place, line in enumerate(lines) if _RULE.fullmatch(line.strip())]
    is_words = re.fullmatch(r"[^\W\d][^\t|;,]*", lines[0]) and not dice_in(lines[0])
    return bool(is_words) and gaps in ([1], [1, 2]) and len(lines) - len(gaps) > 2


def _with_line_breaks(text: str) -> str:
    """Give a Markdown table back the line breaks that a command's option turned into spaces."""
    if "\n" in text or not (dashes := UNDER_A_HEADER.search(text)):
        return text
    cell = r"(?:\\\||[^|\\]|\\(?!\|))*\|"
    return re.sub(rf"\|(?:{cell}){{{dashes[0].count('|') - 1}}}", lambda row: f"\n{row[0]}", text)


def _of_markdown(rows: list[list[str]], titles: list[str]) -> Iterator[Layout]:
    first = next((row for row in rows if any(row)), [])
    has_header = first is rows[0] or all(cell.startswith(("**", "__")) for cell in first if cell)
    yield from layouts.of_cells([list(map(plain, row)) for row in rows], titles, has_header=has_header)


def _of_one_line(line: str) -> Iterator[Layout]:
    """Yield the layouts of typed rows. They are Markdown only if it hides their numbers."""
    titles: list[str] = []
    pieces = _pieces(line)
    if len(pieces) == 1:
        bulleted = [each.strip() for each in re.split(r"(?:^| )[-*•] (?=\S)", line)]
        if len(bulleted) > 2 and not bulleted[0] and not take_numbers(bulleted[1]):
            pieces = [f"- {each}" for each in bulleted[1:]]
        elif start := next(
            (each for each in re.finditer(r" (?=\W*0*[12]\b)", line) if _heads(line[: each.start()])), None
        ):
            titles, pieces = [plain(line[: start.start()])], [line[start.end() :]]
    is_styled = any(
        take_numbers(without_bullet(plain(each))) and not take_numbers(without_bullet(each)) for each in pieces
    )
    texts = [plain(each) if is_styled else " ".join(each.replace("\\;", ";").split()) for each in pieces]
    yield from layouts.of_lines(texts, titles, wraps=False) if texts else ()


def _heads(text: str) -> bool:
    return bool(dice_in(text)) and not take_numbers(without_bullet(plain(text))) and "[[" not in text


def _pieces(line: str) -> list[str]:
    return [
        piece for each in _SEMICOLON.split(line) if (piece := re.sub(r"^\|(?!\|)(.*)\|$", r"\1", each.strip()).strip())
    ]


class _Cells(NamedTuple):
    rows: list[list[str]]
    is_sure: bool
    """It can't be lines of text that happen to hold the delimiter."""


def _cells(lines: list[str]) -> _Cells | None:
    """Return lines as cells, by the delimiter that gives a column of numbers or an even grid."""
    for delimiter in "\t|;,":
        framed = [re.sub(r"^\s*\|(?!\|)|\|\s*$", "", line) if delimiter == "|" else line for line in lines]
        try:
            rows = list(csv.reader((f"{line}\n" for line in framed), delimiter=delimiter))
        except csv.Error:
            continue
        several = [row for row in rows if len(row) > 1]
        texts = [[unguarded(plain(cell)) for cell in row] for row in rows]
        keyed = [row for row in texts if len(row) > 1 and only_numbers(next(filter(None, row), ""))]
        is_keyed = len(keyed) > 1 and 2 * len(keyed) >= len(several)
        is_even = len({len(row) for row in several}) == 1 and 2 * len(several) > len(rows) > 1
        is_packed = not any(cell.startswith(" ") for row in several for cell in row) and all(row[-1] for row in several)
        if not is_keyed and not (is_even and (delimiter == "\t" or (is_packed and len(several) > 2))):
            continue
        if delimiter in ",;" and is_keyed:  # the last cell may hold the delimiter, with no quotes
            width = min(map(len, keyed))
            texts = [[*row[: width - 1], f"{delimiter} ".join(filter(None, row[width - 1 :]))] for row in texts]
        elif is_keyed:  # a line with no delimiter is more of the row above, unless it is a row
            top = texts.index(keyed[0])
            if any(len(row) == 1 and take_numbers(row[0]) for row in texts[top:]):
                continue
            texts[top:] = [row if row[1:] else ["", *row] for row in texts[top:]]
        return _Cells(texts, is_sure=delimiter in "\t|" and (is_keyed or len(several) == len(rows)))
    return None


def _unquoted(line: str) -> str:
    """Return the one cell of a row that was copied from a spreadsheet."""
    return next(csv.reader([line]))[0] if re.fullmatch(r'"(?:[^"]|"")*(?:[,;]|"")(?:[^"]|"")*"', line) else line


# Accounting for the numbers


def _with_other_dice(layout: Layout) -> Iterator[Layout]:
    """Yield a layout, and what it would be if its rows went past the die in its heading on purpose, or by a slip."""
    yield layout
    if not layout.dice and (top := layout.rows[-1].numbers) and top.open_above:
        if (bottom := layout.rows[0].numbers) and bottom.open_below and top.last < 12:
            yield replace(layout, label="On 2d6", heading=["2d6"])
        elif (sides := next((each for each in layouts.USUAL_SIDES if each >= top.last), top.last)) > top.last:
            yield replace(layout, label=f"On d{sides}", heading=[f"d{sides}"])
    if layout.dice:
        doubt = layout.doubt or "The rows don't fit the die in the heading."
        yield replace(layout, label=f"{layout.label}, ignoring the die", heading=[], doubt=doubt)
        *rows, last = layout.rows
        if last.numbers and isinstance(die := layout.dice[0], Die) and last.numbers.last > die.results[-1]:
            last = last._replace(numbers=last.numbers._replace(open_above=True))
            yield replace(layout, label=f"On {die}, and the rest by a modifier", rows=[*rows, last], doubt=doubt)


def _checked(layout: Layout) -> Pasted:
    """Return the table of a layout, by any die in its heading that fits. Else refuse, for the nearest die."""
    dice = list(dict.fromkeys(layout.dice))[:_MOST_READINGS]
    for die in dice if dice[1:] else ():
        with suppress(Refusal):
            return _on_die(layout, die)
    return _on_die(layout, dice[0] if dice else None)


def _on_die(layout: Layout, die: Die | str | None) -> Pasted:
    if isinstance(die, str) or (die and die.results[-1] > MOST_SIDES):
        raise Refusal(
            "The heading says {}, and a table takes dice of one size, up to {:,}.", typed(str(die)), MOST_SIDES
        )
    rows = layout.rows
    if layout.numbered:
        spans, die = _spans(rows, die)
    else:
        die = die or Die(len(rows))
        if len(die.results) != len(rows):
            raise Refusal(
                f"The heading says {die}, which has {len(die.results)} results, and there are {len(rows)} rows."
            )
        spans = [[(number, number)] for number in die.results]
    faults = [(place, why) for place, row in enumerate(rows, 1) if (why := _fault_of(row, layout.numbered))]
    flat = sorted((span, place) for place, each in enumerate(spans, 1) for span in each)
    wrong = list(misfits(flat, die)) if not any(not row.numbers for row in rows if layout.numbered) else []
    if faults or wrong:
        raise _refusal(rows, [*faults, *wrong], hint=layout.numbered and not layout.dice)
    stored = _stored([(span, rows[place - 1].text) for span, place in flat], die, is_numbered=layout.numbered)
    if len(stored) > LONGEST:
        raise OverLimit(f"A random table can have {LONGEST:,} characters, and this has {len(stored):,}.")
    shown = [
        [", ".join(map(_span, own)), row.text] for own, row in sorted(zip(spans, rows, strict=True), key=itemgetter(0))
    ]
    if _goes_past([span for span, _ in flat], die):
        shown[-1][0] += "+"
    return Pasted(stored, read_rows(stored), [": ".join(each) for each in shown])


def _goes_past(spans: Sequence[tuple[int, int]], die: Die) -> bool:
    """Say whether some rows are reached only with a modifier. An open last row marks that as meant."""
    return spans[0][0] < die.results[0] or spans[-1][1] > die.results[-1]


def _spans(rows: Sequence[Written], die: Die | None) -> tuple[list[list[tuple[int, int]]], Die]:
    """Return each row's numbers, with open ends run out to the die's, and the die."""
    numbers = [row.numbers for row in rows if row.numbers and not _fault_of(row._replace(text="-"), True)]
    ends = [span for each in numbers for span in each.spans] or [(1, 1)]
    lowest, highest = min(first for first, _ in ends), max(last for _, last in ends)
    is_open = any(each.open_above or each.open_below for each in numbers)
    if not die:
        opens_below = any(each.open_below for each in numbers)
        die = die_for(ends)
        if opens_below and (die.count == 1 or highest != 12):
            die = Die(highest)
    elif die.count == 1 and (lowest, highest) == (0, die.sides - 1) and not is_open:
        die = replace(die, from_zero=True)
    elif die.as_digits and lowest == 1 and not is_open:
        die = Die(66)
    if not is_open and (lowest < die.results[0] or highest > die.results[-1]):
        raise Refusal(f"The heading says {die}, and the rows go from {lowest} to {highest}.")
    spans = []
    for row in rows:
        own = list(row.numbers.spans) if row.numbers in numbers and row.numbers else []
        if own and row.numbers and row.numbers.open_below:
            own[0] = min(own[0][0], die.results[0]), own[0][1]
        if own and row.numbers and row.numbers.open_above:
            own[-1] = own[-1][0], max(own[-1][1], die.results[-1])
        spans.append(_merged(own))
    return spans, die


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged = spans[:1]
    for first, last in spans[1:]:
        merged += [(merged.pop()[0], last)] if first == merged[-1][1] + 1 else [(first, last)]
    return merged


def _fault_of(row: Written, is_numbered: bool) -> Words:
    if is_numbered and not row.numbers:
        if cells.is_date(row.source.partition(" ")[0]):
            return "That is a date, which a spreadsheet makes of `1-2`. Type it again after an apostrophe: `'1-2`."
        if re.match(r"[-−–]\d", row.source):
            return "Its numbers can't go below 0. A roll below the first row gives that row."
        return "It has no number, and other rows do. For a semicolon inside a row, write `\\;`."
    for first, last in row.numbers.spans if row.numbers else ():
        if first > last:
            return f"Its numbers run backwards. Write {last}-{first}."
        if last > MOST_SIDES:
            return f"Its numbers can go up to {MOST_SIDES:,} at most."
    try:
        read_parts(_escaped(row.text))
    except Refusal as refusal:
        return Text(refusal)
    return ""


def _refusal(rows: Sequence[Written], faults: list[tuple[int, Words]], *, hint: bool) -> Refusal:
    faults.sort(key=lambda fault: fault[0])
    lines: list[Words] = [
        Text("Row {} ({}): {}", place, typed(clipped(rows[place - 1].source, 30)), why)
        for place, why in faults[:_MOST_FAULTS]
    ]
    lines += [f"…and {len(faults) - _MOST_FAULTS} more."] if faults[_MOST_FAULTS:] else []
    could_count = hint and any(row.numbers and row.numbers.first > 1 for row in rows[:1])
    return Refusal(joined([*lines, *([_UNNUMBERED] if could_count else [])], "\n"))


# The stored rows


def _stored(rows: Sequence[tuple[tuple[int, int], str]], die: Die, *, is_numbered: bool) -> str:
    """Write rows as plainly as will read back the same, both when they are rolled and when they are pasted again."""
    if not is_numbered and die == Die(len(rows)):
        needs_bullets = any(re.match(r"(?i)[\W\d]|(roll )?[dw]\d|.*([,|]|:$|\bd\d)", text) for _, text in rows)
        if not any(take_numbers(text) for _, text in rows):
            return "\n".join("- " * needs_bullets + _escaped(text) for _, text in rows)
    lines = [f"{_span(span)}{'' if _is_clear_of_numbers(text) else ':'} {_escaped(text)}" for span, text in rows]
    if die_for([span for span, _ in rows]) != die:
        lines = [str(die), *lines]
        if _goes_past([span for span, _ in rows], die):
            (first, last), text = rows[-1]
            earlier = [f"{_span((first, last - 1))}: {_escaped(text)}"] if first < last else []
            lines[-1:] = [*earlier, f"{last}+{'' if _is_clear_of_numbers(text) else ' :'} {_escaped(text)}"]
    return "\n".join(lines)


def _is_clear_of_numbers(text: str) -> bool:
    return text.startswith("[[") or bool(re.match(r"(?!(?i:to|or|and) )[^\W\d]", text))


def _escaped(text: str) -> str:
    return text.replace(";", "\\;")


def _span(span: tuple[int, int]) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}-{span[1]}"
