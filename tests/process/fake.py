"""Just enough of Discord's HTTP API and gateway, on loopback, to run the bot as a real process."""

import asyncio
import itertools
import json
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.process import payloads
from tests.process.launch import LOOPBACK

TOKEN = "only.the-fake.accepts-this"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
DEFERRED = 5
USER_INSTALL = 1


@dataclass
class Interaction:
    id: int
    channel: int
    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    answered_at: float | None = None
    attempts: int = 0
    """How many first responses the bot has tried."""
    reply: asyncio.Future = field(default_factory=asyncio.Future)
    """The first message that answers it, which may follow a deferral."""
    messages: list = field(default_factory=list)
    """All that answer it, private ones too."""
    deferred_with: int | None = None
    """The flags of its deferral, until that is filled."""


class FakeDiscord:
    def __init__(self, shards=1):
        self.shards = shards
        self.commands, self.syncs = [], 0
        self.identified, self.resumed = [], 0
        self.interactions = {}
        self.channels = defaultdict(list)
        """The public messages of each channel."""
        self.answering = asyncio.Event()
        """Clear it to keep first responses waiting."""
        self.answering.set()
        self.application = payloads.application()
        self.member = True
        """Whether the bot user is in the server, and not only its commands."""
        self.connecting = asyncio.Event()
        """Clear it to keep the gateway from saying READY or RESUMED."""
        self.connecting.set()
        self.hidden, self.deleted = set(), set()
        """Channels that the bot can't see, and channels that are gone."""
        self.blocked = {}
        """Text that no message may hold, with the code that refuses it."""
        self.requests = []
        """The name of each request's route."""
        self._uploads, self._drops = {}, []
        self._faults = defaultdict(list)
        self._ids = itertools.count(int(time.time() * 1000 - 1_420_070_400_000) << 22)
        self._sequence = itertools.count(1)
        self._socket = None

    async def __aenter__(self):
        app = web.Application(middlewares=[self._gate], client_max_size=10 << 20)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/gateway/bot", self._where_to_connect),
                web.get("/api/users/@me", _always(payloads.user(payloads.APPLICATION))),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/channels/{channel}", self._channel, name="channel"),
                web.get("/uploads/{id}", self._download, name="download"),
                web.route("*", "/api/applications/{application}/commands", self._commands),
                web.post("/api/interactions/{id}/{token}/callback", self._callback, name="callback"),
                web.post("/api/webhooks/{application}/{token}", self._follow_up, name="follow-up"),
                web.get("/api/webhooks/{application}/{token}/messages/@original", self._original),
                web.patch("/api/webhooks/{application}/{token}/messages/@original", self._fill, name="fill"),
                web.patch("/api/webhooks/{application}/{token}/messages/{message}", self._edit_by_token),
                web.post("/api/channels/{channel}/messages", self._post, name="post"),
                web.patch("/api/channels/{channel}/messages/{message}", self._edit, name="edit"),
                web.route("*", "/api/channels/{channel}/messages/pins/{message}", _always({}), name="pin"),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, LOOPBACK, 0).start()
        self.port = self._runner.addresses[0][1]
        self._gateway_url = f"ws://{LOOPBACK}:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def new_id(self):
        return next(self._ids)

    async def slash(self, channel, user, command, /, **options):
        return await self._interact(channel, user, type=2, data=payloads.command(command, options))

    async def click(self, message, user, label):
        [button] = [each for row in message["components"] for each in row["components"] if each.get("label") == label]
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self._interact(int(message["channel_id"]), user, type=3, data=data, message=message)

    def upload(self, name, data):
        """An attachment, for a command's option."""
        self._uploads[id_ := self.new_id()] = data
        return payloads.attachment(id_, name, len(data), f"http://{LOOPBACK}:{self.port}/uploads/{id_}")

    async def delete_channel(self, channel):
        """The bot hears of it only if it is connected."""
        self.deleted.add(channel)
        if not self._socket.closed:
            await self._dispatch(self._socket, "CHANNEL_DELETE", payloads.channel(channel))

    def drop_next_callback(self, *, arrives):
        """Close the connection without an answer, before or after the response has taken effect."""
        self._drops.append(arrives)

    async def deliver(self, interaction):
        await self._dispatch(self._socket, "INTERACTION_CREATE", interaction.payload)

    def fail(self, route, status, code=0, retry_after=0.0):
        """Answer the next request to the route of this name with this error."""
        self._faults[route].append((status, {"code": code, "message": "Injected", "retry_after": retry_after}))

    async def hang_up(self, code):
        await self._socket.close(code=code)

    async def _interact(self, channel, user, **particulars):
        id_ = self.new_id()
        if channel not in self.channels:
            self.channels[channel] = []
            await self._dispatch(self._socket, "CHANNEL_CREATE", payloads.channel(channel))
        if channel in self.hidden:
            particulars["app_permissions"] = str(payloads.ALL_IT_ASKS_FOR & ~payloads.VIEW_CHANNEL)
        self.interactions[id_] = Interaction(id_, channel, payloads.interaction(id_, channel, user, **particulars))
        await self.deliver(interaction := self.interactions[id_])
        return interaction

    # The gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._hear(socket, **frame.json())
        return socket

    async def _hear(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op == IDENTIFY:
            await self.connecting.wait()
            shard = d.get("shard", [0, 1])
            await self._dispatch(socket, "READY", payloads.ready(self._gateway_url, shard, member=self.member))
            if shard[0] == 0:
                self._socket = socket
                if self.member:
                    await self._dispatch(socket, "GUILD_CREATE", payloads.guild(self.channels.keys() - self.deleted))
            self.identified.append(d)
        elif op == RESUME:
            await self.connecting.wait()
            await self._dispatch(socket, "RESUMED", {})
            self._socket = socket
            self.resumed += 1

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    # The HTTP API

    @web.middleware
    async def _gate(self, request, handler):
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        self.requests.append(request.match_info.route.name)
        if refusal := await self._refusal(request):
            return refusal
        if faults := self._faults[request.match_info.route.name]:
            status, body = faults.pop(0)
            return _json(body, status)
        try:
            return await handler(request)
        except ConnectionError:  # the bot was killed halfway through its request
            return _json({}, 400)

    async def _refusal(self, request):
        channel = int(request.match_info.get("channel", 0))
        if channel in self.deleted:
            return _json({"code": 10003, "message": "Unknown Channel"}, 404)
        if channel in self.hidden or (channel and not self.member):
            return _json({"code": 50001, "message": "Missing Access"}, 403)
        for text, code in self.blocked.items():
            if request.content_type == "application/json" and text in await request.text():
                return _json({"code": code, "message": "Blocked"}, 400)
        return None

    async def _application(self, _):
        return _json(self.application)

    async def _channel(self, request):
        return _json(payloads.channel(request.match_info["channel"]))

    async def _download(self, request):
        return web.Response(body=self._uploads[int(request.match_info["id"])])

    async def _where_to_connect(self, _):
        limit = {"total": 1_000, "remaining": 1_000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self._gateway_url, "shards": self.shards, "session_start_limit": limit})

    async def _commands(self, request):
        if request.method == "PUT":
            for_users = any(USER_INSTALL in (each.get("integration_types") or ()) for each in await request.json())
            if for_users and str(USER_INSTALL) not in self.application["integration_types_config"]:
                return _json({"code": 50035, "message": "Invalid Form Body"}, 400)
            ids = {"id": "1", "application_id": str(payloads.APPLICATION)}
            self.commands = [{"description": ""} | command | ids for command in await request.json()]
            self.syncs += 1
        return _json(self.commands)

    async def _callback(self, request):
        interaction, body = self.interactions[int(request.match_info["id"])], await _body(request)
        interaction.attempts += 1
        await self.answering.wait()
        arrives = self._drops.pop() if self._drops else None
        if arrives is not None:
            request.transport.close()
        if arrives is False:
            return _json({})
        if interaction.answered_at:
            return _json({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        interaction.answered_at = time.perf_counter()
        result = {"interaction": {"id": str(interaction.id)}}
        if body["type"] == DEFERRED:
            interaction.deferred_with = body.get("data", {}).get("flags", 0)
        else:
            message = self._answer(interaction, body["data"])
            result["interaction"]["response_message_id"] = message["id"]
            result["resource"] = {"type": body["type"], "message": message}
        return _json(result)

    async def _follow_up(self, request):
        interaction = self.interactions[int(request.match_info["token"])]
        if interaction.deferred_with is not None:
            return _json({"code": 0, "message": "Deprecated: fill a deferred reply by editing it."}, 400)
        return _json(self._answer(interaction, await _body(request)))

    async def _fill(self, request):
        interaction = self.interactions[int(request.match_info["token"])]
        flags, interaction.deferred_with = interaction.deferred_with, None
        return _json(self._answer(interaction, await _body(request) | {"flags": flags}))

    async def _original(self, request):
        return _json(self.interactions[int(request.match_info["token"])].messages[0])

    async def _post(self, request):
        return _json(self._show(int(request.match_info["channel"]), await _body(request)))

    async def _edit(self, request):
        return _json(
            payloads.message(request.match_info["message"], request.match_info["channel"], await _body(request))
        )

    async def _edit_by_token(self, request):
        channel = self.interactions[int(request.match_info["token"])].channel
        return _json(payloads.message(request.match_info["message"], channel, await _body(request)))

    def _answer(self, interaction, body):
        message = self._show(interaction.channel, body)
        interaction.messages.append(message)
        if not interaction.reply.done():
            interaction.reply.set_result(message)
        return message

    def _show(self, channel, body):
        message = payloads.message(self.new_id(), channel, body)
        if not message["flags"] & payloads.EPHEMERAL:
            self.channels[channel].append(message)
        return message


async def _body(request):
    if request.content_type == "application/json":
        return await request.json()
    form = await request.post()
    files = {
        part.filename: part.file.read().decode(errors="replace") for part in form.values() if hasattr(part, "file")
    }
    return json.loads(form["payload_json"]) | {"files": files}


def _json(data, status=200):
    # discord.py wants this exact content type, and retries a 429 only if it came by way of a proxy.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _always(data):
    async def handler(_):
        return _json(data)

    return handler
