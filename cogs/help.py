"""`/help`: first steps, a command, or a rule as this table plays it."""

from contextlib import suppress
from typing import Any

from discord import app_commands
from pydantic import BaseModel

from bot.delivery import messages
from bot.features.help import answers
from bot.features.help.book import FIRST_PAGE, Book, Usage, book
from bot.session.homes import WhichTable
from bot.table.games import GAMES
from cogs import _complete as complete
from cogs._base import GAME_CHOICES, AnyCommand, Cog, Interaction, Name, anywhere, control, slash
from rules.game import AnyGame


async def _books(interaction: Interaction, system: str | None) -> list[Book]:
    commands = [
        Usage(each.qualified_name, each.description, _options(each)) for each in interaction.client.tree.walk_commands()
    ]
    return [book(game, rules, commands) for game, rules in (await _games(interaction, system)).items()]


def _options(command: AnyCommand | app_commands.Group) -> list[tuple[str, bool, str]]:
    parameters = [] if isinstance(command, app_commands.Group) else command.parameters
    return [(each.display_name, each.required, each.description) for each in parameters]


async def _games(interaction: Interaction, system: str | None) -> dict[AnyGame, BaseModel]:
    """Return the games to look a topic up in, with their rules: the one named, else the caller's table's, else all."""
    context = None
    with suppress(WhichTable):
        async with Cog.account(interaction, follows_party=True) as account:
            context = await account.context()
    if context and (context.table.in_use or context.table.gms) and system in (None, context.table.game.KEY):
        return {context.table.game: context.table.rules}
    return {each: each.HouseRules() for key, each in GAMES.items() if system in (None, key)}


async def _topics(interaction: Interaction, text: str) -> list[app_commands.Choice[Any]]:
    """Offer the pages that hold what is typed. A question is offered as it stands, or Enter would swap it for one."""
    pages = [page for each in await _books(interaction, interaction.namespace.system) for page in each.pages]
    return complete.choices([text.strip(), *pages] if " " in text.strip() else pages, text)


class Help(Cog):
    @anywhere
    @app_commands.choices(system=GAME_CHOICES)
    @slash(topic=_topics)
    async def help(self, interaction: Interaction, topic: Name | None = None, system: str | None = None) -> None:
        """First steps, a command, or a rule as this table plays it.

        Args:
            topic: A question in your own words, a rule such as wounds, or a command such as /attack
            system: The game, if not this table's
        """
        await self._show(interaction, topic or FIRST_PAGE, system)

    @control("help")
    async def turn_to(self, interaction: Interaction, *ids: str) -> None:
        """Show the page that was chosen. The first release's menus name no system."""
        await self._show(interaction, ids[-1], ids[0] if len(ids) > 1 else None)

    async def _show(self, interaction: Interaction, topic: str, system: str | None) -> None:
        card = answers.answer(topic, await _books(interaction, system))
        await messages.reply(interaction, card.lines, card.rows)
