"""Reading the bot's text in tests."""

from rules.text import resolve


def readable(text, *, secrets=True, escape=str):
    """Text as the GM reads it, or with no `secrets` as players do."""
    return resolve(text, secrets=secrets, escape=escape)
