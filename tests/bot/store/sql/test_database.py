import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text
from sqlalchemy.exc import DBAPIError

from bot.messages.outcome import deferred
from bot.settings import Settings
from bot.store.migrations import stored_revision
from bot.store.queues import chats
from bot.store.sql.database import open_database, upsert
from bot.store.sql.engines import StoreUnavailableError
from bot.store.sql.schema import all_tables, metadata
from engine.errors import MatineeError
from tests.support.databases import count_rows

NOW = datetime(2027, 1, 8, 19, tzinfo=UTC)


async def test_the_migrations_make_the_tables_that_the_code_declares(database):
    all_tables()

    differences = await database.read(lambda c: compare_metadata(MigrationContext.configure(c), metadata))

    assert differences == []


async def test_keeps_64_bit_ids_and_the_instant_of_a_time(database):
    in_tokyo = NOW.astimezone(timezone(timedelta(hours=9)))
    await database.write(
        deferred(chats.block, -(2**52), NOW - timedelta(days=1)), deferred(chats.block, -(2**52), in_tokyo)
    )

    assert await database.read(lambda c: c.execute(select(chats.blocked_chats)).all()) == [(-(2**52), NOW)]


async def test_a_failing_write_is_undone_and_those_that_shared_its_commit_are_kept(database):
    def block(chat_id):
        faulty = [lambda c: c.execute(text("SELECT * FROM no_such_table"))] if chat_id == 7 else []
        return database.write(deferred(chats.block, chat_id, NOW), *faulty)

    results = await asyncio.gather(*map(block, range(20)), return_exceptions=True)

    assert [number for number, result in enumerate(results) if result] == [7]
    assert isinstance(results[7], DBAPIError)  # A bug, and not an outage to wait out.
    assert await database.read(count_rows, chats.blocked_chats) == 19


async def test_two_processes_can_read_then_write_without_losing_an_update(database, database_url):
    def add_one(connection):
        upsert(connection, chats.blocked_chats, [{"chat_id": count_rows(connection, chats.blocked_chats), "at": NOW}])

    async def add_many(store):
        for _ in range(25):
            await store.write(add_one)

    with open_database(Settings(database_url=database_url)) as other:
        await asyncio.gather(add_many(database), add_many(other))

    assert await database.read(count_rows, chats.blocked_chats) == 50


async def test_a_database_from_a_newer_version_is_refused_untouched(database, database_url):
    await database.write(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9000'")))

    with pytest.raises(MatineeError, match="newer Matinee"), open_database(Settings(database_url=database_url)):
        pass

    assert await database.read(stored_revision) == "9000"


def test_processes_that_start_together_migrate_once_and_a_later_one_does_not_load_alembic(database_url, monkeypatch):
    monkeypatch.setenv("MATINEE_DATABASE_URL", database_url)
    script = (
        "import sys; from bot.settings import Settings; from bot.store.sql.database import open_database\n"
        "with open_database(Settings()): print('alembic' in sys.modules)"
    )

    def start(_=None):
        return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout

    with ThreadPoolExecutor() as pool:
        assert "True\n" in list(pool.map(start, range(2)))
    assert start() == "False\n"


async def test_only_the_owner_can_read_the_files():
    settings = Settings()
    with open_database(settings) as database:
        await database.write(deferred(chats.block, 1, NOW))
        modes = {path.name: path.stat().st_mode & 0o077 for path in (settings.home, *settings.home.iterdir())}

    assert modes == {"home": 0, "matinee.db": 0, "matinee.db-wal": 0, "matinee.db-shm": 0}


@pytest.mark.parametrize("url", ["nonsense hunter2", "mysql://ana:hunter2@db/x", "postgresql://ana:hunter2@db:port/x"])
def test_a_bad_address_is_named_without_its_password(url):
    with pytest.raises(MatineeError, match="MATINEE_DATABASE_URL") as raised, open_database(Settings(database_url=url)):
        pass

    assert "hunter2" not in str(raised.value)


def test_a_file_that_is_not_a_database_is_named_and_left_alone(tmp_path):
    (file := tmp_path / "notes.txt").write_text("not a database, but long enough to be read as one" * 9)

    with pytest.raises(StoreUnavailableError, match="not a database"):
        open_database(Settings(database_url=f"sqlite:///{file}")).__enter__()

    assert file.read_text().startswith("not a database")
