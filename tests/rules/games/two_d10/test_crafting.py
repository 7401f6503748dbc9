import pytest

from rules.engine.commands import End, Start, Use
from rules.errors import Refusal
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.commands import DropProject, StartProject, TakeStress, WorkOnProject
from rules.games.two_d10.model.sheet import Sheet
from rules.sheets.stats import stats_line
from tests.rules.games.two_d10.fight import MISS, Table
from tests.rules.packs.examples import EXAMPLES, under
from tests.sheets import write


def workshop(hale="", price=160):
    game = Table(f"gold 100, mind 1, crafting 1, {hale}")
    game.play(StartProject, name="Shield", price=price, tokens=4, target=12)
    return game


def test_each_day_is_paid_for_and_its_degrees_move_the_tokens_but_not_below_zero():
    game = workshop()
    for faces, tokens in ([8, 7], 2), ([5, 4], 2), (MISS, 1), (MISS, 0), (MISS, 0):
        game.play(WorkOnProject, d10=faces, name="shi")
        assert game.of("Hale", "projects") == {"Shield": tokens}
    assert game["Hale"].gold == 50


def test_training_is_no_part_of_a_crafting_check():
    game = workshop("mind 0, crafting 0")
    game.play(WorkOnProject, d10=[8, 7], name="Shield")
    assert game.of("Hale", "projects") == {"Shield": 1}


def test_a_finished_project_becomes_an_item():
    game = workshop()
    game.play(WorkOnProject, d10=[10, 10], name="Shield")
    assert (game.of("Hale", "projects"), [item.name for item in game["Hale"].items]) == ({}, ["Shield"])


def test_the_days_cost_is_rounded_up_and_refused_without_the_gold():
    game = workshop("gold 21", price=161)
    game.play(WorkOnProject, d10=MISS, name="Shield")
    assert "costs 11 gold, and **Hale** has 10" in game.why_not(WorkOnProject, name="Shield")


def test_projects_wait_out_a_fight_and_keep_until_dropped():
    game = workshop().start()
    assert "not during a fight" in game.why_not(WorkOnProject, name="Shield")
    game.do(End())
    game.do(Start())
    assert "already begun" in game.why_not(StartProject, name="shield", price=1, tokens=1, target=1)
    game.play(DropProject, name="Shield")
    assert game.of("Hale", "projects") == {}


def craft(game, name, **options):
    """Make it in a day: 15 against 12 is the one token needed."""
    game.play(StartProject, name=name, price=4, tokens=1, target=12, **options)
    game.play(WorkOnProject, d10=[8, 7], name=name)
    return game["Hale"].stats()


def test_a_crafted_bow_shoots():
    game = Table("gold 9")
    craft(game, "Bow")
    game.start().attack([6, 4], weapon="Bow")  # 10 + 1 Agility + 2 training is a Near Miss against 15
    game.answer("Take Stress")
    assert game["Troll"].hp == 100 - (2 + 3 + 2)


def test_a_crafted_draught_heals():
    game = Table("gold 9, hp 5/20")
    craft(game, "Healing Draught")
    game.do(game.command(Use, item="Healing Draught"), d6=[3, 4])
    assert game["Hale"].hp == 12


def test_a_copy_is_of_what_was_carried_at_the_start():
    game = Table("gold 9, item Salve x3 heals 2d4")
    game.play(StartProject, name="salve", price=4, tokens=1, target=12)
    game.set("Hale", "no item Salve")
    game.play(WorkOnProject, d10=[8, 7], name="salve")
    assert game["Hale"].stats()["item Salve"] == "heals 2d4"


@pytest.mark.parametrize(
    ("carried", "name", "makes", "gear"),
    [
        ("weapon Zorp constant 4", "Zorp", None, {"weapon Zorp": "constant 4", "weapon Zorp 2": "constant 4"}),
        ("weapon Zorp constant 4", "Edge", "weapon zorp magic 1", {"weapon Zorp": "constant 4 magic 1"}),
        ("", "Twin", "weapon greatsword", {"weapon greatsword": "", "weapon greatsword 2": ""}),
        ("", "Rivets", "armor Mail base 14", {"armor Mail": "medium base 14 cap 2 penalty 1"}),
        ("", "Mail", None, {"armor Mail": "medium base 13 cap 2 penalty 1", "item Mail": ""}),
        ("", "Plate", None, {"armor Plate": "heavy base 15 cap 0 penalty 2", "item Mail": ""}),
        ("item Salve heals 2d4", "Batch", "item Salve x3", {"item Salve": "x4 heals 2d4"}),
        ("item Salve heals 2d4", "Best", "item Salve heals 9", {"item Salve": "heals 2d4", "item Salve 2": "heals 9"}),
        ("item Bow", "Bow", None, {"weapon Bow": ""}),
        ("", "Shield", "defense += 1", {"defense": "15"}),
    ],
)
def test_what_a_project_makes(carried, name, makes, gear):
    assert gear.items() <= craft(Table(f"gold 9, {carried}"), name, makes=makes).items()


@pytest.mark.parametrize(
    ("makes", "reason"),
    [
        ("a nice hat", "nothing that can be made"),
        ("side foes", "nothing that can be made"),
        ("weapon bow, weapon sword", "one stats entry"),
        ("armor Scales base 14", "light, medium or heavy"),
        ("weapon sword constant 9", "at most 5"),
        ("weapon greatsword magic += 1", "as it will be"),
    ],
)
def test_what_cannot_be_made_is_refused_at_the_start(makes, reason):
    assert reason in Table().why_not(StartProject, name="It", price=4, tokens=1, target=12, makes=makes)


def test_the_first_days_work_needs_the_material_and_uses_it_up():
    game = Table("gold 9")
    game.play(StartProject, name="Helm", price=4, tokens=9, target=12, material="Dragon Scale")
    assert "needs **Dragon Scale**" in game.why_not(WorkOnProject, name="Helm")
    game.set("Hale", "item dragon scale x2")
    for _ in range(2):
        game.play(WorkOnProject, d10=MISS, name="Helm")
    assert [item.count for item in game["Hale"].items] == [1]


def test_stress_buys_a_days_token_which_can_finish_the_work():
    game = workshop()
    game.set("Hale", "project Shield tokens 3")
    game.play(WorkOnProject, d10=[5, 4], name="Shield")
    game.play(TakeStress, check=1)
    hale = game["Hale"]
    assert (hale.projects, [item.name for item in hale.items], hale.stress, hale.gold) == ([], ["Shield"], 1, 90)


def test_a_near_miss_is_past_after_the_next_day_or_a_drop():
    game = workshop()
    for _ in range(2):
        game.play(WorkOnProject, d10=[5, 4], name="Shield")
    assert "is past" in game.why_not(TakeStress, check=1)
    game.play(DropProject, name="Shield")
    game.play(StartProject, name="Shield", price=9_000, tokens=1, target=99)
    assert "is past" in game.why_not(TakeStress, check=2)


def test_a_project_reads_back_from_its_stats_line():
    entry = "project Fine material cloak price 9 needs 2 target 12 tokens 1 material Moon Silk makes defense += 1"
    sheet = Sheet(id=1, name="Hale")
    write(sheet, entry, fresh=True)
    [project] = sheet.projects
    assert (project.name, project.material, project.makes) == ("Fine material cloak", "Moon Silk", "defense += 1")
    assert entry in stats_line(sheet.stats())
    with pytest.raises(Refusal, match="nothing that can be made"):
        write(sheet, "project Hat price 9 needs 2 target 12 makes dead")


def test_a_project_that_does_not_say_what_it_makes_goes_by_its_name():
    game = Table("gold 9, project Longbow price 4 needs 1 target 12")
    game.play(WorkOnProject, d10=[8, 7], name="Longbow")
    assert game["Hale"].weapons[-1].range == "medium"


@pytest.mark.parametrize(
    ("name", "makes"),
    [("Katana", None), ("Blade", "weapon Katana"), ("Brigandine", None), ("Coat", "armor Brigandine")],
)
def test_a_project_knows_a_packs_stock(name, makes):
    game = Table("gold 100, mind 1, crafting 1")
    game.rules = under(TWO_D10, EXAMPLES["Far Shores"]).rules({})
    game.play(StartProject, name=name, price=4, tokens=1, target=12, makes=makes)
    game.play(WorkOnProject, d10=[10, 10], name=name)
    hale = game["Hale"]
    assert (hale.weapons[-1].name, hale.weapons[-1].constant) == ("Katana", 4) or hale.armor.cap == 3
