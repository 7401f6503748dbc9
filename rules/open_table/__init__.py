"""An open table, for any game: a bag or an order of turns, HP and counters, and no rules."""

from rules.open_table import dispatch, manual, state, templates, view
from rules.open_table.house_rules import HouseRules
from rules.open_table.sheet import Sheet
from rules.open_table.stats import STATS
from rules.play import SharedEvent
from rules.system import System


class OpenTable(System[state.State, HouseRules, Sheet, SharedEvent]):
    """What a game has to give. For the rest, such as questions and autopilot, it takes the protocol's defaults."""

    KEY = "open"
    TITLE = "Open table"
    State = state.State
    Sheet = Sheet
    HouseRules = HouseRules
    STATS = STATS
    HEROES = templates.HEROES
    MONSTERS = templates.MONSTERS
    COMMANDS = dispatch.COMMANDS

    apply = staticmethod(dispatch.apply)
    turn_card = staticmethod(view.turn_card)
    exported = staticmethod(view.exported)
    manual = staticmethod(manual.manual)
    view = staticmethod(view.view)
