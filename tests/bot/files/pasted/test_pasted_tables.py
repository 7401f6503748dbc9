import csv
import io
import random
import textwrap

import pytest
from openpyxl import Workbook

from bot.files.pasted.random_tables import read, text_of_file
from rules.errors import Refusal, Unclear


def summary(pasted):
    return f"{pasted.table.die} / " + " / ".join(pasted.rows)


def offered(text):
    with pytest.raises(Unclear) as unclear:
        read(text)
    return [summary(read(each.text)) for each in unclear.value.readings]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("1-2 rats; 3 [[2*d4*3]] gold", "d3 / 1-2: rats / 3: [[2*d4*3]] gold"),
        ("- **1–2** rats\n- **3** [bats](/bats)", "d3 / 1-2: rats / 3: bats"),
        ("1, 3, 5 rats\n2, 4, 6 bats", "d6 / 1, 3, 5: rats / 2, 4, 6: bats"),
        ("1-6 rats\n7 or 8 bats", "d8 / 1-6: rats / 7-8: bats"),
        ("Catch (d20)\n1-14 weed\n15+ pike", "d20 / 1-14: weed / 15-20: pike"),
        ("2d6 Mood\n5 or less cross\n6-8 wary\n9+ glad", "2d6 / 2-5: cross / 6-8: wary / 9-12: glad"),
        ("d6\n1-6 calm\n7+ storm", "d6 / 1-6: calm / 7+: storm"),
        ("5d6\n5-17 low\n18-30 high", "5d6 / 5-17: low / 18-30: high"),
        ("d%\n00-49 dust\n50-99 gem", "d100−1 / 0-49: dust / 50-99: gem"),
        ("d66\n11-36 low\n41-66 high", "d66 / 11-36: low / 41-66: high"),
        ("1 - 2 wolves\n2 - 3 bats", "d2 / 1: 2 wolves / 2: 3 bats"),
        ("1\n2 wolves\n2\nbats", "d2 / 1: 2 wolves / 2: bats"),
        ("1 a door; locked\n2 a well", "d2 / 1: a door; locked / 2: a well"),
        ("1 a; 2 b\n3 c; 4 d", "d4 / 1: a / 2: b / 3: c / 4: d"),
        ("1 A pit that is\n10 feet deep.\n2 A door.", "d2 / 1: A pit that is 10 feet deep. / 2: A door."),
        ("d4 Hat\n1 cap 3 hood\n2 helm 4 veil", "d4 / 1: cap / 2: helm / 3: hood / 4: veil"),
        ("d3 Hat 1 cap 2 helm 3 veil", "d3 / 1: cap / 2: helm / 3: veil"),
        ("| d2 | Hat | |---|---| | 1 | cap | | 2 | helm |", "d2 / 1: cap / 2: helm"),
        ("|d2|Who|HD|\n|-|-|-|\n|1|rat|1|\n|2|ogre|4|", "d2 / 1: Who: rat · HD: 1 / 2: Who: ogre · HD: 4"),
        ("| Hat | d4 |\n|---|---|\n| cap | 1-3 |\n| helm | 4 |", "d4 / 1-3: cap / 4: helm"),
        ("| Hat |\n|---|\n| cap |\n| helm |", "d2 / 1: cap / 2: helm"),
        ('Roll,Found\n1-2,"rats, wet"\n3,bats, dry\n,', "d3 / 1-2: rats, wet / 3: bats, dry"),
        ("**Hats**\ncap\nhelm", "d2 / 1: cap / 2: helm"),
        ("2d6\n6- miss\n7-9 weak\n10+ strong", "2d6 / 2-6: miss / 7-9: weak / 10-12: strong"),
        ("20 Things\nd2 Hat\n1 cap\n2 helm", "d2 / 1: cap / 2: helm"),
        ("1. cap\n1. helm", "d2 / 1: cap / 2: helm"),
        ("1-3\n4\ncap\nhelm", "d4 / 1-3: cap / 4: helm"),
        ("Hats\n====\ncap\nhelm", "d2 / 1: cap / 2: helm"),
        ("Hats\n\nCap\nHelm", "d2 / 1: Cap / 2: Helm"),
        ("Cap\n\nHelm\n\nVeil", "d3 / 1: Cap / 2: Helm / 3: Veil"),
        ("min\tmax\twho\n1\t2\trats\n3\t5\tbats\n6\t6\tcats", "d6 / 1-2: rats / 3-5: bats / 6: cats"),
        ("70% rats\n30% bats", "d100 / 1-70: rats / 71-100: bats"),
        ("d2\tFind\tWeight\n1\taxe\t3\n2\tcap\t1", "d2 / 1: Find: axe · Weight: 3 / 2: Find: cap · Weight: 1"),
        ("# Hats\ncap\nhelm", "d2 / 1: cap / 2: helm"),
        ("d3 Hat\ncap\nhelm\nveil", "d3 / 1: cap / 2: helm / 3: veil"),
        ("1d4 wolves\n2d6 rats\nbats", "d3 / 1: 1d4 wolves / 2: 2d6 rats / 3: bats"),
        ("- 2 wolves; - 10 gold", "d2 / 1: 2 wolves / 2: 10 gold"),
        ("1,000 gold; 5, 10 or 20 rats", "d2 / 1: 1,000 gold / 2: 5, 10 or 20 rats"),
        ("rats; 3 goblins; 10-foot pole", "d3 / 1: rats / 2: 3 goblins / 3: 10-foot pole"),
        ("||a spoiler||; Lord <name>", "d2 / 1: ||a spoiler|| / 2: Lord <name>"),
    ],
)
def test_a_table_with_one_reading_is_taken_and_reads_back(text, meant):
    pasted = read(text)
    assert summary(pasted) == meant
    assert read(pasted.text).table == read(pasted.text.replace("\n", "; ")).table == pasted.table


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "1 cap 3 hood\n2 helm 4 veil",
            ["d2 / 1: cap 3 hood / 2: helm 4 veil", "d4 / 1: cap / 2: helm / 3: hood / 4: veil"],
        ),
        ("- 1 wolf\n- 2 bears", ["d2 / 1: 1 wolf / 2: 2 bears", "d2 / 1: wolf / 2: bears"]),
        ("d6\n1-6 calm\n7 storm", ["d7 / 1-6: calm / 7: storm", "d6 / 1-6: calm / 7+: storm"]),
        ("d20\n1-9 weed\n10-19 pike", ["d19 / 1-9: weed / 10-19: pike"]),
        ("1-14 weed; 15+ pike", ["d15 / 1-14: weed / 15: pike", "d20 / 1-14: weed / 15-20: pike"]),
        ("Hats\ncap\nhelm", ["d2 / 1: cap / 2: helm", "d3 / 1: Hats / 2: cap / 3: helm"]),
        ("Sky\nA\nB\nC\nD", ["d4 / 1: A / 2: B / 3: C / 4: D", "d5 / 1: Sky / 2: A / 3: B / 4: C / 5: D"]),
        ("Rats (1-3)\nBats (4)", ["d2 / 1: Rats (1-3) / 2: Bats (4)", "d4 / 1-3: Rats / 4: Bats"]),
        ("Roll 1: rats; Roll 2-4: bats", ["d2 / 1: Roll 1: rats / 2: Roll 2-4: bats", "d4 / 1: rats / 2-4: bats"]),
        ("Rats 70%; Bats 30%", ["d100 / 1-70: Rats / 71-100: Bats", "d2 / 1: Rats 70% / 2: Bats 30%"]),
        ("Weight\tWho\n2\trats\n1\tbats", ["d3 / 1-2: rats / 3: bats", "d2 / 1: bats / 2: rats"]),
        ("1-rats\n2-bats", ["d2 / 1: rats / 2: bats", "d2 / 1: 1-rats / 2: 2-bats"]),
        ("1 rats\n2 bats\ncats", ["d2 / 1: rats / 2: bats cats"]),
        ("Day\tNight\tWho\n1-3\t1\tdeer\n4\t2-4\towl", ["d4 / 1-3: deer / 4: owl", "d4 / 1: deer / 2-4: owl"]),
    ],
)
def test_a_doubt_is_a_question(text, readings):
    assert offered(text) == readings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ; ", "needs rows"),
        ("1 a\n2 b\n4 d", "Row 3 (4 d): There is a gap before it: no row has 3."),
        ("Roll,Who\nn/a,rats\n2,bats\n3,cats", "Row 1 (n/a rats): It has no number"),
        ('["rats", "bats"]', "JSON"),
        ("d6,Who,Doing", "only a heading"),
        ("d20\n-2-0 a\n1-20 b", "below 0"),
        ("1-3 a\n3-6 b", "overlaps row 1"),
        ("1 a; b", "Row 2 (b): It has no number"),
        ("|d6|x|\n|-|-|\n|6-1|a|", "backwards"),
        ("d8+d12\n2-10 a\n11-19 b", "dice of one size"),
        ("d6,Who\n2-Jan,rats\n3,bats\n4-6,cats", "date"),
        ("1 a\n2 [[d4 b", "still open"),
        ("a;" * 1001, "1,000 rows"),
    ],
)
def test_a_table_with_no_reading_is_refused_for_its_true_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert cause in str(refusal.value)


def test_a_workbook_is_read_as_its_cells():
    book, data = Workbook(), io.BytesIO()
    for row in (["d4", "Hat"], ["1-2", "cap;\nworn"], [3, "veil"], [4, "helm"]):
        book.active.append([None, *row])
    book.create_sheet("Notes", 0).append(["Ask Sam"])
    book.save(data)
    assert summary(read(text_of_file(data.getvalue()))) == "d4 / 1-2: cap; worn / 3: veil / 4: helm"


RESULTS = [
    *("Rats", "A wet dog", "2 wolves", "1d4 bats", "A door; locked", "Salt, 3 sacks", 'A "gift"', "Éowyn's cup"),
    *("[[d6]] coins", "A pit that is 10 feet deep and full of old rain.", "A bell that rings only under water."),
]


def some_rows(chance):
    die, low, high = chance.choice([*((f"d{n}", 1, n) for n in (4, 6, 8, 12, 20, 100)), ("2d6", 2, 12)])
    starts = [low, *sorted(chance.sample(range(low + 1, high + 1), chance.choice([1, 3, min(high - low, 7)])))]
    return die, [(a, b - 1, chance.choice(RESULTS)) for a, b in zip(starts, [*starts[1:], high + 1], strict=True)]


def written(chance, die, rows):
    """Write a table in one of the shapes that people paste."""
    dash, has_die = chance.choice(["-", "–", "\u2012", "—", "−", " - ", " to "]), chance.random() < 0.7
    keys = [
        f"{a}"
        if a == b
        else chance.choice([f"{a} or {b}", f"{a}, {b}"])
        if b == a + 1 and dash == "-"
        else f"{a}{dash}{b}"
        for a, b, _ in rows
    ]
    if has_die and chance.random() < 0.3:
        keys[-1] = f"{rows[-1][0]}+"
    shape = chance.choice(["markdown", "halves", "csv", "lines", "wrapped", "apart", "typed"])
    style = chance.choice(["{}", "**{}**"]) if shape != "csv" else "{}"
    cells = [[style.format(key), text] for key, (_, _, text) in zip(keys, rows, strict=True)]
    header, title = (
        [die if has_die else "Roll", "Found"],
        chance.choice([[], ["Things in the Cellar"], ["## Cellar", ""]]),
    )
    if shape == "halves":
        half = len(cells) // 2
        header, cells = header * 2, [left + right for left, right in zip(cells[:half], cells[half:], strict=True)]
    if shape in ("markdown", "halves"):
        empty, rule = [""] * len(header), ["---"] * len(header)
        top = chance.choice([[header, rule], [empty, rule, [f"**{each}**" for each in header]]])
        lines = [f"| {' | '.join(row)} |" for row in [*top, *cells, *[empty] * chance.randint(0, 1)]]
        return chance.choice(["\n", "\r\n", " "]).join([*title, *lines])
    if shape == "csv":
        text = io.StringIO()
        csv.writer(text, delimiter=chance.choice(",;\t")).writerows(
            [*([each] for each in title), header, *cells, ["", ""]]
        )
        return text.getvalue()
    bullet, mark = chance.choice(["", "", "- ", "• "]), chance.choice([" ", ": ", ". ", " – ", ") ", " | "])
    lines = [f"{key}\n{text}" if shape == "apart" else f"{bullet}{key}{mark}{text}" for key, text in cells]
    if shape == "typed":
        return "; ".join(line.replace(";", "\\;") for line in [die] * has_die + lines)
    if shape == "wrapped":
        lines = [textwrap.fill(line, chance.randint(24, 40), break_on_hyphens=False) for line in lines]
    return chance.choice(["\n", "\n\n"]).join([*title, *[" ".join(header)] * has_die, *lines])


@pytest.mark.parametrize("seed", range(4))
def test_a_table_in_any_shape_gives_the_same_or_a_question(seed):
    chance, asked = random.Random(seed), 0
    for _ in range(250):
        die, rows = some_rows(chance)
        text = written(chance, die, rows)
        meant = f"{die} / " + " / ".join(f"{a}: {words}" if a == b else f"{a}-{b}: {words}" for a, b, words in rows)
        try:
            pasted = read(text)
        except Unclear:
            asked += 1
            assert meant in offered(text), text
        else:
            assert summary(pasted) == meant, text
            assert read(pasted.text).table == pasted.table, text
    assert asked < 25
