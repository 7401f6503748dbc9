"""Spreadsheets as GMs keep them, in each format that can hold one."""

import csv
import io
import json
import zipfile
from dataclasses import replace
from datetime import date

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.features.characters.sheets import new_sheet
from bot.files import MOST_BYTES, sheet_files
from bot.files.sheet_files import Filed
from bot.table.games import GAMES
from rules.errors import Refusal
from tests.text import readable

CORPSES = GAMES["corpses"]


def shown(cell):
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def as_csv(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([map(shown, row) for row in rows])
    return text.getvalue().encode(encoding)


def as_markdown(rows):
    header, *body = (f"| {' | '.join(map(shown, row))} |" for row in rows)
    return "\n".join([header, "|" + ":--|" * len(rows[0]), *body]).encode()


def as_xlsx(rows, hidden=(), **more_tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, tab_rows in ({"Main": rows} | more_tabs).items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in tab_rows:
            tab.append([None if cell == "" else cell for cell in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def edited(workbook, old, new):
    """The workbook with some of its XML replaced, as a program other than openpyxl might have saved it."""
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as before, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as after:
        parts = {name: before.read(name) for name in before.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            after.writestr(name, part.replace(old, new))
    return data.getvalue()


FORMATS = {
    "csv": as_csv,
    "european csv": lambda rows: as_csv(rows, ";", "cp1252"),
    "unicode text": lambda rows: as_csv(rows, "\t", "utf-16"),
    "markdown": as_markdown,
    "xlsx": as_xlsx,
}


@pytest.fixture(params=FORMATS.values(), ids=FORMATS)
def save(request):
    return request.param


def plain(marked):
    return readable(marked).replace("**", "")


def read(data, system="corpses"):
    """The sheets by name, without what other columns add as notes."""
    sheets = [each.sheet for each in sheet_files.read_file(data, GAMES[system]).sheets]
    return {each.name: replace(each, notes={}, secret="") for each in sheets}


def meant(system="corpses", **stats):
    return {name: new_sheet(GAMES[system], name, line) for name, line in stats.items()}


def skipped(data):
    return plain(sheet_files.read_file(data, CORPSES).skipped())


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read(data)
    return plain(str(refused.value))


# Headings


@pytest.mark.parametrize("heading", ["Monster", "Character Name", "NPC", "Creature:", "Name (required)", "🐲 NAME"])
def test_the_usual_headings_give_the_name(heading):
    assert read(as_csv([["Player", heading, "HP"], ["Ana", "Zoë", 9]])) == meant(Zoë="hp 9")


@pytest.mark.parametrize(
    ("system", "cells", "stats"),
    [
        ("corpses", {"Monster": "Goblin", "H.P.": 9}, "hp 9"),
        ("corpses", {"Current HP": 4, "Max HP": 9}, "hp 4/9"),
        ("corpses", {"HP": 9, "HP (current)": 4}, "hp 4/9"),
        ("corpses", {"Hit Points (HP)": 9, "Temp HP": 3, "HP bonus": 1}, "hp 9"),
        ("corpses", {"STR": 16, "STR Mod": "+2", "Dex modifier": -1}, "str +2, dex -1"),
        ("corpses", {"Level": 3, "Hit Dice": 1}, "level 3, hit dice 1"),
        ("corpses", {"Hit Dice": 4}, "hd 4"),
        ("corpses", {"Attack(s)": "Axe d8 slashing", "Attack Bonus": 3}, "weapon Axe d8 slashing"),
        ("corpses", {"Attack": "+3", "Weapon": "Axe", "Dmg": "d8", "Type": "slashing"}, "weapon Axe d8 slashing"),
        ("corpses", {"Attack": "Axe d8 slashing", "Damage": "d8"}, "weapon Axe d8 slashing"),
        ("corpses", {"Attacks": 1, "Damage": "d8", "Damage Type": "slashing"}, "weapon Attack d8 slashing"),
        ("corpses", {"Attack 1": "", "Attack 2": "Axe", "Dmg 1": "", "Dmg 2": "d8 fire"}, "weapon Axe d8 fire"),
        ("corpses", {"Attack": "A; B", "Damage": "d4 fire; d6 fire"}, "weapon A d4 fire, weapon B d6 fire"),
        ("corpses", {"Ranged Weapon": "Bow d6 piercing"}, "weapon Bow d6 piercing ranged"),
        ("corpses", {"Weapon": "Bow, d6, piercing, ranged"}, "weapon Bow d6 piercing ranged"),
        ("corpses", {"Inventory": "Rope (50 ft, hemp), Torch"}, "item Rope (50 ft, hemp), item Torch"),
        ("corpses", {"HP": 9, "Spells": "No", "Items": 0, "Conditions": False, "Armor": "No"}, "hp 9"),
        ("corpses", {"HP": 9, "Spells": "Yes", "Items": 3}, "hp 9"),
        ("corpses", {"HP": "", "Minion": "no"}, ""),
        ("2d10", {"Class": "Warrior", "Level": 2, "Reaction": "No"}, "class warrior 2, reaction no"),
        ("24", {"Weapon": "Maul, two-handed, crushing, Knife"}, "weapon Maul two-handed crushing, weapon Knife"),
        ("24", {"Weapon": "Maul", "Properties": "two-handed, crushing"}, "weapon Maul two-handed crushing"),
        ("24", {"Current Stamina": 4, "Stamina": 9, "Armor": 0}, "stamina 4/9"),
    ],
    ids=str,
)
def test_columns_mean_what_their_writer_meant(save, system, cells, stats):
    assert read(save([["Name", *cells], ["Zoë", *cells.values()]]), system) == meant(system, Zoë=stats)


def test_a_tick_is_a_yes():
    assert read(as_csv([["Name", "Minion", "Metal"], ["Rat", "✓", "☐"]])) == meant(Rat="minion")


# Layouts

KEPT = [
    ["ID", "Monster", "HP", "Levle", "GM Notes", "Minion"],
    [1, "Ogre", 19, 4, "Fears fire", False],
    ["", "UNDEAD", "", "", "", False],
    [2, "Zoë", 9, "", "", True],
    ["", "Total", 28, "", "", ""],
    [3, "", 0, "", "", False],
    ["", "", "", "", "", False],
]


def test_what_is_no_sheet_or_stat_is_skipped_and_named(save):
    assert read(save(KEPT)) == meant(Ogre="hp 19", Zoë="hp 9, minion")
    columns, rows, checkboxes = skipped(save(KEPT)).splitlines()
    assert columns == "Kept as notes: ID and Levle (did you mean `level`?)."
    assert "UNDEAD" in rows and "Total" in rows and "checkboxes" in checkboxes


def test_unknown_columns_become_notes_and_the_gms_become_its_secret():
    ogre, _ = sheet_files.read_file(as_csv(KEPT), CORPSES).sheets
    assert (ogre.sheet.notes, ogre.sheet.secret) == ({"ID": "1", "Levle": "4"}, "Fears fire")


@pytest.mark.parametrize(
    ("cell", "notes"),
    [
        ("Big, and slow", {"Notes": "Big, and slow"}),
        ("Tactics: flees, then returns", {"Notes": "Tactics: flees, then returns"}),
        ("Tactics: flees; Home: a cave", {"Tactics": "flees", "Home": "a cave"}),
        ("hp 3, level 9", {"Notes": "hp 3, level 9"}),
    ],
)
def test_a_column_of_notes_stays_text(save, cell, notes):
    [ogre] = sheet_files.read_file(save([["Name", "HP", "Notes"], ["Ogre", 19, cell]]), CORPSES).sheets
    assert (ogre.sheet.notes, ogre.sheet.hp) == (notes, 19)


def test_a_cell_too_long_for_a_note_is_skipped_and_named():
    assert "give no stat: Story" in skipped(as_csv([["Name", "HP", "Story"], ["Ogre", 19, "Once " * 200]]))


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "HP", "STR"], ["Hero", 9, 1], ["Monster", "Strength", "Health"], ["Ogre", 3, 19]],
        [["Name", "HP", "Abilities"], ["", "", "STR"], ["Hero", 9, 1], ["Ogre", 19, 3]],
        [["", "", "Abilities"], ["Name", "HP", "STR"], ["Hero", 9, 1], ["Ogre", 19, 3]],
        [["Name", "Hero", "Ogre"], ["HP", 9, 19], ["Eyes", "blue", "red"], ["STR", 1, 3]],
        [["Name", "HP", "", "STR"], ["Hero", 9, "aside", 1], ["", "BIG ONES", "", ""], ["Ogre", 19, "", 3]],
    ],
    ids=["a second header", "a header in two rows", "groups", "a sheet in each column", "asides"],
)
def test_other_layouts_read_the_same(save, rows):
    assert read(save(rows)) == meant(Hero="hp 9, str +1", Ogre="hp 19, str +3")


def test_a_heading_may_be_wrapped():
    assert read(as_csv([["Monster\nName", "Hit\nPoints"], ["Ogre", 19]])) == meant(Ogre="hp 19")


def test_all_faults_come_at_once(save):
    rows = [["Name", "HP", "Spell"], ["A", "lots", "#REF!"], ["B", 3, ""], ["", 4, ""], ["b", 5, ""]]
    heading, *faults = refusal(save(rows)).splitlines()
    assert "4 faults" in heading
    for fault, why in zip(faults, ["#REF!", "lots", "name can't be empty", "also the name"], strict=True):
        assert why in fault


def test_a_flood_of_faults_is_counted_and_cut_short():
    lines = refusal(as_csv([["Name", "HP"], *([f"Rat {n}", "lots"] for n in range(80))])).splitlines()
    assert "80 faults" in lines[0] and len(lines) == 52


# Markdown

PAGE = """# The crypt
Some prose | with a bar.

Monster | **HP** | Attack
--- | --: | ---
**Ogre** | `19` | Club 2*d6*2 bludgeoning<br>Rock d6 bludgeoning
[Ghoul](https://example.com) | 9

| Loot | Value |
|---|---|
| Crown | 500 |

```
| Name | HP |
|---|---|
| [[Rats\\|Rat]] | 2 |
```
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_table_of_a_markdown_page_is_read_without_its_markup(line_end):
    page = PAGE.replace("\n", line_end).encode()
    ogre = "hp 19, weapon Club 2*d6*2 bludgeoning, weapon Rock d6 bludgeoning"
    assert read(page) == meant(Ogre=ogre, Ghoul="hp 9", Rat="hp 2")
    assert skipped(page) == "Not read: the table at line 9 (no header with a name and a stat)."


def test_a_cell_past_a_markdown_header_is_not_lost():
    assert "Line 3: Torch has no heading" in refusal(b"| Name | Item |\n|-|-|\n| A | Rope | Torch |")


def test_a_markdown_table_with_too_few_dashes_still_reads():
    assert read(b"| Name | HP | STR |\n|:--|--:|\n| **A** | 3 | 1 |") == meant(A="hp 3, str +1")


def test_a_long_markdown_page_is_refused():
    assert "2,000,000 characters" in refusal(PAGE.encode() + b"word " * 400_000)


# Workbooks

OGRE = [["Name", "HP"], ["Ogre", 19]]


def test_every_visible_tab_with_a_header_is_read():
    data = as_xlsx([["Read me"]], hidden=["Old"], Big=OGRE, Old=OGRE, Small=[[], ["", "Name", "HP"], ["", "Rat", 2]])
    assert read(data) == meant(Ogre="hp 19", Rat="hp 2")
    assert "the hidden tab Old and the tab Main" in skipped(data)


def test_a_fault_names_its_tab():
    assert "Row 3 of Small, column HP" in refusal(as_xlsx(OGRE, Small=[["Name", "HP"], [], ["Rat", "few"]]))


def test_a_column_whose_heading_starts_with_a_hash_stays_off_the_sheet():
    remarks = skipped(as_xlsx([["Name", "HP", "# plans"], ["Ogre", 19, "dies in act two"]]))
    assert "# plans" in remarks and "Kept as notes" not in remarks


def test_a_cell_beside_a_workbooks_table_is_skipped():
    assert "#4" in skipped(as_xlsx([["Name", "HP"], ["Ogre", 19, "", "check this"]]))


def test_a_cell_that_became_a_date_is_explained():
    assert "2026-04-09 is a date" in refusal(as_xlsx([["Name", "HP"], ["Ogre", date(2026, 4, 9)]]))


def test_a_formula_gives_its_saved_result():
    data = as_xlsx([["Name", "HP"], ["Ogre", "=0.1*190"]])
    assert "Row 2, column HP: That is a formula with no result" in refusal(data)
    assert read(edited(data, b"</f><v />", b"</f><v>19.000000000000004</v>")) == meant(Ogre="hp 19")


def test_a_wrong_size_in_a_workbook_loses_no_rows():
    assert read(edited(as_xlsx(OGRE), b'ref="A1:B2"', b'ref="A1:A1"')) == meant(Ogre="hp 19")


@pytest.mark.parametrize(
    "xml",
    [
        b" " * 40_000_000,
        b"<row>" + b"<c/>" * 1_600_000 + b"</row>",
        b'<row r="999999999"/>',
        b'<row><c r="XFD1"/></row>' * 160,
        (b'<row><c t="str"><v>' + b"x" * 30_000 + b"</v></c></row>") * 160,
    ],
    ids=["bytes", "tags", "rows", "columns", "text"],
)
def test_a_small_workbook_that_stands_for_too_much_is_refused(xml):
    data = edited(as_xlsx(OGRE), b"</sheetData>", xml + b"</sheetData>")
    assert len(data) < MOST_BYTES and "too large" in refusal(data)


@pytest.mark.parametrize(
    "data",
    [
        as_xlsx(OGRE)[:500],
        edited(as_xlsx(OGRE), b"</sheetData>", b"<"),
        edited(as_xlsx(OGRE), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    ],
    ids=["cut short", "broken xml", "entities", "xls"],
)
def test_what_is_no_sound_workbook_is_refused(data):
    assert "Save it as .xlsx or CSV" in refusal(data)


# Exports

AWKWARD = ["No", "0", "none", "-", "n/a", "Yes", "7", "2.0", "FALSE", "#REF!", "Total", "Monster", "Name", "(", "1-10"]
WORDS = st.sampled_from(AWKWARD) | st.text("aAé鬼d16 '\"|=#*-/().:", min_size=1, max_size=6)


@settings(deadline=None, max_examples=300, derandomize=True)
@given(
    st.sampled_from([("corpses", "spell"), ("corpses", "item"), ("2d10", "tag"), ("24", "weapon"), ("24", "tag")]),
    WORDS,
    st.lists(WORDS, max_size=2),
    st.sampled_from(["json", "csv"]),
)
def test_an_export_reads_back_whatever_things_are_called(kind, name, things, format_):
    system, key = GAMES[kind[0]], kind[1]
    try:
        sheet = new_sheet(system, name, "\n".join(f"{key}: {thing}" for thing in things))
    except Refusal:
        assume(False)
    [again] = read(sheet_files.write([Filed(system, sheet)], format_)).values()
    assert (again.name, again.stats()) == (sheet.name, sheet.stats())


@pytest.mark.parametrize(("count", "items"), [(2_001, 0), (240, 100)], ids=["too many", "too large"])
def test_an_export_too_big_to_import_comes_in_parts(count, items):
    sheet = new_sheet(CORPSES, "Mule", ", ".join(f"item {'鬼' * 60}{number}" for number in range(items)))
    filed = [Filed(CORPSES, replace(sheet, name=f"Mule {number}")) for number in range(count)]
    parts = dict(sheet_files.write_files("mules", filed, "csv"))
    assert list(parts) == ["mules-1.csv", "mules-2.csv"]
    assert max(map(len, parts.values())) <= MOST_BYTES
    assert sum(len(read(data)) for data in parts.values()) == count


def only_sheet(data, system="corpses"):
    [filed] = sheet_files.read_file(data, GAMES[system]).sheets
    return filed.sheet


@pytest.mark.parametrize(
    "heading",
    [
        *("GMnotes", "gmnotes", "GMNOTES", "gm_notes", "DMNotes", "notesGM", "notesdm", "G.M. notes", "GM's"),
        *("forGMonly", "Notes (GM)", "Game Master", "dungeonmaster_notes", "SecretInfo", "Spoilers", "Hidden notes"),
        *("private", "GM2", "What the innkeeper knows about all of this (GM)"),
    ],
)
def test_a_column_for_the_gm_is_a_secret_however_it_is_spelled(heading):
    as_json = json.dumps({"name": "Mule", "hp": 5, heading: "a prince"}).encode()
    for data in (as_csv([["Name", "HP", heading], ["Mule", 5, "a prince"]]), as_json):
        sheet = only_sheet(data)
        assert (sheet.secret, sheet.notes) == ("a prince", {})


@pytest.mark.parametrize("heading", ["Dmg", "DMG page", "baseDMG", "Admin", "Judgment", "Paradigm", "Secretary"])
def test_an_innocent_heading_is_a_note(heading):
    sheet = only_sheet(as_csv([["Name", "Stamina", heading], ["Mule", 5, "plain"]]), "24")
    assert (sheet.secret, sheet.notes) == ("", {heading: "plain"})


@pytest.mark.parametrize(
    ("data", "secret"),
    [
        (b"Name,HP,GM rating\nMule,5,17\n", "17"),
        (b"Name,HP,GM only\n,,Notes\nMule,5,a prince\n", "a prince"),
        (b"Name,HP,Secret 1,Secret 2\nMule,5,a prince,cursed\n", "a prince cursed"),
        (b'Name,Secret,HP\nMule,"""Heir"", name Aldric; gold 9",5\n', '"Heir", name Aldric; gold 9'),
        (b'{"name": "Mule", "hp": 5, "notes": {"gm": "a prince"}}', "a prince"),
        (b'{"name": "Mule", "stats": {"secret": "heir, name Aldric", "hp": 5}}', "heir, name Aldric"),
    ],
)
def test_no_part_of_a_secret_reaches_the_rest_of_the_sheet(data, secret):
    assert only_sheet(data, "open") == replace(meant("open", Mule="hp 5")["Mule"], secret=secret)


@pytest.mark.parametrize("secret", ["was the mayor", "was the mayor, gold 9; note this"])
def test_a_released_export_keeps_its_secret_and_its_alias(secret):
    cell = f'"{secret}"' if "," in secret else secret
    row = {"name": "Ghoul", "system": "corpses", "alias": "Beggar", "hp": 9, "secret": cell, "stats": "item Key"}
    for data in (as_csv([row.keys(), row.values()]), json.dumps({"format": 1, "sheets": [row]}).encode()):
        sheet = only_sheet(data)
        assert (sheet.name, sheet.real_name, sheet.secret, sheet.gold) == ("Beggar", "Ghoul", secret, 0)
        assert "item Key" in sheet.stats()


@pytest.mark.parametrize("write", [as_csv, as_markdown, as_xlsx])
def test_too_many_columns_are_refused(write):
    def rows(width):
        return [["Name", "HP", *(f"#{number}" for number in range(width - 2))], ["Mule", 5, *["x"] * (width - 2)]]

    assert only_sheet(write(rows(1_000))).name == "Mule"
    with pytest.raises(Refusal, match="more than 1,000 columns"):
        only_sheet(write(rows(1_001)))


def test_empty_columns_past_the_limit_do_not_count():
    assert only_sheet(as_csv([["Name", "HP", *[""] * 16_000], ["Mule", 5, *[""] * 16_000]])).name == "Mule"


def test_a_json_sheet_with_too_many_keys_is_refused():
    with pytest.raises(Refusal, match="more than 2,000 entries"):
        only_sheet(json.dumps({"name": "Mule", "hp": 5} | {f"k{number}": "x" for number in range(2_000)}).encode())


def test_numbers_past_what_a_sheet_holds_become_notes_and_are_then_skipped():
    data = as_csv([["Name", "HP", *(f"c{number}" for number in range(201))], ["Mule", 5, *[7] * 201]])
    [filed] = sheet_files.read_file(data, GAMES["open"]).sheets
    assert (len(filed.sheet.notes), filed.skipped) == (100, (("c200", "7"),))
