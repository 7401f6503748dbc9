import pytest

from rules.engine.commands import Act, Attack, Cast, Move, Next, Recover, Save, SetStats, Surprise, Use
from rules.errors import NotNow
from rules.games.two_d10.model.commands import Engage, HoldBack, Load, Ready, Step, Trigger
from tests.rules.games.two_d10.fight import MISS, Table, fight, melee


def order(game):
    return [who.name for _, who in game.state.order()]


def test_initiative_is_rolled_once_in_the_order_added():
    game = Table()
    assert game.next([5, 6, 5, 5]) == "Troll"  # 12 and 13
    assert [game.next(), game.state.round, game.next(), game.state.round] == ["Hale", 1, "Troll", 2]


def test_stress_comes_off_initiative_and_armor_does_not():
    assert Table().next([5, 7, 5, 5]) == "Hale"
    assert Table("stress 1").next([5, 7, 5, 5]) == "Troll"


def test_ties_go_to_players_and_then_to_the_order_added():
    game = Table("agility 0", "agility 0")
    game.join("Imp")
    game.join("Vex", player=True)
    game.next([1, 2] * 4)
    assert order(game) == ["Hale", "Vex", "Troll", "Imp"]


def test_a_newcomer_rolls_on_arrival_and_takes_their_place():
    game = fight()
    game.next()
    game.add("Quick", d10=[9, 9])
    game.add("Slow", d10=[1, 2])
    assert [game.next() for _ in range(4)] == ["Slow", "Hale", "Quick", "Troll"]


def test_a_surprising_side_goes_first():
    game = Table()
    game.do(Surprise(side="foes"))
    assert [game.next([10, 10, 1, 1]), game.next(), game.next()] == ["Troll", "Hale", "Troll"]
    assert "before the first" in game.refused(Surprise(side="party"))


@pytest.mark.parametrize("stats", ["hp 0", "stress 9", "dead"])
def test_the_down_the_broken_and_the_dead_are_skipped(stats):
    game = fight()
    game.set("Troll", stats)
    assert (game.next(), game.state.round) == ("Hale", 2)


def test_the_broken_roll_initiative_when_they_recover():
    game = Table(troll="stress 9")
    game.next([5, 4])
    game.do(SetStats(who=(game["Troll"].id,), stats="stress 0"), d10=[9, 9])
    assert order(game) == ["Troll", "Hale"]


def test_with_nobody_standing_next_is_refused():
    game = fight()
    game.damage("Hale", 99)
    game.damage("Troll", 100)
    assert "Nobody is left standing" in game.refused(Next())


def test_three_actions_and_the_turn_waits_for_next():
    game = fight()
    for _ in range(3):
        assert game.state.up() == [game["Hale"]]
        game.play(Act, what="shout")
    assert (game.state.up(), game.state.turn.name, game.state.ruling) == ([], "Hale", True)
    assert "no actions left" in game.why_not(Act, what="shout")


def test_an_action_out_of_turn_or_during_a_question_can_be_queued():
    game = Table()
    with pytest.raises(NotNow, match="hasn't started"):
        game.engage()
    game = melee()
    with pytest.raises(NotNow, match="has to wait"):
        game.attack([], "Troll")
    game.attack([4, 5])
    with pytest.raises(NotNow, match="has to answer"):
        game.play(Step)


def test_one_attack_a_turn_and_one_more_for_each_extra():
    game = melee("extra attacks 1")
    game.next()
    game.attack(MISS, "Troll")
    assert "no attack left" in game.why_not(Attack, "Troll", target="Hale")
    game.next()
    game.attack(MISS)
    game.attack(MISS)
    assert "no attack left" in game.why_not(Attack, target="Troll")


def test_a_crossbow_starts_loaded_and_takes_two_actions_to_load():
    game = fight("no weapon, weapon crossbow")
    assert "already loaded" in game.why_not(Load, weapon="cross")
    game.attack(MISS)
    game.turn("Hale")
    assert "not loaded" in game.why_not(Attack, target="Troll")
    game.play(Load)
    game.attack([9, 3])
    assert (game["Troll"].hp, game.of("Hale", "actions")) == (94, 0)


def test_a_load_takes_what_is_left_and_goes_on_by_itself():
    game = fight("weapon crossbow unloaded")
    game.engage()
    game.attack(MISS)
    game.play(Load)
    assert game["Hale"].weapons[1].unloaded
    game.next()
    game.next()
    assert (game["Hale"].weapons[1].unloaded, game.of("Hale", "actions")) == (False, 2)


def readied(hale="", **options):
    game = melee(hale)
    game.play(Ready, trigger="it roars", **options)
    game.next()
    return game


def test_a_trigger_spends_the_reaction_on_one_action():
    game = readied()
    game.play(Trigger)
    assert (game.state.up(), game.of("Hale", "reaction")) == ([game["Hale"]], False)
    game.attack([8, 7])
    assert (game["Troll"].hp, game.state.up(), game.of("Troll", "actions")) == (80, [game["Troll"]], 3)
    assert "has to wait" in game.why_not(Step)
    assert "no action readied" in game.why_not(Trigger)


def test_a_readied_deed_is_one_action():
    game = readied("spell Bolt actions 2 base 1").zones("Bank", "Marsh", Marsh="difficult")
    game.play(Trigger)
    assert "one action" in game.why_not(Cast, spell="Bolt", target="Troll")
    assert "one action" in game.why_not(Move, to="Marsh")
    game.play(HoldBack)
    assert game.state.up() == [game["Troll"]]


def test_a_trigger_needs_someone_elses_turn_before_their_own_next_and_the_reaction():
    game = melee()
    game.play(Ready, trigger="it roars")
    assert "someone else's turn" in game.why_not(Trigger)
    game.next()
    game.set("Hale", "reaction no")
    assert "reaction" in game.why_not(Trigger)
    game.next()
    game.next()
    assert "no action readied" in game.why_not(Trigger)


def test_a_triggered_deed_lapses_with_the_turn():
    game = readied()
    game.join("Imp")
    game.play(Trigger)
    game.next()
    assert "has to wait" in game.why_not(Step)


def test_a_readied_attack_counts_toward_the_limit():
    game = melee()
    game.attack(MISS)
    assert "no attack left" in game.why_not(Ready, trigger="a spell", against="Troll")
    game.play(Ready, trigger="it roars")
    game.next()
    game.play(Trigger)
    assert "no attack left" in game.why_not(Attack, target="Troll")

    game = melee()
    game.play(Ready, trigger="a spell", against="Troll")
    assert "no attack left" in game.why_not(Attack, target="Troll")
    game.next()
    game.play(Trigger)
    game.attack([8, 7])
    assert game["Troll"].hp == 80


def test_an_item_is_one_action_and_is_used_up():
    game = fight("hp 5/20, item Potion x2 heals 2d4")
    game.do(game.command(Use, item="pot"), d4=[3, 4])
    assert (game["Hale"].hp, game["Hale"].items[0].count, game.of("Hale", "actions")) == (12, 1, 2)
    game.zones("Bank", "Marsh").join("Vex", player=True, at="Marsh")
    assert "too far away" in game.why_not(Use, item="pot", target="Vex")


@pytest.mark.parametrize(
    ("kind", "options", "instead"),
    [
        (Attack, {"target": "Troll", "stunt": "trip"}, "`/act`"),
        (Attack, {"target": "Troll", "edge": "advantage"}, "`modifier`"),
        (Save, {"ability": "will"}, "`/2d10 check`"),
        (Recover, {}, "`/rest`"),
        (Step, {"to": "C4"}, "`/move`"),
        (Engage, {"target": "Hale"}, "another target"),
    ],
)
def test_what_has_no_meaning_here_says_what_to_use(kind, options, instead):
    assert instead in melee().why_not(kind, **options)
