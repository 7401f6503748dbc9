"""The built-in conditions, which `book.toml` defines."""

from rules.corpses.book import BUILT_IN

CONDITIONS = BUILT_IN.conditions
DOWN = frozenset(name for name, condition in CONDITIONS.items() if condition.down)
