"""Speech, writing a turn up, and the recap."""

import json

import pytest

from bot.table.games import GAMES
from rules.chance import RandomDice
from tests.cogs.steps import draw, miss_brynn
from tests.systems import WITH_RULES
from tests.table import shown


def choices(form):
    menu = form.result.modal["components"][0]["component"]
    return {option["label"]: [option["value"]] for option in menu["options"]}


async def test_speech_shows_the_portrait_rolls_in_place_and_spends_nothing(post):
    await post.run(post.ana, "character edit", stats="portrait https://example.org/b.png")
    await post.run(post.ana, "macro save", name="shove", dice="d20+str")
    await draw(post, "Ogre")
    before, card = await post.export(), post.public()[-1]
    post.dice.load(d20=11)
    said = await post.run(post.ana, "say", text=f"*Heave,* {post.bo.mention}! [[shove]]")
    assert said.content.splitlines() == [
        "🎲 **Brynn** · 13",
        "💬 **Brynn**",
        f"> *Heave,* {post.bo.mention}! **13**",
        "",
        "🎲 d20 (11) + str (2) = **13**",
    ]
    assert not said.pings and post.public()[-1].embeds[0].thumbnail.url == "https://example.org/b.png"
    assert await post.export() == before
    assert [each.id for each in post.public()[1:] if each.components] == [card.id]
    log = (await (await post.run(post.bo, "encounter log")).file()).decode()
    assert "> *Heave,* bo! **13**" in log and "played by ana" in log and "UTC` ana" in log


async def test_a_character_speaks_from_another_channel_for_its_player_and_its_gm_only(duel):
    tavern = duel.next_door()
    assert "**Brynn**" in (await tavern.run(duel.ana, "say", text="Ale.")).text
    assert "The GM said this" in (await tavern.run(duel.gm, "say", text="More.", who="Brynn")).text
    assert "**Ogre**" in (await tavern.run(duel.gm, "say", text="Grr.", who="ogre")).text
    assert r"**\*Tench\***" in (await tavern.run(duel.gm, "say", text="Out.", as_="*Tench*")).text
    assert await tavern.refusal_code(duel.bo, "say", text="Hi.", who="Brynn") == "unknown name"
    assert await tavern.refusal_code(duel.ana, "say", text="Hi.", as_="Tench") == "not allowed"


async def test_a_gm_elsewhere_has_no_voice_at_this_table(duel):
    await duel.next_door().run(duel.bo, "encounter start")
    assert await duel.refusal_code(duel.bo, "say", text="Hi.", as_="Ogre") == "not allowed"


async def test_a_gm_speaks_as_the_npc_and_its_numbers_stay_secret(duel):
    await draw(duel, "Brynn")
    duel.dice.load(d20=10)
    said = await duel.run(duel.gm, "say", text="Smash [[d20+str]]")
    assert "**Ogre**" in said.text and "**13**" in said.text and "(10)" not in said.text


async def test_the_form_outlives_a_restart_and_a_refusal_hands_the_words_back(duel):
    form = await duel.run(duel.gm, "say", as_="Tench")
    await duel.restart()
    refusal = await duel.submit(duel.gm, form, **{"text": "*My* long post [[d20", "as": "Tench"})
    assert refusal.private and "still open" in refusal.text and refusal.text.endswith("```\n*My* long post [[d20\n```")
    form = await duel.run(duel.ana, "say")
    assert "**Brynn**\n> One.\n> Two." in (await duel.submit(duel.ana, form, text="One.\nTwo.", who="Brynn")).text


async def test_export_and_forget_cover_speech_and_posts(duel):
    await duel.run(duel.ana, "say", text="My zebra.")
    duel.dice.load(d6=4)
    await duel.ana.send(duel.channel, f"{duel.env.bot.user.mention} my yak [[d6]]")
    stored = json.loads(await (await duel.run(duel.ana, "privacy export")).file())
    assert "zebra" in stored["steps"][-2]["text"] and "yak" in stored["steps"][-1]["text"]
    assert "**4**" in stored["rolled_posts"][0]["result"]
    await duel.run(duel.ana, "privacy forget")
    await duel.click(duel.ana, "Forget me for good")
    assert not duel.query("SELECT 1 FROM steps WHERE public || gm LIKE '%zebra%' OR public || gm LIKE '%yak%'")
    assert not duel.query("SELECT 1 FROM rolled_posts")


async def test_they_cover_queued_narration_that_ran_in_anothers_step(duel):
    await draw(duel, "Ogre")
    await duel.run(duel.ana, "attack", target="Ogre", say='My *"zebra"*\nagain')
    await duel.click(duel.ana, "Queue it")
    duel.dice.load(d20=[15, 2], d8=1)
    await draw(duel, "Brynn")
    assert "zebra" in (await (await duel.run(duel.ana, "privacy export")).file()).decode()
    await duel.run(duel.ana, "privacy forget")
    await duel.click(duel.ana, "Forget me for good")
    assert not duel.query("SELECT 1 FROM steps WHERE public || gm || coalesce(side_effects, '') LIKE '%zebra%'")
    assert "A hit!" in (await (await duel.run(duel.gm, "encounter log")).file()).decode()


async def test_the_header_of_a_speech_does_not_give_a_disguise_away(duel):
    said = await duel.run(duel.gm, "say", text="Hello.", who="Ogre", as_="A stranger")
    assert said.result.ephemeral and "A stranger" in said.public_text and "Ogre" not in said.public_text


async def test_an_answer_is_written_up_in_one_step(post):
    await miss_brynn(post)
    form = await post.click(post.ana, "Write it up")
    assert list(choices(form)) == ["Dodge", "Take It", "Parry"]
    post.dice.load(draws=["Brynn"])
    assert (
        "> *She ducks.*" in (await post.submit(post.ana, form, choice=choices(form)["Dodge"], say="*She ducks.*")).text
    )
    assert (await post.export())["turn"] == "Brynn"


async def test_an_answer_that_comes_too_late_answers_no_other_question(duel):
    await miss_brynn(duel)
    form = await duel.click(duel.ana, "Write it up")
    await duel.run(duel.gm, "defend", choice="Dodge")
    await duel.run(duel.gm, "gm turn", target="Ogre")
    duel.dice.load(d20=[5, 15])
    await duel.run(duel.gm, "attack", target="Brynn")
    late = await duel.submit(duel.ana, form, choice=choices(form)["Dodge"], say="Too slow.")
    assert late.private and "Too slow." in late.text and (await duel.export())["question"]


@pytest.mark.parametrize("turn_comes", ["later", "while writing"])
async def test_out_of_turn_it_queues(duel, turn_comes):
    await draw(duel, "Ogre")
    form = await duel.click(duel.ana, "Write it up")
    written = {"choice": choices(form)["Attack Ogre (Sword)"], "say": "*Now!*"}
    if turn_comes == "later":
        assert "queued turn" in (await duel.submit(duel.ana, form, **written)).text
        duel.dice.load(d20=[15, 2], d8=1)
        played = await draw(duel, "Brynn")
    else:
        await draw(duel, "Brynn")
        duel.dice.load(d20=[15, 2], d8=1, draws=["Brynn"])
        played = await duel.submit(duel.ana, form, **written)
    assert "> *Now!*" in played.public_text and "A hit!" in played.public_text


@pytest.mark.parametrize("system", WITH_RULES)
async def test_every_system_can_be_written_up_in_turn_and_out_of_it(table, system):
    table.env.bot.tables.dice = RandomDice(2)
    await table.run(table.gm, "encounter start", system=system)
    await table.click(table.ana, GAMES[system].HEROES[0].name)
    await table.run(table.gm, "npc add", name=GAMES[system].MONSTERS[0].name)
    await table.run(table.gm, "gm turn", target=GAMES[system].MONSTERS[0].name)
    assert "nobody here" in (await table.click(table.bo, "Write it up")).text
    for user, told in ((table.ana, "queued turn"), (table.gm, "> Words.")):
        form = await table.click(user, "Write it up")
        first = next(value for label, value in choices(form).items() if not label.endswith("…"))
        assert told in (await table.submit(user, form, choice=first, say="Words.")).text


async def test_a_recap_starts_after_your_last_play_and_links_to_what_you_missed(post):
    await draw(post, "Brynn")
    post.dice.load(d20=[15, 2], d8=1, draws=["Ogre"])
    await post.run(post.ana, "attack", target="Ogre", say="Old news.")
    await post.run(post.gm, "say", text="||" + "secret " * 100 + "||")
    speech = post.public()[-1]
    post.dice.load(d20=[2, 18])
    await post.run(post.gm, "attack", target="Brynn")
    recap = await post.run(post.ana, "recap")
    assert recap.private and "Waiting on you" in recap.text and "Dodge" in recap.labels
    assert f"/{speech.id}>" in recap.text and "secret||…" in recap.text and "12/12" in recap.text
    assert "Old news." not in recap.text and "137" not in recap.text
    other = await post.run(post.bo, "recap")
    assert "Old news." in other.text and "Nothing here is waiting on you" in other.text and not other.labels


async def test_a_long_absence_is_recapped_in_one_message(duel):
    for number in range(30):
        await duel.run(duel.gm, "say", text=f"Speech {number}. " + "word " * 200)
    recap = await duel.run(duel.ana, "recap")
    assert len(recap.bodies) == 1 and "Speech 29." in recap.text and "earlier posts left out" in recap.text


async def test_the_reminder_and_the_inbox_lead_to_the_recap(post):
    await draw(post, "Brynn")
    await post.wait(hours=13)
    assert "/recap" in shown(post.public()[-1])
    assert "End turn" in (await post.click(post.ana, "Recap")).labels
    elsewhere = post.next_door()
    await elsewhere.run(post.ana, "inbox")
    recap = await elsewhere.click(post.ana, "Recap")
    assert "chit is drawn" in recap.text and not recap.labels
    await post.run(post.ana, "leave")
    assert "no longer have a place" in (await elsewhere.click(post.ana, "Recap")).text


async def test_free_text_keeps_its_spoilers_and_links(duel):
    words = "*kicks* ||sand|| https://e.org/a_b_c"
    await draw(duel, "Brynn")
    assert f"moves: {words}" in (await duel.run(duel.ana, "move", to=words)).text
    assert f"acts: {words}" in (await duel.run(duel.ana, "act", what=words)).text
    await duel.run(duel.gm, "gm turn", target="Brynn")
    duel.dice.load(d20=[15, 2], d8=1)
    assert (await duel.run(duel.ana, "attack", target="Ogre", stunt=words)).text.count(words) == 2
    duel.dice.load(d20=3)
    said = await duel.run(duel.ana, "say", text=f"x [[d20 # ||pick|| {duel.bo.mention}]]")
    assert "||pick||" in said.text and not said.pings


async def test_both_forms_have_the_narration_and_then_one_line_of_details(duel):
    await draw(duel, "Brynn")
    for label in ("Write it up", "Act…"):
        boxes = [row["component"] for row in (await duel.click(duel.ana, label)).result.modal["components"]]
        assert [(box["custom_id"], box["style"]) for box in boxes[-2:]] == [("say", 2), ("words", 1)]


async def test_details_are_narration_if_nothing_asks_for_them_and_come_back_if_refused(duel):
    await draw(duel, "Brynn")
    form, late = [await duel.click(duel.ana, "Write it up") for _ in range(2)]
    written = {"choice": choices(form)["Move"], "say": "*One.*", "words": "Two."}
    assert "> *One.*\n> \u200b\n> Two." in (await duel.submit(duel.ana, form, **written)).text
    await duel.run(duel.gm, "encounter end")
    assert "```\n*One.*\n\nTwo.\n```" in (await duel.submit(duel.ana, late, **written)).text


@pytest.mark.parametrize("button", ["Write it up", "Act…"])
async def test_an_act_with_only_narration_takes_its_opening(duel, button):
    await draw(duel, "Brynn")
    form = await duel.click(duel.ana, button)
    choice = {"choice": choices(form)["Act…"]} if button == "Write it up" else {}
    told = (await duel.submit(duel.ana, form, say="*She kicks* " + "sand " * 50 + "about.", **choice)).text
    assert "acts: *She kicks* sand" in told and "sand…" in told and "sand about." in told


async def test_only_the_writer_is_told_that_narration_rolls_nothing(duel):
    await draw(duel, "Ogre")
    duel.dice.load(d20=[9, 9])
    saved = await duel.run(duel.ana, "save", ability="cha", say="I roll [[d6]]")
    rolled = await duel.run(duel.ana, "roll", dice="d20", reason="and [[d6]]")
    await duel.run(duel.ana, "move", say="I run [[d6]] feet")
    for reply in (saved, rolled, await duel.click(duel.ana, "Queue it")):
        assert "`/say` rolls them" in reply.text and "rolls them" not in reply.public_text
    assert "rolls them" not in (await draw(duel, "Brynn")).text


async def test_forget_covers_the_words_of_a_queued_act(duel):
    await draw(duel, "Ogre")
    await duel.run(duel.ana, "act", what="my zebra")
    await duel.click(duel.ana, "Queue it")
    await draw(duel, "Brynn")
    await duel.run(duel.ana, "privacy forget")
    await duel.click(duel.ana, "Forget me for good")
    assert not duel.query("SELECT 1 FROM steps WHERE public || gm LIKE '%zebra%'")


async def test_rolls_in_a_recap_have_links_and_leave_it_in_one_card(duel):
    duel.dice.load(d20=[4, 5, 6])
    await duel.run(duel.bo, "roll", dice="d20")
    await duel.bo.send(duel.channel, f"{duel.env.bot.user.mention} I peek [[d20]]")
    await duel.bo.context_menu(duel.channel, "Roll this post", await duel.bo.send(duel.channel, "Again [[d20]]"))
    answers = [each for each in duel.public() if each.content.startswith("🎲")]
    [recap] = (await duel.run(duel.ana, "recap")).bodies
    assert len(answers) == 3 and all(f"/{each.id}>" in recap["embeds"][0]["description"] for each in answers)


async def test_a_recap_reaches_back_over_a_new_encounter_and_an_ended_log_stays_as_it_was(duel):
    await duel.run(duel.gm, "say", text="Last words.")
    await duel.run(duel.gm, "encounter end")
    await duel.run(duel.gm, "say", text="In between.", as_="Tench")
    assert (await duel.run(duel.ana, "recap")).text.count("12/12") == 1
    assert b"In between." not in await (await duel.run(duel.ana, "encounter log")).file()
    await duel.run(duel.gm, "encounter start", name="The Crypt")
    await duel.run(duel.gm, "npc add", name="Goblin")
    recap = (await duel.run(duel.ana, "recap")).text
    assert recap.index("Last words.") < recap.index("In between.") < recap.index("⚔️ The Crypt") < recap.index("Goblin")


async def test_a_recap_tells_one_sitting_under_one_link_and_a_change_of_pace_in_a_line(duel):
    await duel.wait(hours=1)
    await draw(duel, "Ogre")
    await duel.run(duel.gm, "move")
    await duel.wait(hours=1)
    await duel.run(duel.gm, "table set", setting="pace", value="play by post")
    recap = (await duel.run(duel.ana, "recap")).text
    assert recap.count("[jump]") == 3 and recap.count("⚙️") == 1
