"""The one typeface of the pictures that Pillow draws."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont


@cache
def dejavu(size: int, bold: bool) -> "FreeTypeFont":
    """Return the DejaVu that matplotlib ships, which has far more alphabets than Pillow's own font."""
    from PIL import ImageFont

    matplotlib = find_spec("matplotlib")  # importing it would cost tens of megabytes
    assert matplotlib and matplotlib.origin
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(Path(matplotlib.origin).parent / "mpl-data/fonts/ttf" / name, size)
