"""`/help`: first steps, a command, or a rule as this table plays it."""

from typing import Any

from discord import AppCommandType, app_commands
from pydantic import BaseModel

from bot.app import Endround
from bot.delivery import messages
from bot.table.games import GAMES
from bot.views import help
from cogs import _complete as complete
from cogs._base import GAME_CHOICES, AnyCommand, Cog, Interaction, Name, anywhere, control, slash
from rules.game import AnyGame
from rules.text import Text, Words, joined, typed


def topics(bot: Endround, game: AnyGame, rules: BaseModel) -> dict[str, Words]:
    commands = {each.name: each.description for each in bot.tree.get_commands(type=AppCommandType.chat_input)}
    return help.pages(game, rules, commands) | {
        f"/{each.qualified_name}": _usage(each) for each in bot.tree.walk_commands()
    }


async def _games(interaction: Interaction, system: str | None) -> dict[AnyGame, BaseModel]:
    """Return the games to look a topic up in, with their rules: the one named, else this table's, else all."""
    async with Cog.account(interaction) as account:
        context = await account.context()
    if context and (context.table.stored or context.table.gms) and system in (None, context.table.game.KEY):
        return {context.table.game: context.table.rules}
    return {each: each.HouseRules() for key, each in GAMES.items() if system in (None, key)}


async def _topics(interaction: Interaction, text: str) -> list[app_commands.Choice[Any]]:
    games = await _games(interaction, interaction.namespace.system)
    return complete.choices((name for each in games.items() for name in topics(interaction.client, *each)), text)


class Help(Cog):
    @anywhere
    @app_commands.choices(system=GAME_CHOICES)
    @slash(topic=_topics)
    async def help(self, interaction: Interaction, topic: Name | None = None, system: str | None = None) -> None:
        """First steps, a command, or a rule as this table plays it.

        Args:
            topic: A rule, such as wounds, or a command, such as /attack
            system: The game, if not this table's
        """
        await self._show(interaction, topic or "first steps", system)

    @control("help")
    async def turn_to(self, interaction: Interaction, *ids: str) -> None:
        """Show the page that was chosen. The first release's menus name no system."""
        await self._show(interaction, ids[-1], ids[0] if len(ids) > 1 else None)

    async def _show(self, interaction: Interaction, topic: str, system: str | None) -> None:
        books = [(game, topics(self.bot, game, rules)) for game, rules in (await _games(interaction, system)).items()]
        card = help.page(topic, books)
        await messages.reply(interaction, card.lines, card.rows)


def _usage(command: AnyCommand | app_commands.Group) -> Words:
    if isinstance(command, app_commands.Group):
        return "\n".join(f"`/{each.qualified_name}` {each.description}" for each in command.walk_commands())
    options = [
        Text("`{}`{}: {}", each.display_name, "" if each.required else " (optional)", typed(each.description))
        for each in command.parameters
    ]
    return joined([command.description, *options], "\n")
