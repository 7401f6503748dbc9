"""Joseph Weaver's 24-System: no hit points and no grid; you win by wearing down stamina, armor, limbs or position."""

from rules.twenty_four.autopilot import policy
from rules.twenty_four.dispatch import COMMANDS, apply
from rules.twenty_four.house_rules import HouseRules
from rules.twenty_four.manual import manual
from rules.twenty_four.offers import forfeit, legal
from rules.twenty_four.pending import QUESTIONS, asking, question
from rules.twenty_four.sheet import Sheet
from rules.twenty_four.state import State
from rules.twenty_four.stats import STATS
from rules.twenty_four.templates import HEROES, MONSTERS
from rules.twenty_four.view import exported, suggest, turn_card, view
from rules.twenty_four.wording import label, word

KEY = "24"
TITLE = "24-System"
HAS_RULES = True

__all__ = [
    "COMMANDS", "HAS_RULES", "HEROES", "KEY", "MONSTERS", "QUESTIONS", "STATS", "TITLE", "HouseRules", "Sheet", "State",
    "apply", "asking", "exported", "forfeit", "label", "legal", "manual", "policy", "question", "suggest", "turn_card",
    "view", "word",
]  # fmt: skip
