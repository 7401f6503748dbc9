"""The narration of a queued turn that never runs stays its writer's."""

import json

import pytest

BELLS = "For the drowned bells! " * 5 + "And for the Fens!"


async def listed(table, user):
    return (await table.run(user, "orders list")).text


async def queue(table, user, command, **options):
    await table.run(user, command, **options)
    await table.click(user, "Queue it")


@pytest.fixture
async def queued(duel):
    await duel.run(duel.gm, "npc add", name="Goblin")
    await duel.run(duel.gm, "gm turn", target="Ogre")
    await queue(duel, duel.ana, "attack", target="Goblin", say=BELLS)
    return duel


@pytest.fixture
async def dropped(queued):
    await queued.run(queued.gm, "gm damage", target="Goblin", amount="9")
    assert "`/orders list`" in (await queued.run(queued.gm, "gm turn", target="Brynn")).text
    return queued


async def test_it_is_whole_private_and_kept_until_it_is_discarded(dropped):
    await dropped.run(dropped.gm, "encounter end")
    await dropped.run(dropped.gm, "encounter start")
    assert "bells" not in await listed(dropped, dropped.gm)
    assert BELLS in await listed(dropped, dropped.ana)
    await dropped.click(dropped.ana, "Discard unposted narration")
    assert "no orders" in await listed(dropped, dropped.ana)


@pytest.mark.parametrize(
    ("command", "options"), [("encounter end", {}), ("leave", {"who": "Brynn"}), ("orders clear", {"who": "Brynn"})]
)
async def test_whatever_the_gm_does_to_a_queue_keeps_it(queued, command, options):
    await queued.run(queued.gm, command, **options)
    assert BELLS in await listed(queued, queued.ana)


async def test_it_stays_with_its_writer_when_the_character_changes_hands(queued):
    await queued.run(queued.gm, "character give", who="Brynn", user=queued.bo)
    assert BELLS in await listed(queued, queued.ana) and "bells" not in await listed(queued, queued.bo)


async def test_an_npcs_goes_to_the_gm(queued):
    await queue(queued, queued.gm, "attack", who="Goblin", target="Brynn", say="Shinies!")
    await queued.run(queued.gm, "npc remove", target="Goblin")
    assert "Shinies!" in await listed(queued, queued.gm) and "Shinies!" not in await listed(queued, queued.ana)


async def test_a_queue_that_its_writer_clears_leaves_nothing(queued):
    assert "Cleared 1 queued turn for **Brynn**." in (await queued.run(queued.ana, "orders clear")).text
    assert "no orders" in await listed(queued, queued.ana)


async def test_once_it_has_run_after_all_it_is_not_listed_even_after_a_redo(dropped):
    await dropped.run(dropped.gm, "gm undo", steps=2)
    assert "never posted" not in await listed(dropped, dropped.ana)
    dropped.dice.load(d20=[15, 2], d8=1)
    await dropped.run(dropped.gm, "orders add", who="Goblin", question="defense", answer="Dodge")
    assert BELLS in (await dropped.run(dropped.gm, "gm turn", target="Brynn")).text
    await dropped.run(dropped.gm, "gm undo")
    await dropped.run(dropped.gm, "gm redo")
    assert "no orders" in await listed(dropped, dropped.ana)


async def test_privacy_exports_and_forgets_it(dropped):
    exported = json.loads(await (await dropped.run(dropped.ana, "privacy export")).file())
    assert exported["dropped_narration"] == [{"channel": str(dropped.channel.id), "for": "Brynn", "text": BELLS}]
    await dropped.run(dropped.ana, "privacy forget")
    await dropped.click(dropped.ana, "Forget me for good")
    assert dropped.query("SELECT * FROM dropped_narration") == []


async def test_forgetting_keeps_nothing_of_the_queue_that_it_drops(queued):
    await queued.run(queued.ana, "privacy forget")
    await queued.click(queued.ana, "Forget me for good")
    assert queued.query("SELECT * FROM dropped_narration") == []
