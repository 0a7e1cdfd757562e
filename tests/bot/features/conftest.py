"""The real bot on a Friday at 17:00. For other settings, use `tests.support.conversations.serving` directly."""

import pytest

from bot.runtime import waiting
from bot.services.conversation import understanding
from bot.store.sql import writer
from tests.support.conversations import LARKHAVEN, london_in, serving


@pytest.fixture
async def bot():
    """On the sample city."""
    async with serving(LARKHAVEN) as bot:
        yield bot


@pytest.fixture
def read_as(monkeypatch):
    """`read_as(change)` gives a message that is read as just that, so that a test does not rest on the parser."""
    changes, parse = {}, understanding.parse
    monkeypatch.setattr(understanding, "parse", lambda text, *rest: changes.get(text) or parse(text, *rest))

    def message(change, words="message"):
        changes[text := f"{words}-{len(changes)}"] = change
        return text

    return message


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


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """They let a busy bot do its writes together. Here, with one message at a time, they would only be waited for."""
    monkeypatch.setattr(waiting, "LOOK_GAP_SECONDS", 0)
    monkeypatch.setattr(writer, "GATHER_SECONDS", 0)
