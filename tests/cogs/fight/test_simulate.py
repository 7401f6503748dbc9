import asyncio
import re
import sys
from unittest.mock import AsyncMock

import discord
import pytest

from bot.analysis import simulate
from bot.analysis.workers import Workers
from bot.delivery.bursts import BURST
from cogs.fight.simulate import SIMULATIONS_PER_MINUTE
from rules.auto.fight import Fight
from rules.errors import Refusal
from rules.text import counted
from tests.cogs.steps import bring
from tests.rules.packs.examples import VENOM

TWIN = "level 1, str 0, dex 0, armor 0, hp 3, minion, no weapon, weapon Club d8 bludgeoning"


@pytest.fixture
def no_workers(monkeypatch):
    """Jobs run in this process, which saves starting one."""

    async def run(self, job, *args):
        await asyncio.sleep(0)
        return job(*args)

    monkeypatch.setattr(Workers, "run", run)
    monkeypatch.setattr(simulate, "idle_cores", lambda: 1)
    monkeypatch.setattr("bot.pictures.simulation.forecast_chart", lambda forecast: b"%d" % forecast.fights)


class Clock:
    """It moves only as fights are played."""

    def __init__(self):
        self.now, self.per_fight = 0.0, 0.125

    def __call__(self):
        return self.now


@pytest.fixture
async def clock(duel, no_workers, monkeypatch):
    """For a duel that either side may win."""
    clock, finish = Clock(), Fight.finish

    def timed(fight):
        clock.now += clock.per_fight / 2  # each is played with simple players and with smart ones
        return finish(fight)

    monkeypatch.setattr(Fight, "finish", timed)
    monkeypatch.setattr(simulate, "perf_counter", clock)
    monkeypatch.setattr(sys.modules["cogs.fight.simulate"], "perf_counter", clock)
    for name in ("Brynn", "Ogre"):
        await duel.run(duel.gm, "gm set", target=name, stats=TWIN)
    return clock


async def answers(table, **options):
    """Each text that `/simulate` shows, until it has stopped sharpening."""
    log = table.env.http_requests
    before = len(log)
    await table.run(table.gm, "simulate", **options)
    await asyncio.gather(*table.env.bot.get_cog("Simulate").sharpening)
    return [each.json["content"] for each in table.env.http_requests[before:] if "content" in (each.json or {})]


def forecasts(table):
    return [each for each in table.channel.history(viewer=table.gm) if "wounded" in each.content]


def fights_in(text):
    return int(re.search(r"over ([\d,]+) fight", text)[1].replace(",", ""))


async def test_the_gm_gets_a_private_forecast_with_a_chart_and_the_table_is_untouched(duel):
    await duel.wait(seconds=BURST)  # or the pinned card would be posted while a slow worker starts
    before = await duel.export(), len(duel.public())
    reply = await duel.run(duel.gm, "simulate", fights=5)
    assert reply.private and reply.deferred
    assert "The party wins" in reply.text and "over 5 fights." in reply.text
    assert "**Brynn** · wounded" in reply.text and "Ogre" not in reply.text
    assert (await reply.file()).startswith(b"\x89PNG")
    assert (await duel.export(), len(duel.public())) == before


async def test_a_player_is_refused(duel):
    assert await duel.refusal_code(duel.ana, "simulate") == "not allowed"


async def test_an_encounter_with_no_foes_is_refused(duel):
    await duel.run(duel.gm, "npc remove", target="Ogre")
    assert "No foe is standing" in await duel.refused(duel.gm, "simulate")


async def test_the_gm_is_told_that_hidden_foes_are_left_out(duel, no_workers):
    await duel.run(duel.gm, "npc add", name="Lurker", stats="hp 9", hidden=True)
    assert "Left out, being in hiding: **Lurker**" in (await duel.run(duel.gm, "simulate", fights=5)).text
    await duel.run(duel.gm, "npc remove", target="Ogre")
    assert "The only foes are in hiding" in await duel.refused(duel.gm, "simulate")


async def test_each_user_gets_a_few_a_minute(duel, no_workers):
    for _ in range(SIMULATIONS_PER_MINUTE):
        await duel.run(duel.gm, "simulate", fights=1)
    assert "Try again in" in await duel.refused(duel.gm, "simulate", fights=1)
    await duel.wait(seconds=61)
    assert "over 1 fight." in (await duel.run(duel.gm, "simulate", fights=1)).text


async def test_one_private_message_sharpens_until_time_is_up(duel, clock):
    *early, last = shown = await answers(duel)
    assert all("still sharpening" in text for text in early) and "all that there was time for" in last
    counts = list(map(fights_in, shown))
    assert counts == sorted(set(counts)) and 5 < len(counts) < 9
    assert counts[0] == 20 and clock.now == pytest.approx(simulate.PATIENCE, abs=0.2)
    [message] = forecasts(duel)
    assert message.flags.ephemeral and message.content == last
    assert [each.size for each in message.attachments] == [len(str(counts[-1]))]


async def test_it_stops_at_a_margin_of_three_points(duel, clock):
    clock.per_fight = 0.01
    *_, last = await answers(duel)
    assert "sharpening" not in last and "time for" not in last
    assert 900 < fights_in(last) < 1_130 and clock.now < simulate.PATIENCE


async def test_a_foregone_fight_needs_no_sharpening(duel, clock):
    clock.per_fight = 0.02
    await duel.run(duel.gm, "gm set", target="Brynn", stats="no minion, hp 999")
    [only] = await answers(duel)
    assert "sharpening" not in only and "time for" not in only


@pytest.mark.parametrize("compare", [False, True])
async def test_slices_add_up_to_the_same_fights_as_one_run(duel, clock, compare):
    await bring(duel, VENOM)
    first, *_, last = await answers(duel, fights=50, compare=compare)
    clock.per_fight = 0
    assert "still sharpening" in first and [last] == await answers(duel, fights=50, compare=compare)


async def test_a_reply_of_several_messages_sharpens_in_place(duel, clock):
    await duel.run(duel.gm, "npc add", name="Long-named " * 4 + "Friend", count=20, stats=f"{TWIN}, side party")
    await answers(duel, fights=30)
    first, *rest = forecasts(duel)
    assert "over 30 fights." in first.content and len(rest) == 1
    assert sum(each.content.count("Friend") for each in (first, *rest)) == 20


async def test_a_failed_edit_ends_the_run_quietly(duel, clock, monkeypatch):
    async def fail(*args, **changes):
        raise OSError

    monkeypatch.setattr(discord.Webhook, "edit_message", fail)
    assert len(await answers(duel)) == 1 and clock.now < 7


async def test_when_the_worker_dies_the_last_answer_stands(duel, clock, monkeypatch):
    def die(simulation):
        raise Refusal("The process stopped.")

    monkeypatch.setattr(simulate, "_play_slice", die)
    first, last = await answers(duel)
    assert fights_in(first) == fights_in(last) and "sharpening" not in last


async def test_runs_that_sharpen_keep_one_job_at_most_ahead_of_a_first_answer(duel, clock, monkeypatch):
    waiting, release = [], asyncio.Event()

    async def run(self, job, *args):
        if job is not simulate.first_answer:
            waiting.append(job)
            await release.wait()
        return job(*args)

    monkeypatch.setattr(Workers, "run", run)
    for _ in range(3):
        assert "still sharpening" in (await duel.run(duel.gm, "simulate")).text
    cog = duel.env.bot.get_cog("Simulate")
    runs = set(cog.sharpening)
    assert (len(runs), len(waiting)) == (3, 1)
    await cog.cog_unload()
    assert all(run.cancelled() for run in runs)


async def test_it_gives_a_verdict_first_and_the_range_of_tactics(duel, no_workers):
    await duel.run(duel.gm, "gm set", target="Brynn", stats="hp 999")
    verdict, wins, tactics, *_ = (await duel.run(duel.gm, "simulate", fights=5)).text.splitlines()
    assert "An easy fight" in verdict and "wins 100%" in wins and tactics.count("100%") == 2


async def test_idle_cores_play_the_same_fights_between_them(duel, clock, monkeypatch):
    *_, alone = await answers(duel, fights=50)
    monkeypatch.setattr(simulate, "idle_cores", lambda: 3)
    duel.env.bot.get_cog("Simulate").workers.size = 3
    first, *_, shared = await answers(duel, fights=50)
    assert "still sharpening" in first and shared == alone


async def test_aim_finds_a_count_and_its_button_sets_it(duel, no_workers, monkeypatch):
    monkeypatch.setattr("bot.analysis.aiming.FIGHTS", 8)
    await duel.run(duel.gm, "gm set", target="Ogre", stats=TWIN)
    await duel.run(duel.gm, "gm set", target="Brynn", stats="hp 25")
    reply = await duel.run(duel.gm, "simulate", aim=50, fights=5)
    foes = int(re.search(r"Ogre\*\* ×(\d+)", reply.text)[1])
    assert foes > 2 and len((await duel.export())["combatants"]) == 2
    await duel.click(duel.gm, f"Make it {foes} foes")
    assert len((await duel.export())["combatants"]) == 1 + foes


async def test_a_prepared_encounter_is_played_with_its_hidden_foes_and_changes_nothing(duel, no_workers):
    await duel.run(duel.gm, "encounter save", name="Lair", foes="Cellar Rat", hidden_foes="Storm Drake x3")
    before = await duel.export()
    reply = await duel.run(duel.gm, "simulate", prepared="Lair", fights=5)
    assert "wins 0%" in reply.text and "hidden foes fight too" in reply.text
    assert await duel.export() == before


@pytest.mark.parametrize(("foes", "shown", "hiding"), [(6, 3, 3), (1, 1, 0)])
async def test_aims_button_sets_the_count_of_a_prepared_encounter_once(
    duel, no_workers, monkeypatch, foes, shown, hiding
):
    monkeypatch.setattr("bot.analysis.aiming.best_count", AsyncMock(return_value=foes))
    await duel.run(duel.gm, "encounter save", name="Lair", foes="Cellar Rat", hidden_foes="Goblin")
    town = duel.next_door()
    await town.run(duel.gm, "simulate", prepared="Lair", aim=50, fights=1)
    label = f"Make it {counted(foes, 'foe')}"
    reply = await town.click(duel.gm, label)
    assert reply.private and "Saved" in reply.text and b"Goblin" in await reply.file()
    assert "has changed since" in (await town.click(duel.gm, label)).text
    await duel.run(duel.gm, "encounter end")
    await duel.run(duel.gm, "encounter start", prepared="Lair")
    after = await duel.export()
    assert sum("Rat" in each["name"] for each in after["combatants"]) == shown
    assert len(after["combatants"]) == 1 + shown
    status = await duel.run(duel.gm, "simulate", fights=1)
    assert status.text.count("Goblin") == hiding
