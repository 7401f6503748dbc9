"""simcord's page, mended. All that leans on its internals is here and in `page.js`, and its version is pinned."""

import asyncio
import json
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from importlib.resources import files
from typing import Any

import discord
import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.cli.practice.lines import commands, read_line
from bot.render.markdown import render
from rules.errors import Refusal
from rules.text import Text, Words

_REVISIONS_KEPT = 100


class PracticePage(Preview):
    """Runs commands that are typed on one line, shows several channels, and loses no click to a redraw."""

    def __init__(
        self,
        env: simcord.Env,
        channels: Sequence[simcord.ChannelHandle],
        people: Sequence[simcord.MemberActor],
        port: int,
        after_command: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(
            env, channels[0], tuple(people), layout="channel", display="responsive", width=960, height=720,
            locale="en-US", timezone="UTC", presentation_time=None, assets=None, port=port,
        )  # fmt: skip
        self.between_ticks = asyncio.Event()
        """Clicks wait for it. simcord fails one that comes during a tick, and its page then takes no more."""
        self.between_ticks.set()
        self._after_command = after_command
        self._channels = {each.id: each for each in channels}
        self._named = {f"#{each.name}": each for each in channels} | {f"@{each.name}": each for each in people}
        self._drawn: OrderedDict[tuple[str, object], dict[str, str]] = OrderedDict()
        """By page and revision, the controls that each message had."""
        practice = {
            "channels": {str(each.id): each.name for each in channels},
            "complete": [f"/{name}" for name, has in commands(env).items() if not any(o.get("required") for o in has)],
        }
        self._server = _Server(self, port, practice)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        assert self._python
        self._python.target_id = self._python.window_end_id = None  # or a reload would open on the first message
        return super()._open_page(viewer_id, target_id)

    def _publish(self, page: _Page, **options: Any) -> None:
        super()._publish(page, **options)
        self._drawn[page.id, page.revision] = self._controls(page)
        if len(self._drawn) > _REVISIONS_KEPT:
            self._drawn.popitem(last=False)

    def _controls(self, page: _Page) -> dict[str, str]:
        messages = self.env.backend.messages.get(page.channel_id, {})
        return {str(id_): repr(each.components) for id_, each in messages.items() if each.components}

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        await self.between_ticks.wait()
        page = self._get_page(context_id)
        if isinstance(body, Mapping) and isinstance(seen := body.get("published_revision"), int):
            # A control is known only by its place, so a click on a card that has changed could press another.
            target = str(body.get("target_id"))
            same = self._drawn.get((page.id, seen), {}).get(target) == self._controls(page).get(target)
            if same or body.get("kind") not in ("click", "select"):
                body = {**body, "published_revision": page.revision}
            else:
                self._refuse(page, "That card changed just as you pressed it, so nothing was done. Press again.")
        return await super()._action(context_id, body)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        if kind == "viewer":  # which draws the page afresh, as another channel needs
            page.channel_id = next((id_ for id_ in self._channels if str(id_) == body.get("channel")), page.channel_id)
        self.channel = self._channels[page.channel_id]
        line = str(body.get("content")).strip()
        if kind != "send_message" or not line.startswith("/"):
            return super()._prepare_action(page, kind, body)
        try:
            command, options = read_line(line, self.env, self._named)
        except Refusal as refusal:
            self._refuse(page, refusal.as_text())
            raise ValueError(line) from None  # the page then keeps the line, to be mended
        run = partial(page.viewer.slash, self.channel, command, **options)
        return lambda action, cursor: self._run_interaction_action(page, action, cursor, run(), republish_all=True)

    async def _run_interaction_action(
        self, page: _Page, action: _Action, cursor: int, awaited: Any, *, republish_all: bool = False
    ) -> dict[str, Any]:
        async def run() -> Any:
            result = await awaited
            await self._after_command()
            return result

        return await super()._run_interaction_action(page, action, cursor, run(), republish_all=True)

    def _refuse(self, page: _Page, why: Words) -> None:
        self.env.backend.create_message(
            page.channel_id,
            self.env.backend.bot_user.id,
            render(Text("🚫 {}", why), secrets=False),
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={"user": {"id": str(page.viewer.id)}},
            broadcast=False,
        )
        self._publish(page)


class _Server(PreviewServer):
    """Adds our script and style to the end of simcord's."""

    def __init__(self, preview: Preview, port: int, practice: Mapping[str, object]) -> None:
        super().__init__(preview, port)
        script, style = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.js", "page.css"))
        self._added = {"/app.js": f"\nconst practice = {json.dumps(practice)};\n{script}", "/preview.css": style}

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if added := self._added.get(request.path):
            response.text = f"{response.text}\n{added}"
        return response
