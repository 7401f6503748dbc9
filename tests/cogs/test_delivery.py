"""How a reply gets to Discord: as an answer, a follow-up, a post or an edit."""

import discord
import pytest

from tests.cogs.steps import channel_without, draw
from tests.table import shown


def requests_since(table, start, method, path):
    return [each for each in table.env.http_requests[start:] if each.method == method and path in each.path]


@pytest.mark.parametrize("may_post", [True, False])
async def test_what_follows_a_private_reply_is_a_post_where_the_bot_can_make_one(table, may_post):
    here = table if may_post else channel_without(table, "send_messages")
    await here.run(here.gm, "encounter start")
    start = len(here.env.http_requests)
    here.dice.load(d6=3)
    await here.run(here.gm, "roll", dice="d6", secret="me")
    added = await here.run(here.gm, "npc add", name="Ogre")
    routes = [len(requests_since(here, start, "POST", path)) for path in ("/channels/", "/webhooks/")]
    assert routes == ([2, 0] if may_post else [0, 2])
    assert added.result.response.content == "Done." and "joins the foes" in shown(here.public()[-1])


async def test_it_is_a_follow_up_after_all_if_the_post_fails(duel):
    duel.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    await duel.run(duel.gm, "npc add", name="Rat")
    assert sum("**Rat** joins" in shown(each) for each in duel.public()) == 1


async def test_a_step_that_is_deferred_for_its_file_still_pings(duel, monkeypatch):
    monkeypatch.setattr("bot.render.pages.MOST_MESSAGES", 1)
    start = len(duel.env.http_requests)
    assert (await draw(duel, "Brynn")).deferred
    [post] = requests_since(duel, start, "POST", "/channels/")
    assert duel.ana.mention in post.json["content"] and post.json["allowed_mentions"]["users"] == [duel.ana.id]
    assert duel.public()[-1].attachments


@pytest.mark.parametrize("by", ["the card", "a private menu"])
async def test_cards_show_again_after_plain_style(table, by):
    await table.run(table.gm, "table gm", user=table.gm)
    await table.run(table.gm, "table set", setting="style", value="plain")
    await table.run(table.gm, "encounter start")
    tracker = table.public()[-1]
    await table.click(table.ana, "Brannoch")
    await table.click(table.gm, "Ogre")
    await draw(table, "Brannoch")
    card = table.public()[-1]
    assert tracker.flags.suppress_embeds and card.flags.suppress_embeds
    table.query("UPDATE tables SET settings = '{}'")  # as a command, it would bring a new card
    if by == "a private menu":
        await table.run(table.ana, "status")
    await table.click(table.ana, "Move")
    await table.wait(seconds=30)
    edited = [each for each in table.public() if each in (tracker, card)]
    assert [(bool(each.embeds), each.flags.suppress_embeds) for each in edited] == [(True, False)] * 2


@pytest.mark.parametrize("code", [50035, 240000])
async def test_speech_goes_without_a_portrait_that_discord_refuses(duel, code):
    await duel.run(duel.ana, "character edit", stats="portrait https://example.org/brynn.png")
    duel.env.inject_error("POST", "/interactions/*", status=400, code=code)
    await duel.run(duel.ana, "say", text="Stand back!")
    said = duel.public()[-1]
    assert "Stand back!" in shown(said) and not said.embeds[0].thumbnail


async def test_a_pin_that_is_refused_is_not_tried_again(duel):
    duel.env.inject_error("PUT", "/channels/*/pins/*", status=400, code=30003, times=None)
    for _ in range(3):
        await duel.run(duel.gm, "gm damage", target="Ogre", amount="1")
        await duel.wait(seconds=30)
    assert len(requests_since(duel, 0, "PUT", "/pins/")) == 1


async def test_an_old_card_is_tidied_once_discord_lets_it_be_edited(duel):
    await draw(duel, "Brynn")
    old = duel.public()[-1]
    await duel.wait(hours=2)
    duel.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=400, code=30046)
    await draw(duel, "Ogre")
    await duel.wait(seconds=30)
    assert not discord.utils.get(duel.public(), id=old.id).components


async def test_a_post_that_is_repeated_after_a_crash_has_the_same_nonce(duel):
    await draw(duel, "Brynn")
    start = len(duel.env.http_requests)
    await duel.run(duel.gm, "npc add", name="Rat")
    duel.query("UPDATE steps SET message_id = NULL WHERE id = (SELECT max(id) FROM steps)")
    await duel.restart()
    await duel.wait(seconds=1)
    await duel.run(duel.gm, "npc add", name="Bat")
    first, again, other = (each.json for each in requests_since(duel, start, "POST", "/channels/"))
    assert first["nonce"] == again["nonce"] != other["nonce"] and again["enforce_nonce"] and len(again["nonce"]) <= 25
