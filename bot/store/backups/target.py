"""Decides whether a backup may replace the file that it is aimed at."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, inspect, select
from sqlalchemy.exc import DBAPIError

from bot.store.backups.installation_id import installation_id
from bot.store.backups.unnamed_files import has_log
from bot.store.migrations import known_revisions, stored_revision
from bot.store.people.forgotten import forgotten_among
from bot.store.people.forgotten_log import erasures, forgotten
from bot.store.people.preferences import people
from bot.store.people.viewings import viewings
from bot.store.sql.engines import read_transaction, sqlite_file
from engine.errors import MatineeError

SQLITE_HEADER = b"SQLite format 3\0"


def check_target(engine: Engine, target: Path) -> None:
    """Only a new or empty file passes, or a backup of this database."""
    if not target.parent.is_dir():
        raise MatineeError(f"there is no folder {target.parent}")
    if (store := sqlite_file(engine.url)) and str(target) in (f"{store}{end}" for end in ("", "-wal", "-shm", ".lock")):
        raise MatineeError(f"{target} belongs to the database itself: choose another file")
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    with read_transaction(engine) as current, _opened(target) as older:
        ours, theirs = installation_id(current), installation_id(older)
        kept, saved = _personal_rows(current), _personal_rows(older)
        gone = forgotten_among({user for user, _ in saved}, erasures(current) - erasures(older))
    saved = {(user, film) for user, film in saved if user not in gone}
    if saved and not kept:
        raise MatineeError(f"{target} holds people's data and this database has none: check MATINEE_HOME")
    # A backup with no id is known by what it holds: most of it must still be here.
    if theirs != ours if theirs else saved and len(saved & kept) <= len(saved) / 2:
        raise MatineeError(f"{target} is a backup of another installation: check MATINEE_HOME, or choose another file")


def read_header(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(100)


def is_matinee_data(connection: Connection) -> bool:
    """Other programs use Alembic too, and may number their revisions as we do."""
    return inspect(connection).has_table(forgotten.name) and bool(stored_revision(connection))


@contextmanager
def _opened(backup: Path) -> Iterator[Connection]:
    """Reads it without changing it or making any file beside it."""
    refusal = MatineeError(f"{backup} exists and is not a backup that this Matinee can read: choose another file")
    if not backup.is_file() or not (header := read_header(backup)).startswith(SQLITE_HEADER) or has_log(header):
        raise refusal
    url = URL.create("sqlite", database=backup.as_uri(), query={"uri": "true", "immutable": "1"})
    try:
        with create_engine(url, poolclass=NullPool).connect() as connection:
            if not is_matinee_data(connection) or stored_revision(connection) not in known_revisions():
                raise refusal
            yield connection
    except DBAPIError as error:
        raise refusal from error


def _personal_rows(connection: Connection) -> set[tuple[int, str]]:
    """Each person, and each film that they have seen."""
    persons = {(user, "") for user in connection.scalars(select(people.c.user_id))}
    return persons | {(user, film) for user, film in connection.execute(select(viewings.c.user_id, viewings.c.film_id))}
