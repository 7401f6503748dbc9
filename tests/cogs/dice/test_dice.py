import json

import pytest

from bot.store import application, rolls


async def roll(table, user, dice=None, **options):
    return await table.run(user, "roll", **({"dice": dice} if dice else {}), **options)


async def stored(table, user):
    async with table.env.bot.database.transaction() as db:
        return await rolls.of_user(db, user.id)


async def log(table):
    return (await (await table.run(table.ana, "encounter log")).file()).decode()


async def test_a_roll_is_one_public_message_that_pings_nobody(table):
    table.dice.load(d20=17)
    reply = await roll(table, table.ana, "d20+5", reason="*Sneak* @everyone")
    assert reply.content == f"🎲 {table.ana.mention} · 22\n> *Sneak* @\u200beveryone\n\nd20 (17) + 5 = **22**"
    assert (reply.private, reply.pings, reply.labels) == (False, set(), ["Roll again"])


@pytest.mark.parametrize("style", ["cards", "plain"])
async def test_how_a_roll_was_read_is_in_small_print(duel, style):
    if style == "plain":
        await duel.run(duel.gm, "table set", setting="style", value=style)
    duel.dice.load(d6=[3, 4])
    [body] = (await duel.run(duel.ana, "roll", dice="2 d6")).bodies
    reading = "Read 2 as the number of dice. To repeat a roll, write 2x."
    if style == "plain":
        assert body["content"].endswith(f"\n-# {reading}")
    else:
        [embed] = body["embeds"]
        assert embed["footer"] == {"text": reading} and "Read" not in embed["description"]


async def test_a_total_can_be_read_with_embeds_turned_off(table):
    table.dice.load(d6=[3, 4])
    [body] = (await table.run(table.ana, "roll", dice="2d6+10")).bodies
    assert body["embeds"] and body["content"].endswith("· 17")


async def test_a_note_on_a_roll_in_a_spoiler_stays_hidden(table):
    table.dice.load(d6=[3, 4])
    [body] = (await table.run(table.ana, "roll", dice="I peek: ||[[2 d6]]||")).bodies
    [embed] = body["embeds"]
    assert "footer" not in embed and "||Read 2" in embed["description"]


async def test_the_largest_roll_still_fits_one_message(table):
    table.dice.load(d1000=[999] * 1000)
    reply = await roll(table, table.ana, "1000d1000 # " + "_" * 900, reason="*" * 300)
    assert len(reply.bodies) == 1 and "**999000**" in reply.text


async def test_no_dice_repeats_the_callers_last_roll(table):
    assert "no earlier roll" in await table.refused(table.ana, "roll")
    table.dice.load(d8=[1, 2, 3], d4=1)
    await roll(table, table.ana, "d8+1", reason="Luck")
    await roll(table, table.bo, "d4")
    await table.refused(table.ana, "roll", dice="d0")
    await table.restart()
    assert "Luck\n\nd8 (2) + 1 = **3**" in (await roll(table, table.ana)).text
    assert "Fate\n\nd8 (3)" in (await roll(table, table.ana, reason="Fate")).text


async def test_roll_again_outlives_a_restart_and_rolls_for_whoever_presses_it(duel):
    await duel.run(duel.bo, "character create", name="Cael", stats="str -1")
    duel.dice.load(d20=[10, 12])
    assert "as Brynn · 12\nd20 (10) + str (2) = **12**" in (await roll(duel, duel.ana, "d20+str")).text
    await duel.restart()
    assert f"{duel.bo.mention} as Cael · 11\nd20 (12) + str (-1)" in (await duel.click(duel.bo, "Roll again")).text
    assert "a name needs a character" in (await duel.click(duel.cy, "Roll again")).text


async def test_a_roll_reads_the_character_whose_turn_it_is(duel):
    await duel.run(duel.ana, "character create", name="Cael", stats="str -1")
    duel.dice.load(d20=[10, 10], draws=["Brynn"])
    assert "as Cael" in (await roll(duel, duel.ana, "d20+str")).text
    await duel.run(duel.gm, "draw")
    assert "as Brynn" in (await roll(duel, duel.ana, "d20+str")).text


@pytest.mark.parametrize("command", ["roll", "odds"])
async def test_a_foes_sheet_is_never_read(duel, command):
    duel.dice.load(draws=["Ogre"])
    await duel.run(duel.gm, "draw")
    assert "a name needs a character" in await duel.refused(duel.gm, command, dice="d20+str")


async def test_a_roll_is_logged_but_leaves_the_fight_and_undo_alone(duel):
    duel.dice.load(draws=["Brynn"], d20=17, d12=11)
    await duel.run(duel.gm, "draw")
    before = await duel.export()
    reply = await roll(duel, duel.ana, "d20")
    assert len(reply.bodies) == 1 and await duel.export() == before
    await roll(duel, duel.ana, "d12", secret="me")
    assert "as Brynn  \nd20 (17) = **17**" in await log(duel) and "d12" not in await log(duel)
    await duel.click(duel.ana, "Reveal")
    assert "d12 (11)" in await log(duel)
    assert "d20 (17)" not in (await duel.run(duel.gm, "gm undo")).text
    assert (await duel.export())["round"] == 0


@pytest.mark.parametrize(("secret", "entitled"), [("me", {"ana"}), ("gm", {"ana", "gm"}), ("blind", {"gm"})])
async def test_only_those_entitled_see_or_reveal_a_secret_roll(duel, secret, entitled):
    duel.dice.load(d12=7)
    reply = await roll(duel, duel.ana, "d12", reason="Poison", secret=secret)
    assert ("**7**" in reply.text) == ("ana" in entitled) and not reply.pings
    notice = duel.public()[-1].content
    assert notice.startswith("🔒") and "d12" not in notice and "Poison" not in notice
    await duel.restart()
    for user in duel.users:
        looked = await duel.click(user, "Look")
        assert looked.private and ("**7**" in looked.text) == (user.name in entitled)
        if user.name not in entitled:
            assert "Only the" in (await duel.click(user, "Reveal")).text
    assert duel.public()[-1].content == notice

    await duel.click(duel.gm if "gm" in entitled else duel.ana, "Reveal")
    assert "Poison\n\nd12 (7) = **7**" in duel.public()[-1].content
    assert [button.label for button in duel.public()[-2].components[0].children] == ["Look"]
    assert "**7**" in (await duel.click(duel.bo, "Look")).text


async def test_a_reveal_that_failed_to_show_is_not_lost_or_repeated(duel):
    duel.dice.load(d12=7)
    await roll(duel, duel.ana, "d12", secret="gm")
    async with duel.env.bot.database.transaction() as db:
        [made] = await rolls.latest(db, duel.ana.id)
        rolls.mark_revealed(db, made.id)
    again = await duel.click(duel.gm, "Reveal")
    assert again.private and "already been revealed" in again.text
    assert "**7**" in (await duel.click(duel.bo, "Look")).text


async def test_a_repeated_secret_roll_stays_secret(table):
    table.dice.load(d12=[7, 8])
    await roll(table, table.ana, "d12", secret="me")
    assert "**8**" in (await roll(table, table.ana)).text
    assert [message.content[0] for message in table.public()] == ["🔒", "🔒"]


@pytest.mark.parametrize("secret", ["gm", "blind"])
async def test_a_roll_for_the_gm_needs_one(table, secret):
    assert "no GM here" in await table.refused(table.ana, "roll", dice="d20", secret=secret)


async def test_a_thread_has_its_parents_gm(duel):
    thread = await duel.thread()
    duel.dice.load(d12=7)
    await roll(thread, duel.ana, "d12", secret="blind")
    assert "**7**" in (await thread.click(duel.gm, "Look")).text


async def test_everything_works_in_a_dm(table):
    ana = table.ana.user
    table.dice.load(d12=[7, 8, 9])
    await ana.slash("macro save", name="axe", dice="d12+4")
    rolled = (await ana.slash("roll", dice="axe")).response
    assert "**11**" in rolled.content
    assert "**12**" in (await ana.click(rolled, label="Roll again")).response.content
    assert "no GM here" in (await ana.slash("roll", secret="gm")).response.content
    [notice] = (await ana.slash("roll", secret="me")).followups
    assert "**13**" in (await ana.click(notice, label="Reveal")).followups[0].content
    assert "d12: 2 rolls" in (await ana.slash("luck")).response.content
    assert "mean **10.5**" in (await ana.slash("odds", dice="axe")).response.content


@pytest.mark.parametrize("name", ["roll", "odds", "luck", "macro"])
async def test_a_user_can_install_the_dice_commands(table, name):
    tree = table.env.bot.tree
    synced = tree.get_command(name).to_dict(tree)
    assert (synced["integration_types"], synced["contexts"]) == ([0, 1], [0, 1, 2])


async def test_autocomplete_offers_own_macros_and_rolls_but_never_ahead_of_a_whole_roll(table):
    await table.run(table.ana, "macro save", name="axe", dice="d12+4")
    table.dice.load(d20=[1, 1], d6=1, d12=1)
    for dice in ("d20+5", "d6", "d20+5", "axe"):
        await roll(table, table.ana, dice)
    assert await table.suggested(table.ana, "roll", "dice") == ["axe (d12+4)", "d20+5", "d6"]
    assert await table.suggested(table.ana, "roll", "dice", "d20") == ["d20", "d20+5"]
    assert await table.suggested(table.ana, "odds", "dice", "A") == ["axe (d12+4)"]
    assert await table.suggested(table.bo, "roll", "dice") == []


async def test_luck_counts_open_dice_only(table):
    assert "No dice are on record" in (await table.run(table.ana, "luck")).text
    table.dice.load(d20=[20] * 40, d6=1, d1000=1)
    await roll(table, table.ana, "40d20 + d1000")
    await roll(table, table.ana, "d6", secret="me")
    await table.click(table.ana, "Reveal")
    reply = await table.run(table.bo, "luck", user=table.ana)
    assert "the rolls run high" in reply.text and "Over 40 dice" in reply.text
    assert not reply.private and not reply.pings


async def test_old_rolls_are_dropped_but_open_ones_never_push_out_a_secret(table, monkeypatch):
    monkeypatch.setattr(rolls, "KEPT", 2)
    table.dice.load(d6=[1, 2, 3, 4])
    await roll(table, table.ana, "d6", secret="me")
    for _ in range(3):
        await roll(table, table.ana, "d6")
    assert len((await stored(table, table.ana))["rolls"]) == 3
    assert "no longer kept" in (await table.ana.click(table.public()[1], label="Roll again")).response.content
    assert "**1**" in (await table.click(table.ana, "Look")).text


async def test_an_export_withholds_a_blind_result_and_forgetting_leaves_nothing(duel):
    await duel.run(duel.ana, "macro save", name="axe", dice="d12+4")
    duel.dice.load(d12=7)
    await roll(duel, duel.ana, "axe", secret="blind")
    assert "**11**" not in json.dumps(await stored(duel, duel.ana))
    await duel.click(duel.gm, "Reveal")
    assert "**11**" in json.dumps(await stored(duel, duel.ana))
    async with duel.env.bot.database.transaction() as db:
        rolls.forget(db, duel.ana.id)
    assert await stored(duel, duel.ana) == {"macros": {}, "rolls": []}


async def test_a_tables_rolls_go_when_its_server_is_purged(duel):
    duel.dice.load(d6=1, d8=1, d4=1)
    await roll(duel, duel.ana, "d6")
    await roll(await duel.thread(), duel.ana, "d8")
    await duel.ana.user.slash("roll", dice="d4")
    async with duel.env.bot.database.transaction() as db:
        application.keep_until(db, [duel.guild.id], 0)
        application.purge_guilds(db, 0)
    assert [each["dice"] for each in (await stored(duel, duel.ana))["rolls"]] == ["d4"]


async def test_away_from_the_table_a_name_reads_the_character_last_played(duel):
    thread = await duel.thread()
    duel.dice.load(d20=[10, 10, 10])
    assert "as Brynn · 12\nd20 (10) + str (2)" in (await roll(thread, duel.ana, "d20+str")).text
    assert "Brynn" not in (await roll(thread, duel.ana, "d20")).text
    assert "12.5" in (await thread.run(duel.ana, "odds", dice="d20+str")).text
    assert "a name needs a character" in await thread.refused(duel.gm, "roll", dice="d20+str")
    await duel.run(duel.ana, "character create", name="Cael", stats="str -1")
    assert "as Cael" in (await roll(thread, duel.ana, "d20+str")).text
