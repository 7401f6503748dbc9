"""A table between fights, and its party in other channels."""

import json

import pytest

from tests.table import shown


@pytest.fixture
async def camp(table):
    await table.run(table.gm, "table open", pace="play-by-post")
    await table.run(table.ana, "character create", name="Kit", stats="hp 9, gold 30, rations 2, counter arrows 12/20")
    await table.run(table.bo, "character create", name="Wren", stats="hp 9")
    return table


async def gold(table):
    return [each["gold"] for each in (await table.export())["combatants"]]


async def test_the_party_card_has_everyone_the_loot_and_the_time(camp):
    await camp.run(camp.gm, "gm set", target="Kit", stats="wound Aged")
    await camp.run(camp.gm, "gm condition", target="Wren", name="torch lit", lasts="1h")
    await camp.run(camp.ana, "give", what="2 arrows", to="loot")
    await camp.run(camp.gm, "time", pass_="15m")
    reply = await camp.next_door().run(camp.bo, "party")
    assert reply.private
    for words in (
        "30 gold · 0 XP · rations 2 · arrows 10/20",
        "🩸",
        "torch lit ends in 45 minutes",
        "The loot",
        "08:15",
    ):
        assert words in reply.text


async def test_a_step_from_town_is_posted_there_and_undone_and_recapped_at_the_table(camp):
    town, posts = camp.next_door(), len(camp.public())
    assert "gives **Wren**" in (await town.run(camp.ana, "give", what="5 gold", to="Wren")).public_text
    assert (await gold(camp), len(camp.public())) == ([25, 5], posts)
    assert "Kit" in (await town.run(camp.bo, "character show", who="Kit")).text
    assert "gives **Wren**" in (await camp.run(camp.bo, "recap")).text
    await town.run(camp.gm, "gm undo")
    assert await gold(camp) == [30, 0]
    assert "undoes" in shown(town.public()[-1]) and "undoes" in shown(camp.public()[-1])


async def test_foes_and_fights_stay_in_the_tables_own_channel(camp):
    town = camp.next_door()
    await camp.run(camp.gm, "encounter start", names="Ogre")
    await town.run(camp.gm, "gm damage", target="Ogre", amount="3")
    await camp.run(camp.gm, "gm turn", target="Kit")
    assert "its actions are played there" in await town.refused(camp.ana, "give", what="5 gold", to="Wren")
    assert town.public() == []
    assert any("takes **3**" in shown(each) for each in camp.public())


async def test_a_stranger_in_town_reaches_no_table(camp):
    assert "/table open" in await camp.next_door().refused(camp.cy, "party")


async def test_with_several_tables_it_asks_once_and_goes_on(camp):
    other, town = camp.next_door(camp.guild.create_text_channel("lair")), camp.next_door()
    await other.run(camp.gm, "table open")
    await other.run(camp.cy, "character create", name="Dov", stats="hp 9")
    assert (await town.run(camp.gm, "gm award", target="party", gold=7)).labels == ["#table", "#lair"]
    await town.click(camp.gm, "#lair")
    await camp.restart()
    await town.run(camp.gm, "gm award", target="party", gold=1)
    assert (await gold(other), await gold(camp)) == ([8], [30, 0])
    assert "Wren" in (await town.run(camp.gm, "party", table=camp.channel)).text
    assert json.loads(await (await camp.run(camp.gm, "privacy export")).file())["chosen_tables"]


async def test_the_split_leaves_the_remainder_and_the_gms_take_asks_for_whom(camp):
    await camp.run(camp.gm, "loot", edit="gold 41")
    assert await camp.refusal_code(camp.cy, "loot", split=True) == "not allowed"
    await camp.run(camp.ana, "loot", split=True)
    await camp.run(camp.gm, "loot")
    await camp.click(camp.gm, "gold")
    await camp.click(camp.gm, "Wren")
    assert await gold(camp) == [50, 21]


async def test_the_time_travels_with_the_party_and_from_says_when_nobody_comes(camp):
    await camp.run(camp.gm, "time", until="dusk")
    cellar = camp.next_door()
    await cellar.run(camp.gm, "encounter start", from_=camp.channel)
    assert "Day 1, 18:00" in (await cellar.run(camp.ana, "time")).text
    await cellar.run(camp.gm, "encounter end")
    assert "Kit" in (await camp.run(camp.bo, "party")).text
    assert "Nobody comes" in (await camp.next_door().run(camp.gm, "encounter start", from_=camp.channel)).text


async def test_an_asked_check_takes_narration_and_rolls_for_the_late(camp):
    assert (await camp.run(camp.gm, "gm check", target="party", what="dex", dc=12, ask=True)).pings == {"ana", "bo"}
    assert "dex" in (await camp.run(camp.bo, "inbox")).text
    assert "nothing left to roll" in (await camp.click(camp.cy, "Roll")).text
    form = await camp.click(camp.ana, "Narrate and roll…")
    camp.dice.load(d20=[14, 3])
    assert "I tiptoe" in (await camp.submit(camp.ana, form, say="I tiptoe")).public_text
    late = await camp.wait(hours=24, seconds=1)
    assert "**Kit**: **14**" in late.text and "**Wren**: **3**" in late.text and late.pings == {"gm"}


async def test_a_secret_check_shows_only_in_the_gms_log(camp):
    posts = len(camp.public())
    camp.dice.load(d20=[17, 4])
    assert (await camp.run(camp.gm, "gm check", target="party", what="wis", secret=True, say="A hiss.")).private
    logs = [await (await camp.run(user, "encounter log")).file() for user in (camp.gm, camp.ana)]
    assert [b"17" in each.replace(b":17", b"").replace(b"17:", b"") and b"hiss" in each for each in logs] == [
        True,
        False,
    ]
    assert (len(camp.public()), camp.query("SELECT * FROM luck")) == (posts, [])


async def test_a_near_miss_in_town_can_be_bought_there(table):
    await table.run(table.gm, "table open", system="2d10")
    await table.run(table.ana, "character create", name="Kit", stats="hp 9")
    town = table.next_door()
    table.dice.load(d10=[5, 4])
    await town.run(table.gm, "gm check", target="Kit", what="mind", dc=12)
    await town.click(table.ana, "Kit: Take Stress")
    assert (await table.sheet("Kit"))["stress"] == 1


async def test_the_party_comes_back_without_a_fight(camp):
    cellar = camp.next_door()
    await cellar.run(camp.gm, "table open", from_=camp.channel)
    await camp.run(camp.gm, "gm award", target="party", gold=1)
    await camp.run(camp.gm, "table open", from_=cellar.channel)
    assert await gold(camp) == [31, 1]


async def test_a_check_asked_in_town_ends_there_and_has_a_deadline_again_after_undo(camp):
    town = camp.next_door()
    await town.run(camp.gm, "gm check", target="Kit", what="dex", ask=True)
    camp.dice.load(d20=[5, 6])
    await camp.wait(hours=24, seconds=1)
    assert "**Kit**: **5**" in shown(town.public()[-1])
    await camp.run(camp.gm, "gm undo")
    assert "**Kit**: **6**" in (await camp.wait(hours=24, seconds=1)).text
