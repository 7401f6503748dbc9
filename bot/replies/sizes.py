"""How much Discord's messages and forms hold."""

from rules import prose

MESSAGE = 2_000
FORM_FIELD = prose.LONGEST


def length(text: str) -> int:
    """Count UTF-16 units, the stricter of the ways to count an emoji."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
