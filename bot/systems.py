"""The games that a table can play."""

from rules import corpses, twenty_four
from rules.system import AnySystem

_ALL: list[AnySystem] = [
    corpses,
    twenty_four,
]

SYSTEMS = {system.KEY: system for system in _ALL}
DEFAULT = corpses.KEY
