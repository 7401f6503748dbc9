import pytest

from rules.engine.commands import Attack
from tests.rules.games.two_d10.fight import MISS, fight, melee

FIRE = "no weapon, weapon greatsword element fire"
DUELIST = "no weapon, damage bonus 0, agility 3, trained rapier, weapon dagger, weapon rapier"


@pytest.mark.parametrize(
    ("hale", "troll", "faces", "damage"),
    [
        ("", "", [6, 4], 10),
        ("", "", [8, 7], 20),
        ("", "", [6, 6], 20),
        ("", "", [10, 10], 40),
        ("", "", MISS, 0),
        ("stress 1", "", [8, 7], 10),
        ("no weapon, weapon greatsword magic 2", "", [5, 3], 12),
        ("no trained", "", [8, 7], 10),
        ("no weapon", "", [8, 4], 5),
        ("no weapon, fortitude -4", "", [10, 7], 2),
        ("precise 2", "", [6, 4], 30),
        ("precise 2", "", MISS, 0),
        (FIRE, "resist fire 1", [8, 7], 10),
        (FIRE, "resist cold 1", [8, 7], 20),
        (FIRE, "resist fire 3", [10, 10], 10),
        (f"{FIRE}, pierce fire 2", "resist fire 3", [8, 7], 10),
        (f"{FIRE}, pierce fire 5", "resist fire 1", [8, 7], 20),
        (f"{FIRE}, empower fire 1", "", [6, 4], 20),
        (f"{FIRE}, empower fire 5, precise 5", "resist fire 3", [8, 7], 0),
        ("empower fire 1", "", [6, 4], 10),
        ("bane undead 2", "", [6, 4], 10),
        ("bane undead 2", "tag Undead", [6, 4], 30),
        ("bane undead 2, bane outsider 1", "tag undead, tag outsider", [6, 4], 30),
    ],
)
def test_damage_is_base_times_degrees(hale, troll, faces, damage):
    game = melee(hale, troll)
    game.attack(faces)
    assert (game["Troll"].hp, game.question) == (100 - damage, None)


def test_a_modifier_is_added_to_the_roll():
    game = melee()
    game.attack([5, 3], modifier=2)
    assert game["Troll"].hp == 90


@pytest.mark.parametrize(("answer", "hp", "stress"), [("Take Stress", 70, 1), ("Accept", 100, 0)])
def test_stress_buys_a_near_miss_and_then_the_conditional_degrees_count(answer, hp, stress):
    game = melee(f"{FIRE}, precise 2", "resist fire 2")
    game.attack([8, 7])
    assert (list(game.question.options), game.question.default) == (["Take Stress", "Accept"], "Accept")
    game.answer(answer)
    assert (game["Troll"].hp, game["Hale"].stress) == (hp, stress)


def test_no_stress_is_offered_that_would_break_them_nor_to_npcs_nor_with_the_rule_off():
    last_straw, one_short = melee("stress 5"), melee("stress 4")
    last_straw.attack([9, 5])
    one_short.attack([9, 4])
    assert (last_straw.asked, one_short.asked) == (None, ("near miss", "Hale"))
    game = melee(near_miss_prompt=False)
    game.attack([4, 5])
    assert not game.question
    game = melee()
    game.next()
    game.attack([4, 6], "Troll")
    assert "Near Miss" in game.told and not game.question


def test_a_special_weapon_needs_training():
    assert "not `trained`" in melee("no weapon, weapon waraxe").why_not(Attack, target="Troll")
    game = melee("no weapon, weapon waraxe, trained waraxe")
    game.attack([6, 4])
    assert game["Troll"].hp == 92


def test_an_attack_uses_the_first_weapon_that_can_be_used():
    game = fight("no weapon, weapon waraxe, weapon sword, weapon crossbow unloaded, weapon spear, weapon bow")
    game.attack(MISS)
    assert "with spear" in game.told


def test_fists_can_be_named():
    game = melee()
    game.attack([8, 4], weapon="fists")
    assert game["Troll"].hp == 95


def test_two_weapons_split_agility_and_the_higher_constant_rolls_first():
    game = melee(DUELIST)
    game.attack([5, 6, 10, 7], dual=True)  # 15 for 1 × 4, then 20 for 2 × 1
    assert (game["Troll"].hp, game.of("Hale", "actions"), game["Hale"].attacks_left) == (94, 1, 0)


def test_the_two_weapon_talent_adds_to_attack_and_damage():
    game = melee(f"{DUELIST}, agility 6, two weapon 2")
    game.attack([5, 3, 5, 3], dual=True)
    assert game["Troll"].hp == 100 - 7 - 5


def test_two_weapons_can_strike_two_engaged_enemies():
    game = melee(DUELIST)
    game.join("Imp")
    assert "not engaged with **Imp**" in game.why_not(Attack, target="Troll", dual=True, second_target="Imp")
    game.turn("Imp")
    game.engage("Imp", "Hale")
    game.turn("Hale")
    game.attack([5, 6, 3, 4], dual=True, second_target="Imp")
    assert (game["Troll"].hp, game["Imp"].hp) == (96, 11)


def test_stress_taken_for_the_main_hand_weighs_on_the_other():
    game = melee(DUELIST)
    game.attack([4, 6], dual=True)
    game.answer("Take Stress", d10=[10, 7])
    assert game["Troll"].hp == 100 - 4 - 1


def test_a_strike_at_someone_who_has_just_gone_down_is_not_made():
    game = melee(DUELIST, "hp 4")
    game.attack([5, 6], dual=True)
    assert "does not strike with dagger" in game.told


@pytest.mark.parametrize("other", ["sword", "crossbow", "rapier", "Whip damage agility range reach"])
def test_two_weapons_must_both_be_usable_melee_and_agile(other):
    game = melee(f"no weapon, weapon dagger, weapon {other}")
    assert "Two weapons must" in game.why_not(Attack, target="Troll", dual=True)


@pytest.mark.parametrize(("rule", "dual", "bonus"), [(True, False, 1), (True, True, 0), (False, False, 0)])
def test_the_guard_bonus_lasts_until_their_next_turn(rule, dual, bonus):
    game = melee(DUELIST, guard_bonus=rule)
    game.attack(MISS * (1 + dual), dual=dual)
    game.next()
    assert game.of("Hale", "defense") == 15 + bonus
    game.next()
    assert game.of("Hale", "defense") == 15


def test_players_see_a_foes_total_and_none_of_its_sheet():
    game = melee(FIRE, "resist fire 1, precise 1")
    game.attack([8, 7])
    assert "Defense 15" in game.told and "90/100" in game.told and "1 for resistance" in game.told
    assert not any(secret in game.shown for secret in ("Defense", "90", "1 for"))
    game.next()
    game.attack([5, 6], "Troll")
    assert "🎲 **14**\n" in game.shown and "**14** = 2d10 (5, 6) + " in game.told
    assert not any(secret in game.shown for secret in ("Agility", "precise", "×"))


def test_players_are_told_of_a_foes_double_but_not_its_faces():
    game = melee()
    game.next()
    game.attack([6, 6], "Troll")
    assert "🎲 **15** · **double**, +1 degree\n" in game.shown
