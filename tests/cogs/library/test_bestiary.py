import json

import discord
import pytest

from bot.table.games import GAMES

GHOUL = "level 2, hp 11, weapon Claws d6 slashing"


def upload(text):
    return "monsters.csv", text.encode()


async def exported(table, **options):
    reply = await table.run(table.gm, "bestiary export", **options)
    assert reply.private
    return await reply.file()


async def test_a_saved_monster_is_known_in_every_channel_of_its_server_only(duel):
    assert (await duel.run(duel.gm, "bestiary save", name="Ghoul", stats=GHOUL)).private
    other, abroad = duel.next_door(), type(duel)(duel.env, duel.dice)
    for table in (other, abroad):
        await table.run(table.gm, "encounter start")
    await other.run(other.gm, "npc add", name="ghoul")
    assert (await other.sheet("ghoul"))["hp"] == 11
    assert "Ghoul" not in (await abroad.run(abroad.gm, "bestiary list")).text


async def test_saving_starts_from_a_template_or_a_seated_npc(duel):
    await duel.run(duel.gm, "bestiary save", name="Big Ogre", npc="og", stats="armor 5")
    await duel.run(duel.gm, "bestiary save", name="Chief", template="Goblin", stats="no minion")
    big, chief = json.loads(await exported(duel))["sheets"]
    assert (big["hp"], big["armor"], chief["hp"], "minion" in chief) == (137, 5, 4, False)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({}, "Give its `stats`"),
        ({"stats": "hp lots"}, "not a whole number"),
        ({"npc": "Brynn"}, "no NPC here called"),
        ({"npc": "Ogre", "template": "Ogre"}, "not both"),
        ({"npc": "Ogre", "system": "24"}, "leave `system` out"),
    ],
)
async def test_a_bad_save_says_why(duel, options, why):
    assert why in await duel.refused(duel.gm, "bestiary save", name="Ghoul", **options)


async def test_replacing_or_deleting_hands_the_old_stats_back(duel):
    await duel.run(duel.gm, "bestiary save", name="Goblin", stats="hp 77")
    assert "hp 77" in (await duel.run(duel.gm, "bestiary save", name="goblin", stats="hp 88")).text
    assert await duel.suggested(duel.gm, "bestiary delete", "name") == ["goblin"]
    assert "hp 88" in (await duel.run(duel.gm, "bestiary delete", name="Goblin")).text
    assert "built in" in await duel.refused(duel.gm, "bestiary delete", name="Goblin")
    assert "4/4 HP" in (await duel.run(duel.gm, "bestiary list", name="Goblin")).text


async def test_it_is_for_gms_and_those_who_manage_the_server(duel):
    await duel.run(duel.gm, "bestiary save", name="Ghoul", stats=GHOUL)
    for command, options in {
        "save": {"name": "Rat", "stats": "hp 1"},
        "list": {},
        "delete": {"name": "Ghoul"},
        "import": {"file": upload("name,hp\nRat,1")},
        "export": {},
    }.items():
        assert "GMs" in await duel.refused(duel.ana, f"bestiary {command}", **options)
    assert await duel.suggested(duel.ana, "bestiary list", "name") == []
    role = duel.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    manager = duel.guild.add_member(duel.env.create_user("di"), roles=[role])
    assert "Ghoul" in (await duel.run(manager, "bestiary list")).text


async def test_an_import_is_all_or_nothing(duel):
    reply = await duel.run(duel.gm, "bestiary import", file=upload("name;hp\nGhoul;11\nGhast;many\n"))
    assert reply.private and "Row 3, column **hp**" in reply.text
    assert "Ghoul" not in (await duel.run(duel.gm, "bestiary list")).text


async def test_an_import_says_what_it_replaced(duel):
    await duel.run(duel.gm, "bestiary save", name="Ghoul", stats=GHOUL)
    reply = await duel.run(duel.gm, "bestiary import", file=upload("name;hp\nGhoul;12\nGhast;20\n"))
    assert reply.private and "2 templates saved" in reply.text and "Replacing **Ghoul**." in reply.text


async def test_the_limits_are_stated(duel):
    assert "4 MB" in (await duel.run(duel.gm, "bestiary import", file=upload("x" * 4_000_001))).text
    rats = "name,hp\n" + "".join(f"Rat {number},2\n" for number in range(2_000))
    assert "1,980 more" in (await duel.run(duel.gm, "bestiary import", file=upload(rats))).text
    assert "2,000 Corpses templates at most" in await duel.refused(duel.gm, "bestiary save", name="Ghoul", stats=GHOUL)
    assert "Saved" in (await duel.run(duel.gm, "bestiary save", name="Rat 7", stats=GHOUL)).text
    assert b"Rat 1999" in await (await duel.run(duel.gm, "bestiary list")).file()


@pytest.mark.parametrize("format_", ["json", "csv"])
@pytest.mark.parametrize("system", GAMES)
async def test_an_empty_bestiary_exports_the_built_in_monsters_and_they_import(duel, system, format_):
    data = await exported(duel, system=system, format=format_)
    reply = await duel.run(duel.gm, "bestiary import", file=("bestiary", data))
    assert f"{len(GAMES[system].MONSTERS)} templates saved" in reply.text
    again = await exported(duel, system=system, format=format_)
    assert sorted(again.replace(b",\n", b"\n").splitlines()) == sorted(data.replace(b",\n", b"\n").splitlines())


# Whose a template is


@pytest.fixture
async def memes(duel):
    """Another channel, where Bo has made himself GM, in a server whose real GM has saved a Ghoul."""
    await duel.run(duel.gm, "bestiary save", name="Ghoul", stats=GHOUL)
    other = duel.next_door()
    await other.run(other.bo, "encounter start")
    return other


async def knows(table, user, name="Ghoul"):
    return name in await table.suggested(user, "npc add", "template", name)


async def test_another_gm_cannot_read_use_or_delete_it(memes):
    await memes.run(memes.bo, "table set", setting="reveal_foes", value="yes")
    for command, options in [
        ("bestiary list", {"name": "Ghoul"}),
        ("bestiary delete", {"name": "Ghoul"}),
        ("bestiary delete", {"name": "Ghoul", "owner": memes.gm}),
        ("bestiary save", {"name": "Mine", "template": "Ghoul"}),
        ("npc add", {"name": "Mine", "template": "Ghoul"}),
        ("character create", {"name": "Mine", "template": "Ghoul"}),
    ]:
        assert "There is no" in await memes.refused(memes.bo, command, **options)
    assert b"Ghoul" not in await (await memes.run(memes.bo, "bestiary export")).file()


async def test_two_gms_each_have_their_own(duel, memes):
    await memes.run(memes.bo, "bestiary save", name="ghoul", stats="hp 2")
    assert "2/2 HP" in (await memes.run(memes.bo, "bestiary list", name="Ghoul")).text
    assert "11/11 HP" in (await duel.run(duel.gm, "bestiary list", name="Ghoul")).text


async def test_a_co_gm_shares_it_until_they_are_removed(duel, memes):
    await duel.run(duel.gm, "table gm", user=duel.bo)
    assert await knows(memes, memes.bo)
    await duel.run(duel.bo, "bestiary save", name="Ghoul", stats="hp 2")
    assert "2/2 HP" in (await duel.run(duel.gm, "bestiary list", name="Ghoul")).text
    await duel.run(duel.gm, "table gm", user=duel.bo, remove=True)
    assert await knows(duel, duel.gm) and not await knows(memes, memes.bo)


async def test_making_its_owner_your_co_gm_gains_nothing_until_they_run_your_table(memes):
    await memes.run(memes.bo, "table gm", user=memes.gm)
    assert not await knows(memes, memes.bo)
    await memes.run(memes.gm, "npc add", name="Goblin")
    assert await knows(memes, memes.bo)


async def test_manage_server_can_delete_anyones(duel, memes):
    role = duel.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    mod = duel.guild.add_member(duel.env.create_user("mod"), roles=[role])
    await memes.run(memes.bo, "bestiary save", name="Ghoul", stats="hp 2")
    assert f"Ghoul ({memes.bo.mention})" in (await memes.run(mod, "bestiary list")).text
    assert "`owner`" in await memes.refused(mod, "bestiary delete", name="Ghoul")
    await memes.run(mod, "bestiary delete", name="Ghoul", owner=memes.bo)
    assert await knows(duel, duel.gm) and not await knows(memes, memes.bo)


@pytest.fixture
async def appointed(duel):
    """A spare channel of Ana's, where she has made the GM a co-GM unasked."""
    spare = duel.next_door()
    await spare.run(duel.ana, "encounter start")
    await spare.run(duel.ana, "table gm", user=duel.gm)
    await spare.run(duel.ana, "bestiary save", name="Dragon", stats="hp 1")
    return spare


async def test_whoever_appoints_a_gm_plants_nothing_on_them_and_gains_nothing(duel, appointed):
    await appointed.run(duel.ana, "bestiary save", name="Goblin", stats="hp 333")
    assert "333" not in (await duel.run(duel.gm, "bestiary list", name="Goblin")).text
    await duel.run(duel.gm, "bestiary save", name="Dragon", stats="hp 777")
    await (await appointed.thread()).run(duel.gm, "character create", name="Kit", stats="hp 3")
    await appointed.run(duel.ana, "bestiary delete", name="Dragon")
    assert "Dragon" not in (await appointed.run(duel.ana, "bestiary list")).text
    assert "777" in (await duel.run(duel.gm, "bestiary list", name="Dragon")).text


async def test_an_appointed_gm_can_use_the_tables_templates_there(duel, appointed):
    assert "Dragon" in await appointed.suggested(duel.gm, "npc add", "name")
