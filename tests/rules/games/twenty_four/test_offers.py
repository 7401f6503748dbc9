"""What players are shown and offered, and what autopilot picks."""

import pytest

from rules.engine.commands import Next
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.twenty_four.model.commands import SetGoal
from rules.games.twenty_four.model.house_rules import HouseRules
from tests.rules.games.twenty_four.fight import LEGENDARY, MISS, PARTIAL, SUCCESS, Fight
from tests.text import readable

FOE = "melee 2, stamina 7, armor medium, weapon Sword, tag Sly"


def buttons(fight):
    return [offer.label for offer in TWENTY_FOUR.legal(fight.state, fight.rules) if not offer.menu]


def policy(fight):
    return TWENTY_FOUR.simple(fight.state, fight.rules, fight.state.turn)


def test_the_card_has_one_button_for_each_enemy_and_then_ends_the_turn():
    fight = Fight()
    fight.join("Thug")
    assert buttons(fight) == ["Attack Guard", "Close on Thug", "Pass"]
    fight.act("harm", MISS)
    assert buttons(fight) == ["End turn"]


def test_every_intent_weapon_and_tag_can_be_played_from_the_menus():
    fight = Fight("weapon Sword, weapon Knife, tag Veteran")
    commands = [offer.command for offer in TWENTY_FOUR.legal(fight.state, fight.rules)]
    for intent in ("harm", "position", "control", "tempo", "read"):
        assert fight.declare(intent) in commands and fight.declare(intent, tags="Veteran") in commands
    assert fight.declare("harm", weapon="Knife") in commands


def test_an_action_with_a_tag_names_its_weapon_and_keeps_its_buttons_words():
    fight = Fight("weapon Knife, weapon Maul two-handed crushing, tag Veteran")
    fight.join("Thug")
    offers = {offer.label: offer.command for offer in TWENTY_FOUR.legal(fight.state, fight.rules)}
    assert offers["Attack Guard (Maul) as Veteran"] == fight.declare("harm", weapon="Maul", tags="Veteran")
    assert offers["Attack Guard (Knife) as Veteran"] == fight.declare("harm", tags="Veteran")
    assert offers["Close on Thug as Veteran"].intent == "position"


def test_options_say_what_they_would_do_now():
    fight = Fight("weapon Maul two-handed crushing", "stamina 1, left arm 2", terrain="wall")
    fight.place("Guard", "wall")
    fight.act("harm", PARTIAL)
    assert "no help here" in fight.hint("Minor and property")
    fight.answer("Two Minors")
    assert "they collapse" in fight.hint("Right arm") and fight.hint("Legs") == "injured; 1 more wound would disable"
    fight.answer("Legs")
    assert fight.hint("Push").startswith("blocked at the wall")
    assert fight.hint("Drain stamina") == "1 stamina (1 → 0: a collapse)"
    assert fight.hint("Drain stamina", secrets=False) == "1 stamina"


def test_players_see_a_foes_total_but_not_its_numbers():
    fight = Fight(guard=FOE)
    fight.act("harm", SUCCESS)
    assert "DC 15 (13 + 2 parry)" in fight.told and "6/7" in fight.told
    assert "DC 13 + their parry" in fight.shown and fight.shown.endswith("→ hurt")
    fight.answer("Damage armor")
    assert fight.shown.endswith("armor integrity")
    fight.act("harm", [], actor="Guard", tags="Sly", d10=[1, 2], d4=1)
    assert "🎲 Melee **7**\n" in fight.shown and "d10 (2)" in fight.told and "Sly" not in fight.shown
    fight.turn("Guard")
    lines = TWENTY_FOUR.view(fight.state, fight.rules) + fight.turn_card()
    assert "medium" in readable(lines) and "medium" not in readable(lines, secrets=False)


def test_the_manual_follows_the_house_rules_and_marks_rulings():
    manual = TWENTY_FOUR.manual(HouseRules(base_dc=11, pressure_cap=5, max_dice="kept"))
    assert "[R] The DC is 11" in manual["the roll"] and "up to 5" in manual["pressure"]
    assert "Only kept dice" in manual["outcomes"]


@pytest.mark.parametrize(
    ("ira", "at", "intent", "weapon"),
    [
        ("weapon Knife, weapon Maul two-handed", "melee", "harm", "Maul"),
        ("weapon Bow ranged", "separated", "harm", "Bow"),
        ("weapon Knife", "separated", "position", None),
        ("legs 3", "separated", "read", None),
        ("condition controlled harm", "melee", "control", None),
    ],
)
def test_autopilot_harms_if_it_can_and_else_gets_into_reach(ira, at, intent, weapon):
    fight = Fight(ira, at=at)
    assert policy(fight) == fight.declare(intent, weapon=weapon)


def test_autopilot_leaves_a_hazard_and_passes_with_no_enemy():
    fight = Fight(terrain="hazard, wall")
    fight.place("Ira", "hazard")
    fight.do(policy(fight), d12=SUCCESS)
    while fight.question:
        fight.do(policy(fight))
    assert fight["Ira"].spot == "open"
    fight.condition("Guard", "down")
    fight.turn("Ira")
    assert policy(fight) == Next()


@pytest.mark.parametrize(
    ("guard", "goal", "answers"),
    [
        ("armor light, integrity 1", 0, ["Damage armor", "Drain stamina", "Exhaust"]),
        ("footing 2", 0, ["Drain stamina", "Drain stamina", "Pin"]),
        ("", 9, ["Advance goal", "Advance goal", "Seize objective"]),
    ],
)
def test_autopilot_takes_the_shortest_way_to_win(guard, goal, answers):
    fight = Fight(guard=guard)
    fight.do(SetGoal(side="party", needed=goal))
    fight.act("tempo", LEGENDARY)
    for answer in answers:
        assert policy(fight).choice == answer
        fight.answer(answer)


def test_players_see_a_foes_initiative_and_critical_without_the_dice():
    fight = Fight(guard="melee 2")
    fight.join("Hound", d12=(2, 3))
    assert fight.shown == "🎲 **Hound**'s initiative: **5**" and "2d12 (2, 3)" in fight.told
    fight.act("harm", [], actor="Guard", d10=[10, 3])
    assert "🎲 Melee **17** · ★ 1 die at the maximum\n" in fight.shown
