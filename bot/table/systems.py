"""The games that a table can play."""

from rules import corpses, twenty_four, two_d10
from rules.open_table import OpenTable
from rules.system import any_system

_ALL = (any_system(corpses), any_system(two_d10), any_system(twenty_four), any_system(OpenTable()))
SYSTEMS = {each.KEY: each for each in _ALL}
DEFAULT = corpses.KEY
