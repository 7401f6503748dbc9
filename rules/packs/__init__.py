"""Homebrew packs: TOML files that change a game. They are data, and never code."""
