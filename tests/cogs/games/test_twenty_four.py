import io

import pytest
from PIL import Image

from bot.pictures.twenty_four import MOST_SHOWN, WIDTH, board, links, shown
from tests.rules.games.twenty_four.fight import Fight

IRA = "melee 2, lore 4, armor light, weapon Maul two-handed crushing, tag Veteran, tag Brawler"
GUARD = "melee 1, stamina 137, armor medium, weapon Sword"


@pytest.fixture
async def fight(table, dice):
    """Ana's Ira is up, and rolls 2d10+4 for Melee. She is at Melee with Guard, against whom the DC is 14."""
    await table.run(table.gm, "encounter start", system="24")
    await table.run(table.ana, "character create", name="Ira", stats=IRA)
    await table.run(table.gm, "npc add", name="Guard", stats=GUARD)
    dice.load(d12=[10, 9, 2, 3])
    await table.run(table.gm, "next")
    await table.run(table.gm, "24 range", target="Ira", other="foes", state="melee")
    return table


async def test_a_check_needs_no_table(table, dice):
    dice.load(d6=5)
    reply = await table.run(table.bo, "24 check", dc=13, rank=3, leverage=2, pressure=9, rolled="3 9", say="I leap")
    assert not reply.private
    for part in ("I leap", "**20**", "**Success** against DC 16", "Rolled by hand: d8 (3), d10 (9)"):
        assert part in reply.text
    assert "Give `rank`" in await table.refused(table.bo, "24 check", dc=13, skill="lore")


async def test_a_check_takes_the_callers_skill_and_the_house_rules_and_leaves_the_turn(fight, dice):
    await fight.run(fight.gm, "table set", setting="pressure_cap", value="1")
    before = await fight.export()
    dice.load(d8=[2, 3], d12=[1, 1])
    assert "Lore **13**" in (await fight.run(fight.ana, "24 check", dc=13, skill="lore")).text
    assert "DC 14" in (await fight.run(fight.bo, "24 check", dc=13, pressure=3)).text
    assert (await fight.export())["combatants"] == before["combatants"]
    assert "no 24-System sheet" in await fight.refused(fight.bo, "24 check", dc=13, skill="lore")


async def test_the_other_commands_are_refused_in_another_system(duel):
    assert "this table plays Corpses" in await duel.refused(duel.ana, "24 act", intent="harm", target="Ogre")
    assert "this table plays Corpses" in await duel.refused(duel.ana, "24 board")


async def test_a_whole_turn_is_played_from_buttons_and_its_choices_stay_in_one_message(fight, dice):
    await fight.run(fight.ana, "status")
    dice.load(d10=[10, 3])
    await fight.click(fight.ana, "Attack Guard")
    messages = len(fight.public())
    for label in ("Minor and property", "Legs", "Push"):
        await fight.click(fight.ana, label)
    assert len(fight.public()) == messages
    assert (await fight.click(fight.ana, "Hold")).pings == {"gm"}
    guard = await fight.sheet("Guard")
    assert (guard["stamina"], guard["legs"], guard["ranges"]) == (136, 1, {"Ira": "separated"})


async def test_act_takes_tags_and_physical_dice_and_only_the_gm_gives_a_dc(fight, dice):
    assert await fight.suggested(fight.ana, "24 act", "tags", "Veteran, b") == ["Veteran, Brawler"]
    assert await fight.suggested(fight.bo, "24 act", "tags", who="Guard") == []
    assert await fight.refusal_code(fight.ana, "24 act", intent="harm", target="Guard", dc=2) == "not allowed"
    assert await fight.refusal_code(fight.ana, "24 act", intent="dance", target="Guard") == "unknown name"
    dice.load(d6=1)
    reply = await fight.run(fight.ana, "24 act", intent="con", target="Guard", tags="Veteran, Brawler", rolled="6 6")
    assert "Veteran +1, Brawler +1" in reply.text and "**16**" in reply.text
    assert reply.labels == ["harm", "position", "control", "tempo", "read", "Write it up", "Board"]


async def test_an_action_out_of_turn_can_be_queued(fight, dice):
    await fight.run(fight.gm, "24 act", intent="read", target="Ira", who="Guard", dc=30)
    await fight.click(fight.gm, "Queue it")
    dice.load(d12=[1, 2])
    assert "**Miss** against DC 30" in (await fight.run(fight.ana, "next")).text


async def test_a_blocked_push_pings_the_one_who_must_answer(fight, dice):
    await fight.run(fight.gm, "24 terrain", spots="wall, hazard")
    await fight.run(fight.gm, "24 place", target="Guard", at="wall")
    dice.load(d10=[5, 6])
    await fight.run(fight.ana, "attack", target="Guard")
    reply = await fight.click(fight.ana, "Push")
    assert reply.pings == {"gm"} and "137" not in reply.text and "135" not in reply.text
    assert await fight.refusal_code(fight.ana, "answer", choice="Strain") == "not allowed"


async def test_orders_deadlines_and_autopilot_keep_a_slow_fight_moving(fight, dice):
    await fight.run(fight.gm, "table set", setting="pace", value="play-by-post")
    await fight.run(fight.gm, "gm autopilot", target="foes")
    for answer in ("Drain stamina", "Damage armor"):
        await fight.run(fight.ana, "orders add", question="consequence", answer=answer)
    dice.load(d10=[10, 3])
    await fight.run(fight.ana, "attack", target="Guard")
    dice.load(d10=1, d12=2)
    later = await fight.wait(hours=25)
    assert "Two Minors" in later.text and "**Guard** attacks **Ira**" in later.text
    assert (await fight.sheet("Guard"))["integrity"] == 1 and (await fight.export())["round"] == 2


async def test_an_open_question_survives_export_and_import(fight, dice):
    dice.load(d10=[5, 6])
    await fight.run(fight.ana, "attack", target="Guard")
    file, there = await (await fight.run(fight.gm, "gm export")).file(), fight.next_door()
    await there.run(fight.gm, "gm import", file=("table.json", file))
    await there.click(fight.ana, "Force reaction")
    guard = await there.sheet("Guard")
    assert (guard["conditions"], list(guard["ranges"].values())) == (["provoked"], ["melee"])


async def test_reaching_a_goal_offers_the_gm_the_end(fight, dice):
    await fight.run(fight.gm, "24 goal", side="party", needed=1)
    dice.load(d10=[5, 6])
    await fight.run(fight.ana, "attack", target="Guard")
    reply = await fight.run(fight.ana, "answer", choice="Advance goal")
    assert "the fight is won" in reply.text and "End the fight" in reply.labels


async def test_a_side_can_flee_together_and_undo_brings_it_back(fight, dice):
    dice.load(d12=[1, 1])
    await fight.run(fight.gm, "npc add", name="Thug", template="Footpad")
    await fight.refused(fight.ana, "24 yield", who="Guard")
    await fight.run(fight.gm, "24 yield", who="foes", flee=True)
    assert [(await fight.sheet(name))["conditions"] for name in ("Guard", "Thug")] == [["fled"], ["fled"]]
    await fight.run(fight.gm, "gm undo")
    assert (await fight.sheet("Thug"))["status"] == "active"


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("24 range", {"target": "Ira", "other": "Guard", "state": "grapple"}),
        ("24 terrain", {"spots": "wall"}),
        ("24 place", {"target": "Ira", "at": "open"}),
        ("24 goal", {"side": "party", "needed": 1}),
    ],
)
async def test_only_a_gm_sets_the_scene(fight, command, options):
    assert await fight.refusal_code(fight.ana, command, **options) == "not allowed"


async def test_the_board_is_a_picture_with_a_text_version_that_hides_foes(fight):
    await fight.run(fight.gm, "24 terrain", spots="high ground")
    await fight.run(fight.gm, "24 place", target="Ira", at="high")
    await fight.run(fight.gm, "gm condition", target="Guard", name="pinned")
    await fight.run(fight.gm, "24 board")
    message = fight.public()[-1]
    assert "at Melee with Guard · on high ground" in message.content and "pinned" in message.content
    assert "137" not in message.content
    assert Image.open(io.BytesIO(await message.attachments[0].read())).width == WIDTH


def test_the_picture_gives_away_nothing_of_a_hidden_foe():
    weak, strong = Fight(guard="stamina 2").state, Fight(guard="stamina 9, armor heavy").state
    assert board(weak, secrets=False) == board(strong, secrets=False)
    assert board(weak, secrets=True) != board(strong, secrets=True)


def test_a_crowded_picture_keeps_those_in_reach_and_no_links_overlap():
    fight = Fight()
    for number in range(20):
        fight.join(f"{'W' * 60} {number}", near="Ira" if number >= 17 else None)
    rows = shown(fight.state)
    assert len(rows) == MOST_SHOWN
    assert [(link.top, link.bottom, link.lane) for link in links(fight.state, rows)] == [
        (0, n, n) for n in (1, 2, 3, 4)
    ]
    assert Image.open(io.BytesIO(board(fight.state, secrets=False))).width == WIDTH


async def test_no_standing_order_names_a_spot(fight):
    assert await fight.refusal_code(fight.ana, "orders add", question="consequence", answer="hazard") == "unknown name"


async def test_help_on_a_spot_opens_terrain(fight):
    for spot in ("wall", "corner", "cover", "slippery", "high ground", "hazard"):
        assert "All of terrain" in (await fight.run(fight.ana, "help", topic=spot)).text, spot
