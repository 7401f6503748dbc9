import discord
import pytest

from tests.cogs.steps import draw, miss_brynn, whose_turn
from tests.table import shown


async def test_play_never_runs_past_a_ruling(post):
    await draw(post, "Brynn")
    post.dice.load(d20=[15, 2], d8=1)
    assert (await post.run(post.ana, "attack", target="Ogre", stunt="trip him")).pings == {"gm"}
    assert "ruling" in await post.refused(post.ana, "draw")
    await post.run(post.gm, "gm condition", target="Ogre", name="prone")
    assert (await post.wait(hours=60)).pings == {"gm"}
    assert "Only a GM" in (await post.click(post.ana, "Continue")).text
    post.dice.load(draws=["Ogre"])
    await post.click(post.gm, "Continue")
    assert await whose_turn(post) == "Ogre"


async def test_one_reminder_at_half_time_then_the_default_once(post):
    await miss_brynn(post)
    assert not (await post.wait(hours=11)).pings
    assert (await post.wait(hours=2)).pings == {"ana"}
    await post.restart()
    assert not (await post.wait(hours=10)).pings
    post.dice.load(draws=["End Round", "Ogre"])
    lapsed = await post.wait(hours=2)
    assert "takes the default: **Dodge**" in lapsed.text and lapsed.pings == {"gm"}
    assert (await post.wait(hours=500)).text.count("⏰") == 2, "a GM's deadline only reminds"
    assert await whose_turn(post) == "Ogre"


async def test_two_lapses_mark_a_player_away_until_they_play_again(post):
    await draw(post, "Brynn")
    post.dice.load(draws=["Brynn", "End Round", "Brynn"])
    assert "marked away" not in (await post.wait(hours=25)).text
    assert "marked away" in (await post.wait(hours=24)).text
    assert post.gm.mention in post.public()[-1].content.splitlines()[0]
    await post.run(post.ana, "move")
    assert "Brynn's turn" in (await post.run(post.ana, "inbox")).text


async def test_pause_stops_the_clock_and_resume_keeps_the_time_left(post):
    await draw(post, "Brynn")
    await post.wait(hours=20)
    await post.run(post.gm, "encounter pause")
    assert not (await post.wait(hours=300)).pings
    await post.run(post.gm, "encounter resume")
    assert (await post.wait(hours=3)).silent
    post.dice.load(draws=["Ogre"])
    assert "Time is up" in (await post.wait(hours=2)).text


async def test_a_deadline_that_passed_during_downtime_starts_over(post):
    await draw(post, "Brynn")
    await post.restart(down_for=100 * 3600)
    assert "Time is up" not in (await post.wait(hours=23)).text
    assert await whose_turn(post) == "Brynn"
    post.dice.load(draws=["Ogre"])
    assert "Time is up" in (await post.wait(hours=2)).text


async def test_away_hands_over_at_once_to_the_cover_and_back_when_the_time_is_over(post):
    await miss_brynn(post)
    assert await post.refusal_code(post.bo, "away", user=post.ana) == "not allowed"
    assert "can't read" in await post.refused(post.ana, "away", until="soon")
    assert (await post.run(post.ana, "away", until="3h", cover=post.bo)).pings == {"bo"}
    post.dice.load(draws=["Brynn"])
    assert (await post.click(post.bo, "Dodge")).pings == {"bo"}
    assert (await post.wait(hours=4)).pings == {"ana"}
    assert await post.refused(post.bo, "attack", target="Ogre", who="Brynn")
    assert (await post.run(post.ana, "away")).pings == {"gm"}
    assert (await post.run(post.ana, "away", back=True)).pings == {"ana"}


async def test_the_inbox_lists_what_waits_in_every_channel_and_can_remind_by_dm(post):
    there = post.next_door()
    await there.run(post.gm, "encounter start")
    await there.run(post.ana, "character create", name="Vex", template="Wren")
    await there.run(post.gm, "npc add", name="Goblin")
    await draw(there, "Vex")
    await miss_brynn(post)
    inbox = (await post.run(post.ana, "inbox", remind_by_dm=True)).text
    assert f"/{post.channel.id} · **Brynn** chooses a defense · due" in inbox and f"/{there.channel.id}" in inbox
    assert "Nothing is waiting" in (await post.run(post.gm, "inbox")).text
    await post.wait(hours=13)
    assert f"<#{post.channel.id}>" in post.ana.user.dm_channel.last_message.content


def edits(table, since):
    return [request for request in table.env.http_requests[since:] if request.method == "PATCH"]


async def test_the_tracker_is_pinned_edited_once_for_a_burst_and_unpinned_at_the_end(duel):
    await draw(duel, "Brynn")
    await duel.run(duel.gm, "gm damage", target="Brynn, Ogre", amount="4")
    await duel.wait(seconds=30)
    [tracker] = duel.channel.pinned_messages()
    assert sum(each.path.endswith(str(tracker.id)) for each in edits(duel, 0)) == 1
    assert "8/12 HP" in shown(tracker) and "133" not in shown(tracker).replace(duel.gm.mention, "")
    await duel.run(duel.gm, "encounter end")
    await duel.run(duel.gm, "encounter start", name="Second")
    await duel.wait(seconds=30)
    assert ["Second" in shown(each) for each in duel.channel.pinned_messages()] == [True]
    await duel.run(duel.gm, "encounter end")
    await duel.wait(seconds=30)
    assert not duel.channel.pinned_messages()


async def test_a_deleted_tracker_is_posted_again(duel):
    await duel.env.bot.get_channel(duel.channel.id).get_partial_message(duel.public()[0].id).delete()
    await duel.wait(seconds=30)
    assert "Brynn" in shown(duel.channel.pinned_messages()[0])


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (403, 160005)])
async def test_a_step_that_could_not_be_posted_goes_out_with_the_next_reply(post, status, code):
    await draw(post, "Brynn")
    await post.wait(hours=13)
    post.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=None)
    post.dice.load(draws=["Ogre"])
    await post.wait(hours=12)
    assert await whose_turn(post) == "Ogre" and "Time is up" not in shown(post.public()[-1])
    assert "Time is up" in (await post.run(post.gm, "move")).text
    assert "Time is up" not in (await post.run(post.gm, "act", what="roar")).text


async def test_a_fight_runs_in_a_thread_where_the_bot_may_not_pin(table):
    overwrites = {table.guild.default_role: discord.PermissionOverwrite(pin_messages=False, manage_messages=False)}
    thread = await table.next_door(table.guild.create_text_channel("posts", overwrites=overwrites)).thread()
    await thread.run(table.gm, "encounter start", pace="play-by-post")
    await thread.click(table.ana, "Wren")
    await thread.click(table.gm, "Ogre")
    await draw(thread, "Wren")
    table.dice.load(draws=["Ogre"])
    assert "Time is up" in (await thread.wait(hours=25)).text
    assert not thread.channel.pinned_messages()


async def test_nobody_lapses_without_a_reminder(post):
    await draw(post, "Brynn")
    post.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await post.wait(hours=100)
    assert (
        await whose_turn(post) == "Brynn"
        and (await post.sheet("Brynn"))["chits"] == 1
        and (await post.export())["round"] == 1
    )


async def test_a_ruling_holds_a_deadline_too(post):
    await post.run(post.gm, "table set", setting="auto_advance", value="no")
    await draw(post, "Brynn")
    assert (await post.run(post.ana, "act", what="shout")).pings == {"gm"}
    assert "Time is up" not in (await post.wait(hours=50)).text


async def test_a_pause_travels_with_an_export(post):
    await draw(post, "Brynn")
    await post.run(post.gm, "encounter pause")
    there = post.next_door()
    await there.run(post.gm, "gm import", file=("table.json", await (await post.run(post.gm, "gm export")).file()))
    assert not (await post.wait(hours=50)).pings
    await there.run(post.gm, "encounter resume")
    assert (await post.wait(hours=13)).pings == {"ana"}


async def test_one_deadline_settles_a_string_of_choices_as_one_lapse(table):
    await table.run(table.gm, "encounter start", system="24", pace="play-by-post")
    await table.run(table.ana, "character create", name="Ira", stats="melee 2, weapon Maul")
    await table.run(table.gm, "npc add", name="Guard", stats="armor heavy")
    await table.run(table.gm, "24 range", target="Ira", other="Guard", state="melee")
    table.dice.load(d12=[10, 9, 2, 3], d10=[10, 3])
    await table.run(table.gm, "next")
    await table.run(table.ana, "attack", target="Guard")
    lapsed = await table.wait(hours=25)
    assert lapsed.text.count("takes the default") > 1 and "marked away" not in lapsed.text
    assert await whose_turn(table) == "Guard"


async def test_a_fight_runs_in_a_forum_post(table):
    forum = table.guild.create_forum_channel("campaigns")
    await table.env.settle()
    await table.env.bot.get_channel(forum.id).create_thread(name="The ford", content="Chapter one")
    await table.env.settle()
    thread = table.next_door(forum.threads[-1])
    await thread.run(table.gm, "encounter start", pace="play-by-post")
    await thread.click(table.ana, "Wren")
    await thread.click(table.gm, "Ogre")
    await draw(thread, "Wren")
    table.dice.load(draws=["Ogre"])
    assert "Time is up" in (await thread.wait(hours=25)).text
    assert "Ogre's turn" in shown(thread.channel.pinned_messages()[0])


async def test_nobody_lapses_while_the_gateway_is_down(post):
    await draw(post, "Brynn")
    post.env.bot.dispatch("shard_disconnect", 0)
    assert "time starts over" in (await post.wait(hours=25)).text
    post.env.bot.dispatch("shard_resumed", 0)
    post.dice.load(draws=["Ogre"])
    assert "Time is up" in (await post.wait(hours=24)).text


async def lapse(post):
    post.dice.load(draws=["End Round", "Brynn"])
    return (await post.wait(hours=25)).text


async def test_a_lapse_that_was_undone_is_not_counted_unless_it_is_redone(post):
    await draw(post, "Brynn")
    await lapse(post)
    await post.run(post.gm, "gm undo")
    assert "marked away" not in await lapse(post)
    await post.run(post.gm, "gm undo")
    await post.run(post.gm, "gm redo")
    assert "marked away" in await lapse(post)
    await post.run(post.gm, "gm undo")
    assert (await post.export())["table"]["away"] == {}


async def test_giving_an_order_counts_as_playing_and_ends_an_absence(post):
    await draw(post, "Brynn")
    await lapse(post)
    await post.run(post.ana, "orders add", question="defense", answer="Dodge")
    assert "marked away" not in await lapse(post)
    assert "marked away" in await lapse(post)
    assert "is back" in (await post.run(post.ana, "orders add", question="riposte", answer="Dodge")).text


async def test_a_queued_turn_between_two_lapses_breaks_the_row(post):
    await miss_brynn(post)
    await post.run(post.ana, "move")
    await post.click(post.ana, "Queue it")
    post.dice.load(draws=["Brynn"])
    assert "queued turn runs" in (await post.wait(hours=25)).text
    assert "marked away" not in await lapse(post)
