import random

import pytest

from bot.files.pasted import name_lists
from bot.files.pasted.name_lists import Known, Listed
from rules.errors import Refusal, Unclear

KNOWN = Known(templates={"bandit", "wolf", "dragon, red", "cloak and dagger"}, seated={"ysolde"})


def read(text, known=KNOWN):
    return "; ".join(each.name + each.details for each in name_lists.read(text, known))


def offered(text, known=KNOWN):
    with pytest.raises(Unclear) as unclear:
        name_lists.read(text, known)
    return [read(each.text, known) for each in unclear.value.readings]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Al 15, Bea 12", "Al (initiative 15); Bea (initiative 12)"),
        ("19 - Wren", "Wren (initiative 19)"),
        ("19 Wren, 7 Boar", "Wren (initiative 19); Boar (initiative 7)"),
        ("Wren: 15.5, Boar -1, Osk", "Wren (initiative 15.5); Boar (initiative -1); Osk"),
        ("Wren 19, Boar", "Wren (initiative 19); Boar"),
        ("Boar 15, Boar 9", "Boar (initiative 15); Boar (initiative 9)"),
        ("Orc 2: 15, Orc 1 4", "Orc 2 (initiative 15); Orc 1 (initiative 4)"),
        ("Wren 19 (surprised), Osk (elf) 3", "Wren (initiative 19) (surprised); Osk (initiative 3) (elf)"),
        ("Ysolde 14", "Ysolde (initiative 14)"),
        ("Wren +2", "Wren (initiative +2)"),
        ("Orc 1, Orc 2", "Orc 1; Orc 2"),
        ("Guard 1, Captain", "Guard 1; Captain"),
        ("Unit 731", "Unit 731"),
        ("T-800 and R2-D2", "T-800; R2-D2"),
        ("Kob (12), Imp hp 4 and 3 rats", "Kob (initiative 12); Imp (hp 4); rats x3"),
        ("2 Bandit, 3 wolves", "Bandit x2; wolves x3"),
        ("3 goblins 12, 2x Orc 9", "goblins (initiative 12) x3; Orc (initiative 9) x2"),
        ("Grik, the Bold", "Grik, the Bold"),
        ('"Salt and Pepper" x2, Jo "Ace" Lee', 'Salt and Pepper x2; Jo "Ace" Lee'),
        ("Dragon, Red x2, Cloak and Dagger", "Dragon, Red x2; Cloak and Dagger"),
        ("Orc (chief); Bat (hp 1, chits 1) x2", "Orc (chief); Bat (hp 1, chits 1) x2"),
        ("Bat (init 4, hp 1)", "Bat (initiative 4) (hp 1)"),
        ("Initiative:\n1. **Wren**\n2. Boar", "Wren; Boar"),
        ("Wren, 19, Osk, 12", "Wren (initiative 19); Osk (initiative 12)"),
        ("Party: Wren - 19 - surprised vs Foes: Boar 7", "Wren (initiative 19) (surprised); Boar (initiative 7)"),
        ("a goblin and Two Bandits", "goblin; Bandits x2"),
        ("- Wren - Boar", "Wren; Boar"),
        ("Wren (17), 3 wolves (9)", "Wren (initiative 17); wolves (initiative 9) x3"),
        ("Wren rolled 19, Orc AC 13 HP 15", "Wren (initiative 19); Orc (AC 13, HP 15)"),
        ("> *Wren* 19 > *Osk* 12", "Wren (initiative 19); Osk (initiative 12)"),
        ("Wren > Osk -> Boar", "Wren; Osk; Boar"),
        ("ten rats + Boar*3 + a dozen bats, and 2 wolves.", "rats x10; Boar x3; bats x12; wolves x2"),
        ("| Name | Init | |---|---| | Wren | 19 | | Osk | 12 |", "Wren (initiative 19); Osk (initiative 12)"),
        ("Name\tInit\nWren\t19\nOsk\t12", "Wren (initiative 19); Osk (initiative 12)"),
    ],
)
def test_a_list_is_read_as_it_was_meant(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("5 Wren, 3 Boar", ["Wren x5; Boar x3", "Wren (initiative 5); Boar (initiative 3)"]),
        ("Wren 7, Boar", ["Wren (initiative 7); Boar", "Wren 7; Boar"]),
        ("1 - Wren, 2 - Boar", ["Wren; Boar", "Wren (initiative 1); Boar (initiative 2)"]),
    ],
)
def test_numbers_with_two_meanings_are_a_question(text, readings):
    assert offered(text) == readings


def test_numbered_orcs_leave_no_doubt_about_the_others():
    assert offered("Wren 19, Orc 1, Orc 2")[0] == "Wren (initiative 19); Orc 1; Orc 2"


def test_a_game_without_initiative_asks_whether_numbers_count():
    assert offered("Bandit 2, Wolf 3", Known(has_initiative=False)) == ["Bandit x2; Wolf x3", "Bandit 2; Wolf 3"]


@pytest.mark.parametrize(
    "text", ["A vs B vs C", "Orc x0", "1d4 goblins", "Wren 14+3, Osk 9", "Orc, (hp 4)", "19 - Wren, 3 rats"]
)
def test_what_has_no_reading_is_refused(text):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert not isinstance(refusal.value, Unclear)


NAMES = ["Wren", "Osk", "Boar", "Boar", "Old Tom", "Zoë", "Marcus", "Bandit", "Ysolde", "Half-Orc", "Гоблин", "Rats"]
SHAPES = ["{n} {i}", "{n}: {i}", "{n} - {i}", "{n} – {i}", "{n} ({i})", "**{n}** {i}"]
NUMBER_FIRST = ["{i} {n}", "{i} - {n}", "{i}: {n}", "{i} — {n}", "**{i}** {n}"]


@pytest.mark.parametrize("seed", range(4))
def test_a_list_in_any_shape_gives_the_same_or_a_question(seed):
    chance, asked = random.Random(seed), 0
    for _ in range(400):
        shape, between = chance.choice(SHAPES + NUMBER_FIRST), chance.choice([", ", "; ", "\n", " and ", " "])
        numbers = [*range(3, 26), 15.5, -1, 0] + [None] * 4 * (between != " ")
        meant = [Listed(name, initiative=chance.choice(numbers)) for name in chance.sample(NAMES, chance.randint(2, 6))]
        if shape in ("{i} {n}", "**{i}** {n}"):  # `3 Rats` and `2 Bandit` are counts
            meant = [each for each in meant if each.name not in ("Rats", "Bandit", "Marcus")]
        if sum(each.initiative is not None for each in meant) < 2:
            continue
        bullet = chance.choice(["", "", "• ", "- ", "{}. "])
        lines = [
            each.name if each.initiative is None else shape.format(n=each.name, i=each.initiative) for each in meant
        ]
        text = between.join(bullet.format(place) + line for place, line in enumerate(lines, 1))
        try:
            assert name_lists.read(text, KNOWN) == meant, text
        except Unclear as unclear:
            asked += 1
            assert meant in [name_lists.read(each.text, KNOWN) for each in unclear.readings], text
    assert asked < 20


@pytest.mark.parametrize("between", [". ", " ", "\n"])
def test_labels_give_the_sides(between):
    labelled = f"Party: Wren, Osk{between}Enemies: Boar x2"
    assert name_lists.read(labelled, KNOWN) == name_lists.read("Wren, Osk vs Boar x2", KNOWN)


@pytest.mark.parametrize("text", ["Wren 19,5, Osk 12", "Goblins 1, 2, 3"])
def test_a_stray_number_is_nobody(text):
    with pytest.raises(Refusal, match="has no name"):
        read(text)
