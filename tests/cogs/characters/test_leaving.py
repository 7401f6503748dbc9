"""Leaving, coming back, and who can take a character from whom."""

import json

import pytest

from tests.table import shown


@pytest.fixture
async def fight(duel):
    duel.dice.load(draws=["Brynn"])
    await duel.run(duel.gm, "draw")
    return duel


async def names(table):
    return [each["name"] for each in (await table.export())["combatants"]]


async def test_someone_who_comes_back_has_their_conditions_chits_and_orders(fight):
    await fight.run(fight.gm, "gm condition", target="Brynn", name="prone")
    await fight.run(fight.ana, "orders add", question="defense", answer="Take It")
    await fight.run(fight.ana, "leave")
    assert "as they left it" in (await fight.run(fight.ana, "join")).text
    brynn = await fight.sheet("Brynn")
    assert (brynn["conditions"], brynn["chits"]) == (["prone"], 1)
    assert "Take It" in (await fight.run(fight.ana, "orders list")).text


async def test_an_open_wound_choice_comes_back_too(fight):
    await fight.run(fight.gm, "wound", type="bludgeoning", severity="6", target="Brynn")
    asked = (await fight.export())["question"]
    await fight.run(fight.ana, "leave")
    assert (await fight.export())["question"] is None
    await fight.restart()
    await fight.run(fight.ana, "join")
    assert (await fight.export())["question"] == asked and "Spine" in asked["options"]


async def test_someone_who_comes_back_is_one_character_with_their_gains_and_their_old_hurts(fight):
    town = fight.next_door()
    await fight.run(fight.gm, "gm damage", target="Brynn", amount="5")
    await fight.run(fight.ana, "leave")
    await town.run(fight.ana, "join")
    await town.run(fight.ana, "character edit", stats="hp 12, xp 100, no weapon Dagger")
    told = (await fight.run(fight.ana, "join")).public_text
    assert "xp 100" in told and "Healing elsewhere does not count" in told
    brynn = await fight.sheet("Brynn")
    assert (brynn["hp"], brynn["xp"], brynn["weapons"], brynn["chits"]) == (7, 100, ["Sword"], 1)
    assert (await town.run(fight.ana, "character list")).text.count("Brynn") == 1
    assert "Nothing is going on" in (await town.run(fight.ana, "status")).text


async def test_someone_hurt_elsewhere_comes_back_hurt(fight):
    town = fight.next_door()
    await fight.run(fight.ana, "leave")
    await town.run(fight.ana, "character edit", stats="hp 2")
    await fight.run(fight.ana, "join")
    assert (await fight.sheet("Brynn"))["hp"] == 2


async def test_once_the_fight_is_over_they_come_back_as_they_are(fight):
    await fight.run(fight.gm, "gm condition", target="Brynn", name="prone")
    await fight.run(fight.ana, "leave")
    await fight.run(fight.gm, "encounter end")
    await fight.run(fight.ana, "join")
    assert (await fight.sheet("Brynn"))["conditions"] == []


async def test_undo_reaches_past_a_departure_and_seats_them_again(fight):
    await fight.run(fight.gm, "gm damage", target="Brynn", amount="5")
    await fight.run(fight.ana, "leave")
    await fight.run(fight.gm, "gm undo", steps=2)
    assert (await fight.sheet("Brynn"))["hp"] == 12
    assert f"at <#{fight.channel.id}>" in (await fight.run(fight.ana, "character list")).text


async def test_undo_knows_someone_who_left_and_came_back_between_fights(duel):
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="5")
    await duel.run(duel.ana, "leave")
    await duel.run(duel.ana, "join")
    assert "leaves out" not in (await duel.run(duel.gm, "gm undo", steps=3)).text
    assert (await duel.sheet("Brynn"))["hp"] == 12


@pytest.mark.parametrize("goes", ["join", "character delete"])
async def test_undo_says_whom_it_has_to_leave_out(duel, goes):
    await duel.run(duel.gm, "gm damage", target="Ogre", amount="3")
    await duel.next_door().run(duel.ana, goes)
    assert "leaves out **Brynn**" in (await duel.run(duel.gm, "gm undo", steps=2)).text
    assert await names(duel) == ["Ogre"] and (await duel.sheet("Ogre"))["hp"] == 137


async def test_a_character_for_another_game_does_not_end_undo(table):
    await table.run(table.gm, "encounter start")
    await table.run(table.gm, "npc add", name="Goblin")
    await table.run(table.gm, "encounter end")
    await table.run(table.bo, "character create", name="Ira", stats="melee 2", system="24")
    await table.run(table.gm, "gm undo")
    assert await names(table) == ["Goblin"]


async def test_a_closed_fight_takes_back_its_own_and_nobody_else(fight):
    await fight.run(fight.gm, "table set", setting="newcomers", value="no")
    assert "is made, but not seated" in (await fight.run(fight.bo, "character create", name="Vex", stats="hp 5")).text
    assert "closed this fight" in await fight.refused(fight.bo, "join")
    await fight.run(fight.ana, "leave")
    await fight.run(fight.ana, "join")
    assert await names(fight) == ["Ogre", "Brynn"]
    await fight.run(fight.gm, "encounter end")
    await fight.run(fight.bo, "join")
    assert await names(fight) == ["Brynn", "Vex"]


async def test_a_character_can_be_taken_out_of_a_fight_from_another_channel(fight):
    town = fight.next_door()
    assert "`/leave`" in await town.refused(fight.ana, "join")
    assert await town.suggested(fight.ana, "leave", "who") == ["Brynn"]
    await town.run(fight.ana, "leave", who="bry")
    await town.run(fight.ana, "join")
    assert await names(fight) == ["Ogre"] and "leaves the table" in shown(fight.public()[-1])
    assert "no combatant" in await fight.refused(fight.bo, "leave", who="Brynn")


async def test_a_gm_who_takes_a_character_gets_a_copy(fight):
    await fight.run(fight.gm, "gm condition", target="Brynn", name="prone")
    assert "ana" in (await fight.run(fight.gm, "character give", who="Brynn", user=fight.gm)).pings
    await fight.run(fight.gm, "character delete", who="Brynn")
    shown = (await fight.run(fight.ana, "character show")).text
    assert "Dagger" in shown and "prone" not in shown


async def test_an_owner_who_gives_a_character_keeps_none(duel):
    await duel.run(duel.ana, "character give", who="Brynn", user=duel.bo)
    assert "no character" in (await duel.run(duel.ana, "character list")).text


@pytest.mark.parametrize(
    ("command", "options", "listing", "name"),
    [
        ("character delete", {"who": "Mule"}, "character list", "Mule"),
        ("bestiary delete", {"name": "Ghoul"}, "bestiary list", "Ghoul"),
        ("macro delete", {"name": "axe"}, "macro list", "axe"),
    ],
)
async def test_nothing_is_deleted_unless_its_owner_has_been_handed_a_copy(duel, command, options, listing, name):
    await duel.run(duel.gm, "character create", name="Mule", stats="hp 9")
    await duel.run(duel.gm, "bestiary save", name="Ghoul", stats="hp 11")
    await duel.run(duel.gm, "macro save", name="axe", dice="d12")
    duel.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await duel.gm.slash(duel.channel, command, **options)
    assert "10062" in str(duel.env.errors)
    assert name in (await duel.gm.slash(duel.channel, listing)).response.content


async def test_an_import_tells_those_whom_it_makes_owners_or_gms(duel):
    file = await duel.export()
    file["table"]["gms"].append(str(duel.bo.id))
    reply = await duel.next_door().run(duel.cy, "gm import", file=("table.json", json.dumps(file).encode()))
    assert reply.pings == {"ana", "bo", "gm"} and f"{duel.ana.mention} now has **Brynn**" in reply.text


async def test_someone_whose_name_was_taken_meanwhile_comes_back_with_a_number(fight):
    await fight.run(fight.ana, "leave")
    await fight.run(fight.bo, "character create", name="Brynn", stats="hp 3")
    await fight.run(fight.ana, "join")
    assert (await fight.sheet("Brynn 2"))["hp"] == 12


async def test_a_copy_whose_text_discord_refuses_comes_as_a_file(duel):
    duel.env.inject_error("POST", "/interactions/*", status=400, code=240000, times=1)
    assert b"weapon Sword" in await (await duel.run(duel.ana, "character delete")).file()


async def test_those_who_have_left_take_no_room_from_the_fight(fight, monkeypatch):
    monkeypatch.setattr("bot.session.referee.MOST_STORED", 8_000)
    monkeypatch.setattr("bot.features.characters.seating._MOST_DEPARTED", 5_000)
    for number in range(20):
        await fight.run(fight.bo, "character create", name=f"Extra {number}", stats="hp 3")
        await fight.run(fight.bo, "leave")
    assert "joins" in (await fight.run(fight.gm, "npc add", name="Goblin")).text
    assert fight.query("SELECT max(length(snapshot)) FROM steps")[0][0] < 10_000


async def test_new_harm_elsewhere_does_not_bring_healing_with_it(fight):
    await fight.run(fight.gm, "gm set", target="Brynn", stats="hp 3, condition cursed, counter slots 1/3 resets long")
    await fight.run(fight.ana, "leave")
    stats = "hp 12, no condition cursed, condition muddy, stress 1, counter slots 3/3, side foes"
    await fight.next_door().run(fight.ana, "character edit", stats=stats)
    await fight.run(fight.ana, "join")
    sheet = await fight.sheet("Brynn")
    assert (sheet["hp"], sheet["conditions"], sheet["stress"], sheet["side"]) == (3, ["cursed", "muddy"], 1, "party")
    assert "1/3" in (await fight.run(fight.ana, "character show")).text
