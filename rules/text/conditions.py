"""Saying that someone has a condition. A GM can name one anything, and only an adjective can follow "is"."""

import re

from rules.text.parts import Text, Worded, Words, bold

_ADJECTIVE = re.compile(
    r"([a-z-]+[a-df-z]ed|afraid|asleep|bleeding|blind|broken|burning|dead|deaf|down|drunk|dying|flying|frostbitten"
    r"|frozen|helpless|hamstrung|hidden|invisible|on fire|open|predictable|prone|shaken|stuck|unconscious)"
    r"( \d+| \(.*\))?",
    re.IGNORECASE,
)
_INJURY = re.compile(r"broken (arm|leg|ribs)", re.IGNORECASE)


def has_condition(who: Worded, name: str, when: str = "") -> Words:
    """Word it as "Kit is **prone**" or "Kit has the condition **torch**". `when` is "already" or "no longer"."""
    when = f"{when} " if when else ""
    if name.lower() == "fled":
        return Text("{} {}counts as {}", who, when, bold(name))
    if _ADJECTIVE.fullmatch(name):
        return Text("{} is {}{}", who, when, bold(name))
    article = "the condition " if not _INJURY.fullmatch(name) else "" if name.lower().endswith("s") else "a "
    return Text("{} {}has {}{}", who, when, article, bold(name))
