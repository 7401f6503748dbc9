"""Seeded random legal play in every system."""

import random

import pytest

from bot.table.systems import SYSTEMS
from rules.chance import Cup, RandomDice
from rules.commands import Answer, Depart, End, Next, Return, Surprise
from rules.stats import stats_line
from tests.game import Game
from tests.systems import WITH_RULES

ORDERS = ("rolled", "chits", "sides", "any")
"""An open table's. The other games pass the setting by."""


def set_up(system, seed):
    chooser, dice, game = random.Random(seed), RandomDice(seed), Game(system, order=ORDERS[seed % len(ORDERS)])
    for hero in chooser.sample(system.HEROES, 2):
        game.add(hero.name, hero.stats, player=True, dice=dice)
    for monster in chooser.sample(system.MONSTERS, 3):
        game.add(monster.name, monster.stats, dice=dice)
    if seed % 3 == 0:
        game.do(Surprise(side=chooser.choice(["party", "foes"])), dice=dice)
    return game, chooser, dice


def choices(game):
    if question := game.question:
        assert len(question.options) > 1
        assert question.default in question.options
        assert question.kind in game.system.QUESTIONS
        return [Answer(choice=option) for option in question.options]
    return [offer.command for offer in game.system.legal(game.state, game.rules)]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_reloading_changes_nothing_every_offer_is_taken_and_nothing_dead_ends(system, seed):
    game, chooser, dice = set_up(system, seed)
    never_reloaded = game.state.model_copy(deep=True)
    for step in range(120):
        if game.state.decided and not game.question:
            break
        offered = choices(game)
        assert offered, "a dead end"
        stored = game.state.model_dump_json()
        for command in offered if step % 4 == 0 else chooser.sample(offered, min(3, len(offered))):
            system.apply(system.State.model_validate_json(stored), command, game.rules, Cup(dice))
        command = chooser.choice(offered)
        game.do(command, dice=RandomDice(f"{seed}/{step}"))
        system.apply(never_reloaded, command, game.rules, Cup(RandomDice(f"{seed}/{step}")))
        assert game.state == never_reloaded
        assert system.turn_card(game.state, game.rules) and system.view(game.state, game.rules)
    game.do(End(), dice=dice)
    assert not game.state.fighting and not game.question


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("system", WITH_RULES.values(), ids=WITH_RULES)
def test_autopilot_plays_a_fight_to_its_end_and_the_sheets_read_back(system, seed):
    game, _, dice = set_up(system, seed)
    for _ in range(3000):
        if game.question:
            command = system.policy(game.state, game.rules, game.question.who)
        elif game.state.decided:
            break
        elif up := game.state.up():
            command = system.policy(game.state, game.rules, up[0])
        else:
            command = Next()
        system.apply(game.state, command, game.rules, Cup(dice))
    assert game.state.decided
    for sheet in game.state.combatants:
        copy = system.Sheet(id=sheet.id, name=sheet.name)
        copy.write(stats_line(sheet.stats()), fresh=True)
        assert copy.stats() == sheet.stats()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_leaving_out_of_turn_and_coming_back_gains_nothing(system, seed):
    game, chooser, dice = set_up(system, seed)
    tried = 0
    for _ in range(80):
        if game.state.decided and not game.question:
            break
        game.do(chooser.choice(choices(game)), dice=dice)
        before = game.state
        who = chooser.choice([each for each in before.combatants if each.player])
        if who in before.sharing_turn():
            game.do(Next(parts=(who.id,)), dice=dice)
            before, who = game.state, game.state[who.id]
        if before.fighting and who is not before.turn and who not in before.up() and len(before.open_turns()) < 2:
            asked, exported = game.question, game.exported(who.name)
            game.do(Depart(who=(who.id,)), dice=dice)
            undisturbed = game.state.turn_number == before.turn_number
            game.do(Return(who=who.id), dice=dice)
            if undisturbed and not asked:
                assert game.state[who.id] == who
                assert sorted_lists(game.exported(who.name)) == sorted_lists(exported)
                tried += 1
            elif undisturbed and asked.who and asked.who.id == who.id:
                assert (game.question.text, game.question.options) == (asked.text, asked.options)
    assert tried


def sorted_lists(exported):
    return {key: sorted(value) if isinstance(value, list) else value for key, value in exported.items()}
