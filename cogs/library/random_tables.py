"""GMs' random tables."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot.delivery import messages
from bot.features.library import random_tables
from bot.files.pasted import random_tables as pasted
from bot.render.pages import Reply
from bot.render.sizes import FORM_FIELD
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, control, download, form_field, form_values, show_form, slash
from rules.chance import Cup
from rules.errors import Refusal, Unclear
from rules.names import LONGEST_NAME
from rules.text import Text, bold

Rows = app_commands.Range[str, 1, random_tables.LONGEST_OPTION]

_EXAMPLE = "1-2 rats\n3 [[d4]] goblins\n4-6 [[Name of another random table]]"

_rollable = complete.from_table(lambda context, _: random_tables.rollable(context), party=True)
_removable = complete.from_table(lambda context, _: random_tables.removable_names(context))


class RandomTables(Cog):
    group = app_commands.Group(name="random", description="GM: random tables of your own")

    @slash(group, name=_rollable)
    async def save(
        self, interaction: Interaction, name: Name, rows: Rows | None = None, file: discord.Attachment | None = None
    ) -> None:
        """GM: keep a random table, in any channel here. Only you and your co-GMs get it.

        Args:
            name: What to call it; one of the same name is replaced
            rows: Such as: 1-2 rats; 3 [[d4]] goblins; 4-6 [[Other table]]. Leave it out for a form
            file: The table as text, Markdown, CSV or .xlsx
        """
        if file:
            if rows:
                raise Refusal("Give `rows` or a `file`, not both.")
            await self._require_keeper(interaction)
            rows = await asyncio.to_thread(
                pasted.text_of_file, await download(interaction, file), interaction.locale.value
            )
        if rows is not None:
            await self._save(interaction, name, rows)
            return
        async with self.look(interaction) as context:
            name, rows = await random_tables.form_values(context, name)
        await show_form(
            interaction,
            "random_save",
            "A random table",
            form_field("name", "Name", most=LONGEST_NAME, default=name),
            form_field("rows", "Rows, one a line", most=FORM_FIELD, default=rows or None, placeholder=_EXAMPLE),
        )

    @control("random_save")
    async def save_from_form(self, interaction: Interaction) -> None:
        values = form_values(interaction)
        await self._save(interaction, values["name"], values["rows"])

    @slash(group, name=_rollable)
    async def roll(
        self,
        interaction: Interaction,
        name: Name,
        secret: bool = False,
        modifier: app_commands.Range[int, -999, 999] = 0,
    ) -> None:
        """GM: roll on a random table. Only the row that comes up is shown.

        Args:
            name: Which one
            secret: Show it only to you
            modifier: Added to the die; past the first or last row, that row comes up
        """
        async with self.account_at_table(interaction, follows_party=True) as context:
            private, notice = await random_tables.roll(
                context, name, Cup(self.bot.dice), secret=secret, modifier=modifier
            )
        if not secret:
            await self.show_logged(interaction, notice)
            return
        await messages.reply(interaction, private)  # first, since a public first reply would show the name
        with suppress(*messages.SEND_ERRORS):  # the roll stands without its notice
            await messages.answer(interaction, notice)

    @slash(group, "list", name=_rollable)
    async def list_(self, interaction: Interaction, name: Name | None = None) -> None:
        """GM: list your random tables, or see one's rows.

        Args:
            name: The one to see
        """
        async with self.look(interaction) as context:
            reply = await random_tables.show(context, name) if name else Reply(await random_tables.overview(context))
        await messages.answer(interaction, reply)

    @slash(group, name=_removable)
    async def delete(self, interaction: Interaction, name: Name, owner: discord.User | None = None) -> None:
        """GM: delete a random table.

        Args:
            name: Which one
            owner: Whose it is; with Manage Server you can delete anyone's
        """
        async with self.look(interaction) as context:
            copies = await random_tables.to_delete(context, name, owner.id if owner else None)
        await messages.answer(interaction, random_tables.handed_back("Deleting", copies[0]))  # if this fails, it stays
        async with self.account_at_table(interaction) as context:
            random_tables.delete(context, copies)
        await messages.reply(interaction, Text("{} is deleted.", bold(copies[0].name)))

    async def _save(self, interaction: Interaction, name: str, rows: str) -> None:
        await self._require_keeper(interaction)
        try:
            new = await asyncio.to_thread(pasted.read, rows)
        except Unclear as unclear:  # it may have come in a form or a file
            await self.ask(interaction, unclear, "random save", {"name": name}, "rows")
            return
        async with self.look(interaction) as context:
            old = await random_tables.replaced_by(context, name, new)
        if old:
            await messages.answer(interaction, random_tables.handed_back("Replacing", old))
        async with self.account_at_table(interaction) as context:
            lines = await random_tables.save(context, name, new)
        await messages.reply(interaction, lines)

    async def _require_keeper(self, interaction: Interaction) -> None:
        async with self.look(interaction) as context:
            random_tables.require_keeper(context)
