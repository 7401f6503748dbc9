"""What is stored about a user."""

import asyncio
import gzip

import discord
from discord import app_commands

from bot import files
from bot.analysis.rates import Rate
from bot.app import Endround
from bot.delivery import messages, now
from bot.features import privacy
from bot.render.controls import Button
from cogs._base import Cog, Interaction, anywhere, control, slash
from rules.text import Words, note, title

_WARNING: list[Words] = [
    title("Forget everything about you?"),
    "In every server, this deletes your characters, orders, queued turns, GM seats, templates, random tables, "
    "macros, rolls and luck, and blanks what you did in the logs. Fights carry on without you. **Nobody can undo it.**",
    "Messages already posted stay on Discord. `/privacy export` gives you a copy of your data first.",
    note("To keep it all, dismiss this message."),
]


class Privacy(Cog):
    group = anywhere(app_commands.Group(name="privacy", description="What is stored about you"))

    def __init__(self, bot: Endround) -> None:
        super().__init__(bot)
        self.exports = Rate(per_minute=6)

    @slash(group)
    async def export(self, interaction: Interaction) -> None:
        """Get all that is stored about you, in every server, as a private file."""
        self.exports.admit(interaction.user.id, now())
        await messages.defer(interaction)
        stored = await privacy.export(self.bot.database, interaction.user.id)
        name, data = "privacy.json", await asyncio.to_thread(files.write_json, stored)
        if len(data) > interaction.filesize_limit:
            name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
        text = "What is stored about you, except blind rolls and your GMs' secrets. `/privacy forget` deletes it all."
        await messages.reply(interaction, text, file=(name, data))

    @slash(group)
    async def forget(self, interaction: Interaction) -> None:
        """Delete all that is stored about you, in every server. It asks first."""
        await messages.reply(interaction, _WARNING, [[Button("Forget me for good", "forget", "danger")]])

    @control("forget")
    async def confirm_forget(self, interaction: Interaction) -> None:
        await messages.update(interaction, content="Forgetting you…", view=None)
        await privacy.forget(self.bot.database, self.bot.step, interaction.user.id)
        await interaction.edit_original_response(
            content="You are forgotten. Using the bot again starts afresh.",
            allowed_mentions=discord.AllowedMentions.none(),
        )
