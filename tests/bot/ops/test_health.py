import socket
import time
from datetime import timedelta

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from bot.clock import Clock
from bot.messages.event import Event, Trigger
from bot.messages.outcome import deferred
from bot.messages.reply import Reply
from bot.ops.health import Health
from bot.ops.listening import listening
from bot.store.installation.budget import StoredBudget
from bot.store.queues import inbox, outbox
from engine.errors import MatineeError

clock = Clock()


async def test_names_each_thing_that_is_stuck(database):
    published = clock()
    health = Health(database, clock, lambda: published, leading=lambda: True)
    await database.write(deferred(inbox.add, Event(Trigger.TEXT, 1, 1)), deferred(outbox.add, [Reply("x")], chat_id=1))
    assert await health.problems() == []

    for queue in (inbox.inbox, outbox.outbox):
        await database.write(lambda c, queue=queue: c.execute(queue.update().values(queued=time.time() - 600)))
    health.last_heard -= 600
    published -= timedelta(days=3)

    assert await health.problems() == [
        "the updates are stuck",
        "the answers are stuck",
        "updates are not arriving from Telegram",
        "the listings are stale",
    ]


async def test_serves_health_queue_depth_money_and_the_age_of_listings(database):
    published = None
    health = Health(database, lambda: now, lambda: published, leading=lambda: False)
    now = clock()
    await StoredBudget(database, clock, {}, 1).spend("google-travel", 200)
    await database.write(deferred(inbox.add, Event(Trigger.TEXT, 1, 1)))

    async with TestClient(TestServer(health.app())) as client:
        assert (await client.get("/healthz")).status == 200  # The first listings are given time to come.
        health.started -= 3600
        assert (await client.get("/healthz")).status == 503
        published = now - timedelta(hours=1)
        lines = (await (await client.get("/metrics")).text()).splitlines()

    assert 'matinee_queue_depth{queue="updates"} 1.0' in lines
    assert 'matinee_spent_dollars{service="google-travel"} 1.0' in lines
    assert "matinee_listings_age_seconds 3600.0" in lines


async def test_a_taken_port_gives_way_unless_it_was_asked_for(caplog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with listening(web.Application(), "metrics", "127.0.0.1", port, or_any=True):
            assert "is taken" in caplog.text
        with pytest.raises(MatineeError, match="MATINEE_METRICS_PORT"):
            await listening(web.Application(), "metrics", "127.0.0.1", port, or_any=False).__aenter__()
