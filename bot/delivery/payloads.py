"""A page in discord.py's terms."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from bot.render.controls import Menu, Option, Row
from bot.render.markdown import clip
from bot.render.pages import Page


class _Controls(discord.ui.View):
    """Rows that go straight into a message. The gate routes every click by its id, so discord.py needs no items."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self.rows = list(filter(None, rows))
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": ComponentType.action_row.value, "components": _components(row)} for row in self.rows]


def view(rows: Sequence[Row]) -> discord.ui.View:
    return _Controls(rows)


def _components(row: Row) -> list[dict[str, Any]]:
    if isinstance(row, Menu):
        menu = {"type": ComponentType.select.value, "custom_id": row.id, "placeholder": clip(row.placeholder, 150)}
        return [menu | {"options": [option.to_dict() for option in select_options(row.options)]}]
    button = {"type": ComponentType.button.value}
    return [
        button | {"label": clip(label, 80), "custom_id": id_, "style": ButtonStyle[style].value}
        for label, id_, style in row
    ]


def select_options(options: Sequence[Option]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(label=clip(label, 100), value=value, description=clip(hint, 100) or None)
        for label, value, hint in options
    ]


def allowed_mentions(page: Page) -> discord.AllowedMentions:
    return discord.AllowedMentions(everyone=False, roles=False, users=list(map(discord.Object, page.pings)))


def looks(page: Page) -> dict[str, Any]:
    """Return all that a message shows, for sending or editing it."""
    embeds = [discord.Embed(description=text, colour=page.colour) for text in page.embeds]
    if page.footer:
        embeds[-1].set_footer(text=page.footer)
    if page.portrait:
        embeds = embeds or [discord.Embed(colour=page.colour)]
        embeds[0].set_thumbnail(url=page.portrait)
    return {"content": page.content or None, "embeds": embeds, "view": view(page.rows) if page.rows else None}


def to_send(page: Page) -> dict[str, Any]:
    fields = looks(page) | {"files": files(page), "suppress_embeds": page.is_plain}
    return {name: value for name, value in fields.items() if value} | {"allowed_mentions": allowed_mentions(page)}


def files(page: Page) -> list[discord.File]:
    return [discord.File(BytesIO(data), filename=name) for name, data in page.files]
