"""What goes wrong while the bot runs."""

import asyncio
import re
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.process.host import Table, reply_to, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


def took(amount):
    return f"takes **{amount}**"


async def test_twenty_clicks_at_once_take_effect_once(running):
    table = await running.table()
    await table.run("next")
    card = await table.run("gm turn", target="Brynn")

    clicks = [await running.fake.click(card, table.user, "Attack Ogre") for _ in range(20)]

    replies = [(await reply_to(click))["text"] for click in clicks]
    assert sum("Play has moved on" in reply for reply in replies) == 19
    assert table.shown("attacks **Ogre**") == 1


@pytest.mark.parametrize(
    ("command", "options"),
    [("gm damage", {"target": "Ogre", "amount": "3"}), ("roll", {"dice": "d20"}), ("status", {})],
)
async def test_an_interaction_that_comes_again_is_handled_once(running, command, options):
    table = await running.table()
    interaction = await table.send(command, **options)
    await running.fake.deliver(interaction)
    await reply_to(interaction)
    await running.fake.deliver(interaction)

    await table.run("gm damage", target="Ogre", amount="10")

    assert interaction.attempts == 1
    assert table.damage() == 10 + int(options.get("amount", 0))


async def test_channels_never_disturb_each_other_though_some_commands_are_refused(running):
    tables = dict(enumerate(await asyncio.gather(*(running.table() for _ in range(8))), 1))
    sent = []
    for _ in range(10):
        for amount, table in tables.items():
            sent += [await table.hit(amount), await table.send("gm damage", target="Ogre, Nobody", amount="50")]

    await asyncio.gather(*map(reply_to, sent))
    await until(lambda: not any(table.undelivered() for table in tables.values()))

    for amount, table in tables.items():
        assert (table.damage(), table.shown(took(amount)), table.shown("takes **")) == (10 * amount, 10, 10)


@pytest.mark.parametrize(
    ("error", "by_reply"),
    [
        pytest.param({"status": 429, "retry_after": 0.05}, True, id="a short rate limit"),
        pytest.param({"status": 429, "retry_after": 3_600}, False, id="a long rate limit"),
        pytest.param({"status": 502}, True, id="a server error"),
        pytest.param({"status": 404, "code": 10062}, False, id="too late"),
    ],
)
async def test_a_step_whose_reply_fails_stands_and_is_shown_once(running, error, by_reply):
    table = await running.table()
    running.fake.fail("callback", **error)

    hit = await table.hit(3)
    await until(lambda: table.shown(took(3)) and not table.undelivered())
    await reply_to(await table.hit(10))

    assert (table.damage(), table.shown(took(3)), hit.reply.done()) == (13, 1, by_reply)


async def test_a_step_that_the_channel_refuses_too_goes_out_with_the_next(running):
    table = await running.table()
    running.fake.fail("callback", 404, code=10062)
    running.fake.fail("post", 403, code=50013)
    await table.hit(3)
    await until(lambda: f"Table {table.id} can't be reached" in running.bot.output)

    reply = await reply_to(await table.hit(10))

    assert re.findall(r"takes \*\*(\d+)", reply["text"]) == ["3", "10"]
    assert table.damage() == 13


async def test_a_lost_gateway_is_resumed_and_what_it_replays_is_not_applied_twice(running):
    fake, table = running.fake, await running.table()
    fake.answering.clear()
    hit = await table.hit(3)
    await until(lambda: hit.attempts)

    await fake.hang_up(4000)
    fake.answering.set()
    await until(lambda: fake.resumed)
    await fake.deliver(hit)
    await reply_to(await table.hit(10))

    assert (table.damage(), table.shown(took(3)), len(fake.identified)) == (13, 1, 1)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to limit another process's files")
async def test_a_disk_that_takes_no_more_changes_nothing_and_says_so(running):
    table, pid = await running.table(), running.bot.child.pid
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        replies = await asyncio.gather(*[reply_to(await table.hit(3)) for _ in range(5)])
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    await reply_to(await table.hit(10))

    assert all("disk is full or failing, so nothing was changed" in reply["text"] for reply in replies)
    assert (table.damage(), table.shown(took(3))) == (10, 0)


async def test_a_locked_database_changes_nothing_and_says_so(running):
    table = await running.table()
    with closing(sqlite3.connect(running.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused, status = await reply_to(await table.hit(3)), await table.run("status")
    await reply_to(await table.hit(10))

    assert "another program has locked its database, so nothing was changed" in refused["text"]
    assert "Ogre" in status["text"]
    assert (table.damage(), table.shown(took(3))) == (10, 0)


async def test_a_step_that_was_shown_but_not_marked_gets_no_apology_and_no_second_showing(running):
    fake, table = running.fake, await running.table()
    fake.answering.clear()
    hit = await table.hit(3)
    await until(lambda: hit.attempts)
    logged = len(running.bot.output)
    with closing(sqlite3.connect(running.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        fake.answering.set()
        await until(lambda: "can't note that yet" in running.bot.output[logged:])

    await reply_to(await table.hit(10))
    await until(lambda: not table.undelivered())

    assert (table.damage(), table.shown(took(3))) == (13, 1)
    assert "ERROR" not in running.bot.output[logged:]


async def test_an_unexpected_error_gets_an_apology_with_a_reference_from_the_log(running):
    broken, other = await running.table(), await running.table()
    running.query("UPDATE tables SET system = 'nonsense' WHERE id = ?", broken.id)

    apology = await reply_to(await broken.hit())
    await reply_to(await other.hit())

    reference = re.fullmatch(r"Sorry, something went wrong\..* Reference: `(\w+)`", apology["text"])[1]
    await until(lambda: re.search(f"reference {reference}.*KeyError", running.bot.output, re.DOTALL))
    assert (broken.shown("Sorry"), other.damage()) == (0, 1)


@pytest.mark.parametrize("code", [240000, 200000], ids=["a harmful link", "AutoMod"])
async def test_refused_narration_is_left_out_and_its_author_told(running, code):
    table = await running.table()
    running.fake.blocked[f"evil.example/{code}"] = code

    reply = await table.run("gm damage", target="Ogre", amount="3", say=f"See https://evil.example/{code}")
    await until(lambda: not table.undelivered())

    assert took(3) in reply["text"] and "**Ogre**" in reply["text"] and "Discord refused" in reply["text"]
    assert list(map(int, reply["pings"])) == [table.user]
    assert "Discord refused" not in (await reply_to(await table.hit(10)))["text"]


async def test_a_refused_name_or_reason_mutes_nothing(running):
    table = await running.table()
    running.fake.blocked["evil.example/name"] = 240000

    rolled = await table.run("roll", dice="7", reason="evil.example/name")
    await table.run("gm set", target="Ogre", stats="name evil.example/name")
    turn = await table.run("gm turn", target="Brynn")

    assert "**7**" in rolled["text"] and "text is left out" in rolled["text"]
    assert "is given the turn" in turn["text"] and "Discord refused" in (await table.run("status"))["text"]
    await until(lambda: not table.undelivered())


async def test_a_step_that_an_earlier_version_could_never_post_no_longer_mutes_the_table(running):
    table = await running.table()
    running.fake.blocked["evil.example/old"] = 240000
    sql = """
    UPDATE steps SET message_id = NULL, public = 'acts: evil.example/old'
    WHERE id = (SELECT head FROM tables WHERE id = ?)
    """
    await until(lambda: not table.undelivered())
    running.query(sql, table.id)

    await reply_to(await table.hit(3))
    await until(lambda: not table.undelivered())

    assert took(10) in (await reply_to(await table.hit(10)))["text"]


@pytest.mark.parametrize("arrives", [False, True], ids=["before it arrives", "after it arrives"])
async def test_a_roll_whose_connection_drops_is_shown_once(running, arrives):
    table = await running.table()
    await until(lambda: not table.undelivered())
    running.fake.drop_next_callback(arrives=arrives)

    roll = await table.send("roll", dice="d1+4320")
    await until(lambda: roll.attempts == 2)
    await reply_to(await table.hit())

    assert table.shown("= **4321**") == 1


async def test_files_go_up_and_down_only_after_a_deferral(running):
    fake, table = running.fake, await running.table()
    for command in ("encounter log", "character export", "privacy export", "gm export"):
        start = len(fake.requests)
        files = (await table.run(command))["files"]
        assert [route for route in fake.requests[start:] if route in ("callback", "fill")] == [
            "callback",
            "fill",
        ] and files

    other, start = Table(running), len(fake.requests)
    await other.run("gm import", file=fake.upload("table.json", files["table.json"].encode()))
    await until(lambda: other.shown("is imported"))
    assert [route for route in fake.requests[start:] if route in ("callback", "download")] == ["callback", "download"]


async def test_a_private_channel_is_played_through_its_replies(running):
    table = Table(running)
    running.fake.hidden.add(table.id)
    assert "**View Channel**" in (await table.run("encounter start"))["text"]
    await table.run("npc add", name="Ogre")
    await until(lambda: table.shown("**Ogre** joins"))
