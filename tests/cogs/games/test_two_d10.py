import io

import pytest
from PIL import Image

from bot.pictures.two_d10 import draw_map
from bot.pictures.two_d10.canvas import WIDTH
from rules.games.two_d10.model.commands import Block, SetZone
from tests.rules.games.two_d10.fight import HALE, MISS, TROLL, Table, melee
from tests.table import shown


@pytest.fixture
async def camp(table):
    """Ana's Hale and the GM's Troll, before the fight."""
    await table.run(table.gm, "encounter start", system="2d10")
    await table.run(table.ana, "character create", name="Hale", stats=f"{HALE}, gold 100")
    await table.run(table.gm, "npc add", name="Troll", stats=TROLL)
    return table


@pytest.fixture
async def fight(camp, dice):
    """Hale's turn, in Bank, which is linked to Marsh."""
    await camp.run(camp.gm, "2d10 zone", name="Bank")
    await camp.run(camp.gm, "2d10 zone", name="Marsh", links="Bank", terrain="difficult", roofed=True)
    dice.load(d10=[9, 8, 2, 3])
    await camp.run(camp.gm, "next")
    return camp


async def test_the_group_fits_discords_limit(table):
    def characters(node):
        if isinstance(node, list):
            return sum(map(characters, node))
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        return own + characters(node.get("options", [])) + characters(node.get("choices", []))

    tree = table.env.bot.tree
    assert characters(tree.get_command("2d10").to_dict(tree)) <= 8_000


async def test_a_check_needs_no_table(table, dice):
    dice.load(d10=2)
    reply = await table.run(table.bo, "2d10 check", target=20, bonus=2, stressful=True, deadly=True, rolled="1")
    assert not reply.private
    for part in ("**5** = 2d10 (1, 2) + 2 bonus", "2 degrees of failure", "take 1 Stress", "deadly", "by hand"):
        assert part in reply.text
    assert "`bonus`" in await table.refused(table.bo, "2d10 check", target=12, ability="will")


async def test_take_stress_outlasts_play_and_a_restart_and_works_once_for_its_owner(fight, dice):
    dice.load(d10=[5, 4])
    assert "Take Stress" in (await fight.run(fight.ana, "2d10 check", target=12, ability="will")).labels
    await fight.run(fight.ana, "next")
    await fight.restart()
    assert (await fight.click(fight.bo, "Take Stress")).private
    assert "1 degree of success" in (await fight.click(fight.ana, "Take Stress")).text
    assert (await fight.click(fight.ana, "Take Stress")).private
    assert (await fight.sheet("Hale"))["stress"] == 1


async def test_a_gms_bare_check_touches_no_sheet(fight, dice):
    before = await fight.export()
    dice.load(d10=MISS)
    await fight.run(fight.gm, "2d10 check", target=30, stressful=True)
    assert await fight.export() == before


async def test_the_other_commands_are_refused_in_another_system(duel):
    assert "this table plays Corpses" in await duel.refused(duel.ana, "2d10 engage", target="Ogre")
    assert "this table plays Corpses" in await duel.refused(duel.ana, "2d10 map")


async def test_a_whole_turn_is_played_from_buttons(fight, dice):
    dice.load(d10=[8, 7])
    assert (await fight.click(fight.ana, "Engage and attack Troll")).pings == {"gm"}
    assert (await fight.click(fight.ana, "Hale moves first…")).labels == ["Step clear"]
    await fight.click(fight.ana, "Step clear")
    assert not [each for each in fight.channel.history(viewer=fight.ana) if "moves first" in shown(each)]
    troll = await fight.sheet("Troll")
    assert (troll["hp"], troll["engaged"]) == (80, [])


async def test_a_readied_action_is_triggered_in_anothers_turn(fight, dice):
    await fight.run(fight.ana, "2d10 engage", target="Troll")
    await fight.run(fight.ana, "2d10 ready", trigger="it roars")
    await fight.run(fight.ana, "next")
    assert "Hale's readied action" in (await fight.click(fight.ana, "Trigger: Hale")).text
    assert (await fight.run(fight.ana, "2d10 step")).pings == {"gm"}


async def test_a_gm_need_not_say_which_npc_is_readied(fight):
    await fight.run(fight.ana, "next")
    await fight.run(fight.gm, "2d10 ready", trigger="a spell", against="Hale")
    await fight.run(fight.gm, "next")
    assert "Troll's readied action" in (await fight.run(fight.gm, "2d10 trigger")).text


async def test_an_action_out_of_turn_is_queued(fight):
    await fight.run(fight.ana, "next")
    await fight.run(fight.ana, "2d10 block", toward="Marsh")
    await fight.click(fight.ana, "Queue it")
    assert "blocks the way to **Marsh**" in (await fight.run(fight.gm, "next")).text


async def test_loading_and_sustaining(fight):
    await fight.run(fight.gm, "gm set", target="Hale", stats="weapon crossbow unloaded, spell Ward actions 1 sustained")
    await fight.run(fight.ana, "cast", spell="Ward")
    assert "is loaded" in (await fight.run(fight.ana, "2d10 load")).text
    await fight.run(fight.gm, "gm turn", target="Hale")
    assert await fight.suggested(fight.ana, "2d10 sustain", "spell") == ["Ward"]
    await fight.run(fight.ana, "2d10 sustain", spell="Ward")
    await fight.run(fight.ana, "next")
    assert (await fight.sheet("Hale"))["sustaining"] == ["Ward"]


async def test_a_blaze_of_glory_ends_in_a_coup_de_grace(fight):
    await fight.run(fight.gm, "gm damage", target="Hale, Troll", amount="100")
    await fight.refused(fight.bo, "2d10 blaze", who="Hale")
    await fight.run(fight.ana, "2d10 blaze")
    await fight.run(fight.ana, "2d10 coup", target="Troll")
    await fight.run(fight.ana, "next")
    assert [each["status"] for each in (await fight.export())["combatants"]] == ["dead", "dead"]


async def test_crafting_and_enchanting(camp, dice):
    await camp.run(camp.ana, "2d10 craft start", name="Shield", price=160, tokens=4, target=12)
    assert await camp.suggested(camp.ana, "2d10 craft work", "name") == ["Shield"]
    assert "2/4" in (await camp.run(camp.ana, "2d10 craft work", name="Shield", rolled="9 8")).text
    await camp.run(camp.ana, "2d10 craft drop", name="Shield")
    await camp.run(camp.gm, "gm set", target="Hale", stats="spell points 1")
    dice.load(d10=[6, 4])
    assert "enchanted" in (await camp.run(camp.ana, "2d10 enchant", name="Ring", price=40, points=2, target=12)).text
    hale = await camp.sheet("Hale")
    assert (hale["gold"], hale["projects"]) == (80, {})


async def test_only_a_gm_lays_out_the_map(fight):
    assert await fight.refusal_code(fight.ana, "2d10 grid", width=5, height=5) == "not allowed"
    assert await fight.suggested(fight.gm, "2d10 zone", "links", "Bank, m") == ["Bank, Marsh"]
    await fight.run(fight.gm, "2d10 grid", width=5, height=5)
    await fight.run(fight.gm, "2d10 terrain", squares="C1-C4", kind="wall")
    await fight.run(fight.gm, "2d10 place", target="foes", at="D5")
    reply = await fight.run(fight.bo, "2d10 map", private=True)
    assert reply.private and "Wall: C1-C4." in reply.text and "D5: **Troll**" in reply.text


async def test_the_map_is_a_picture_with_its_text(fight):
    reply = await fight.run(fight.bo, "2d10 map")
    assert "**Marsh** (difficult, roofed, linked to Bank): empty" in reply.text
    picture = Image.open(io.BytesIO(await fight.public()[-1].attachments[0].read()))
    assert (picture.format, picture.width) == ("PNG", WIDTH)


def test_the_picture_shows_what_changes_on_the_field_and_nothing_of_a_sheet():
    game = melee().zones("Bank", "Marsh")
    before = draw_map(game.state)
    game.set("Troll", "hp 3/100, defense 2, stress 1")
    assert draw_map(game.state) == before
    game.play(Block)
    assert draw_map(game.state) != before


@pytest.mark.parametrize("size", [None, (26, 26), (1, 26), (26, 1)])
def test_the_most_crowded_maps_are_drawn(size):
    game = Table().zones(*(f"{'Hall ' * 12}{number}" for number in range(24)))
    game.do(SetZone(name="Hall " * 12 + "0", links=", ".join(list(game.state.field.ground)[1:])))
    for number in range(20):
        game.join(f"{'龍W' * 30} {number}", "flying", side=f"side {number}", at="Air")
    if size:
        game.grid(*size)
    assert Image.open(io.BytesIO(draw_map(game.state))).width == WIDTH


async def test_a_check_works_in_a_dm_where_the_rest_of_the_group_is_refused(table, dice):
    tree = table.env.bot.tree
    assert tree.get_command("2d10").to_dict(tree)["contexts"] == [0, 1, 2]
    dice.load(d10=[9, 8])
    assert "2 degrees of success" in (await table.ana.user.slash("2d10 check", target=12)).response.content
    assert "Tables are in servers" in (await table.ana.user.slash("2d10 map")).response.content


@pytest.mark.parametrize(
    ("command", "options"), [("attack", {"weapon": "bow"}), ("cast", {"spell": "Bolt"})], ids=["shot", "spell"]
)
async def test_hand_dice_outlast_an_opportunity_attack(fight, command, options):
    await fight.run(fight.gm, "gm set", target="Hale", stats="weapon bow, spell Bolt actions 1 base 7")
    await fight.run(fight.ana, "2d10 engage", target="Troll")
    reply = await fight.run(fight.ana, command, target="Troll", rolled="8 7", **options)
    assert "by hand: d10 (8), d10 (7)" in reply.text
    await fight.restart()
    await fight.click(fight.gm, "Pass")
    assert (await fight.sheet("Troll"))["hp"] == 93


async def test_hand_dice_for_the_off_hand_outlast_a_near_miss_and_bear_its_stress(fight):
    await fight.run(fight.gm, "gm set", target="Hale", stats="agility 4, weapon dagger, weapon dagger")
    await fight.run(fight.ana, "2d10 engage", target="Troll")
    await fight.run(fight.ana, "attack", target="Troll", dual=True, rolled="4 5 9 7")
    assert "**19** = 2d10 (9, 7)" in (await fight.click(fight.ana, "Take Stress")).text
    assert (await fight.sheet("Troll"))["hp"] == 92


async def test_players_are_not_told_how_long_a_foes_spell_takes(fight):
    await fight.run(fight.gm, "gm set", target="Troll", stats="spell Doom actions 5 base 7")
    await fight.run(fight.ana, "next")
    cast = await fight.run(fight.gm, "cast", spell="Doom", target="Hale")
    assert "casting Doom" in cast.text and "2 more" not in cast.text and "to go" not in cast.text
    assert "to go" not in (await fight.run(fight.ana, "status")).text


async def test_a_queued_attack_is_made_when_the_foe_has_engaged_first(fight, dice):
    await fight.run(fight.ana, "next")
    for command in ("2d10 engage", "attack"):
        await fight.run(fight.ana, command, target="Troll")
        await fight.click(fight.ana, "Queue it")
    await fight.run(fight.gm, "2d10 engage", target="Hale")
    dice.load(d10=[8, 7])
    await fight.run(fight.gm, "next")
    assert ((await fight.sheet("Troll"))["hp"], (await fight.sheet("Hale"))["actions"]) == (80, 2)


async def test_each_player_who_is_down_opens_their_own_blaze(fight, dice):
    dice.load(d10=MISS)
    await fight.run(fight.bo, "character create", name="Sefa", stats="weapon dagger")
    await fight.run(fight.gm, "gm damage", target="Hale, Sefa", amount="50")
    assert "player or a GM" in (await fight.click(fight.cy, "Blaze of Glory…")).text
    assert len((await fight.click(fight.gm, "Blaze of Glory…")).labels) == 2
    assert (await fight.click(fight.bo, "Blaze of Glory…")).labels == ["Blaze of Glory: Sefa"]
    assert "**Sefa** rises" in (await fight.click(fight.bo, "Blaze of Glory: Sefa")).text


async def test_a_days_near_miss_is_bought_with_a_button(camp):
    await camp.run(camp.gm, "gm set", target="Hale", stats="item Star Iron")
    project = {"name": "Rivets", "price": 40, "tokens": 1, "target": 12}
    await camp.run(camp.ana, "2d10 craft start", **project, makes="armor Mail base 15", material="Star Iron")
    assert "uses up **Star Iron**" in (await camp.run(camp.ana, "2d10 craft work", name="Rivets", rolled="5 4")).text
    await camp.restart()
    await camp.click(camp.ana, "Take Stress")
    hale = await camp.sheet("Hale")
    assert (hale["defense"], hale["stress"], hale["projects"]) == (16, 1, {})


async def test_each_near_miss_of_a_ritual_has_its_button(camp, dice):
    await camp.run(camp.gm, "gm set", target="Hale", stats="spell points 1")
    dice.load(d10=[5, 4, 5, 4])
    await camp.run(camp.ana, "2d10 enchant", name="Mail", price=40, points=3, target=12)
    assert "Take Stress" in (await camp.click(camp.ana, "Take Stress")).labels
    assert "enchanted" in (await camp.click(camp.ana, "Take Stress")).text
    assert (await camp.sheet("Hale"))["defense"] == 15


async def test_a_save_between_encounters_is_asked_about(camp, dice):
    await camp.run(camp.gm, "encounter end")
    dice.load(d10=[5, 4])
    assert (await camp.run(camp.gm, "gm save", target="Hale", ability="will", damage="6")).pings == {"ana"}
    await camp.click(camp.ana, "Accept")
    assert (await camp.sheet("Hale"))["hp"] == 14


async def test_help_explains_opportunity_attacks(camp):
    assert "spends your reaction" in (await camp.run(camp.ana, "help", topic="opportunity attack")).text


def test_the_picture_shows_a_block_on_the_grid():
    game = melee().grid(6, 3, Hale="C2", Troll="F2")
    before = draw_map(game.state)
    game.play(Block)
    assert draw_map(game.state) != before
