from datetime import UTC, datetime, timedelta

from sqlalchemy import text

from bot.clock import Clock
from bot.messages.event import Event, Trigger
from bot.messages.outcome import deferred
from bot.runtime.intake import IncomingUpdate, admit
from bot.settings import Settings
from bot.store import pruning
from bot.store.installation import incidents
from bot.store.installation.budget import StoredBudget
from bot.store.installation.cache import StoredCache
from bot.store.people.dialogues import Dialogue, save_dialogue
from bot.store.queues import chats, inbox, jobs, leases
from bot.store.sql.database import open_database
from bot.store.sql.schema import all_tables
from tests.support.databases import count_rows

START = datetime(2027, 1, 8, 19, tzinfo=UTC)


def a_day_of_strangers(connection, settings, day, now):
    for user in range(day * 3 + 1, day * 3 + 4):
        admit(
            connection,
            [IncomingUpdate(f"1:{user}", Event(Trigger.TEXT, user, user, text="hello " * 50))],
            settings,
            now,
        )
        for claim in inbox.claim(connection, "me", [], 9):
            inbox.finish(connection, claim.id)
        save_dialogue(connection, user, Dialogue(), now + timedelta(hours=8))
    incidents.count(connection, "text", now.date())
    chats.remember_poll(connection, chats.SentPoll(str(day), -day, 1, "", now))
    chats.block(connection, user, now)
    jobs.schedule(connection, key=str(day), kind="k", chat_id=user, user_id=user, due=now)
    leases.hold(connection, f"worker:{day}", str(day), -1)


def sizes(connection):
    rows = {table.name: count_rows(connection, table) for table in all_tables()}
    return rows, connection.scalar(text("PRAGMA page_count"))


async def test_the_database_stops_growing_over_a_simulated_year():
    clock, settings, seen = Clock(START), Settings(), {}
    with open_database(settings) as database:
        cache, budget = StoredCache(database, clock), StoredBudget(database, clock, {"maps": 99}, 0.5)
        for day in range(401):
            await database.transact(a_day_of_strangers, settings, day, clock())
            await cache.put(f"listings {day}", bytes(30_000), timedelta(days=7))
            await budget.spend("maps", 1, user=str(day))
            if day % 5 == 0:
                await database.transact(pruning.prune, clock())
                seen[day] = await database.read(sizes)
            clock.advance(timedelta(days=1))

    assert seen[400][0] == seen[370][0]
    assert seen[400][1] <= seen[200][1] * 1.1


async def test_past_its_size_the_cache_drops_what_would_expire_first(database, monkeypatch):
    monkeypatch.setattr(pruning, "MAX_CACHE_BYTES", 250)
    cache = StoredCache(database, lambda: START)
    for days in (3, 1, 2):
        await cache.put(str(days), bytes(100), timedelta(days=days))

    await database.write(deferred(pruning.prune, START))

    assert [await cache.get(key) is not None for key in "123"] == [False, True, True]
