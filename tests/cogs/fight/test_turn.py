import pytest

from tests.cogs.steps import draw, miss_brynn
from tests.table import shown


async def test_five_clicks_lead_from_an_empty_channel_to_the_first_attack(table):
    await table.run(table.gm, "encounter start")
    await table.click(table.ana, "Brannoch")
    await table.click(table.gm, "Ogre")
    table.dice.load(draws=["Brannoch", "Ogre"], d20=[15, 3], d8=4)
    card = await table.click(table.gm, "Start the fight")
    assert card.pings == {"ana"} and card.labels[0].startswith("Attack Ogre (")
    await table.click(table.ana, card.labels[0])
    assert (await table.sheet("Ogre"))["hp"] == 18 - 5


async def test_an_attack_shows_the_players_dice_and_only_the_foes_total(duel):
    await draw(duel, "Brynn")
    duel.dice.load(d20=[15, 3], d8=4)
    reply = await duel.run(duel.ana, "attack", target="og", say="For the *king*! @everyone")
    assert "**19** = d20 (15) + 2 level + 2 STR" in reply.text
    assert "Defense **6**" in reply.text and "d20 (3)" not in reply.text
    assert "> For the *king*! @\u200beveryone" in reply.text
    assert "132" not in reply.text and "137" not in reply.text
    assert len(reply.bodies) == 1 and not reply.private and not reply.pings


async def test_a_riposte_survives_restarts_and_pings_whoever_must_answer(duel):
    asked = await miss_brynn(duel)
    assert (asked.labels, asked.pings) == (["Dodge", "Take It", "Parry", "Write it up"], {"ana"})
    await duel.restart()
    assert (await duel.click(duel.ana, "Parry")).pings == {"gm"}
    await duel.restart()
    duel.dice.load(d8=4, d10=5)
    await duel.run(duel.gm, "defend", choice="take")
    assert ((await duel.sheet("Ogre"))["hp"], (await duel.sheet("Brynn"))["hp"]) == (137 - 4, 12 - 3)


async def test_a_button_works_once_and_only_for_its_owner(duel):
    await miss_brynn(duel)
    assert "Only **Brynn**'s player or a GM" in (await duel.click(duel.bo, "Dodge")).text
    card = duel.public()[-1]
    await duel.click(duel.ana, "Dodge")
    again = await duel.press_too_late(duel.ana, card, "Take It")
    assert again.private and "moved on" in again.text


async def test_a_join_or_a_correction_leaves_the_buttons_good(duel):
    await miss_brynn(duel)
    await duel.run(duel.bo, "character create", name="Vex", template="Wren")
    await duel.run(duel.gm, "gm damage", target="Brynn", amount="1")
    await duel.click(duel.ana, "Dodge")
    assert (await duel.export())["question"] is None


async def test_the_gm_may_answer_for_a_player_and_the_reply_says_so(duel):
    await miss_brynn(duel)
    assert "The question is for **Brynn**" in await duel.refused(duel.gm, "answer", choice="Dodge", who="Ogre")
    assert "The GM played this for **Brynn**" in (await duel.run(duel.gm, "answer", choice="Dodge")).text


async def test_who_may_draw(duel):
    await duel.run(duel.bo, "character create", name="Vex", template="Wren")
    assert "GM starts" in await duel.refused(duel.ana, "draw")
    await draw(duel, "Brynn")
    assert "can still act" in await duel.refused(duel.bo, "next")
    await duel.run(duel.ana, "act", what="shout")
    assert "Only players" in await duel.refused(duel.cy, "draw")
    duel.dice.load(draws=["Vex"])
    assert (await duel.run(duel.bo, "next")).pings == {"bo"}


async def test_a_stunt_is_played_from_a_private_menu_and_a_form(duel):
    await draw(duel, "Brynn")
    assert (await duel.click(duel.bo, "Stunt…")).text.startswith("🚫")
    assert (await duel.click(duel.ana, "Stunt…")).private
    form = await duel.click(duel.ana, "Stunt on Ogre with Dagger")
    await duel.restart()
    duel.dice.load(d20=[15, 3], d4=2)
    reply = await duel.submit(duel.ana, form, words="trip him", say="Down you go")
    assert "The Stunt works: trip him" in reply.text and "> Down you go" in reply.text
    assert not reply.private


async def test_a_decided_fight_offers_the_gm_an_end_button(duel):
    await duel.run(duel.gm, "gm set", target="Ogre", stats="hp 1/14")
    await draw(duel, "Brynn")
    duel.dice.load(d20=[15, 2, 3], d8=8)
    await duel.run(duel.ana, "attack", target="Ogre")
    posted = len(duel.public())
    reply = await duel.click(duel.ana, "Leg")
    assert "unconscious" in reply.text and "End the fight" in reply.labels
    assert (len(duel.public()), reply.pings) == (posted + 1, {"gm"}), "the GM has to hear of a decided fight"
    assert "Only a GM" in (await duel.click(duel.ana, "End the fight")).text
    await duel.click(duel.gm, "End the fight")
    assert [each["name"] for each in (await duel.export())["combatants"]] == ["Brynn"]


async def test_turns_after_a_decided_fight_do_not_ping_the_gm_again(duel):
    await draw(duel, "Brynn")
    await duel.run(duel.gm, "gm set", target="Ogre", stats="dead")
    reply = await draw(duel, "Brynn")
    assert "The fight is decided" in reply.text and not reply.pings


async def test_a_ruling_after_a_decided_fight_pings_the_gm(post):
    await draw(post, "Brynn")
    await post.run(post.gm, "gm set", target="Ogre", stats="dead")
    assert (await post.run(post.ana, "act", what="I search the body")).pings == {"gm"}


async def test_a_choice_that_asks_nobody_else_is_added_to_the_same_message(duel):
    await duel.run(duel.gm, "gm set", target="Ogre", stats="hp 1/14")
    await draw(duel, "Brynn")
    duel.dice.load(d20=[15, 2], d4=4)
    await duel.run(duel.ana, "attack", target="Ogre", weapon="Dagger")
    posted = len(duel.public())
    await duel.click(duel.ana, "Pin")
    assert len(duel.public()) == posted
    assert "attacks **Ogre**" in shown(duel.public()[-1]) and "is **pinned**" in shown(duel.public()[-1])


async def test_moves_spells_items_saves_and_recovery(duel):
    gear = "hp 2/12, spell Zap d6 fire save dex, item Potion heals d4, condition prone"
    await duel.run(duel.gm, "gm set", target="Brynn", stats=gear)
    await draw(duel, "Brynn")
    assert "no longer **prone**" in (await duel.run(duel.ana, "recover")).text
    await draw(duel, "Brynn")
    duel.dice.load(d20=[1, 4, 12], d6=6)
    await duel.run(duel.ana, "cast", spell="zap", target="foes")
    assert "**15** = d20 (~~4~~, 12)" in (await duel.run(duel.ana, "save", ability="con", edge="advantage")).text
    await draw(duel, "End Round", "Brynn")
    duel.dice.load(d4=3)
    assert "behind the cart" in (await duel.run(duel.ana, "move", to="behind the cart")).text
    await duel.run(duel.ana, "use", item="pot")
    assert ((await duel.sheet("Brynn"))["hp"], (await duel.sheet("Ogre"))["hp"]) == (5, 131)


async def test_a_partys_rest_skips_and_names_those_without_rations(duel):
    await duel.run(duel.bo, "character create", name="Vex", stats="hp 2/6")
    await duel.run(duel.ana, "character edit", stats="hp -= 5")
    assert await duel.refusal_code(duel.ana, "rest", kind="short", who="party") == "not allowed"
    duel.dice.load(d6=3)
    reply = await duel.run(duel.gm, "rest", kind="short", who="party")
    assert "**Vex** can't take the rest" in reply.text and "GM played" not in reply.text
    assert (await duel.sheet("Brynn"))["rations"] == 2


async def test_physical_dice_stand_in_for_the_callers_own(duel):
    await draw(duel, "Brynn")
    assert "can't show 21" in await duel.refused(duel.ana, "attack", target="Ogre", rolled="21")
    assert "faces of your dice" in await duel.refused(duel.ana, "attack", target="Ogre", rolled="d20")
    duel.dice.load(d20=3)
    reply = await duel.run(duel.ana, "attack", target="Ogre", rolled="14, 6 2")
    assert "Rolled by hand: d20 (14), d8 (6). The bot threw the rest. Not needed: 2." in reply.text
    assert (await duel.sheet("Ogre"))["hp"] == 137 - 7
    await duel.run(duel.gm, "table set", setting="hand_rolls", value="no")
    assert "bot throws all dice" in await duel.refused(duel.ana, "save", ability="str", rolled="20")


async def test_status_is_private_and_only_the_gm_sees_foes_numbers(duel):
    await miss_brynn(duel)
    player, gm = await duel.run(duel.ana, "status"), await duel.run(duel.gm, "status")
    assert player.private and gm.private
    assert "137" not in player.text and "137/137 HP" in gm.text
    await duel.click(duel.ana, "Dodge")
    assert (await duel.export())["question"] is None


async def test_autocomplete_offers_names_but_never_a_foes_sheet(duel):
    await draw(duel, "Ogre")
    assert await duel.suggested(duel.ana, "attack", "target") == ["Ogre", "Brynn"]
    assert await duel.suggested(duel.ana, "attack", "weapon", "d") == ["Dagger", "Sword"]
    assert await duel.suggested(duel.ana, "attack", "weapon", who="Ogre") == []
    assert await duel.suggested(duel.gm, "attack", "weapon") == ["Club", "fists"]
    assert await duel.suggested(duel.gm, "gm damage", "target", "Ogre, b") == ["Ogre, Brynn"]


async def test_wounds_can_be_looked_up_rolled_and_given(duel):
    assert "Cut Them Down" in (await duel.run(duel.bo, "wound", type="slash", severity="7")).text
    duel.dice.load(d10=9)
    assert "Frostbitten" in (await duel.run(duel.bo, "wound", type="cold")).text
    assert await duel.refusal_code(duel.ana, "wound", type="acid", target="Ogre") == "not allowed"
    await duel.run(duel.gm, "wound", type="acid", target="Brynn")
    assert (await duel.sheet("Brynn"))["armor"] == 0


async def test_a_roll_whose_reply_fails_is_posted_to_the_channel(duel):
    duel.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    duel.dice.load(d20=17)
    await duel.ana.slash(duel.channel, "roll", dice="d20")
    assert "**17**" in shown(duel.public()[-1])


async def attack_by_post(post):
    await draw(post, "Brynn")
    post.dice.load(d20=[15, 2], d8=1, draws=["Ogre"])
    await post.run(post.ana, "attack", target="Ogre")


async def test_a_move_can_be_taken_once_after_the_table_has_ended_the_turn(post):
    await attack_by_post(post)
    assert "moves" in (await post.click(post.ana, "Brynn moves first")).content
    assert (await post.export())["turn"] == "Ogre"
    assert "has to wait" in await post.refused(post.ana, "move")


async def test_that_move_is_lost_when_the_next_combatant_acts(post):
    await attack_by_post(post)
    await post.run(post.gm, "move")
    assert "has to wait" in await post.refused(post.ana, "move")


@pytest.mark.parametrize(
    ("command", "options", "faces"),
    [("cast", {"spell": "Sleep", "target": "Ogre"}, {"d20": 2}), ("use", {"item": "Smoke"}, {})],
)
async def test_an_effect_that_is_the_gms_to_rule_on_holds_automatic_play(post, command, options, faces):
    await post.run(post.ana, "character edit", stats="spell Sleep save wis, item Smoke")
    await draw(post, "Brynn")
    post.dice.load(**faces)
    assert "Continue" in (await post.run(post.ana, command, **options)).labels


async def test_a_spell_that_is_saved_against_needs_no_ruling(post):
    await post.run(post.ana, "character edit", stats="spell Sleep save wis")
    await draw(post, "Brynn")
    post.dice.load(d20=20, draws=["Ogre"])
    assert "Continue" not in (await post.run(post.ana, "cast", spell="Sleep", target="Ogre")).labels


@pytest.mark.parametrize(("user", "command"), [("gm", "encounter end"), ("ana", "leave")])
async def test_a_long_rests_open_choice_blocks_nobody_and_takes_its_default(duel, user, command):
    await duel.run(duel.ana, "character edit", stats="wound Etched, wound Aged")
    await duel.run(duel.bo, "character create", name="Wren", stats="hp 2/9, wound Aged")
    await duel.run(duel.ana, "rest", kind="long")
    await duel.run(duel.bo, "rest", kind="long")
    assert (await duel.sheet("Wren"))["wounds"] == []
    assert "yet to choose" in await duel.refused(duel.ana, "rest", kind="long")
    await duel.run(getattr(duel, user), command)
    sheet = (await duel.run(duel.ana, "character show")).text
    assert "Aged" in sheet and "Etched" not in sheet


async def test_a_partys_short_rest_skips_the_unhurt(duel):
    await duel.run(duel.bo, "character create", name="Wren", stats="hp 2/9, rations 2")
    duel.dice.load(d6=4)
    await duel.run(duel.gm, "rest", kind="short", who="party")
    assert [(await duel.sheet(name))["rations"] for name in ("Brynn", "Wren")] == [3, 1]


async def test_after_a_long_rest_nobody_waits_for_anothers_choice(duel):
    await duel.run(duel.ana, "character edit", stats="wound Etched, wound Aged")
    await duel.run(duel.bo, "character create", name="Wren", stats="hp 9, wound Etched, wound Aged")
    await duel.run(duel.gm, "rest", kind="long", who="party")
    assert "Brynn chooses" in (await duel.run(duel.bo, "answer", choice="Aged")).text
    assert "**Brynn**'s player" in await duel.refused(duel.bo, "answer", choice="Etched")
    await duel.run(duel.ana, "answer", choice="Etched")
    brynn, wren = [(await duel.run(user, "character show")).text for user in (duel.ana, duel.bo)]
    assert "Aged" in brynn and "Etched" not in brynn and "Etched" in wren and "Aged" not in wren


async def test_dice_rolled_by_hand_for_a_foe_stay_out_of_the_header_and_the_note(duel):
    reply = await duel.run(duel.gm, "save", ability="str", who="Ogre", rolled="13 19")
    assert reply.result.ephemeral
    assert "**19**, needing 12" in reply.public_text and "Rolled by hand." in reply.public_text
    assert "13" not in reply.public_text and "Not needed" not in reply.public_text
    assert b"d20 (13)" in await (await duel.run(duel.gm, "encounter log")).file()
