"""Initiative, harm, weapons, saves and conditions at an open table."""

import pytest

from rules.engine.commands import Attack, Damage, Depart, End, ForceSave, Next, SetCondition, SetStats, Start
from rules.games.open_table import OPEN_TABLE
from tests.game import Game
from tests.text import readable


def table(rules=None, **sheets):
    game = Game(OPEN_TABLE, **rules or {})
    for name, stats in sheets.items():
        game.add(name.replace("_", " "), stats, player=name == "Elf")
    return game


def turns(game, count):
    return [(game.do(Next()), game.state.turn.name)[1] for _ in range(count)]


def press(game, label, blow=-1):
    game.do([each for each in OPEN_TABLE.follow_ups(game.state) if each.label == label][blow].command)


def test_a_number_set_in_an_encounter_is_for_that_fight_alone():
    game = table(Elf="initiative +3", Orc="initiative 16", Imp="initiative 15")
    game.do(SetStats(who=(1,), stats="initiative 15.5"))
    assert turns(game, 3) == ["Orc", "Elf", "Imp"]
    game.do(End())
    game.do(Start())
    game.do(Next(), d20=12)
    assert game.exported("Elf")["initiative"] == 15


def test_the_party_wins_a_tie_and_then_the_higher_bonus():
    game = table(Slug="", Stoat="initiative +4", Elf="initiative -1")
    game.do(Next(), d20=[14, 10, 15])
    assert [game.state.turn.name, *turns(game, 2)] == ["Elf", "Stoat", "Slug"]


def test_like_monsters_share_a_roll_and_so_does_one_who_comes_late():
    game = table({"group_initiative": True}, Orc_1="", Orc_2="", Imp="")
    game.do(Next(), d20=[7, 3])
    game.add("Orc 3")
    assert list(game.state.initiatives.values()) == [7, 7, 3, 7]


def test_initiative_is_rolled_again_from_the_second_round():
    game = table({"reroll_initiative": True}, Elf="", Orc="initiative 10")
    game.do(SetStats(who=(1,), stats="initiative 20"))
    assert turns(game, 2) == ["Elf", "Orc"]
    game.do(Next(), d20=2)
    assert (game.state.round, game.state.turn.name) == (2, "Orc")


def test_a_downed_players_character_gets_a_turn_until_dead():
    game = table(Elf="hp 0/5, initiative 9", Orc="initiative 5", Imp="hp 0/5, initiative 1")
    assert turns(game, 4) == ["Elf", "Orc", "Elf", "Orc"]
    game.do(SetCondition(targets=(1,), name="dead"))
    assert turns(game, 1) == ["Orc"]


@pytest.mark.parametrize(("type_", "hp", "temp"), [(None, 18, 0), ("Cold", 20, 2), ("acid", 20, 5), ("holy", 11, 0)])
def test_traits_come_first_and_then_temporary_hp(type_, hp, temp):
    game = table(Elf="hp 20, temp hp 5, resist fire, cold, immune acid, vulnerable to holy damage")
    game.do(Damage(targets=(1,), amount="7", type=type_))
    assert (game["Elf"].hp, game["Elf"].temp_hp) == (hp, temp)


@pytest.mark.parametrize(
    ("weapon", "dice", "hp"),
    [
        ("Bow d8+2", {"d8": 5}, 130),
        ("Long Sword attack +5 d8+dex slashing + d6 fire", {"d20": 9, "d8": 5, "d6": 5}, 128),
        ("Sting (+4 to hit, 1d4 + 3 fire)", {"d20": 9, "d4": 4}, 134),
        ("Staff d6 (d8 two-handed), attack +1", {"d20": 9, "d6": 4}, 133),
        ("Fist attack +3 1+dex bludgeoning", {"d20": 9}, 134),
        ("Spark (+0 to hit, 4 fire)", {"d20": 9}, 135),
        ("Axe attack 2d6+1 d{1,1,4}", {"d6": [2, 3], "d3": 3}, 133),
    ],
)
def test_an_attack_rolls_what_the_weapon_has_and_deals_nothing_until_applied(weapon, dice, hp):
    game = table(Elf=f"dex 2, weapon {weapon}", Orc="hp 137, resist fire")
    game.do(Attack(actor=1, target=2), **dice)
    assert game["Orc"].hp == 137 and "Damage" in game.shown
    press(game, "Apply")
    assert game["Orc"].hp == hp and str(hp) not in game.shown and not OPEN_TABLE.follow_ups(game.state)


@pytest.mark.parametrize("details", ["attack +9/+4", "+9/+4 to hit", "attack +9 15 ft", "attack +9 2-handed"])
def test_only_the_first_of_several_bonuses_is_rolled_and_a_range_is_no_damage(details):
    game = table(Elf=f"weapon Net {details}", Orc="hp 9")
    game.do(Attack(actor=1, target=2), d20=3)
    assert "Attack **12**" in game.shown and not OPEN_TABLE.follow_ups(game.state)


def test_a_sheets_card_shows_temporary_hp_once():
    elf = table(Elf="hp 9, temp hp 4")["Elf"]
    assert "temp hp" not in elf.for_reading() and elf.as_written()["temp hp"] == "4"


def test_an_earlier_blow_can_still_be_halved_and_a_foes_dice_are_secret():
    game = table(Elf="hp 20", Orc="weapon Axe attack +7 d12")
    game.do(Attack(actor=2, target=1, edge="advantage", modifier=1), d20=[3, 11], d12=9)
    assert "**19**" in game.shown and "d20" not in game.shown and "d12" not in game.shown
    game.do(Attack(actor=2, target=1), d20=1, d12=2)
    press(game, "Half", blow=0)
    assert game["Elf"].hp == 16


@pytest.mark.parametrize("stats", ["", "weapon Stick"])
def test_with_nothing_to_roll_an_attack_points_to_roll(stats):
    assert "/roll" in table(Elf=stats, Orc="").refused(Attack(actor=1, target=2))


def test_a_save_takes_a_save_bonus_before_the_score():
    game = table(Elf="hp 20, dex 0, dex save 5", Orc="hp 20, dexterity 1", Imp="hp 20")
    game.do(ForceSave(targets=(1, 2, 3), ability="Dex", dc=13, damage="9", half=True), d20=[8, 12, 12])
    assert [each.hp for each in game.state.combatants] == [16, 16, 11]
    assert "`dc`" in game.refused(ForceSave(targets=(1,), ability="dex", damage="9"))


@pytest.mark.parametrize(("at_start", "held"), [(False, [True, True, False]), (True, [True, False, False])])
def test_a_condition_can_end_on_anothers_turn(at_start, held):
    game = table(Elf="initiative 9", Orc="initiative 5")
    game.do(Next())
    game.do(SetCondition(targets=(2,), name="dazed", until=1, at_start=at_start))
    assert "dazed (1 turn left)" in readable(game["Orc"].summary())
    assert [(game.do(Next()), bool(game["Orc"].conditions))[1] for _ in held] == held


def test_it_goes_by_rounds_once_the_other_has_left():
    game = table(Elf="initiative 9", Orc="initiative 5")
    game.do(Next())
    game.do(SetCondition(targets=(1,), name="dazed", until=2))
    game.do(Depart(who=(2,)))
    turns(game, 2)
    assert not game["Elf"].conditions


def test_a_condition_with_a_value_replaces_its_earlier_self():
    game = table(Elf="condition frightened 2, condition prone")
    for name in ("Frightened 1", "frightened"):
        game.do(SetCondition(targets=(1,), name=name))
    assert game["Elf"].conditions == ["prone", "Frightened 1"]
