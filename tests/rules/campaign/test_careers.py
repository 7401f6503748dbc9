from itertools import product

import pytest

from rules.campaign.careers import GainLevel, read_thresholds, xp_for
from rules.campaign.commands import Award, Give, TakeLoot
from rules.campaign.fates import Flee, Withdraw, bequeath
from rules.chance import RandomDice
from rules.engine.commands import Answer, Attack, Depart, End, GiveTurn, Heal, Save, SetCondition, Start
from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.games.open_table import OPEN_TABLE
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.commands import Blaze, Engage
from tests.game import Game

GUIDED = pytest.mark.parametrize("system", [CORPSES, TWO_D10, TWENTY_FOUR], ids=lambda each: each.KEY)
EVERY = pytest.mark.parametrize("system", [CORPSES, TWO_D10, TWENTY_FOUR, OPEN_TABLE], ids=lambda each: each.KEY)


def with_kit(stats="", system=CORPSES):
    game = Game(system)
    game.add("Kit", stats, player=True)
    return game


def kits_turn(system, stats=""):
    game = with_kit(stats, system)
    game.add("Orc", "weapon Sword")
    game.do(GiveTurn(target=1), dice=RandomDice(1))
    return game


@GUIDED
@pytest.mark.parametrize("score", [3, 18])
def test_every_kit_and_gear_makes_an_armed_sheet_with_no_remark(system, score):
    creation = system.CREATION
    for chosen in product(creation.kits.choices, *(step.choices for step in creation.gear)):
        sheet = system.Sheet(id=0, name="Kit")
        stats = creation.stats([score] * len(creation.standard), [*creation.abilities[:2], *chosen])
        assert system.STATS.write(sheet, stats, fresh=True) == [] and sheet.weapons and sheet.active


def test_the_best_two_scores_go_where_they_are_put_and_the_rest_in_order():
    creation = CORPSES.CREATION
    stats = creation.stats([9, 18, 3, 15, 12, 6], [creation.abilities[2], creation.abilities[3]])
    assert with_kit(stats)["Kit"].abilities == {"wis": 3, "dex": 2, "str": 1, "con": 0, "int": -1, "cha": -2}


def test_a_corpses_level_adds_a_hit_dies_roll():
    game = with_kit("level 2, hit die d8, hp 5/12")
    game.do(GainLevel(actor=1), d8=3)
    assert (game["Kit"].level, game["Kit"].hp, game["Kit"].max_hp) == (3, 8, 15)


@pytest.mark.parametrize(("stats", "choice", "hp"), [("", None, 22), ("", "mag", 19), (", hp 30", None, 35)])
def test_a_2d10_level_adds_the_classs_hp(stats, choice, hp):
    game = with_kit(f"class warrior 1{stats}", TWO_D10)
    game.do(GainLevel(actor=1, choice=choice))
    assert (game["Kit"].levels, game["Kit"].hp, game["Kit"].max_hp) == (2, hp, hp)


def test_a_24_level_raises_a_rank_that_is_not_at_the_top():
    game = with_kit("melee 6, lore 1", TWENTY_FOUR)
    game.do(GainLevel(actor=1, choice="lore"))
    assert (game["Kit"].ranks["lore"], game["Kit"].levels) == (2, 2)
    assert game.refused(GainLevel(actor=1, choice="melee"))


def test_no_level_comes_at_the_top_to_the_dead_or_in_a_fight():
    for game in (with_kit("level 20"), with_kit("dead"), kits_turn(CORPSES)):
        assert game.refused(GainLevel(actor=1))


def test_levels_past_the_last_threshold_cost_as_much_as_it_did():
    assert [xp_for(level, read_thresholds("1,000, 3,000")) for level in range(1, 6)] == [0, 1000, 3000, 5000, 7000]
    for text in ("", "0", "20, 10", "many"):
        with pytest.raises(Refusal):
            read_thresholds(text)


@EVERY
def test_someone_who_flees_is_out_until_the_fight_ends(system):
    game = kits_turn(system)
    game.do(Flee(actor=1))
    assert (game["Kit"].fate, game.state.winner) == ("fled", "foes")
    game.do(End())
    assert game["Kit"].active


@EVERY
def test_no_escape_forbids_fleeing(system):
    game = kits_turn(system)
    game.do(SetCondition(targets=(1,), name="no escape"))
    assert "escape" in game.refused(Flee(actor=1))
    assert "Flee" not in [offer.label for offer in system.legal(game.state, game.rules)]


@pytest.mark.parametrize("system", [CORPSES, TWO_D10], ids=lambda each: each.KEY)
def test_nothing_reaches_someone_who_has_fled(system):
    game = kits_turn(system)
    game.do(Flee(actor=1))
    game.do(GiveTurn(target=2))
    assert "fled" in game.refused(Attack(actor=2, target=1))
    assert not any("Kit" in offer.label for offer in system.legal(game.state, game.rules))


def test_fleeing_provokes_in_2d10():
    game = kits_turn(TWO_D10)
    game.do(Engage(actor=1, target=2))
    game.do(Flee(actor=1))
    assert (game.question.kind, game["Kit"].fled) == ("opportunity attack", False)
    game.do(Answer(choice="Pass"))
    assert game["Kit"].fled and not game.state.engagements and game.refused(Blaze(actor=1))


def test_the_pinned_cannot_flee_in_corpses():
    assert "pinned" in kits_turn(CORPSES, "condition pinned").refused(Flee(actor=1))


def test_leaving_the_table_does_not_take_back_a_flight():
    game = kits_turn(CORPSES)
    game.do(Flee(actor=1))
    game.do(Depart(who=(1,)))
    assert game.state.departed[0].sheet.fled


@EVERY
def test_foes_who_leave_alive_are_kept_until_the_next_encounter(system):
    game = kits_turn(system)
    game.do(Withdraw(who=(2,), how="surrendered"))
    game.do(End())
    assert [(each.sheet.name, each.how) for each in game.state.withdrawn] == [("Orc", "surrendered")]
    game.do(Start())
    assert not game.state.withdrawn


def test_the_dead_leave_their_gear_and_get_back_what_is_still_there():
    game = with_kit("gold 20, rations 2, item Torch x3, weapon Sword, weapon Bite d4 piercing, dead")
    game.add("Wren", "gold 1", player=True)
    game.do(End())
    assert bequeath(game.state)[0] == [game["Kit"]] and bequeath(game.state) == ([], [])
    assert (game["Kit"].gold, [each.name for each in game["Kit"].weapons]) == (0, ["Bite"])
    for command in (TakeLoot(actor=1, what="gold"), Give(actor=2, to=1, what="1 gold"), Award(targets=(1,), xp=1)):
        assert "dead" in game.refused(command)
    game.do(TakeLoot(actor=2, what="15 gold"))
    game.do(TakeLoot(actor=2, what="Sword"))
    game.state.loot.gold += 100
    game.do(Heal(targets=(1,)))
    kit = game["Kit"]
    assert (kit.gold, kit.rations, kit.items[0].count, len(kit.weapons), game.state.loot.gold) == (5, 2, 3, 1, 100)


@pytest.mark.parametrize(("face", "cracks"), [(6, True), (7, False)])
def test_a_roll_to_crack_is_at_or_under_stress(face, cracks):
    game = with_kit("stress 6")
    game.do(Save(actor=1, ability="Crack"), d20=face)
    assert game["Kit"].has("cracked") is cracks
