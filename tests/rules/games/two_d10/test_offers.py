import pytest

from rules.engine.commands import Attack, Cast, Move, Next, Use
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.commands import Blaze, Block, Engage, HoldBack, Load, Ready, Step, Trigger
from rules.games.two_d10.words.view import map_in_words
from tests.rules.games.two_d10.fight import MISS, fight, melee
from tests.text import readable


def buttons(game):
    return [label for label, offer in game.offers.items() if not offer.menu]


def card(game, *, secrets=True):
    return readable(game.turn_card(), secrets=secrets)


def test_the_buttons_follow_the_turn():
    game = fight()
    assert buttons(game) == ["Engage and attack Troll", "End turn"]
    game.engage()
    assert buttons(game) == ["Attack Troll", "End turn"]
    game.attack(MISS)
    assert buttons(game) == ["End turn"] and "●○○ 1 action · no attack left" in card(game)
    game.play(Step)
    assert list(game.offers) == ["End turn"] and "is spent" in card(game)


def test_only_what_can_be_paid_for_is_offered():
    game = melee("spell points 1, spell Cheap actions 6 cost 1 base 1, spell Dear actions 1 cost 2 base 1")
    game.zones("Bank", "Bog", Bog="very difficult")
    assert {"Cheap on Troll", "Block the way to Bog"} <= set(game.offers)
    assert not {"Dear on Troll", "Move to Bog"} & set(game.offers)


def test_others_are_offered_their_trigger_and_their_blaze():
    game = melee()
    game.join("Vex", "hp 0", player=True)
    game.play(Ready, trigger="it roars")
    game.next()
    assert "Trigger: Hale" in buttons(game) and game.offers["Blaze of Glory: Vex"].menu
    game.play(Trigger)
    assert buttons(game) == ["Attack Troll", "Hold back", "End turn"] and "Hale's readied action" in card(game)
    assert TWO_D10.forfeit(game.state, game["Hale"]) == HoldBack(actor=game["Hale"].id)


def test_the_card_and_the_status_keep_a_foes_numbers_from_players():
    game = fight(troll="extra attacks 6, spell points 77, stress 2")
    game.next()
    status = TWO_D10.view(game.state, game.rules)
    assert all(secret in card(game) + readable(status) for secret in ("100", "7 attacks", "Defense 15", "77", "Stress"))
    shown = card(game, secrets=False) + readable(status, secrets=False)
    assert not any(secret in shown for secret in ("100", "attack", "Defense 15", "77", "Stress"))


def test_the_map_in_words():
    game = melee().zones("Bank", "Marsh", Marsh="difficult")
    game.play(Block)
    assert list(map(readable, map_in_words(game.state))) == [
        "**Bank** (linked to Marsh): **Hale**, engaged with Troll, blocking the way to Marsh; "
        "**Troll**, engaged with Hale",
        "**Marsh** (difficult, linked to Bank): empty",
    ]
    game.grid(5, 5).terrain("C1-C3, C5, D5", "wall")
    assert list(map(readable, map_in_words(game.state)))[1:] == [
        "Wall: C1-C3, C5, D5.",
        "A3: **Hale**",
        "E3: **Troll**",
    ]


def test_the_manual_follows_the_house_rules():
    usual = TWO_D10.manual(TWO_D10.HouseRules())
    changes = {"concentration_target": 15, "recovery": "hour"}
    for name, field in TWO_D10.HouseRules.model_fields.items():
        assert TWO_D10.manual(TWO_D10.HouseRules(**{name: changes.get(name, not field.default)})) != usual, name


def turn_of(game):
    kinds = []
    while game.state.turn.name == "Hale" and game.state.up():
        kinds.append(type(game.autopilot()))
        while game.question:
            game.autopilot()
    return kinds


@pytest.mark.parametrize(
    ("hale", "troll_at", "kinds"),
    [
        ("", "A", [Engage, Attack, Next]),
        ("", "C", [Move, Move, Engage]),
        ("weapon bow", "D", [Move, Attack, Next]),
        ("no weapon, weapon crossbow", "C", [Attack, Load]),
        ("hp 2/20, item Potion heals 9", "A", [Use, Engage, Attack]),
        ("weapon bow, spell Bolt actions 2 base 30", "B", [Cast, Next]),
    ],
)
def test_autopilot_in_zones(hale, troll_at, kinds):
    game = fight(hale).zones(*"ABCD")
    game.place("Troll", troll_at)
    assert turn_of(game) == kinds


def test_autopilot_steps_clear_to_shoot():
    assert turn_of(melee("no weapon, weapon bow")) == [Step, Attack]


def test_autopilot_keeps_allies_out_of_an_area():
    game = fight("weapon bow, spell Blast actions 2 base 30 area zone")
    game.join("Vex", player=True)
    assert Cast not in turn_of(game)


def test_autopilot_finds_the_way_round_a_wall():
    game = fight().grid(Hale="A1", Troll="C1")
    game.terrain("B1-B5", "wall")
    assert turn_of(game) == [Move, Move, Attack]


def test_autopilot_takes_every_opening_and_no_stress():
    game = melee().zones("A", "B")
    game.attack([4, 5])
    assert game.autopilot().choice == "Accept"
    game.move("B")
    assert game.autopilot().choice == "Attack"


def test_a_distant_enemy_on_a_grid_can_be_approached_from_the_menu():
    game = fight().grid(26, 3, Hale="A2", Troll="Z2")
    assert "Engage Troll" not in game.offers
    game.do(game.offers["Advance to G2"].command)
    assert (game.of("Hale", "zone"), game.of("Hale", "actions")) == ("G2", 2)


def test_a_button_says_when_it_takes_more_than_one_action():
    game = fight("weapon crossbow unloaded").zones("Bog", Bog="very difficult")
    assert buttons(game) == ["Engage Troll (3 actions)", "Load crossbow (2 actions)", "End turn"]
    game.do(game.offers["Engage Troll (3 actions)"].command)
    assert game.of("Hale", "actions") == 0


def test_a_button_says_what_the_way_there_risks():
    game = fight().grid(12, 3, Hale="A1", Troll="D2")
    game.join("Imp", at="J2")
    game.turn("Troll")
    game.play(Block, "Troll")
    game.turn("Hale")
    assert "Engage and attack Imp (3 actions, Fortitude contest, provokes)" in buttons(game)


def test_someone_engaged_reaches_for_a_melee_weapon_by_button_and_by_command():
    game = melee()
    game.set("Troll", "no weapon, weapon bow, weapon sword")
    game.next()
    assert game.offers["Attack Hale"].command.weapon == "sword"
    assert "provokes" in readable(game.offers["Attack Hale with bow"].hint)
    game.attack([7, 4], "Troll")  # 11 + 3 Agility against 14, for a sword's 3 + 2 Fortitude
    assert game["Hale"].hp == 15


@pytest.mark.parametrize(("provokes", "label"), [(True, "Shoot Hale (provokes)"), (False, "Attack Hale")])
def test_a_shot_that_provokes_says_so_without_naming_a_foes_weapon(provokes, label):
    game = melee(troll="no weapon, weapon bow", ranged_provokes=provokes)
    game.next()
    assert buttons(game) == [label, "End turn"]


def test_a_spell_says_what_it_costs_and_risks():
    game = melee("spell points 3, spell Doom actions 5 cost 3 base 9")
    assert readable(game.offers["Doom on Troll"].hint) == "5 actions · provokes · 3 points · runs into your next turn"


def test_the_card_says_what_ending_the_turn_would_cost():
    game = fight("spell Ward actions 1 sustained")
    game.cast("Ward")
    assert "Ending the turn" not in card(game)
    game.turn("Hale")
    assert "ends what is not sustained: Ward" in card(game)
    game.damage("Hale", 99)
    game.play(Blaze)
    assert "the death of Hale" in card(game)
