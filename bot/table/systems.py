"""The games that a table can play."""

from rules import corpses, twenty_four, two_d10
from rules.system import AnySystem

_ALL: list[AnySystem] = [
    corpses,
    two_d10,
    twenty_four,
]

SYSTEMS = {system.KEY: system for system in _ALL}
DEFAULT = corpses.KEY
