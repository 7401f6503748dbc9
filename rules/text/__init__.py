"""What the bot says, in parts that a renderer can tell apart: its own words, people's words, and secrets."""

from rules.text.conditions import has_condition
from rules.text.english import capitalised, counted, dotted, joined, listed, singular, some, terms
from rules.text.lines import Line, aside, heading, narration, note, roll_line, story, title
from rules.text.parts import Gauge, Text, Worded, Words, bold, channel, mention, phrase, scrubbed, secret, typed
from rules.text.reading import is_blank, resolve

__all__ = [
    "Gauge", "Line", "Text", "Worded", "Words", "aside", "bold", "capitalised", "channel", "counted", "dotted",
    "has_condition", "heading", "is_blank", "joined", "listed", "mention", "narration", "note", "phrase", "resolve",
    "roll_line", "scrubbed", "secret", "singular", "some", "story", "terms", "title", "typed",
]  # fmt: skip
