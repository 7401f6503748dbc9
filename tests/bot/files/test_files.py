import csv
import io
import json
from dataclasses import replace

import pytest

from bot import files
from bot.features.characters.sheets import new_sheet
from bot.files import sheet_files
from bot.files.sheet_files import Filed
from bot.table.games import GAMES
from rules.errors import Refusal
from tests.text import readable

CORPSES = GAMES["corpses"]
CLEAN = 'name,level,str,hp,metal,weapon\nZoë,2,2,4/9,yes,"Épée d8 slashing, Dirk d4 piercing"\nOgre,3,-1,18,,\n'
MEANT = {
    "Zoë": "level 2, str +2, hp 4/9, metal, weapon Épée d8 slashing, weapon Dirk d4 piercing",
    "Ogre": "level 3, str -1, hp 18",
}


def read(data, system=CORPSES):
    text = files.decode(data if isinstance(data, bytes) else data.encode())
    return [each.sheet for each in sheet_files.read(text, system)]


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read(data)
    return readable(refused.value).replace("**", "")


def separated_by(delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(csv.reader(io.StringIO(CLEAN)))
    return text.getvalue()


AS_SAVED = {
    "clean": CLEAN,
    "semicolons": separated_by(";"),
    "tabs": separated_by("\t"),
    "excel's sep line": "sep=;\n" + separated_by(";"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "titles": '[Draft] "Our monsters, by name,,,,\nName\n\n' + CLEAN,
    "a title with name in it": "Monsters by level, name, and HP\n" + CLEAN,
    "such a title, and semicolons": "Monsters by level, name, and HP\nby Ana\n" + separated_by(";"),
    "a title like a json list": "[2026] bestiary\n" + CLEAN,
    "a title like a json object": "{Draft} bestiary\n" + separated_by(";"),
    "blank rows": CLEAN.replace("\n", "\n\n,,,,,\n"),
    "a margin": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "the header again": CLEAN.replace("Ogre", CLEAN.splitlines()[0] + "\nOgre"),
    "other spellings": CLEAN.replace("name,level,str,hp", " NAME ,Lvl,Strength,Hit_Points").replace("yes", "TRUE"),
    "numbers": CLEAN.replace(",2,2,", ",2.0,+2,").replace(",3,-1,18,,", ',"3,0",−1,18.00,no,-'),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "numbered columns and notes": "name,# likes,level,str,hp,metal,Weapon 1,Weapon 2\n"
    "Zoë,hates rats,2,2,4/9,x,Épée d8 slashing,Dirk d4 piercing\nOgre,,3,-1,18\n",
    "stats lines": "name,stats\n" + "".join(f'{name},"{stats}"\n' for name, stats in MEANT.items()),
    "a json list": json.dumps([{"Name": name, "STATS": stats} for name, stats in MEANT.items()]),
    "fenced json": f"```json\n{json.dumps([{'name': n, 'stats': s, 'Notes': '?'} for n, s in MEANT.items()])}\n```\n",
    "json by hand": """{"system": "Corpses", "sheets": [
        {"name": "Zoë", "lvl": 2.0, "str": "+2", "hp": "4/9", "metal": true,
         "weapons": {"Épée": "d8 slashing", "Dirk": "d4 piercing"}},
        {"name": "Ogre", "stats": {"level": 3, "str": -1}, "hp": 18, "metal": false, "weapon": [], "item": null}]}""",
}


@pytest.mark.parametrize("data", AS_SAVED.values(), ids=AS_SAVED)
def test_a_file_reads_the_same_however_it_was_saved(data):
    sheets = [replace(each, notes={}) for each in read(data)]
    assert sheets == [new_sheet(CORPSES, name, stats) for name, stats in MEANT.items()]


def test_json_can_give_notes_by_their_labels():
    [ogre] = read('{"name": "Ogre", "hp": 18, "notes": {"Home town": "A cave, damp"}, "Eyes": "red"}')
    assert ogre.notes == {"Home town": "A cave, damp", "Eyes": "red"}


def test_a_single_object_is_one_sheet():
    assert read('{"format": 1, "name": "鬼", "hp": 3}') == [new_sheet(CORPSES, "鬼", "hp 3")]


def test_rows_name_their_own_system():
    text = "name,system,level,stamina\nA,,2,\nB,24-System,,9\n"
    assert [each.game.KEY for each in sheet_files.read(text, CORPSES)] == ["corpses", "24"]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("Title\n\nname,HP\nA,3\n\nB,lots\n", "Row 6, column HP: I can't use hp: lots. lots is not a whole number"),
        ('name,item,hp\nA,"Rope\nTorch",3\nB,,2.5\n', "Row 3, column hp"),
        ("name;hp\nA;1,5\n", "Row 2, column hp: `hp` takes one value, and this has several: 1, 5"),
        ("name,hp,health\nA,3,4\n", "`hp` takes one value"),
        ("name,hp\nA,9-Apr\n", "9-Apr is a date"),
        ('name,stats\nA,"hp 3, luck 2"\n', "Row 2, column stats: I can't use luck 2"),
        ("name,hp\n,3\n", "Row 2, column name: A name can't be empty"),
        ("name,hp\nA,3\na,4\n", "Row 3: a is also the name in row 2"),
        ("name,system,hp\nA,gurps,3\n", "Row 2, column system: There is no system called gurps"),
        ("name,item\nA,Rope,Torch\n", "Row 2: Torch has no heading"),
        ('name,item\nA,"Rope\nB,Torch\n', "Row 2 has a quote that is not closed"),
        ('// mine\n{"name": "A", "hp": 3}', "not JSON: Expecting value at line 1"),
        ("name,item\nA," + "Rope;" * 2_001, "Row 2: a sheet can have 2,000 entries"),
        ("name,hp\n", "no sheets"),
        ("", "can't find the header"),
        (b"%PDF-1.4\n", "not a text file"),
        ("name,hp\nA,3\n".encode("utf-16")[:-1], "in UTF-8"),
        ("name,colour\nA,red\n", "can't find the header"),
        ("name,hp,levle\nA,,3\n", "no sheets"),
        ("name,spell\nA,#REF!\n", "Row 2, column spell: #REF! is the error of a formula"),
        ("name,hp\n#N/A,3\n", "Row 2, column name: #N/A is the error"),
        ("name,attack,damage\nA,Claw;Bite,d4;d6;d8\n", "Row 2, column damage: That has 3 values, and `weapon` has 2"),
        ("name,hp\n" + "Section\n" * 10_001, "more than 10,000 rows"),
        ('{"name": "A"}', "Sheet 1: A has no stats"),
        ("name,hp\n" + "A,lots\n" * 2_001, "2,000 sheets at most"),
        ('[{"name": "A", "hp": 3}, {"name": "B", "hp": 2.5}]', "Sheet 2, key hp"),
        ('[{"name": "A", "hp": 3}, 7]', "Sheet 2: it has to be an object"),
        ('{"name": "A", "weapon": [{"name": "Axe"}]}', "Sheet 1, key weapon: That is nested too deeply"),
        ('{"name": "A", "item": "Rope", "item": "Torch"}', "item twice"),
        ('{"name": "A",\n"hp": 3 x}', "line 2, column 9"),
        ('{"name": "\\ud800", "hp": 3}', "half of a character"),
        ("[" * 100_000, "nested too deeply"),
        ('{"format": 2, "sheets": []}', "newer version"),
        ('{"monsters": []}', "a list of sheets"),
        ('{"format": 1, "combatants": []}', "`/gm import`"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(data, why):
    assert why in refusal(data)


def test_500_rows_are_not_too_many():
    assert len(read("name,hp\n" + "".join(f"Rat {number},2\n" for number in range(2_000)))) == 2_000


@pytest.mark.parametrize("format_", ["json", "csv"])
def test_every_systems_sheets_read_back_the_same_from_one_file(format_):
    worn = {
        "corpses": "hp -2/9, knocked out, wound Aged with slowed, wound Aged, condition on fire!, hit dice 0, chits 0",
        "2d10": "hp 0/20, stress 1, resist fire 2, resist cold 1, reaction no, spell points 2/5, tag undead, flying",
        "24": "stamina 4/9, armor light, integrity 0, tag Veteran x2, left arm 1, condition prone, spot high ground",
        "open": "hp 0/9, skill 7, skill lore +1, stamina 3/9, init 2d6, weapon Axe d8 keen, condition wet, chits 0",
    }
    filed = [
        Filed(system, new_sheet(system, each.name + " (worn)" * bool(stats), stats, each))
        for key, system in GAMES.items()
        for each in (*system.HEROES, *system.MONSTERS)
        for stats in ("", f"{worn[key]}, side the crown")
    ]
    again = sheet_files.read(files.decode(sheet_files.write(filed, format_)), CORPSES)
    for new, old in zip(again, filed, strict=True):
        assert (new.game, new.sheet.name, new.sheet.side) == (old.game, old.sheet.name, old.sheet.side)
        assert new.sheet.stats() == old.sheet.stats()


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "007", "1e3", "May 4", "TRUE", "'=A1", "'Tis"])
def test_text_stays_text_in_a_spreadsheet_and_reads_back(name):
    sheet = new_sheet(CORPSES, name, "hp 4/9, dex -1, item @Rope")
    data = sheet_files.write([Filed(CORPSES, sheet)], "csv")
    [row] = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (row["name"], row["hp"], row["item"], row["dex"]) == (f"'{name}", "'4/9", "'@Rope", "-1")
    assert read(data) == [sheet]


def test_an_apostrophe_that_guards_nothing_is_part_of_the_name():
    assert read("name,hp\n'Tis,3\n")[0].name == "'Tis"


def test_exported_json_is_as_one_would_write_it():
    sheet = new_sheet(GAMES["24"], "Zoë", "stamina 4/9, tag Veteran")
    assert json.loads(sheet_files.write([Filed(GAMES["24"], sheet)], "json")) == {
        "format": 1,
        "sheets": [{"name": "Zoë", "system": "24", "stamina": "4/9", "tag": ["Veteran"]}],
    }


@pytest.mark.parametrize("words", ["“Été…”", "«\xa0Ça va\xa0»", "¡¿Él?!"])
def test_windows_1252_may_have_punctuation_beside_its_accents(words):
    text = f"name,hp,notes\nÉlise,5,{words}\n"
    assert files.decode(text.encode("cp1252"), "es-ES" if "¿" in words else "en-US") == text


@pytest.mark.parametrize(
    ("names", "encoding", "language"),
    [
        ("Огр Гоблин", "cp1251", "en-US"),  # noqa: RUF001
        ("ゴブリン 大鬼", "cp932", "en-US"),
        ("地精战士 食人魔", "gb18030", "en-US"),
        ("고블린 오우거", "cp949", "en-US"),
        ("Żołnierz Wąż", "cp1250", "pl"),
        ("Yaşlı Örümceğin", "cp1254", "tr"),  # noqa: RUF001
        ("Zoë Björn", "cp1252", "en-US"),
        ("Ogre Araignée", "cp1252", "fr"),
    ],
)
def test_a_code_page_keeps_its_letters(names, encoding, language):
    text = "Name,HP\r\n" + "".join(f"{name},4\r\n" for name in names.split())
    assert files.decode(text.encode(encoding), language) == text


def at_an_open_table(text):
    return [each.sheet for each in sheet_files.read(text, GAMES["open"])]


@pytest.mark.parametrize(
    ("heading", "numbers", "meant"),
    [
        ("Initiative Bonus", "12 3", "d20+12 d20+3"),
        ("Init. Mod", "+1 2E+00", "d20+1 d20+2"),
        ("Init", "12 -1", "d20+12 d20-1"),
        ("Init", "12 (1)", "d20+12 d20-1"),
        ("Init", "2 4", "d20+2 d20+4"),
        ("Initiative", "15 4", "15 4"),
    ],
)
def test_a_column_of_bonuses_is_added_to_the_roll(heading, numbers, meant):
    rows = "".join(f"{name},{number}\n" for name, number in zip("AB", numbers.split(), strict=True))
    assert [each.initiative for each in at_an_open_table(f"Name,{heading}\n{rows}")] == meant.split()


def test_an_exported_initiative_stays_fixed():
    sheet = new_sheet(GAMES["open"], "Boar", "initiative 7")
    assert at_an_open_table(sheet_files.write([Filed(GAMES["open"], sheet)], "json").decode()) == [sheet]


def test_n_is_no_only_in_a_column_of_yes_and_no():
    mole, wight = read("Name,HP,Alignment,Flies,Minion\nMole,2E+00,N,N,N\nWight,1.4E+01,CE,Y,Y")
    assert (mole.hp, mole.notes, mole.minion) == (2, {"Alignment": "N"}, False)
    assert (wight.hp, wight.notes, wight.minion) == (14, {"Alignment": "CE", "Flies": "Y"}, True)


@pytest.mark.parametrize(
    "text",
    [
        "Players,PC/NPC,HP\nOrrin,PC,7",
        "Player,Character,HP\nSam,Orrin,7",
        '{"name": "My foes", "version": 2, "monsters": [{"name": "Orrin", "hp": 7}]}',
        '{"combatants": [{"name": "Orrin", "hp": 7}]}',
    ],
)
def test_the_names_are_found(text):
    assert [(each.name, each.hp) for each in read(text)] == [("Orrin", 7)]
