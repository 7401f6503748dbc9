import pytest

from benchmarks.playtest.arena import matchup, play
from rules.auto.fight import Matchup
from rules.auto.headcount import change_to, with_foes
from rules.chance import RandomDice
from rules.data import from_json
from rules.engine.commands import Answer, Attack, Cast, Damage, GiveTurn, Recover, SetCondition, SetStats, Use
from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.twenty_four.model.commands import SetRange
from rules.games.two_d10 import TWO_D10
from rules.games.two_d10.model.commands import Block, Engage, Place, SetZone, Step
from tests.game import Game
from tests.systems import WITH_RULES

SWORD = "hp 12, weapon Sword d8 slashing"
ANN, BO, RAT, ORC = 1, 2, 3, 4


def table(system, ann="", bo="", rat="", orc="", turn=ANN):
    game = Game(system)
    for name, stats in {"Ann": ann, "Bo": bo, "Rat": rat, "Orc": orc}.items():
        game.add(name, stats, player=name in ("Ann", "Bo"))
    game.do(GiveTurn(target=turn), dice=RandomDice(1))
    return game


def choice(game):
    return game.system.policy(game.state, game.rules, game.question.who if game.question else game.state.turn)


def test_the_defaults_and_the_key():
    game = table(CORPSES, bo="tactics wild", orc="tactics smart")
    assert [each.plays for each in game.state.combatants] == ["smart", "wild", "simple", "smart"]
    game.do(SetStats(who=(BO,), stats="no tactics, tactics waits in ambush"))
    assert game["Bo"].plays == "smart" and game["Bo"].notes == {"Tactics": "waits in ambush"}
    for line in ("tactics clever", "morale 13", "morale 1"):
        with pytest.raises(Refusal):
            game.do(SetStats(who=(BO,), stats=line))


def test_a_wild_thing_goes_for_whoever_last_hurt_it_and_never_heals():
    game = table(CORPSES, f"{SWORD}, hp 99", "hp 1", "hp 20, tactics wild, item Potion heals d6")
    game.do(Attack(actor=ANN, target=RAT), d20=[18, 2], d8=8)
    game.do(Damage(targets=(RAT,), amount="10"))
    game.do(GiveTurn(target=RAT))
    assert choice(game) == Attack(actor=RAT, target=ANN, weapon="fists")


def test_a_wild_thing_with_no_grudge_spreads_its_attacks():
    game, targets = table(CORPSES, SWORD, "hp 1", "tactics wild"), set()
    for _ in range(2):
        game.do(GiveTurn(target=RAT))
        targets.add(choice(game).target)
    assert targets == {ANN, BO}


@pytest.mark.parametrize(
    ("ann", "bo", "expected"),
    [
        ("weapon Axe d8 slashing", "", Attack(actor=ANN, target=RAT, weapon="Axe", dual=True)),
        ("spell Frost 2d6 cold targets 2", "", Cast(actor=ANN, spell="Frost", target="Rat, Orc")),
        ("spell Frost 2d6 cold targets 1", "", Cast(actor=ANN, spell="Frost", target="Rat")),
        ("spell Mend heals 2d6", "hp 1/12", Cast(actor=ANN, spell="Mend", target="Bo")),
        ("item Salve heals 2d4", "hp 1/12", Use(actor=ANN, item="Salve", target=BO)),
        ("item Kit mends", f"{SWORD}, wound Paralyzed with paralyzed", Use(actor=ANN, item="Kit", target=BO)),
        ("condition prone", "", Recover(actor=ANN, what="prone")),
        ("condition prone, hp 1/12", "", Attack(actor=ANN, target=RAT, weapon="Sword")),
    ],
)
def test_smart_in_corpses(ann, bo, expected):
    assert choice(table(CORPSES, f"{SWORD}, {ann}", bo)) == expected


def test_smart_tries_a_stunt_only_when_it_is_likely_to_hit():
    sure, even = (choice(table(CORPSES, f"{SWORD}, level {level}", rat=SWORD)) for level in (12, 2))
    assert sure.stunt in ("Trip", "Disarm") and even.stunt is None


def test_smart_learns_an_immunity_only_by_seeing_it():
    game = table(CORPSES, f"{SWORD}, spell Flame 2d6 fire", rat="immune fire", orc="dead")
    assert isinstance(choice(game), Cast)
    game.do(choice(game), d6=[1, 1])
    game.do(GiveTurn(target=ANN))
    assert isinstance(choice(game), Attack)


@pytest.mark.parametrize(
    ("system", "strong", "weak"),
    [
        (CORPSES, "hp 90, armor 9, level 9, immune slashing", "hp 1, minion"),
        (TWO_D10, "hp 90, defense 25", "hp 1, defense 5"),
        (TWENTY_FOUR, "stamina 30, melee 6", "stamina 1"),
    ],
)
def test_smart_does_not_read_hidden_numbers(system, strong, weak):
    hero = system.HEROES[0].stats
    assert choice(table(system, hero, rat=strong, orc=weak)) == choice(table(system, hero, rat=weak, orc=strong))


def test_smart_in_2d10_buys_a_heavy_hit_but_not_a_light_one():
    for stats, answer in [("fortitude 3, weapon greatsword", "Take Stress"), ("will 3, weapon dagger", "Accept")]:
        game = table(TWO_D10, stats, rat="hp 30, defense 12")
        game.do(Engage(actor=ANN, target=RAT))
        game.do(choice(game), d10=[3, 5])
        assert choice(game) == Answer(choice=answer)


def test_smart_in_2d10_spends_spare_actions_on_a_potion_and_a_step():
    game = table(TWO_D10, "hp 1/40, weapon sword, item Potion heals 2", rat="hp 30")
    game.do(Engage(actor=ANN, target=RAT))
    game.do(SetStats(who=(ANN,), stats="actions 3"))
    game.do(choice(game), d10=[9, 8])
    assert choice(game) == Use(actor=ANN, item="Potion", target=ANN)
    game.do(choice(game))
    assert choice(game) == Step(actor=ANN)


def test_smart_in_2d10_blocks_the_way_to_an_archer():
    game = table(TWO_D10, "weapon sword", "weapon bow")
    game.do(SetZone(name="Hall"))
    game.do(SetZone(name="Yard", links="Hall"))
    game.do(Place(targets=(ANN, BO), at="Hall"))
    game.do(Place(targets=(RAT, ORC), at="Yard"))
    assert choice(game) == Block(actor=ANN, toward="Yard")


def test_smart_in_the_24_system_claims_tags_and_takes_the_nearest_collapse():
    game = table(TWENTY_FOUR, "melee 3, weapon Sword, tag Duelist", orc="stamina 1/9")
    game.do(SetRange(targets=(ANN,), others=(RAT, ORC), range="melee"))
    game.do(SetCondition(targets=(ORC,), name="revealed"))
    declared = choice(game)
    assert (declared.intent, declared.target, declared.tags) == ("harm", ORC, "Duelist")


@pytest.mark.parametrize("system", WITH_RULES.values(), ids=WITH_RULES)
def test_smart_heroes_beat_their_simple_twins(system):
    heroes = [each.stats for each in system.HEROES[:4]]
    start = matchup(system, heroes, [f"{each}, tactics simple" for each in heroes], players=True, rivals=True)
    assert play(system, start, 40, "test").chance("won").low > 0.5


@pytest.mark.parametrize("system", WITH_RULES.values(), ids=WITH_RULES)
def test_every_ready_made_sheet_plays_to_an_end_on_its_own_tactics(system):
    heroes, monsters = ([each.stats for each in sheets] for sheets in (system.HEROES, system.MONSTERS))
    assert not play(system, matchup(system, heroes * 3, monsters, players=True), 3, "test").verdicts["undecided"]


def test_the_range_changes_only_the_players_and_ends_with_the_fight_as_it_is():
    game = table(CORPSES, bo="tactics wild")
    start = Matchup.of(game.state, game.rules)
    variants = start.by_tactics(CORPSES)
    assert list(variants) == ["simple", "smart", None] and variants[None] is start
    smart = from_json(CORPSES.State, variants["smart"].snapshot)
    assert [each.plays for each in smart.combatants] == ["smart", "smart", "simple", "simple"]


def test_a_count_of_foes_keeps_their_mix():
    game = table(CORPSES)
    game.add("Rat 2")
    assert [change_to(game.state, total).counts for total in (1, 3, 6)] == [
        {"Rat": 0, "Orc": 1}, {"Rat": 2, "Orc": 1}, {"Rat": 4, "Orc": 2},
    ]  # fmt: skip
    assert len(with_foes(CORPSES, game.state, game.rules, 6).combatants) == 8 and len(game.state.combatants) == 5
