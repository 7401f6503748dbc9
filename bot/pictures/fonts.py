"""The one typeface of the pictures that Pillow draws."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont


@cache
def dejavu(size: int, bold: bool) -> "FreeTypeFont":
    """matplotlib ships DejaVu, which has far more alphabets than Pillow's own font."""
    from matplotlib import get_data_path
    from PIL import ImageFont

    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", name), size)
