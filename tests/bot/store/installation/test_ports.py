import asyncio
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.clock import Clock
from bot.services.spent_share import SHARE_SPENT, tell_share_is_spent
from bot.settings import Settings
from bot.store.installation import models
from bot.store.installation.budget import StoredBudget, spent_since
from bot.store.installation.cache import StoredCache
from bot.store.queues import outbox
from bot.store.sql.database import open_database
from tests.support.databases import count_rows


@pytest.fixture
def clock():
    return Clock(datetime(2027, 1, 8, 19, tzinfo=UTC))


async def test_a_cached_value_lasts_as_long_as_was_asked(database, clock):
    cache, key = StoredCache(database, clock), "a long key\0" * 1000
    await cache.put(key, b"old", timedelta(days=9))
    await cache.put(key, b"\0new", timedelta(hours=1))

    assert (await cache.get(key), await cache.get("other")) == (b"\0new", None)
    clock.advance(timedelta(hours=1))
    assert await cache.get(key) is None


async def test_one_user_cannot_spend_more_than_their_share_and_a_refusal_books_nothing(database, clock):
    budget = StoredBudget(database, clock, {"maps": 10}, user_share=0.5)

    assert [await budget.spend("maps", units, user="1") for units in (4, 2, 1)] == [True, False, True]
    assert [await budget.spend("maps", units) for units in (6, 5)] == [False, True]
    assert await budget.spend("uncapped", 99, user="1")
    assert await database.read(spent_since, date.min) == {"maps": 10, "uncapped": 99}
    clock.advance(timedelta(days=1))
    assert await budget.spend("maps", 5, user="1")


async def test_a_user_is_told_once_that_their_share_is_spent(database, clock):
    budget = StoredBudget(database, clock, {"maps": 10}, user_share=0.1, on_share_spent=tell_share_is_spent)
    for user in ("7", "7", "0", "@ana"):
        assert not await budget.spend("maps", 2, user=user)

    assert await database.read(count_rows, outbox.outbox) == 1
    assert [(one.chat_id, one.reply.html) for one in await database.read(outbox.next_replies, [], 9)] == [
        (7, SHARE_SPENT)
    ]


async def test_workers_share_one_cap(database, database_url, clock):
    with open_database(Settings(database_url=database_url)) as other:
        budgets = [StoredBudget(store, clock, {"maps": 25}, 1.0) for store in (database, other)]
        granted = await asyncio.gather(*(budget.spend("maps", 1) for budget in budgets * 20))

    assert sum(granted) == 25


async def test_a_published_model_replaces_the_last_under_a_new_version(database):
    assert await database.read(models.current_version) is None
    first, second = [await database.transact(models.publish, content) for content in (b"one", b"two")]

    assert first < second == await database.read(models.current_version)
    assert await database.read(models.current_content) == b"two"
