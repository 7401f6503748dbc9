"""Turning text and controls into Discord messages, and private replies."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

import discord

from bot.controls import Menu, Row
from bot.text import MESSAGE, clip, length, render, split


def view(rows: Sequence[Row]) -> discord.ui.View:
    built = discord.ui.View(timeout=None)
    for index, row in enumerate(rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(label=clip(label, 100), value=value, description=clip(hint, 100) or None)
                for label, value, hint in row.options
            ]
            placeholder = clip(row.placeholder, 150)
            built.add_item(discord.ui.Select(custom_id=row.id, placeholder=placeholder, options=options, row=index))
        else:
            for label, id_, style in row:
                built.add_item(
                    discord.ui.Button(label=clip(label, 80), custom_id=id_, style=discord.ButtonStyle[style], row=index)
                )
    built.stop()  # the client routes every click by its id, so discord.py need not remember the view
    return built


def parts(text: str, prompt: str = "", rows: Sequence[Row] = (), pings: Iterable[int] = ()) -> list[dict[str, Any]]:
    """The keyword arguments of each message. The last has the prompt, the controls and the pings."""
    contents, prompts = split(text), split(prompt)
    if contents and prompts and length(contents[-1]) + length(prompts[0]) < MESSAGE:
        contents[-1] += f"\n{prompts.pop(0)}"
    messages: list[dict[str, Any]] = [
        {"content": content, "allowed_mentions": discord.AllowedMentions.none(), "suppress_embeds": True}
        for content in contents + prompts or ["…"]
    ]
    users = [discord.Object(user) for user in pings]
    if users:
        messages[-1]["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if rows:
        messages[-1]["view"] = view(rows)
    return messages


async def send(interaction: discord.Interaction, message: dict[str, Any]) -> int:
    """Answer an interaction, or follow its answer up. Returns the message's id."""
    if interaction.response.is_done():
        sent: discord.WebhookMessage = await interaction.followup.send(**message, wait=True)
        return sent.id
    return (await interaction.response.send_message(**message)).message_id or 0


async def reply(
    interaction: discord.Interaction,
    lines: str | Iterable[str],
    rows: Sequence[Row] = (),
    *,
    public: bool = False,
    secrets: bool = False,
    file: tuple[str, bytes] | None = None,
) -> None:
    """Answer with marked lines that are no step of any table. It is private unless `public`, and pings nobody."""
    await reply_rendered(interaction, render(lines, secrets=secrets), rows, public=public, file=file)


async def reply_rendered(
    interaction: discord.Interaction,
    text: str,
    rows: Sequence[Row] = (),
    *,
    public: bool = False,
    file: tuple[str, bytes] | None = None,
) -> None:
    messages = parts(text, rows=rows)
    if file:
        messages[-1]["file"] = discord.File(BytesIO(file[1]), filename=file[0])
    for message in messages:
        try:
            await send(interaction, message | {"ephemeral": not public})
        except discord.HTTPException:
            if not public or file or interaction.channel_id is None:
                raise
            # The dice have been thrown, so the channel has to see them.
            await interaction.client.get_partial_messageable(interaction.channel_id).send(**message)
