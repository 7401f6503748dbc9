"""What the bot says, in parts that a renderer can tell apart: its own words, people's words, and secrets."""

from rules.text.english import capitalised, counted, dotted, joined, listed, some, terms
from rules.text.parts import Gauge, Text, Worded, Words, bold, channel, mention, phrase, scrubbed, secret, typed
from rules.text.reading import is_blank, resolve

__all__ = [
    "Gauge", "Text", "Worded", "Words", "bold", "capitalised", "channel", "counted", "dotted", "is_blank", "joined",
    "listed", "mention", "phrase", "resolve", "scrubbed", "secret", "some", "terms", "typed",
]  # fmt: skip
