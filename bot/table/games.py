"""The games that a table can play."""

from rules.game import AnyGame, any_game
from rules.games.corpses import CORPSES
from rules.games.open_table import OPEN_TABLE
from rules.games.twenty_four import TWENTY_FOUR
from rules.games.two_d10 import TWO_D10
from rules.sheets.combatant import Combatant

_ALL = (any_game(CORPSES), any_game(TWO_D10), any_game(TWENTY_FOUR), any_game(OPEN_TABLE))
GAMES = {each.KEY: each for each in _ALL}
DEFAULT = CORPSES.KEY


def game_of(sheet: Combatant) -> AnyGame:
    return next(each for each in _ALL if isinstance(sheet, each.Sheet))
