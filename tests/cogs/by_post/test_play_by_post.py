import pytest

from rules.games.corpses import CORPSES
from tests.cogs.steps import draw, miss_brynn, whose_turn


async def queue(table, user, command, **options):
    assert "Queue it" in (await table.run(user, command, **options)).labels
    return await table.click(user, "Queue it")


async def test_the_next_turn_starts_by_itself_in_the_same_message_with_one_ping(post):
    await draw(post, "Brynn")
    post.dice.load(d20=[15, 2], d8=1, draws=["Ogre"])
    reply = await post.run(post.ana, "attack", target="Ogre")
    assert (len(reply.bodies), reply.pings) == (1, {"gm"})
    assert f"due <t:{int(post.env.now().timestamp()) + 24 * 3600}:R>" in reply.text


async def test_a_decided_fight_does_not_run_on(post):
    await post.run(post.gm, "gm set", target="Ogre", stats="hp 1, minion")
    await draw(post, "Brynn")
    post.dice.load(d20=[15, 2], d8=1)
    assert "End the fight" in (await post.run(post.ana, "attack", target="Ogre")).labels


async def test_a_queue_holds_a_whole_turn_with_its_narration(post):
    await draw(post, "Ogre")
    await queue(post, post.ana, "attack", target="Ogre", dual=True, say="Two blades!")
    await queue(post, post.ana, "attack", target="Ogre")
    await queue(post, post.ana, "move", to="the door")
    assert "already queued" in (await post.click(post.ana, "Queue it")).text
    assert "3. Move to the door" in (await post.run(post.ana, "orders list")).text
    await post.restart()
    post.dice.load(draws=["Brynn", "End Round", "Ogre"], d20=[2, 19])
    assert "> Two blades!" in (await post.run(post.gm, "draw")).text
    post.dice.load(d20=[15, 2], d3=3)
    assert "the door" in (await post.click(post.gm, "Dodge")).text
    assert ((await post.sheet("Ogre"))["hp"], await whose_turn(post)) == (134, "Ogre")
    assert "no orders" in (await post.run(post.ana, "orders list")).text


async def test_a_queue_can_repeat_and_fall_back_to_another_foe(post):
    await post.run(post.gm, "npc add", name="Goblin")
    await draw(post, "Ogre")
    await queue(post, post.ana, "attack", target="Goblin")
    await post.click(post.ana, "Repeat")
    await post.click(post.ana, "Pick another target")
    post.dice.load(draws=["Brynn", "Brynn", "End Round", "Ogre"], d20=[15, 2] * 2, d8=[8, 8])
    await post.run(post.gm, "draw")
    assert ((await post.sheet("Goblin"))["status"], (await post.sheet("Ogre"))["hp"]) == ("dead", 137 - 9)
    await post.run(post.ana, "orders list")
    await post.click(post.ana, "Cancel")
    assert (await draw(post, "Brynn")).pings == {"ana"}


async def test_a_queue_that_leaves_the_action_asks_the_player_unless_it_ends_the_turn(post):
    await draw(post, "Ogre")
    await queue(post, post.ana, "move")
    await post.click(post.ana, "Repeat")
    assert (await draw(post, "Brynn")).pings == {"ana"}
    post.dice.load(draws=["Brynn", "End Round", "Ogre"])
    await post.click(post.ana, "Then end turn")
    assert await whose_turn(post) == "Ogre"


async def test_a_queue_that_is_no_longer_legal_is_dropped_and_the_player_asked(post):
    await post.run(post.gm, "npc add", name="Goblin")
    await draw(post, "Ogre")
    await queue(post, post.ana, "attack", target="Goblin")
    await post.run(post.gm, "gm damage", target="Goblin", amount="9")
    reply = await draw(post, "Brynn")
    assert "queued turn is dropped. **Goblin** is dead" in reply.text and reply.pings == {"ana"}


async def test_a_misspelt_name_is_not_queued(post):
    await draw(post, "Ogre")
    reply = await post.run(post.ana, "attack", target="Ogre", weapon="Swrod")
    assert "Did you mean Sword" in reply.text and not reply.labels


async def test_the_first_order_that_fits_and_is_legal_answers(duel):
    for answer, more in (("Parry", {"below": 5}), ("Dodge", {}), ("take", {})):
        assert (await duel.run(duel.ana, "orders add", question="defense", answer=answer, **more)).private
    assert "**Dodges**" in (await miss_brynn(duel)).text
    await duel.run(duel.gm, "gm condition", target="Brynn", name="prone")
    await duel.run(duel.gm, "gm turn", target="Ogre")
    duel.dice.load(d20=[5, 15], d10=1, d8=1)
    reply = await duel.run(duel.gm, "attack", target="Brynn")
    assert "standing order" in reply.text and "Takes It" in reply.text
    assert "Brynn" not in (await duel.run(duel.gm, "orders list")).text, "orders are private"


async def test_ask_me_comes_before_a_later_order_and_clear_ends_both(duel):
    await duel.run(duel.ana, "orders add", question="def", answer="ask me", below=13)
    await duel.run(duel.ana, "orders add", question="def", answer="Dodge")
    assert (await miss_brynn(duel)).pings == {"ana"}
    await duel.run(duel.ana, "orders clear")
    assert "nothing to clear" in await duel.refused(duel.ana, "orders clear")
    assert await duel.refusal_code(duel.ana, "orders add", question="riposte", answer="Parry") == "unknown name"


@pytest.mark.parametrize("who", ["foes", "Goblin"])
async def test_a_gms_order_for_a_side_or_a_template_covers_later_arrivals(duel, who):
    assert await duel.refused(duel.ana, "orders add", question="defense", answer="Dodge", who="Ogre")
    await duel.run(duel.gm, "orders add", question="defense", answer="Dodge", who=who)
    await duel.run(duel.gm, "npc add", name="Snik", template="Goblin")
    await draw(duel, "Brynn")
    duel.dice.load(d20=[2, 19])
    assert "**Snik** **Dodges**" in (await duel.run(duel.ana, "attack", target="Snik")).text


async def test_joining_offers_a_default_defense_and_an_answer_can_become_the_order(duel):
    await duel.run(duel.gm, "table set", setting="deadline", value="2h")
    await miss_brynn(duel)
    assert "standing order" in (await duel.click(duel.ana, "Always Parry")).text
    await duel.click(duel.gm, "Dodge")
    assert "always" not in str([each.components for each in duel.public()])
    await duel.click(duel.gm, "Ogre: always Dodge")
    await duel.run(duel.gm, "gm turn", target="Ogre")
    duel.dice.load(d20=[5, 15])
    assert (await duel.run(duel.gm, "attack", target="Brynn")).text.count("standing order") == 2


async def test_autopilot_runs_the_goblins_while_the_gm_runs_the_ogre(duel):
    await duel.run(duel.gm, "npc add", name="Goblin", count=2)
    await duel.run(duel.gm, "gm autopilot", target="foes")
    await duel.run(duel.gm, "gm autopilot", target="Ogre", off=True)
    duel.dice.load(d20=[19, 1] * 2, d4=[1, 2])
    reply = await draw(duel, "Goblin 1", "Goblin 2", "Ogre")
    assert (reply.pings, (await duel.sheet("Brynn"))["hp"], len(reply.bodies)) == ({"gm"}, 9, 1)


async def test_twenty_automatic_turns_in_a_row_wait_for_a_person(duel):
    await duel.run(duel.gm, "gm set", target="Brynn", stats="hp 999")
    await duel.run(duel.gm, "gm autopilot", target="Ogre")
    duel.dice.load(d20=[19, 1] * 20, d10=[1] * 20)
    reply = await draw(duel, "Ogre", *["End Round", "Ogre"] * 20)
    assert "20 automatic turns" in reply.text and reply.pings == {"gm"}
    assert (await duel.sheet("Brynn"))["hp"] == 999 - 20
    assert all(len(body.get("content") or "") <= 2000 for body in reply.bodies)
    assert [bool(body["allowed_mentions"].get("users")) for body in reply.bodies].count(True) == 1
    duel.dice.load(d20=[19, 1], d10=1, draws=["Brynn"])
    assert (await duel.click(duel.gm, "Continue")).pings == {"ana"}


async def test_what_is_queued_in_ones_own_turn_runs_there_as_far_as_it_fits(post):
    await draw(post, "Brynn")
    post.dice.load(d20=[2, 19])
    await post.run(post.ana, "attack", target="Ogre")
    await queue(post, post.ana, "move", to="the door")
    await queue(post, post.ana, "attack", target="Ogre")
    post.dice.load(draws=["Brynn", "Ogre"], d20=[15, 2], d8=1)
    text = (await post.click(post.gm, "Dodge")).text
    assert text.index("the door") < text.index("chit is drawn") < text.index("attacks")
    assert text.count("the door") == 1


async def test_the_next_turn_can_be_queued_once_this_one_is_spent(post):
    await draw(post, "Brynn")
    await post.run(post.ana, "act", what="shout")
    await queue(post, post.ana, "attack", target="Ogre")
    post.dice.load(draws=["Brynn", "Ogre"], d20=[15, 2], d8=1)
    assert "queued turn runs" in (await post.click(post.gm, "Continue")).text


async def test_undo_leaves_a_half_run_queue_where_it_was(post):
    await draw(post, "Ogre")
    await queue(post, post.ana, "attack", target="Ogre")
    await queue(post, post.ana, "move", to="the door")
    post.dice.load(d20=[2, 19])
    await draw(post, "Brynn")
    await post.run(post.gm, "encounter end")
    await post.run(post.gm, "gm undo")
    post.dice.load(draws=["End Round", "Ogre"])
    assert "the door" in (await post.click(post.gm, "Dodge")).text


async def test_someone_elses_order_does_not_replay_an_undone_answer(duel):
    await duel.run(duel.bo, "character create", name="Vex", template="Wren")
    await miss_brynn(duel)
    await duel.run(duel.ana, "orders add", question="defense", answer="Dodge")
    await duel.run(duel.gm, "gm undo")
    await duel.run(duel.bo, "orders add", question="defense", answer="Parry")
    assert (await duel.export())["question"]["who"] == "Brynn"


async def test_neither_the_gm_nor_a_cover_sees_or_clears_a_players_orders(duel):
    await duel.run(duel.ana, "orders add", question="defense", answer="Dodge")
    await duel.run(duel.ana, "away", cover=duel.bo)
    assert "Dodge" not in (await duel.run(duel.gm, "orders add", question="defense", answer="Parry", who="Brynn")).text
    assert "nothing to clear" in await duel.refused(duel.bo, "orders clear")


async def test_a_repeating_queue_skips_what_already_holds_and_falls_back_within_reach(table):
    await table.run(table.gm, "encounter start", system="2d10")
    await table.run(table.ana, "character create", name="Hale", stats="weapon sword")
    await table.run(table.gm, "npc add", name="Orc", stats="hp 50", count=3)
    await queue(table, table.ana, "2d10 engage", target="Orc 3")
    await queue(table, table.ana, "attack", target="Orc 1")
    await table.click(table.ana, "Repeat")
    await table.click(table.ana, "Pick another target")
    await table.run(table.gm, "npc remove", target="Orc 1")
    table.dice.load(d10=[9, 8, 1, 2, 1, 2, 7, 5, 7, 5])
    await table.run(table.gm, "next")
    assert "dropped" not in (await table.run(table.gm, "gm turn", target="Hale")).text
    assert (await table.sheet("Orc 3"))["hp"] == 50 - 2 * 3


async def test_rewording_an_answer_keeps_its_orders_and_its_buttons(duel, monkeypatch):
    await miss_brynn(duel)
    monkeypatch.setattr(CORPSES.HouseRules, "label", lambda rules, id_: {"Dodge": "Duck"}.get(id_, id_))
    assert "Duck" in (await duel.run(duel.ana, "status")).labels
    await duel.press(duel.ana, duel.public()[-1], "Dodge")
    await duel.run(duel.ana, "orders add", question="defense", answer="duck")
    assert [order["answer"] for order in (await duel.export())["table"]["plans"]["orders"]] == ["Dodge"]
    assert "**Duck**" in (await duel.run(duel.ana, "orders list")).text


async def test_a_cover_lists_and_clears_only_the_plans_that_they_made(post):
    await draw(post, "Ogre")
    await post.run(post.ana, "orders add", question="riposte", answer="Take It")
    await post.run(post.ana, "away", cover=post.bo)
    await post.run(post.bo, "orders add", question="defense", answer="Parry")
    await queue(post, post.bo, "attack", target="Ogre")
    listed = (await post.run(post.bo, "orders list")).text
    assert "Parry" in listed and "Attack **Ogre**" in listed and "Take It" not in listed
    await post.run(post.bo, "orders clear", who="Brynn")
    plans = (await post.export())["table"]["plans"]
    assert ([order["answer"] for order in plans["orders"]], plans["queues"]) == (["Take It"], {})


async def test_a_narrower_order_goes_first_and_one_order_can_be_deleted(duel):
    await duel.run(duel.ana, "orders add", question="defense", answer="Take It")
    await duel.run(duel.ana, "orders add", question="defense", answer="Dodge", below=99)
    assert "**Dodges**" in (await miss_brynn(duel)).text
    assert "1. defense, below 99" in (await duel.run(duel.ana, "orders list")).text
    await duel.click(duel.ana, "Brynn: defense → Take It")
    assert [order["answer"] for order in (await duel.export())["table"]["plans"]["orders"]] == ["Dodge"]


async def test_undo_gives_back_a_queued_turn_and_redo_takes_it_again(duel):
    await draw(duel, "Ogre")
    await queue(duel, duel.ana, "move", to="the door")
    await draw(duel, "Brynn")
    await duel.run(duel.gm, "gm undo")
    assert "the door" in (await duel.run(duel.ana, "orders list")).text
    await duel.run(duel.gm, "gm redo")
    assert "no orders" in (await duel.run(duel.ana, "orders list")).text
    await duel.run(duel.gm, "gm undo")
    assert "the door" in (await draw(duel, "Brynn")).text


async def test_fall_back_passes_over_a_target_who_is_out_of_reach(table):
    await table.run(table.gm, "encounter start", system="24")
    await table.run(table.ana, "character create", name="Ira", stats="weapon Sword")
    await table.run(table.gm, "npc add", name="Guard", count=2, stats="stamina 9")
    await table.run(table.gm, "24 range", target="Ira", other="Guard 2", state="melee")
    await queue(table, table.ana, "attack", target="Guard 1", weapon="Sword")
    await table.click(table.ana, "Pick another target")
    table.dice.load(d12=[12, 12, 1, 1, 1, 1, 1, 1])
    told = (await table.run(table.gm, "next")).content
    assert "dropped" not in told and "Guard 2" in told.partition("queued turn runs")[2]
