"""The one typeface of the pictures."""

from functools import cache

from fontpkg.pil import truetype
from PIL.ImageFont import FreeTypeFont


@cache
def typeface(size: int, bold: bool) -> FreeTypeFont:
    """Return Noto Sans. Unlike Pillow's own font, it has Greek, Cyrillic and every Latin letter."""
    font: FreeTypeFont = truetype("Noto Sans", size, 700 if bold else 400)
    return font
