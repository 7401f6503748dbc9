"""Corpses: the combat rules of "Turning People Into Corpses", from A Blasted, Cratered Land."""

from rules.corpses.autopilot import policy
from rules.corpses.dispatch import COMMANDS, apply
from rules.corpses.house_rules import HouseRules
from rules.corpses.manual import manual
from rules.corpses.offers import forfeit, legal
from rules.corpses.pending import QUESTIONS, asking, question
from rules.corpses.sheet import Sheet
from rules.corpses.state import State
from rules.corpses.stats import STATS
from rules.corpses.templates import HEROES, MONSTERS
from rules.corpses.view import exported, suggest, turn_card, view
from rules.corpses.wording import label, word

KEY = "corpses"
TITLE = "Corpses"
HAS_RULES = True

__all__ = [
    "COMMANDS", "HAS_RULES", "HEROES", "KEY", "MONSTERS", "QUESTIONS", "STATS", "TITLE", "HouseRules", "Sheet", "State",
    "apply", "asking", "exported", "forfeit", "label", "legal", "manual", "policy", "question", "suggest", "turn_card",
    "view", "word",
]  # fmt: skip
