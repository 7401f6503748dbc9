"""A homebrew pack's file as text."""

from bot import files
from rules.errors import Refusal
from rules.text import scrubbed


def decode(data: bytes, language: str = "") -> str:
    try:
        return scrubbed(files.decode(data, language))
    except Refusal:  # its advice is for sheets
        raise Refusal("That file can't be read as text. A pack is a TOML file, saved as plain text in UTF-8.") from None
