"""Rolls in ordinary messages: by a mention, at a table that has every post read, or from a message's menu."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import messages, now, reach
from bot.features.by_post import posts
from bot.features.by_post.posts import AlreadyRolled, ChatPost
from bot.table import Caller
from cogs._base import Cog, Interaction, anywhere
from rules.chance import Cup
from rules.dice import inline_rolls
from rules.errors import Refusal
from rules.text import Text, scrubbed


class Posts(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(anywhere(app_commands.ContextMenu(name="Roll this post", callback=self.roll_post)))

    async def roll_post(self, interaction: Interaction, message: discord.Message) -> None:
        try:
            if message.author == self.bot.user:
                raise Refusal("That post is mine, and any dice in it have been rolled.")
            async with self.account(interaction) as account:
                reply = await posts.roll(account, self._read(message), Cup(self.bot.dice))
        except Refusal as refusal:
            await messages.reply(interaction, Text("🚫 {}", refusal))
        else:
            await self.show_logged(interaction, reply)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Roll a person's new post. A proxy bot's copy and an edit never come here, so neither rolls again."""
        if message.author.bot or message.webhook_id or not inline_rolls(message.content):
            return
        if reach.is_barred(self.bot, message.channel.id) or not self.bot.gate.let_post_in():
            return
        post = self._read(message)
        mentioned = self.bot.user in message.mentions or _own_role(message) in message.raw_role_mentions
        try:
            async with self.bot.tables.account(message.author.id, now(), _author(message)) as account:
                if not mentioned and not await posts.reads_every_post(account):
                    return
                reply = await posts.roll(account, post, Cup(self.bot.dice))
        except AlreadyRolled:
            return
        except Refusal as refusal:
            reply = posts.unrolled(post, refusal)
        with suppress(*messages.SEND_ERRORS):  # Roll this post shows its dice again
            await self.bot.tables.note_message(post.id, await messages.deliver(self.bot, post.channel, reply))

    def _read(self, message: discord.Message) -> ChatPost:
        assert self.bot.user
        text = posts.without_mention(scrubbed(message.content), self.bot.user.id, _own_role(message))
        author = None if message.author.bot or message.webhook_id else message.author.id
        written = message.created_at.timestamp()
        return ChatPost(
            message.id, message.channel.id, written, text, message.jump_url, author, message.author.display_name
        )


def _own_role(message: discord.Message) -> int | None:
    """Return the bot's role. It has the bot's name, and the @ picker offers both."""
    return role.id if message.guild and (role := message.guild.self_role) else None


def _author(message: discord.Message) -> Caller | None:
    """Return a post's author as a caller. The post stands in for an interaction, as the cause of what is logged."""
    if not message.guild:
        return None
    parent = message.channel.parent_id if isinstance(message.channel, discord.Thread) else None
    return Caller(message.guild.id, message.channel.id, message.author.id, parent, interaction=message.id)
