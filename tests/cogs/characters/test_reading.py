"""What the author of a stats line is shown, and numbers given as dice."""

import pytest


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


async def test_adding_to_a_templates_dice_keeps_them(duel):
    await duel.run(duel.gm, "bestiary save", name="Ghoul", stats="hp 2d8")
    duel.dice.load(d8=[1, 2])
    await duel.run(duel.gm, "npc add", name="Elder", template="Ghoul", stats="hp += 5")
    assert (await duel.sheet("Elder"))["hp"] == 8


async def test_one_command_throws_only_so_many_dice_for_its_sheets(duel):
    duel.dice.load(d20=[7] * 20_000)
    assert "20,000 dice" in await duel.refused(duel.gm, "npc add", name="Giant", count=90, stats="hp 300d20")
    assert len((await duel.export())["combatants"]) == 2


@pytest.mark.parametrize(
    ("system", "stats", "said"),
    [
        ("corpses", "hp 9, hp += 5", "stops at the maximum"),
        ("corpses", "weapon Sword +1 d8 slashing", "**+1** is read as part of the name"),
        ("corpses", "weapon Claws 2x d4 slashing", "read as one attack"),
        ("corpses", "weapon Talons (2) d4 slashing", "read as one attack"),
        ("corpses", "weapon Two claws d4 slashing", "read as one attack"),
        ("2d10", "armor Chain medium", "adds nothing to Defense"),
        ("2d10", "agility 2, armor Chain medium base 13", "Defense **15**"),
        ("2d10", "weapon Sling (long range)", "**Sling** constant 2 attack agility damage fortitude range long"),
        ("2d10", "counter bolts 3, weapon crossbow uses bolts", "range medium load 2 uses bolts"),
        ("2d10", "project Shield price 160 needs 4 target 12 tokens 1", "1 of 4 tokens"),
    ],
)
async def test_a_new_sheet_says_how_it_was_read(table, system, stats, said):
    await table.run(table.gm, "encounter start", system=system)
    assert said in (await table.run(table.gm, "npc add", name="Thing", stats=stats)).content


async def test_a_weapon_without_its_key_is_pointed_to_it(duel):
    refusal = await duel.refused(duel.gm, "npc add", name="Rat", stats="Bite 1d6")
    assert "no stat called Bite. If it is a weapon" in refusal


async def test_stats_under_a_templates_name_say_that_it_is_not_used(duel):
    assert "template is not used" in (await duel.run(duel.gm, "npc add", name="goblin", stats="hp 3")).text
    assert "template" not in (await duel.run(duel.gm, "npc add", name="Snitch", stats="hp 3")).text


async def test_a_side_keeps_one_article(duel):
    assert "joins the watch side" in (await duel.run(duel.gm, "npc add", name="Guard", side="The Watch")).text


@pytest.mark.parametrize(("stats", "hp"), [("hp += d4", 14), ("hp += 1-4", 14), ("hp -= d4+1", 7)])
async def test_dice_can_adjust_a_templates_dice(duel, stats, hp):
    await duel.run(duel.gm, "bestiary save", name="Ghoul", stats="hp 2d8")
    duel.dice.load(d8=[5, 6], d4=3)
    await duel.run(duel.gm, "npc add", name="Elder", template="Ghoul", stats=stats)
    assert (await duel.sheet("Elder"))["hp"] == hp


@pytest.mark.parametrize(
    "stats",
    [
        "weapon Sling long range load 1",
        "weapon Sling, long range",
        "weapon Sling (long range, load 1)",
        "spell Zap actions 1 long range base 3",
        "spell Zap actions 1 base 3 Long Range",
    ],
)
async def test_a_range_can_stand_before_the_word(table, stats):
    await table.run(table.gm, "encounter start", system="2d10")
    assert "range long" in (await table.run(table.gm, "npc add", name="Thing", stats=stats)).content


async def test_a_second_damage_is_pointed_to_on_hit(duel):
    refusal = await duel.refused(duel.gm, "npc add", name="Rat", stats="weapon Sword d8 slashing + d4 fire")
    assert "`on hit d4 fire damage`" in refusal
    await duel.run(duel.gm, "npc add", name="Rat", stats="weapon Sword d8 slashing on hit d4 fire damage")
