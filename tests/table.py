import json
import re
import sqlite3
from contextlib import closing
from unittest.mock import patch

import discord

from bot.app import create_bot

DEFERRED, UPDATE, EPHEMERAL = 5, 7, 64
READABLE = ("content", "title", "label", "placeholder", "description", "name", "value", "text")


class Table:
    """A channel in a simulated server, with a GM and three players, and the dice that the bot will throw."""

    def __init__(self, env, dice, guild=None, users=None, channel=None):
        self.env, self.dice = env, dice
        self.guild = guild or env.create_guild()
        self.channel = channel or self.guild.create_text_channel("table")
        self.users = users or [self.guild.add_member(env.create_user(name)) for name in ("gm", "ana", "bo", "cy")]
        self.gm, self.ana, self.bo, self.cy = self.users

    def next_door(self, channel=None):
        """Another channel with the same people."""
        return Table(self.env, self.dice, self.guild, self.users, channel or self.guild.create_text_channel("other"))

    async def run(self, user, command, /, **options):
        """Run a slash command, and return its reply."""
        options = {name.rstrip("_"): value for name, value in options.items()}
        return await self._answered(user.slash(self.channel, command, **options))

    async def refused(self, user, command, /, **options):
        """Run a command that must be refused in private and change nothing, and return why."""
        before = await self.export(), len(self.public())
        reply = await self.run(user, command, **options)
        assert reply.private and reply.text.startswith("🚫"), reply.text
        assert (await self.export(), len(self.public())) == before
        return reply.text

    async def refusal_code(self, user, command, /, **options):
        """Do as `refused`, and return the kind of refusal."""
        before = await self.export(), len(self.public())
        with patch("cogs._base.log") as log:
            assert (await self.run(user, command, **options)).private
        assert (await self.export(), len(self.public())) == before
        return log.debug.call_args.args[1]

    async def click(self, user, label):
        """Press the newest button, or choose the newest menu option, with this label."""
        for message in reversed(self.channel.history(viewer=user)):
            for control in (child for row in message.components for child in row.children):
                if getattr(control, "label", None) == label:
                    return await self._answered(user.click(message, custom_id=control.custom_id))
                for option in getattr(control, "options", []):
                    if option.label == label:
                        return await self._answered(user.select(message, [option.value], custom_id=control.custom_id))
        raise AssertionError(f"nothing is labelled {label}")

    async def press(self, user, message, label):
        """Press a button of one message."""
        [button] = [each for row in message.components for each in row.children if getattr(each, "label", 0) == label]
        return await self._answered(user.click(message, custom_id=button.custom_id))

    async def press_too_late(self, user, message, label):
        """Press a button that has since been taken away, as a client that lags still can."""
        view = discord.ui.View.from_message(message)
        await self.env.bot.get_partial_messageable(self.channel.id).get_partial_message(message.id).edit(view=view)
        view.stop()
        return await self.press(user, message, label)

    async def submit(self, user, form, /, **values):
        return await self._answered(user.submit_modal(form.result, values))

    async def suggested(self, user, command, option, text="", /, **filled):
        return [choice["name"] for choice in await user.autocomplete(self.channel, command, option, text, **filled)]

    async def export(self):
        reply = (await self.gm.slash(self.channel, "gm export")).response
        return json.loads(await reply.attachments[0].read()) if reply.attachments else None

    async def sheet(self, name):
        return next(each for each in (await self.export())["combatants"] if each["name"] == name)

    async def thread(self):
        """A new thread under this channel."""
        parent = self.env.bot.get_channel(self.channel.id)
        await parent.create_thread(name="thread", type=discord.ChannelType.public_thread)
        await self.env.settle()
        return self.next_door(self.channel.threads[-1])

    async def restart(self, down_for=0):
        old = self.env.bot
        await old.close()
        self.env.backend.advance_clock(down_for)
        await self.env.restart_bot(new_bot(old.database.path, self.dice))

    async def wait(self, hours=0, seconds=0):
        """Let time pass, and return what the bot posted meanwhile."""
        start = len(self.env.http_requests)
        await self.env.advance_time(hours * 3600 + seconds)
        return Reply(None, self.env.http_requests[start:], self.users)

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.env.bot.database.path)) as db, db:
            return db.execute(sql, parameters).fetchall()

    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    async def _answered(self, interaction):
        start = len(self.env.http_requests)
        result = await interaction
        assert not self.env.errors, self.env.errors
        assert result.acknowledged
        sent = json.dumps([each.json for each in self.env.http_requests[start:]], ensure_ascii=False)
        assert not re.search("[\ufdd0-\ufdef]", sent), f"a fence left the bot: {sent!r}"
        return Reply(result, self.env.http_requests[start:], self.users)


class Reply:
    """Everything that the bot sent for one command."""

    def __init__(self, result, requests, users):
        self.result = result
        requests = [each for each in requests if each.json and not _resets_a_menu(each.json)]
        sent = [each.json for each in requests if each.method == "POST" or (result and _fills_a_card(each))]
        self.bodies = [body.get("data", body) for body in sent if body.get("type") != DEFERRED]
        self.deferred = any(body.get("type") == DEFERRED for body in sent)
        posted = [each.json.get("data") or each.json for each in requests if each.method == "POST"]
        self._flags = [body.get("flags", 0) for body in posted]
        controls = [
            each for body in self.bodies for row in body.get("components", []) for each in row.get("components", [])
        ]
        self.labels = [
            each["label"] for control in controls for each in control.get("options", [control]) if "label" in each
        ]
        self.pings = {
            user.name
            for user in users
            for body in self.bodies
            if user.mention in (body.get("content") or "")
            and user.id in map(int, body["allowed_mentions"].get("users", []))
        }

    @property
    def public_text(self):
        """All that can be read in the messages that everyone sees."""
        return "\n".join(words_in([body for body in self.bodies if not body.get("flags", 0) & EPHEMERAL]))

    @property
    def silent(self):
        return not self.bodies

    @property
    def private(self):
        assert self._flags, "the bot sent no new message"
        return all(flags & EPHEMERAL for flags in self._flags)

    @property
    def text(self):
        """All that can be read: content, embeds, and the words on controls."""
        assert self.bodies, "the bot sent nothing"
        return "\n".join(word for body in self.bodies for word in words_in(body))

    @property
    def content(self):
        """The text without the controls."""
        assert self.bodies, "the bot sent nothing"
        return "\n".join(word for body in self.bodies for word in words_in(body | {"components": []}))

    async def file(self):
        [file] = [file for each in (self.result.response, *self.result.followups) if each for file in each.attachments]
        return await file.read()


def shown(message):
    """All that a message says, in its content and its embeds."""
    return "\n".join(words_in({"content": message.content, "embeds": [each.to_dict() for each in message.embeds]}))


def words_in(part):
    if isinstance(part, list):
        for each in part:
            yield from words_in(each)
    elif isinstance(part, dict):
        for key in READABLE:
            if isinstance(part.get(key), str) and (key != "value" or "name" in part):  # a menu's values are ids
                yield re.sub(r"</([\w ]+):\d+>", r"`/\1`", part[key])
        for key in ("author", "embeds", "fields", "footer", "components", "component", "options"):
            yield from words_in(part.get(key))


def _fills_a_card(request):
    """Whether an edit is part of the answer, and not the tidying of an older message."""
    return request.path.endswith("@original") or ("embeds" in request.json and request.json.get("components"))


def _resets_a_menu(body):
    return body.get("type") == UPDATE and "content" not in body["data"]


def new_bot(database, dice):
    bot = create_bot(database, dice)
    bot.shard_count = 1
    return bot
