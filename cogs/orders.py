"""Play-by-post: standing orders, queued turns, absences and the inbox."""

from datetime import UTC, datetime
from typing import Any

import discord
from discord import app_commands

from bot.app import Endround
from bot.delivery import messages
from bot.play import deadlines, orders, privacy
from bot.play.referee import Referee
from bot.replies.controls import key
from bot.replies.text import timestamp
from bot.store import steps, users
from bot.table import Table
from bot.table.settings import DAY, read_duration
from cogs import _complete as complete
from cogs._base import Cog, Interaction, Name, Names, control, slash
from rules.errors import Refusal
from rules.marks import bold
from rules.names import pick
from rules.plans import Queued


def _answers(referee: Referee, options: Any) -> list[str]:
    return [*pick(options.question or "", referee.table.system.QUESTIONS, "question"), orders.ASK_ME]


_questions = complete.from_table(lambda referee, _: referee.table.system.QUESTIONS)


class Orders(Cog):
    group = app_commands.Group(name="orders", description="Decide in advance, so that nobody waits for you")

    @slash(group, question=_questions, answer=complete.from_table(_answers), who=complete.several_who)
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
        """See your standing orders and queued turns."""
        async with self.look(interaction) as referee:
            card = orders.overview(referee)
        await messages.reply(interaction, card.lines, card.rows)

    @slash(group, question=_questions, who=complete.several_who)
    async def clear(self, interaction: Interaction, question: Name | None = None, who: Names | None = None) -> None:
        """Clear your standing orders and queued turns.

        Args:
            question: Only the orders for this kind of question
            who: Only theirs; a GM may name a template or a side
        """
        async with self.step(interaction) as referee:
            orders.clear(
                referee, await orders.subjects(referee, who) if who else orders.own_subjects(referee), question
            )

    @control("always")
    async def always(self, interaction: Interaction, id_: str, kind_key: str, answer_key: str) -> None:
        async with self.step(interaction) as referee:
            who = referee.state[int(id_)]
            for kind, answers in referee.table.system.QUESTIONS.items():
                for answer in answers:
                    if (key(kind), key(answer)) == (kind_key, answer_key):
                        orders.make_default(referee, who, kind, answer)

    @control("queue")
    async def queue(self, interaction: Interaction, draft: str) -> None:
        async with self.step(interaction) as referee:
            action = await steps.take_draft(referee.db, int(draft), referee.user)
            if not action:
                raise Refusal("That is already queued, or too old. `/orders list` shows your queued turn.")
            orders.enqueue(referee, Queued.model_validate_json(action))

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
                deadlines.go_away(
                    referee, absent, _moment(until, referee.now) if until else None, cover.id if cover else None
                )

    @app_commands.allowed_contexts(guilds=True, dms=True)
    @slash()
    async def inbox(self, interaction: Interaction, remind_by_dm: bool | None = None) -> None:
        """See everything that waits on you, in every channel.

        Args:
            remind_by_dm: Whether reminders also come to you by DM
        """
        user, now = interaction.user.id, self.bot.now()
        async with self.bot.database.transaction() as db:
            if remind_by_dm is not None:
                await users.set_dms(db, user, wanted=remind_by_dm)
            by_dm = await users.wants_dms(db, user)
        mine = await privacy.tables_of(self.bot.database, user)
        waiting = sorted(
            (each for each in mine if user in each.waiting_for(now)), key=lambda each: each.clock.since or 0
        )
        lines = [_waiting(table) for table in waiting] or ["Nothing is waiting on you."]
        await messages.reply(interaction, [*lines, f"-# Reminders by DM are {'on' if by_dm else 'off'}."])


def _waiting(table: Table) -> str:
    state, clock = table.state, table.clock
    if question := table.question:
        what = question.text
    elif state.ruling or state.decided:
        what = "the fight is decided" if state.decided else "a ruling"
    else:
        what = table.system.turn_card(state, table.rules)[0]
    when = (
        f"due {timestamp(clock.deadline)}"
        if clock.deadline and not clock.paused_at
        else f"asked {timestamp(clock.since or 0)}"
    )
    return f"https://discord.com/channels/{table.guild}/{table.id} · {what} · {when}"


def _moment(text: str, now: float) -> float:
    try:
        moment = datetime.fromisoformat(text.strip())
        until = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except ValueError:
        try:
            until = now + read_duration(text)
        except Refusal:
            raise Refusal(
                f"I can't read {bold(text)}. Give a time such as `3 days`, or a date such as `2027-01-31`."
            ) from None
    if not now < until <= now + 366 * DAY:
        raise Refusal("`until` has to be within the coming year.")
    return until


async def setup(bot: Endround) -> None:
    await bot.add_cog(Orders(bot))
