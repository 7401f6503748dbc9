"""A table's settings, house rules and GMs."""

from typing import Any

import discord
from discord import app_commands

from bot.app import Endround
from bot.delivery import messages, reach
from bot.play.referee import Referee
from bot.replies.text import mention
from bot.store import tables
from bot.table import MOST_GMS
from bot.table.settings import PACES, find_setting, settings_of
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, slash
from rules.commands import Review
from rules.errors import Refusal


def _values(referee: Referee, options: Any) -> list[str]:
    return find_setting(referee.table.system, options.setting or "").examples()


class Tables(Cog):
    table = app_commands.Group(name="table", description="This table's settings, house rules and GMs")

    @slash(table)
    async def show(self, interaction: Interaction) -> None:
        """See this table's GMs, settings and house rules."""
        async with self.look(interaction) as referee:
            table = referee.table
        gms = " ".join(map(mention, sorted(table.gms))) or "none yet; `/encounter start` makes you one"
        lines = [f"## A {table.system.TITLE} table", f"GM: {gms}"]
        for name, setting in settings_of(table.system).items():
            value = setting.value(table.settings)
            changed = f" (usually {setting.show(setting.default)})" * (value != setting.default)
            lines.append(f"`{name}` **{setting.show(value)}**{changed}\n-# {setting.description}")
        await messages.reply(interaction, [*lines, *reach.warnings(interaction)])

    @slash(
        table,
        setting=complete.from_table(lambda referee, _: settings_of(referee.table.system)),
        value=complete.from_table(_values),
    )
    async def set(self, interaction: Interaction, setting: Name, value: Name) -> None:
        """GM: change a setting or a house rule.

        Args:
            setting: Which one; /table show explains them
            value: Its new value, or default
        """
        async with self.step(interaction) as referee:
            referee.require_gm()
            table = referee.table
            found, allowed = find_setting(table.system, setting), table.options.deadline
            old, new = found.value(table.settings), found.read(value)
            table.settings |= PACES[new] if found.name == "pace" else {found.name: new}
            referee.tell(f"⚙️ `{found.name}`: {found.show(old)} → **{found.show(new)}**", f"-# {found.description}")
            referee.apply(Review())
            if table.options.deadline != allowed and table.awaited():
                table.clock.start(referee.now, table.options.deadline)
                referee.nudge = True
            if table.options.deadline and not allowed:
                referee.whisper(*reach.warnings(interaction))

    @slash(table)
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """Add or remove a GM. For GMs and anyone with Manage Server, or anyone while there is no GM.

        Args:
            user: Who
            remove: They stop being one
        """
        async with self.step(interaction) as referee:
            gms = referee.table.gms
            if gms and not referee.caller.manages_server:
                referee.require_gm()
            if user.bot:
                raise Refusal("A bot can't be a GM.")
            if remove != (user.id in gms):
                raise Refusal(f"{mention(user.id)} is {'not' if remove else 'already'} a GM here.")
            if gms == {user.id}:
                raise Refusal("That is the only GM. Add another first.")
            if not remove and len(gms) >= MOST_GMS:
                raise Refusal(f"A table has {MOST_GMS} GMs at most.")
            if remove:
                gms.remove(user.id)
            else:
                gms.add(user.id)
                await tables.accept_seat(referee.db, referee.table, referee.user)
            referee.tell(f"🎩 {mention(user.id)} is {'no longer' if remove else 'now'} a GM here.")


async def setup(bot: Endround) -> None:
    await bot.add_cog(Tables(bot))
