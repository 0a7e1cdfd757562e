import pytest

from tests.support.listings import Rig


@pytest.fixture
async def rig():
    async with Rig() as rig:
        yield rig
