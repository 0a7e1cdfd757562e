import pytest

from providers.showtimes.website import client
from tests.support.listings import Rig


@pytest.fixture
async def rig(monkeypatch):
    monkeypatch.setattr(client, "PAUSE_SECONDS", 0)
    async with Rig() as rig:
        yield rig
