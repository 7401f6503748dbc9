"""The games that a table can play."""

from rules import corpses, twenty_four, two_d10
from rules.system import any_system

SYSTEMS = {each.KEY: each for each in (any_system(corpses), any_system(two_d10), any_system(twenty_four))}
DEFAULT = corpses.KEY
