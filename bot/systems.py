"""The games that a table can play."""

from rules import corpses
from rules.system import AnySystem

_ALL: list[AnySystem] = [
    corpses,
]

SYSTEMS = {system.KEY: system for system in _ALL}
DEFAULT = corpses.KEY
