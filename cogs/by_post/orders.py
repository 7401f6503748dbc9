"""Play-by-post: standing orders, queued turns, absences and the inbox."""

import discord
from discord import app_commands

from bot.delivery import messages, now
from bot.features import suggestions
from bot.features.by_post import deadlines, orders
from bot.features.by_post.inbox import inbox
from bot.render.controls import key
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, control, slash
from rules.errors import Refusal

_questions = complete.from_table(lambda context, _: context.table.game.QUESTIONS)


class Orders(Cog):
    group = app_commands.Group(name="orders", description="Decide in advance, so that nobody waits for you")

    @slash(group, question=_questions, answer=complete.from_table(suggestions.order_answers), who=complete.several_who)
    async def add(
        self,
        interaction: Interaction,
        question: Name,
        answer: Name,
        below: app_commands.Range[int, -9_999, 9_999] | None = None,
        who: Names | None = None,
    ) -> None:
        """Give a standing order. The first that fits and is legal answers at once.

        Args:
            question: The kind of question
            answer: The answer to give, or: ask me
            below: Only below this much HP (stamina in the 24-System)
            who: Whose order; a GM may name a template or a side
        """
        async with self.step(interaction) as referee:
            for subject in await orders.subjects(referee, who):
                orders.add(referee, subject, question, answer, below)

    @slash(group, "list")
    async def list_(self, interaction: Interaction) -> None:
        """See your standing orders, your queued turns, and the narration of any that were dropped."""
        async with self.look(interaction) as context:
            card = await orders.overview(context)
        await messages.reply(interaction, card.lines, card.rows)

    @slash(group, question=_questions, who=complete.several_who)
    async def clear(self, interaction: Interaction, question: Name | None = None, who: Names | None = None) -> None:
        """Clear your standing orders and queued turns.

        Args:
            question: Only the orders for this kind of question
            who: Only theirs; a GM may name a template or a side
        """
        async with self.step(interaction) as referee:
            orders.clear(referee, await orders.subjects(referee, who) if who else None, question)

    @control("unorder")
    async def delete(self, interaction: Interaction, order_key: str) -> None:
        async with self.step(interaction) as referee:
            orders.delete(referee, order_key)

    @control("discard")
    async def discard(self, interaction: Interaction, up_to: str) -> None:
        async with self.account_at_table(interaction) as context:
            orders.discard_dropped(context, int(up_to))
        await messages.reply(interaction, "That narration is discarded.")

    @control("always")
    async def always(self, interaction: Interaction, id_: str, kind_key: str, answer_key: str) -> None:
        async with self.step(interaction) as referee:
            who = referee.state[int(id_)]
            for kind, answers in referee.table.game.QUESTIONS.items():
                for answer in answers:
                    if (key(kind), key(answer)) == (kind_key, answer_key):
                        orders.make_default(referee, who, kind, answer)

    @control("queue")
    async def queue(self, interaction: Interaction, draft: str) -> None:
        async with self.step(interaction) as referee:
            await orders.enqueue_draft(referee, int(draft))

    @control("queued")
    async def change_queue(self, interaction: Interaction, id_: str, switch: str, on: str) -> None:
        async with self.step(interaction) as referee:
            orders.change_queue(referee, referee.state[int(id_)], switch, on == "1")

    @slash()
    async def away(
        self,
        interaction: Interaction,
        until: Name | None = None,
        cover: discord.User | None = None,
        user: discord.User | None = None,
        back: bool = False,
    ) -> None:
        """Hand your turns and questions at this table to your orders, then to a cover or the GM.

        Args:
            until: How long, such as 3 days, or a date such as 2027-01-31
            cover: Who plays for you, if not the GM
            user: GM: who is away, if not you
            back: End the absence
        """
        if cover and cover.bot:
            raise Refusal("A bot can't cover for you. Standing orders can: see `/orders add`.")
        async with self.step(interaction) as referee:
            absent = user.id if user else referee.user
            if back:
                deadlines.come_back(referee, absent)
            else:
                deadlines.go_away(referee, absent, until, cover.id if cover else None)

    @app_commands.allowed_contexts(guilds=True, dms=True)
    @slash()
    async def inbox(self, interaction: Interaction, remind_by_dm: bool | None = None) -> None:
        """See everything that waits on you, in every channel.

        Args:
            remind_by_dm: Whether reminders also come to you by DM
        """
        card = await inbox(self.bot.database, interaction.user.id, now(), remind_by_dm=remind_by_dm)
        await messages.reply(interaction, card.lines, card.rows)
