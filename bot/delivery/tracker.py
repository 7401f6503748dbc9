"""Keeping each encounter's card up to date, so that the pins always show the fight."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

import discord

from bot.delivery import messages, now, reach
from bot.delivery.messages import SEND_ERRORS
from bot.replies import cards
from bot.replies.pages import Page, Reply
from bot.replies.text import MESSAGE, length, render
from bot.store import steps, tables
from bot.store.database import Database
from bot.table import Table
from rules.lines import note

log = logging.getLogger(__name__)

BURST = 10
"""Seconds for which changes gather before one edit shows them all."""
PER_BURST = 50
"""Edits at a time, the longest waiting first. Discord allows a bot 50 requests a second in all."""
_MOST_TRIES = 3
_PAST_EDITING = (10008, 30046, 50083)
"""The message is deleted, has had too many edits for its age, or is in an archived thread."""


class Trackers:
    def __init__(self, client: discord.Client, database: Database, on_gone: Callable[[int], None]) -> None:
        self.client, self.database, self.on_gone = client, database, on_gone
        self.due: float | None = None
        self._stale: dict[int, None] = {}
        self._failures: Counter[int] = Counter()
        self._pinned: dict[int, int] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Make the edits that a stop cut off. Not after a long one: a new card would reopen an archived thread."""
        async with self.database.transaction(keep=False) as db:
            for table in await steps.last_played(db, seconds=60, not_before=now() - 3_600):
                self.touch(table)

    def touch(self, table: int) -> None:
        self._stale[table] = None
        if self.due is None:
            self.due = now() + BURST
            self._timer = asyncio.get_running_loop().call_later(BURST, self._wake)

    async def stop(self) -> None:
        self.due = float("inf")
        if self._timer:
            self._timer.cancel()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _wake(self) -> None:
        self._task = asyncio.create_task(self._refresh_stale())

    async def _refresh_stale(self) -> None:
        for id_ in list(islice(self._stale, PER_BURST)):
            del self._stale[id_]
            try:
                await self._refresh(id_)
            except SEND_ERRORS as error:
                log.warning("The tracker of table %s can't be shown (%s).", id_, error)
                await self._after_failure(id_, error)
            except Exception:
                log.exception("The tracker of table %s failed", id_)
            else:
                self._failures.pop(id_, None)
        self.due = None
        if self._stale:
            self.touch(next(iter(self._stale)))

    async def _after_failure(self, id_: int, error: Exception) -> None:
        self._failures[id_] += 1
        if messages.may_pass(error) and self._failures[id_] < _MOST_TRIES:
            self._stale[id_] = None
        else:
            del self._failures[id_]
        if messages.is_gone(error):
            self.on_gone(id_)

    async def _refresh(self, id_: int) -> None:
        async with self.database.transaction(keep=False) as db:
            if reach.is_barred(self.client, id_) or not (caller := await tables.find(db, id_)):
                return
            table = (await tables.load(db, caller)).table
        if (earlier := self._pinned.pop(id_, None)) and earlier != table.tracker:
            await self._unpin(id_, earlier)  # a new encounter opened within the burst
        running = table.state.encounter is not None
        if not running and not table.tracker:
            return
        message = await self._show(table, repost=running)
        kept = message.id if message and running else None
        if kept != table.tracker:
            async with self.database.transaction() as db:
                await tables.set_tracker(db, id_, kept, replacing=table.tracker)
        if message and running and (message.pinned or await self._pin(message)):
            self._pinned[id_] = message.id
        elif message and message.pinned:
            await self._unpin(id_, message.id)

    async def _show(self, table: Table, *, repost: bool) -> discord.Message | None:
        card, channel = cards.encounter(table), self.client.get_partial_messageable(table.id)
        secrets, view = table.shows_secrets(None), messages.view(card.rows)
        shown: list[discord.Message] = []

        async def show(page: Page) -> int:
            if table.tracker:
                old = channel.get_partial_message(table.tracker)
                try:
                    shown.append(
                        await old.edit(content=page.content, view=view, allowed_mentions=discord.AllowedMentions.none())
                    )
                    return table.tracker
                except discord.HTTPException as error:
                    if error.code not in _PAST_EDITING:
                        raise
                with suppress(discord.HTTPException):
                    await old.delete()
            if repost:
                shown.append(await channel.send(page.content, view=view, silent=True))
            return 0

        names = {each.name for each in table.state.combatants}
        await messages.despite_refusals(
            Reply(_fitting(card.lines, secrets=secrets), secrets=secrets, names=names), show
        )
        return shown[0] if shown else None

    async def _pin(self, message: discord.Message) -> bool:
        granted = reach.permissions(self.client, message.channel.id)
        # Asking again and again without the permission would count toward Discord's limit on refused requests.
        if granted is not None and not granted.pin_messages:
            return False
        with suppress(discord.HTTPException):  # a channel's pins can be full
            await message.pin()
            return True
        return False

    async def _unpin(self, table: int, message: int) -> None:
        with suppress(discord.HTTPException):
            await self.client.get_partial_messageable(table).get_partial_message(message).unpin()


def _fitting(lines: list[str], *, secrets: bool) -> list[str]:
    """Return as many of the lines as fit in one message, with room to spare for a note."""
    room = MESSAGE - 200
    for count, line in enumerate(lines):
        room -= length(render(line, secrets=secrets)) + 1
        if room < 0:
            return [*lines[:count], note("`/status` shows the rest.")]
    return lines
