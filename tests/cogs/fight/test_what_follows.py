"""Each use case records what happened, so that the right things follow. `test_step` has the whole table."""

import json

import pytest

from tests.cogs.steps import draw, miss_brynn, whose_turn
from tests.table import shown


def prompt_number(table):
    [(number,)] = table.query("SELECT prompt FROM tables WHERE id = ?", table.channel.id)
    return number


async def undo_an_ordered_answer(table):
    """Leave a question open that a standing order would answer, were play to go on."""
    await miss_brynn(table)
    await table.run(table.ana, "orders add", question="defense", answer="Dodge")
    assert (await table.export())["question"] is None
    await table.run(table.gm, "gm undo")
    assert (await table.export())["question"]


@pytest.fixture
async def held(post):
    """By post, and held at Brynn's defense."""
    await miss_brynn(post)
    post.dice.load(draws=["Brynn"])
    await post.run(post.ana, "orders add", question="defense", answer="Dodge")
    await post.run(post.gm, "gm undo")
    return post


async def test_nothing_follows_an_import(duel):
    await undo_an_ordered_answer(duel)
    there = duel.next_door()
    reply = await there.run(duel.gm, "gm import", file=("table.json", json.dumps(await duel.export()).encode()))
    assert (await there.export())["question"] and "ana" in reply.pings
    assert "nothing to undo" in await there.refused(duel.gm, "gm undo")


async def test_nothing_follows_a_pause(held):
    await held.run(held.gm, "encounter pause")
    assert (await held.export())["question"]


async def test_nothing_follows_a_reminder(held):
    assert (await held.wait(hours=13)).pings == {"ana"}
    assert (await held.export())["question"]


async def test_nothing_follows_the_end_of_an_absence_but_a_fresh_wait(post):
    await miss_brynn(post)
    await post.run(post.ana, "away", until="3 hours")
    post.dice.load(draws=["Brynn"])
    await post.run(post.ana, "orders add", question="defense", answer="Dodge")
    await post.run(post.gm, "gm undo")
    assert (await post.wait(hours=4)).pings == {"ana"}
    assert (await post.export())["question"]
    assert (await post.wait(hours=10)).silent


async def test_resuming_asks_again(post):
    await draw(post, "Brynn")
    await post.run(post.gm, "encounter pause")
    assert (await post.run(post.gm, "encounter resume")).pings == {"ana"}


async def test_a_new_deadline_starts_the_wait_over(post):
    await draw(post, "Brynn")
    assert (await post.run(post.gm, "table set", setting="deadline", value="2h")).pings == {"ana"}
    assert (await post.wait(hours=1, seconds=1)).pings == {"ana"}


async def test_a_typed_action_stales_the_buttons_within_a_turn(duel):
    await draw(duel, "Brynn")
    old = duel.public()[-1]
    assert "Attack Ogre (Sword)" in (await duel.run(duel.ana, "move")).labels
    assert "moved on" in (await duel.press_too_late(duel.ana, old, "Attack Ogre (Sword)")).text


async def test_a_queued_action_stales_the_buttons_within_a_turn(duel):
    await draw(duel, "Ogre")
    await duel.run(duel.ana, "move")
    await draw(duel, "Brynn")
    before = prompt_number(duel)
    await duel.click(duel.ana, "Queue it")
    assert await whose_turn(duel) == "Brynn" and prompt_number(duel) > before


async def test_continue_is_added_to_the_card_that_it_was_pressed_on(duel):
    await duel.run(duel.gm, "table set", setting="deadline", value="1d")
    await draw(duel, "Ogre")
    await duel.run(duel.gm, "act", what="It roars")
    posted = len(duel.public())
    await duel.click(duel.gm, "Continue")
    assert len(duel.public()) == posted and "lets play continue" in shown(duel.public()[-1])


async def test_a_change_of_game_ends_undo(table):
    await table.run(table.gm, "table gm", user=table.gm)
    await table.run(table.gm, "character create", name="Kit", stats="hp 3")
    await table.run(table.gm, "leave")
    await table.run(table.gm, "character create", name="Hale", stats="hp 3", system="2d10")
    assert "nothing to undo" in await table.refused(table.gm, "gm undo")


async def test_an_npc_who_moves_away_ends_undo_where_they_were(duel):
    await duel.run(duel.gm, "npc add", name="Mule", stats="hp 3", side="party")
    await duel.run(duel.gm, "encounter end")
    await duel.next_door().run(duel.gm, "encounter start", from_=duel.channel)
    assert "nothing to undo" in await duel.refused(duel.gm, "gm undo")


async def test_a_readied_action_stales_the_buttons_as_it_is_set_off(table):
    await table.run(table.gm, "encounter start", system="2d10")
    await table.run(table.ana, "character create", name="Hale", stats="hp 9")
    await table.run(table.gm, "npc add", name="Orc", stats="hp 9")
    table.dice.load(d10=[9, 9, 2, 2])
    await table.run(table.gm, "next")
    await table.run(table.ana, "2d10 ready", trigger="it moves")
    await table.run(table.ana, "next")
    before = prompt_number(table)
    assert (await table.run(table.ana, "2d10 trigger")).labels and prompt_number(table) > before


async def test_yielding_from_the_card_stales_its_buttons(table):
    await table.run(table.gm, "encounter start", system="24")
    await table.run(table.ana, "character create", name="Hale", stats="stamina 6")
    await table.run(table.bo, "character create", name="Ivo", stats="stamina 6")
    await table.run(table.gm, "npc add", name="Reaver", template="Reaver")
    table.dice.load(d12=[6] * 6)
    await table.run(table.gm, "gm turn", target="Hale")
    await table.click(table.ana, "More actions…")
    before = prompt_number(table)
    await table.click(table.ana, "Yield")
    assert (await table.sheet("Hale"))["status"] == "down" and prompt_number(table) > before
