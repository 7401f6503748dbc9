import json

import pytest

from bot.table.games import GAMES


def upload(text):
    return "sheets.csv", text.encode()


async def seated(table):
    return [each["name"] for each in (await table.export())["combatants"]]


async def listing(table, user):
    return (await table.run(user, "character list")).text


async def start_fight(table):
    table.dice.load(draws=["Brynn"])
    await table.run(table.gm, "draw")


def prefilled(form):
    boxes = [row["component"] for row in form.result.modal["components"]]
    return {box["custom_id"]: box.get("value") for box in boxes}


# Making and changing


async def test_stats_are_written_over_a_template(duel):
    reply = await duel.run(duel.bo, "character create", name="Vex", template="wr", stats="hp 5")
    assert not reply.private and "**Vex** joins" in reply.text
    assert (await duel.sheet("Vex"))["hp"] == 5


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"name": "Vex", "stats": "hp lots"}, "not a whole number"),
        ({"name": "brynn", "stats": "hp 3"}, "already called"),
        ({"name": "Vex", "template": "Ogre"}, "no ready-made"),
        ({"name": "V" * 65, "stats": "hp 3"}, "64 characters"),
    ],
)
async def test_a_refused_character_is_not_kept(duel, options, why):
    assert why in await duel.refused(duel.bo, "character create", **options)
    assert "no character" in await listing(duel, duel.bo)


async def test_a_character_for_another_system_waits_unseated(duel):
    assert (await duel.run(duel.bo, "character create", name="Kit", stats="stamina 9", system="24")).private
    assert "24-System · not seated" in await listing(duel, duel.bo)
    assert "another system" in await duel.refused(duel.bo, "join", character="Kit")


@pytest.mark.parametrize("system", GAMES)
async def test_both_forms_take_back_what_they_show_even_after_a_restart(table, system):
    await table.run(table.gm, "encounter start", system=system)
    form = await table.run(table.ana, "character create", name="Vex")
    if form.labels[-1:] == ["Use the form"]:  # an open table has no steps
        form = await table.click(table.ana, "Use the form")
    await table.restart()
    await table.submit(table.ana, form, **prefilled(form))
    assert await seated(table) == ["Vex"]
    form = await table.run(table.ana, "character edit")
    reply = await table.submit(table.ana, form, stats=prefilled(form)["stats"] + "\nname Kit")
    assert "**Kit** is edited: name Vex → Kit." in reply.text


async def test_a_refused_form_hands_its_text_back(duel):
    await duel.run(duel.bo, "character create", name="Vex")
    form = await duel.click(duel.bo, "Use the form")
    reply = await duel.submit(duel.bo, form, name="Vex", stats="level 2\nhp lots")
    assert reply.private and reply.text.endswith("```\nlevel 2\nhp lots\n```")


async def test_what_is_struck_out_of_the_form_goes(duel):
    form = await duel.run(duel.ana, "character edit")
    text = prefilled(form)["stats"].replace("\nweapon Dagger d4 piercing", "").replace("armor 2", "armor 3")
    reply = await duel.submit(duel.ana, form, stats=text)
    assert "armor 2 → 3" in reply.text and "no weapon Dagger" in reply.text


async def test_a_form_does_not_overwrite_a_change_made_meanwhile(duel):
    form = await duel.run(duel.ana, "character edit")
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="2")
    assert "has changed" in (await duel.submit(duel.ana, form, **prefilled(form))).text
    assert (await duel.sheet("Brynn"))["hp"] == 10


async def test_who_may_edit(duel):
    assert "rations 3 → 5" in (await duel.run(duel.ana, "character edit", stats="rations += 2")).text
    assert await duel.refusal_code(duel.bo, "character edit", stats="hp 1", who="Brynn") == "not allowed"
    await start_fight(duel)
    assert "only a GM edits" in await duel.refused(duel.ana, "character edit", stats="hp 99")


async def test_a_foes_sheet_is_shown_only_to_the_gm(duel):
    assert "12/12 HP" in (await duel.run(duel.bo, "character show", who="Brynn")).text
    assert "137" not in await duel.refused(duel.ana, "character show", who="Ogre")
    assert await duel.suggested(duel.ana, "character show", "who") == ["Brynn"]
    reply = await duel.run(duel.gm, "character show", who="Ogre")
    assert reply.private and "137/137 HP" in reply.text


async def test_deleting_from_another_channel_unseats_and_hands_the_stats_back(duel):
    reply = await duel.next_door().run(duel.ana, "character delete", who="Brynn")
    assert "weapon Sword d8+1 slashing" in reply.text
    assert await seated(duel) == ["Ogre"] and "no character" in await listing(duel, duel.ana)


async def test_only_the_owner_or_a_gm_gives_a_character_away(duel):
    assert await duel.refusal_code(duel.bo, "character give", who="Brynn", user=duel.bo) == "not allowed"
    await duel.run(duel.ana, "character give", who="Brynn", user=duel.bo)
    await duel.run(duel.gm, "character give", who="Ogre", user=duel.ana)
    assert "Brynn" in await listing(duel, duel.bo) and "Brynn" not in await listing(duel, duel.ana)
    assert "Ogre" in await listing(duel, duel.ana)


# Coming and going


async def test_a_character_keeps_its_sheet_from_table_to_table(duel):
    other = duel.next_door()
    await other.run(other.gm, "encounter start")
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="2")
    await other.run(other.ana, "join")
    assert await seated(duel) == ["Ogre"]
    await other.run(other.ana, "leave")
    await duel.run(duel.ana, "join", character="br")
    assert (await duel.sheet("Brynn"))["hp"] == 10 and await seated(other) == []


async def test_a_character_in_a_fight_has_to_leave_it_first(duel):
    await start_fight(duel)
    other = duel.next_door()
    assert "is in a fight" in await other.refused(duel.ana, "join")
    await duel.run(duel.ana, "leave")
    assert "**Brynn** joins" in (await other.run(duel.ana, "join")).text


async def test_who_may_leave(duel):
    assert "no character at this table" in await duel.refused(duel.bo, "leave")
    assert await duel.refusal_code(duel.bo, "leave", who="Brynn") == "not allowed"
    assert "is an NPC" in await duel.refused(duel.gm, "leave", who="Ogre")
    await duel.run(duel.ana, "character create", name="Vex", template="Wren")
    assert await duel.refusal_code(duel.ana, "leave") == "ambiguous"
    await duel.run(duel.gm, "leave", who="party")
    assert await seated(duel) == ["Ogre"]


# Files


async def test_several_imported_characters_wait_to_be_chosen(duel):
    reply = await duel.run(duel.bo, "character import", file=upload("name,hp\nVex,5\nKit,7\n"))
    assert reply.private and await seated(duel) == ["Brynn", "Ogre"]
    assert {"Vex", "Kit"} <= set((await duel.run(duel.bo, "join")).labels)
    await duel.click(duel.bo, "Kit")
    assert (await duel.sheet("Kit"))["hp"] == 7


async def test_one_imported_character_is_seated_for_all_to_see(duel):
    await duel.run(duel.bo, "character import", file=upload('{"name": "Vex, the Bold", "hp": "4/9"}'))
    assert "**Vex, the Bold** joins" in duel.public()[-1].content
    assert (await duel.sheet("Vex, the Bold"))["hp"] == 4


async def test_a_name_already_in_use_refuses_the_whole_file(duel):
    reply = await duel.run(duel.ana, "character import", file=upload("name,hp\nVex,5\nBRYNN,7\n"))
    assert reply.private and "Row 3: you already have" in reply.text
    assert "Vex" not in await listing(duel, duel.ana)


async def test_an_import_stops_at_the_limit_of_characters(duel):
    rats = "name,hp\n" + "".join(f"Rat {number},2\n" for number in range(500))
    assert "would make 501" in (await duel.run(duel.ana, "character import", file=upload(rats))).text


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_all_of_ones_characters_go_out_and_come_back_the_same(duel, format_):
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="2")
    for key, system in GAMES.items():
        await duel.run(duel.ana, "character create", name=f"Of {key}", template=system.HEROES[0].name, system=key)
    reply = await duel.next_door().run(duel.ana, "character export", format=format_)
    data = await reply.file()
    assert reply.private and b"10/12" in data
    await duel.run(duel.bo, "character import", file=("characters", data))
    assert await (await duel.run(duel.bo, "character export", format=format_)).file() == data


async def test_only_a_gm_exports_foes(duel):
    for who in ("Ogre", "foes", "*", "Brynn, og"):
        assert "GM's secret" in await duel.refused(duel.ana, "character export", who=who)
    assert await duel.refusal_code(duel.ana, "character export", who="Nobody") == "unknown name"
    sheets = json.loads(await (await duel.run(duel.gm, "character export", who="party, Ogre")).file())["sheets"]
    assert [(each["name"], each.get("side")) for each in sheets] == [("Brynn", None), ("Ogre", "foes")]
