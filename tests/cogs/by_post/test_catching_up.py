"""What the log, the recap, the inbox and `/orders clear` tell is true and whole."""

import pytest
from markdown_it import MarkdownIt


async def log(table, user, **options):
    return (await (await table.run(user, "encounter log", **options)).file()).decode()


async def test_an_earlier_fights_log_outlasts_the_next_fight(duel):
    await duel.run(duel.gm, "gm damage", target="Ogre", amount="4")
    await duel.run(duel.gm, "encounter end")
    await duel.click(duel.gm, "Next fight")
    await duel.run(duel.gm, "npc add", name="Goblin")
    await duel.run(duel.gm, "encounter end")
    await duel.run(duel.gm, "encounter start", name="The Crypt")
    labels = await duel.suggested(duel.ana, "encounter log", "which")
    assert labels[:-1] == ["The Crypt · 2026-01-01 · #3", "Encounter · 2026-01-01 · #2", "Encounter · 2026-01-01 · #1"]
    first = await log(duel, duel.ana, which=labels[2])
    assert "Ogre" in first and "Goblin" not in first and "133" not in first
    assert "133" in await log(duel, duel.gm, which=labels[2])
    assert await log(duel, duel.ana) == await log(duel, duel.ana, which="the crypt") == "# The Crypt (Corpses)\n"


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=go()>",
        "![a](https://example.org/a.png)",
        "[a](javascript:go())",
        "\\<b>x \\\\<b>x",
        "``a```<b>x`",
        "https://example.org/![a](//example.org/a.png)",
        "[a]: //example.org/a.png",
        "<!-- x",
    ],
)
async def test_nothing_that_was_typed_is_live_in_the_log(table, text):
    await table.run(table.gm, "encounter start", name=text)
    await table.run(table.ana, "character create", name=text, stats="hp 5")
    await table.run(table.ana, "say", text=f"{text}\n\n![a]")
    table.dice.load(d6=3)
    await table.run(table.ana, "roll", dice=f"d6 # {text}")
    blocks = MarkdownIt("commonmark").parse(await log(table, table.ana))
    kinds = {token.type for block in blocks for token in (block, *(block.children or ()))}
    assert not kinds & {"html_inline", "html_block", "image", "link_open"}


async def test_a_name_with_a_tag_reads_as_it_was_typed(duel):
    await duel.run(duel.gm, "npc add", name="<q>Bob")
    assert "<strong>&lt;q&gt;Bob</strong>" in MarkdownIt("commonmark").render(await log(duel, duel.ana))


@pytest.mark.parametrize("options", [{}, {"who": "party"}])
async def test_clearing_says_that_the_players_own_orders_stay(duel, options):
    await duel.run(duel.ana, "orders add", question="defense", answer="Dodge")
    await duel.run(duel.gm, "orders add", question="defense", answer="Take It", who=options.get("who", "Brynn"))
    told = (await duel.run(duel.gm, "orders clear", **options)).text
    assert "Cleared 1 order for" in told and "a player has set for **Brynn** stays" in told
    assert "stays" not in (await duel.run(duel.gm, "orders clear", who="Brynn")).text
    assert "no orders" in (await duel.run(duel.ana, "orders list")).text


@pytest.mark.parametrize("command", ["inbox", "recap"])
async def test_someone_who_is_away_is_told_so(duel, command):
    await duel.run(duel.ana, "away", cover=duel.bo)
    await duel.run(duel.gm, "gm turn", target="Brynn")
    told = (await duel.run(duel.ana, command)).text
    assert "Nothing" not in told and "marked away" in told and duel.bo.mention in told
    assert "waiting for **Brynn** now" in told and "`/away back:True`" in told


async def test_a_recap_has_a_revealed_rolls_result(duel):
    duel.dice.load(d100=73)
    await duel.run(duel.gm, "roll", dice="d100", secret="me")
    await duel.click(duel.gm, "Reveal")
    assert "**73**" in (await duel.run(duel.ana, "recap")).text


@pytest.mark.parametrize(
    ("command", "options"), [("counter", {"name": "gold", "change": "+5"}), ("character edit", {"stats": "xp 3"})]
)
async def test_a_change_to_a_sheet_is_not_playing(duel, command, options):
    await duel.run(duel.gm, "say", text="The bridge falls.")
    await duel.run(duel.ana, command, **options)
    assert "The bridge falls." in (await duel.run(duel.ana, "recap")).text


async def test_a_recap_keeps_the_readers_own_part_of_a_long_run(duel):
    await duel.run(duel.bo, "character create", name="Vex", stats="hp 5")
    await duel.run(duel.gm, "npc add", name="Rat", count=6, stats="hp 5, weapon Bite d4 piercing")
    await duel.run(duel.ana, "orders add", question="defense", answer="Dodge")
    await duel.run(duel.gm, "gm set", target="Brynn", stats="hp 90, armor 0")
    await duel.run(duel.gm, "table set", setting="pace", value="play by post")
    await duel.run(duel.gm, "gm autopilot", target="foes", focus="Brynn")
    duel.dice.load(draws=[*(f"Rat {number}" for number in range(1, 7)), "Vex"], d20=[19, 2] * 6, d4=[1] * 6)
    await duel.run(duel.gm, "draw")
    own, others = [(await duel.run(user, "recap")).text for user in (duel.ana, duel.bo)]
    assert all(f"{left}/90" in own for left in range(84, 90)) and "87/90" not in others
