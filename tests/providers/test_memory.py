from datetime import timedelta

from bot.clock import Clock
from providers.memory import MemoryBudget, MemoryCache


async def test_an_entry_is_gone_once_its_time_is_up():
    clock = Clock()
    cache = MemoryCache(clock)
    await cache.put("key", b"value", timedelta(hours=1))
    assert await cache.get("key") == b"value"
    clock.advance(timedelta(hours=1))
    assert await cache.get("key") is None


async def test_a_user_gets_a_share_of_a_cap_that_starts_again_each_day():
    clock = Clock()
    budget = MemoryBudget({"maps": 10}, share=0.6, clock=clock)
    asked = [("ann", 6), ("ann", 1), ("bo", 5), ("bo", 4)]
    assert [await budget.spend("maps", units, user=user) for user, units in asked] == [True, False, False, True]
    clock.advance(timedelta(days=1))
    assert await budget.spend("maps", 6, user="ann")
