from copy import deepcopy

import pytest

from rules.auto.fight import MOST_ROUNDS, Matchup
from rules.auto.forecast import Forecast
from rules.auto.plans import Order, Subject
from rules.auto.tally import compare
from rules.chance import Cup, RandomDice
from rules.engine.commands import Attack, Damage, Depart, End, GiveTurn, Next, SetStats, Surprise
from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.games.corpses.model.commands import Inflict
from rules.games.corpses.model.events import Defended
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.twenty_four.model.commands import SetGoal
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.commands import Blaze
from tests.rules.auto.duel import Duel
from tests.systems import WITH_RULES

SWORD = "hp 10, weapon Sword d8 slashing"
every_system = pytest.mark.parametrize("system", WITH_RULES.values(), ids=WITH_RULES)


def stock(system):
    return Duel(system, system.HEROES[0].stats, system.MONSTERS[-3].stats)


def order(duel, answer):
    return Order(subject=Subject.of(duel["Hero"]), question="defense", answer=answer)


@every_system
@pytest.mark.parametrize("surprise", [False, True])
def test_an_encounter_that_has_not_started_is_played_to_its_end_and_left_as_it_was(system, surprise):
    duel = stock(system)
    for index, monster in enumerate(system.MONSTERS):
        duel.add(monster.name, monster.stats, side="party" if index % 2 else "foes")
    if surprise:
        duel.do(Surprise(side="party"))
    before = deepcopy(duel.state)
    tally = duel.tally(3)
    assert tally.verdicts["won"] + tally.verdicts["lost"] == tally.lengths.total() == 3
    assert duel.state == before


@every_system
def test_a_fight_depends_on_its_seed_and_index_alone(system):
    matchups = [stock(system).matchup]
    [whole], [late], [early] = (compare(system, matchups, 7, each) for each in (range(12), range(5, 12), range(5)))
    assert whole == late + early
    assert [whole] != compare(system, matchups, 8, range(12))


def test_it_plays_on_from_an_open_question_and_counts_rounds_from_there():
    duel = Duel(CORPSES, "hp 99, weapon Maul 50 bludgeoning", "hp 1, minion, condition prone")
    duel.do(GiveTurn(target=duel.foe))
    duel.do(Attack(actor=duel.foe, target=duel.hero), d20=[2, 19])
    duel.state.round = 7
    assert duel.question.who.name == "Hero"
    assert duel.fight().finish()[:2] == ("won", 1)


def test_the_gms_question_is_answered_and_a_hold_is_passed_over():
    duel = Duel(CORPSES, SWORD, SWORD)
    duel.do(Next(), draws=["Hero"])
    duel.do(Inflict(targets=(duel.foe,), type="bludgeoning", severity="0"))
    duel.state.ruling = True
    assert duel.question.who is None
    assert duel.tally(5).verdicts["undecided"] == 0


@pytest.mark.parametrize(
    ("answers", "chosen"), [([], "Parry"), (["Take It"], "Take It"), (["Dodge"], "Dodge"), ([None, "Dodge"], "Parry")]
)
def test_standing_orders_are_obeyed_and_ask_me_falls_to_the_policy(answers, chosen):
    duel = Duel(CORPSES, "hp 9999, tactics simple", "hp 9, minion")
    duel.orders = [order(duel, answer) for answer in answers]
    assert {each.choice for each in duel.events(Defended, 5) if each.who.player and not each.riposte} == {chosen}


def test_a_fight_that_never_ends_is_cut_off_as_undecided_and_has_no_length():
    duel = Duel(CORPSES, "hp 9999", "hp 9999")
    assert duel.fight().finish().rounds > MOST_ROUNDS
    forecast = Forecast.of(duel.tally(2), duel.state)
    assert (forecast.undecided, forecast.wins.value, forecast.losses.value, forecast.length) == (2, 0, 0, None)


def test_a_fight_in_which_nobody_gets_a_turn_is_undecided():
    assert Duel(CORPSES, "chits 0", "chits 0").fight().finish().verdict == "undecided"


def test_a_fallen_party_has_lost_though_two_other_sides_fight_on():
    duel = Duel(CORPSES, "hp 1, minion, chits 0", "hp 9999")
    duel.add("Dragon", "hp 9999", side="wyrms")
    assert duel.fight().finish().verdict == "lost"


@pytest.mark.parametrize(("side", "verdict"), [("party", "won"), ("foes", "lost")])
def test_reaching_a_goal_decides_a_fight_with_both_sides_standing(side, verdict):
    duel = Duel(TWENTY_FOUR, "athletics 4, stamina 99", "athletics 4, stamina 99")
    duel.do(SetGoal(side=side, needed=1))
    fight = duel.fight()
    assert fight.finish().verdict == verdict
    assert fight.state.standing_sides() == ["party", "foes"]


def test_only_a_new_wound_counts_and_the_dead_count_as_wounded_and_out():
    duel = Duel(CORPSES, "hp 99, wound Aged, weapon Maul 50 bludgeoning", "hp 1")
    assert duel.fight().finish().fates == [(duel.foe, "wounded"), (duel.foe, "out"), (duel.foe, "dead")]


def test_in_2d10_a_fall_counts_as_a_wound_even_after_getting_up():
    duel = Duel(TWO_D10, "hp 1, will 9", "hp 1, defense 0, training 20, agility 10")
    duel.add("Medic", "hp 99, defense 99, agility -5, item Salve heals 5", side="party")
    fates = duel.tally(5).fates
    assert fates[duel.hero, "wounded"] == 5 > fates[duel.hero, "out"]


def test_in_the_24_system_running_out_of_stamina_is_no_wound():
    duel = Duel(TWENTY_FOUR, "stamina 1, armor heavy", "ranged 6, stamina 99, weapon Bow ranged")
    assert [fate for who, fate in duel.fight().finish().fates if who == duel.hero] == ["out"]


def test_a_forecast_covers_the_living_party_with_its_npcs():
    duel = Duel(CORPSES, SWORD, SWORD)
    duel.add("Porter", side="party")
    duel.add("Ghost", "dead", player=True)
    assert list(Forecast.of(duel.tally(1), duel.state).risks) == ["Hero", "Porter"]


def test_variants_share_their_dice_so_a_rule_that_never_applies_changes_nothing():
    duel = Duel(CORPSES, f"{SWORD}, dex 3", SWORD)
    changes = [{}, {"ranged_counters": False}, {"max_chits": 1}]
    matchups = [Matchup.of(duel.state, CORPSES.HouseRules(**each)) for each in changes]
    baseline, same, capped = compare(CORPSES, matchups, 1, range(60))
    assert same == baseline
    assert capped.gain().value == pytest.approx(capped.chance("won").value - baseline.chance("won").value)
    assert capped.gain().value < 0


def test_a_variants_line_of_death_applies_at_once():
    duel = Duel(CORPSES, "hp -5/9", SWORD)
    duel.rules = CORPSES.HouseRules(death_at=-3)
    assert duel.fight().state.find("Hero").dead


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (Depart(who=(1,)), "Nobody in the party is standing"),
        (Damage(targets=(1,), amount="99"), "Nobody in the party is standing"),
        (Damage(targets=(2,), amount="99"), "No foe is standing"),
        (SetStats(who=(2,), stats="side party"), "No foe is standing"),
        (End(), "There is no encounter"),
    ],
)
def test_a_table_with_no_fight_in_it_is_refused(command, why):
    duel = Duel(CORPSES)
    duel.do(command)
    with pytest.raises(Refusal, match=why):
        duel.fight()


def test_a_fight_already_won_on_its_goal_is_refused():
    duel = Duel(TWENTY_FOUR)
    duel.do(Next(), dice=RandomDice(1))
    duel.do(SetGoal(side="party", needed=1))
    duel.state.progress["party"] = 1
    with pytest.raises(Refusal, match="This fight is over"):
        duel.fight()


def test_a_blaze_of_glory_that_wins_the_fight_is_still_a_death():
    duel = Duel(TWO_D10, "weapon bow", "hp 1")
    duel.do(GiveTurn(target=duel.foe), d10=[1, 2, 9, 8])
    duel.do(Damage(targets=(duel.hero,), amount="99"))
    duel.do(Blaze(actor=duel.hero))
    verdict, _, fates = duel.fight().finish()
    assert (verdict, [fate for who, fate in fates if who == duel.hero]) == ("won", ["wounded", "out", "dead"])


@every_system
def test_asking_is_the_question_without_its_words(system):
    fight, questions = stock(system).fight(), 0
    rules, cup = system.HouseRules(), Cup(RandomDice(2))
    for _ in range(2_000):
        state = fight.state
        asked, question = system.asking(state, rules), system.question(state, rules)
        assert bool(asked) == bool(question)
        if asked:
            questions += 1
            assert (asked.kind, asked.who, list(asked.options)) == (question.kind, question.who, list(question.options))
        elif questions > 5:
            return
        elif state.decided:
            fight = stock(system).fight()
            continue
        who = asked.who if asked else next(iter(state.up()), None)
        system.apply(state, system.policy(state, rules, who) if asked or who else Next(), rules, cup)
    pytest.fail("too few questions came up")
