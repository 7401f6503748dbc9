"""Playing a turn in few taps."""

import pytest

from tests.table import shown

HALE = "fortitude 3, weapon spear, weapon greatsword"
MAGE = "mind 4, weapon bow, spell points 8, spell Ember actions 2 base 3, spell Lance actions 2 cost 2 base 17"


async def fight(table, stats, foes=1, foe="hp 137"):
    await table.run(table.gm, "encounter start", system="2d10")
    await table.run(table.ana, "character create", name="Hale", stats=stats)
    await table.run(table.gm, "npc add", name="Ogre", stats=foe, count=foes)
    table.dice.load(d10=[9, 9] + [1, 2] * foes)
    return await table.run(table.gm, "next")


def private(table):
    return [shown(each) for each in table.channel.history(viewer=table.ana) if each.flags.ephemeral and each.components]


def options(form):
    fields = [each["component"] for each in form.bodies[0]["components"]]
    return {
        field["custom_id"]: {each["label"]: [each["value"]] for each in field.get("options", [])} for field in fields
    }


async def test_one_press_engages_attacks_with_the_better_weapon_and_ends_the_turn(table):
    card = await fight(table, HALE)
    assert card.labels[:2] == ["Engage and attack Ogre (greatsword)", "Attack Ogre (spear)"]
    table.dice.load(d10=[8, 7])
    assert "with greatsword" in (await table.click(table.ana, card.labels[0])).text
    assert (await table.export())["turn"] == "Ogre"


async def test_a_typed_turn_does_not_end_by_itself(table):
    await fight(table, MAGE)
    table.dice.load(d10=[8, 7])
    await table.run(table.ana, "attack", target="Ogre")
    assert (await table.export())["turn"] == "Hale"


async def test_a_turn_that_has_only_moved_goes_on(table):
    await fight(table, HALE)
    await table.click(table.ana, "Move…")
    await table.click(table.ana, "Engage Ogre")
    assert (await table.export())["turn"] == "Hale"


async def test_the_late_move_lasts_until_the_next_one_acts(table):
    await fight(table, HALE)
    table.dice.load(d10=[8, 7])
    await table.click(table.ana, "Engage and attack Ogre (greatsword)")
    await table.run(table.gm, "act", what="roars")
    assert "has to wait" in await table.refused(table.ana, "2d10 step")


@pytest.mark.parametrize("foe", ["hp 137", "hp 1, defense 40"])
async def test_the_first_row_is_the_same_whatever_a_foes_numbers(table, foe):
    assert (await fight(table, MAGE, foe=foe)).labels[:2] == ["Lance on Ogre", "Attack Ogre"]


async def test_a_spell_takes_two_presses_and_spent_menus_go(table):
    await fight(table, MAGE)
    for label in ("More…", "Cast…"):
        await table.click(table.ana, label)
    assert len(private(table)) == 2
    table.dice.load(d10=[8, 7])
    await table.click(table.ana, "Ember on Ogre")
    assert (await table.export())["turn"] == "Ogre" and not private(table)


async def test_a_private_map_has_the_turns_buttons(table):
    await fight(table, HALE)
    await table.run(table.ana, "2d10 map", private=True)
    await table.press(table.ana, table.channel.history(viewer=table.ana)[-1], "End turn")
    assert (await table.export())["turn"] == "Ogre" and not private(table)


async def test_four_minors_are_buttons_and_one_can_be_taken_twice(table):
    await table.run(table.gm, "encounter start", system="24")
    await table.run(table.ana, "character create", name="Ira", stats="melee 3, weapon Knife")
    await table.run(table.gm, "npc add", name="Guard", stats="stamina 137")
    table.dice.load(d12=[12, 12, 1, 1], d8=3, d10=10)
    await table.run(table.gm, "next")
    await table.run(table.gm, "24 range", target="Ira", other="Guard", state="melee")
    await table.click(table.ana, "Attack Guard")
    await table.click(table.ana, "Legs")
    buttons, menu, _ = table.public()[-1].components
    assert len(buttons.children) == 4 and len(menu.children[0].options) > 4
    before = (await table.sheet("Guard"))["stamina"]
    for _ in range(2):
        await table.click(table.ana, "Drain stamina")
    assert (await table.sheet("Guard"))["stamina"] == before - 2


async def test_a_write_up_asks_for_the_target_apart_and_rolls_its_dice(table):
    await fight(table, f"{MAGE}, item Potion heals 2d6", foes=20)
    form = await table.click(table.ana, "Write it up")
    lists = options(form)
    assert {"Use Potion", "Ember on the target", "Attack the target"} <= set(lists["choice"])
    written = {"choice": lists["choice"]["Ember on the target"], "say": "I count [[d6+mind]] sparks."}
    refused = await table.submit(table.ana, form, **written)
    assert refused.private and "needs its target" in refused.text and "sparks" in refused.text
    table.dice.load(d6=3, d10=[8, 7])
    form = await table.click(table.ana, "Write it up")
    told = await table.submit(table.ana, form, who=lists["who"]["Ogre 20"], **written)
    assert "I count **7** sparks." in told.text and (await table.sheet("Ogre 20"))["hp"] < 137


async def test_a_queued_write_up_rolls_when_it_runs_and_does_all_that_its_button_would(table):
    await fight(table, HALE)
    await table.run(table.gm, "next")
    form = await table.click(table.ana, "Write it up")
    await table.submit(table.ana, form, choice=next(iter(options(form)["choice"].values())), say="[[d6]] steps.")
    table.dice.load(d6=3, d10=[8, 7])
    told = (await table.run(table.gm, "next")).text
    assert "**3** steps." in told and "with greatsword" in told
    assert "never posted" not in (await table.run(table.ana, "orders list")).text


async def test_only_the_attacker_or_a_gm_applies_damage_at_an_open_table_and_only_once(table):
    await table.run(table.gm, "encounter start", system="open", names="Orc (hp 137)")
    await table.run(table.ana, "character create", name="Elf", stats="weapon Bow d8+2")
    table.dice.load(d8=5)
    await table.run(table.ana, "attack", target="Orc")
    for user, hp in ((table.bo, 137), (table.ana, 130), (table.gm, 130)):
        await table.click(user, "Apply")
        assert (await table.sheet("Orc"))["hp"] == hp
    await table.run(table.gm, "gm undo")
    await table.click(table.gm, "Half")
    assert (await table.sheet("Orc"))["hp"] == 134
