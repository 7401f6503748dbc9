"""Corpses: the combat rules of "Turning People Into Corpses", from A Blasted, Cratered Land."""

from rules.corpses.dispatch import apply
from rules.corpses.house_rules import HouseRules
from rules.corpses.manual import manual
from rules.corpses.offers import forfeit, legal, policy
from rules.corpses.pending import QUESTIONS, question
from rules.corpses.sheet import STATS, Sheet
from rules.corpses.state import State
from rules.corpses.templates import HEROES, MONSTERS
from rules.corpses.view import exported, suggest, turn_card, view
from rules.corpses.wording import word

KEY = "corpses"
TITLE = "Corpses"

__all__ = [
    "HEROES", "KEY", "MONSTERS", "QUESTIONS", "STATS", "TITLE", "HouseRules", "Sheet", "State", "apply",
    "exported", "forfeit", "legal", "manual", "policy", "question", "suggest", "turn_card", "view", "word",
]  # fmt: skip
