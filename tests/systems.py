from bot.table.games import GAMES

WITH_RULES = {key: system for key, system in GAMES.items() if system.HAS_RULES}
"""The systems that autopilot can play."""
