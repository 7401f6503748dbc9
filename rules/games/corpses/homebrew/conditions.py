"""The built-in conditions, which `book.toml` defines."""

from rules.games.corpses.homebrew.book import BUILT_IN

CONDITIONS = BUILT_IN.conditions
DOWN = frozenset(name for name, condition in CONDITIONS.items() if condition.down)
