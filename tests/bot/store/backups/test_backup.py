import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from bot.messages.event import Event, Trigger
from bot.messages.outcome import deferred
from bot.messages.reply import File, Reply
from bot.settings import Settings
from bot.store.backups.copying import back_up, restore
from bot.store.installation import models
from bot.store.people.forgotten import forget
from bot.store.people.preferences import Preferences, load_person, people, save_preferences
from bot.store.queues import chats, inbox, jobs, leases, outbox
from bot.store.sql.database import open_database
from bot.store.sql.schema import all_tables
from engine.errors import MatineeError
from tests.support.databases import KINDS, count_rows, empty_database

NOW = datetime(2027, 1, 8, 19, 0, 0, 123456, tzinfo=UTC)
ANA, BEN = 5_000_000_001, 5_000_000_002


def settle_in(user_id, minutes=20):
    return (
        deferred(save_preferences, user_id, Preferences(within_minutes=minutes)),
        deferred(jobs.schedule, key=str(user_id), kind="k", chat_id=user_id, user_id=user_id, due=NOW, payload="é🎬"),
        deferred(inbox.add, Event(Trigger.TEXT, user_id, user_id)),
        deferred(outbox.add, [Reply("x", file=File("a", b"\0\xff"))], chat_id=user_id),
    )


def everything(connection):
    return {table.name: connection.execute(select(table).order_by(*table.primary_key)).all() for table in all_tables()}


@pytest.mark.parametrize("kind", KINDS)
async def test_a_backup_loads_into_either_database(database, kind, tmp_path):
    await database.write(*settle_in(ANA), *settle_in(BEN), deferred(models.publish, b"\0model"))
    saved = back_up(database.engine, file := tmp_path / "backup")

    with empty_database(kind, tmp_path) as url, open_database(Settings(database_url=url)) as target:
        await target.write(deferred(chats.block, 9, NOW))
        assert restore(target.engine, file, tmp_path).rows == saved == 9
        assert await target.read(everything) == await database.read(everything)
        await target.write(*settle_in(3))  # New rows get new ids.
        assert await target.read(count_rows, inbox.inbox) == 3
    assert file.stat().st_mode & 0o077 == 0
    assert not list(tmp_path.glob(".matinee-*"))


async def test_a_restore_does_not_bring_back_somebody_forgotten_since(database, tmp_path):
    await database.write(*settle_in(ANA), *settle_in(BEN), deferred(models.publish, b"learnt from Ana"))
    back_up(database.engine, file := tmp_path / "backup")
    await database.write(deferred(forget, ANA, NOW))

    for _ in range(2):
        assert restore(database.engine, file, tmp_path).left_out == 1
        rows = str(await database.read(everything))
        assert (str(ANA) in rows, "learnt from Ana" in rows, str(BEN) in rows) == (False, False, True)


async def test_somebody_who_came_back_after_being_forgotten_is_restored(database, tmp_path):
    await database.write(*settle_in(ANA), deferred(forget, ANA, NOW), *settle_in(ANA, minutes=45))
    back_up(database.engine, file := tmp_path / "backup")

    restore(database.engine, file, tmp_path)
    assert (await database.read(load_person, ANA)).preferences.within_minutes == 45

    await database.write(deferred(forget, ANA, NOW - timedelta(days=1)))  # Whatever the clock says.
    restore(database.engine, file, tmp_path)
    assert await database.read(count_rows, people) == 0


def _run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.write_bytes(b""), "not a Matinee backup"),
        (lambda file: file.write_text("title,rating\n" * 99), "not a Matinee backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
        (lambda file: _run_sql(file, "DROP TABLE alembic_version"), "not a Matinee backup"),
        (lambda file: _run_sql(file, "DROP TABLE jobs"), "damaged"),
        (lambda file: _run_sql(file, "UPDATE alembic_version SET version_num = '9000'"), "newer Matinee"),
    ],
)
async def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, spoil, message):
    with open_database(Settings()) as database:
        back_up(database.engine, file := tmp_path / "backup")
        await database.write(*settle_in(ANA))
        spoil(file)

        with pytest.raises(MatineeError, match=message):
            restore(database.engine, file, tmp_path)

        assert await database.read(count_rows, people) == 1


async def test_a_backup_replaces_an_older_one_and_nothing_else(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("keep me")
    with open_database(settings := Settings()) as database:
        assert back_up(database.engine, tmp_path / "backup") == 0
        await database.write(*settle_in(ANA))
        assert back_up(database.engine, tmp_path / "backup") == 4
        for target in (notes, settings.home / "matinee.db", tmp_path / "no" / "folder"):
            with pytest.raises(MatineeError):
                back_up(database.engine, target)

    assert notes.read_text() == "keep me"


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_restore_is_refused_while_workers_run(database, tmp_path):
    back_up(database.engine, file := tmp_path / "backup")
    await database.transact(leases.hold, leases.LEADER, "a worker", 60)

    with pytest.raises(MatineeError, match="stop every worker"):
        restore(database.engine, file, tmp_path)
