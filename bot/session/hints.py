"""Private hints about what somebody wrote."""

from rules.dice import inline_rolls
from rules.text import Line, note


def unrolled_hint(narration: str | None) -> list[Line]:
    """Return what to tell the writer of narration that has `[[dice]]`, which are only shown."""
    if not narration or not any(found["roll"] for found in inline_rolls(narration)):
        return []
    return [note("Dice in double brackets are not rolled in narration. `/say` rolls them.")]
