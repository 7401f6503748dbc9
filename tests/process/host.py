"""Running `endround` as its own process, and playing at its tables through the fake Discord."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.process.fake import TOKEN

PATIENCE = 60
"""Seconds after which a test that hangs gives up. Nothing is asserted about time."""
FULL_HP = 999
HERE = Path(__file__).parents[2]


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110  (the change comes from another process)
            await asyncio.sleep(0.01)


class Process:
    def __init__(self, child):
        self.child, self.output = child, ""
        self._reader = asyncio.create_task(self._read())

    async def ended(self):
        """Wait for its exit code."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reader)
            return await self.child.wait()

    async def stop(self, how=signal.SIGTERM):
        if self.child.returncode is None:
            self.child.send_signal(how)
        return await self.ended()

    async def _read(self):
        while text := await self.child.stdout.read(65_536):
            self.output += text.decode(errors="replace")


class Host:
    """A folder with a database, and the processes that were started on it."""

    def __init__(self, fake, folder, checkout=HERE):
        self.fake, self.folder, self.checkout = fake, folder, checkout
        self.database = folder / "endround.db"
        self.processes = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            await process.stop(signal.SIGKILL)

    async def launch(self, *arguments, token=TOKEN, module="tests.process.launch", **more_settings):
        settings = {"DISCORD_TOKEN": token, "ENDROUND_DATABASE": str(self.database)}
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("ENDROUND_")}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, str(self.fake.port), *arguments),
            cwd=self.folder,
            env=inherited | settings | more_settings | {"PYTHONPATH": str(self.checkout)},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.processes.append(Process(child))
        return self.processes[-1]

    async def start(self, **how):
        """Launch the bot, and wait until it is on the gateway."""
        before = len(self.fake.identified)
        self.bot = bot = await self.launch(**how)
        await until(lambda: len(self.fake.identified) > before or bot.child.returncode is not None)
        assert bot.child.returncode is None, bot.output
        return bot

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(sql, parameters).fetchall()

    async def table(self):
        """A new channel, where Brynn faces an Ogre that can take a lot of damage."""
        table = Table(self)
        await table.run("encounter start")
        await table.run("character create", name="Brynn", stats="level 2, str +2, hp 12, weapon Sword d8 slashing")
        await table.run("npc add", name="Ogre", stats=f"level 3, hp {FULL_HP}")
        await until(lambda: table.shown("**Ogre** joins"))  # it follows the private reply
        return table


class Table:
    """A channel where one user is both the GM and the player."""

    def __init__(self, host):
        self.host, self.fake = host, host.fake
        self.id, self.user = self.fake.new_id(), self.fake.new_id()

    async def send(self, command, /, **options):
        return await self.fake.slash(self.id, self.user, command, **options)

    async def run(self, command, /, **options):
        return await reply_to(await self.send(command, **options))

    async def hit(self, amount=1):
        return await self.send("gm damage", target="Ogre", amount=str(amount))

    def damage(self):
        """What the Ogre has lost, by the snapshot that the database has committed."""
        sql = """
        SELECT snapshot ->> '$.combatants[1].hp' FROM tables JOIN steps ON steps.id = tables.head WHERE tables.id = ?
        """
        return FULL_HP - self.host.query(sql, self.id)[0][0]

    def undelivered(self):
        return len(self.host.query("SELECT 1 FROM steps WHERE table_id = ? AND message_id IS NULL", self.id))

    def shown(self, text):
        """How often the channel has been shown this text."""
        return sum(message["text"].count(text) for message in self.fake.channels[self.id])


async def reply_to(interaction):
    async with asyncio.timeout(PATIENCE):
        return await interaction.reply
