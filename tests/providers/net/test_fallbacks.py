import asyncio

import pytest

from engine.errors import ProviderError
from providers.net.fallbacks import Fallbacks
from providers.net.service import Service, ServiceError


class Provider:
    def __init__(self, delay=0.0, error=None):
        self.delay, self.error, self.asked = delay, error, 0

    async def ask(self):
        self.asked += 1
        await asyncio.sleep(self.delay)
        if self.error:
            raise self.error


async def winner(fallbacks):
    return (await fallbacks.first(Provider.ask))[0]


async def test_the_second_is_not_asked_while_the_first_is_prompt():
    first, second = Provider(), Provider()
    assert await winner(Fallbacks([first, second])) is first
    assert second.asked == 0


async def test_a_late_first_choice_still_wins_inside_the_deadline():
    first, second = Provider(delay=0.55), Provider()
    assert await winner(Fallbacks([first, second], deadline=1.0)) is first


async def test_one_that_misses_the_deadline_loses():
    first, second = Provider(delay=60), Provider()
    assert await winner(Fallbacks([first, second], deadline=0.1)) is second


@pytest.mark.parametrize("error", [ProviderError("capped"), RuntimeError(), ServiceError(Service("A"), "refused")])
async def test_a_failure_passes_the_turn_on(error):
    first, second = Provider(error=error), Provider()
    assert await winner(Fallbacks([first, second])) is second


async def test_fails_only_if_all_do():
    with pytest.raises(ProviderError):
        await winner(Fallbacks([Provider(error=ProviderError("down")), Provider(delay=60)], deadline=0.1))
