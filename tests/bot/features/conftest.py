"""The real bot on a Friday at 17:00. For other settings, use `tests.support.conversations.serving` directly."""

import pytest

from tests.support.conversations import LARKHAVEN, london_in, serving


@pytest.fixture
async def bot():
    """On the sample city."""
    async with serving(LARKHAVEN) as bot:
        yield bot


@pytest.fixture
async def london(shared):
    async with serving(london_in(shared)) as bot:
        yield bot


@pytest.fixture(params=["sample", "london"])
def city(request):
    return LARKHAVEN if request.param == "sample" else london_in(request.getfixturevalue("shared"))


@pytest.fixture
async def any_city(city):
    """The test runs once on each."""
    async with serving(city) as bot:
        yield bot
