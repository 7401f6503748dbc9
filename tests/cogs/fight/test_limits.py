"""The limits that keep one table from holding up the rest. `benchmarks.stalls` has the times."""

import pytest

from rules.chance import RandomDice


@pytest.fixture
def dice():
    return RandomDice(5)


@pytest.fixture
async def horde(duel):
    await duel.run(duel.gm, "npc add", name="Rat", stats="hp 9", count=98)
    return duel


async def test_a_long_reply_becomes_a_file(horde):
    names = "; ".join(f"Curse number {number}" for number in range(10))
    await horde.run(horde.gm, "gm turn", target="Brynn")
    reply = await horde.run(horde.gm, "gm condition", target="foes", name=names)
    assert len(reply.bodies) == 1
    assert (await reply.file()).decode().count("has the condition **Curse number") == 990
    assert "**Rat 98** has the condition **Curse number 9**" in reply.text


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("gm condition", {"target": "foes", "name": ";".join("abcdefghijk")}, "10 conditions"),
        ("gm heal", {"target": ",".join(map(str, range(101)))}, "100 names"),
        ("gm set", {"target": "foes", "stats": ",".join(["armor += 1"] * 11)}, "1,000 entries"),
    ],
)
async def test_too_much_at_once_is_refused_by_its_limit(horde, command, options, why):
    assert why in await horde.refused(horde.gm, command, **options)


async def test_a_table_has_room_for_only_so_many_sheets_and_orders(duel):
    arsenal = ", ".join(f"weapon Blade {number} d6 slashing" for number in range(100))
    assert "300 KB" in await duel.refused(duel.gm, "npc add", name="Smith", stats=arsenal, count=90)
    await duel.run(duel.gm, "npc add", name="Smith", stats=arsenal, count=25)
    assert "300 KB" in await duel.refused(duel.gm, "npc add", name="Smith", stats=arsenal, count=10)
    for below in range(38):
        await duel.run(duel.gm, "orders add", question="defense", answer="Dodge", below=below, who="Smith *, Ogre")
    await duel.wait(seconds=30)
    why = await duel.refused(duel.gm, "orders add", question="defense", answer="Parry", who="Smith *")
    assert "1,000 orders" in why


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("npc add", {"name": "Sneak", "hidden": True}),
        ("gm set", {"target": "Lurker", "stats": "item Rope"}),
        ("loot", {"edit": "item Rope"}),
    ],
)
async def test_hidden_foes_and_loot_take_up_room_too(duel, monkeypatch, command, options):
    await duel.run(duel.gm, "npc add", name="Lurker", hidden=True)
    monkeypatch.setattr("bot.session.referee.MOST_STORED", 1_000)
    assert "1 KB in all" in await duel.refused(duel.gm, command, **options)


async def test_automatic_play_that_runs_out_of_time_stops_for_a_continue_and_still_gets_on(duel, monkeypatch):
    monkeypatch.setattr("bot.session.automatic._MOST_SECONDS", -1)
    await duel.run(duel.gm, "gm autopilot", target="Brynn, Ogre")
    reply = await duel.run(duel.gm, "draw")
    assert "slow to work out" in reply.text and reply.text.count(" attacks ") == 1
    assert "chit is drawn" in (await duel.click(duel.gm, "Continue")).text


async def test_ranges_between_everyone_are_told_in_a_line(table):
    await table.run(table.gm, "encounter start", system="24")
    await table.run(table.gm, "npc add", name="Rat", stats="stamina 3", count=30)
    assert "435 pairs" in (await table.run(table.gm, "24 range", target="*", other="*", state="melee")).text
    assert set((await table.sheet("Rat 7"))["ranges"].values()) == {"melee"}


async def test_every_snapshot_goes_once_undo_stops_reaching_it(duel):
    for _ in range(30):
        await duel.run(duel.gm, "gm damage", target="Ogre", amount="1")
    await duel.run(duel.gm, "encounter end")
    await duel.run(duel.gm, "encounter start")
    assert duel.query("SELECT count(snapshot) FROM steps") == [(1,)]


async def test_earlier_snapshots_are_compressed_and_undo_still_reaches_them(duel):
    hp = (await duel.sheet("Ogre"))["hp"]
    for _ in range(60):
        await duel.run(duel.gm, "gm set", target="Ogre", stats="max hp += 1, hp += 1")
    [(texts, blobs)] = duel.query("SELECT sum(typeof(snapshot) = 'text'), sum(typeof(snapshot) = 'blob') FROM steps")
    assert texts <= 25 < blobs
    await duel.run(duel.gm, "gm undo", steps=60)
    assert (await duel.sheet("Ogre"))["hp"] == hp
    await duel.run(duel.gm, "gm redo")
    assert (await duel.sheet("Ogre"))["hp"] == hp + 1


async def test_undo_ends_after_thirty_idle_days_but_only_between_encounters(duel):
    for _ in range(30):
        await duel.run(duel.gm, "gm set", target="Brynn", stats="gold += 1")
    await duel.wait(hours=24 * 40)
    await duel.run(duel.gm, "gm undo")
    await duel.run(duel.gm, "encounter end")
    await duel.wait(hours=24 * 29)
    await duel.restart()
    await duel.run(duel.gm, "gm set", target="Brynn", stats="gold += 1")
    await duel.wait(hours=24 * 29)
    assert duel.query("SELECT count(snapshot) FROM steps")[0][0] > 30
    await duel.wait(hours=25)
    assert duel.query("SELECT count(snapshot) FROM steps") == [(2,)]
    assert "30 idle days" in await duel.refused(duel.gm, "gm undo")
    await duel.run(duel.gm, "gm set", target="Brynn", stats="gold 0")
    await duel.run(duel.gm, "gm undo")
    assert (await duel.sheet("Brynn"))["gold"] == 30 and b"ends" in await (
        await duel.run(duel.ana, "encounter log")
    ).file()
