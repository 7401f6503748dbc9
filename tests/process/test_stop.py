"""Being killed, and being asked to stop."""

import asyncio
import random
import signal

from tests.process.host import reply_to, until

KILLS, TABLES, HITS_A_ROUND = 5, 6, 150


async def test_a_kill_under_traffic_loses_nothing_that_was_answered_and_leaves_nothing_half_done(host):
    await host.start()
    tables = await asyncio.gather(*(host.table() for _ in range(TABLES)))
    hits = []

    async def play(table):
        for _ in range(HITS_A_ROUND):
            hits.append(hit := await table.hit())
            await reply_to(hit)

    for _ in range(KILLS):
        enough = len(hits) + random.randrange(2 * TABLES, 100)
        players = [asyncio.create_task(play(table)) for table in tables]
        await until(lambda enough=enough: len(hits) > enough)
        await asyncio.sleep(random.uniform(0, 0.01))
        await host.bot.stop(signal.SIGKILL)
        for player in players:
            player.cancel()
        await asyncio.gather(*players, return_exceptions=True)

        await host.start()
        await until(lambda: not any(table.undelivered() for table in tables))
        assert host.query("PRAGMA integrity_check") == [("ok",)]
        assert not host.query("PRAGMA foreign_key_check")
        saved = {id_ for (id_,) in host.query("SELECT interaction_id FROM steps")}
        assert {hit.id for hit in hits if hit.answered_at} <= saved
        for table in tables:
            steps = sum(hit.id in saved for hit in hits if hit.channel == table.id)
            assert table.damage() == steps
            assert table.shown("takes **1**") >= steps  # a kill between showing and marking shows one twice


async def test_sigterm_finishes_what_is_in_flight_and_turns_the_rest_away(host):
    bot, table = await host.start(), await host.table()
    host.fake.fail("callback", 429, retry_after=2)
    slow = await table.hit(3)
    await until(lambda: "rate limited" in bot.output)

    bot.child.send_signal(signal.SIGTERM)
    for _ in range(50):
        late = await table.run("status")
        if "Ogre" not in late["text"]:
            break

    assert await bot.ended() == 0
    assert "restarting, so nothing was changed" in late["text"]
    assert "takes **3**" in slow.reply.result()["text"]
    assert not list(host.folder.glob("*-wal"))
    assert (table.damage(), table.undelivered()) == (3, 0)
    assert "Traceback" not in bot.output


async def test_after_a_restart_one_slow_channel_does_not_hold_up_the_others(host):
    await host.start()
    tables = [await host.table() for _ in range(3)]
    await host.bot.stop()
    host.query("UPDATE steps SET message_id = NULL WHERE public LIKE '%joins the foes%'")
    host.fake.fail("post", 429, retry_after=25)

    await host.start()
    await until(lambda: sum(table.undelivered() for table in tables) <= 1)

    assert sorted(table.shown("joins the foes") for table in tables) == [1, 2, 2]
