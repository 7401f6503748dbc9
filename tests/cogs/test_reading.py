"""What the author of a stats line is shown, and numbers given as dice."""


async def test_a_new_sheet_is_shown_to_its_author_after_the_public_reply(table):
    reply = await table.run(table.ana, "character create", name="Maud", stats="item Rope hp 12")
    [shown] = reply.result.followups
    assert not reply.result.response.ephemeral and shown.ephemeral
    assert "Is a comma missing" in reply.text


async def test_a_foes_sheet_is_shown_only_to_the_gm(duel):
    reply = await duel.run(duel.gm, "npc add", name="Hob", stats="61 HP, armor 16", side="Ally")
    assert "looks like an AC" in reply.text and "enemy of the party" in reply.text and "61/61" in reply.text
    assert "61" not in str([(each.content, [embed.to_dict() for embed in each.embeds]) for each in duel.public()][-1])


async def test_a_template_keeps_its_dice_and_each_monster_rolls_them(duel):
    await duel.run(duel.gm, "bestiary save", name="Gnoll", stats="hp 2d8")
    exported = await (await duel.run(duel.gm, "bestiary export", format="csv")).file()
    assert b"2d8" in exported
    await duel.run(duel.gm, "bestiary import", file=("again.csv", exported))
    duel.dice.load(d8=[3, 4, 8, 8])
    await duel.run(duel.gm, "npc add", name="Gnoll", count=2)
    assert [(await duel.sheet(f"Gnoll {number}"))["hp"] for number in (1, 2)] == [7, 16]


async def test_an_edit_rolls_its_dice_and_has_its_remarks(duel):
    duel.dice.load(d6=5)
    assert "modifier" in (await duel.run(duel.ana, "character edit", stats="max hp += d6, wis 9")).text
    assert (await duel.sheet("Brynn"))["max_hp"] == 17
