"""Slash commands and buttons. Each cog turns options into a call to a feature, and sends the reply."""

import pkgutil
from importlib import import_module

from bot.app import Endround
from cogs._base import Cog


async def add_all(bot: Endround) -> None:
    for module in pkgutil.walk_packages(__path__, "cogs."):
        import_module(module.name)
    for cog in sorted(Cog.__subclasses__(), key=lambda each: each.__name__):
        await bot.add_cog(cog(bot))
