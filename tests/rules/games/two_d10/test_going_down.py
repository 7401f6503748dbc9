import pytest

from rules.engine.commands import Act, Cast, End, Heal, Rest, SetCondition, Use
from rules.games.two_d10.model.commands import Blaze, Coup, Engage, Ready, Trigger
from tests.rules.games.two_d10.fight import MISS, Table, fight, melee


def test_hp_stops_at_zero_where_you_are_down_and_engaged_with_nobody():
    game = melee(troll="hp 15")
    game.attack([10, 10])
    assert (game["Troll"].hp, game["Troll"].status, game.of("Hale", "engaged")) == (0, "down", [])
    assert "can't be engaged" in game.why_not(Engage, target="Troll")


@pytest.mark.parametrize(("stress", "conditions"), [(0, []), (5, ["broken"])])
def test_getting_back_up_costs_a_stress_which_can_break_you(stress, conditions):
    game = fight(f"hp 0, stress {stress}")
    game.do(Heal(targets=(game["Hale"].id,), amount="3"))
    assert (game["Hale"].hp, game["Hale"].stress, game.of("Hale", "conditions")) == (3, stress + 1, conditions)


def test_the_broken_cannot_act_or_keep_a_side_in_the_fight():
    game = fight()
    game.set("Hale", "stress 6")
    assert "broken" in game.why_not(Act, what="shout")
    assert game.state.decided and game["Hale"].status == "active"


def test_a_coup_de_grace_takes_three_actions_on_someone_down_in_your_zone():
    game = melee().zones("A", "B")
    assert "who is down" in game.why_not(Coup, target="Troll")
    game.damage("Troll", 100)
    assert "takes 3 actions" in game.why_not(Coup, target="Troll")
    game.turn("Hale")
    game.place("Troll", "B")
    assert "too far" in game.why_not(Coup, target="Troll")
    game.place("Troll", "A")
    game.play(Coup, target="Troll")
    assert (game["Troll"].status, game.of("Hale", "actions")) == ("dead", 0)


def blazing(hale="", troll=""):
    """Hale blazes in the Troll's turn, which has one action and no attack left."""
    game = fight(hale, troll)
    game.next()
    game.engage("Troll", "Hale")
    game.attack(MISS, "Troll")
    game.damage("Hale", 99)
    game.play(Blaze)
    return game


def test_a_blaze_is_a_full_turn_after_which_play_resumes_exactly():
    game = blazing("spell points 0/4")
    assert [game.of("Hale", key) for key in ("hp", "spell_points", "actions", "stress")] == [1, 4, 3, 0]
    interrupted, _ = game.state.open_turns()
    assert game.next() == "Troll"
    assert (game["Hale"].status, game.of("Troll", "actions"), game.state.turn_number) == ("dead", 1, interrupted)
    assert game["Troll"].attacks_left == 0


def test_each_roll_is_a_double_ten_untouched_by_stress_or_resistance():
    game = blazing("no weapon, weapon greatsword element fire, stress 5", "resist fire 3")
    game.engage()
    game.attack([])
    assert game["Troll"].hp == 60


def test_the_broken_can_blaze():
    game = fight()
    game.set("Hale", "hp 0, stress 9")
    game.play(Blaze)
    assert game.state.up() == [game["Hale"]]


def test_enemy_saves_are_two_degrees_worse():
    game = blazing("spell Burn actions 3 base 2 element fire area zone save will", "resist fire 3")
    game.join("Vex", player=True)
    game.cast("Burn", d10=[8, 4, 8, 4])
    assert (game["Troll"].hp, game["Vex"].hp) == (96, 12)


def test_no_damage_or_condition_touches_them():
    game = blazing().zones("A", "B")
    game.engage()
    game.move("B")
    game.answer("Attack", d10=[10, 10])
    game.damage("Hale", 50)
    game.do(SetCondition(targets=(game["Hale"].id,), name="blinded"))
    assert [game.of("Hale", key) for key in ("hp", "conditions", "zone")] == [1, [], "B"]


def test_not_even_a_potions_dice_are_thrown():
    game = blazing("item Potion heals 2d4")
    game.join("Vex", "hp 1/12", player=True)
    game.play(Use, item="Potion", target="Vex")
    assert game["Vex"].hp == 9


def test_no_spell_may_outlast_the_turn():
    assert "outlast" in blazing("spell Doom actions 4 base 9").why_not(Cast, spell="Doom", target="Troll")


def test_a_blaze_needs_zero_hp_a_fight_and_no_open_question():
    assert "at 0 HP" in fight().why_not(Blaze)
    assert "only for a fight" in Table("hp 0").why_not(Blaze)
    game = melee()
    game.join("Vex", "hp 0", player=True)
    game.attack([4, 5])
    assert "has to answer" in game.why_not(Blaze, "Vex")


def test_blazes_nest():
    game = blazing()
    game.join("Vex", "hp 0", player=True)
    game.play(Blaze, "Vex")
    assert [game.next(), game.next()] == ["Hale", "Troll"]


def test_a_blaze_in_their_own_turn_passes_play_on():
    game = fight()
    game.damage("Hale", 99)
    game.play(Blaze)
    assert (game.next(), game.state.round) == ("Troll", 1)


def test_there_is_no_way_out_of_a_blaze():
    ended, overruled = blazing(), blazing()
    ended.do(End())
    overruled.turn("Troll")
    assert ended["Hale"].dead and overruled["Hale"].dead


def rest(game, kind, *names):
    game.do(Rest(who=tuple(game[name].id for name in names or ["Hale"]), kind=kind))


@pytest.mark.parametrize(
    ("kind", "points", "stress"), [("breather", 1, 3), ("hour", 3, 3), ("night", 17, 2), ("haven", 17, 1)]
)
def test_the_four_rests(kind, points, stress):
    game = Table("hp 4/20, stress 3, spell points 1/30, recharge 2")
    rest(game, kind)
    assert [game.of("Hale", key) for key in ("hp", "spell_points", "stress")] == [20, points, stress]


def test_a_rest_stops_at_the_limits_and_getting_up_comes_first():
    game = Table("hp 0, spell points 1/3")
    rest(game, "night")
    assert [game.of("Hale", key) for key in ("hp", "spell_points", "stress")] == [20, 3, 0]


def test_slow_recovery_takes_the_hour():
    game = Table("hp 4/20", recovery="hour")
    rest(game, "breather")
    assert game["Hale"].hp == 4
    rest(game, "hour")
    assert game["Hale"].hp == 20


def test_nobody_rests_in_a_fight_and_the_dead_are_skipped():
    assert "during a fight" in fight().refused(Rest(who=(1,), kind="hour"))
    game = Table("hp 4/20", "dead")
    rest(game, "hour", "Hale", "Troll")
    assert (game["Hale"].hp, game["Troll"].hp, "**Troll** is dead" in game.told) == (20, 0, True)


def test_a_triggered_deed_waits_for_the_end_of_a_blaze():
    game = melee()
    game.join("Vex", "hp 0", player=True)
    game.play(Ready, trigger="it roars")
    game.next()
    game.play(Trigger)
    game.play(Blaze, "Vex")
    assert game.state.up() == [game["Vex"]]
    assert "has to wait" in game.why_not(Act, what="shout")
    assert (game.next(), game.state.up()) == ("Troll", [game["Hale"]])
    game.attack([8, 7])
    assert (game["Troll"].hp, game.state.up()) == (80, [game["Troll"]])
