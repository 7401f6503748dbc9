"""The ways in which lines or cells can be the rows of a random table."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise, takewhile, zip_longest
from typing import NamedTuple

from bot.files.cells import is_date
from bot.files.pasted import BULLET, DASH, without_bullet
from bot.files.pasted.numbers import Numbers, dice_in, only_numbers, starts_with_dice, take_numbers, without_dice
from rules.campaign.random_tables import BETWEEN_COLUMNS, Die
from rules.errors import Refusal

_ENDS_A_SENTENCE = re.compile(r"[.!?…][\"'”’)\]]*$")
_OVER_NUMBERS = re.compile(r"(?i)#|no\.?|nr\.?|number|(die |dice )?(roll|result)s?|dice|die|%")
_BELOW_ZERO = re.compile(rf"{DASH}\d")
_LIKELY = "Each row equally likely"
_OVER_WEIGHTS = re.compile(r"(?i)weight(ing)?s?|chances?|odds|frequency|probability")
_OVER_A_RANGE = re.compile(r"(?i)(min|from|low|start)\w*\.? (max|to|high|end)\w*\.?")
_NAMES_A_TABLE = re.compile(r"(?i)\b(tables?|random|names|encounters?|results?)\b")
_PERCENT = re.compile(r"[(\[]?(?<![\d.,-])(\d{1,2}) ?%[)\]]?")
_BEFORE_NUMBERS = re.compile(r"(?i)(?:on )?(?:a )?(?:roll(?: of)?|on an?):? (?=\d)")
_NUMBERS_LAST = re.compile(rf"(?P<text>.*?\w.*?)[ :.…]+[(\[]?(?P<numbers>\d+(?: ?{DASH} ?\d+)?)[)\]]?")
USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 66, 100)


class Written(NamedTuple):
    """A row as one layout has it."""

    numbers: Numbers | None
    text: str
    source: str


@dataclass
class Layout:
    label: str
    rows: list[Written]
    heading: list[str] = field(default_factory=list)
    numbered: bool = True
    doubt: str = ""
    """Why it is only offered, and never taken unasked."""

    @property
    def dice(self) -> list[Die | str]:
        """Those in the heading, the nearest to the rows first."""
        return [die for line in reversed(self.heading) for die in dice_in(line)]


# Lines


def of_lines(lines: list[str], titles: list[str], *, wraps: bool) -> Iterator[Layout]:
    """Yield the layouts of lines, the likeliest first. If it `wraps`, a row can go on in the next line."""
    if lines[1:] and all(line.startswith("1. ") for line in lines):  # Markdown numbers such a list itself
        lines = [f"{place}{line[1:]}" for place, line in enumerate(lines, 1)]
    if lines[1:] and all(re.match(rf"\d+({DASH}\d+)?{DASH}[^\W\d]", line) for line in lines):  # or as in `1-eyed`
        apart = [re.sub(rf"{DASH}(?=[^\W\d])", ": ", line, count=1) for line in lines]
        yield from _numbered(apart, titles, wraps=False, tight=False)
    bare = [without_bullet(line) for line in lines]
    yield from _by_percentages(bare, titles)
    starts = [take_numbers(line, is_first=True) for line in bare]
    found = [each[0] for each in starts if each]
    bulleted = [bool(BULLET.match(line)) for line in lines]
    # `- 2 wolves` is how a count is told from a row's number.
    may_be_counts = any(bulleted) and not any(re.match(rf"\d+(\s*[:|]|[.)](?!\d)| {DASH} \D)", line) for line in bare)
    only_counts = may_be_counts and all(each.is_one for each in found)
    ways = [False, True] if any(re.search(f" {DASH} [0-9]", line) for line in bare) else [False]
    numbered = [each for tight in ways for each in _numbered(bare, titles, wraps=wraps, tight=tight)] if found else []
    is_meant = bool(found) and _are_row_numbers(starts, wraps=wraps, has_die=bool(numbered and numbered[0].dice))
    unnumbered = list(_unnumbered(lines, titles, wraps=wraps))
    if only_counts and not (numbered and numbered[0].dice and is_meant):
        yield from [*unnumbered, *(numbered if wraps and is_meant else [])]
    elif is_meant:
        yield from numbered
        if may_be_counts or (wraps and 2 * len(found) < len(lines) and all(each.is_one for each in found)):
            yield from (replace(each, doubt="The numbers may be part of the text.") for each in unnumbered)
    else:
        yield from [*unnumbered, *(numbered if wraps and len(found) > 1 else []), *_numbered_elsewhere(bare, titles)]


def _are_row_numbers(starts: Sequence[tuple[Numbers, str] | None], *, wraps: bool, has_die: bool) -> bool:
    """Say whether the numbers that start some of the lines are more likely those of rows than counts."""
    found = [each[0] for each in starts if each]
    has_ranges = any(first < last for each in found for first, last in each.spans)
    if has_ranges or 2 * len(found) > len(starts):
        return True
    if found[0].first > 1:
        return False
    rises = len(found) > 2 and all(a.last < b.first for a, b in pairwise(found))
    return starts[0] is not None or (wraps and (rises or (has_die and len(found) > 1)))


def _numbered_elsewhere(lines: list[str], titles: list[str]) -> Iterator[Layout]:
    """Yield the layout of rows whose numbers don't come first, as in `Rats (1-2)` and `On a 1-2, rats`."""

    def row(line: str) -> Written:
        if before := _BEFORE_NUMBERS.match(line):
            taken = take_numbers(re.sub(r"(?<=\d), (?=\D)", " ", line[before.end() :], count=1))
            return Written(*taken, line) if taken else Written(None, line, line)
        last = _NUMBERS_LAST.fullmatch(line) if len(line) < 200 else None
        return Written(only_numbers(last["numbers"]), last["text"], line) if last else Written(None, line, line)

    rows = list(map(row, lines))
    top = 0 if rows[0].numbers else 1
    numbers = [each.numbers for each in rows[top:] if each.numbers]
    if len(numbers) == len(rows) - top > 1 and not all(each.is_one for each in numbers):
        yield Layout("By the numbers in the rows", rows[top:], [*titles, *lines[:top]])


def _by_percentages(lines: list[str], titles: list[str]) -> Iterator[Layout]:
    """Yield the layout of rows with chances that add up to 100, as in `Orcs (30%)`."""
    top = 0 if _PERCENT.search(lines[0]) else 1
    found = [each for line in lines[top:] if (each := _PERCENT.search(line))]
    has_numbers = any(each.start() and take_numbers(each.string) for each in found)
    if not has_numbers and len(found) == len(lines) - top and sum(int(each[1]) for each in found) == 100:
        texts = [" ".join(each.string.replace(each[0], "", 1).split()).strip(" :,-–—") for each in found]
        yield _weighted("By the percentages", [int(each[1]) for each in found], texts, titles)


def _weighted(label: str, weights: Sequence[int], texts: Sequence[str], titles: list[str]) -> Layout:
    spans = ((below + 1, last) for below, last in pairwise(accumulate(weights, initial=0)))
    return Layout(
        label, [Written(Numbers((span,)), text, text) for span, text in zip(spans, texts, strict=True)], titles
    )


def _numbered(lines: list[str], titles: list[str], *, wraps: bool, tight: bool) -> Iterator[Layout]:
    first, *later = (place for place, line in enumerate(lines) if take_numbers(line) or _BELOW_ZERO.match(line))
    if wraps and later[1:] and re.match(r"[1-9]\d* [A-Z]", lines[first]) and re.match(r"0*1\b", lines[later[0]]):
        is_count = lines[first].startswith(f"{len(later)} ") or any(map(dice_in, lines[: later[0]]))
        for titled in _numbered(lines[later[0] :], [*titles, *lines[: later[0]]], wraps=True, tight=tight):
            doubt = titled.doubt if is_count else "The first line may be a title."
            yield replace(titled, label="The first line is a title", doubt=doubt)
    if not wraps and not (first == 1 and dice_in(lines[0])):
        first = 0
    heading = [*titles, *lines[:first]]
    seen = set(heading)  # it comes again on each page
    lines = [lines[first], *(line for line in lines[first + 1 :] if line not in seen)]

    def layout(label: str, starts_row: Callable[[list[Written], str, Numbers], bool]) -> Layout:
        rows: list[Written] = []
        loose: list[tuple[int, str]] = []
        for line in lines:
            taken = take_numbers(line, tight=tight, is_first=not rows)
            if taken and (not rows or starts_row(rows, line, taken[0])):
                rows.append(Written(*taken, line))
            elif not wraps or not rows:
                rows.append(Written(None, line, line))
            else:
                loose += [(len(rows) - 1, line)] if rows[-1].text else []
                rows[-1] = rows[-1]._replace(text=_carried_on(rows[-1].text, line))
        made = Layout(label, rows, heading)
        has_die, are_sentences = bool(made.dice), all(_ENDS_A_SENTENCE.search(row.text[-9:]) for row in rows)
        if any(not _is_wrapped(rows, *each, has_die=has_die, are_sentences=are_sentences) for each in loose):
            made.doubt = "Some lines may be rows of their own, or the end of the row above."
        return made

    keys = list(takewhile(only_numbers, lines))
    if wraps and keys[1:] and len(lines) == 2 * len(keys):  # a PDF can give one column after the other
        pairs = zip(keys, lines[len(keys) :], strict=True)
        yield Layout("Column by column", [Written(only_numbers(key), text, key) for key, text in pairs], heading)
    if wraps and 0 < len(keys) < len(lines):
        yield layout("Numbers above their rows", lambda rows, line, _: bool(rows[-1].text and only_numbers(line)))
    usual = layout("Counts after the dashes" if tight else "As numbered", lambda *_: True)
    yield usual
    if wraps:
        yield layout("With wrapped lines", lambda rows, line, _: not _is_mid_sentence(rows[-1].text, line))
        if any(len(each.source) > 25 for each in usual.rows):
            in_order = layout("With wrapped lines", lambda rows, _, numbers: numbers.first == _next_after(rows[-1]))
            yield replace(in_order, doubt=in_order.doubt or "Some lines start with a number that is out of order.")
    if all(row.numbers for row in usual.rows):
        yield from _run_together(usual)


def _next_after(row: Written) -> int:
    return row.numbers.last + 1 if row.numbers else 1


def _carried_on(text: str, line: str) -> str:
    return text + line if re.fullmatch(r"[^\W\d]-", text[-2:]) else f"{text} {line}".strip()


def _is_mid_sentence(before: str, line: str) -> bool:
    """Say whether a line that starts with a number, such as `10 feet deep.`, ends the sentence before it."""
    return before[:1].isupper() and not _ENDS_A_SENTENCE.search(before[-9:]) and bool(re.match(r"[\d–-]+ [a-z]", line))


def _is_wrapped(rows: Sequence[Written], place: int, line: str, *, has_die: bool, are_sentences: bool) -> bool:
    """Say whether a line is clearly more of its row, and not a row that has lost its number."""
    if len(rows) < 2:
        return False
    if take_numbers(line):
        return only_numbers(rows[0].source) is not None or are_sentences
    text = rows[place].text
    goes_on = text[:1].isupper() and line[:1].islower()
    return has_die or place < len(rows) - 1 or goes_on or are_sentences


def _run_together(usual: Layout) -> Iterator[Layout]:
    """Yield the layouts with several rows on a line: halves side by side, or lines that have lost their breaks."""
    is_one_line = len(usual.rows) == 1
    for label, from_end in (("Several rows to a line", False), ("Split at the later numbers", True)):
        rows: list[Written] = []
        pending = list(usual.rows)
        while pending and len(rows) < 1_000:
            row = pending.pop(0)
            wanted = _next_after(pending[-1] if pending else row)
            cuts = [
                (gap, taken)
                for gap in re.finditer(rf"(?<=\S) (?:{BULLET.pattern})?(?=0*{wanted}(?!\d))", row.text)
                if (taken := take_numbers(row.text[gap.end() :])) and taken[1]
            ]
            if cuts:
                gap, taken = cuts[-1 if from_end else 0]
                pending.append(Written(*taken, row.text[gap.end() :]))
                row = row._replace(text=row.text[: gap.start()].rstrip(",;"))
            rows.append(row)
        if len(rows) >= 2 * len(usual.rows) - (len(usual.rows) > 2) and not pending:
            yield Layout(label, rows, usual.heading)
        if not is_one_line:
            return


def _unnumbered(lines: list[str], titles: list[str], *, wraps: bool) -> Iterator[Layout]:
    texts, heading = lines, list(titles)
    if wraps and sum(bool(BULLET.match(line)) for line in lines) > 1:
        heading += takewhile(lambda line: not BULLET.match(line), lines)
        texts = []
        for line in lines[len(heading) - len(titles) :]:
            texts += [line if BULLET.match(line) else _carried_on(texts.pop(), line)]
    first, *rest = texts = list(map(without_bullet, texts))

    def layout(label: str, start: int, doubt: str = "") -> Layout:
        rows = [Written(None, text, text) for text in texts[start:]]
        return Layout(label, rows, [*heading, *texts[:start]], numbered=False, doubt=doubt)

    dice = dice_in(first)
    fits = any(isinstance(die, Die) and len(die.results) == len(rest) for die in dice)
    others_roll = any(map(starts_with_dice, rest))
    if not rest and re.fullmatch(r"[dD]\d+( [A-Z].*)?|([dD]\d+|(?i:roll))[,|].*", lines[0]):
        raise Refusal("That is only a heading, with no rows under it. If it is the one row, start it with `- `.")
    if BULLET.match(lines[0]) or len(heading) > len(titles) or len(rest) < 2:
        yield layout(_LIKELY, 0)
    elif (wraps and first.endswith(":")) or (fits and not without_dice(first)):
        yield layout(_LIKELY, 1)
    elif fits:
        yield layout("The first line is a heading", 1)
        if others_roll or not without_dice(first)[:1].isupper():
            yield layout("The first line is a row", 0)
    elif not others_roll and re.match(r"(?i:roll )?[dD]\d+(:? [A-Z].*)?$", first):
        yield layout("The first line is a heading", 1)
        yield layout("The first line is a row", 0, "The first line may be a heading.")
    elif wraps and not titles and _may_be_a_title(first, rest):
        yield layout("The first line is a title", 1)
        yield layout("The first line is a row", 0)
    else:
        yield layout(_LIKELY, 0)


def _may_be_a_title(first: str, rest: Sequence[str]) -> bool:
    """Say whether a list's first line is unlike all the others, or is one more than a usual die has."""
    if starts_with_dice(first) or take_numbers(first):
        return False
    marks: list[Callable[[str], object]] = [
        str.isupper,
        lambda line: line[:1].isupper(),
        lambda line: line.endswith("?"),
        lambda line: not _ENDS_A_SENTENCE.search(line[-9:]),
        _NAMES_A_TABLE.search,
    ]
    is_one_over = len(rest) in USUAL_SIDES and len(rest) + 1 not in USUAL_SIDES and not first[:1].islower()
    return is_one_over or any(mark(first) and not any(map(mark, rest)) for mark in marks)


# Cells


def of_cells(rows: list[list[str]], titles: list[str], *, has_header: bool | None) -> Iterator[Layout]:
    """Yield the layouts of a grid. `has_header` is None if nothing marks its first row as one, or as none."""
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    rows = [list(row) for row in zip(*columns, strict=True) if any(row)]
    if len(columns) < 2:
        lines = [row[0] for row in rows]
        is_title = has_header and lines[1:] and not take_numbers(lines[0])
        yield from of_lines(lines[bool(is_title) :], titles + lines[: bool(is_title)], wraps=False)
        return
    for place, (low, high) in enumerate(pairwise(columns)):
        if _OVER_A_RANGE.fullmatch(f"{low[0]} {high[0]}") and _holds_numbers(low) and _holds_numbers(high):
            ranges = ["Roll", *("-".join(filter(None, ends)) for ends in zip(low[1:], high[1:], strict=True))]
            joined = [[*row[:place], cell, *row[place + 2 :]] for row, cell in zip(rows, ranges, strict=True)]
            yield from of_cells(joined, titles, has_header=True)
            return
    yield from _by_a_column_of_weights(rows, titles)
    keys = [place for place, column in enumerate(columns) if _holds_numbers(column)]
    if not keys or (keys[0] and not _is_over_numbers(columns[keys[0]][0])):
        yield from _unnumbered_cells(rows, titles, has_header=has_header)
        if not keys or not any(not found.is_one for cell in columns[keys[0]] if (found := only_numbers(cell))):
            return
    key = keys[0]
    top = _above_the_rows(rows, key)
    header = next((row for row in reversed(top) if any(row[:key] + row[key + 1 :])), [""] * len(columns))
    body = [row for row in rows[len(top) :] if row not in top]
    keys = [place for place in range(len(columns)) if all(only_numbers(row[place] or "1") for row in body)] or [key]
    keys = sorted({key, *(place for place in keys if any(row[place] for row in body))})

    def heading(place: int) -> list[str]:
        return [*titles, *(cell for row in top if row is not header for cell in row), header[place]]

    def part(place: int, results: Sequence[int]) -> list[Written]:
        return _cell_rows(body, place, {each: header[each] if len(results) > 1 else "" for each in results})

    # Columns that are headed as the first is, each with results to its right, may carry the table on.
    alike = [each for each in keys if each >= key and header[each] in ("", header[key]) and each + 1 not in keys]
    alike = [each for each in alike if each == key or (each + 1 < len(columns) and each - 1 not in keys)]
    repeats = [each for each in keys if each != key and all(row[each] == row[key] for row in body) and each in alike]
    other_dice = [
        each for each in keys if each != key and each not in repeats and _is_another_die(each, key, header, body)
    ]
    results = [each for each in range(len(columns)) if each not in (key, *repeats, *other_dice)]
    whole = Layout(f"By {header[key] or 'the first column'}", part(key, results), heading(key))
    if len(alike) > 1 and key == alike[0] == 0 and not repeats:
        halves = [part(start, range(start + 1, end)) for start, end in pairwise([*alike, len(columns)])]
        if all(_rises(half) for half in halves):
            yield Layout("In halves, side by side", [row for half in halves for row in half], heading(key))
            whole.doubt = "A later column has numbers too, which may carry the table on."
    yield whole
    yield from (
        Layout(f"By {header[each] or 'the next column'}", part(each, results), heading(each)) for each in other_dice
    )


def _by_a_column_of_weights(rows: list[list[str]], titles: list[str]) -> Iterator[Layout]:
    """Yield the layout of a grid that says how likely each row is. Beside a die, a weight is only a thing's."""
    header, *body = rows
    if any(_is_over_numbers(each) and not each.lower().startswith("result") for each in header):
        return
    for place in (place for place, each in enumerate(header) if _OVER_WEIGHTS.fullmatch(each)):
        weights = [int(found[1]) for row in body if (found := re.fullmatch(r"([1-9]\d{0,3})(\.0| ?%)?", row[place]))]
        if len(weights) == len(body):
            others = [*header[:place], *header[place + 1 :]] if len(header) > 2 else []
            texts = [_together([*row[:place], *row[place + 1 :]], others) for row in body]
            yield _weighted(f"As likely as its {header[place]}", weights, texts, titles)


def _above_the_rows(rows: Sequence[list[str]], key: int) -> list[list[str]]:
    """Return the titles and the header. Under a header, what stands in the column of numbers is meant as one."""
    top: list[list[str]] = []
    for row in rows:
        is_headed = any(_is_over_numbers(each[key]) and sum(map(bool, each)) > 1 for each in top[-1:])
        if only_numbers(row[key]) or is_date(row[key]) or _BELOW_ZERO.match(row[key]):
            break
        if is_headed and row[key] and not _is_over_numbers(row[key]):
            break
        top.append(row)
    return top


def _holds_numbers(column: Sequence[str]) -> bool:
    """Say whether numbers fill most of a column, from the first one down."""
    filled = [only_numbers(cell) is not None for cell in column if cell]
    below = filled[filled.index(True) :] if any(filled) else []
    return 2 * sum(below) > len(below) and (len(filled) - len(below) <= max(len(below), 1) or sum(below) > 1)


def _is_over_numbers(heading: str) -> bool:
    return bool(dice_in(heading) or _OVER_NUMBERS.fullmatch(heading))


def _is_another_die(place: int, key: int, header: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Say whether a column is another way to roll on the same results, as Night is beside Day."""
    rows = [Written(only_numbers(row[place]), "", "") for row in body if row[place]]
    has_ranges = any(row.numbers and not row.numbers.is_one for row in rows)
    runs_on = all(b.numbers and b.numbers.first == _next_after(a) for a, b in pairwise(rows))
    return place == key + 1 < len(header) - 1 and runs_on and (has_ranges or bool(dice_in(header[place])))


def _rises(rows: Sequence[Written]) -> bool:
    return all(b.numbers and b.numbers.first >= _next_after(a) for a, b in pairwise(rows))


def _cell_rows(body: Sequence[Sequence[str]], key: int, headings: dict[int, str]) -> list[Written]:
    rows: list[Written] = []
    for row in body:
        text = _together([row[each] for each in headings], list(headings.values()))
        if row[key] or (text and not rows):
            numbers = only_numbers(row[key], is_first=not rows and not key)
            rows.append(Written(numbers, text, f"{row[key]} {text}".strip()))
        elif text:
            rows[-1] = rows[-1]._replace(text=_carried_on(rows[-1].text, text))
    return rows


def _together(cells: Sequence[str], headings: Sequence[str]) -> str:
    pairs = zip_longest(headings, cells, fillvalue="")
    return BETWEEN_COLUMNS.join(
        f"{heading.rstrip(':')}: {cell}" if heading else cell for heading, cell in pairs if cell
    )


def _unnumbered_cells(rows: list[list[str]], titles: list[str], *, has_header: bool | None) -> Iterator[Layout]:
    for is_headed in [True, False] if has_header is None else [has_header]:
        header = rows[0] if is_headed else []
        texts = [_together(row, header) for row in rows[is_headed:] if row != header]
        label = "The first line is a heading" if is_headed else "The first line is a row"
        yield Layout(label, [Written(None, text, text) for text in texts], [*titles, *header[:1]], numbered=False)
