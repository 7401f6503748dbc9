import json

import pytest

from bot.features.library import random_tables
from bot.store import application

SEWER = "1-2 rats; 3 [[d4]] goblins; 4-6 dripping water"


@pytest.fixture
async def sewer(duel):
    assert (await duel.run(duel.gm, "random save", name="Sewer", rows=SEWER)).private
    return duel


async def log(table):
    return (await (await table.run(table.gm, "encounter log")).file()).decode()


async def test_a_roll_shows_and_logs_its_row_alone(sewer):
    sewer.dice.load(d6=3, d4=2)
    shown = (await sewer.run(sewer.gm, "random roll", name="sew")).public_text
    assert "**2** goblins" in shown and "d6 (3)" in shown and "dripping" not in shown
    assert "goblins" in await log(sewer)


async def test_a_secret_roll_shows_the_channel_neither_name_nor_row(sewer):
    sewer.dice.load(d6=1)
    reply = await sewer.run(sewer.gm, "random roll", name="Sewer", secret=True)
    assert reply.result.response.ephemeral and "rats" in reply.text
    assert reply.public_text == f"🔒 {sewer.gm.mention} rolls in secret."
    assert "rats" not in await log(sewer)


async def test_rows_stay_text(duel):
    await duel.run(duel.gm, "random save", name="Loud", rows="**all** @everyone")
    assert "\\*\\*all\\*\\* @\u200beveryone" in (await duel.run(duel.gm, "random roll", name="Loud")).text


async def test_the_form_opens_with_the_rows_and_hands_back_bad_ones(sewer):
    form = await sewer.run(sewer.gm, "random save", name="sewer")
    assert "1-2 rats\\n3 [[d4]] goblins" in json.dumps(form.bodies)
    refused = await sewer.submit(sewer.gm, form, name="Sewer", rows="1 bats\n3 eels")
    assert refused.private and "Row 2" in refused.text and "```\n1 bats\n3 eels\n```" in refused.text
    form = await sewer.run(sewer.gm, "random save", name="sewer")
    saved = await sewer.submit(sewer.gm, form, name="Sewer", rows="bats\n[[Eels]]")
    assert saved.private and SEWER in saved.text and "**Eels**, which you have yet to save" in saved.text


async def test_players_and_other_gms_get_nothing(sewer):
    for command in ("save", "roll", "list", "delete"):
        assert "GMs" in await sewer.refused(sewer.ana, f"random {command}", name="Sewer")
    assert await sewer.suggested(sewer.ana, "random roll", "name") == []
    other = sewer.next_door()
    await other.run(other.bo, "encounter start")
    assert "no random table" in await other.refused(other.bo, "random roll", name="Sewer")


async def test_co_gms_share_once_they_run_the_table(sewer):
    other = sewer.next_door()
    await other.run(other.bo, "encounter start")
    await other.run(other.bo, "random save", name="Bog", rows="mud")
    await sewer.run(sewer.gm, "table gm", user=sewer.bo)
    assert await other.suggested(other.bo, "random roll", "name") == ["Bog", "Sewer"]
    assert await sewer.suggested(sewer.gm, "random roll", "name") == ["Sewer"]
    await sewer.run(sewer.bo, "random save", name="Sewer", rows="eels")
    assert await sewer.suggested(sewer.gm, "random roll", "name") == ["Bog", "Sewer"]
    assert sewer.query("SELECT user_id FROM random_tables WHERE text = 'eels'") == [(sewer.gm.id,)]


async def test_deleting_hands_the_rows_back_and_makes_room(sewer, monkeypatch):
    monkeypatch.setattr(random_tables, "MOST_TABLES", 1)
    assert "makes room" in await sewer.refused(sewer.gm, "random save", name="Bog", rows="mud")
    assert "dripping" in (await sewer.run(sewer.gm, "random list", name="Sewer")).text
    deleted = await sewer.run(sewer.gm, "random delete", name="Sewer")
    assert deleted.private and SEWER in deleted.text
    assert "none yet" in (await sewer.run(sewer.gm, "random list")).text


async def test_they_are_exported_and_stay_only_with_co_gms(sewer):
    await sewer.run(sewer.gm, "table gm", user=sewer.bo)
    exported = json.loads(await (await sewer.run(sewer.gm, "privacy export")).file())
    assert [each["rows"] for each in exported["random_tables"]] == [SEWER.replace("; ", "\n")]
    await sewer.run(sewer.gm, "privacy forget")
    await sewer.click(sewer.gm, "Forget me for good")
    assert sewer.query("SELECT user_id, name FROM random_tables") == [(sewer.bo.id, "Sewer")]


async def test_they_go_with_their_server(sewer):
    sewer.query("INSERT INTO random_tables (guild_id, user_id, key, name, text) VALUES (7, 8, 'bog', 'Bog', 'mud')")
    async with sewer.env.bot.database.transaction() as db:
        assert 7 in await application.known_guilds(db)
        application.keep_until(db, [7], 0)
        application.purge_guilds(db, 1)
    assert sewer.query("SELECT name FROM random_tables") == [("Sewer",)]
