"""Reading the bot's text in tests."""

from rules.text import resolve

STARTS = {"title": "## ", "heading": "### ", "narration": "> ", "note": "-# ", "aside": "-# "}


def readable(text, *, secrets=True, escape=str):
    """Text, or a list of lines, as the GM reads it. With no `secrets`, as players do."""
    if isinstance(text, list | tuple):
        return "\n".join(readable(line, secrets=secrets, escape=escape) for line in text)
    return STARTS.get(getattr(text, "kind", ""), "") + resolve(text, secrets=secrets, escape=escape)
