"""Rolls in ordinary messages."""

import discord
import pytest

from bot.app import create_bot
from tests.table import shown


@pytest.fixture
def simcord_bot(tmp_path, dice, request):
    bot = create_bot(tmp_path / "endround.db", dice, read_posts=getattr(request, "param", False))
    bot.shard_count = 1
    return bot


async def write(table, user, text):
    return await user.send(table.channel, text.replace("@bot", table.env.bot.user.mention))


async def from_menu(table, user, post):
    return (await user.context_menu(table.channel, "Roll this post", post)).response


async def test_the_answer_repeats_the_paragraphs_with_rolls_and_an_edit_rolls_nothing(duel):
    duel.dice.load(d20=11)
    post = await write(duel, duel.ana, "@bot A long preamble.\n\n*I kick* [[d20+str]]\n\nAnd so on.")
    answer = duel.public()[-1]
    assert shown(answer).splitlines()[1:] == ["> *I kick* **13**", "", "🎲 d20 (11) + str (2) = **13**"]
    await duel.ana.edit(post, f"{duel.env.bot.user.mention} [[d20+99]]")
    again = await from_menu(duel, duel.ana, post)
    assert duel.public()[-1].id == answer.id and again.ephemeral and "**13**" in again.content


async def test_a_gm_rolls_a_post_with_its_authors_sheet_and_nobody_else_may(duel):
    post = await write(duel, duel.ana, "I kick [[d20+str]]")
    assert "who wrote that post" in (await from_menu(duel, duel.bo, post)).content
    duel.dice.load(d20=11)
    await from_menu(duel, duel.gm, post)
    assert f"{duel.ana.mention} as Brynn" in shown(duel.public()[-1]) and "**13**" in shown(duel.public()[-1])


async def test_a_slip_is_explained_and_can_be_rolled_once_mended(duel):
    post = await write(duel, duel.ana, "@bot ||the butler|| [[d20+luck]]")
    assert all(row.startswith("||") for row in shown(duel.public()[-1]).splitlines() if "butler" in row)
    await duel.ana.edit(post, "[[d20]]")
    duel.dice.load(d20=7)
    assert not (await from_menu(duel, duel.ana, post)).ephemeral


@pytest.mark.parametrize("simcord_bot", [True], indirect=True)
async def test_a_gm_has_every_post_read_and_only_those_with_rolls_are_stored(duel):
    await write(duel, duel.ana, "Not yet [[d20]]")
    assert not (await duel.run(duel.gm, "table set", setting="read_posts", value="yes")).private
    steps = duel.query("SELECT count(*) FROM steps")
    await write(duel, duel.ana, "Only words.")
    await write(duel.next_door(), duel.ana, "Another channel [[d20]]")
    assert duel.query("SELECT count(*) FROM steps") == steps and not duel.query("SELECT 1 FROM rolled_posts")
    duel.dice.load(d20=9)
    await write(duel, duel.ana, "Now [[d20]]")
    assert "**9**" in shown(duel.public()[-1])


async def test_a_gm_is_told_if_the_host_does_not_let_posts_be_read(duel):
    assert "ENDROUND_READ_POSTS" in (await duel.run(duel.gm, "table set", setting="read_posts", value="yes")).text


@pytest.mark.parametrize("simcord_bot", [True], indirect=True)
async def test_a_proxys_copy_is_not_rolled_again(duel):
    await duel.run(duel.gm, "table set", setting="read_posts", value="yes")
    proxy = duel.guild.create_webhook(duel.channel, "Brynn")
    duel.dice.load(d20=11)
    original = await write(duel, duel.ana, "b: I kick [[d20+str]]")
    copy = await proxy.send("I kick [[d20+str]]")
    await duel.ana.delete(original)
    assert "I kick **13**" in shown(duel.public()[-2])
    assert "has been rolled" in (await from_menu(duel, duel.gm, copy)).content

    unrolled = await proxy.send("I shove [[d6+str]]")
    assert "only a GM" in (await from_menu(duel, duel.ana, unrolled)).content
    duel.dice.load(d6=1)
    await from_menu(duel, duel.gm, unrolled)
    assert "I shove **3**" in shown(duel.public()[-1])


@pytest.mark.parametrize(
    ("copy", "is_one"), [("I kick the door [[d20]] hard", True), ("Wren climbs the wall [[d20]] hard", False)]
)
async def test_a_copy_has_the_same_words_and_not_only_the_same_dice(duel, copy, is_one):
    duel.dice.load(d20=[11] if is_one else [11, 12])
    await write(duel, duel.ana, "b: {@bot I kick the door [[d20]] hard} -b")
    proxied = await duel.guild.create_webhook(duel.channel, "Wren").send(copy)
    assert ("has been rolled" in (await from_menu(duel, duel.gm, proxied)).content) == is_one


@pytest.mark.parametrize(
    ("text", "echo"), [("Hey @bot, I kick", "Hey, I kick"), ("@bot, I kick", "I kick"), ("I <@!ID> kick", "I kick")]
)
async def test_the_bots_mention_leaves_no_trace(duel, text, echo):
    duel.dice.load(d20=11)
    await write(duel, duel.ana, text.replace("ID", str(duel.env.bot.user.id)) + " [[d20]] @bot")
    assert f"> {echo} **11**\n" in shown(duel.public()[-1])


@pytest.mark.parametrize("simcord_bot", [True], indirect=True)
async def test_a_mention_of_the_bots_role_counts_as_one_of_the_bot(duel, monkeypatch):
    [role] = [each for each in duel.env.bot.get_guild(duel.guild.id).roles if each.managed]
    monkeypatch.setattr(discord.Guild, "self_role", role)  # simcord does not say whose role it is
    duel.dice.load(d20=11)
    await write(duel, duel.ana, f"{role.mention} I kick [[d20]]")
    assert "> I kick **11**\n" in shown(duel.public()[-1])
