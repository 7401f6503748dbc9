"""A table's settings, house rules and GMs."""

import discord
from discord import app_commands

from bot.delivery import messages, reach
from bot.features.campaign import party
from bot.features.fight import settings
from bot.table.games import GAMES
from bot.table.settings import Pace, find_setting, settings_of
from cogs import _complete as complete
from cogs._base import GAME_CHOICES, ChannelId, Cog, Interaction, Name, slash
from rules.errors import Refusal


class Tables(Cog):
    table = app_commands.Group(name="table", description="This table's settings, house rules and GMs")

    @app_commands.rename(from_="from")
    @app_commands.choices(system=GAME_CHOICES)
    @slash(table)
    async def open(
        self,
        interaction: Interaction,
        system: str | None = None,
        pace: Pace | None = None,
        from_: ChannelId | None = None,
    ) -> None:
        """Open a table here with you as its GM, where players make their characters.

        Args:
            system: The game; Corpses, unless this table already plays another
            pace: Play-by-post starts turns by itself and gives each a day
            from_: Bring the party, GMs, settings and orders from this channel
        """
        async with self.step(interaction) as referee:
            await party.open_table(referee, GAMES.get(system or ""), pace, from_)
            referee.whisper(*reach.warnings(interaction))

    @slash(table)
    async def show(self, interaction: Interaction) -> None:
        """See this table's GMs, settings and house rules."""
        async with self.look(interaction) as context:
            lines = settings.overview(context.table)
        await messages.reply(interaction, [*lines, *reach.warnings(interaction)])

    @slash(
        table,
        setting=complete.from_table(lambda context, _: settings_of(context.table.game)),
        value=complete.from_table(
            lambda context, options: find_setting(context.table.game, options.setting or "").examples()
        ),
    )
    async def set(self, interaction: Interaction, setting: Name, value: Name) -> None:
        """GM: change a setting or a house rule.

        Args:
            setting: Which one; /table show explains them
            value: Its new value, or default
        """
        async with self.step(interaction) as referee:
            allowed, read = referee.table.options.deadline, referee.table.options.read_posts
            settings.change(referee, setting, value)
            if referee.table.options.deadline and not allowed:
                referee.whisper(*reach.warnings(interaction))
            if referee.table.options.read_posts and not read and not self.bot.intents.message_content:
                referee.whisper(reach.POSTS_UNREAD)

    @slash(table)
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """Add or remove a GM. For GMs and anyone with Manage Server, or anyone while there is no GM.

        Args:
            user: Who
            remove: They stop being one
        """
        if user.bot:
            raise Refusal("A bot can't be a GM.")
        async with self.step(interaction) as referee:
            settings.set_gm(referee, user.id, remove=remove)
