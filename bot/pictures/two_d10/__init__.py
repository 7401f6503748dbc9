"""The 2d10 battlefield as a picture. It shows nothing that is the GM's secret."""

from rules.games.two_d10.model.grid import Grid
from rules.games.two_d10.model.state import State


def draw_map(state: State) -> bytes:
    """Return a PNG. Pillow is loaded only now, and this blocks, so call it off the event loop."""
    from bot.pictures.two_d10.grid import draw_grid
    from bot.pictures.two_d10.zones import draw_zones

    field = state.field
    return (draw_grid(state, field) if isinstance(field, Grid) else draw_zones(state, field)).png()
