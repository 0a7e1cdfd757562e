"""Many turns at once leave the event loop free between them."""

import asyncio
import threading

from bot.messages.event import Event, Trigger
from bot.runtime import router
from bot.services.conversation import reading


async def test_turns_that_are_ready_together_start_on_different_passes_of_the_loop(bot, monkeypatch):
    event, passes, started = Event(Trigger.TEXT, 1, 1), [], []
    turn = await router.begin(event, bot.wired.services)

    async def begin(*_):
        return turn

    async def handler(_):
        started.append(len(passes))
        return []

    monkeypatch.setattr(router, "begin", begin)
    monkeypatch.setattr(router, "_route", lambda *_: handler)
    turns = asyncio.gather(*(router.respond(event, bot.wired.services) for _ in range(10)))
    while not turns.done():
        passes.append(await asyncio.sleep(0))

    assert len(set(started)) == 10


async def test_requests_are_read_on_one_thread_which_is_not_the_loops(monkeypatch):
    monkeypatch.setattr(reading, "read_message", lambda *_: threading.current_thread())

    (thread,) = set(await asyncio.gather(*(reading.read_request(None, "a comedy") for _ in range(10))))

    assert thread is not threading.current_thread()
