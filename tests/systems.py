from bot.table.systems import SYSTEMS

WITH_RULES = {key: system for key, system in SYSTEMS.items() if system.HAS_RULES}
"""The systems that autopilot can play."""
