"""What keeps a table from waiting on one player: short questions, fallbacks, focus and longer queues."""

import pytest

from tests.cogs.steps import draw, miss_brynn


@pytest.fixture
async def trio(duel):
    """The duel, with Bo's frail Wren."""
    await duel.run(duel.bo, "character create", name="Wren", stats="hp 9")
    return duel


async def target_of_ogre(table, *draws):
    table.dice.load(d20=[18, 2], d10=1, draws=["Ogre", *draws, "Brynn"])
    text = (await table.run(table.gm, "draw")).text
    return next(name for name in ("Brynn", "Wren") if f"attacks **{name}**" in text)


async def test_a_short_question_lapses_early_and_is_no_absence(post):
    await post.run(post.gm, "table set", setting="question_deadline", value="2h")
    await miss_brynn(post)
    post.dice.load(draws=["Brynn"])
    assert "takes the default" in (await post.wait(hours=3)).text
    assert (await post.wait(hours=10)).silent
    assert "lapses" not in post.query("SELECT clock FROM tables")[0][0]


async def test_setting_it_restarts_the_open_question(post):
    await miss_brynn(post)
    await post.run(post.gm, "table set", setting="question_deadline", value="2h")
    assert "Half the time" in (await post.wait(hours=1, seconds=60)).text


async def test_the_partys_fallback_waits_for_a_player_who_is_here(post):
    await post.run(post.gm, "orders add", question="defense", answer="Take It", who="party")
    assert (await miss_brynn(post)).pings == {"ana"}
    post.dice.load(d10=1, d8=1, draws=["Brynn"])
    assert "the GM's fallback: **Take It**" in (await post.wait(hours=25)).text


@pytest.mark.parametrize("covered", [False, True])
async def test_it_answers_at_once_for_one_who_is_away_with_no_cover(duel, covered):
    await duel.run(duel.gm, "orders add", question="defense", answer="Dodge", who="party")
    await duel.run(duel.ana, "away", **{"cover": duel.bo} if covered else {})
    assert ("fallback order" in (await miss_brynn(duel)).text) != covered


@pytest.mark.parametrize(
    ("focus", "away", "draws", "target"),
    [
        (None, False, [], "Wren"),
        (None, True, [], "Brynn"),
        ("weakest", True, [], "Wren"),
        ("Brynn", False, [], "Brynn"),
        ("random", False, ["Brynn"], "Brynn"),
    ],
)
async def test_autopilot_goes_for_its_focus(trio, focus, away, draws, target):
    if away:
        await trio.run(trio.bo, "away")
    await trio.run(trio.gm, "gm autopilot", target="foes", **{"focus": focus} if focus else {})
    assert await target_of_ogre(trio, *draws) == target


async def test_one_foe_can_be_taken_off_its_sides_focus(trio):
    assert "Brynn" not in (await trio.run(trio.gm, "gm autopilot", target="foes", focus="Brynn")).public_text
    await trio.run(trio.gm, "gm autopilot", target="Ogre")
    assert await target_of_ogre(trio) == "Wren"


async def test_a_focus_has_to_be_a_foe(trio):
    assert "own side" in await trio.refused(trio.gm, "gm autopilot", target="Ogre", focus="Ogre")


async def test_what_does_not_fit_in_a_turn_runs_in_the_next_and_undo_gives_it_back(post):
    await draw(post, "Ogre")
    for say in ("First.", "Second.", "Third."):
        await post.run(post.ana, "attack", target="Ogre", say=say)
        await post.click(post.ana, "Queue it")
    post.dice.load(d20=[15, 2, 15, 2], d8=[1, 1], draws=["Brynn", "Brynn", "End Round", "Ogre"])
    played = (await post.run(post.gm, "draw")).text
    assert "First." in played and "Second." in played and "Third." not in played
    left = (await post.run(post.ana, "orders list")).text
    assert "Third." in left and "Second." not in left
    await post.run(post.gm, "gm undo")
    assert "First." in (await post.run(post.ana, "orders list")).text
