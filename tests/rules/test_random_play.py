"""Seeded random legal play in every system."""

from copy import deepcopy

import pytest

from bot.table.games import GAMES
from rules.chance import Cup, RandomDice
from rules.data import from_json, to_json
from rules.engine.commands import Depart, End, Next, Return
from rules.sheets.stats import stats_line
from tests.rules.random_play import choices, set_up
from tests.sheets import write
from tests.systems import WITH_RULES


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
def test_reloading_changes_nothing_every_offer_is_taken_and_nothing_dead_ends(system, seed):
    game, chooser, dice = set_up(system, seed)
    never_reloaded = deepcopy(game.state)
    for step in range(120):
        if game.state.decided and not game.question:
            break
        offered = choices(game)
        assert offered, "a dead end"
        stored = to_json(game.state)
        for command in offered if step % 4 == 0 else chooser.sample(offered, min(3, len(offered))):
            system.apply(from_json(system.State, stored), command, game.rules, Cup(dice))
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
        write(copy, stats_line(sheet.stats()), fresh=True)
        assert copy.stats() == sheet.stats()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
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
