"""What is stored about a user, and about a server that has removed the bot."""

import gzip

import discord
from discord import app_commands

from bot import files, messages, privacy
from bot.app import Endround
from bot.controls import Button
from bot.rates import Rate
from bot.store import application
from bot.timekeeper import KEPT_AFTER_REMOVAL
from cogs.anywhere import anywhere
from cogs.base import Cog, Interaction, control, slash

_TIME_TO_CONNECT = 3_600

_WARNING = [
    "## Forget everything about you?",
    "In every server, this deletes your characters, orders, queued turns, GM seats, macros, rolls and luck, "
    "and blanks what you did in the logs. Fights carry on without you. **Nobody can undo it.**",
    "Messages already posted stay on Discord. `/privacy export` gives you a copy of your data first.",
    "-# To keep it all, dismiss this message.",
]


class Privacy(Cog):
    group = anywhere(app_commands.Group(name="privacy", description="What is stored about you"))

    def __init__(self, bot: Endround) -> None:
        super().__init__(bot)
        self.exports = Rate(per_minute=6)

    @slash(group)
    async def export(self, interaction: Interaction) -> None:
        """Get all that is stored about you, in every server, as a private file."""
        self.exports.admit(interaction.user.id, self.bot.now())
        await interaction.response.defer(ephemeral=True)
        async with self.bot.tables.look(privacy.NOWHERE, self.bot.now()) as referee:
            stored = await privacy.export(referee, interaction.user.id)
        name, data = "privacy.json", files.write_json(stored)
        if len(data) > interaction.filesize_limit:
            name, data = f"{name}.gz", gzip.compress(data)
        await messages.reply(
            interaction, "All that is stored about you. `/privacy forget` deletes it.", file=(name, data)
        )

    @slash(group)
    async def forget(self, interaction: Interaction) -> None:
        """Delete all that is stored about you, in every server. It asks first."""
        await messages.reply(interaction, _WARNING, [[Button("Forget me for good", "forget", "danger")]])

    @control("forget")
    async def confirm_forget(self, interaction: Interaction) -> None:
        await interaction.response.edit_message(content="Forgetting you…", view=None)
        async with self.bot.step(privacy.NOWHERE) as referee:
            await privacy.forget(referee, interaction.user.id)
        await interaction.edit_original_response(content="You are forgotten. Using the bot again starts afresh.")


class Departures(Cog):
    """Starts and stops each server's countdown to deletion, which the timekeeper runs."""

    async def cog_load(self) -> None:
        """A server may have taken the bot back while it was offline, so none is purged before Discord has said."""
        async with self.bot.database.transaction() as db:
            await application.postpone_departures(db, self.bot.now() + _TIME_TO_CONNECT - KEPT_AFTER_REMOVAL)

    @Cog.listener()
    async def on_ready(self) -> None:
        async with self.bot.database.transaction() as db:
            present = {guild.id for guild in self.bot.guilds}  # those in an outage are listed too
            await application.note_returns(db, present)
            await application.note_departures(db, await application.known_guilds(db) - present, self.bot.now())
        await self.bot.timekeeper.reschedule()

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self.bot.database.transaction() as db:
            await application.note_departures(db, [guild.id], self.bot.now())
        await self.bot.timekeeper.reschedule()

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def note_return(self, guild: discord.Guild) -> None:
        async with self.bot.database.transaction() as db:
            await application.note_returns(db, [guild.id])


async def setup(bot: Endround) -> None:
    await bot.add_cog(Privacy(bot))
    await bot.add_cog(Departures(bot))
