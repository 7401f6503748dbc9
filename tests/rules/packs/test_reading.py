import re
import tomllib

import pytest

from bot.table.games import GAMES
from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.games.corpses.homebrew.book import BUILT_IN
from rules.games.corpses.homebrew.effect_reader import read_effects
from rules.games.corpses.homebrew.effects import spelt
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.two_d10 import TWO_D10
from rules.packs.checking import check, loose_ends, remarks, with_pack
from rules.packs.homebrew import Homebrew
from rules.packs.starter import starter
from rules.sheets.stats import stats_line
from tests.rules.packs.examples import EXAMPLES, PAGE, VENOM, pack, under
from tests.sheets import write
from tests.text import readable


def refused(text, system=CORPSES):
    with pytest.raises(Refusal) as refusal:
        check(text, system)
    return readable(refusal.value)


def written(system, line, rules=None):
    sheet = system.Sheet(id=1, name="A")
    write(sheet, line, fresh=True, rules=rules)
    return sheet


@pytest.mark.parametrize("text", EXAMPLES.values(), ids=EXAMPLES)
def test_the_manuals_packs_load_and_their_sheets_read_back_with_no_pack(text):
    system = GAMES[tomllib.loads(text)["system"]]
    homebrew = under(system, text)
    for template in (*homebrew.monsters, *homebrew.heroes):
        sheet = written(system, template.stats, homebrew.rules({}))
        assert written(system, stats_line(sheet.stats())).stats() == sheet.stats()


def test_the_manuals_effects_and_stats_line_are_read():
    table = PAGE.partition("| Words | Effect |")[2].partition("Join effects")[0]
    examples = [each for row in table.splitlines()[2:-1] for each in re.findall("`(.+?)`", row.split("|")[1])]
    assert len(examples) > 20
    assert [spelt(read_effects(each)) for each in examples] == examples
    assert "poisoned" in written(CORPSES, re.search(r"    (homebrew type.*)", PAGE)[1]).definitions


@pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
def test_the_built_in_rules_load_as_a_pack_and_change_nothing(system):
    homebrew = under(system, starter(system))
    rules = homebrew.rules({})
    assert rules.model_dump() == system.HouseRules().model_dump()
    assert (homebrew.monsters, homebrew.heroes) == (system.MONSTERS, system.HEROES)
    assert system is not CORPSES or rules.book == BUILT_IN


def test_every_fault_is_reported_at_once_with_its_place_and_what_would_fit():
    body = """
    [house_rules]
    save_targt = 3
    death_at = 5
    [conditions.dazed]
    forbids = ["jump"]
    each_trun = "d4 damage"
    [[wounds.sonic]]
    from = 0
    name = "Ringing"
    effects = "save luck or deaf"
    [[wounds.sonic]]
    from = 4
    name = "Burst"
    effects = "dazed and def"
    [monsters.Bat]
    stats = "hp many, weapon Shriek d4 sonic"
    [random_tables]
    Cave = ""
    """
    text = refused(pack(body))
    assert "8 faults" in text
    for expected in (
        r"house_rules → save_targt.*Did you mean save_target",
        r"house_rules → death_at.*at most -1",
        r"dazed → forbids.*jump.*`dodge`",
        r"dazed → each_trun.*Did you mean each_turn",
        r"sonic → Ringing → effects.*luck.*constitution",
        r"sonic → Burst → effects.*Did you mean deaf",
        r"Bat → stats.*many",
        r"random_tables → Cave.*needs rows",
    ):
        assert re.search(expected, text), expected


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "missing"),
        (pack(""), "changes nothing"),
        (pack("", system="2d10"), "this table plays Corpses"),
        (pack("text = “Hi”"), "straight"),
        (pack("[monsters.Cave Bear]"), "needs quotes"),
        (pack('[wounds.fire]\nfrom = 0\nname = "A"'), "double brackets"),
        (pack('[[wounds.sonic]]\nfrom = 2\nname = "A"'), "`from = 0`"),
        (pack('[[wounds.fire]]\nfrom = 2\nname = "A"\n[[wounds.fire]]\nfrom = 2\nname = "B"'), "2 rows have"),
        (pack('[conditions.a]\neach_turn = "choose deaf or blind"'), "can't have `choose`"),
        (pack('[conditions.a]\ndown = true\neach_turn = "end a"'), "has no turns"),
        (pack('[conditions.a]\neach_turn = "99d6 damage"'), "out of bounds"),
        (pack('[[wounds.fire]]\nfrom = 0\nname = "Singed"\nid = "Chilled"'), "cold wound **Chilled** has that"),
        (pack('[[wounds.rot]]\nfrom = 0\nname = "withered"'), "necrotic wound **Withered** has that"),
        (pack('[[wounds.fire]]\nfrom = 2\nname = "Scorched"'), "`from = 0`"),
        (pack("[conditions.a]\n[conditions.A]"), "same name"),
        (pack('[conditions."hot and cold"]'), "can't be called"),
        (pack("a = " + "[" * 5_000), "nested too deeply"),
        (pack("a." * 20_000 + "b = 1"), "dots"),
        (pack("#" * 100_000), "100 KB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_pack_is_refused_with_its_cause(text, why):
    assert why in refused(text)


def test_a_pack_pasted_from_a_chat_reads_the_same():
    pasted = f"```toml\n{VENOM}```\n".replace(" = ", "\N{NO-BREAK SPACE}= ").replace("\n", "\r\n")
    assert under(CORPSES, pasted).packs == under(CORPSES, VENOM).packs


def test_a_system_with_no_sections_of_its_own_takes_the_shared_ones_only():
    homebrew = under(TWENTY_FOUR, pack('[house_rules]\nbase_dc = 15\n[random_tables]\nA = ["x", "y"]', "24"))
    assert (homebrew.rules({}).base_dc, homebrew.rules({"base_dc": 9}).base_dc) == (15, 9)
    assert homebrew.random_tables == {"A": "x\ny"}
    assert "no such key" in refused(pack("[conditions.a]", "24"), TWENTY_FOUR)


def test_a_pack_that_loses_the_one_it_used_still_loads_and_is_named():
    both = under(CORPSES, VENOM, pack('[[wounds.poison]]\nfrom = 5\nname = "Worse"\neffects = "poisoned"'))
    assert both.rules({}).row_for("poison", 6).name == "Worse" and not loose_ends(both)
    alone = Homebrew(CORPSES, both.packs[1:])
    assert alone.rules({}).row_for("poison", 0).name == "Worse"
    assert "Test" in readable(loose_ends(alone)[0])


def test_2d10_sheets_take_stock_from_a_pack():
    rules = under(TWO_D10, EXAMPLES["Far Shores"], pack("[weapons.rapier]\nspecial = false", "2d10")).rules({})
    line = "class monk 2, armor Brigandine, weapon Old Katana +1, weapon Longsword, weapon rapier"
    sheet = written(TWO_D10, line, rules)
    assert (sheet.max_hp, sheet.armor.base, sheet.armor.cap) == (20, 13, 3)
    assert [(each.constant, each.magic, each.special) for each in sheet.weapons] == [
        (4, 1, False),
        (2, 0, False),
        (2, 0, False),
    ]
    assert written(TWO_D10, stats_line(sheet.stats())) == sheet
    write(sheet, "class monk 3")
    assert sheet.max_hp == 24


def test_one_fault_hides_no_other_in_its_entry():
    body = """
    [[wounds.cold]]
    from = "0"
    name = "Iced"
    effects = "frozn"
    [conditions.dazed]
    each_turn = "save luck or pron and blnd"
    [monsters.party]
    stats = "hp many"
    """
    text = refused(pack(body))
    assert "7 faults" in text
    assert all(word in text for word in ("Iced → from", "frozn", "luck", "mean prone", "mean blind", "many"))


def test_a_row_of_the_same_name_or_id_moves():
    rules = under(CORPSES, pack('[[wounds.fire]]\nfrom = 3\nname = "Alight"\nid = "Blazing"')).rules({})
    assert [(row.start, row.name) for row in rules.wounds["fire"]] == [(0, "Scorched"), (3, "Alight"), (10, "Crisped")]


def remarked(system, *texts):
    files = ()
    for text in texts:
        files = with_pack(files, check(text, system, files))
    return readable(remarks(system, files, {}))


def test_an_import_names_what_it_overrides():
    told = remarked(CORPSES, VENOM, EXAMPLES["The Fens"], starter(CORPSES))
    assert "**Rattled** from **Venom**" in told and "**death_at** and **initiative** from **The Fens**" in told
    assert "**katana** from" in remarked(TWO_D10, EXAMPLES["Far Shores"], pack("[weapons.Katana]\nload = 1", "2d10"))
    assert not remarked(CORPSES, VENOM, VENOM.replace('"Venom"', '"Copy"'))


def test_an_import_remarks_on_random_tables_that_cannot_be_rolled():
    tables = 'Loop = "[[Loop]]"\nA = "[[Missing]]"\nB = "[[C]]"\nC = "[[b]]"\nAgain = "[[Fen]]; [[Again]]"'
    told = remarked(CORPSES, EXAMPLES["The Fens"], pack(f"[random_tables]\n{tables}"))
    assert re.findall(r"(\w+)\*\* can never", told) == ["Loop", "B", "C"]
    assert re.findall(r"rolls \*\*(\w+)", told) == ["Missing"]
