"""Quick rolls, their odds, and how the dice have treated you."""

from contextlib import suppress

import discord

from bot.analysis.odds import answer_odds, read_odds
from bot.analysis.workers import Workers
from bot.app import Endround
from bot.delivery import messages, payloads
from bot.features.dice import rolls
from bot.features.dice.rolls import Secrecy
from bot.render.pages import Reply
from bot.session.hints import unrolled_hint
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Say, anywhere, control, form_field, form_values, show_form, slash
from rules.chance import Cup

ODDS_PER_MINUTE = 10


class Dice(Cog):
    def __init__(self, bot: Endround) -> None:
        super().__init__(bot)
        self.workers = Workers(per_minute=ODDS_PER_MINUTE)

    async def cog_unload(self) -> None:
        self.workers.close()

    @anywhere
    @slash(dice=complete.dice, who=complete.anywhere)
    async def roll(
        self,
        interaction: Interaction,
        dice: str | None = None,
        reason: Say | None = None,
        secret: Secrecy | None = None,
        who: Name | None = None,
    ) -> None:
        """Roll dice or a macro. With no dice, repeat your last roll.

        Args:
            dice: Such as d20+5, 4d6kh3, d20+str adv, 6x 3d6, or a macro's name
            reason: What the roll is for
            secret: Who sees it. me: you; gm: you and the GM; blind: only the GM
            who: Whose sheet the dice name, if not your usual character's
        """
        async with self.account(interaction) as account:
            call = await rolls.read_call(account, dice, reason, secret, who)
            roll = await rolls.make(account, interaction.id, call, Cup(self.bot.dice))
            seen, notice = await rolls.may_see(account, roll), await rolls.notice(account, roll)
        if call.secrecy:  # in private first, since a public first reply would show the dice and the reason
            with suppress(*messages.SEND_ERRORS):  # the notice has a button to look
                await messages.reply(interaction, rolls.shown(roll) if seen else "🔒 Rolled. Only the GM can look.")
            if not interaction.response.is_done():
                await messages.deliver(self.bot, interaction.channel_id or 0, notice)
                return
        elif account.hides_options:
            await messages.reply(interaction, "Rolled. Only you can see the name that you typed.")
        await self.show_logged(interaction, notice)
        if hint := unrolled_hint(reason):
            await messages.reply(interaction, hint)

    @control("roll_form")
    async def ask_dice(self, interaction: Interaction) -> None:
        dice = form_field("dice", "Dice, such as 2d6+skill, or a macro", most=100)
        await show_form(interaction, "roll", "Roll", dice, form_field("reason", "What for", most=100, required=False))

    @control("roll")
    async def roll_from_form(self, interaction: Interaction) -> None:
        values = form_values(interaction)
        async with self.account(interaction) as account:
            call = await rolls.read_call(account, values["dice"], values.get("reason"))
            notice = await rolls.notice(account, await rolls.make(account, interaction.id, call, Cup(self.bot.dice)))
        await self.show_logged(interaction, notice)

    @control("roll_again")
    async def roll_again(self, interaction: Interaction, id_: str) -> None:
        async with self.account(interaction) as account:
            call = await rolls.again(account, int(id_))
            notice = await rolls.notice(account, await rolls.make(account, interaction.id, call, Cup(self.bot.dice)))
        await self.show_logged(interaction, notice)

    @control("roll_look")
    async def look_at_roll(self, interaction: Interaction, id_: str) -> None:
        async with self.account(interaction) as account:
            roll = await rolls.look(account, int(id_))
        await messages.reply(interaction, rolls.shown(roll))

    @control("roll_reveal")
    async def reveal_roll(self, interaction: Interaction, id_: str) -> None:
        async with self.account(interaction) as account:
            roll = await rolls.look(account, int(id_))
            lines = await rolls.reveal(account, roll)
        # The notice may be far up the channel by now, so the result gets a message of its own.
        with suppress(*messages.SEND_ERRORS):
            await messages.update(interaction, view=payloads.view([[rolls.look_button(roll)]]))
        await self.show_logged(interaction, Reply(lines, public=True))

    @anywhere
    @slash(dice=complete.dice, against=complete.dice)
    async def odds(self, interaction: Interaction, dice: str, against: str | None = None) -> None:
        """See a roll's exact chances, with a chart.

        Args:
            dice: Such as 4d6kh3, d20+5 adv, or a macro's name
            against: A number to reach, or other dice to beat
        """
        async with self.account(interaction) as account:
            question = await rolls.odds_question(account, dice, against)
        read_odds(*question)
        self.workers.admit(account.user, account.now)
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
        async with self.account(interaction) as account:
            lines = await rolls.luck(account, (user or interaction.user).id)
        await messages.reply(interaction, lines, public=True)
