"""2d10: Donald S. Crankshaw's "2d10 Combat" and "2d10 Equipment"."""

from rules.two_d10.autopilot import policy
from rules.two_d10.dispatch import COMMANDS, apply
from rules.two_d10.house_rules import HouseRules
from rules.two_d10.manual import manual
from rules.two_d10.offers import forfeit, legal
from rules.two_d10.pending import QUESTIONS, asking, question
from rules.two_d10.sheet import Sheet
from rules.two_d10.state import State
from rules.two_d10.stats import STATS
from rules.two_d10.templates import HEROES, MONSTERS
from rules.two_d10.view import exported, suggest, turn_card, view
from rules.two_d10.wording import label, word

KEY = "2d10"
TITLE = "2d10"
HAS_RULES = True

__all__ = [
    "COMMANDS", "HAS_RULES", "HEROES", "KEY", "MONSTERS", "QUESTIONS", "STATS", "TITLE", "HouseRules", "Sheet", "State",
    "apply", "asking", "exported", "forfeit", "label", "legal", "manual", "policy", "question", "suggest", "turn_card",
    "view", "word",
]  # fmt: skip
