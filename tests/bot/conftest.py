import pytest

from bot.settings import Settings
from tests.support.databases import KINDS, empty_database, open_quickly


@pytest.fixture(params=KINDS)
def database_url(request, tmp_path):
    """A test that uses this, or `database`, runs once on SQLite and once on PostgreSQL."""
    with empty_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture
def database(database_url):
    with open_quickly(Settings(database_url=database_url)) as database:
        yield database
