"""Stats lines as people paste them."""

import pytest

from rules.games.corpses import CORPSES
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.two_d10 import TWO_D10
from rules.sheets.stats import BadEntry, stats_line
from tests.dice import ScriptedDice
from tests.sheets import write
from tests.text import readable


def read(line, system=CORPSES, **options):
    sheet = system.Sheet(id=1, name="Kit")
    remarks = write(sheet, line, fresh=True, **options)
    return sheet, readable(remarks)


def refusal(line, system=CORPSES):
    with pytest.raises(BadEntry) as caught:
        read(line, system)
    return readable(caught.value)


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("HD 4", "level 4"),
        ("4 HD", "level 4"),
        ("Hit Dice: 4", "level 4"),
        ("HD 4d8", "level 4, hit die d8"),
        ("HD 4+1", "level 4, hp 16"),
        ("HD 1-1", "level 1, hp 5"),
        ("HD ½", "level 0"),
        ("HD 4** (18hp)", "level 4, hp 18"),
        ("hp 19, HD 4+1", "level 4, hp 19"),
        ("hd d8", "hit die d8"),
        ("hd 8, level 3", "level 3, hit die d8"),
        ("- **AC** 15 natural armor\n• hp 12.", "armor 5, hp 12"),
        ("AC 12 (15 with mage armor)", "armor 2"),
        ("Club 13 (2d8 + 4) bludgeoning damage", "weapon Club 2d8+4 bludgeoning"),
        ("weapon Club 1-6+1 bludgeoning", "weapon Club d6+1 bludgeoning"),
        ("spell Zap 3d6 fire, save dex", "spell Zap 3d6 fire save dex"),
        ("AC 14", "armor 4"),
        ("AC 5 [14]", "armor 4"),
        ("AC -2 (21)", "armor 11"),
        ("AC 9[10]", "armor 0"),
        ("Armor Class 15 (leather, shield)", "armor 5"),
        ("6 HP, +2 STR, 3 rations", "hp 6, str +2, rations 3"),
        ("hp 7 (2d6)", "hp 7"),
        ("STR 14 (+2)", "str +2"),
        *(
            (weapon, "weapon Club d10 bludgeoning")
            for weapon in (
                "Club (d10 bludgeoning)",
                "weapon Club (d10, bludgeoning)",
                "weapon Club bludgeoning d10",
                "weapon d10 bludgeoning Club",
                "weapon Club, d10, bludgeoning",
                "weapon Club: d10 bludgeoning damage",
                "weapon Club 1-10 bludgeoning",
                "Club 1–10 bludgeoning",
            )
        ),
        ("weapon Bow ranged piercing 2-7", "weapon Bow d6+1 piercing ranged"),
        ("weapon Fire Sword slashing 2-8", "weapon Fire Sword 2d4 slashing"),
        ("spell Zap 3-18 fire, item Salve heals 1-8", "spell Zap 3d6 fire, item Salve heals d8"),
    ],
)
def test_corpses_reads_what_was_meant(pasted, meant):
    sheet, remarks = read(pasted)
    assert (sheet.stats(), remarks) == (read(meant)[0].stats(), "")


def test_brackets_that_describe_nothing_stay_in_a_name():
    assert read("weapon Sword (magic) d8 slashing")[0].weapons[0].name == "Sword (magic)"


@pytest.mark.parametrize(
    "pasted",
    [
        "weapon Maul, two-handed, crushing",
        "weapon: Maul, weapon: two handed, weapon: crushing",
        "weapon two-handed Maul crushing",
        "weapon Maul (2H, crushing)",
    ],
)
def test_a_24_system_weapon_is_one_weapon(pasted):
    assert [(each.name, each.details) for each in read(pasted, TWENTY_FOUR)[0].weapons] == [
        ("Maul", "two-handed crushing")
    ]


@pytest.mark.parametrize("pasted", ["weapon Sword, magic 1", "weapon Sword (magic 1)", "weapon magic 1 Sword"])
def test_a_2d10_weapons_words_come_in_any_order(pasted):
    assert read(f"{pasted}, damage bonus 2, AC 14", TWO_D10) == read(
        "weapon Sword magic 1, damage bonus 2, defense 14", TWO_D10
    )


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("weapon Claws 1d4/1d4 slashing", "extra attacks"),
        ("weapon Claws 1-4/1-4/1-8 slashing", "extra attacks"),
        ("weapon Claws x2 d4 slashing", "extra attacks"),
        ("level 3, HD 2d8", "Leave one out"),
        ("Club 1d4 / 1d4 bludgeoning", "extra attacks"),
        ("AC 5", "AC 5 [14]"),
        ("STR 16", "`+3`"),
        ("hp 12 armor 2", "comma missing before **armor 2**"),
        ("levle 2", "Did you mean level?"),
        ("courage 9", "lists them"),
    ],
)
def test_a_refusal_names_the_cause(line, why):
    assert why in refusal(line)


def test_every_bad_entry_is_named_in_the_order_written():
    faults = refusal("level 99, hp 3, wibble 3, hit die d7").splitlines()
    assert [fault.split("**")[1] for fault in faults] == ["level 99", "wibble 3", "hit die d7"]


@pytest.mark.parametrize(
    ("system", "line", "remark"),
    [
        (CORPSES, "STR 8", "modifier"),
        (TWO_D10, "agility 9", "modifier"),
        (CORPSES, "armor 16", "`AC 16` gives armor 6"),
        (CORPSES, "item Rope hp 12", "before **hp 12**"),
        (CORPSES, "item Rope item Torch", "before **item Torch**"),
        (TWENTY_FOUR, "tag Veteran melee 2", "before **melee 2**"),
        (CORPSES, "weapon Longbow d8 piercing", "Add `ranged`"),
        (TWO_D10, "weapon Zweihoozit", "fists"),
        (CORPSES, "2 claws (1d4 slashing)", "extra attacks"),
        (TWO_D10, "weapon throwing axe", "range short"),
        (CORPSES, "side Ally", "enemy of the party"),
        (TWO_D10, "side PCs", "enemy of the party"),
        (TWENTY_FOUR, "side enemies", "enemy of the foes"),
    ],
)
def test_what_may_be_a_slip_is_remarked_on(system, line, remark):
    assert remark in read(line, system)[1]


@pytest.mark.parametrize("system", [CORPSES, TWO_D10, TWENTY_FOUR])
def test_the_built_in_sheets_draw_no_remark_as_written_or_as_shown(system):
    for template in (*system.HEROES, *system.MONSTERS):
        sheet, remarks = read(template.stats, system)
        assert (remarks, read(stats_line(sheet.stats()), system)[1]) == ("", ""), template.name


def test_dice_are_rolled_where_there_are_dice_and_else_kept():
    assert read("hp 2d8-5", dice=ScriptedDice(d8=[1, 2]))[0].hp == 1
    model, _ = read("hp 2d8, rations d4, rations 2")
    assert (model.hp, model.unrolled) == (9, {"hp": "2d8"})


def test_a_maximum_follows_the_roll():
    model, _ = read("hp 2d8, max hp += 10")
    sheet, _ = read(stats_line(model.as_written()), dice=ScriptedDice(d8=[1, 2]))
    assert (sheet.hp, sheet.max_hp) == (3, 13)


def test_a_2d10_weapon_that_is_spelt_out_takes_nothing_from_its_name():
    sheet, _ = read("weapon Hand Crossbow constant 2 range short, weapon Longbow +1, weapon Maul constant 0", TWO_D10)
    crossbow, longbow, _ = sheet.weapons
    assert (crossbow.load, crossbow.damage, longbow.magic) == (0, "fortitude", 1)
    assert read(stats_line(sheet.stats()), TWO_D10)[0] == sheet
