"""What the bot makes of servers and channels when it connects."""

import asyncio
import time

from tests.process.host import PATIENCE, Table, until

DAY = 86_400


async def invitation(table):
    """The client waits a moment for more servers before it is sure that this one lacks the bot."""
    async with asyncio.timeout(PATIENCE):
        while True:
            if "invite me" in (shown := (await table.run("table show"))["text"]):
                return shown
            await asyncio.sleep(0.1)


async def test_a_channel_deleted_while_the_bot_was_down_lets_its_characters_go(host):
    await host.start()
    kept, doomed = await host.table(), await host.table()
    await host.bot.stop()
    await host.fake.delete_channel(doomed.id)
    await host.start()

    await until(lambda: host.query("SELECT 1 FROM tables WHERE deleted_at"))
    assert host.query("SELECT user_id FROM characters WHERE sheet IS NULL") == [(kept.user,)]
    assert host.fake.requests.count("channel") == 1


async def test_a_server_without_the_bot_user_is_offered_the_invite_and_kept_while_it_plays(host):
    host.fake.member = False
    await host.start()
    table = Table(host)
    assert "scope=bot+applications.commands" in await invitation(table)
    await table.run("encounter start")
    await host.bot.stop()

    host.query("UPDATE guilds SET purge_at = ?", time.time() + DAY)
    await host.start()
    await invitation(table)
    assert host.query("SELECT purge_at > ? FROM guilds", time.time() + 729 * DAY) == [(1,)]


async def test_no_deadline_lapses_before_the_first_connection(host):
    await host.start()
    table = await host.table()
    await table.run("table set", setting="deadline", value="1h")
    await table.run("gm turn", target="Brynn")
    await host.bot.stop()
    sql = "UPDATE tables SET due_at = ?1, clock = json_set(json_remove(clock, '$.remind_at'), '$.deadline', ?1)"
    host.query(sql, time.time() + 6)

    host.fake.connecting.clear()
    await host.launch()
    await until(lambda: table.shown("time starts over") or table.shown("Time is up"))
    assert not table.shown("Time is up")
