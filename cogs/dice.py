"""Quick rolls, their odds, and how the dice have treated you."""

from contextlib import suppress

import discord

from bot.analysis.odds import answer_odds, read_odds
from bot.analysis.workers import Workers
from bot.app import Endround
from bot.delivery import messages
from bot.play import rolls
from bot.replies.text import mention
from bot.store import users
from bot.store.rolls import Secrecy, macros
from cogs._anywhere import anywhere, complete_dice, here
from cogs._base import Cog, Interaction, Words, control, slash
from rules.dice.luck import describe_luck
from rules.dice.macros import expand

ODDS_PER_MINUTE = 10


class Dice(Cog):
    def __init__(self, bot: Endround) -> None:
        super().__init__(bot)
        self.workers = Workers(per_minute=ODDS_PER_MINUTE)

    async def cog_unload(self) -> None:
        self.workers.close()

    @anywhere
    @slash(dice=complete_dice)
    async def roll(
        self,
        interaction: Interaction,
        dice: str | None = None,
        reason: Words | None = None,
        secret: Secrecy | None = None,
    ) -> None:
        """Roll dice or a macro. With no dice, repeat your last roll.

        Args:
            dice: Such as d20+5, 4d6kh3, d20+str adv, 6x 3d6, or a macro's name
            reason: What the roll is for
            secret: Who sees it. me: you; gm: you and the GM; blind: only the GM
        """
        async with here(interaction) as referee:
            roll = await rolls.make(referee, await rolls.read_call(referee, dice, reason, secret))
        if roll.call.secrecy:  # in private first, since a public first reply would show the dice and the reason
            with suppress(*messages.SEND_ERRORS):  # the notice has a button to look
                seen = rolls.may_see(referee, roll)
                await messages.reply(interaction, rolls.shown(roll) if seen else "🔒 Rolled. Only the GM can look.")
            if not interaction.response.is_done():
                await messages.deliver(self.bot, referee.table.id, rolls.notice(roll))
                return
        await messages.deliver(self.bot, referee.table.id, rolls.notice(roll), interaction)

    @control("roll_again")
    async def roll_again(self, interaction: Interaction, id_: str) -> None:
        """Anyone may press it, and rolls the same dice with their own sheet."""
        async with here(interaction) as referee:
            earlier = await rolls.find(referee, int(id_))
            roll = await rolls.make(referee, earlier.call)
        await messages.deliver(self.bot, referee.table.id, rolls.notice(roll), interaction)

    @control("roll_look")
    async def look_at_roll(self, interaction: Interaction, id_: str) -> None:
        async with here(interaction) as referee:
            roll = await rolls.find(referee, int(id_))
            rolls.require_sight(referee, roll)
        await messages.reply(interaction, rolls.shown(roll))

    @control("roll_reveal")
    async def reveal_roll(self, interaction: Interaction, id_: str) -> None:
        async with here(interaction) as referee:
            roll = await rolls.find(referee, int(id_))
            lines = await rolls.reveal(referee, roll)
        # The notice may be far up the channel by now, so the result gets a message of its own.
        with suppress(*messages.SEND_ERRORS):
            await messages.update(interaction, view=messages.view([[rolls.look_button(roll)]]))
        await messages.reply(interaction, lines, public=True)

    @anywhere
    @slash(dice=complete_dice, against=complete_dice)
    async def odds(self, interaction: Interaction, dice: str, against: str | None = None) -> None:
        """See a roll's exact chances, with a chart.

        Args:
            dice: Such as 4d6kh3, d20+5 adv, or a macro's name
            against: A number to reach, or other dice to beat
        """
        async with here(interaction) as referee:
            saved = await macros(referee.db, referee.user)
            dice, against = expand(dice, saved)[0], against and expand(against, saved)[0]
            who = await rolls.sheet(referee, dice, against)
        question = dice, against, who.numbers() if who else None
        read_odds(*question)
        self.workers.admit(referee.user, referee.now)
        await messages.defer(interaction, public=True)
        answer = await self.workers.run(answer_odds, *question, chart=interaction.app_permissions.attach_files)
        await messages.reply(
            interaction, answer.lines, public=True, file=("odds.png", answer.png) if answer.png else None
        )

    @anywhere
    @slash()
    async def luck(self, interaction: Interaction, user: discord.User | None = None) -> None:
        """Compare the dice rolled so far with what fair dice would give.

        Args:
            user: Whose dice, if not yours
        """
        whose = (user or interaction.user).id
        async with self.bot.database.transaction() as db:
            tally = await users.dice_tally(db, whose)
        lines = [
            f"🍀 The dice of {mention(whose)}",
            *describe_luck(tally),
            "-# Secret and hand-rolled dice don't count.",
        ]
        await messages.reply(interaction, lines, public=True)


async def setup(bot: Endround) -> None:
    await bot.add_cog(Dice(bot))
