import discord
import pytest

from tests.cogs.test_turn import draw, miss_brynn


@pytest.fixture
async def post(duel):
    await duel.run(duel.gm, "table set", setting="pace", value="play by post")
    return duel


async def whose_turn(table):
    return (await table.export())["turn"]


async def queue(table, user, command, **options):
    assert "Queue it" in (await table.run(user, command, **options)).labels
    return await table.click(user, "Queue it")


async def test_the_next_turn_starts_by_itself_in_the_same_message_with_one_ping(post):
    await draw(post, "Brynn")
    post.dice.load(d20=[15, 2], d8=1, draws=["Ogre"])
    reply = await post.run(post.ana, "attack", target="Ogre")
    assert (len(reply.bodies), reply.pings) == (1, {"gm"})
    assert f"due <t:{int(post.env.now().timestamp()) + 24 * 3600}:R>" in reply.text


async def test_play_never_runs_past_a_ruling(post):
    await draw(post, "Brynn")
    post.dice.load(d20=[15, 2], d8=1)
    assert (await post.run(post.ana, "attack", target="Ogre", stunt="trip")).pings == {"gm"}
    assert "ruling" in await post.refused(post.ana, "draw")
    await post.run(post.gm, "gm condition", target="Ogre", name="prone")
    assert (await post.wait(hours=60)).pings == {"gm"}
    assert "Only a GM" in (await post.click(post.ana, "Continue")).text
    post.dice.load(draws=["Ogre"])
    await post.click(post.gm, "Continue")
    assert await whose_turn(post) == "Ogre"


async def test_a_decided_fight_does_not_run_on(post):
    await post.run(post.gm, "gm set", target="Ogre", stats="hp 1, minion")
    await draw(post, "Brynn")
    post.dice.load(d20=[15, 2], d8=1)
    assert "End" in (await post.run(post.ana, "attack", target="Ogre")).labels


async def test_a_queue_holds_a_whole_turn_with_its_narration(post):
    await draw(post, "Ogre")
    await queue(post, post.ana, "attack", target="Ogre", dual=True, say="Two blades!")
    await queue(post, post.ana, "attack", target="Ogre")
    await queue(post, post.ana, "move", to="the door")
    assert "already queued" in (await post.click(post.ana, "Queue it")).text
    assert "3. /move to: the door" in (await post.run(post.ana, "orders list")).text
    await post.restart()
    post.dice.load(draws=["Brynn", "End Round", "Ogre"], d20=[2, 19])
    assert "> Two blades!" in (await post.run(post.gm, "draw")).text
    post.dice.load(d20=[15, 2], d3=3)
    assert "the door" in (await post.click(post.gm, "Dodge")).text
    assert ((await post.sheet("Ogre"))["hp"], await whose_turn(post)) == (134, "Ogre")
    assert "no orders" in (await post.run(post.ana, "orders list")).text


async def test_a_queue_can_repeat_and_fall_back_to_another_foe(post):
    await post.run(post.gm, "npc add", name="Goblin")
    await draw(post, "Ogre")
    await queue(post, post.ana, "attack", target="Goblin")
    await post.click(post.ana, "Repeat")
    await post.click(post.ana, "Fall back")
    post.dice.load(draws=["Brynn", "Brynn", "End Round", "Ogre"], d20=[15, 2] * 2, d8=[8, 8])
    await post.run(post.gm, "draw")
    assert ((await post.sheet("Goblin"))["status"], (await post.sheet("Ogre"))["hp"]) == ("dead", 137 - 9)
    await post.run(post.ana, "orders list")
    await post.click(post.ana, "Cancel")
    assert (await draw(post, "Brynn")).pings == {"ana"}


async def test_a_queue_that_leaves_the_action_asks_the_player_unless_it_ends_the_turn(post):
    await draw(post, "Ogre")
    await queue(post, post.ana, "move")
    await post.click(post.ana, "Repeat")
    assert (await draw(post, "Brynn")).pings == {"ana"}
    post.dice.load(draws=["Brynn", "End Round", "Ogre"])
    await post.click(post.ana, "Then end turn")
    assert await whose_turn(post) == "Ogre"


async def test_a_queue_that_is_no_longer_legal_is_dropped_and_the_player_asked(post):
    await post.run(post.gm, "npc add", name="Goblin")
    await draw(post, "Ogre")
    await queue(post, post.ana, "attack", target="Goblin")
    await post.run(post.gm, "gm damage", target="Goblin", amount="9")
    reply = await draw(post, "Brynn")
    assert "queued turn is dropped. **Goblin** is dead" in reply.text and reply.pings == {"ana"}


async def test_a_misspelt_name_is_not_queued(post):
    await draw(post, "Ogre")
    reply = await post.run(post.ana, "attack", target="Ogre", weapon="Swrod")
    assert "Did you mean Sword" in reply.text and not reply.labels


async def test_the_first_order_that_fits_and_is_legal_answers(duel):
    for answer, more in (("Parry", {"below": 5}), ("Dodge", {}), ("take", {})):
        assert (await duel.run(duel.ana, "orders add", question="defense", answer=answer, **more)).private
    assert "**Dodges**" in (await miss_brynn(duel)).text
    await duel.run(duel.gm, "gm condition", target="Brynn", name="prone")
    await duel.run(duel.gm, "gm turn", target="Ogre")
    duel.dice.load(d20=[5, 15], d10=1, d8=1)
    reply = await duel.run(duel.gm, "attack", target="Brynn")
    assert "standing order" in reply.text and "Takes It" in reply.text
    assert "Brynn" not in (await duel.run(duel.gm, "orders list")).text, "orders are private"


async def test_ask_me_comes_before_a_later_order_and_clear_ends_both(duel):
    await duel.run(duel.ana, "orders add", question="def", answer="ask me", below=13)
    await duel.run(duel.ana, "orders add", question="def", answer="Dodge")
    assert (await miss_brynn(duel)).pings == {"ana"}
    await duel.run(duel.ana, "orders clear")
    assert "nothing to clear" in await duel.refused(duel.ana, "orders clear")
    assert "no answer called" in await duel.refused(duel.ana, "orders add", question="riposte", answer="Parry")


@pytest.mark.parametrize("who", ["foes", "Goblin"])
async def test_a_gms_order_for_a_side_or_a_template_covers_later_arrivals(duel, who):
    assert await duel.refused(duel.ana, "orders add", question="defense", answer="Dodge", who="Ogre")
    await duel.run(duel.gm, "orders add", question="defense", answer="Dodge", who=who)
    await duel.run(duel.gm, "npc add", name="Snik", template="Goblin")
    await draw(duel, "Brynn")
    duel.dice.load(d20=[2, 19])
    assert "**Snik** **Dodges**" in (await duel.run(duel.ana, "attack", target="Snik")).text


async def test_joining_offers_a_default_defense_and_an_answer_can_become_the_order(duel):
    await miss_brynn(duel)
    assert "standing order" in (await duel.click(duel.ana, "Always Parry")).text
    await duel.click(duel.gm, "Dodge")
    assert "Only a GM" in (await duel.click(duel.ana, "Ogre: always Dodge")).text
    await duel.click(duel.gm, "Ogre: always Dodge")
    await duel.run(duel.gm, "gm turn", target="Ogre")
    duel.dice.load(d20=[5, 15])
    assert (await duel.run(duel.gm, "attack", target="Brynn")).text.count("standing order") == 2


async def test_autopilot_runs_the_goblins_while_the_gm_runs_the_ogre(duel):
    await duel.run(duel.gm, "npc add", name="Goblin", count=2)
    await duel.run(duel.gm, "gm autopilot", target="foes")
    await duel.run(duel.gm, "gm autopilot", target="Ogre", off=True)
    duel.dice.load(d20=[19, 1] * 2, d4=[1, 2])
    reply = await draw(duel, "Goblin 1", "Goblin 2", "Ogre")
    assert (reply.pings, (await duel.sheet("Brynn"))["hp"], len(reply.bodies)) == ({"gm"}, 9, 1)


async def test_twenty_automatic_turns_in_a_row_wait_for_a_person(duel):
    await duel.run(duel.gm, "gm set", target="Brynn", stats="hp 999")
    await duel.run(duel.gm, "gm autopilot", target="Ogre")
    duel.dice.load(d20=[19, 1] * 20, d10=[1] * 20)
    reply = await draw(duel, "Ogre", *["End Round", "Ogre"] * 20)
    assert "20 automatic turns" in reply.text and reply.pings == {"gm"}
    assert (await duel.sheet("Brynn"))["hp"] == 999 - 20
    assert all(len(body["content"]) <= 2000 for body in reply.bodies)
    assert [bool(body["allowed_mentions"].get("users")) for body in reply.bodies].count(True) == 1
    duel.dice.load(d20=[19, 1], d10=1, draws=["Brynn"])
    assert (await duel.click(duel.gm, "Continue")).pings == {"ana"}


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
    assert post.gm.mention in post.public()[-1].content.splitlines()[-1]
    await post.run(post.ana, "move")
    assert "Brynn's turn" in (await post.run(post.ana, "inbox")).text


async def test_pause_stops_the_clock_and_resume_keeps_the_time_left(post):
    await draw(post, "Brynn")
    await post.wait(hours=20)
    await post.run(post.gm, "encounter pause")
    assert not (await post.wait(hours=300)).pings
    await post.run(post.gm, "encounter resume")
    assert "Time is up" not in (await post.wait(hours=3)).text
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
    assert "Only a GM" in await post.refused(post.bo, "away", user=post.ana)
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
    assert len(edits(duel, 0)) == 1
    assert "8/12 HP" in tracker.content and "133" not in tracker.content.replace(duel.gm.mention, "")
    await duel.run(duel.gm, "encounter end")
    await duel.run(duel.gm, "encounter start", name="Second")
    await duel.wait(seconds=30)
    assert ["Second" in each.content for each in duel.channel.pinned_messages()] == [True]
    await duel.run(duel.gm, "encounter end")
    await duel.wait(seconds=30)
    assert not duel.channel.pinned_messages()


async def test_a_deleted_tracker_is_posted_again(duel):
    await duel.env.bot.get_channel(duel.channel.id).get_partial_message(duel.public()[0].id).delete()
    await duel.wait(seconds=30)
    assert "Brynn" in duel.channel.pinned_messages()[0].content


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (403, 160005), (404, 10003)])
async def test_a_step_that_could_not_be_posted_goes_out_with_the_next_reply(post, status, code):
    await draw(post, "Brynn")
    await post.wait(hours=13)
    post.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=None)
    post.dice.load(draws=["Ogre"])
    await post.wait(hours=12)
    assert await whose_turn(post) == "Ogre" and "Time is up" not in post.public()[-1].content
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


async def test_nobody_lapses_on_a_prompt_that_was_never_posted(post):
    await draw(post, "Brynn")
    post.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    post.dice.load(draws=["Brynn"])
    await post.wait(hours=100)
    assert (await post.sheet("Brynn"))["chits"] == 0 and (await post.export())["round"] == 1


async def test_a_ruling_holds_a_deadline_too(post):
    await post.run(post.gm, "table set", setting="auto_advance", value="no")
    await draw(post, "Brynn")
    assert (await post.run(post.ana, "act", what="shout")).pings == {"gm"}
    assert "Time is up" not in (await post.wait(hours=50)).text


async def test_what_is_queued_in_ones_own_turn_runs_there_as_far_as_it_fits(post):
    await draw(post, "Brynn")
    post.dice.load(d20=[2, 19])
    await post.run(post.ana, "attack", target="Ogre")
    await queue(post, post.ana, "move", to="the door")
    await queue(post, post.ana, "attack", target="Ogre")
    post.dice.load(draws=["Brynn", "Ogre"], d20=[15, 2], d8=1)
    text = (await post.click(post.gm, "Dodge")).text
    assert text.index("the door") < text.index("chit is drawn") < text.index("attacks")
    assert text.count("the door") == 1


async def test_the_next_turn_can_be_queued_once_this_one_is_spent(post):
    await draw(post, "Brynn")
    await post.run(post.ana, "act", what="shout")
    await queue(post, post.ana, "attack", target="Ogre")
    post.dice.load(draws=["Brynn", "Ogre"], d20=[15, 2], d8=1)
    assert "queued turn runs" in (await post.click(post.gm, "Continue")).text


async def test_undo_leaves_a_half_run_queue_where_it_was(post):
    await draw(post, "Ogre")
    await queue(post, post.ana, "attack", target="Ogre")
    await queue(post, post.ana, "move", to="the door")
    post.dice.load(d20=[2, 19])
    await draw(post, "Brynn")
    await post.run(post.gm, "encounter end")
    await post.run(post.gm, "gm undo")
    post.dice.load(draws=["End Round", "Ogre"])
    assert "the door" in (await post.click(post.gm, "Dodge")).text


async def test_someone_elses_order_does_not_replay_an_undone_answer(duel):
    await duel.run(duel.bo, "character create", name="Vex", template="Wren")
    await miss_brynn(duel)
    await duel.run(duel.ana, "orders add", question="defense", answer="Dodge")
    await duel.run(duel.gm, "gm undo")
    await duel.run(duel.bo, "orders add", question="defense", answer="Parry")
    assert (await duel.export())["question"]["who"] == "Brynn"


async def test_neither_the_gm_nor_a_cover_sees_or_clears_a_players_orders(duel):
    await duel.run(duel.ana, "orders add", question="defense", answer="Dodge")
    await duel.run(duel.ana, "away", cover=duel.bo)
    assert "Dodge" not in (await duel.run(duel.gm, "orders add", question="defense", answer="Parry", who="Brynn")).text
    assert "nothing to clear" in await duel.refused(duel.bo, "orders clear")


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


async def test_a_repeating_queue_skips_what_already_holds_and_falls_back_within_reach(table):
    await table.run(table.gm, "encounter start", system="2d10")
    await table.run(table.ana, "character create", name="Hale", stats="weapon sword")
    await table.run(table.gm, "npc add", name="Orc", stats="hp 50", count=3)
    await queue(table, table.ana, "2d10 engage", target="Orc 3")
    await queue(table, table.ana, "attack", target="Orc 1")
    await table.click(table.ana, "Repeat")
    await table.click(table.ana, "Fall back")
    await table.run(table.gm, "npc remove", target="Orc 1")
    table.dice.load(d10=[9, 8, 1, 2, 1, 2, 7, 5, 7, 5])
    await table.run(table.gm, "next")
    assert "dropped" not in (await table.run(table.gm, "gm turn", target="Hale")).text
    assert (await table.sheet("Orc 3"))["hp"] == 50 - 2 * 3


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
    assert "Ogre's turn" in thread.channel.pinned_messages()[0].content
