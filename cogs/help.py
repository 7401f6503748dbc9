"""`/help`: first steps, a command, or a rule as this table plays it."""

from contextlib import suppress
from typing import Any

from discord import app_commands

from bot.app import Endround
from bot.delivery import messages
from bot.replies.controls import PER_MENU, Option, menu_rows
from bot.table import Table
from bot.table.systems import DEFAULT, SYSTEMS
from cogs import _complete as complete
from cogs._base import AnyCommand, Cog, Interaction, Name, control, look, slash
from rules.errors import Refusal
from rules.marks import typed
from rules.names import fold, pick

FIRST_STEPS = """\
I roll dice and referee fights in Corpses, 2d10 and the 24-System.
1. **GM:** `/encounter start`. Add foes from the card's menu, or with `/npc add`.
2. **Players:** pick a ready-made character on the card, or `/character create`.
3. **GM:** press **Start the fight**.
4. On your turn use the buttons, or type `/attack`, `/move`, `/cast`, `/act`.
`/status` shows the fight and its buttons again. `/gm undo` takes back a slip. `/roll` works anywhere."""

GUIDES = {
    "running a fight": """\
`/npc add` and `/npc remove` work at any moment. Players see foes only as words; your `/status` has the numbers.
`/gm damage`, `heal`, `save`, `set`, `condition` and `turn` correct anything, even during a question. \
Their target can be a comma list, a side, or `Goblin *`.
`/gm undo` and `/gm redo` reach through the whole encounter.
`/gm autopilot` plays NPCs for you, and `/simulate` tells how deadly the fight is.
`/table show` lists the house rules, and `/table gm` adds a co-GM.""",
    "play-by-post": """\
`/encounter start pace:play-by-post` starts each turn by itself, and gives every turn and question 24 hours.
**Queue a turn:** give its commands out of turn, and press **Queue it**.
**Standing orders:** `/orders add` answers a kind of question for you at once. `/orders list` shows both.
At your deadline a question takes its default and a turn passes. `/away` hands over to a cover or the GM.
`/inbox` lists all that waits on you.""",
    "dice": """\
`d20+5` · `+5` · `4d6kh3` · `d20+5 adv` · `3d6!` · `2d6ro<3` · `6d10>=8` · `d20+5 vs 15` · `4dF` · `d%` · `d66`
`6x 4d6kh3` repeats, `d20+5; d8+3` rolls both, and `d20+str` reads your sheet.
`I swing [[d20+5]]` rolls inside prose, and words after a roll are a comment.
`/macro save` names a roll, and `/odds` gives its exact chances.""",
}


def topics(bot: Endround, table: Table) -> dict[str, str]:
    """The rules come before the commands, so that a word that is both finds the rule."""
    keys = " · ".join(f"`{key.example}`" for key in table.system.STATS)
    stats = f"Entries are separated by commas. `no weapon Sword` removes a thing, and `+=` or `-=` adjusts.\n{keys}"
    commands = [each for each in bot.tree.get_commands() if _played_at(each.name, table)]
    listing = "\n".join(f"`/{each.name}` {getattr(each, 'description', '')}" for each in commands)
    pages = {"first steps": FIRST_STEPS, "commands": listing, "stats line": stats, **GUIDES}
    pages |= table.system.manual(table.rules)
    return pages | {f"/{each.qualified_name}": _usage(each) for each in bot.tree.walk_commands()}


async def _table(interaction: Interaction) -> Table:
    with suppress(Refusal):  # in a DM, the default rules
        async with look(interaction) as referee:
            return referee.table
    return Table(0, 0, SYSTEMS[DEFAULT], SYSTEMS[DEFAULT].State())


async def _topics(interaction: Interaction, text: str) -> list[app_commands.Choice[Any]]:
    return complete.choices(topics(interaction.client, await _table(interaction)), text)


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
        table = await _table(interaction)
        pages = topics(self.bot, table)
        name = _find(topic, pages, table.system.manual(table.rules))
        options = [Option(each.capitalize(), each) for each in pages if not each.startswith("/")][: 2 * PER_MENU]
        title = name if name.startswith("/") else name.capitalize()
        rows = menu_rows(f"More, with the {table.system.TITLE} rules…", "help", options)
        await messages.reply(interaction, [f"## {typed(title)}", *pages[name].split("\n")], rows)


def _find(topic: str, pages: dict[str, str], rules: dict[str, str]) -> str:
    """A page's name, with or without its slash; failing that, the first rule that speaks of the word."""
    names = {name.removeprefix("/"): name for name in reversed(pages)} | {name: name for name in pages}
    try:
        return pick(topic, names, "topic")
    except Refusal:
        word = fold(topic)
        found = [name for name in rules if word in name] or [name for name in rules if word in fold(rules[name])]
        if len(word) < 3 or not found:
            raise
        return found[0]


def _played_at(command: str, table: Table) -> bool:
    return command not in SYSTEMS or command == table.system.KEY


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
