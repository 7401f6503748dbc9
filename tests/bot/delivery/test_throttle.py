from types import SimpleNamespace

from bot.delivery import throttle


async def test_after_a_lull_some_requests_go_at_once_and_no_second_reaches_discords_limit(monkeypatch):
    clock = SimpleNamespace(now=100.0)

    async def sleep(seconds):
        clock.now += max(seconds, 0)

    monkeypatch.setattr(throttle, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(throttle, "asyncio", SimpleNamespace(sleep=sleep))
    waiting, sent = throttle.Throttle(), []
    for _ in range(200):
        await waiting.wait()
        sent.append(clock.now)
    assert sent[:20] == [100.0] * 20
    assert max(sum(start <= each <= start + 1 for each in sent) for start in sent) < 45
