import pytest

from bot.features.characters.sheets import new_sheet, read_sheet
from bot.table.games import GAMES
from rules.errors import Unclear
from rules.sheets.stats import BadEntry, stats_line
from tests.text import readable

IMP = """## Bog Imp
- **Armor Class** 15 (hide, shield)
- **Hit Points** 7 (2d6)
- **Speed** 30 ft., swim 20 ft.

|STR|DEX|CON|
|:-:|:-:|:-:|
|8 (−1)|14 (+2)|10 (+0)|

- **Saving Throws** Dex +5, Con +4
- **Condition Immunities** poisoned, charmed

***Slippery.*** The imp can slip any grip, as a free action."""


def read(system, text):
    return read_sheet(GAMES[system], "Imp", text, None)


@pytest.mark.parametrize(
    ("system", "pasted", "meant"),
    [
        ("open", "AC 14, HD 3+1 (14hp)", "hp 14, AC 14, note HD: 3+1 (14hp)"),
        ("open", "7 HP, 15 STR, 9 DEX, 8 WIL, spear (d8)", "hp 7, STR 15, DEX 9, WIL 8, weapon spear (d8)"),
        ("open", "7 HP 2 Armor 15 STR", "hp 7, Armor 2, STR 15"),
        ("open", "Alignment: Chaotic", "note Alignment: Chaotic"),
        ("open", "AC 13 HP 22 Initiative +2 (12) AL C", "AC 13, hp 22, initiative +2, note AL: C"),
        ("open", "SKILL 7 STAMINA 9 LUCK 8", "skill 7, STAMINA 9, LUCK 8"),
        (
            "corpses",
            "AC 6 [13], HD 2, Att 2 claws, 1 bite, ML 7",
            'armor 3, level 2, note Att: "2 claws, 1 bite", note ML: 7',
        ),
        ("corpses", "HP 5, S +1, D +2, C +0, I -1, W +0, Ch -2", "hp 5, str 1, dex 2, int -1, cha -2"),
        ("corpses", "Attack d6 slashing, MV 9", "weapon Attack d6 slashing, note MV: 9"),
        ("2d10", "AC 13 HP 22 Speed 30 ft. AL C", "defense 13, hp 22, note AL: C, note Speed: 30 ft."),
        ("24", "Skill 7, Stamina 9, Initiative 2", "stamina 9, note Initiative: 2, note Skill: 7"),
        ("corpses", 'ML 7, secret "heir, AL C", hp 3', 'hp 3, note ML: 7, secret "heir, AL C"'),
    ],
)
def test_what_has_a_meaning_is_taken_and_the_rest_is_noted(system, pasted, meant):
    assert read(system, pasted)[0] == new_sheet(GAMES[system], "Imp", meant)


@pytest.mark.parametrize("text", [IMP, IMP.replace("\n", " ")])
def test_a_markdown_block_is_read_with_or_without_its_line_breaks(text):
    sheet, remarks = read("corpses", text)
    assert (sheet.hp, sheet.armor, sheet.abilities["dex"], sheet.abilities["con"]) == (7, 5, 2, 0)
    assert not sheet.conditions and sheet.notes["Saving Throws"] == "Dex +5, Con +4"
    assert all(label in readable(remarks) for label in sheet.notes)


@pytest.mark.parametrize(
    ("text", "strengths"), [("7 HP, 15 STR, 8 DEX, 9 WIL", [2]), ("str 8, dex 10, con 7, ML 7", [-1, 8])]
)
def test_scores_are_offered_as_modifiers(text, strengths):
    with pytest.raises(Unclear) as unclear:
        read("corpses", text)
    assert [read("corpses", each.text)[0].abilities["str"] for each in unclear.value.readings] == strengths


def test_high_modifiers_in_a_plain_stats_line_are_taken_with_a_warning():
    sheet, remarks = read("2d10", "fortitude 6, agility 6, mind 5, will 4")
    assert sheet == new_sheet(GAMES["2d10"], "Imp", "fortitude +6, agility +6, mind +5, will +4")
    sheet, remarks = read("corpses", "str 8, dex 10, con 7")
    assert sheet.abilities["str"] == 8 and "score" in readable(remarks)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AC 14, ML 7, AL C, MV 12, amror 3", "Did you mean armor?"),
        ("level 99, morale 9", "level 99"),
        ("level 99, wibble 3", "wibble"),
        ("wibble 3", "no stat called wibble"),
        ("hp 3, GM note: the heir", "GM note"),
        ("hp 3, secret the heir, AL C", "where it ends"),
    ],
)
def test_a_slip_or_a_stray_secret_is_still_refused(text, cause):
    with pytest.raises(BadEntry) as refusal:
        read("corpses", text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_stats_line_is_read_as_before(game):
    for template in (*game.HEROES, *game.MONSTERS):
        sheet = new_sheet(game, "Imp", template.stats)
        assert read(game.KEY, template.stats)[0] == sheet
        assert read(game.KEY, stats_line(sheet.stats()))[0].stats() == sheet.stats()
