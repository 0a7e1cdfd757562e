import asyncio

import pytest

from bot.runtime.turnstile import Turnstile


async def test_work_that_wakes_together_is_spread_over_passes_of_the_loop():
    turnstile, go, steps = Turnstile(), asyncio.Event(), []

    async def work(number):
        await go.wait()
        steps.append(number)
        return number

    together = asyncio.gather(*(turnstile.run(work(number)) for number in range(20)))
    await asyncio.sleep(0.01)
    go.set()
    while not together.done():
        before = len(steps)
        await asyncio.sleep(0)
        assert len(steps) - before <= 1

    assert together.result() == list(range(20))


async def test_errors_timeouts_and_cancellation_reach_the_work():
    turnstile, seen = Turnstile(), []

    async def work():
        with pytest.raises(ZeroDivisionError):
            await asyncio.to_thread(divmod, 1, 0)
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0.001):
                await asyncio.Event().wait()
        try:
            asyncio.current_task().cancel()
            await asyncio.Event().wait()
        finally:
            seen.append("cleaned up")

    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(turnstile.run(work()))

    assert seen == ["cleaned up"]
    assert await turnstile.run(asyncio.sleep(0, "still open")) == "still open"
