"""The open table, as a GM and players use it."""

import json

import pytest

from rules.chance import RandomDice


@pytest.fixture
def dice():
    return RandomDice(5)


@pytest.fixture
async def party(table):
    await table.run(table.gm, "encounter start", system="open", order="sides")
    await table.run(table.ana, "character create", name="Elf", stats="hp 9, luck 37")
    await table.run(table.bo, "character create", name="Dwarf", stats="hp 12")
    await table.run(table.gm, "npc add", name="Orc, Imp", stats="hp 5")
    return table


async def turn_and_round(table):
    exported = await table.export()
    return exported["turn"], exported["round"]


@pytest.mark.parametrize("order", ["chits", "rolled"])
async def test_a_list_of_names_is_a_working_order_in_two_commands(table, order):
    await table.run(table.gm, "encounter start", system="open", order=order, names="Pim, Elf, Troll x2")
    reply = await table.run(table.gm, "next")
    assert "decided" not in reply.text and ("In the bag" if order == "chits" else "Next:") in reply.text
    turns = set()
    for _ in range(20):
        turns.add((await table.export())["turn"])
        await table.click(table.gm, "End turn")
    assert turns == {"Pim", "Elf", "Troll 1", "Troll 2"}


async def test_a_list_gives_sides_and_stats(table):
    await table.run(table.gm, "encounter start", system="open", names="Pim (hp 9, init 15) vs Troll (hp 20) x2, Mook")
    everyone = [(each["name"], each["side"], each["hp"]) for each in (await table.export())["combatants"]]
    assert everyone == [("Pim", "party", 9), ("Troll 1", "foes", 20), ("Troll 2", "foes", 20), ("Mook", "foes", 4)]


async def test_a_side_is_pinged_together_and_each_ends_their_own_part(party):
    assert (await party.run(party.gm, "next")).pings == {"ana", "bo"}
    assert (await party.click(party.bo, "End turn")).pings == set()
    assert "**Elf** can still act" in await party.refused(party.bo, "next")
    assert (await party.click(party.ana, "End turn")).pings == {"gm"}
    assert "Imp to act" in (await party.run(party.gm, "next", who="Orc")).text
    assert "not up" in await party.refused(party.gm, "next", who="Elf")
    assert (await party.run(party.gm, "next")).pings == {"ana", "bo"}


async def test_in_any_order_a_gm_ends_their_own_part_first_and_then_the_round(party):
    await party.run(party.gm, "table set", setting="order", value="any")
    assert (await party.run(party.gm, "next")).pings == {"ana", "bo", "gm"}
    await party.run(party.ana, "next")
    assert "Dwarf to act" in (await party.run(party.gm, "next")).text
    await party.run(party.gm, "next")
    assert await turn_and_round(party) == (None, 2)


async def test_a_deadline_ends_the_parts_of_those_who_are_late(party):
    await party.run(party.gm, "table set", setting="deadline", value="2h")
    await party.run(party.gm, "next")
    await party.run(party.ana, "next")
    await party.wait(hours=1, seconds=1)
    lapse = await party.wait(hours=1)
    assert "the turn of **Dwarf** passes" in lapse.text and lapse.pings == {"gm"}


async def test_the_gm_is_asked_for_what_is_left_of_a_shared_turn_that_has_lapsed(party):
    await party.run(party.gm, "npc add", name="Mule", side="party")
    await party.run(party.gm, "table set", setting="deadline", value="2h")
    await party.run(party.gm, "next")
    await party.wait(hours=1, seconds=1)
    lapse = await party.wait(hours=1)
    assert "the turn of **Elf** and **Dwarf** passes" in lapse.text and lapse.pings == {"gm"}
    assert (await party.wait(hours=1, seconds=1)).pings == {"gm"}


async def test_the_card_ends_a_turn_adjusts_hp_and_rolls(party):
    card = await party.run(party.gm, "next")
    assert card.labels == ["End turn", "Adjust HP", "Roll", "Write it up"]
    await party.submit(party.ana, await party.click(party.ana, "Adjust HP"), change="-4")
    rolled = await party.submit(party.ana, await party.click(party.ana, "Roll"), dice="d4+luck")
    assert "37" in rolled.public_text and (await party.sheet("Elf"))["hp"] == 5
    form = await party.click(party.gm, "Adjust HP")
    [orc] = [each for each in form.result.modal["components"][0]["component"]["options"] if each["label"] == "Orc"]
    reply = await party.submit(party.gm, form, who=[orc["value"]], change="-9")
    assert "**Orc** is **down**" in reply.public_text and "5/5" not in reply.public_text


async def test_hp_stays_between_zero_and_its_maximum(party):
    for change, hp in [("-20", 0), ("+20", 9), ("=4", 4)]:
        await party.run(party.ana, "counter", name="hp", change=change)
        assert [(await party.sheet("Elf"))[key] for key in ("hp", "max_hp")] == [hp, 9]
    await party.refused(party.ana, "counter", name="hp", change="-1", who="Dwarf")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("attack", {"target": "Orc"}),
        ("cast", {"spell": "Zap"}),
        ("save", {"ability": "luck"}),
        ("defend", {"choice": "Dodge"}),
        ("move", {}),
    ],
)
async def test_what_needs_rules_is_refused_with_what_to_use(party, command, options):
    why = await party.refused(party.ana, command, **options)
    assert "`/roll`" in why and "`/counter`" in why


async def test_there_is_nothing_to_simulate_or_play_on_autopilot(party):
    assert "no rules to play" in await party.refused(party.gm, "simulate")
    assert "no rules to play" in await party.refused(party.gm, "gm autopilot", target="foes")


async def test_a_spreadsheets_numbers_become_scores_and_come_back_from_an_export(party):
    rows = b"Name,Skill,Stamina,Luck,Background\nPim,7,20,9,Burglar\n"
    await party.run(party.cy, "character import", file=("troika.csv", rows))
    assert (await party.sheet("Pim"))["scores"] == {"Skill": 7, "Stamina": 20, "Luck": 9}
    file = await (await party.run(party.cy, "character export", format="csv")).file()
    await party.run(party.gm, "bestiary import", file=("again.csv", file))
    await party.run(party.gm, "npc add", name="Twin", template="Pim")
    sheets = json.loads(await (await party.run(party.gm, "character export", who="Pim, Twin")).file())["sheets"]
    assert [(each["score"], each["note"]) for each in sheets] == 2 * [
        (["Skill 7", "Stamina 20", "Luck 9"], ["Background: Burglar"])
    ]


async def test_with_no_hp_damage_is_counted_up(table):
    await table.run(table.gm, "encounter start", system="open", names="Pim vs Troll")
    await table.run(table.gm, "gm damage", target="Pim", amount="7")
    assert (
        "7 damage taken → **5 damage taken**"
        in (await table.run(table.gm, "counter", name="hp", change="2", who="Pim")).text
    )


async def test_one_players_end_turn_spoils_neither_the_others_button_nor_their_deadline(party):
    await party.run(party.gm, "table set", setting="deadline", value="2h")
    await party.run(party.gm, "next")
    card = party.public()[-1]
    await party.press(party.ana, card, "End turn")
    assert (await party.press_too_late(party.bo, card, "End turn")).pings == {"gm"}
    await party.run(party.gm, "next")
    await party.wait(hours=1, seconds=1)
    await party.run(party.ana, "next")
    assert "the turn of **Dwarf** passes" in (await party.wait(hours=1)).text


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann 14, Bob 12, Cat vs Ogre 7", ["Ann", "Bob", "Cat", "Ogre"]),
        ("Guard 1, Captain", ["Guard 1", "Captain"]),
        ("Orc 1, Orc 2, Troll", ["Orc 1", "Orc 2", "Troll"]),
    ],
)
async def test_numbers_after_names_are_initiatives_unless_they_tell_twins_apart(table, typed, names):
    await table.run(table.gm, "encounter start", system="open", names=typed)
    assert [each["name"] for each in (await table.export())["combatants"]] == names
