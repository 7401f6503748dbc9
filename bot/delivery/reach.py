"""Whether the bot can post in a channel by itself, and what a GM has to do if it can't."""

from weakref import WeakKeyDictionary

import discord

from bot.render.pages import Allowed
from rules.text import Words, listed, note

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,
)

COMMAND_IDS: WeakKeyDictionary[discord.Client, dict[str, int]] = WeakKeyDictionary()
"""For each client, the id that makes each of its slash commands clickable."""

POSTS_UNREAD = (
    "⚠️ I can't read every post until my host turns on `ENDROUND_READ_POSTS`. "
    "Until then, mention me in a post, or choose **Apps → Roll this post** in its menu."
)
_MEANWHILE = "Until then commands work, but there are no reminders or tracker updates, and deadlines don't lapse."


class OutOfReach(Exception):
    """The bot knows that it may not post in a channel, and does not ask."""


def invite(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def permissions(client: discord.Client, channel: int) -> discord.Permissions | None:
    """Return the bot's permissions in a channel, if it knows them. An archived thread is in no cache."""
    known = client.get_channel(channel)
    if isinstance(known, discord.Thread) and known.parent is None:
        return None
    if isinstance(known, discord.abc.GuildChannel | discord.Thread) and known.guild.me:
        return known.permissions_for(known.guild.me)
    return None


def is_barred(client: discord.Client, channel: int) -> bool:
    granted = permissions(client, channel)
    return granted is not None and bool(
        _lacking(granted, in_thread=isinstance(client.get_channel(channel), discord.Thread))
    )


def can_post(client: discord.Client, channel: int) -> bool:
    """Return whether the bot knows that it may post. Where only a user has installed it, it knows no channel."""
    return permissions(client, channel) is not None and not is_barred(client, channel)


def allowed(client: discord.Client, channel: int, interaction: discord.Interaction | None = None) -> Allowed:
    granted = interaction.app_permissions if interaction else permissions(client, channel)
    return Allowed(granted is None or granted.embed_links, COMMAND_IDS.get(client, {}))


def require(client: discord.Client, channel: int) -> None:
    if is_barred(client, channel):
        raise OutOfReach


def lacks_bot_user(interaction: discord.Interaction) -> bool:
    """Return whether this came from a server that has installed the commands and nothing else."""
    by_user_alone = interaction.is_user_integration() and not interaction.is_guild_integration()
    guild, client = interaction.guild_id, interaction.client
    return guild is not None and not by_user_alone and client.is_ready() and client.get_guild(guild) is None


def warnings(interaction: discord.Interaction) -> list[Words]:
    """Tell a GM what keeps the bot from posting here, and how to put it right."""
    if lacks_bot_user(interaction):
        return [
            "⚠️ This server has my commands, but I am not a member, so I can't post here by myself. "
            f"Someone with Manage Server can [invite me](<{invite(interaction.application_id)}>).",
            note(_MEANWHILE),
        ]
    channel = interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    if lacking := _lacking(interaction.app_permissions, in_thread=in_thread):
        where = "the thread's channel" if in_thread else "this channel"
        how = f"Open **Edit Channel → Permissions** for {where}, add me, and allow that."
        if isinstance(channel, discord.Thread) and channel.is_private():
            how = f"Mention me here, which adds me to this private thread. If that is not enough: {how}"
        return [
            f"⚠️ I can't post here by myself: I lack {listed(f'**{name}**' for name in lacking)}. {how}",
            note(_MEANWHILE),
        ]
    if _is_left_out(interaction):
        return [
            "⚠️ I am not in this private thread, so I can't post here by myself. Mention me here to add me.",
            note(_MEANWHILE),
        ]
    return []


def _is_left_out(interaction: discord.Interaction) -> bool:
    """Return whether this came from a private thread without the bot, where Discord gives the parent's permissions."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or not thread.is_private() or interaction.app_permissions.manage_threads:
        return False
    client = interaction.client
    return client.is_ready() and client.get_channel(thread.id) is None  # Discord tells a bot only of those it is in


def _lacking(granted: discord.Permissions, *, in_thread: bool) -> list[str]:
    sending = (
        {"Send Messages in Threads": granted.send_messages_in_threads}
        if in_thread
        else {"Send Messages": granted.send_messages}
    )
    return [name for name, has in ({"View Channel": granted.view_channel} | sending).items() if not has]
