import pytest

from rules.auto.automation import Automation
from rules.auto.plans import Plans, Subject
from rules.chance import Cup, RandomDice
from rules.engine import morale
from rules.engine.commands import End, GiveTurn, SetCondition
from rules.games.corpses import CORPSES
from tests.dice import ScriptedDice
from tests.game import Game
from tests.systems import WITH_RULES


def band(system=CORPSES, goblins=6, others=(), **house_rules):
    game = Game(system, **house_rules)
    game.add("Hero", player=True)
    for number in range(1, goblins + 1):
        game.add(f"Goblin {number}", "morale 7, gold 1")
    for name, stats in others:
        game.add(name, stats)
    game.do(GiveTurn(target=1), dice=RandomDice(1))
    return game


def fell(game, name, **faces):
    down = "dead" if game.system is CORPSES else "down"
    game.do(SetCondition(targets=(game[name].id,), name=down), **faces)


def wavering(game):
    return [each.name for each in morale.wavering(game.state)]


def autopilot(game):
    plans = Plans(autopilot=[Subject(kind="side", key="foes")])
    Automation(game.system, game.state, game.rules, Cup(ScriptedDice()), plans, auto_advance=False).run()


@pytest.mark.parametrize("system", WITH_RULES.values(), ids=WITH_RULES)
def test_they_roll_at_the_first_to_fall_and_at_half_and_break_only_over_their_number(system):
    game = band(system)
    fell(game, "Goblin 1", d6=[3, 4])
    assert not wavering(game) and "against 7" in game.told and "against" not in game.shown
    fell(game, "Goblin 2")
    fell(game, "Goblin 3", d6=[4, 4])
    assert wavering(game) == ["Goblin 4", "Goblin 5", "Goblin 6"]
    fell(game, "Goblin 4")


def test_each_kind_rolls_once_and_those_who_ran_count_toward_half():
    game = band(goblins=3, others=[("Orc", "morale 9"), ("Golem", "")])
    fell(game, "Goblin 1", d6=[6, 6, 1, 1])
    assert wavering(game) == ["Goblin 2", "Goblin 3"]
    game.do(morale.way_out(morale.wavering(game.state)), d6=[5, 5])
    assert wavering(game) == ["Orc"]


def test_one_roll_does_when_the_first_is_half_the_side():
    game = band(goblins=2)
    fell(game, "Goblin 1", d6=[1, 1])
    game.add("Goblin 3", "morale 7")
    fell(game, "Goblin 2")
    assert not wavering(game)


def test_the_house_rule_turns_it_off():
    game = band(morale=False)
    fell(game, "Goblin 1")
    assert not wavering(game)


def test_on_autopilot_they_flee_and_one_who_cannot_surrenders_its_gold():
    game = band(goblins=3)
    game.do(SetCondition(targets=(game["Goblin 3"].id,), name="stuck"))
    fell(game, "Goblin 1", d6=[6, 6])
    autopilot(game)
    assert [each.name for each in game.state.combatants] == ["Hero", "Goblin 1"]
    assert game.state.winner == "party" and game.state.loot.gold == 1


@pytest.mark.parametrize(("button", "left", "gold"), [(0, 2, 0), (1, 2, 2), (2, 4, 0)])
def test_otherwise_the_gm_chooses(button, left, gold):
    game = band(goblins=3)
    fell(game, "Goblin 1", d6=[6, 6])
    game.do(morale.offers(game.state)[button].command)
    assert (len(game.state.combatants), game.state.loot.gold if game.state.loot else 0) == (left, gold)
    assert not morale.offers(game.state)


def test_the_next_fight_starts_afresh():
    game = band()
    fell(game, "Goblin 1", d6=[6, 6])
    game.do(End())
    assert not game.state.routed and not game.state.next_morale


@pytest.mark.parametrize("its_morale", ["", ", morale 11"])
def test_a_foe_under_an_alias_shares_the_roll_of_those_it_passes_for_and_keeps_its_own_nerve(its_morale):
    game = band(goblins=5, others=[("Dragon", f"alias Goblin 6{its_morale}")])
    fell(game, "Goblin 1", d6=[1, 1])
    assert game.shown.count("Morale") == 1 and "Goblin 6" in game.shown and "Dragon" not in game.shown
    fell(game, "Goblin 2")
    fell(game, "Goblin 3", d6=[5, 5])
    assert wavering(game) == ["Goblin 4", "Goblin 5"]
