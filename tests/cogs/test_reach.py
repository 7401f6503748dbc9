"""Channels that the bot can't post in, and channels that are gone."""

import pytest

from tests.cogs.steps import channel_without
from tests.table import shown

DAY = 24


async def start_fight(table):
    reply = await table.run(table.gm, "encounter start", pace="play-by-post")
    await table.run(table.ana, "character create", name="Brynn", stats="hp 12")
    await table.run(table.gm, "npc add", name="Ogre")
    await table.run(table.gm, "gm turn", target="Brynn")
    return reply


async def delete(table):
    await table.env.bot.get_channel(table.channel.id).delete()
    await table.env.settle()


@pytest.mark.parametrize(("permission", "name"), [("view_channel", "View Channel"), ("send_messages", "Send Messages")])
async def test_the_gm_is_told_which_permission_is_missing(table, permission, name):
    lair = channel_without(table, permission)
    for reply in (await start_fight(lair), await lair.run(lair.gm, "table show")):
        assert f"**{name}**" in reply.result.response.content and "Edit Channel" in reply.text
    assert "can't post" not in (await table.run(table.gm, "encounter start")).text


async def test_no_turn_is_forfeited_there_and_no_old_reminder_is_posted(table):
    lair = channel_without(table, "view_channel")
    await start_fight(lair)
    asked = len(table.env.http_requests)
    await lair.wait(hours=30 * DAY)
    assert table.env.http_requests[asked:] == [] and lair.query("SELECT due_at FROM tables") == [(None,)]
    reply = await lair.run(lair.ana, "move")
    assert "⏰" not in reply.text and "Brynn's turn" in reply.text and "due <t:" in reply.text


async def test_the_clock_runs_again_once_the_bot_can_post(post):
    await post.run(post.gm, "gm turn", target="Brynn")
    await post.wait(seconds=30)
    post.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=1)
    assert "time starts over" in (await post.wait(hours=25)).text
    post.dice.load(draws=["Ogre"])
    assert "Time is up" in (await post.wait(hours=24)).text


async def test_a_private_thread_warns_the_gm_and_its_clock_runs_once_the_bot_is_added(table):
    backend, guild = table.env.backend, table.env.bot.get_guild(table.guild.id)
    no_manager = channel_without(table, "manage_threads")
    await table.env.settle()
    thread = backend.create_thread(no_manager.channel.id, "plot", table.gm.id, type=12)
    for user in table.users:
        backend.add_thread_member(thread.id, user.id)
    await table.env.settle()
    plot, known = table.next_door(no_manager.channel.threads[-1]), guild.get_thread(thread.id)
    guild._remove_thread(known)  # simcord tells the bot of every thread, as Discord does not
    table.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50001, times=None)
    assert "not in this private thread" in (await start_fight(plot)).text
    await plot.wait(hours=30 * DAY)
    assert plot.query("SELECT due_at FROM tables") == [(None,)]

    backend.faults.clear()
    guild._add_thread(known)
    backend.add_thread_member(thread.id, backend.bot_user.id)
    await table.env.settle()
    assert "time starts over" in shown(plot.public()[-1])
    assert "private thread" not in (await plot.run(plot.gm, "table show")).text
    plot.dice.load(draws=["Ogre"])
    assert "Time is up" in (await plot.wait(hours=25)).text


async def test_a_clock_that_gave_up_runs_again_once_the_permission_is_given(table):
    lair = channel_without(table, "send_messages")
    await start_fight(lair)
    await lair.wait(hours=30 * DAY)
    table.env.backend.delete_overwrite(lair.channel.id, table.guild.id)
    await table.env.settle()
    lair.dice.load(draws=["Ogre"])
    assert "Time is up" in (await lair.wait(hours=25)).text


async def test_a_post_that_keeps_failing_is_given_up(duel):
    await duel.wait(seconds=30)
    duel.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    duel.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await duel.gm.slash(duel.channel, "gm damage", target="Ogre", amount="1")
    assert len((await duel.wait(hours=DAY)).bodies) == 8
    assert (await duel.wait(hours=30 * DAY)).bodies == []


@pytest.mark.parametrize("error", [{"status": 502}, {"status": 400, "code": 30046, "times": 4}])
async def test_a_passing_error_does_not_repost_the_tracker(duel, error):
    await duel.wait(seconds=30)
    duel.env.inject_error("PATCH", f"/channels/*/messages/{duel.public()[0].id}", **error)
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="5")
    assert (await duel.wait(seconds=60)).bodies == []
    assert "7/12 HP" in shown(duel.channel.pinned_messages()[0])


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_deleted_channel_lets_its_characters_go_and_its_data_goes_in_30_days(table, in_thread):
    town, doomed = table.next_door(), await table.thread() if in_thread else table
    await start_fight(doomed)
    await delete(table)
    assert "not seated" in (await town.run(town.ana, "character list")).text
    assert "Nothing is waiting" in (await town.run(town.gm, "inbox")).text
    assert (await town.wait(hours=30 * DAY - 1)).bodies == [] and town.query("SELECT id FROM tables")
    await town.wait(hours=2)
    assert town.query("SELECT id FROM tables UNION SELECT id FROM steps") == []
    assert "12/12 HP" in (await town.run(town.ana, "join")).text


async def test_a_deleted_thread_leaves_its_channels_table_alone(duel):
    thread = await duel.thread()
    await thread.run(duel.bo, "character create", name="Vex", stats="hp 3")
    await delete(thread)
    assert "not seated" in (await duel.run(duel.bo, "character list")).text and await duel.sheet("Brynn")


async def test_a_deletion_that_only_a_failed_post_shows_counts_too(post):
    await post.run(post.gm, "gm turn", target="Brynn")
    await post.wait(seconds=30)
    post.env.inject_error("POST", "/channels/*/messages", status=404, code=10003)
    await post.wait(hours=13)
    assert "not seated" in (await post.next_door().run(post.ana, "character list")).text


async def test_a_menu_is_reset_after_use_even_by_a_refusal(duel):
    for user in (duel.gm, duel.bo):
        start = len(duel.env.http_requests)
        await duel.click(user, "Goblin")
        first = duel.env.http_requests[start].json
        assert first["type"] == 7 and "GM: add a foe" in str(first["data"]["components"])


@pytest.mark.parametrize("dice_text", ["d12+4", "+".join(["d12", *["0"] * 60, "4"])], ids=["short", "cut short"])
async def test_an_autocomplete_label_stands_for_its_macro(table, dice_text):
    await table.run(table.ana, "macro save", name="axe", dice=dice_text)
    [label] = await table.suggested(table.ana, "macro delete", "name")
    table.dice.load(d12=5)
    assert "**9**" in (await table.run(table.ana, "roll", dice=label)).text
    assert "Deleted **axe**" in (await table.run(table.ana, "macro delete", name=label)).text
