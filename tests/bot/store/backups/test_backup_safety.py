"""An operator's slip, a lost database or a kill costs nothing."""

# ruff: noqa: ASYNC221, ASYNC240

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.messages.outcome import deferred
from bot.settings import Settings
from bot.store.backups.copying import back_up, restore
from bot.store.people.forgotten import forget
from bot.store.people.preferences import people
from bot.store.people.viewings import StoredViewing, save_seen
from bot.store.sql.database import open_database
from engine.domain.film import FilmRef
from engine.errors import MatineeError
from tests.support.databases import count_rows

NOW = datetime(2027, 1, 8, 19, 0, 0, 123456, tzinfo=UTC)
ANA, BEN = 5_000_000_001, 5_000_000_002
BACKUP = Path("good 100%?.backup")


def rated(user_id, *titles):
    return deferred(save_seen, user_id, [StoredViewing(title, FilmRef(title), 4.0) for title in titles])


@contextmanager
def installed(home):
    with open_database(Settings(home=home)) as database:
        yield database


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def without_an_id(backup):
    run_sql(backup, "DROP TABLE installation; UPDATE alembic_version SET version_num = '0002'")


def assert_refused(database, target, cause):
    before = target.read_bytes()
    with pytest.raises(MatineeError, match=cause):
        back_up(database.engine, target)
    assert target.read_bytes() == before


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE notes (text)",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('0002')",
        "CREATE TABLE forgotten (what); CREATE TABLE alembic_version (other)",
    ],
)
def test_another_programs_database_is_not_replaced(script):
    run_sql(other := Path("other.db"), script)
    with installed("home") as database:
        assert_refused(database, other, "not a backup")


def test_a_database_in_use_is_not_replaced():
    with installed("a") as ours:
        back_up(ours.engine, BACKUP)
        with installed("clone") as clone:
            restore(clone.engine, BACKUP, Path("clone"))
        assert_refused(ours, Path("clone/matinee.db"), "not a backup")
        assert_refused(ours, Path("a/matinee.db-wal"), "database itself")


@pytest.mark.parametrize("age", [lambda _: None, without_an_id], ids=["current", "revision 0002"])
async def test_only_its_own_installation_replaces_a_backup(age):
    with installed("a") as ours, installed("b") as other:
        await ours.write(rated(ANA, "Alien", "Heat"), rated(BEN, "Ran", "Up", "Jaws", "Tar"))
        back_up(ours.engine, BACKUP)
        age(BACKUP)

        assert_refused(other, BACKUP, "this database has none")
        await other.write(rated(ANA, "Alien", "Vertigo"))
        assert_refused(other, BACKUP, "another installation")

        await ours.write(rated(ANA, "Brazil"), deferred(forget, BEN, NOW))
        back_up(ours.engine, BACKUP)
    assert b"Brazil" in BACKUP.read_bytes()


async def test_an_emptied_database_does_not_replace_its_full_backup_unless_everybody_was_forgotten():
    with installed("home") as database:
        back_up(database.engine, empty := Path("empty.backup"))
        await database.write(rated(ANA, "Alien"))
        back_up(database.engine, BACKUP)
        restore(database.engine, empty, Path("home"))
        assert_refused(database, BACKUP, "this database has none")

        await database.write(deferred(forget, ANA, NOW))
        back_up(database.engine, BACKUP)
    assert b"Alien" not in BACKUP.read_bytes()


async def test_the_forgotten_stay_so_when_the_database_is_lost_and_backups_then_go_on():
    with installed("home") as database:
        await database.write(rated(ANA, "Alien"), rated(BEN, "Heat"))
        back_up(database.engine, BACKUP)
        Path("home/forgotten.log").write_text("\nabc def 2027-01-0")  # As a crash might leave it.
        await database.write(deferred(forget, ANA, NOW))
        log = Path("home/forgotten.log").read_text()  # It is there before the goodbye.
    assert (len(log.split()), str(ANA) in log) == (6, False)
    for file in Path("home").glob("matinee.db*"):
        file.unlink()

    with installed("home") as database:
        assert restore(database.engine, BACKUP, Path("home")).left_out == 1
        assert await database.read(count_rows, people) == 1
        back_up(database.engine, BACKUP)


async def test_a_copy_of_the_database_file_can_be_restored():
    with installed("a") as database:
        await database.write(rated(ANA, "Alien"))
    shutil.copy("a/matinee.db", BACKUP)

    with installed("b") as database:
        restore(database.engine, BACKUP, Path("b"))
        assert await database.read(count_rows, people) == 1


KILLED = """
import os, signal, sys
from bot.cli.main import main
from bot.store.backups import copying as backup
{victim} = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can name a file once it is written")
@pytest.mark.parametrize(
    ("command", "victim"), [("backup", "backup.replace_whole"), ("backup", "os.fsync"), ("restore", "backup._copy")]
)
async def test_a_kill_leaves_no_copy_of_the_data(command, victim, tmp_path):
    with open_database(Settings()) as database:
        await database.write(rated(ANA, "Alien"))
        back_up(database.engine, BACKUP)
    before, environment = BACKUP.read_bytes(), os.environ | {"PYTHONPATH": str(Path(__file__).parents[4])}

    killed = subprocess.run(
        [sys.executable, "-c", KILLED.format(victim=victim), command, BACKUP], env=environment, stdin=subprocess.DEVNULL
    )

    left = {file.name for file in tmp_path.rglob("*") if not file.name.startswith("matinee.db")}
    assert (killed.returncode, left, BACKUP.read_bytes()) == (-9, {"home", BACKUP.name}, before)


def test_a_copy_that_an_earlier_version_abandoned_is_removed():
    (abandoned := Path("home/.matinee-x1y2")).mkdir(parents=True)
    (abandoned / "copy.db").write_text("ratings")
    with installed("home"):
        assert not abandoned.exists()
