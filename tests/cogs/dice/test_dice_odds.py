import asyncio
import multiprocessing.connection
import os

import pytest

from bot.analysis import workers
from bot.analysis.workers import Workers
from rules.errors import Refusal


@pytest.fixture
def pool():
    made = Workers(per_minute=2, size=1)
    yield made
    made.close()


async def test_odds_read_macros_and_the_sheet_and_come_with_a_chart(duel):
    await duel.run(duel.ana, "macro save", name="hit", dice="d20+str")
    reply = await duel.run(duel.ana, "odds", dice="hit", against="15")
    answer = reply.result.response
    assert reply.deferred and not answer.ephemeral
    assert "Chance of 15 or more: **40%**" in answer.content
    assert (await answer.attachments[0].read()).startswith(b"\x89PNG")


@pytest.mark.parametrize(("dice", "against"), [("2d6+", "3"), ("d6; d8", "3"), ("d20 vs 3", "4"), ("d6", "2d")])
async def test_a_question_that_cannot_be_read_is_refused_before_anything_is_public(table, dice, against):
    reply = await table.run(table.ana, "odds", dice=dice, against=against)
    assert reply.private and reply.text.startswith("🚫") and len(reply.bodies) == 1


async def test_a_fault_found_by_the_worker_leaves_nothing_in_the_channel(table):
    reply = await table.run(table.ana, "odds", dice="d6/(d2-1)")
    [refusal] = reply.result.followups
    assert refusal.ephemeral and "zero" in refusal.content and not table.public()


async def test_odds_are_rate_limited(table):
    table.env.bot.get_cog("Dice").workers.rate.per_minute = 1
    await table.run(table.ana, "odds", dice="d6")
    assert "1 of these a minute" in await table.refused(table.ana, "odds", dice="d6")


def test_the_rate_is_each_users_own_and_recovers(pool):
    for user, now in [(1, 0), (1, 10), (2, 10)]:
        pool.admit(user, now)
    with pytest.raises(Refusal, match="40 seconds"):
        pool.admit(1, 20)
    pool.admit(1, 60)
    with pytest.raises(Refusal, match="9 seconds"):
        pool.admit(1, 61)


async def test_a_full_queue_refuses_until_it_drains(pool, monkeypatch):
    monkeypatch.setattr(workers, "MOST_WAITING", 1)
    job = asyncio.create_task(pool.run(os.getpid))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="too much"):
        pool.admit(1, 0)
    assert await job != os.getpid()
    pool.admit(1, 0)


async def test_a_job_that_kills_its_worker_is_refused_and_the_next_one_runs(pool):
    with pytest.raises(Refusal, match="stopped"):
        await pool.run(os._exit, 1)
    assert await pool.run(abs, -3) == 3


async def test_a_worker_stays_between_jobs_and_exits_when_idle(table):
    others = set(multiprocessing.active_children())
    for _ in range(3):
        await table.run(table.ana, "odds", dice="d6")
        await table.wait(seconds=workers.IDLE - 10)
    [worker] = set(multiprocessing.active_children()) - others
    await table.wait(seconds=11)
    assert multiprocessing.connection.wait([worker.sentinel], timeout=30)
    assert "mean **3.5**" in (await table.run(table.ana, "odds", dice="d6")).text
