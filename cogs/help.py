"""`/help`: first steps, a command, or a rule as this table plays it."""

from typing import Any

from discord import app_commands

from bot.app import Endround
from bot.delivery import messages
from bot.replies import help
from bot.replies.controls import PER_MENU, Option, menu_rows
from bot.table.systems import DEFAULT, SYSTEMS
from cogs import _complete as complete
from cogs._base import AnyCommand, Cog, Interaction, Name, control, slash
from rules.game import Game
from rules.lines import title
from rules.marks import typed


def topics(bot: Endround, game: Game) -> dict[str, str]:
    """Return every page. The rules come before the commands, so that a word that is both finds the rule."""
    commands = [each for each in bot.tree.get_commands() if each.name == game.system.KEY or each.name not in SYSTEMS]
    listing = "\n".join(f"`/{each.name}` {getattr(each, 'description', '')}" for each in commands)
    return help.pages(game, listing) | {f"/{each.qualified_name}": _usage(each) for each in bot.tree.walk_commands()}


async def _game(interaction: Interaction) -> Game:
    async with Cog.errand(interaction) as errand:
        visit, system = await errand.visit(), SYSTEMS[DEFAULT]
    return visit.table.game if visit else Game(system, system.State(), system.HouseRules())


async def _topics(interaction: Interaction, text: str) -> list[app_commands.Choice[Any]]:
    return complete.choices(topics(interaction.client, await _game(interaction)), text)


class Help(Cog):
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @slash(topic=_topics)
    async def help(self, interaction: Interaction, topic: Name | None = None) -> None:
        """First steps, a command, or a rule as this table plays it.

        Args:
            topic: A rule, such as wounds, or a command, such as /attack
        """
        await self.show(interaction, topic or "first steps")

    @control("help")
    async def show(self, interaction: Interaction, topic: str) -> None:
        game = await _game(interaction)
        pages = topics(self.bot, game)
        name = help.find(topic, pages, game.system.manual(game.rules))
        options = [Option(each.capitalize(), each) for each in pages if not each.startswith("/")][: 2 * PER_MENU]
        shown = name if name.startswith("/") else name.capitalize()
        rows = menu_rows(f"More, with the {game.system.TITLE} rules…", "help", options)
        await messages.reply(interaction, [title(typed(shown)), *pages[name].split("\n")], rows)


def _usage(command: AnyCommand | app_commands.Group) -> str:
    if isinstance(command, app_commands.Group):
        return "\n".join(f"`/{each.qualified_name}` {each.description}" for each in command.walk_commands())
    options = [
        f"`{each.display_name}`{'' if each.required else ' (optional)'}: {typed(each.description)}"
        for each in command.parameters
    ]
    return "\n".join([command.description, *options])


async def setup(bot: Endround) -> None:
    await bot.add_cog(Help(bot))
