"""Setting up seeded fights, and their legal commands."""

import random

from rules.chance import RandomDice
from rules.engine.commands import Answer, Surprise
from tests.game import Game

ORDERS = ("rolled", "chits", "sides", "any")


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
