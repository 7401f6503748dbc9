"""Getting replies to Discord: by an interaction where there is one, and else by the channel."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from hashlib import blake2s
from typing import Any, Literal, NamedTuple

import aiohttp
import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context

from bot.delivery import payloads, reach
from bot.render.controls import Colour, Row
from bot.render.pages import Allowed, File, Page, Reply, pages, versions
from rules.text import Words

log = logging.getLogger(__name__)

SEND_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, reach.OutOfReach)

UNKNOWN_CHANNEL, TOO_MANY_EDITS = 10003, 30046
_ALREADY_ANSWERED, _NO_PERMISSION, _INVALID = 40060, 50013, 50035
REFUSED_TEXT = (200000, 240000)
"""By AutoMod, and as a harmful link."""
_REPLY_TIMEOUT, _UPLOAD_TIMEOUT = 5, 120
"""Seconds. Discord takes a first reply for only three, but discord.py would go on retrying for minutes."""

_Stage = Literal["new", "deferred in public", "deferred in private", "answered"]


class Sent(NamedTuple):
    """A reply's last message, and the interaction's webhook if that can edit it."""

    message: int
    webhook: discord.Webhook | None = None


async def reply(
    interaction: discord.Interaction,
    lines: Words | Iterable[Words],
    rows: Sequence[Row] = (),
    *,
    public: bool = False,
    secrets: bool = False,
    file: tuple[str, bytes] | None = None,
    colour: Colour | None = None,
) -> None:
    """Answer with lines that are no step of any table. It is private unless `public`, and pings nobody."""
    lines = [lines] if isinstance(lines, Words) else list(lines)
    await answer(
        interaction, Reply(lines, rows, file=file and File(*file), public=public, secrets=secrets, colour=colour)
    )


async def answer(interaction: discord.Interaction, reply: Reply) -> None:
    await deliver(interaction.client, interaction.channel_id or 0, reply, interaction)


async def answer_for_now(interaction: discord.Interaction, reply: Reply) -> list[int]:
    """Give a deferred, private answer, and return its messages' ids for `revise`."""
    shown: list[int] = []

    async def send_page(page: Page) -> int:
        await _prepare(interaction, page, public=False)
        shown.append(await _send_page(interaction, page, public=False))
        return shown[-1]

    await despite_refusals(reply, reach.allowed(interaction.client, 0, interaction), send_page)
    return shown


async def revise(interaction: discord.Interaction, shown: Sequence[int], reply: Reply) -> list[int]:
    """Put a private reply in the place of the messages `shown`, and return the ids of those that it takes."""
    new = pages(reply, reach.allowed(interaction.client, 0, interaction))
    async with asyncio.timeout(_UPLOAD_TIMEOUT):
        for id_, page in zip(shown, new, strict=False):
            await interaction.followup.edit_message(
                id_,
                **payloads.looks(page),
                attachments=payloads.files(page),
                allowed_mentions=payloads.allowed_mentions(page),
            )
        for id_ in shown[len(new) :]:
            await interaction.followup.delete_message(id_)
        return [*shown[: len(new)], *[await _follow_up(interaction, page, public=False) for page in new[len(shown) :]]]


def afterwards(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start work that outlasts its command.

    A simulated Discord, as at the practice table, holds up the command for all that runs in its context. So the work
    takes from that context only the way to reach Discord.
    """
    context = Context()
    context.run(async_context.set, async_context.get())
    return context.run(asyncio.create_task, work)


async def warn(interaction: discord.Interaction | None, text: str) -> None:
    """Tell someone that their command failed, if they can still be told."""
    if interaction and interaction.type is not discord.InteractionType.autocomplete:
        with suppress(*SEND_ERRORS):
            await reply(interaction, text)


async def deliver(
    client: discord.Client, channel: int, reply: Reply, interaction: discord.Interaction | None = None
) -> int:
    """Send a reply that is no step, and return its last message's id. The live card then moves below a public one."""
    sent = await send(client, channel, reply, interaction)
    if reply.public:
        client.dispatch("public_reply", channel, sent.message)
    return sent.message


async def send(
    client: discord.Client,
    channel: int,
    reply: Reply,
    interaction: discord.Interaction | None = None,
    steps: Sequence[int] = (),
) -> Sent:
    """Send a reply. A public one goes by the interaction or as a post, and the other way if that fails.

    Discord drops a post that has just been made for the same `steps`, as it may have been before a crash.
    """
    sent: list[Sent] = []

    async def by_post(page: Page) -> Sent:
        same = (steps, len(sent), page.text) if steps else None
        return Sent((await post(client, channel, page, same_as=same)).id)

    async def by_interaction(page: Page, asked: discord.Interaction) -> Sent:
        await _prepare(asked, page, public=reply.public)
        if reply.public and _follows_a_private_reply(asked) and reach.can_post(client, channel):
            try:
                return await by_post(page)
            except SEND_ERRORS as error:
                if _is_refused(error, page):
                    raise
        return Sent(await _send_page(asked, page, public=reply.public), asked.followup)

    async def send_page(page: Page) -> int:
        nonlocal interaction
        if interaction:
            try:
                sent.append(await by_interaction(page, interaction))
                return sent[-1].message
            except SEND_ERRORS as error:
                if not reply.public or _is_refused(error, page):
                    raise
                log.warning("A reply in channel %s failed (%r); posting it there instead.", channel, error)
                interaction = None
        sent.append(await by_post(page))
        return sent[-1].message

    allowed = reach.allowed(client, channel, interaction)
    try:
        await despite_refusals(reply, allowed, send_page)
    except discord.Forbidden as error:
        if not reply.colour or error.code != _NO_PERMISSION or reach.permissions(client, channel) is not None:
            raise
        await despite_refusals(reply, allowed._replace(embeds=False), send_page)  # it may lack only Embed Links
    return sent[-1]


async def post(
    client: discord.Client, channel: int, page: Page, *, same_as: object = None, silent: bool = False
) -> discord.Message:
    """Post to a channel. For a few minutes, Discord answers a second post with an equal `same_as` with the first."""
    reach.require(client, channel)
    fields = payloads.to_send(page)
    if same_as:
        fields["nonce"] = blake2s(repr((channel, same_as)).encode(), digest_size=12).hexdigest()
    try:
        return await client.get_partial_messageable(channel).send(**fields, silent=silent)
    except discord.Forbidden:
        if not page.files:
            raise
        # It may lack only Attach Files.
        return await post(client, channel, replace(page, files=()), same_as=same_as, silent=silent)


async def edit(
    client: discord.Client, channel: int, message: int, page: Page | None, webhook: discord.Webhook | None = None
) -> bool:
    """Make a message show a page, or with none take only its controls away. Returns whether it is pinned.

    discord.py's own edits by id can't clear the flag that hides a plain message's embeds.
    """
    flags = discord.MessageFlags(suppress_embeds=bool(page and page.is_plain))
    changes = payloads.looks(page) | {"flags": flags} if page else {"view": None}
    with handle_message_parameters(**changes, allowed_mentions=discord.AllowedMentions.none()) as fields:
        if webhook and webhook.token:
            edited = await async_context.get().edit_webhook_message(
                webhook.id, webhook.token, message, session=webhook.session, payload=fields.payload
            )
        else:
            edited = await client.http.edit_message(channel, message, params=fields)
    return edited["pinned"]


async def despite_refusals(reply: Reply, allowed: Allowed, send: Callable[[Page], Awaitable[int]]) -> int:
    """Send the fullest version of a reply that Discord takes."""
    sent: dict[tuple[str, ...], int] = {}
    for version in versions(reply, allowed):
        try:
            for page in [page for page in version if page.text not in sent]:
                sent[page.text] = await send(page)
        except discord.HTTPException as error:
            if not _is_refused(error, page):
                raise
            refusal = error
        else:
            return sent[version[-1].text]
    raise refusal


async def defer(interaction: discord.Interaction, *, public: bool = False) -> None:
    """Gain time for slow work. The next reply fills the placeholder."""
    if _stage(interaction) == "new":
        await interaction.response.defer(ephemeral=not public, thinking=True)
        interaction.extras["stage"] = "deferred in public" if public else "deferred in private"
        interaction.extras["unseen"] = not public


async def update(interaction: discord.Interaction, **changes: Any) -> None:
    """Answer a click by changing the message that was clicked."""
    async with asyncio.timeout(_REPLY_TIMEOUT):
        await interaction.response.edit_message(**changes, allowed_mentions=discord.AllowedMentions.none())


async def dismiss(click: discord.Interaction) -> None:
    """Answer a click in a private message by deleting that message."""
    with suppress(*SEND_ERRORS):
        async with asyncio.timeout(_REPLY_TIMEOUT):
            await click.response.defer()
            click.extras.update(stage="answered", unseen=True, dismissed=True)
            await click.delete_original_response()


async def replace_clicked(interaction: discord.Interaction, reply: Reply) -> None:
    """Show a private reply in place of the message that was clicked, if it fits in one."""
    page, *more = pages(reply, reach.allowed(interaction.client, 0, interaction))
    if more or page.files:
        await answer(interaction, reply)
    else:
        await update(interaction, **payloads.looks(page))


async def reset_menu(interaction: discord.Interaction) -> None:
    """Clear a menu that was just used. Until its message is edited, picking the same option again sends nothing."""
    clicked, data = interaction.message, dict(interaction.data or {})
    if not clicked or "values" not in data:
        return
    same = discord.ui.View.from_message(clicked, timeout=None)
    same.stop()
    with suppress(*SEND_ERRORS):
        if interaction.response.is_done():  # by a form, which has to come first
            await interaction.followup.edit_message(
                clicked.id, view=same, allowed_mentions=discord.AllowedMentions.none()
            )
        else:
            await update(interaction, view=same)


def may_pass(error: Exception) -> bool:
    """Return whether to try again later. Discord blocks an address that collects too many refusals."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500 or error.code == TOO_MANY_EDITS
    return not isinstance(error, reach.OutOfReach)


def is_gone(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == UNKNOWN_CHANNEL


def _is_refused(error: Exception, page: Page) -> bool:
    """Return whether Discord objects to a page's text or to its portrait's address, however it is sent."""
    code = error.code if isinstance(error, discord.HTTPException) else None
    return code in REFUSED_TEXT or (code == _INVALID and page.portrait is not None)


def _follows_a_private_reply(interaction: discord.Interaction) -> bool:
    """Return whether others would see a follow-up as a reply to a message that can't be loaded."""
    in_private_menu = interaction.message is not None and interaction.message.flags.ephemeral
    return _stage(interaction) == "answered" and bool(interaction.extras.get("unseen", in_private_menu))


def _stage(interaction: discord.Interaction) -> _Stage:
    stage: _Stage = interaction.extras.get("stage", "answered" if interaction.response.is_done() else "new")
    return stage


async def _prepare(interaction: discord.Interaction, page: Page, *, public: bool) -> None:
    """Do what has to come before a page: clear the menu, defer an upload, drop a placeholder that it can't fill."""
    async with asyncio.timeout(_REPLY_TIMEOUT):
        if _stage(interaction) == "new":
            await reset_menu(interaction)
        if page.files:
            await defer(interaction, public=public)
        stage = _stage(interaction)
        # Private or public was fixed by the deferral, and filling it is an edit, which pings nobody.
        if stage.startswith("deferred") and (page.pings or public != (stage == "deferred in public")):
            # A follow-up is free of the deferral only once that is filled.
            await interaction.edit_original_response(content="…", allowed_mentions=discord.AllowedMentions.none())
            await interaction.delete_original_response()
            interaction.extras.update(stage="answered", unseen=True)


async def _send_page(interaction: discord.Interaction, page: Page, *, public: bool) -> int:
    """Send a page that has been prepared for."""
    async with asyncio.timeout(_UPLOAD_TIMEOUT if page.files else _REPLY_TIMEOUT):
        stage = _stage(interaction)
        if stage == "new":
            sent = await _respond(interaction, page, public=public)
            interaction.extras["unseen"] = not public
        elif stage == "answered":
            sent = await _follow_up(interaction, page, public=public)
        else:
            filled = await interaction.edit_original_response(
                **payloads.looks(page),
                attachments=payloads.files(page),
                allowed_mentions=payloads.allowed_mentions(page),
            )
            sent = filled.id
    interaction.extras["stage"] = "answered"
    return sent


async def _respond(interaction: discord.Interaction, page: Page, *, public: bool) -> int:
    """Give the first response. If the connection drops, a second try shows whether the first arrived."""
    with suppress(aiohttp.ClientConnectionError):
        return (await interaction.response.send_message(**payloads.to_send(page), ephemeral=not public)).message_id or 0
    try:
        return (await interaction.response.send_message(**payloads.to_send(page), ephemeral=not public)).message_id or 0
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
        return (await interaction.original_response()).id


async def _follow_up(interaction: discord.Interaction, page: Page, *, public: bool) -> int:
    sent: discord.WebhookMessage = await interaction.followup.send(
        **payloads.to_send(page), ephemeral=not public, wait=True
    )
    return sent.id
