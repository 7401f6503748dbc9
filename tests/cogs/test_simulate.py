import pytest

from bot.analysis.workers import Workers
from cogs.simulate import SIMULATIONS_PER_MINUTE


@pytest.fixture
def no_workers(monkeypatch):
    """Jobs run in this process, which saves starting one."""

    async def run(self, job, *args, **options):
        return job(*args, **options | {"chart": False})

    monkeypatch.setattr(Workers, "run", run)


async def test_the_gm_gets_a_private_forecast_with_a_chart_and_the_table_is_untouched(duel):
    before = await duel.export(), len(duel.public())
    reply = await duel.run(duel.gm, "simulate", fights=5)
    assert reply.private and reply.deferred
    assert "The party wins" in reply.text and "over 5 fights." in reply.text
    assert "**Brynn** · wounded" in reply.text and "Ogre" not in reply.text
    assert (await reply.file()).startswith(b"\x89PNG")
    assert (await duel.export(), len(duel.public())) == before


async def test_a_player_is_refused(duel):
    assert "Only a GM" in await duel.refused(duel.ana, "simulate")


async def test_an_encounter_with_no_foes_is_refused(duel):
    await duel.run(duel.gm, "npc remove", target="Ogre")
    assert "No foe is standing" in await duel.refused(duel.gm, "simulate")


async def test_each_user_gets_a_few_a_minute(duel, no_workers):
    for _ in range(SIMULATIONS_PER_MINUTE):
        await duel.run(duel.gm, "simulate", fights=1)
    assert "Try again in" in await duel.refused(duel.gm, "simulate", fights=1)
    await duel.wait(seconds=61)
    assert "over 1 fight." in (await duel.run(duel.gm, "simulate", fights=1)).text
